package exec

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
)

// keyCheck finds a key to which two sources give different values, where no
// column tells the sources apart. Both what was read and what reaches the sink
// must show it, since the nodes between may make the keys differ.
type keyCheck struct {
	keys []string

	mu sync.Mutex
	// read has the keys of each reading, and blind means that a reader has no such columns.
	read  map[[2]string][]keyedRow
	blind bool
	taken []keyedRow
}

type keyedRow struct {
	key         uint64
	row, source uint32
}

// newKeyCheck returns nil for a sink that needs none.
func (t *task) newKeyCheck() *keyCheck {
	effect := t.draft.Traits().Writes
	if len(effect.Keys) == 0 || effect.ChoosesNewest || !t.rowByRow() {
		return nil
	}
	mixes := func(leaf *task) bool {
		column := leaf.draft.Traits().Reads.SourceColumn
		return len(leaf.databases) > 1 && column == ""
	}
	if !slices.ContainsFunc(t.leaves(), mixes) {
		return nil
	}
	return &keyCheck{keys: effect.Keys, read: map[[2]string][]keyedRow{}}
}

// hashes reports false where the rows lack a key.
func (c *keyCheck) hashes(record arrow.Record, rows []keyedRow) ([]keyedRow, bool) {
	var columns []int
	for _, name := range c.keys {
		columns = append(columns, builtin.ColumnIndex(record.Schema(), name))
	}
	if slices.Contains(columns, -1) {
		return rows, false
	}
	key, whole := records.RowHash(record, columns...), records.RowHash(record)
	for i := range int(record.NumRows()) {
		rows = append(rows, keyedRow{key: key(i), row: uint32(whole(i))})
	}
	return rows, true
}

// atReader begins one reading of a source, in place of any earlier one.
func (c *keyCheck) atReader(node, source string) func(arrow.Record) {
	var rows []keyedRow
	note := func(found bool) {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.read[[2]string{node, source}], c.blind = rows, c.blind || !found
	}
	note(true)
	return func(record arrow.Record) {
		var found bool
		rows, found = c.hashes(record, rows)
		note(found)
	}
}

func (c *keyCheck) atSink() watcher {
	c.taken = nil
	return func(record arrow.Record) error {
		c.taken, _ = c.hashes(record, c.taken)
		return nil
	}
}

// clash returns two rows with one key and other values, if there are any that differ as asked.
func clash(rows []keyedRow, differ func(a, b keyedRow) bool) (a, b keyedRow, found bool) {
	slices.SortFunc(rows, func(a, b keyedRow) int { return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.source, b.source)) })
	for first, i := 0, 1; i < len(rows); i++ {
		if rows[i].key != rows[first].key {
			first = i
		} else if rows[i].row != rows[first].row && differ(rows[first], rows[i]) {
			return rows[first], rows[i], true
		}
	}
	return a, b, false
}

func (t *task) refuseKeyClash() error {
	if t.need == nil || t.need.keys == nil {
		return nil
	}
	c := t.need.keys
	if _, _, found := clash(c.taken, func(_, _ keyedRow) bool { return true }); !found {
		return nil
	}
	var all []keyedRow
	var names []string
	for reading, rows := range c.read {
		for _, row := range rows {
			row.source = uint32(len(names))
			all = append(all, row)
		}
		names = append(names, reading[1])
	}
	who := "two sources"
	if a, b, found := clash(all, func(a, b keyedRow) bool { return a.source != b.source }); found {
		who = fmt.Sprintf("the sources %q and %q", min(names[a.source], names[b.source]), max(names[a.source], names[b.source]))
	} else if !c.blind {
		return nil
	}
	return fmt.Errorf("%s give different rows with the same %s, and one would overwrite the other, so nothing was committed\n"+
		"add `source_column: store` to the extract and put it in the keys, or set newest_by to say which row wins", who, strings.Join(c.keys, ", "))
}
