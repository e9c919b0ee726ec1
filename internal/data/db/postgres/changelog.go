package postgres

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
)

// lsn is a place in the write-ahead log.
type lsn uint64

func (l lsn) String() string  { return fmt.Sprintf("%X/%X", uint64(l)>>32, uint32(l)) }
func (l lsn) literal() string { return "'" + l.String() + "'::pg_lsn" }

func parseLSN(text string) lsn {
	var high, low uint64
	_, _ = fmt.Sscanf(text, "%X/%X", &high, &low) // NULL is the start of the log
	return lsn(high<<32 | low)
}

// position is how far the log has been followed, and when the server had been started.
type position struct {
	lsn     lsn
	started string
}

func (p position) String() string { return p.lsn.String() + " " + p.started }

func parsePosition(text string) (position, error) {
	place, started, _ := strings.Cut(text, " ")
	if parseLSN(place) == 0 {
		return position{}, core.Lost("the position is not one of PostgreSQL's")
	}
	return position{parseLSN(place), started}, nil
}

// OpenLog implements core.Followable.
func (e *engine) OpenLog(ctx context.Context, request core.LogRequest) (core.LogReader, error) {
	lacks, err := e.serverLacks(ctx)
	if err := errors.Join(err, core.FirstLack(lacks)); err != nil {
		return nil, err
	}
	leaves, err := e.leaves(ctx, request.Name, request.Tables)
	if err != nil {
		return nil, err
	}
	leaves = wanted(leaves)
	if len(leaves) == 0 {
		return nil, &core.Lack{What: "no table can be published, since each must have a replica identity and belong to the login", Fix: "see starflow connections test"}
	}
	if request.Since == "" {
		err = e.startLog(ctx, request.Name, leaves)
	} else {
		err = e.publish(ctx, request.Name, leaves)
	}
	return func(ctx context.Context, changes *core.Changes) (string, error) {
		return e.readLog(ctx, request, changes)
	}, err
}

// startLog makes a follower's publication and slot anew.
func (e *engine) startLog(ctx context.Context, name string, leaves []leaf) error {
	if _, err := e.DropLog(ctx, name); err != nil {
		return err
	}
	full, err := e.lackOfSlots(ctx)
	if err != nil {
		return err
	}
	if full != nil {
		return full
	}
	for i := range leaves {
		leaves[i].mark = ""
	}
	_, err = e.Run(ctx, "CREATE PUBLICATION "+e.SQL.QuoteName(name))
	if err == nil {
		err = e.publish(ctx, name, leaves)
	}
	if err == nil {
		err = e.createSlot(ctx, name)
	}
	if hasCode(err) && !db.IsTransient(err) {
		return &core.Lack{What: "the server refused a slot or a publication: " + err.Error()}
	}
	return err
}

// LogMoved implements core.Followable.
func (e *engine) LogMoved(ctx context.Context, request core.LogRequest) (bool, error) {
	since, err := parsePosition(request.Since)
	if err != nil {
		return true, err
	}
	rows, err := e.catalog(ctx, "SELECT pg_current_wal_insert_lsn() <> "+since.lsn.literal())
	return err != nil || rows[0][0] == "t", err
}

// snapshot tells which transactions are visible, by the low half of their numbers, which is all that the log has.
type snapshot struct {
	next uint32
	open []uint32
}

func parseSnapshot(text string) (s snapshot) {
	for i, part := range strings.FieldsFunc(text, func(r rune) bool { return r == ':' || r == ',' }) {
		xid, _ := strconv.ParseUint(part, 10, 64) // the server's own numbers
		if i == 1 {
			s.next = uint32(xid)
		} else if i > 1 {
			s.open = append(s.open, uint32(xid))
		}
	}
	return s
}

func (s snapshot) sees(xid uint32) bool {
	return int32(xid-s.next) < 0 && !slices.Contains(s.open, xid)
}

// readLog looks at the log without consuming it. A commit is logged before it becomes
// visible, so all that the snapshot sees lies before the place at which the log now ends.
func (e *engine) readLog(ctx context.Context, request core.LogRequest, changes *core.Changes) (string, error) {
	rows, err := e.catalog(ctx, "SELECT txid_current_snapshot(), pg_current_wal_insert_lsn(), extract(epoch FROM pg_postmaster_start_time())")
	if err != nil {
		return "", err
	}
	end := position{parseLSN(rows[0][1]), rows[0][2]}
	byLeaf, err := e.markTables(ctx, request.Name, changes)
	if err != nil {
		return "", err
	}
	if err := e.flushLog(ctx, end.lsn); err != nil {
		return "", err
	}
	d := &pgoutput{changes: changes, byLeaf: byLeaf, snapshot: parseSnapshot(rows[0][0]), next: end.lsn, relations: map[uint32]*relation{}, show: e.charset.Show}
	if request.Since != "" {
		if err := e.checkSlot(ctx, request, end); err != nil {
			return "", err
		}
	}
	if err := e.peek(ctx, request.Name, end.lsn, d); err != nil {
		return "", err
	}
	if request.Since != "" { // another run may have moved it meanwhile
		if err := e.checkSlot(ctx, request, end); err != nil {
			return "", err
		}
	}
	return position{d.next, end.started}.String(), nil
}

// checkSlot makes sure that the slot has all the changes since a position. It is behind
// that if a run ended between its commit and telling the server; or if the server was
// put back to an earlier state, which takes a restart.
func (e *engine) checkSlot(ctx context.Context, request core.LogRequest, end position) error {
	since, err := parsePosition(request.Since)
	if err != nil {
		return err
	}
	rows, err := e.catalog(ctx, "SELECT confirmed_flush_lsn, restart_lsn, EXISTS (SELECT FROM pg_catalog.pg_publication WHERE pubname = $1)"+e.fromSlot(request.Name), request.Name)
	if err != nil {
		return err
	}
	if len(rows) == 0 {
		return core.Lost("the replication slot is gone")
	}
	switch confirmed := parseLSN(rows[0][0]); {
	case rows[0][1] == "":
		return core.Lost("the server has discarded the log of the replication slot")
	case rows[0][2] != "t":
		return core.Lost("the publication is gone")
	case confirmed > since.lsn:
		return core.Lost("the replication slot is ahead of the target")
	case end.lsn < since.lsn, confirmed < since.lsn && end.started != since.started:
		return core.Lost("the server was restored, failed over or crashed")
	}
	return nil
}

// flushLog gets the log onto the server's disk up to a place, since only that much
// is decoded. If no commit does so soon, it makes one, which changes no table.
func (e *engine) flushLog(ctx context.Context, end lsn) error {
	flushed, err := e.await(ctx, 2*time.Millisecond, "pg_current_wal_flush_lsn() >= "+end.literal())
	if flushed || err != nil {
		return err
	}
	config := e.config
	config.Hosts = []connstr.Host{e.host}
	other, err := Connect(ctx, config, e.session)
	if err != nil {
		return err
	}
	defer other.Close()
	_, err = core.EngineOf(other).Run(ctx, "SET TRANSACTION READ WRITE; SET LOCAL synchronous_commit = local; SELECT pg_catalog.pg_logical_emit_message(true, 'starflow', '')")
	if err != nil && !hasCode(err) { // if it is refused, the server flushes by itself in time
		return err
	}
	flushed, err = e.await(ctx, time.Minute, "pg_current_wal_flush_lsn() >= "+end.literal())
	if err == nil && !flushed {
		return db.Transient(errors.New("the server has not flushed its log for a minute"))
	}
	return err
}

// maxMessages bounds the temporary file in which the server collects its answer. With more, comparing costs it less.
const maxMessages = 5_000_000

func (e *engine) peek(ctx context.Context, name string, end lsn, d *pgoutput) error {
	rows, err := e.Select(ctx, fmt.Sprintf("SELECT data FROM pg_catalog.pg_logical_slot_peek_binary_changes(%s, %s, %d, 'proto_version', '1', 'publication_names', %s)",
		e.slotName(name), end.literal(), maxMessages, e.SQL.QuoteText(name)))
	if err != nil {
		return lostBy(err)
	}
	defer rows.Release()
	count := 0
	for rows.Next() {
		messages := rows.Record().Column(0).(*array.Binary)
		for i := range messages.Len() {
			if err := d.read(messages.Value(i)); err != nil {
				return err
			}
		}
		count += messages.Len()
	}
	if count >= maxMessages {
		return core.Lost("the log has over %s to catch up on", units.Count(maxMessages, "record"))
	}
	return lostBy(rows.Err())
}

// lostBy takes the server's refusal to decode its log for the loss of it.
func lostBy(err error) error {
	switch {
	case hasCode(err, slotInUse):
		return db.Transient(err)
	case hasCode(err) && !db.IsTransient(err):
		return core.Lost("the server could not decode it: %v", err)
	}
	return err
}
