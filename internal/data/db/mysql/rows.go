package mysql

import (
	"bytes"
	"cmp"
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/values"
)

// reader says what the bytes of a column are. With no flag they are the value's text.
type reader struct {
	verbatim, bits, instant bool
	// charset is set for text.
	charset *core.Charset
	// unixTime, if not zero, is the column of the result that has this one's Unix time.
	unixTime  int
	zeroDates int64
}

type rowSource struct {
	*engine
	ctx         context.Context
	stop, after func()
	// statement is nil for a query that was not prepared.
	statement driver.Stmt
	split     func(row []byte, wires []wire, cells [][]byte) error
	result    driver.Rows
	zeroDates db.Policy
	fields    []arrow.Field
	readers   []reader
	// wires and cells also cover the columns that only give Unix times.
	wires []wire
	cells [][]byte
	text  []byte
	// fromUser is false for Starflow's own queries.
	fromUser, ended bool
}

func (s *rowSource) rows() (db.Rows, error) {
	schema, err := core.NewSchema(s.fields)
	if err != nil {
		s.Close()
		return nil, err
	}
	return core.NewRows(s.session.Memory, schema, s), nil
}

// next returns a row's bytes. The driver reads whatever ends the rows.
func (s *rowSource) next() ([]byte, error) {
	if s.ended {
		return nil, core.ErrEnd
	}
	if row := s.tap.row(); row != nil {
		return row, nil
	}
	err := cmp.Or(s.result.Next(nil), errMalformed)
	if more := s.result.(driver.RowsNextResultSet); errors.Is(err, io.EOF) && more.HasNextResultSet() {
		if err = more.NextResultSet(); err == nil {
			return nil, errors.New("the procedure gives several results, and all but the first would be lost")
		}
	}
	if s.ended = true; errors.Is(err, io.EOF) { // the driver has another error for a broken connection
		return nil, core.ErrEnd
	}
	return nil, s.explain(s.ctx, err)
}

func (s *rowSource) Scan(columns []*records.Appender) (int, error) {
	row, err := s.next()
	if err == nil {
		err = s.split(row, s.wires, s.cells)
	} else if s.fromUser && errors.Is(err, core.ErrEnd) {
		err = cmp.Or(s.checkWarnings(), err)
	}
	if err != nil {
		return 0, err
	}
	for i, column := range columns {
		switch cell, form := s.cells[i], s.wires[i].form; {
		case cell == nil:
			column.Null()
		case form == asSigned:
			column.Integer(uint64(signed(cell)))
		case form == asUnsigned, form == asFloat:
			column.Integer(littleEndian(cell))
		case form == asDate, form == asDateTime:
			value := readingOf(cell)
			if err := s.scanCalendar(i, column, &value); err != nil {
				return 0, misread(i, value.text(s.wires[i]), err)
			}
		case form == asTime:
			column.Interval(0, 0, duration(cell).Nanoseconds())
		case s.readers[i].charset != nil:
			text, err := s.readers[i].charset.Decode(&s.text, cell)
			if err != nil {
				return 0, misread(i, cell, fmt.Errorf("%w: mend it, or read it with CAST(… AS BINARY); for an ascii column, set the connection's encoding", err))
			}
			column.Bytes(text)
		case s.readers[i].verbatim:
			column.Bytes(cell)
		case s.readers[i].bits:
			var n uint64
			for _, b := range cell {
				n = n<<8 | uint64(b)
			}
			column.Integer(n)
		default:
			if err := column.Parse(cell); err != nil {
				return 0, misread(i, cell, err)
			}
		}
	}
	return len(row) + 8*len(columns), nil
}

// checkWarnings fails a query whose values the server has cut or replaced.
func (s *rowSource) checkWarnings() error {
	warnings, err := s.warnings(s.ctx)
	for _, warning := range warnings {
		switch number(warning[1]) {
		case 1260, 1301, 1977: // over group_concat_max_len; over max_allowed_packet; a character that does not convert
			return fmt.Errorf("the server changed a value of the result: %s (warning %s)", warning[2], warning[1])
		}
	}
	return err
}

func misread(column int, value []byte, err error) error {
	return &core.CellError{Column: column, Err: &records.CastError{Value: string(value), Err: err}}
}

func (s *rowSource) scanCalendar(i int, column *records.Appender, value *reading) error {
	r := &s.readers[i]
	days, valid := value.days()
	if !valid {
		r.zeroDates++
	}
	switch asText := s.zeroDates == db.Text; {
	case asText && (!valid || !r.instant):
		column.Bytes(value.text(s.wires[i]))
	case !valid && s.zeroDates == db.Null:
		column.Null()
	case !valid:
		return errors.New("is on no calendar: set zero_dates to null or text")
	case s.wires[i].form == asDate:
		column.Bits32(uint32(days))
	case !r.instant:
		column.Bits64(uint64(value.microseconds(days)))
	default:
		instant, err := s.instantOf(r, time.UnixMicro(value.microseconds(days)).UTC())
		if err != nil {
			return err
		}
		if asText {
			column.Bytes([]byte(values.Text(instant.UTC())))
		} else {
			column.Bits64(uint64(instant.UnixMicro()))
		}
	}
	return nil
}

func (s *rowSource) instantOf(r *reader, reading time.Time) (time.Time, error) {
	if r.unixTime > 0 {
		cell := s.cells[r.unixTime]
		seconds, ok := int64(littleEndian(cell)), cell != nil
		if s.wires[r.unixTime].form == asBytes { // a decimal
			whole, _, _ := bytes.Cut(cell, []byte("."))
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
	if s.statement != nil {
		s.statement.Close()
	}
	s.stop()
	s.after()
}
