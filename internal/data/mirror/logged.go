package mirror

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/mask"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// fetchLogged sends the rows whose keys the log names, and notes those that the store has no more.
func (t *table) fetchLogged(ctx context.Context, send sink) error {
	t.report.Rows, t.now.Rows = t.held, t.held
	if len(t.logged.Keys()) == 0 {
		return nil
	}
	rows, err := t.query(ctx, strings.Join(mapEach(t.key, t.ref), ", "), noRow)
	if err != nil {
		return err
	}
	fields := rows.Schema().Fields()
	if err := eachRecord(rows, func(arrow.Record) error { return nil }); err != nil {
		return err
	}
	keys, err := t.respell(t.logged.Keys(), fields, false)
	if err != nil {
		return err
	}
	found := make([]bool, len(keys))
	err = t.scanKeys(ctx, keys, fields, func(record arrow.Record, hashes []int64) error {
		all, err := t.tick(record, keys, found)
		if err != nil {
			return err
		}
		return t.send(ctx, record, all, hashes, send)
	})
	if err != nil {
		return err
	}
	gone := keys[:0]
	for i, key := range keys {
		if !found[i] {
			gone = append(gone, key)
		}
	}
	t.now.Rows = max(t.held-int64(len(gone)), t.fetched) // no more than there will be
	return t.noteGone(gone, fields)
}

// scanKeys visits the store's rows that have some keys. The store reads on while they are visited.
func (t *table) scanKeys(ctx context.Context, keys []core.RowKey, fields []arrow.Field, visit func(arrow.Record, []int64) error) (err error) {
	type batch struct {
		record arrow.Record
		hashes []int64
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	batches := make(chan batch, 2)
	among := func(part int, texts []string) (string, error) { //nolint:unparam // the target's lister can fail
		return core.OneOf(t.engine, t.ref(t.key[part]), fields[part], texts), nil
	}
	read := func(condition string) error {
		return t.scan(ctx, condition, func(record arrow.Record, hashes []int64) error {
			record.Retain()
			batches <- batch{record, hashes}
			return nil
		})
	}
	var readErr error
	go func() {
		defer close(batches)
		readErr = diag.Guard(func() error { return eachCondition(keys, len(t.key), core.KeyLimit(t.engine), among, read) })
	}()
	for b := range batches {
		if err == nil {
			err = diag.Guard(func() error { return visit(b.record, b.hashes) })
		}
		if err != nil {
			cancel()
		}
		b.record.Release()
	}
	return cmp.Or(err, readErr)
}

// tick marks the keys of some rows as found, and lists the rows. Each must be one that was asked for,
// and come once: a key that was spelled otherwise in the log would be taken for one that has gone.
func (t *table) tick(record arrow.Record, keys []core.RowKey, found []bool) ([]int32, error) {
	texts := mapEach(t.key, func(c column) records.CellText {
		at := slices.IndexFunc(t.columns, func(other column) bool { return other.Name == c.Name })
		return records.TextOf(record.Schema().Field(at), record.Column(at))
	})
	rows := make([]int32, record.NumRows())
	var key, cell []byte
	at := 0
	for row := range rows {
		key = key[:0]
		for _, text := range texts {
			cell = text(cell[:0], row)
			key = core.AppendCell(key, cell)
		}
		asked := at < len(keys) && string(keys[at]) == string(key)
		if !asked {
			at, asked = slices.BinarySearch(keys, core.RowKey(key))
		}
		if !asked || found[at] {
			return nil, unsureKey(t.name)
		}
		found[at], rows[row] = true, int32(row)
		at++
	}
	return rows, nil
}

// noteGone writes the conditions that select some keys in the target.
func (t *table) noteGone(keys []core.RowKey, fields []arrow.Field) error {
	keys, err := t.respell(keys, fields, true)
	if err != nil {
		return err
	}
	inTarget := func(part int, texts []string) (string, error) {
		hasNUL := slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, "\x00") })
		condition, err := t.into.is(t.key[part].to, texts...)
		if err != nil || hasNUL && fields[part].Type.ID() != arrow.BINARY { // a policy may have changed it on its way in
			return "", unsureKey(t.name)
		}
		return condition, nil
	}
	limit := core.ShortList
	if _, rewrites := t.into.(*lakeTable); rewrites { // each edit rewrites files
		limit = math.MaxInt
	}
	return eachCondition(keys, len(t.key), limit, inTarget, func(condition string) error {
		t.gone = append(t.gone, and(t.live, condition))
		return nil
	})
}

// respell replaces keys by the text that a query's rows give them or, if masked, the target's. It sorts them.
func (t *table) respell(keys []core.RowKey, fields []arrow.Field, masked bool) ([]core.RowKey, error) {
	for batch := range slices.Chunk(keys, 4096) {
		if err := t.respellBatch(batch, fields, masked); err != nil {
			return nil, err
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys), nil
}

func (t *table) respellBatch(keys []core.RowKey, fields []arrow.Field, masked bool) (err error) {
	var texts []records.CellText
	var cell []byte
	for part, field := range fields {
		parsed := records.NewAppender(records.WithLength(field, 0))
		for _, key := range keys {
			cell = append(cell[:0], key.Cell(part)...)
			if parsed.Parse(cell) != nil {
				return unsureKey(t.name)
			}
		}
		values := parsed.Take(t.spec.Memory)
		defer values.Release()
		if rule := t.key[part].mask; masked && rule != nil {
			values, err = rule.Apply(t.spec.Memory, mask.Key{Secret: t.spec.MaskKey, Zone: t.spec.Now.Location()}, field, values)
			if err != nil {
				return err
			}
			defer values.Release()
		}
		texts = append(texts, records.TextOf(field, values))
	}
	var joined []byte
	ends := make([]int, len(keys))
	for row := range keys {
		for _, text := range texts {
			cell = text(cell[:0], row)
			joined = core.AppendCell(joined, cell)
		}
		ends[row] = len(joined)
	}
	// They share one string, which spares the collector an object for each.
	all, start := core.RowKey(joined), 0
	for row, end := range ends {
		keys[row], start = all[start:end], end
	}
	return nil
}
