package engine

/*
#include <stdint.h>
#include <stdlib.h>

// The bindings offer these only with Arrow v18. Every argument is a pointer.
void *duckdb_schema_from_arrow(void *connection, void *schema, void **converted);
void *duckdb_data_chunk_from_arrow(void *connection, void *array, void *converted, void **chunk);
void *duckdb_data_chunk_to_arrow(void *options, void *chunk, void *array);
void duckdb_destroy_arrow_converted_schema(void **converted);
void duckdb_destroy_data_chunk(void **chunk);
void duckdb_destroy_error_data(void **error);
const char *duckdb_error_data_message(void *error);
*/
import "C"

import (
	"strconv"
	"unsafe"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/cdata"
	duckdb "github.com/duckdb/duckdb-go-bindings"
)

// importer turns Arrow columns of given types into DuckDB's chunks.
type importer struct {
	conn      *conn
	schema    *arrow.Schema
	converted unsafe.Pointer
}

func newImporter(c *conn, fields []arrow.Field) (*importer, error) {
	plain := make([]arrow.Field, len(fields))
	for i, field := range fields {
		plain[i] = arrow.Field{Name: strconv.Itoa(i), Type: field.Type, Nullable: true}
	}
	schema := arrow.NewSchema(plain, nil)
	exported := allocate[cdata.CArrowSchema]()
	defer C.free(unsafe.Pointer(exported))
	cdata.ExportArrowSchema(schema, exported)
	defer cdata.ReleaseCArrowSchema(exported)
	converted := new(unsafe.Pointer)
	if err := takeError(C.duckdb_schema_from_arrow(c.raw.Ptr, unsafe.Pointer(exported), converted)); err != nil {
		return nil, err
	}
	return &importer{conn: c, schema: schema, converted: *converted}, nil
}

// chunk shares the columns' memory, which it retains until dropChunk.
func (im *importer) chunk(columns []arrow.Array) (duckdb.DataChunk, error) {
	record := array.NewRecord(im.schema, columns, -1)
	defer record.Release()
	exported := allocate[cdata.CArrowArray]()
	defer C.free(unsafe.Pointer(exported))
	cdata.ExportArrowRecordBatch(record, exported, nil)
	defer cdata.ReleaseCArrowArray(exported) // does nothing once DuckDB has taken it
	chunk := new(unsafe.Pointer)
	err := takeError(C.duckdb_data_chunk_from_arrow(im.conn.raw.Ptr, unsafe.Pointer(exported), im.converted, chunk))
	return duckdb.DataChunk{Ptr: *chunk}, err
}

func (im *importer) close() {
	converted := new(im.converted)
	C.duckdb_destroy_arrow_converted_schema(converted)
}

func dropChunk(chunk *duckdb.DataChunk) {
	raw := new(chunk.Ptr)
	chunk.Ptr = nil
	C.duckdb_destroy_data_chunk(raw)
}

// exportChunk returns a chunk's rows as a record in C's memory.
func exportChunk(options duckdb.ArrowOptions, chunk duckdb.DataChunk, schema *arrow.Schema) (arrow.Record, error) {
	exported := allocate[cdata.CArrowArray]()
	defer C.free(unsafe.Pointer(exported))
	if err := takeError(C.duckdb_data_chunk_to_arrow(options.Ptr, chunk.Ptr, unsafe.Pointer(exported))); err != nil {
		return nil, err
	}
	return cdata.ImportCRecordBatchWithSchema(exported, schema)
}

func takeError(data unsafe.Pointer) error {
	if data == nil {
		return nil
	}
	owned := new(data)
	defer C.duckdb_destroy_error_data(owned)
	return parseFault(C.GoString(C.duckdb_error_data_message(data)))
}

// allocate returns a zero T in C's memory.
func allocate[T any]() *T {
	var zero T
	return (*T)(C.calloc(1, C.size_t(unsafe.Sizeof(zero))))
}
