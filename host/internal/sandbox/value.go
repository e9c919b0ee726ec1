package sandbox

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"time"
	_ "time/tzdata" // the worker has no environment that could name a zone database

	"github.com/starflow-etl/starflow/values"
)

// Value is a value of package values, in a form that gob and JSON carry exactly.
type Value struct {
	Kind  byte
	Int   int64   `json:",omitempty"` // also a bool, the bits of a float, and a time's offset
	Text  []byte  `json:",omitempty"`
	Zone  string  `json:",omitempty"`
	Items []Value `json:",omitempty"` // of a dict, keys and values by turns
}

// Pack converts a value of package values.
func Pack(v any) Value {
	text := func(kind byte, s string) Value { return Value{Kind: kind, Text: []byte(s)} }
	switch v := v.(type) {
	case nil:
		return Value{}
	case bool:
		return text('b', values.Text(v))
	case int64:
		return Value{Kind: 'i', Int: v}
	case *big.Int:
		return text('I', v.Text(big.MaxBase))
	case float64:
		return Value{Kind: 'f', Int: int64(math.Float64bits(v))}
	case string:
		return text('s', v)
	case []byte:
		return Value{Kind: 'y', Text: v}
	case values.Decimal:
		return text('n', string(v))
	case values.Date:
		return packTime('d', v.In(time.UTC))
	case values.DateTime:
		return packTime('w', v.In(time.UTC))
	case time.Time:
		return packTime('t', v)
	case []any:
		list := Value{Kind: 'l', Items: make([]Value, len(v))}
		for i, item := range v {
			list.Items[i] = Pack(item)
		}
		return list
	case *values.Dict:
		dict := Value{Kind: 'm'}
		for key, item := range v.All() {
			dict.Items = append(dict.Items, Pack(key), Pack(item))
		}
		return dict
	}
	panic(fmt.Sprintf("a %T is not a value", v))
}

func packTime(kind byte, t time.Time) Value {
	_, offset := t.Zone()
	instant, _ := t.UTC().MarshalBinary() // only an odd offset makes it fail
	return Value{Kind: kind, Text: instant, Zone: t.Location().String(), Int: int64(offset)}
}

// Unpack undoes [Pack].
func (v Value) Unpack() any {
	switch v.Kind {
	case 'b':
		return string(v.Text) == "true"
	case 'i':
		return v.Int
	case 'I':
		n, _ := new(big.Int).SetString(string(v.Text), big.MaxBase)
		return n
	case 'f':
		return math.Float64frombits(uint64(v.Int))
	case 's':
		return string(v.Text)
	case 'y':
		return append([]byte{}, v.Text...)
	case 'n':
		return values.Decimal(v.Text)
	case 'd':
		return values.DateOf(v.time())
	case 'w':
		return values.DateTimeOf(v.time())
	case 't':
		return v.time()
	case 'l':
		list := make([]any, len(v.Items))
		for i, item := range v.Items {
			list[i] = item.Unpack()
		}
		return list
	case 'm':
		dict := &values.Dict{}
		for pair := range slices.Chunk(v.Items, 2) {
			dict.Set(string(pair[0].Text), pair[1].Unpack())
		}
		return dict
	}
	return nil
}

// time keeps the named zone if this process knows it, and else the offset.
func (v Value) time() time.Time {
	var t time.Time
	_ = t.UnmarshalBinary(v.Text) // packTime wrote it
	if zone, err := time.LoadLocation(v.Zone); err == nil && v.Zone != "" {
		if _, offset := t.In(zone).Zone(); int64(offset) == v.Int {
			return t.In(zone)
		}
	}
	return t.In(time.FixedZone(v.Zone, int(v.Int)))
}
