package postgres

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgproto3"

	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// copyIn is a COPY that stays open from record to record, so that the server
// stores one while the next is being made.
type copyIn struct {
	binary bool
	// before counts the load's rows ahead of this COPY.
	before int64
	// ended is closed once the server has had its say, which is err.
	ended chan struct{}
	err   error
}

const (
	// sendBytes is how much is encoded before it is sent.
	sendBytes = 256 << 10
	// dataHeader is the kind and the length that start a message of rows.
	dataHeader = 5
)

const copyHeader = "PGCOPY\n\xff\r\n\x00" + "\x00\x00\x00\x00" + "\x00\x00\x00\x00"

var errCopyEnded = errors.New("the server ended the COPY before its rows did")

// Insert implements core.Store.
func (e *engine) Insert(ctx context.Context, table string, columns []core.Column, record arrow.Record, before int64) error {
	e.buffer = slices.Grow(e.buffer[:0], 2*sendBytes)[:dataHeader]
	stop := e.watch(ctx)
	if e.copying == nil {
		e.startCopy(table, columns, before)
	}
	err := e.send(columns, record, before)
	stop()
	if errors.Is(err, errCopyEnded) {
		return cmp.Or(e.Flush(ctx), err)
	}
	return err
}

func (e *engine) startCopy(table string, columns []core.Column, before int64) {
	c := &copyIn{before: before, ended: make(chan struct{})}
	c.binary = e.charset == nil && !slices.ContainsFunc(columns, func(column core.Column) bool {
		t := column.Codec.(*pgType)
		return t.wire == wireOpaque || !arrow.TypeEqual(t.field.Type, column.Field.Type)
	})
	sql := "COPY " + table + " (" + e.Names("", columns) + ") FROM STDIN"
	if c.binary {
		sql, e.buffer = sql+" (FORMAT binary)", append(e.buffer, copyHeader...)
	}
	sql, _ = e.encoded(sql) // the names came from the server, or have been to it
	e.copying = c
	go func() { // the server takes no more rows while its notices go unread
		defer close(c.ended)
		c.err = e.answer(func(pgproto3.BackendMessage) {})
	}()
	e.sendMessage(&pgproto3.Query{String: sql})
}

// write reports false, and leaves the explaining to the COPY's reader, if the connection has broken.
func (e *engine) write(message []byte) bool {
	_, err := e.pg.Conn().Write(message)
	if err != nil {
		_ = e.pg.Conn().SetReadDeadline(time.Now().Add(patience)) // the server's last words may be on their way
		<-e.copying.ended
		e.pg.Conn().Close()
	}
	return err == nil
}

func (e *engine) sendMessage(message pgproto3.FrontendMessage) {
	encoded, _ := message.Encode(nil) // it refuses only a gigabyte
	e.write(encoded)
}

// sendData fills in a message's header. It reports false if the server wants no more.
func (e *engine) sendData(message []byte) bool {
	select {
	case <-e.copying.ended:
		return false
	default:
		message[0] = 'd'
		binary.BigEndian.PutUint32(message[1:], uint32(len(message)-1))
		return e.write(message)
	}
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
	misfit := func(i, row int, err error) error {
		value := records.TextOf(columns[i].Field, cells[i])(nil, row)
		return core.Misfit(columns[i], before+int64(row)+1, &records.CastError{Value: string(value), Err: err})
	}
	buffer, rows := e.buffer, int(record.NumRows())
	for row := range rows {
		if isBinary {
			buffer = binary.BigEndian.AppendUint16(buffer, uint16(len(columns)))
		}
		for i, encode := range encoders {
			start := len(buffer)
			buffer = encode(buffer, row)
			if buffer == nil {
				return misfit(i, row, errors.New("is not one of that type"))
			}
			if !isBinary {
				text, err := e.charset.Encode(buffer[start:])
				if err != nil {
					return misfit(i, row, err)
				}
				buffer = append(append(buffer[:start], text...), '\t')
			}
		}
		if !isBinary {
			buffer[len(buffer)-1] = '\n'
		}
		if len(buffer) >= sendBytes || row == rows-1 {
			if !e.sendData(buffer) {
				return errCopyEnded
			}
			buffer = buffer[:dataHeader]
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
	defer e.watch(ctx)()
	if c.binary {
		e.sendData(append(e.buffer[:dataHeader], 0xff, 0xff))
	}
	e.endCopy(&pgproto3.CopyDone{})
	if cause, ok := errors.AsType[*pgconn.PgError](c.err); ok {
		// The server counts lines from the start of this COPY, and names the stage.
		if place := regexp.MustCompile(`(?m)^COPY .*?, line (\d+)`).FindStringSubmatch(cause.Where); place != nil {
			cause.Where = strings.Replace(cause.Where, place[0], fmt.Sprint("row ", c.before+int64(number(place[1]))), 1)
		}
	}
	return e.explain(ctx, c.err, "")
}

// endCopy waits for the server's verdict. One that has refused the COPY ignores the last message.
func (e *engine) endCopy(last pgproto3.FrontendMessage) {
	e.sendMessage(last)
	<-e.copying.ended
	e.copying = nil
}

// abandonCopy fails a COPY that is still open.
func (e *engine) abandonCopy() {
	if e.copying == nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	defer e.watch(ctx)()
	e.endCopy(&pgproto3.CopyFail{Message: "the load was abandoned"})
}
