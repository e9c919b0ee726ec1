package mysql

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"time"

	"github.com/go-sql-driver/mysql"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
)

// event is one of the binary log's, without its header and checksum.
type event struct {
	kind byte
	body []byte
	// at is where it starts or, within a transaction, some earlier event of that.
	at place
}

// eventHeader is a time, a kind, a server, a size, the offset of the next event, and flags.
const eventHeader = 19

var errUndecodable = core.Lost("a change could not be decoded")

// dump is a reading of the binary log, as a replica does it.
type dump struct {
	at, end place
	// file hears of the origin of each file, and passed of each place that is reached.
	file   func(file place, origin string)
	passed func(place)
	visit  func(event) error

	// described is set once the file that is being read has said what it is.
	described, checksums bool
	// aligned is set once an event has been seen to start where the reading did.
	aligned bool
}

// dumpLog reads to the end. The server may report that before it is ready to send it.
func (e *engine) dumpLog(ctx context.Context, base string, d *dump) error {
	deadline := time.Now().Add(time.Minute)
	for {
		err := e.dumpOnce(ctx, base, d)
		if !errors.Is(err, errNoMore) {
			return e.lostBy(ctx, err)
		}
		if time.Now().After(deadline) {
			return db.Transient(err)
		}
		time.Sleep(50 * time.Millisecond)
	}
}

var errNoMore = errors.New("the server does not send the end of its binary log")

// dumpOnce takes a connection of its own, which the server does not give back.
func (e *engine) dumpOnce(ctx context.Context, base string, d *dump) error {
	config := e.config
	config.Hosts = []connstr.Host{e.host}
	conn, err := Connect(ctx, config, e.session)
	if err != nil {
		return err
	}
	defer conn.Close()
	other := core.EngineOf(conn).(*engine)
	if other.server != e.server {
		return &core.Lack{What: "the address leads to several servers", Fix: "connect to one of them"}
	}
	if _, err := other.exec(ctx, "SET @master_binlog_checksum = 'NONE', @source_binlog_checksum = 'NONE', @mariadb_slave_capability = 4"); err != nil {
		return err
	}
	defer other.watch(ctx)()
	// With no server ID it displaces no replica. The flag ends it at the end of the log.
	const command, noWait = 0x12, 1
	request := binary.LittleEndian.AppendUint32([]byte{command}, d.at.offset())
	request = fmt.Appendf(append(request, noWait, 0, 0, 0, 0, 0), "%s%06d", base, d.at>>32)
	if _, err := other.tap.Write(framed(0, request)); err != nil {
		return other.explain(ctx, err)
	}
	d.described, d.checksums, d.aligned = false, false, false
	for !d.described || d.at < d.end {
		packet := other.tap.row()
		if packet == nil {
			return other.explain(ctx, endOfDump(other.tap))
		}
		if err := d.read(packet[1:]); err != nil {
			return err
		}
	}
	return nil
}

func endOfDump(t *tap) error {
	f := core.Fields{Rest: t.longRow()}
	if t.err != nil {
		return t.err
	}
	if f.Byte() != 0xff {
		return errNoMore
	}
	number := uint16(f.Little(2))
	f.Bytes(6)
	return &mysql.MySQLError{Number: number, Message: string(f.Rest)}
}

func (d *dump) read(packet []byte) error {
	const artificial = 0x20
	f := core.Fields{Rest: packet}
	written, kind, server, size, next, flags := f.Little(4), f.Byte(), f.Little(4), f.Little(4), f.Little(4), f.Little(2)
	if kind == formatEvent && len(f.Rest) >= 5 {
		d.described, d.checksums = true, f.Rest[len(f.Rest)-5] == 1
		d.file(d.at.file(), fmt.Sprintf("%d@%d", server, written))
		d.passed(d.at)
	}
	body := f.Rest
	if d.checksums {
		body = f.Bytes(len(f.Rest) - 4)
	}
	if f.Short || int(size) != len(packet) {
		return errUndecodable
	}
	at := d.at
	if next != 0 && flags&artificial == 0 && d.at.file()+place(next) > d.at {
		if !d.aligned && next-size != uint64(d.at.offset()) {
			return core.Lost("the binary log has no event at the position")
		}
		d.at, d.aligned = d.at.file()+place(next), true
		d.passed(d.at)
	}
	if kind != rotateEvent {
		return d.visit(event{kind: kind, body: body, at: at})
	}
	f = core.Fields{Rest: body}
	f.Bytes(8)
	start := placeOf(string(f.Rest), firstOffset)
	if start == 0 {
		return errUndecodable
	}
	if start > d.at && d.at < d.end {
		d.at, d.described = start, false
	}
	return nil
}
