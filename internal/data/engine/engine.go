// Package engine runs SQL over Arrow streams in an embedded DuckDB. No other
// package imports DuckDB.
//
// [Engine.Select] binds one SELECT to its inputs and returns a [Relation]: a
// stream that does nothing until it is read. A Relation that becomes the input
// of another before it is read is fused into that one's query.
//
// DuckDB itself is kept from the network and from extensions. It may open local
// files, because reading and writing nodes need that; a flow's own SQL is kept
// from them by checking its syntax tree (see guard.go).
package engine

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/apache/arrow/go/v17/arrow/memory"
	duckdb "github.com/duckdb/duckdb-go-bindings"
)

// Options are the settings of one run.
type Options struct {
	// Memory is the number of bytes beyond which work spills to disk. Zero
	// means 80% of the machine's memory.
	Memory int64
	// TempDir is where the engine makes a folder to spill into. Empty means the
	// system's temporary folder.
	TempDir string
	// Now is the instant of now(), current_timestamp and current_date. Its
	// location is the time zone of every query.
	Now time.Time
	// Allocator holds the records of results. Nil means Arrow's default.
	Allocator memory.Allocator
}

// Engine is one run's DuckDB, which is opened when it is first needed. It is
// safe for concurrent use, and any number of its queries may feed each other:
// each is driven by the goroutine that reads it, so none depends on a free
// thread in DuckDB's pool.
type Engine struct {
	options  Options
	shared   registry
	counters *counters

	mu       sync.Mutex
	db       duckdb.Database
	spillDir string
	closed   bool
}

// New returns an engine, without opening anything.
func New(options Options) *Engine {
	if options.Allocator == nil {
		options.Allocator = memory.DefaultAllocator
	}
	return &Engine{options: options, counters: newCounters()}
}

// Close frees the engine and its files. Release its relations first.
func (e *Engine) Close() error {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.closed = true
	return e.shutDown()
}

func (e *Engine) shutDown() error {
	db := e.db
	e.db = duckdb.Database{}
	switch spilled, _ := os.ReadDir(e.spillDir); {
	case db.Ptr == nil:
	case len(spilled) > 0:
		duckdb.Close(&db)
	default: // closing only frees memory, for which the end of a run need not wait
		go duckdb.Close(&db)
	}
	return os.RemoveAll(e.spillDir)
}

// connect returns a new connection, opening the database if need be.
func (e *Engine) connect() (*conn, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.closed {
		return nil, errors.New("the SQL engine is closed")
	}
	if e.db.Ptr == nil {
		if err := e.open(); err != nil {
			return nil, errors.Join(fmt.Errorf("starting the SQL engine: %w", err), e.shutDown())
		}
	}
	return dial(e.db)
}

func (e *Engine) open() (err error) {
	if e.spillDir, err = os.MkdirTemp(e.options.TempDir, "starflow-sql-"); err != nil {
		return err
	}
	var config duckdb.Config
	duckdb.CreateConfig(&config)
	defer duckdb.DestroyConfig(&config)
	for name, value := range e.settings() {
		if duckdb.SetConfig(config, name, value) != duckdb.StateSuccess {
			return fmt.Errorf("%s cannot be %s", name, value)
		}
	}
	var message string
	if duckdb.OpenExt("", &e.db, config, &message) != duckdb.StateSuccess {
		return errors.New(message)
	}
	c, err := dial(e.db)
	if err != nil {
		return err
	}
	defer c.close()
	if err := registerFunctions(c, &e.shared, e.counters); err != nil {
		return err
	}
	return c.exec(e.setup())
}

func (e *Engine) settings() map[string]string {
	settings := map[string]string{
		"temp_directory":               e.spillDir,
		"autoinstall_known_extensions": "false",
		"autoload_known_extensions":    "false",
		"allow_community_extensions":   "false",
		"allow_persistent_secrets":     "false",
		// A file is read once, so a cache would only grow with its size.
		"enable_external_file_cache": "false",
		// With these threads, a COPY that fails or is cancelled can deadlock with its own pending
		// writes. Without them a query writes its file itself, and nothing is ever pending.
		"async_threads": "0",
	}
	if e.options.Memory > 0 {
		settings["memory_limit"] = fmt.Sprintf("%dB", e.options.Memory)
		settings["threads"] = fmt.Sprint(min(int64(runtime.GOMAXPROCS(0)), max(1, e.options.Memory/memoryPerThread)))
	}
	return settings
}

// memoryPerThread is the least that DuckDB needs for each thread to spill.
const memoryPerThread = 128 << 20

// setup returns the statements that freeze the clock and lock the settings.
func (e *Engine) setup() string {
	now := e.options.Now
	instant := "TIMESTAMPTZ " + Text(now.UTC().Format("2006-01-02 15:04:05.999999+00"))
	day := "DATE " + Text(now.Format(time.DateOnly))
	statements := []string{"SET GLOBAL TimeZone = " + Text(cmp.Or(now.Location().String(), "UTC"))}
	for name, value := range map[string]string{
		"now": instant, "get_current_timestamp": instant, "transaction_timestamp": instant,
		"current_date": day, "today": day,
		"current_localtimestamp": "TIMESTAMP " + Text(now.Format("2006-01-02 15:04:05.999999")),
		"current_localtime":      "TIME " + Text(now.Format("15:04:05.999999")),
		"get_current_time":       "TIMETZ " + Text(now.Format("15:04:05.999999-07:00")),
	} {
		statements = append(statements, fmt.Sprintf("CREATE MACRO %s() AS %s", Name(name), value))
	}
	return strings.Join(append(statements,
		// Spark's function of this name reads text, and DuckDB's a count of seconds.
		`CREATE MACRO to_timestamp(x VARCHAR) AS CAST(x AS TIMESTAMP), (x DATE) AS CAST(x AS TIMESTAMP),
			(x TIMESTAMP) AS x, (x TIMESTAMPTZ) AS x, (x DOUBLE) AS system.main.to_timestamp(x)`,
		"CREATE MACRO age(x) AS system.main.age(CAST("+day+" AS TIMESTAMP), x), (x, y) AS system.main.age(x, y)",
		// The first two rewrite a window as an aggregate that cannot spill, and as a
		// second scan of its input. The third trusts estimates that are only guesses
		// for a stream or a counted step, and can make a join five times slower.
		"SET GLOBAL disabled_optimizers = 'top_n_window_elimination,window_self_join,partial_aggregate_pushdown'",
		// A filter would gather small chunks until it has 2,048 rows, however wide they are.
		"SET GLOBAL enable_caching_operators = false",
		"SET GLOBAL ieee_floating_point_ops = false", // or 1 / 0 would be infinity
		"SET GLOBAL allowed_directories = "+localRoots(),
		"SET GLOBAL enable_external_access = false",
		"SET GLOBAL allowed_configs = ['errors_as_json', 'partitioned_write_flush_threshold']",
		"SET GLOBAL lock_configuration = true",
	), ";\n")
}

// localRoots lists the roots of the local file system, which leaves out URLs.
func localRoots() string {
	roots := []string{Text("/")}
	for drive := 'A'; runtime.GOOS == "windows" && drive <= 'Z'; drive++ {
		roots = append(roots, Text(string(drive)+`:\`))
	}
	return "[" + strings.Join(roots, ", ") + "]"
}
