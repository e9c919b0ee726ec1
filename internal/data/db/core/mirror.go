package core

import (
	"context"
	"fmt"
	"strconv"

	"github.com/starflow-etl/starflow/internal/data/db"
)

// Mirrorable is an engine whose tables can be mirrored. It needs only the right to SELECT.
type Mirrorable interface {
	Engine
	// ListTables lists the users' tables and views, without their columns.
	ListTables(ctx context.Context) ([]*SourceTable, error)
	// BeginSnapshot starts a transaction that only reads, and that Rollback ends.
	// It reports whether all its queries will see the tables as of one moment.
	BeginSnapshot(ctx context.Context, tables []*SourceTable) (consistent bool, err error)
	// Survey fills in the columns and the key of each table.
	Survey(ctx context.Context, tables []*SourceTable) error
	// ReadSnapshot runs one query in the snapshot.
	ReadSnapshot(ctx context.Context, query db.Query) (db.Rows, error)
}

// SourceTable is a table that could be mirrored.
type SourceTable struct {
	TableName
	// From reads the table's own rows, when written after FROM.
	From string
	// Home means that the connection finds the table without its schema.
	Home, View bool
	Columns    []SourceColumn
	// Key is the primary key, or else a unique index that holds no NULL, or else empty.
	Key []string
	// Codec is the engine's own.
	Codec any
}

// SourceColumn is a column, with the engine's name for its type.
type SourceColumn struct{ Name, Type string }

// Hasher is an engine whose server hashes rows.
type Hasher interface {
	// Hash writes a 64-bit integer expression over columns of the table t, whose
	// values are spread evenly from zero up to 2^bits. Up to 16 bits it may be
	// weak. With more, a change of any byte changes it, whatever the collation and
	// the session's settings. If secret, it tells nothing to one who lacks the salt.
	Hash(columns []SourceColumn, salt string, bits int, secret bool) string
}

// Joiner is a [Hasher] that can give the rows of several queries side by side, in one result.
type Joiner interface {
	// Fence keeps the server from merging a query into the join around it, so that it runs once.
	Fence(query string) string
	// KeepsType reports whether a column comes out of such a query as it does from its table.
	KeepsType(column SourceColumn) bool
}

// Searcher is an engine that looks through a long list quickly.
type Searcher interface {
	// Among writes the condition that an integer expression is one of up to [LongList] numbers.
	Among(expression string, numbers []int64) string
}

// The most numbers that one condition lists, for a [Searcher] and for any other engine.
const (
	LongList  = 100_000
	ShortList = 5000
)

// ListLimit is the most numbers that [Among] takes.
func ListLimit(engine Engine) int {
	if _, ok := engine.(Searcher); ok {
		return LongList
	}
	return ShortList
}

// Among writes the condition that an integer expression is one of some numbers.
func Among(engine Engine, expression string, numbers []int64) string {
	if searcher, ok := engine.(Searcher); ok {
		return searcher.Among(expression, numbers)
	}
	return expression + " IN (" + NumberList(numbers) + ")"
}

// NumberList writes numbers with commas between them.
func NumberList(numbers []int64) string {
	return joinEach(numbers, ",", func(n int64) string { return strconv.FormatInt(n, 10) })
}

// KeyDropper is an engine that can take the primary key off a table.
type KeyDropper interface {
	// DropKey writes the statements that do so. They keep the rows.
	DropKey(ctx context.Context, name TableName) (string, error)
}

// EngineOf returns the engine behind a connection.
func EngineOf(connection db.Conn) Engine { return connection.(*conn).Engine }

// MirrorableOf returns the engine behind a connection, if its tables can be mirrored.
func MirrorableOf(connection db.Conn) (Mirrorable, error) {
	engine, ok := EngineOf(connection).(Mirrorable)
	if !ok {
		return nil, fmt.Errorf("a %s database cannot be mirrored", connection.Dialect().Engine)
	}
	return engine, nil
}
