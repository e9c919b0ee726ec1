package postgres

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/starflow-etl/starflow/internal/db/core"
	"github.com/starflow-etl/starflow/internal/records"
)

// Traits implements core.Syntax.
func (e *engine) Traits() core.Traits {
	return core.Traits{Direct: true, LateKey: true, Verify: "SET CONSTRAINTS ALL IMMEDIATE"}
}

// Literal implements core.Syntax. The server gives a quoted literal the type of its column.
func (e *engine) Literal(column core.Column, text string) string {
	if column.Field.Type.ID() == arrow.BINARY {
		return fmt.Sprintf(`'\x%x'`, text)
	}
	return e.SQL.QuoteText(text)
}

// InsertFrom implements core.Syntax.
func (e *engine) InsertFrom(table string, columns []core.Column, query string) string {
	if slices.ContainsFunc(columns, func(column core.Column) bool { return column.Identity }) {
		query = "OVERRIDING SYSTEM VALUE " + query
	}
	return e.Standard.InsertFrom(table, columns, query)
}

// Analyze implements core.Syntax. A tenth of the usual sample tells enough of keys.
func (e *engine) Analyze(table string, index []core.Column) string {
	sampling := make([]string, len(index))
	for i, column := range index {
		sampling[i] = "ALTER " + e.SQL.QuoteName(column.Name) + " SET STATISTICS 10"
	}
	return "ALTER TABLE " + table + " " + strings.Join(sampling, ", ") + "; ANALYZE " + table + " (" + e.Names("", index) + ")"
}

// Begin implements core.Store. At a stricter isolation level, a load that has
// waited for its lock would not see the rows of the one before.
func (e *engine) Begin(ctx context.Context) error {
	_, err := e.Run(ctx, `BEGIN ISOLATION LEVEL READ COMMITTED;
SELECT set_config(name, '65536', true) FROM pg_catalog.pg_settings WHERE name = 'work_mem' AND setting::int < 65536;
SELECT set_config('jit', 'off', true) WHERE current_setting('jit', true) = 'on'`)
	return err
}

// Lock implements core.Store, with advisory locks: they keep no reader or other writer waiting.
func (e *engine) Lock(ctx context.Context, names []string) error {
	for _, name := range names {
		hash := fnv.New64a()
		hash.Write([]byte("starflow " + name))
		if _, err := e.Run(ctx, fmt.Sprintf("SELECT pg_advisory_xact_lock('%d'::bigint)", int64(hash.Sum64()))); err != nil {
			return err
		}
	}
	return nil
}

// Temporary implements core.Store. It makes no index, since the server joins by hashing.
func (e *engine) Temporary(ctx context.Context, columns, _ []core.Column) (string, error) {
	e.temporaries++
	table := fmt.Sprintf("pg_temp.starflow_stage_%d", e.temporaries)
	_, err := e.Run(ctx, "CREATE TEMPORARY TABLE "+table+" ("+e.Definitions(columns)+") ON COMMIT DROP")
	return table, err
}

// Commit implements core.Store.
func (e *engine) Commit(ctx context.Context) error {
	if e.pg.TxStatus() != 'T' { // COMMIT would then roll back, or do nothing, and report success
		return errors.New("the transaction has already ended")
	}
	_, err := e.Run(ctx, "COMMIT")
	return err
}

// Rollback implements core.Store.
func (e *engine) Rollback([]core.TableName) {
	e.abandonCopy()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	if _, err := e.Run(ctx, "ROLLBACK"); err != nil {
		e.pg.Conn().Close() // the server then rolls back
	}
}

// copyIn is a COPY that stays open from record to record, so that the server
// stores one while the next is being made.
type copyIn struct {
	pipe   *io.PipeWriter
	binary bool
	// before counts the load's rows ahead of this COPY.
	before int64
	done   chan error
}

// sendBytes is how much is encoded before it is sent.
const sendBytes = 60 << 10

// Insert implements core.Store.
func (e *engine) Insert(ctx context.Context, table string, columns []core.Column, record arrow.Record, before int64) error {
	e.buffer = slices.Grow(e.buffer[:0], 2*sendBytes)
	if e.copying == nil {
		e.startCopy(table, columns, before)
	}
	stop := e.watch(ctx)
	err := e.send(columns, record, before)
	stop()
	if errors.Is(err, io.ErrClosedPipe) {
		return e.Flush(ctx) // the server has refused a row
	}
	return err
}

func (e *engine) startCopy(table string, columns []core.Column, before int64) {
	reader, writer := io.Pipe()
	c := &copyIn{pipe: writer, before: before, done: make(chan error, 1)}
	c.binary = !slices.ContainsFunc(columns, func(column core.Column) bool {
		t := column.Codec.(*pgType)
		return t.wire == wireOpaque || !arrow.TypeEqual(t.field.Type, column.Field.Type)
	})
	sql := "COPY " + table + " (" + e.Names("", columns) + ") FROM STDIN"
	if c.binary {
		sql, e.buffer = sql+" (FORMAT binary)", append(e.buffer, copyHeader...)
	}
	e.copying = c
	go func() {
		_, err := e.pg.CopyFrom(context.Background(), reader, sql)
		reader.Close()
		c.done <- err
	}()
}

func (e *engine) send(columns []core.Column, record arrow.Record, before int64) error {
	isBinary, cells := e.copying.binary, record.Columns()
	encoders := make([]encoder, len(columns))
	for i, column := range columns {
		if isBinary {
			encoders[i] = orNull(nullLength, cells[i], binaryEncoder(column.Codec.(*pgType), cells[i]))
		} else {
			encoders[i] = orNull(`\N`, cells[i], textEncoder(column.Field, cells[i]))
		}
	}
	buffer, rows := e.buffer, int(record.NumRows())
	for row := range rows {
		if isBinary {
			buffer = binary.BigEndian.AppendUint16(buffer, uint16(len(columns)))
		}
		for i, encode := range encoders {
			if buffer = encode(buffer, row); buffer == nil {
				value := records.TextOf(columns[i].Field, cells[i])(nil, row)
				return core.Misfit(columns[i], before+int64(row)+1, &records.CastError{Value: string(value), Err: errors.New("is not one of that type")})
			}
			if !isBinary {
				buffer = append(buffer, '\t')
			}
		}
		if !isBinary {
			buffer[len(buffer)-1] = '\n'
		}
		if len(buffer) >= sendBytes || row == rows-1 {
			if _, err := e.copying.pipe.Write(buffer); err != nil {
				return err
			}
			buffer = buffer[:0]
		}
	}
	return nil
}

// Flush implements core.Store.
func (e *engine) Flush(ctx context.Context) error {
	c := e.copying
	if c == nil {
		return nil
	}
	e.copying = nil
	defer e.watch(ctx)()
	if c.binary {
		_, _ = c.pipe.Write([]byte{0xff, 0xff}) // if the COPY has failed, done says why
	}
	c.pipe.Close()
	err := <-c.done
	if cause, ok := errors.AsType[*pgconn.PgError](err); ok {
		// The server counts lines from the start of this COPY, and names the stage.
		if place := regexp.MustCompile(`(?m)^COPY .*?, line (\d+)`).FindStringSubmatch(cause.Where); place != nil {
			cause.Where = strings.Replace(cause.Where, place[0], fmt.Sprint("row ", c.before+int64(number(place[1]))), 1)
		}
	}
	return e.explain(ctx, err, "")
}

// abandonCopy fails a COPY that is still open.
func (e *engine) abandonCopy() {
	if e.copying == nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	defer e.watch(ctx)()
	e.copying.pipe.CloseWithError(errors.New("the load was abandoned"))
	<-e.copying.done
	e.copying = nil
}
