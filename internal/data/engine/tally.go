package engine

/*
#include <stdint.h>
#include <stdlib.h>

void *duckdb_scalar_function_get_extra_info(void *info);
uint64_t duckdb_data_chunk_get_size(void *chunk);
void *duckdb_data_chunk_get_vector(void *chunk, uint64_t column);
void *duckdb_vector_get_data(void *vector);
void *duckdb_create_int8(int8_t input);
void duckdb_vector_reference_value(void *vector, void *value);
void duckdb_destroy_value(void **value);

enum { starflowCounters = 1 << 22 };

// This runs for every chunk of every step, where a call into Go would cost a
// tenth of a simple query. Its result is a constant vector, which DuckDB tests once.
void starflowTally(void *info, void *input, void *output) {
	int64_t *counters = duckdb_scalar_function_get_extra_info(info);
	uint64_t rows = duckdb_data_chunk_get_size(input);
	if (rows > 0) {
		uint64_t id = *(uint64_t *)duckdb_vector_get_data(duckdb_data_chunk_get_vector(input, 0));
		__atomic_fetch_add(&counters[id % starflowCounters], rows, __ATOMIC_RELAXED);
	}
	void *one = duckdb_create_int8(1);
	duckdb_vector_reference_value(output, one);
	duckdb_destroy_value(&one);
}
*/
import "C"

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"unsafe"

	"github.com/apache/arrow/go/v17/arrow"
	duckdb "github.com/duckdb/duckdb-go-bindings"
)

// tallyFunction gives 1, having counted the row for the tally with an id.
const tallyFunction = "starflow_tally"

// counters are an engine's, and are used in turn. They are in C's memory, of
// which only the pages that were used take room.
type counters struct {
	all  *[C.starflowCounters]atomic.Int64
	last atomic.Int64
}

func newCounters() *counters {
	memory := C.calloc(C.starflowCounters, 8)
	c := &counters{all: (*[C.starflowCounters]atomic.Int64)(memory)}
	runtime.AddCleanup(c, func(memory unsafe.Pointer) { C.free(memory) }, memory)
	return c
}

func (all *counters) register(c *conn) bool {
	id, one := duckdb.CreateLogicalType(duckdb.TypeBigInt), duckdb.CreateLogicalType(duckdb.TypeTinyInt)
	defer duckdb.DestroyLogicalType(&id)
	defer duckdb.DestroyLogicalType(&one)
	tally := duckdb.CreateScalarFunction()
	defer duckdb.DestroyScalarFunction(&tally)
	duckdb.ScalarFunctionSetName(tally, tallyFunction)
	duckdb.ScalarFunctionAddParameter(tally, id)
	duckdb.ScalarFunctionSetReturnType(tally, one)
	duckdb.ScalarFunctionSetVolatile(tally)
	duckdb.ScalarFunctionSetExtraInfo(tally, unsafe.Pointer(all.all), nil)
	duckdb.ScalarFunctionSetFunction(tally, C.starflowTally)
	return duckdb.RegisterScalarFunction(c.raw, tally) == duckdb.StateSuccess
}

// A Tally counts rows: those that Go adds and, if it is an engine's, those of a query.
type Tally struct {
	rows     atomic.Int64
	counters *counters
	id       int64
}

// NewTally returns a tally at zero.
func (e *Engine) NewTally() *Tally {
	t := &Tally{counters: e.counters, id: e.counters.last.Add(1) % C.starflowCounters}
	t.counters.all[t.id].Store(0)
	return t
}

// SQL is a condition for a trusted step. It is true, and counts each row for
// which it is evaluated.
func (t *Tally) SQL() string { return fmt.Sprintf("(%s <> 0)", t.call()) }

func (t *Tally) call() string { return fmt.Sprintf("%s(%d)", tallyFunction, t.id) }

// Rows returns the count so far.
func (t *Tally) Rows() int64 {
	if t.counters == nil {
		return t.rows.Load()
	}
	defer runtime.KeepAlive(t.counters)
	return t.rows.Load() + t.counters.all[t.id].Load()
}

// around returns a query with the same rows as query, which it counts. The
// columns that a later step tests, or all if that is nil, are made to depend on
// the count, so that the optimizer can move no later condition before it.
func (t *Tally) around(query string, schema *arrow.Schema, tested map[string]bool) string {
	mark := Name(Unused(schema, "counted"))
	columns := make([]string, schema.NumFields())
	for i, field := range schema.Fields() {
		if columns[i] = Name(field.Name); tested == nil || tested[Fold(field.Name)] {
			columns[i] = fmt.Sprintf("CASE WHEN %s <> 0 THEN %s END AS %[2]s", mark, columns[i])
		}
	}
	return fmt.Sprintf("SELECT %s FROM (SELECT *, %s AS %s FROM (%s)) WHERE %[3]s <> 0", strings.Join(columns, ", "), t.call(), mark, query)
}

// tested returns the folded names by which a query may choose among its inputs'
// rows, or nil if they cannot be told.
func (s syntax) tested() map[string]bool {
	l, names := s.lineage(), map[string]bool{}
	unknown := l.selects != 1 || l.byPosition || l.anyOperand
	for clause, tree := range object(s.tree).child("node") {
		if clause == "select_list" || clause == "group_expressions" {
			continue
		}
		walk(tree, clause, nil, func(o object, _ string, _ object) {
			unknown = unknown || o.text("ref_type") == "NATURAL" || o.text("class") == "POSITIONAL_REFERENCE"
			for _, part := range slices.Concat(o.list("column_names"), o.list("using_columns")) {
				name := Fold(fmt.Sprint(part))
				origin, isAlias := l.origins[name]
				names[name], unknown = true, unknown || isAlias && origin != name
			}
		})
	}
	if unknown {
		return nil
	}
	return names
}
