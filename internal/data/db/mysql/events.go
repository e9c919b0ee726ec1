package mysql

import (
	"bytes"
	"compress/zlib"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/klauspost/compress/zstd"

	"github.com/starflow-etl/starflow/internal/data/db/core"
)

// The kinds of event that are told apart.
const (
	queryEvent       = 2
	rotateEvent      = 4
	formatEvent      = 15
	tableMapEvent    = 19
	payloadEvent     = 40
	packedQueryEvent = 165
)

var (
	// gtidEvents start a transaction of MySQL's.
	gtidEvents = []byte{33, 34, 42}
	// inertEvents change no row by themselves.
	inertEvents = []byte{3, 5, 9, 11, 13, 14, formatEvent, 16, 17, 27, 28, 29, 35, 36, 37, 38, 41, 160, 161, 162, 163, 164}
)

// change is what a record says has happened.
type change byte

const (
	inserted change = iota
	updated
	deleted
	// patched is an update that gives only the differences of JSON values.
	patched
	// redefined is a statement that changes only the tables that it names, and executed one that may change any.
	redefined
	executed
	// unknown may have changed any table of any database.
	unknown
)

// rowsEvent is a kind of event that lists rows.
type rowsEvent struct {
	change change
	// extra means that it has a further header, and packed that its rows are compressed.
	extra, packed bool
}

var rowsEvents = map[byte]rowsEvent{
	23: {inserted, false, false}, 24: {updated, false, false}, 25: {deleted, false, false},
	30: {inserted, true, false}, 31: {updated, true, false}, 32: {deleted, true, false}, 39: {patched, true, false},
	166: {inserted, false, true}, 167: {updated, false, true}, 168: {deleted, false, true},
	169: {inserted, true, true}, 170: {updated, true, true}, 171: {deleted, true, true},
}

// packedInteger takes a number that starts with its own length.
func packedInteger(f *core.Fields) int {
	switch first := f.Byte(); first {
	case 0xfc:
		return int(f.Little(2))
	case 0xfd:
		return int(f.Little(3))
	case 0xfe:
		return int(f.Little(8))
	default:
		return int(first)
	}
}

func bitmapSize(bits int) int { return (bits + 7) / 8 }

// add keeps what an event says of rows.
func (s *spool) add(e event) error {
	f := &core.Fields{Rest: e.body}
	var err error
	switch rows, isRows := rowsEvents[e.kind]; {
	case isRows:
		err = s.addRows(e.at, rows, f)
	case e.kind == tableMapEvent:
		s.mapTable(f)
	case e.kind == queryEvent, e.kind == packedQueryEvent:
		err = s.addStatement(e, f)
	case e.kind == payloadEvent:
		err = s.addPayload(e.at, f)
	case slices.Contains(gtidEvents, e.kind):
		s.noteStart(e.at)
	case !slices.Contains(inertEvents, e.kind):
		err = s.write(anyDatabase, e.at, unknown, 0)
	}
	if f.Short {
		return errUndecodable
	}
	return err
}

func (s *spool) mapTable(f *core.Fields) {
	id := f.Little(6)
	f.Bytes(2)
	index, known := s.layoutIndex[string(f.Rest)]
	if !known {
		index = len(s.layouts)
		s.layoutIndex[string(f.Rest)] = index
		s.layouts = append(s.layouts, parseLayout(f))
	}
	s.mapped[id] = index
}

// addRows keeps the event from its count of columns on.
func (s *spool) addRows(at place, kind rowsEvent, f *core.Fields) error {
	index, mapped := s.mapped[f.Little(6)]
	f.Bytes(2)
	if kind.extra {
		f.Bytes(int(f.Little(2)) - 2)
	}
	whole := f.Rest
	bitmap := bitmapSize(packedInteger(f))
	f.Bytes(bitmap)
	if kind.change == updated || kind.change == patched {
		f.Bytes(bitmap)
	}
	if len(f.Rest) == 0 { // it only ends a statement
		return nil
	}
	if !mapped {
		return errUndecodable
	}
	head, rows := whole[:len(whole)-len(f.Rest)], f.Rest
	if kind.packed {
		rows = inflate(f)
	}
	return s.write(s.layouts[index].database, at, kind.change, index, head, rows)
}

// inflate takes the rest of an event that MariaDB has compressed.
func inflate(f *core.Fields) []byte {
	f.Bytes(int(f.Byte() & 7))
	reader, err := zlib.NewReader(bytes.NewReader(f.Rest))
	var plain []byte
	if err == nil {
		plain, err = io.ReadAll(reader)
	}
	f.Short = f.Short || err != nil
	return plain
}

// addPayload takes a transaction that MySQL has compressed.
func (s *spool) addPayload(at place, f *core.Fields) error {
	for packedInteger(f) != 0 { // its sizes and its method
		f.Bytes(packedInteger(f))
	}
	if s.unzstd == nil {
		s.unzstd, _ = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1)) // the option is valid
	}
	if s.unzstd.Reset(bytes.NewReader(f.Rest)) != nil {
		return errUndecodable
	}
	var header [eventHeader]byte
	var body bytes.Buffer
	for {
		_, err := io.ReadFull(s.unzstd, header[:])
		if errors.Is(err, io.EOF) {
			return nil
		}
		body.Reset()
		if err == nil {
			_, err = io.CopyN(&body, s.unzstd, int64(littleEndian(header[9:13]))-eventHeader)
		}
		if err != nil || header[4] == payloadEvent {
			return errUndecodable
		}
		if err := s.add(event{kind: header[4], body: body.Bytes(), at: at}); err != nil {
			return err
		}
	}
}

// lead is the blanks and comments before a statement's first word. A comment that starts with ! is code.
const lead = `(?is)^(?:\s|/\*M?!\d*|/\*(?:[^!M*]|\*+[^*/])(?:[^*]|\*+[^*/])*\*+/|/\*+\*/|(?:#|--\s)[^\n]*(?:\n|$))*`

var (
	inertStatement = regexp.MustCompile(lead + `(?:$|(?:BEGIN|COMMIT|ROLLBACK|SAVEPOINT|RELEASE|XA\s+(?:START|END|PREPARE|ROLLBACK)|GRANT|REVOKE|FLUSH|ANALYZE|OPTIMIZE|` +
		`SET\s+(?:PASSWORD|DEFAULT\s+ROLE)|(?:CREATE|ALTER|DROP|RENAME)\s+(?:OR\s+REPLACE\s+)?(?:USER|ROLE))\b)`)
	redefinition = regexp.MustCompile(lead + `(?:CREATE|ALTER|DROP|RENAME|TRUNCATE|REPAIR)\b`)
	// The rows of such a transaction were logged when it was prepared, and may have been read too early.
	lateCommit = regexp.MustCompile(lead + `XA\s+COMMIT\b`)
)

// addStatement keeps the current database and the text, both in lower case.
func (s *spool) addStatement(e event, f *core.Fields) error {
	f.Bytes(8)
	nameSize := int(f.Byte())
	f.Bytes(2)
	f.Bytes(int(f.Little(2)))
	database := f.Bytes(nameSize + 1)
	sql := f.Rest
	if e.kind == packedQueryEvent {
		sql = inflate(f)
	}
	kind := executed
	switch {
	case string(sql) == "BEGIN" || inertStatement.Match(sql):
		return nil
	case lateCommit.Match(sql):
		kind = unknown
	case redefinition.Match(sql):
		kind = redefined
	}
	return s.write(anyDatabase, e.at, kind, 0, bytes.ToLower(database), bytes.ToLower(sql))
}

// concerns reports whether a record may have changed some table of a database.
func (r record) concerns(database string) bool {
	if r.change != redefined && r.change != executed {
		return true
	}
	current, _, _ := bytes.Cut(r.body, []byte{0})
	return string(current) == strings.ToLower(database) || r.mentions(database)
}

// mentions reports whether a statement may name something. Its character set and its quotes are not known.
func (r record) mentions(name string) bool {
	if strings.ContainsFunc(name, func(c rune) bool { return c > '~' || c == '`' || c == '"' }) {
		return true
	}
	_, sql, _ := bytes.Cut(r.body, []byte{0})
	word := []byte(strings.ToLower(name))
	inWord := func(i int) bool {
		return i >= 0 && i < len(sql) && (sql[i] == '_' || 'a' <= sql[i] && sql[i] <= 'z')
	}
	for from := 0; ; from++ {
		found := bytes.Index(sql[from:], word)
		if found < 0 {
			return false
		}
		from += found
		after := from + len(word)
		if !inWord(from-1) && !inWord(after) && (after == len(sql) || sql[after] < '0' || sql[after] > '9') {
			return true
		}
	}
}
