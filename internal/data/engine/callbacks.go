package engine

/*
#include <stdlib.h>

void starflowScanBind(void *info);
void starflowScanInit(void *info);
void starflowScanNext(void *info, void *output);
void starflowDropHandle(void *handle);
*/
import "C"

import (
	"errors"
	"runtime/cgo"
	"sync"
	"sync/atomic"
	"unsafe"

	duckdb "github.com/duckdb/duckdb-go-bindings"
)

// scanFunction gives the rows of the source with an id in the registry.
const scanFunction = "starflow_scan"

// registry gives Go values the numbers by which SQL refers to them.
type registry struct {
	last  atomic.Int64
	items sync.Map
}

func (r *registry) add(item any) int64 {
	id := r.last.Add(1)
	r.items.Store(id, item)
	return id
}

func lookUp[T any](handle unsafe.Pointer, id int64) (T, bool) {
	item, _ := fromHandle(handle).(*registry).items.Load(id)
	typed, ok := item.(T)
	return typed, ok
}

func newHandle(value any) unsafe.Pointer {
	handle := allocate[cgo.Handle]()
	*handle = cgo.NewHandle(value)
	return unsafe.Pointer(handle)
}

func fromHandle(handle unsafe.Pointer) any { return (*cgo.Handle)(handle).Value() }

//export starflowDropHandle
func starflowDropHandle(handle unsafe.Pointer) {
	(*cgo.Handle)(handle).Delete()
	C.free(handle)
}

func registerFunctions(c *conn, shared *registry, tallies *counters) error {
	id := duckdb.CreateLogicalType(duckdb.TypeBigInt)
	defer duckdb.DestroyLogicalType(&id)

	scan := duckdb.CreateTableFunction()
	defer duckdb.DestroyTableFunction(&scan)
	duckdb.TableFunctionSetName(scan, scanFunction)
	duckdb.TableFunctionAddParameter(scan, id)
	duckdb.TableFunctionSetExtraInfo(scan, newHandle(shared), C.starflowDropHandle)
	duckdb.TableFunctionSetBind(scan, C.starflowScanBind)
	duckdb.TableFunctionSetInit(scan, C.starflowScanInit)
	duckdb.TableFunctionSetFunction(scan, C.starflowScanNext)
	duckdb.TableFunctionSupportsProjectionPushdown(scan, true)

	if duckdb.RegisterTableFunction(c.raw, scan) != duckdb.StateSuccess || !tallies.register(c) {
		return errors.New("cannot register its functions")
	}
	return nil
}

//export starflowScanBind
func starflowScanBind(raw unsafe.Pointer) {
	info := duckdb.BindInfo{Ptr: raw}
	id := duckdb.BindGetParameter(info, 0)
	defer duckdb.DestroyValue(&id)
	s, ok := lookUp[*source](duckdb.BindGetExtraInfo(info), duckdb.GetInt64(id))
	if !ok {
		duckdb.BindSetError(info, "the input is closed")
		return
	}
	for i, kind := range s.types {
		duckdb.BindAddResultColumn(info, s.schema.Field(i).Name, kind)
	}
	duckdb.BindSetCardinality(info, duckdb.IdxT(s.guessedRows), false)
	duckdb.BindSetBindData(info, newHandle(s), C.starflowDropHandle)
}

//export starflowScanInit
func starflowScanInit(raw unsafe.Pointer) {
	info := duckdb.InitInfo{Ptr: raw}
	wanted := make([]uint64, duckdb.InitGetColumnCount(info))
	for i := range wanted {
		wanted[i] = uint64(duckdb.InitGetColumnIndex(info, duckdb.IdxT(i)))
	}
	duckdb.InitSetMaxThreads(info, 1) // keeps the order of the rows
	s := fromHandle(duckdb.InitGetBindData(info)).(*source)
	if err := s.guarded(func() error { return s.begin(wanted) }); err != nil {
		duckdb.InitSetError(info, err.Error())
	}
}

//export starflowScanNext
func starflowScanNext(raw, output unsafe.Pointer) {
	info := duckdb.FunctionInfo{Ptr: raw}
	s := fromHandle(duckdb.FunctionGetBindData(info)).(*source)
	if err := s.guarded(func() error { return s.fill(duckdb.DataChunk{Ptr: output}) }); err != nil {
		duckdb.FunctionSetError(info, err.Error())
	}
}
