package engine

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"time"

	duckdb "github.com/duckdb/duckdb-go-bindings"
)

// conn is a connection, which runs one statement at a time.
type conn struct{ raw duckdb.Connection }

func dial(db duckdb.Database) (*conn, error) {
	c := &conn{}
	if duckdb.Connect(db, &c.raw) != duckdb.StateSuccess {
		return nil, errors.New("cannot connect to the SQL engine")
	}
	if err := c.exec("SET errors_as_json = true"); err != nil {
		c.close()
		return nil, err
	}
	return c, nil
}

func (c *conn) close() { duckdb.Disconnect(&c.raw) }

// exec runs statements and drops their results.
func (c *conn) exec(sql string) error {
	_, err := c.change(sql)
	return err
}

// change runs a statement, and returns the number of rows that it wrote.
func (c *conn) change(sql string) (int64, error) {
	var result duckdb.Result
	defer duckdb.DestroyResult(&result)
	if duckdb.Query(c.raw, sql, &result) != duckdb.StateSuccess {
		return 0, parseFault(duckdb.ResultError(&result))
	}
	return int64(duckdb.RowsChanged(&result)), nil
}

// write is change for one statement that may read a stream.
func (c *conn) write(sql string) (int64, error) {
	statement, err := c.prepare(sql)
	if err != nil {
		return 0, err
	}
	defer duckdb.DestroyPrepare(&statement)
	var result duckdb.Result
	defer duckdb.DestroyResult(&result)
	if err := execute(statement, duckdb.PendingPrepared, &result); err != nil {
		return 0, err
	}
	return int64(duckdb.RowsChanged(&result)), nil
}

// execute works on a statement until it has a result. While other threads hold
// all of its tasks it sleeps, where DuckDB would spin and take a core from
// whatever those tasks are waiting for.
func execute(statement duckdb.PreparedStatement, begin func(duckdb.PreparedStatement, *duckdb.PendingResult) duckdb.State, result *duckdb.Result) error {
	var pending duckdb.PendingResult
	defer duckdb.DestroyPending(&pending)
	if begin(statement, &pending) != duckdb.StateSuccess {
		return parseFault(duckdb.PendingError(pending))
	}
	for busy := time.Now(); ; {
		switch duckdb.PendingExecuteTask(pending) {
		case duckdb.PendingStateError:
			return parseFault(duckdb.PendingError(pending))
		case duckdb.PendingStateNoTasksAvailable:
			if idle := time.Since(busy); idle > 200*time.Microsecond {
				time.Sleep(min(idle/8, 2*time.Millisecond))
			}
		case duckdb.PendingStateResultNotReady:
			busy = time.Now()
		default:
			if duckdb.ExecutePending(pending, result) != duckdb.StateSuccess {
				return parseFault(duckdb.ResultError(result))
			}
			return nil
		}
	}
}

// prepare binds one statement, which the caller must destroy.
func (c *conn) prepare(sql string) (duckdb.PreparedStatement, error) {
	var statement duckdb.PreparedStatement
	if duckdb.Prepare(c.raw, sql, &statement) != duckdb.StateSuccess {
		defer duckdb.DestroyPrepare(&statement)
		return duckdb.PreparedStatement{}, parseFault(duckdb.PrepareError(statement))
	}
	return statement, nil
}

// text runs a query whose result is one text that is not NULL.
func (c *conn) text(sql string) (string, error) {
	var result duckdb.Result
	defer duckdb.DestroyResult(&result)
	if duckdb.Query(c.raw, sql, &result) != duckdb.StateSuccess {
		return "", parseFault(duckdb.ResultError(&result))
	}
	chunk := duckdb.FetchChunk(result)
	defer duckdb.DestroyDataChunk(&chunk)
	return duckdb.StringTData((*duckdb.StringT)(duckdb.VectorGetData(duckdb.DataChunkGetVector(chunk, 0)))), nil
}

// interruptOn stops the connection's work once ctx ends. Call stop before
// closing the connection.
func (c *conn) interruptOn(ctx context.Context) (stop func()) {
	stopping, stopped := make(chan struct{}), make(chan struct{})
	forget := context.AfterFunc(ctx, func() {
		defer close(stopped)
		// An interrupt that comes just before a statement starts is lost.
		for {
			duckdb.Interrupt(c.raw)
			select {
			case <-stopping:
				return
			case <-time.After(20 * time.Millisecond):
			}
		}
	})
	return func() {
		if !forget() {
			close(stopping)
			<-stopped
		}
	}
}

// fault is an error as DuckDB reports it.
type fault struct {
	Kind    string `json:"exception_type"`
	Message string `json:"exception_message"`
	Subtype string `json:"error_subtype"`
	Name    string `json:"name"`
}

func (f *fault) Error() string { return f.Message }

func parseFault(text string) *fault {
	f := &fault{}
	if start := strings.IndexByte(text, '{'); start < 0 || json.Unmarshal([]byte(text[start:]), f) != nil || f.Message == "" {
		return &fault{Message: text}
	}
	return f
}
