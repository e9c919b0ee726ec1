package mysql

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
)

// place is a place in the binary log: the number of a file, and below that 32 bits of offset.
type place uint64

// firstOffset is that of a file's first event.
const firstOffset = 4

func (p place) file() place    { return p &^ math.MaxUint32 }
func (p place) offset() uint32 { return uint32(p) }

// placeOf takes a file's name, such as binlog.000042. It is zero for any other text.
func placeOf(file string, offset uint64) place {
	n, err := strconv.ParseUint(file[strings.LastIndex(file, ".")+1:], 10, 32)
	if err != nil || offset > math.MaxUint32 {
		return 0
	}
	return place(n<<32 | offset)
}

// position is how far the log has been followed.
type position struct {
	place
	// origin tells the file from another of its name, after a restore or on another server.
	origin string
}

func (p position) String() string { return fmt.Sprintf("%d:%d %s", p.place>>32, p.offset(), p.origin) }

func parsePosition(text string) (p position, err error) {
	var file, offset uint32
	if _, err := fmt.Sscanf(text, "%d:%d %s", &file, &offset, &p.origin); err != nil {
		return p, core.Lost("the position is not one of a binary log")
	}
	p.place = place(file)<<32 | place(offset)
	return p, nil
}

// logStatus is where the log ends.
type logStatus struct {
	// base is the files' name before the number.
	base string
	end  place
	// omits means that the server's filters leave this database out.
	omits bool
}

func hasNumber(err error, numbers ...uint16) bool {
	refusal, ok := errors.AsType[serverError](err)
	return ok && (len(numbers) == 0 || slices.Contains(numbers, refusal.Number))
}

func isDenied(err error) bool { return hasNumber(err, 1045, 1227) }

func (e *engine) logStatus(ctx context.Context) (logStatus, error) {
	sql := "SHOW MASTER STATUS"
	if !e.mariaDB && e.version >= 80200 {
		sql = "SHOW BINARY LOG STATUS"
	}
	rows, err := e.catalog(ctx, sql)
	if err != nil {
		return logStatus{}, err
	}
	if len(rows) == 0 || placeOf(rows[0][0], uint64(number(rows[0][1]))) == 0 {
		return logStatus{}, &core.Lack{What: "the server has no binary log in numbered files"}
	}
	row := rows[0]
	lists := func(names string) bool { return slices.Contains(strings.Split(names, ","), e.database) }
	return logStatus{
		base: row[0][:strings.LastIndex(row[0], ".")+1], end: placeOf(row[0], uint64(number(row[1]))),
		omits: row[2] != "" && !lists(row[2]) || lists(row[3]),
	}, nil
}

// show reads the server's variables or its status, by lower-case name. It leaves out those that the server has not.
func (e *engine) show(ctx context.Context, what string, names ...string) (map[string]string, error) {
	rows, err := e.catalog(ctx, "SHOW "+what+" WHERE variable_name IN ('"+strings.Join(names, "', '")+"')")
	found := map[string]string{}
	for _, row := range rows {
		found[strings.ToLower(row[0])] = row[1]
	}
	return found, err
}

func (e *engine) lackOfGrants(ctx context.Context) *core.Lack {
	login := "the login"
	if rows, _ := e.catalog(ctx, "SELECT CURRENT_USER()"); len(rows) > 0 {
		at := strings.LastIndex(rows[0][0], "@")
		login = e.SQL.QuoteText(rows[0][0][:max(at, 0)]) + "@" + e.SQL.QuoteText(rows[0][0][at+1:])
	}
	return &core.Lack{What: "the login may not read the binary log", Fix: "GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO " + login + ";"}
}

// serverLacks lists all that is lacking but the right to read the log's events.
func (e *engine) serverLacks(ctx context.Context) (lacks []core.Lack, err error) {
	if !e.mariaDB && e.version < 50706 {
		return []core.Lack{{What: "the server is older than MySQL 5.7"}}, nil
	}
	settings, err := e.show(ctx, "GLOBAL VARIABLES", "log_bin", "binlog_format", "log_slave_updates", "log_replica_updates", "wsrep_on")
	if err != nil {
		return nil, err
	}
	if format := settings["binlog_format"]; format != "ROW" && format != "" {
		lacks = append(lacks, core.Lack{What: "binlog_format is " + format, Fix: "SET GLOBAL binlog_format = 'ROW'; and the same in the server's settings"})
	}
	status, err := e.logStatus(ctx)
	switch _, hasNone := errors.AsType[*core.Lack](err); {
	case isDenied(err):
		lacks = append(lacks, *e.lackOfGrants(ctx))
	case err != nil && !hasNone:
		return nil, err
	case status.omits:
		lacks = append(lacks, core.Lack{What: "the binary log leaves the database out", Fix: "change binlog_do_db or binlog_ignore_db in the server's settings, and restart it"})
	}
	if settings["log_bin"] != "ON" {
		lacks = slices.Insert(lacks, 0, core.Lack{What: "log_bin is off", Fix: "put log_bin and server_id = 1 in the server's settings, and restart it"})
	}
	if settings["log_slave_updates"] == "ON" || settings["log_replica_updates"] == "ON" {
		return lacks, nil
	}
	replica, err := e.isReplica(ctx)
	if replica || settings["wsrep_on"] == "ON" {
		lacks = append(lacks, core.Lack{What: "the server does not log the changes that it replicates", Fix: "put log_slave_updates in the server's settings, and restart it"})
	}
	return lacks, err
}

func (e *engine) isReplica(ctx context.Context) (bool, error) {
	if e.mariaDB { // its list of replications takes a further right
		status, err := e.show(ctx, "GLOBAL STATUS", "Slaves_running", "Slave_heartbeat_period")
		return number(status["slaves_running"]) > 0 || strings.Trim(status["slave_heartbeat_period"], "0.") != "", err
	}
	sql := "SHOW SLAVE STATUS"
	if e.version >= 80022 {
		sql = "SHOW REPLICA STATUS"
	}
	rows, err := e.catalog(ctx, sql)
	if isDenied(err) { // that lack is listed already
		return false, nil
	}
	return len(rows) > 0, err
}

// CheckLog implements core.Followable.
func (e *engine) CheckLog(ctx context.Context) ([]core.Lack, error) {
	lacks, err := e.serverLacks(ctx)
	if err != nil {
		return nil, err
	}
	status, err := e.logStatus(ctx)
	if err == nil {
		err = newSpool("").fill(ctx, e, status.base, status.end, status.end)
	}
	lack, ok := errors.AsType[*core.Lack](err)
	switch {
	case len(lacks) > 0 && (!ok || lack.Fix == ""):
		return lacks, nil
	case ok:
		return append(lacks, *lack), nil
	}
	return nil, err
}

// settled is a place in the log, before which all but some transactions are visible.
type settled struct {
	place
	// pending counts the commits that are under way. They become visible in the order of the log.
	pending int
}

// settle comes before a snapshot. A commit is logged before it becomes visible, so the end of the log will not do.
func (e *engine) settle(ctx context.Context) (settled, error) {
	if e.mariaDB {
		status, err := e.show(ctx, "STATUS", "Binlog_snapshot_file", "Binlog_snapshot_position")
		return settled{place: placeOf(status["binlog_snapshot_file"], uint64(number(status["binlog_snapshot_position"])))}, err
	}
	status, err := e.logStatus(ctx)
	if err != nil {
		return settled{}, err
	}
	anonymous, err := e.show(ctx, "GLOBAL STATUS", "Ongoing_anonymous_transaction_count")
	if err != nil {
		return settled{}, err
	}
	rows, err := e.catalog(ctx, "SELECT @@global.gtid_owned, @@binlog_order_commits")
	if err != nil {
		return settled{}, err
	}
	s := settled{status.end, number(anonymous["ongoing_anonymous_transaction_count"]) + strings.Count(rows[0][0], "#")}
	if s.pending > 0 && rows[0][1] != "1" {
		s.pending = math.MaxInt
	}
	return s, nil
}

// firstPlace finds a place before which all is visible, without reading the log.
func (e *engine) firstPlace(ctx context.Context) (place, error) {
	for try := 0; ; try++ {
		s, err := e.settle(ctx)
		if err != nil || s.pending == 0 {
			return s.place, err
		}
		if try == 50 { // a new file is begun only when no commit is under way
			return s.file() + firstOffset, nil
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// OpenLog implements core.Followable.
func (e *engine) OpenLog(ctx context.Context, request core.LogRequest) (core.LogReader, error) {
	lacks, err := e.serverLacks(ctx)
	if err := errors.Join(err, core.FirstLack(lacks)); err != nil {
		return nil, err
	}
	var since position
	if request.Since == "" {
		since.place, err = e.firstPlace(ctx)
	} else {
		since, err = parsePosition(request.Since)
	}
	if err != nil {
		return nil, err
	}
	before, err := e.settle(ctx)
	return func(ctx context.Context, changes *core.Changes) (string, error) {
		tracker, err := e.newTracker(ctx, changes)
		if err != nil {
			return "", err
		}
		var next position
		err = e.withSpool(ctx, request.Shared, since, func(s *spool) error {
			next.place = max(since.place, s.stepBack(before))
			next.origin = s.origins[next.file()]
			return s.each(e.database, since.place, tracker.read)
		})
		if err != nil {
			return "", err
		}
		return next.String(), e.followCascades(ctx, tracker)
	}, err
}

// LogMoved implements core.Followable.
func (e *engine) LogMoved(ctx context.Context, request core.LogRequest) (moved bool, err error) {
	since, err := parsePosition(request.Since)
	if err != nil {
		return true, err
	}
	err = e.withSpool(ctx, request.Shared, since, func(s *spool) error {
		return s.each(e.database, since.place, func(r record) { moved = moved || r.concerns(e.database) })
	})
	return moved, err
}

// withSpool works on the server's spool, which then has all from a position to the end of the log.
func (e *engine) withSpool(ctx context.Context, shared *core.SharedLogs, since position, work func(*spool) error) error {
	server := fmt.Sprint(e.config.SSH.Host, " ", e.host, " ", e.server)
	s := shared.Of(server, func() io.Closer { return newSpool(shared.TempDir) }).(*spool)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	status, err := e.logStatus(ctx)
	if err != nil {
		return err
	}
	replaced := core.Lost("the binary log was reset, or the server restored or failed over")
	if since.place > status.end {
		return replaced
	}
	err = s.cover(ctx, e, status, since.place)
	switch origin := s.origins[since.file()]; {
	case origin != "" && since.origin != "" && origin != since.origin:
		return replaced
	case err != nil:
		return err
	case since.place > s.ends[since.file()]:
		return replaced
	}
	return work(s)
}

// maxBacklog is the most bytes of log that are read to catch up. With more, comparing costs less.
const maxBacklog = 2 << 30

// checkBacklog refuses a stretch of the log that is purged, or too long.
func (e *engine) checkBacklog(ctx context.Context, from, to place) error {
	size := int64(to.offset()) - int64(from.offset())
	if from.file() != to.file() {
		files, err := e.catalog(ctx, "SHOW BINARY LOGS")
		if err != nil {
			return err
		}
		if len(files) == 0 || placeOf(files[0][0], 0) > from {
			return core.Lost("the binary log was purged")
		}
		for _, file := range files {
			if start := placeOf(file[0], 0); start >= from.file() && start < to.file() {
				size += int64(number(file[1]))
			}
		}
	}
	if size > maxBacklog {
		return core.Lost("the binary log has over %d GB to catch up on", maxBacklog>>30)
	}
	return nil
}

// lostBy explains the server's refusal to send its log.
func (e *engine) lostBy(ctx context.Context, err error) error {
	switch {
	case isDenied(err):
		return e.lackOfGrants(ctx)
	case hasNumber(err) && !db.IsTransient(err):
		return core.Lost("the server could not send it: %v", err)
	}
	return err
}
