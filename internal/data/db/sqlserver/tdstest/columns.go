package tdstest

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Type codes (MS-TDS 2.2.5.4). Every column is sent as nullable.
const (
	imageType          = 0x22
	textType           = 0x23
	guidType           = 0x24
	intType            = 0x26
	dateType           = 0x28
	timeType           = 0x29
	dateTime2Type      = 0x2a
	dateTimeOffsetType = 0x2b
	variantType        = 0x62
	ntextType          = 0x63
	bitType            = 0x68
	decimalType        = 0x6a
	numericType        = 0x6c
	floatType          = 0x6d
	moneyType          = 0x6e
	dateTimeType       = 0x6f
	varBinaryType      = 0xa5
	varCharType        = 0xa7
	binaryType         = 0xad
	charType           = 0xaf
	nvarCharType       = 0xe7
	ncharType          = 0xef
	clrType            = 0xf0
	xmlType            = 0xf1
)

// unlimited is the size of a (max) type, whose values travel in chunks.
const unlimited = 0xffff

// collation is SQL_Latin1_General_CP1_CI_AS, whose code page is 1252.
const collation = "\x09\x04\xd0\x00\x34"

// wireType is a TYPE_INFO.
type wireType struct {
	name string
	code byte
	// size is in bytes.
	size, precision, scale int
}

func plainTypes() []wireType {
	return []wireType{
		{name: "tinyint", code: intType, size: 1}, {name: "smallint", code: intType, size: 2},
		{name: "int", code: intType, size: 4}, {name: "bigint", code: intType, size: 8}, {name: "bit", code: bitType, size: 1},
		{name: "real", code: floatType, size: 4}, {name: "float", code: floatType, size: 8},
		{name: "smallmoney", code: moneyType, size: 4}, {name: "money", code: moneyType, size: 8},
		{name: "smalldatetime", code: dateTimeType, size: 4}, {name: "datetime", code: dateTimeType, size: 8},
		{name: "decimal", code: decimalType}, {name: "numeric", code: numericType}, {name: "date", code: dateType},
		{name: "time", code: timeType}, {name: "datetime2", code: dateTime2Type}, {name: "datetimeoffset", code: dateTimeOffsetType},
		{name: "char", code: charType}, {name: "varchar", code: varCharType}, {name: "nchar", code: ncharType}, {name: "nvarchar", code: nvarCharType},
		{name: "binary", code: binaryType}, {name: "varbinary", code: varBinaryType}, {name: "rowversion", code: binaryType, size: 8},
		{name: "text", code: textType}, {name: "ntext", code: ntextType}, {name: "image", code: imageType},
		{name: "uniqueidentifier", code: guidType, size: 16}, {name: "sql_variant", code: variantType},
		{name: "xml", code: xmlType, size: unlimited}, {name: "geography", code: clrType, size: unlimited},
		{name: "geometry", code: clrType, size: unlimited}, {name: "hierarchyid", code: clrType, size: unlimited},
	}
}

func parseType(declared string) wireType {
	words := strings.FieldsFunc(strings.ToLower(declared), func(r rune) bool { return strings.ContainsRune("(, )", r) })
	known := plainTypes()
	i := slices.IndexFunc(known, func(t wireType) bool { return t.name == words[0] })
	if i < 0 {
		panic(fmt.Sprintf("unknown type %q", declared))
	}
	argument := func(n, otherwise int) int {
		if n >= len(words) {
			return otherwise
		}
		value, _ := strconv.Atoi(words[n]) // zero for max
		return value
	}
	t := known[i]
	switch t.code {
	case decimalType, numericType:
		t.size, t.precision, t.scale = 17, argument(1, 18), argument(2, 0)
	case timeType, dateTime2Type, dateTimeOffsetType:
		t.scale = argument(1, 7)
	case charType, varCharType, ncharType, nvarCharType, binaryType, varBinaryType:
		if t.size = argument(1, max(t.size, 1)); t.size == 0 {
			t.size = unlimited
		} else if t.isUnicode() {
			t.size *= 2
		}
	}
	return t
}

func (t wireType) isUnicode() bool {
	return t.code == ncharType || t.code == nvarCharType || t.code == ntextType || t.code == xmlType
}

func (t wireType) hasCollation() bool {
	return t.code == charType || t.code == varCharType || t.code == textType || t.isUnicode() && t.code != xmlType
}

func (t wireType) isLegacyLarge() bool {
	return t.code == textType || t.code == ntextType || t.code == imageType
}

// lengthWidth is the bytes of the length before a value, and of the size in the TYPE_INFO.
func (t wireType) lengthWidth() int {
	switch {
	case t.isLegacyLarge() || t.code == variantType:
		return 4
	case t.code >= varBinaryType:
		return 2
	}
	return 1
}

func (t wireType) appendInfo(out []byte) []byte {
	out = append(out, t.code)
	switch t.code {
	case dateType:
		return out
	case timeType, dateTime2Type, dateTimeOffsetType:
		return append(out, byte(t.scale))
	case decimalType, numericType:
		return append(out, byte(t.size), byte(t.precision), byte(t.scale))
	case xmlType:
		return append(out, 0) // no schema
	case clrType:
		out = appendText(appendText(appendNumber(out, 2, unlimited), 1, Database), 1, "sys")
		return appendText(appendText(out, 1, t.name), 2, "Microsoft.SqlServer.Types")
	}
	out = appendNumber(out, t.lengthWidth(), uint64(t.size))
	if t.hasCollation() {
		out = append(out, collation...)
	}
	if t.isLegacyLarge() {
		out = appendText(append(out, 1), 2, "table")
	}
	return out
}

// readInfo reads the TYPE_INFO of a bulk copy.
func readInfo(r *reader) wireType {
	t := wireType{code: byte(r.number(1))}
	switch t.code {
	case dateType:
	case timeType, dateTime2Type, dateTimeOffsetType:
		t.scale = int(r.number(1))
	case decimalType, numericType:
		t.size, t.precision, t.scale = int(r.number(1)), int(r.number(1)), int(r.number(1))
	case xmlType, clrType, variantType, textType, ntextType, imageType:
		panic(fmt.Sprintf("a bulk copy of type %#x is not supported", t.code))
	default:
		t.size = int(r.number(t.lengthWidth()))
	}
	if t.hasCollation() {
		r.bytes(len(collation))
	}
	known := plainTypes()
	t.name = known[slices.IndexFunc(known, func(k wireType) bool { return k.code == t.code && (k.size == 0 || k.size == t.size) })].name
	return t
}

func appendRows(out []byte, columns []Column, rows [][]any) []byte {
	const userType, nullable = 0, 1
	types := make([]wireType, len(columns))
	out = appendNumber(append(out, columnsToken), 2, uint64(len(columns)))
	for i, column := range columns {
		types[i] = parseType(column.Type)
		out = appendNumber(appendNumber(out, 4, userType), 2, nullable)
		out = appendText(types[i].appendInfo(out), 1, column.Name)
	}
	for _, row := range rows {
		out = append(out, rowToken)
		for i, t := range types {
			out = t.appendCell(out, row[i])
		}
	}
	return out
}

func (t wireType) appendCell(out []byte, cell any) []byte {
	switch {
	case cell != nil:
	case t.size == unlimited:
		return appendNumber(out, 8, math.MaxUint64)
	case t.isLegacyLarge():
		return append(out, 0)
	case t.lengthWidth() == 2:
		return appendNumber(out, 2, unlimited)
	default:
		return appendNumber(out, t.lengthWidth(), 0)
	}
	data := t.encode(cell)
	if t.size == unlimited {
		out = appendNumber(out, 8, uint64(len(data)))
		for chunk := range slices.Chunk(data, 8000) {
			out = append(appendNumber(out, 4, uint64(len(chunk))), chunk...)
		}
		return appendNumber(out, 4, 0)
	}
	if t.isLegacyLarge() {
		const pointerSize, timestampSize = 16, 8
		out = append(append(out, pointerSize), make([]byte, pointerSize+timestampSize)...)
	}
	return append(appendNumber(out, t.lengthWidth(), uint64(len(data))), data...)
}

func (t wireType) readCell(r *reader) any {
	if t.size == unlimited {
		if r.number(8) == math.MaxUint64 {
			return nil
		}
		data := []byte{}
		for size := r.number(4); size > 0; size = r.number(4) {
			data = append(data, r.bytes(int(size))...)
		}
		return t.decode(data)
	}
	size := int(r.number(t.lengthWidth()))
	if t.lengthWidth() == 1 && size == 0 || size == unlimited {
		return nil
	}
	if t.lengthWidth() == 2 && size > t.size {
		panic(fmt.Sprintf("a bulk copy sent %d bytes for a %s of %d", size, t.name, t.size))
	}
	return t.decode(r.bytes(size))
}

// readBulk reads BulkLoadBCP (MS-TDS 2.2.6.1): columns, rows and a DONE.
func readBulk(r *reader) (columns []Column, rows [][]any) {
	r.bytes(1)
	types := make([]wireType, r.number(2))
	for i := range types {
		r.bytes(4 + 2)
		types[i] = readInfo(r)
		columns = append(columns, Column{fromUTF16(r.bytes(2 * int(r.number(1)))), types[i].name})
	}
	for r.number(1) == rowToken {
		row := make([]any, len(types))
		for i, t := range types {
			row[i] = t.readCell(r)
		}
		rows = append(rows, row)
	}
	return columns, rows
}
