package testdb

import (
	"database/sql"
	"path/filepath"
)

// Durable is a server for benchmarks. It syncs its writes as a real one does,
// and keeps its data in a folder from one start to the next.
type Durable struct {
	// URL is the administrator's.
	URL string
	// Process is the ancestor of all the server's processes.
	Process int
	Stop    func()
}

// DurablePostgres starts PostgreSQL below a folder.
func DurablePostgres(dir string) (*Durable, error) {
	return durable(postgresServer, filepath.Join(dir, "postgres"), "INT")
}

// DurableMySQL starts MariaDB or MySQL below a folder.
func DurableMySQL(dir string) (*Durable, error) {
	return durable(mysqlServer, filepath.Join(dir, "mysql"), "TERM")
}

func durable(kind *server, home, cleanStop string) (*Durable, error) {
	s := &server{urlFormat: kind.urlFormat, prepare: kind.prepare, home: home, stopSignal: cleanStop}
	if err := s.start(); err != nil {
		return nil, err
	}
	return &Durable{URL: s.address, Process: s.process, Stop: s.stop}, nil
}

// Connect is [Open] for a program that is no test.
func Connect(address string) (*sql.DB, error) { return open(address) }
