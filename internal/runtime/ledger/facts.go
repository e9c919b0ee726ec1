package ledger

import (
	"crypto/rand"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/nodes"
)

// Reading says which rows a node reads, and so whose an entry is.
type Reading struct {
	// Flow and Node are labels. Shape is a digest of the nodes that choose the rows, without their names.
	Flow  string `json:"flow"`
	Node  string `json:"node"`
	Shape string `json:"shape"`
	// Params has a digest of the value of each parameter that chooses rows.
	Params map[string]string `json:"params,omitempty"`
	// Source is the name of a database, or "" for a node that reads none.
	Source string `json:"source,omitempty"`
}

// Cursor is how far one source was read for one target.
type Cursor struct {
	Reading
	// Target and Run are for people.
	Target string `json:"target"`
	Run    string `json:"run"`
	// Column names the cursor's columns and incremental.by.
	Column   string   `json:"column"`
	Progress Progress `json:"progress"`
	// Lead is where the incremental target stood, for a sink that is not fed by its rows.
	Lead Value `json:"lead,omitzero"`
	// Greatest is the target's greatest value for the source, and Filled means that it was given rows.
	Greatest Value `json:"greatest,omitzero"`
	Filled   bool  `json:"filled,omitempty"`
	// Over is, in a project's ledger, the revision of the target's own entry that this one stands in for.
	Over string `json:"over,omitempty"`
}

// Progress is what a reading has given so far.
type Progress struct {
	// Groups has a position for each value of incremental.by, or one for "".
	Groups map[string]Position `json:"groups,omitempty"`
	// Remembers means that the positions have the rows that can come again. Columns is a digest of their columns.
	Remembers bool   `json:"remembers,omitempty"`
	Columns   string `json:"columns,omitempty"`
	// Key stands for the mask's key with which their hashes were made, if any.
	Key string `json:"key,omitempty"`
	// AtSink means that the values were taken at the sink, and Blind that there was no such column there either.
	AtSink bool `json:"at_sink,omitempty"`
	Blind  bool `json:"blind,omitempty"`
}

// Position is how far one group of rows was read.
type Position struct {
	// At is the greatest value that was read, and was not in the future.
	At Value `json:"at,omitzero"`
	// Floor is where the overlap starts. Rows below it count as loaded, and so do
	// those at it if FloorLoaded.
	Floor       Value `json:"floor,omitzero"`
	FloorLoaded bool  `json:"floor_loaded,omitempty"`
	// AtFloor counts the rows at Floor, where they were too many to be in Seen.
	AtFloor int64 `json:"at_floor,omitempty"`
	// Trail says where a cursor that is no time stood at recent runs.
	Trail []Mark `json:"trail,omitempty"`
	// Seen holds the rows from Floor on and those with no value, as encodeRows writes them.
	Seen []byte `json:"seen,omitempty"`
	// Nulls counts loaded rows with no value that are not in Seen.
	Nulls int64 `json:"nulls,omitempty"`
}

// Mark is a position at a time.
type Mark struct {
	Time time.Time `json:"time"`
	At   Value     `json:"at"`
}

// Baseline is what a target held before it had a ledger.
type Baseline struct {
	// Reading is the first that found it so, and Sources all that its flow had then.
	Reading
	Sources []string `json:"sources,omitempty"`
	// BySource means that Held has an entry for each source. Otherwise it has one for "".
	BySource bool                `json:"by_source,omitempty"`
	Held     map[string]Progress `json:"held"`
}

// Windows are the ranges of time that were appended from one source.
type Windows struct {
	Reading
	Target string `json:"target"`
	Spans  []Span `json:"spans"`
	// Filled means that they gave the target rows.
	Filled bool `json:"filled,omitempty"`
}

// Span is a half-open range of readings of the clock.
type Span struct {
	From time.Time `json:"from"`
	To   time.Time `json:"to"`
	// Open is the job that appended it before it had ended, or "".
	Open string `json:"open,omitempty"`
}

// Owner is the tenant whose rows a target holds.
type Owner struct {
	Target string `json:"target"`
	Tenant string `json:"tenant"`
}

// Receipt says that a sink has committed for a job: a run, with its retries.
type Receipt struct {
	Job  string `json:"job"`
	Node string `json:"node"`
	// Run is the attempt, Clock its clock, and Time when it committed.
	Run   string    `json:"run"`
	Clock time.Time `json:"clock"`
	Time  time.Time `json:"time"`
	// Only holds the job's --source, and Lacks the sources that failed, by node.
	Only  []string            `json:"only,omitempty"`
	Lacks map[string][]string `json:"lacks,omitempty"`
	// Unfinished means that a node which runs others has work left.
	Unfinished bool `json:"unfinished,omitempty"`
	// Doubt means that the commit began and was not seen to end. Evidence may settle it.
	Doubt    bool   `json:"doubt,omitempty"`
	Evidence string `json:"evidence,omitempty"`
	// Before is the receipt that stands if it did not commit.
	Before *Receipt `json:"before,omitempty"`
	// Items are those of a loop.
	Items *Items `json:"items,omitempty"`
	// Counts are the rows of the sink and the nodes that fed it, for a worker that takes the run over.
	Counts map[string]Count `json:"counts,omitempty"`
}

// AnyNode, in [Receipt.Lacks], stands for each node that goes on when a source fails.
const AnyNode = "*"

// Items are the keys of a loop's items.
type Items struct {
	// Done have succeeded, and Left had not when the loop ended. Begun may be either.
	Done  []string `json:"done,omitempty"`
	Left  []string `json:"left,omitempty"`
	Begun []string `json:"begun,omitempty"`
	// OthersDone means that Done is not known, but that every item not in Left had succeeded.
	OthersDone bool `json:"others_done,omitempty"`
}

// Count is the rows of a node, and of each of its sources.
type Count struct {
	Rows    int64             `json:"rows"`
	Sources map[string]int64  `json:"sources,omitempty"`
	Failed  map[string]string `json:"failed,omitempty"`
}

// Pending holds the changes of a sink that keeps no ledger while it commits.
type Pending struct {
	Run      string               `json:"run"`
	Evidence string               `json:"evidence,omitempty"`
	Changes  []nodes.LedgerChange `json:"changes"`
}

// Roster says which sources a sink had at its last commit, and whether each had given rows.
type Roster map[string]bool

// Job is a run with its retries.
type Job struct {
	// Run is the id of the first attempt, and Started the real time of its start.
	Run     string
	Started time.Time
}

func (j Job) String() string { return fmt.Sprintf("%s@%d", j.Run, j.Started.UnixMicro()) }

// NewRunID gives ids that sort by the run's clock.
func NewRunID(now time.Time) string {
	var suffix [4]byte
	_, _ = rand.Read(suffix[:]) // it never fails
	return fmt.Sprintf("%s-%x", now.UTC().Format("20060102T150405"), suffix)
}

// ParseJob reads what [Job.String] wrote.
func ParseJob(text string) Job {
	run, started, _ := strings.Cut(text, "@")
	micros, _ := strconv.ParseInt(started, 10, 64)
	return Job{run, time.UnixMicro(micros)}
}

// Place is where in a job a list of nodes runs: within which steps, items and calls.
type Place string

// PlaceOf is that of a flow's own nodes.
func PlaceOf(flow, tenant string) Place { return Place(Digest(flow, tenant)) }

// In is the place of a window's step, of a node's list, or of one item of it.
func (p Place) In(names ...string) Place { return Place(Digest(p, names)) }

// Receipt is the entry that says what a node did for a job. Those of one place have one subject.
func (p Place) Receipt(job Job, node string) Entry[Receipt] {
	return Entry[Receipt]{Subject: Digest(p, job.String()), ID: Digest(node), Kind: KindProgress}
}

// Period is the entry by which the retries of other jobs learn that a run gave a sink the rows of a period.
func (p Place) Period(node, period, run string) Entry[Receipt] {
	return Entry[Receipt]{Subject: Digest(p, node, period), ID: Digest(run), Kind: nodes.Receipt}
}
