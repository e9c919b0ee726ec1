package mirror

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/records"
)

const (
	// stateTable has an entry for each table of each store whose first load is complete, and those that reserve the schema.
	stateTable = "starflow_mirror"
	// format is the version of that table, and of the meaning of the hashes.
	format = 1
)

// entry is one row of the state table. It is replaced, never updated, so its id tells whether it has changed.
type entry struct {
	id int64
	// table is the target's name, folded.
	source, table, sourceColumn, owner string
	facts
}

// facts are how a table was when it was last mirrored.
type facts struct {
	From origin `json:"from"`
	// Place is a fingerprint of where the store was.
	Place string `json:"place"`
	Rows  int64  `json:"rows"`
	// Dropped is set once the store has no such table.
	Dropped bool `json:"dropped,omitempty"`
	// Columns, Gone and Keys have the target's names. Gone are those that the store has dropped.
	Columns []string `json:"columns"`
	Gone    []string `json:"gone,omitempty"`
	Keys    []string `json:"keys,omitempty"`
	// Hashing and Where are fingerprints, and Hidden has one for each column that is masked or left out.
	Hashing string            `json:"hashing"`
	Where   string            `json:"where,omitempty"`
	Hidden  map[string]string `json:"hidden,omitempty"`
	Deletes Deletes           `json:"deletes,omitempty"`
	// Position is the greatest value of the column Cursor.
	Cursor     string    `json:"cursor,omitempty"`
	Position   string    `json:"position,omitempty"`
	ComparedAt time.Time `json:"compared_at,omitzero"`
	Log        trail     `json:"log,omitzero"`
	// LoggedAt is the hour in which the log was last read.
	LoggedAt time.Time `json:"logged_at,omitzero"`
}

func (f facts) text() string {
	text, _ := json.Marshal(f) // it has only plain values
	return string(text)
}

func stateSchema() *arrow.Schema {
	number := func(name string) arrow.Field { return arrow.Field{Name: name, Type: arrow.PrimitiveTypes.Int64} }
	text := func(name string, length int) arrow.Field {
		return records.WithLength(arrow.Field{Name: name, Type: arrow.BinaryTypes.String, Nullable: true}, length)
	}
	return arrow.NewSchema([]arrow.Field{
		number("format"), number("id"), text("source", maxSourceName), text("table_name", 255), text("source_column", 255), text("tenant", 255), text("facts", 0),
	}, nil)
}

// readEntries reads the entries of one store, or of all if source is empty.
func readEntries(ctx context.Context, target session, source string) ([]*entry, error) {
	table, err := target.table(ctx, stateTable)
	if table == nil {
		return nil, err
	}
	where := everyRow
	if source == "" {
		err = checkFormat(ctx, table)
	} else {
		where, err = table.is("source", source)
	}
	if err != nil {
		return nil, err
	}
	items := mapEach(stateSchema().Fields()[1:], func(field arrow.Field) string { return table.column(field.Name) })
	rows, err := textRows(table.query(ctx, strings.Join(items, ", "), where))
	entries := make([]*entry, len(rows))
	for i, row := range rows {
		entries[i] = &entry{id: number(row[0]), source: row[1], table: row[2], sourceColumn: row[3], owner: row[4]}
		if err := json.Unmarshal([]byte(row[5]), &entries[i].facts); err != nil {
			return nil, fmt.Errorf("the row of %s for table %s of %s is damaged: %w\ndelete it, and the next run compares that table afresh", stateTable, row[2], row[1], err)
		}
	}
	return entries, err
}

func checkFormat(ctx context.Context, table targetTable) error {
	formats, err := textRows(table.query(ctx, "MAX("+table.column("format")+") AS f", everyRow))
	if err != nil {
		return fmt.Errorf("reading %s: %w", stateTable, err)
	}
	if found := formats[0][0]; found != "" && found != strconv.Itoa(format) {
		return fmt.Errorf("%s has format %s, and this version of Starflow knows format %d\nupgrade Starflow", stateTable, found, format)
	}
	return nil
}

// number reads a count or an id that a server wrote.
func number(text string) int64 {
	n, _ := strconv.ParseInt(text, 10, 64)
	return n
}

var errOvertaken = db.Transient(errors.New("another run mirrored this store at the same time, and committed first"))

// replaceEntries writes one store's entries in place of those that were read for
// the same tables. Its check fails if another run has written any since.
func replaceEntries(ctx context.Context, target session, tx transaction, mem memory.Allocator, old, fresh []*entry) (check func() error, err error) {
	table, err := target.table(ctx, stateTable)
	if err != nil {
		return nil, err
	}
	if table == nil {
		return nil, fmt.Errorf("the table %s was dropped during the run", stateTable)
	}
	if err := loadEntries(ctx, tx, mem, fresh); err != nil {
		return nil, err
	}
	all := slices.Concat(old, fresh)
	tx.claim(all[0].source)
	mine, err := table.is("source", all[0].source)
	if err != nil {
		return nil, err
	}
	tables, err := table.is("table_name", mapEach(all, func(e *entry) string { return e.table })...)
	if err != nil {
		return nil, err
	}
	ids := func(entries []*entry) []string {
		return table.among(table.column("id"), mapEach(entries, func(e *entry) int64 { return e.id }))
	}
	var replaced []*int64
	for _, condition := range ids(old) {
		replaced = append(replaced, tx.edit(table, edit{where: and(mine, condition)}))
	}
	others := mapEach(ids(fresh), func(condition string) string { return "NOT (" + condition + ")" })
	strangers := tx.edit(table, edit{where: and(append(others, mine, tables)...)})
	return func() error {
		if sum(replaced) != int64(len(old)) || *strangers > 0 {
			return errOvertaken
		}
		return nil
	}, nil
}

func loadEntries(ctx context.Context, tx transaction, mem memory.Allocator, entries []*entry) error {
	builder := array.NewRecordBuilder(mem, stateSchema())
	defer builder.Release()
	for _, e := range entries {
		e.id = rand.Int64()
		builder.Field(0).(*array.Int64Builder).Append(format)
		builder.Field(1).(*array.Int64Builder).Append(e.id)
		for i, text := range []string{e.source, e.table, e.sourceColumn, e.owner, e.text()} {
			builder.Field(2 + i).(*array.StringBuilder).Append(text)
		}
	}
	record := builder.NewRecord()
	defer record.Release()
	writer, err := tx.load(ctx, stateTable, db.Load{Mode: db.Append, Keys: []string{"id"}}, record.Schema())
	if err != nil {
		return err
	}
	if err := writer.Write(ctx, record); err != nil {
		return err
	}
	return writer.Finish(ctx, db.Coverage{})
}
