package tdstest

import (
	"encoding/hex"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding/charmap"
)

const (
	clockLayout = "15:04:05.9999999"
	wallLayout  = "2006-01-02 " + clockLayout
	zonedLayout = wallLayout + "-07:00"

	secondsPerDay = 24 * 60 * 60
	// The days from the year 1, where date counts from, to 1970 and to 1900, where datetime does.
	unixDay, dateTimeDay = 719162, 693595
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// encode gives the bytes of a cell, without their length (MS-TDS 2.2.5.5.1).
func (t wireType) encode(cell any) []byte {
	switch cell := cell.(type) {
	case []byte:
		return cell
	case Variant:
		return encodeVariant(cell)
	}
	text := cell.(string)
	switch t.code {
	case intType, bitType:
		return appendNumber(nil, t.size, uint64(must(strconv.ParseInt(text, 10, 64))))
	case floatType:
		if t.size == 4 {
			return little.AppendUint32(nil, math.Float32bits(float32(must(strconv.ParseFloat(text, 32)))))
		}
		return little.AppendUint64(nil, math.Float64bits(must(strconv.ParseFloat(text, 64))))
	case moneyType: // the more significant half comes first
		data := appendNumber(nil, t.size, uint64(unscaled(text, 4).Int64()))
		return slices.Concat(data[4:], data[:4])
	case decimalType, numericType:
		number := unscaled(text, t.scale)
		data := append(number.FillBytes(make([]byte, 16)), byte(min(number.Sign()+1, 1)))
		slices.Reverse(data)
		return data
	case guidType:
		return swapGUID(must(hex.DecodeString(strings.ReplaceAll(text, "-", ""))))
	case dateType, timeType, dateTime2Type, dateTimeOffsetType, dateTimeType:
		return t.encodeTime(text)
	}
	if t.isUnicode() {
		return toUTF16(text)
	}
	return must(charmap.Windows1252.NewEncoder().Bytes([]byte(text)))
}

func unscaled(text string, scale int) *big.Int {
	whole, fraction, _ := strings.Cut(text, ".")
	number, ok := new(big.Int).SetString(whole+fraction+strings.Repeat("0", scale-len(fraction)), 10)
	if !ok {
		panic(fmt.Sprintf("%q is not a decimal", text))
	}
	return number
}

// swapGUID turns between the order of the text and that of the wire, whose first three groups are little-endian.
func swapGUID(id []byte) []byte {
	slices.Reverse(id[:4])
	slices.Reverse(id[4:6])
	slices.Reverse(id[6:8])
	return id
}

// tick is the unit of a time's count, and clockSize its bytes.
func (t wireType) tick() time.Duration { return time.Duration(math.Pow10(9 - t.scale)) }

func (t wireType) clockSize() int { return [...]int{3, 3, 3, 4, 4, 5, 5, 5}[t.scale] }

func (t wireType) layout() string {
	return map[byte]string{dateType: time.DateOnly, timeType: clockLayout, dateTime2Type: wallLayout, dateTimeType: wallLayout, dateTimeOffsetType: zonedLayout}[t.code]
}

func (t wireType) encodeTime(text string) []byte {
	at := must(time.ParseInLocation(t.layout(), text, time.UTC))
	_, offset := at.Zone()
	midnight := at.UTC().Truncate(24 * time.Hour)
	day, clock := uint64(midnight.Unix()/secondsPerDay+unixDay), at.Sub(midnight)
	switch {
	case t.code == dateType:
		return appendNumber(nil, 3, day)
	case t.code == dateTimeType && t.size == 4:
		return appendNumber(appendNumber(nil, 2, day-dateTimeDay), 2, uint64(clock/time.Minute))
	case t.code == dateTimeType:
		return appendNumber(appendNumber(nil, 4, day-dateTimeDay), 4, uint64(math.Round(clock.Seconds()*300)))
	}
	data := appendNumber(nil, t.clockSize(), uint64(clock/t.tick()))
	if t.code != timeType {
		data = appendNumber(data, 3, day)
	}
	if t.code == dateTimeOffsetType {
		data = appendNumber(data, 2, uint64(offset/60))
	}
	return data
}

// encodeVariant writes a base type of fixed length, its properties and its value (MS-TDS 2.2.5.5.4).
func encodeVariant(v Variant) []byte {
	t := parseType(v.Type)
	code, isFixed := map[string]byte{
		"tinyint": 0x30, "bit": 0x32, "smallint": 0x34, "int": 0x38, "smalldatetime": 0x3a, "real": 0x3b,
		"money": 0x3c, "datetime": 0x3d, "float": 0x3e, "smallmoney": 0x7a, "bigint": 0x7f,
	}[t.name]
	var properties []byte
	switch {
	case isFixed:
	case t.lengthWidth() == 2:
		if t.hasCollation() {
			properties = []byte(collation)
		}
		code, properties = t.code, appendNumber(properties, 2, uint64(t.size))
	case t.size > 0:
		code, properties = t.code, t.appendInfo(nil)[2:]
	default:
		code, properties = t.code, t.appendInfo(nil)[1:]
	}
	return slices.Concat([]byte{code, byte(len(properties))}, properties, t.encode(v.Value))
}

// decode is the reverse of encode, for the types of a bulk copy.
func (t wireType) decode(data []byte) any {
	switch t.code {
	case binaryType, varBinaryType:
		return data
	case intType, bitType:
		if len(data) == 1 {
			return strconv.Itoa(int(data[0]))
		}
		return strconv.FormatInt(signed(data), 10)
	case floatType:
		if len(data) == 4 {
			return strconv.FormatFloat(float64(math.Float32frombits(little.Uint32(data))), 'g', -1, 32)
		}
		return strconv.FormatFloat(math.Float64frombits(little.Uint64(data)), 'g', -1, 64)
	case moneyType:
		return big.NewRat(signed(slices.Concat(data[4:], data[:4])), 10000).FloatString(4)
	case decimalType, numericType:
		slices.Reverse(data[1:])
		number := new(big.Int).SetBytes(data[1:])
		if data[0] == 0 {
			number.Neg(number)
		}
		return new(big.Rat).SetFrac(number, unscaled("1", t.scale)).FloatString(t.scale)
	case guidType:
		id := swapGUID(data)
		return fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:])
	case dateType, timeType, dateTime2Type, dateTimeOffsetType, dateTimeType:
		return t.decodeTime(&reader{data}).Format(t.layout())
	}
	if t.isUnicode() {
		return fromUTF16(data)
	}
	return string(must(charmap.Windows1252.NewDecoder().Bytes(data)))
}

func signed(data []byte) int64 {
	spare := 64 - 8*len(data)
	return int64(numberOf(data)<<spare) >> spare
}

func (t wireType) decodeTime(r *reader) time.Time {
	var day, offset int64
	var clock time.Duration
	switch {
	case t.code == dateType:
		day = int64(r.number(3))
	case t.code == dateTimeType && t.size == 4:
		day, clock = int64(r.number(2))+dateTimeDay, time.Duration(r.number(2))*time.Minute
	case t.code == dateTimeType:
		day, clock = signed(r.bytes(4))+dateTimeDay, (time.Duration(r.number(4)) * time.Second / 300).Round(time.Millisecond)
	default:
		clock = time.Duration(r.number(t.clockSize())) * t.tick()
		day = int64(r.number(min(len(r.rest), 3)))
		if t.code == dateTimeOffsetType {
			offset = signed(r.rest)
		}
	}
	return time.Unix((day-unixDay)*secondsPerDay, 0).Add(clock).In(time.FixedZone("", int(offset)*60))
}
