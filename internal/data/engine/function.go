package engine

/*
void starflowCall(void *info, void *input, void *output);
void starflowDropHandle(void *handle);
*/
import "C"

import (
	"fmt"
	"unsafe"

	duckdb "github.com/duckdb/duckdb-go-bindings"

	"github.com/starflow-etl/starflow/internal/base/diag"
)

// A Function is a scalar function of SQL that is written in Go. It gives NULL
// where an argument is NULL.
type Function struct {
	// Name must start with starflow_, which keeps it from a flow's own SQL.
	Name   string
	Params []DatumKind
	Result DatumKind
	// Call must be pure and safe for concurrent use. The texts of its arguments
	// are valid only until it returns.
	Call func(args []Datum) (Datum, error)
	// Forgiving gives NULL in place of Call's error.
	Forgiving bool
}

// DatumKind is the SQL type of a [Datum], and tells which of its fields is set.
type DatumKind int

// The kinds. A list can only be a result.
const (
	IntDatum DatumKind = iota
	FloatDatum
	BoolDatum // Int is 0 or 1
	TextDatum
	BytesDatum // in Text
	TextsDatum // in List
)

// A Datum is an argument or a result of a [Function].
type Datum struct {
	Null  bool
	Int   int64
	Float float64
	Text  string
	List  []Datum
}

func (k DatumKind) logicalType() duckdb.LogicalType {
	if k == TextsDatum {
		item := TextDatum.logicalType()
		defer duckdb.DestroyLogicalType(&item)
		return duckdb.CreateListType(item)
	}
	return duckdb.CreateLogicalType([]duckdb.Type{duckdb.TypeBigInt, duckdb.TypeDouble, duckdb.TypeBoolean, duckdb.TypeVarchar, duckdb.TypeBlob}[k])
}

// Define makes functions known to every later query.
func (e *Engine) Define(functions ...Function) error {
	c, err := e.connect()
	if err != nil {
		return err
	}
	defer c.close()
	for _, f := range functions {
		if !f.register(c) {
			return fmt.Errorf("cannot define the SQL function %s", f.Name)
		}
	}
	return nil
}

func (f *Function) register(c *conn) bool {
	scalar := duckdb.CreateScalarFunction()
	defer duckdb.DestroyScalarFunction(&scalar)
	duckdb.ScalarFunctionSetName(scalar, f.Name)
	for _, kind := range f.Params {
		param := kind.logicalType()
		duckdb.ScalarFunctionAddParameter(scalar, param)
		duckdb.DestroyLogicalType(&param)
	}
	result := f.Result.logicalType()
	defer duckdb.DestroyLogicalType(&result)
	duckdb.ScalarFunctionSetReturnType(scalar, result)
	duckdb.ScalarFunctionSetSpecialHandling(scalar) // or DuckDB may assume that only NULL gives NULL
	duckdb.ScalarFunctionSetExtraInfo(scalar, newHandle(f), C.starflowDropHandle)
	duckdb.ScalarFunctionSetFunction(scalar, C.starflowCall)
	return duckdb.RegisterScalarFunction(c.raw, scalar) == duckdb.StateSuccess
}

//export starflowCall
func starflowCall(raw, input, output unsafe.Pointer) {
	info := duckdb.FunctionInfo{Ptr: raw}
	f := fromHandle(duckdb.ScalarFunctionGetExtraInfo(info)).(*Function)
	if err := diag.Guard(func() error { return f.apply(duckdb.DataChunk{Ptr: input}, duckdb.Vector{Ptr: output}) }); err != nil {
		duckdb.ScalarFunctionSetError(info, err.Error())
	}
}

func (f *Function) apply(input duckdb.DataChunk, output duckdb.Vector) error {
	params, args := make([]datums, len(f.Params)), make([]Datum, len(f.Params))
	for i, kind := range f.Params {
		params[i] = datumsOf(kind, duckdb.DataChunkGetVector(input, duckdb.IdxT(i)))
	}
	duckdb.VectorEnsureValidityWritable(output)
	results := datumsOf(f.Result, output)
	for row := range int(duckdb.DataChunkGetSize(input)) {
		var result Datum
		for i := range params {
			args[i] = params[i].get(row)
			result.Null = result.Null || args[i].Null
		}
		if !result.Null {
			var err error
			if result, err = f.Call(args); err != nil && !f.Forgiving {
				return err
			}
			result.Null = result.Null || err != nil
		}
		results.set(row, result)
	}
	return nil
}

// datums is a flat vector, read and written in place to spare calls into C.
type datums struct {
	kind        DatumKind
	vector      duckdb.Vector
	data, valid unsafe.Pointer
}

// storedText is duckdb_string_t. A text of up to inlineBytes starts at prefix.
type storedText struct {
	length uint32
	prefix [4]byte
	start  uintptr
}

const inlineBytes = 12

func datumsOf(kind DatumKind, vector duckdb.Vector) datums {
	return datums{kind, vector, duckdb.VectorGetData(vector), duckdb.VectorGetValidity(vector)}
}

func itemAt[T any](data unsafe.Pointer, i int) *T { return &unsafe.Slice((*T)(data), i+1)[i] }

func (d datums) get(row int) Datum {
	switch {
	case d.valid != nil && *itemAt[uint64](d.valid, row/64)&(1<<(row%64)) == 0:
		return Datum{Null: true}
	case d.kind == IntDatum:
		return Datum{Int: *itemAt[int64](d.data, row)}
	case d.kind == FloatDatum:
		return Datum{Float: *itemAt[float64](d.data, row)}
	case d.kind == BoolDatum:
		return Datum{Int: int64(*itemAt[uint8](d.data, row))}
	}
	text := itemAt[storedText](d.data, row)
	if text.length <= inlineBytes {
		return Datum{Text: unsafe.String(&text.prefix[0], text.length)}
	}
	return Datum{Text: unsafe.String(*(**byte)(unsafe.Pointer(&text.start)), text.length)}
}

func (d datums) set(row int, value Datum) {
	mask := itemAt[uint64](d.valid, row/64)
	if *mask |= 1 << (row % 64); value.Null {
		*mask &^= 1 << (row % 64)
		return
	}
	switch d.kind {
	case IntDatum:
		*itemAt[int64](d.data, row) = value.Int
	case FloatDatum:
		*itemAt[float64](d.data, row) = value.Float
	case BoolDatum:
		*itemAt[uint8](d.data, row) = uint8(value.Int)
	case TextsDatum:
		d.setList(row, value.List)
	default:
		if len(value.Text) > inlineBytes {
			duckdb.UnsafeVectorAssignStringElementLen(d.vector, duckdb.IdxT(row), unsafe.Slice(unsafe.StringData(value.Text), len(value.Text)))
			return
		}
		text := storedText{length: uint32(len(value.Text))}
		copy(unsafe.Slice(&text.prefix[0], inlineBytes), value.Text)
		*itemAt[storedText](d.data, row) = text
	}
}

func (d datums) setList(row int, list []Datum) {
	start := duckdb.ListVectorGetSize(d.vector)
	end := start + duckdb.IdxT(len(list))
	if duckdb.ListVectorReserve(d.vector, end) != duckdb.StateSuccess || duckdb.ListVectorSetSize(d.vector, end) != duckdb.StateSuccess {
		panic("no memory for a list")
	}
	*itemAt[duckdb.ListEntry](d.data, row) = duckdb.NewListEntry(uint64(start), uint64(len(list)))
	child := duckdb.ListVectorGetChild(d.vector)
	duckdb.VectorEnsureValidityWritable(child)
	items := datumsOf(TextDatum, child)
	for i, item := range list {
		items.set(int(start)+i, item)
	}
}
