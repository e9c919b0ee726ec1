// Package tdstest is an in-process server that speaks SQL Server's wire protocol
// (MS-TDS 7.4), so that tests reach Starflow's code through the real driver.
//
// It is not SQL Server. [Answering] gives results that a test wrote down, in any
// column type, and [Emulated] runs a narrow part of T-SQL on PostgreSQL.
package tdstest

import (
	"context"
	"crypto/tls"
	"net"
	"net/url"
	"sync"
	"sync/atomic"
	"testing"
)

// The login that a server accepts.
const (
	User     = "etl"
	Password = "td5,pa;ss@é"
	Database = "erp"
)

// Column is a column of a result or of a bulk copy. Its Type is as T-SQL declares
// it: int, decimal(30,14), nvarchar(max), datetime2(7), rowversion, geography…
type Column struct{ Name, Type string }

// Result is the answer to one statement. A cell is nil, a []byte, a [Variant],
// or a string in the form of a T-SQL literal: "1.50", "2026-03-01 08:15:42.1234567".
type Result struct {
	Columns []Column
	Rows    [][]any
	// Changed counts the rows of a statement that has no Columns.
	Changed int64
	// Err is sent after the rows.
	Err *Error
	// RolledBack means that the session's transaction has ended.
	RolledBack bool
}

// Variant is a cell of a sql_variant column.
type Variant struct {
	Type  string
	Value any
}

// Error is one of SQL Server's numbered errors.
type Error struct {
	Number  int32
	Message string
}

func (e *Error) Error() string { return e.Message }

// Session answers one connection. Transaction requests come as the batches
// BEGIN TRANSACTION, COMMIT TRANSACTION and ROLLBACK TRANSACTION.
type Session interface {
	// Batch's context ends when the client cancels or goes away.
	Batch(ctx context.Context, sql string) []Result
	// Bulk takes the rows that follow an INSERT BULK statement.
	Bulk(ctx context.Context, columns []Column, rows [][]any) Result
	Close()
}

// Options set up a server.
type Options struct {
	// Open starts a session after a good login. Its error refuses the login.
	Open func() (Session, *Error)
	// TLS lets clients encrypt. With Strict, they must, before anything else (TDS 8).
	TLS    *tls.Config
	Strict bool
}

// Server listens on a free loopback port until its test ends.
type Server struct {
	options  Options
	listener net.Listener
	cutAfter atomic.Int64
	// Encrypted counts the connections that were encrypted beyond their login.
	Encrypted atomic.Int64

	mutex   sync.Mutex
	batches []string
}

// Start starts a server.
func Start(t testing.TB, options Options) *Server {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	s := &Server{options: options, listener: listener}
	ctx, stop := context.WithCancel(context.Background())
	var group sync.WaitGroup
	group.Go(func() {
		for {
			socket, err := listener.Accept()
			if err != nil {
				return
			}
			group.Go(func() {
				defer socket.Close()
				defer context.AfterFunc(ctx, func() { socket.Close() })()
				if err := (&connection{server: s, socket: socket, stream: socket}).serve(ctx); err != nil {
					t.Errorf("TDS server: %v", err)
				}
			})
		}
	})
	t.Cleanup(func() {
		listener.Close()
		stop()
		group.Wait()
	})
	return s
}

// Address is the server's host:port.
func (s *Server) Address() string { return s.listener.Addr().String() }

// URL is a connection to the server.
func (s *Server) URL() string {
	return (&url.URL{Scheme: "sqlserver", User: url.UserPassword(User, Password), Host: s.Address(), Path: Database}).String()
}

// Batches returns the SQL that the server has received.
func (s *Server) Batches() []string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.batches[:len(s.batches):len(s.batches)]
}

func (s *Server) record(sql string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.batches = append(s.batches, sql)
}

// CutAfter makes the server drop the connection once it has sent this many bytes
// of the next reply that has rows.
func (s *Server) CutAfter(bytes int) { s.cutAfter.Store(int64(bytes)) }
