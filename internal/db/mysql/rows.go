package mysql

import (
	"bytes"
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"time"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/db"
	"github.com/starflow-etl/starflow/internal/db/core"
	"github.com/starflow-etl/starflow/internal/records"
	"github.com/starflow-etl/starflow/values"
)

// reader says what the bytes of a column are. With no flag they are the value's text.
type reader struct {
	verbatim, bits, calendar, instant bool
	// unixTime, if not zero, is the column of the result that has this one's Unix time.
	unixTime  int
	zeroDates int64
}

type rowSource struct {
	*engine
	ctx         context.Context
	stop, after func()
	statement   driver.Stmt
	result      driver.Rows
	zeroDates   db.Policy
	fields      []arrow.Field
	readers     []reader
	row         []driver.Value
	ended       bool
}

func (s *rowSource) rows() (db.Rows, error) {
	schema, err := core.NewSchema(s.fields)
	if err != nil {
		s.Close()
		return nil, err
	}
	return core.NewRows(s.session.Memory, schema, s), nil
}

func (s *rowSource) next() error {
	if s.ended {
		return core.ErrEnd
	}
	err := s.result.Next(s.row)
	if more := s.result.(driver.RowsNextResultSet); errors.Is(err, io.EOF) && more.HasNextResultSet() {
		if err = more.NextResultSet(); err == nil {
			return errors.New("the procedure gives several results, and all but the first would be lost")
		}
	}
	if s.ended = err != nil; errors.Is(err, io.EOF) { // the driver has another error for a broken connection
		return core.ErrEnd
	}
	return s.explain(s.ctx, err)
}

func (s *rowSource) Scan(columns []*records.Appender) (size int, err error) {
	if err := s.next(); err != nil {
		return 0, err
	}
	for i, column := range columns {
		switch value := s.row[i].(type) {
		case nil:
			column.Null()
		case int64:
			column.Integer(uint64(value))
		case float32:
			column.Bits32(math.Float32bits(value))
		case float64:
			column.Bits64(math.Float64bits(value))
		case []byte:
			size += len(value)
			if err := s.scanBytes(&s.readers[i], column, value); err != nil {
				return 0, &core.CellError{Column: i, Err: &records.CastError{Value: string(value), Err: err}}
			}
		default:
			return 0, &core.CellError{Column: i, Err: fmt.Errorf("the driver gave a %T", value)}
		}
	}
	return size + 8*len(columns), nil
}

func (s *rowSource) scanBytes(r *reader, column *records.Appender, value []byte) error {
	switch {
	case r.verbatim:
		column.Bytes(value)
	case r.bits:
		var n uint64
		for _, b := range value {
			n = n<<8 | uint64(b)
		}
		column.Integer(n)
	case r.calendar:
		return s.scanCalendar(r, column, value)
	default:
		return column.Parse(value)
	}
	return nil
}

func (s *rowSource) scanCalendar(r *reader, column *records.Appender, value []byte) error {
	reading, _, valid := records.ParseCalendar(value)
	if !valid || bytes.HasPrefix(value, []byte("0000")) {
		r.zeroDates++
		switch s.zeroDates {
		case db.Null:
			column.Null()
		case db.Text:
			column.Bytes(value)
		default:
			return errors.New("is on no calendar: set zero_dates to null or text")
		}
		return nil
	}
	if r.instant {
		var err error
		if reading, err = s.instantOf(r, reading); err != nil {
			return err
		}
	}
	switch {
	case s.zeroDates == db.Text && r.instant:
		column.Bytes([]byte(values.Text(reading.UTC())))
	case s.zeroDates == db.Text:
		column.Bytes(value)
	case len(value) == len(time.DateOnly):
		column.Bits32(uint32(reading.Unix() / 86400))
	default:
		column.Bits64(uint64(reading.UnixMicro()))
	}
	return nil
}

func (s *rowSource) instantOf(r *reader, reading time.Time) (time.Time, error) {
	if r.unixTime > 0 {
		seconds, ok := s.row[r.unixTime].(int64)
		if text, isText := s.row[r.unixTime].([]byte); isText {
			whole, _, _ := bytes.Cut(text, []byte("."))
			n, err := strconv.ParseInt(string(whole), 10, 64)
			seconds, ok = n, err == nil
		}
		if !ok {
			return reading, errors.New("has no Unix time")
		}
		return time.Unix(seconds, int64(reading.Nanosecond())), nil
	}
	t := values.DateTimeOf(reading).In(s.zone)
	if s.zone == s.session.Zone {
		if wall := values.DateTimeOf(t); wall == values.DateTimeOf(t.Add(time.Hour)) || wall == values.DateTimeOf(t.Add(-time.Hour)) {
			return t, fmt.Errorf("falls in an hour that the clocks of %s show twice: use timezone: UTC", s.zone)
		}
	}
	return t, nil
}

func (s *rowSource) Notices() (notices []db.Notice) {
	what := "were zero dates and became NULL"
	if s.zeroDates == db.Text {
		what = "were zero dates and were kept as text"
	}
	for i, r := range s.readers {
		if r.zeroDates > 0 && (s.zeroDates == db.Null || s.zeroDates == db.Text) {
			notices = append(notices, db.Notice{Column: s.fields[i].Name, What: what, Count: r.zeroDates})
		}
	}
	return notices
}

func (s *rowSource) Close() {
	if !s.ended && s.ctx.Err() == nil {
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		defer s.watch(ctx)()
		s.kill("QUERY")
	}
	s.result.Close()
	s.statement.Close()
	s.stop()
	s.after()
}
