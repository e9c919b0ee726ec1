package frame

import (
	"math"
	"strconv"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/jsontext"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/pdtime"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
	"github.com/starflow-etl/starflow/starlib/internal/pd/version"
	"github.com/starflow-etl/starflow/starlib/internal/pydecimal"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// jsonWriter writes the JSON of to_json, which is not that of json.dumps: it has no spaces,
// escapes the slash, rounds floats and writes times as numbers.
type jsonWriter struct {
	t                 *py.Thread
	iso, ascii        bool
	precision, indent int
	unit              pdtime.Unit
}

func (w jsonWriter) quote(text string) string {
	return strings.NewReplacer("/", `\/`, `\\`, `\\`, `\u007f`, "\x7f").Replace(string(jsontext.AppendQuoted(nil, text, w.ascii)))
}

func (w jsonWriter) float(x float64) string {
	size := math.Abs(x)
	if size > 1e16-1 || size != 0 && size < 1e-15 {
		return w.t.Format(py.Float(x), "."+strconv.Itoa(w.precision)+"g")
	}
	scale := math.Pow10(w.precision)
	whole, rest := math.Modf(size)
	fraction, excess := math.Modf(rest * scale)
	if excess > 0.5 || excess == 0.5 && (fraction == 0 || math.Mod(fraction, 2) == 1) {
		fraction++
	}
	if fraction >= scale {
		whole, fraction = whole+1, 0
	}
	digits := strings.TrimRight(strconv.FormatFloat(fraction+scale, 'f', 0, 64)[1:], "0")
	if digits == "" {
		digits = "0"
	}
	if x < 0 {
		whole = -whole
	}
	return strconv.FormatFloat(whole, 'f', 0, 64) + "." + digits
}

// moment returns the JSON value of a date or a length of time, and anything else as it is.
func (w jsonWriter) moment(v py.Value) py.Value {
	length, isLength := pdtime.AsTimedelta(v)
	switch {
	case v == pdtime.NaT || !isLength && !py.IsInstance(v, pytime.DateType):
		return v
	case isLength && w.iso:
		return w.t.CallMethod(length, "isoformat")
	case isLength:
		return w.unit.Ticks(w.t, length.Micros)
	}
	at := pdtime.ToTimestamp(w.t, v).(*pdtime.Timestamp)
	if !w.iso {
		return w.unit.Ticks(w.t, at.Micros)
	}
	layout := "2006-01-02T15:04:05" + []string{"", ".000", ".000000", ".000000000"}[w.unit]
	if at.Zone != nil {
		layout += "Z"
	}
	return py.Str(at.In(w.t, nil).Wall().Format(layout))
}

func (w jsonWriter) block(open, end string, items []string, depth int) string {
	if w.indent == 0 {
		return open + strings.Join(items, ",") + end
	}
	margin := func(depth int) string { return strings.Repeat(" ", depth*w.indent) }
	return open + "\n" + strings.Join(each(items, func(item string) string { return margin(depth+1) + item }), ",\n") + "\n" + margin(depth) + end
}

func (w jsonWriter) write(v py.Value, depth int) string {
	t := w.t
	defer t.Descend()()
	if column.IsNA(v) {
		return "null"
	}
	switch v := w.moment(scalar.Native(v)).(type) {
	case py.Bool:
		return strconv.FormatBool(bool(v))
	case py.Int, *py.BigInt:
		return t.Str(v)
	case py.Float:
		if math.IsInf(float64(v), 0) {
			return "null"
		}
		return w.float(float64(v))
	case py.Str, *pytime.Time:
		return w.quote(t.Str(v))
	case *pydecimal.Decimal:
		version.Stop(t, "whether to_json writes a Decimal as a number or as a text", "convert the column first, with astype(float) or astype(\"string\")")
		return w.quote(t.Format(v, "f"))
	case *py.Dict:
		var items []string
		for key, item := range v.All() {
			if column.IsNA(key) {
				panic(py.Unsupported("to_json with a missing label"))
			}
			items = append(items, w.quote(t.Str(w.moment(key)))+":"+w.write(item, depth+1))
		}
		return w.block("{", "}", items, depth)
	case *py.List, py.Tuple, *Array:
		return w.block("[", "]", each(t.Items(v), func(item py.Value) string { return w.write(item, depth+1) }), depth)
	}
	panic(py.Unsupported("to_json of a %s", py.TypeName(v)))
}

// jsonShape arranges a table as lists and dicts.
func jsonShape(t *py.Thread, v table, orient string, withIndex bool) py.Value {
	f := v.frame()
	if (orient == "index" || orient == "columns") && !f.index.places(t).IsUnique() {
		panic(py.ValueError.Errorf("%s index must be unique for orient='%s'.", py.TypeName(v), orient))
	}
	if orient != "split" && orient != "values" && !f.columns.places(t).IsUnique() {
		panic(py.ValueError.Errorf("DataFrame columns must be unique for orient='%s'.", orient))
	}
	s, isSeries := v.(*Series)
	if isSeries && s.col.Type.Masked {
		s = s.with(ToNumPy(t, s.col)).(*Series)
	} else if isSeries && s.col.Type.Zone != nil { // unlike a DataFrame, it writes UTC with no Z
		s = s.with(ColumnOf(t.GetAttr(s, "values"))).(*Series)
	}
	switch {
	case isSeries && orient == "split":
		parts := py.NewDict()
		if parts.SetStr("name", s.name); withIndex {
			parts.SetStr("index", toList(s.index.flat))
		}
		parts.SetStr("data", toList(s.col))
		return parts
	case isSeries && (orient == "records" || orient == "values"):
		return toList(s.col)
	case isSeries:
		return dictOf(t, s.index, s.col.At)
	case orient == "columns":
		return f.toDict(t, "dict", true)
	case orient == "values":
		return t.GetItem(f.toDict(t, "split", false), py.Str("data"))
	case orient == "split":
		parts := py.NewDict()
		parts.SetStr("columns", py.None) // it comes first
		parts.Update(t, f.toDict(t, orient, withIndex))
		return parts
	}
	return f.toDict(t, orient, true)
}

func defineJSONWriter(d py.Table[table]) {
	d.Method("to_json(path_or_buf=None, *, orient=None, date_format=None, double_precision=10, force_ascii=True, date_unit='ms', "+
		"lines=False, index=None, indent=None, default_handler=None)", func(t *py.Thread, v table, a py.Args) py.Value {
		w := jsonWriter{t: t, iso: a[2] == py.Str("iso"), precision: arg.Int(t, a[3]), ascii: t.Truth(a[4]),
			unit: pdtime.ToUnit(t, a[5]), indent: arg.Int(t, nameOr(a[8], py.Int(0)))}
		if a[1] == py.Str("table") || w.precision < 1 || w.precision > 15 || w.indent != 0 && t.Truth(a[6]) {
			panic(py.Unsupported("to_json with these options"))
		}
		orient := choice(t, nameOr(a[1], py.Str("columns")), "orient", "columns", "index", "records", "split", "values")
		if keyed := orient == "columns" || orient == "index"; !py.IsNone(a[7]) && orient != "split" && t.Truth(a[7]) != keyed {
			panic(py.ValueError.Errorf("'index=%s' is not valid when 'orient' is '%s'", t.Str(a[7]), orient))
		}
		shape := jsonShape(t, v, orient, t.Truth(nameOr(a[7], py.True)))
		if !t.Truth(a[6]) {
			return deliver(t, w.write(shape, 0), a[0])
		}
		if orient != "records" {
			panic(py.ValueError.Errorf("'lines' keyword only valid when 'orient' is records"))
		}
		return deliver(t, strings.Join(each(t.Items(shape), func(row py.Value) string { return w.write(row, 0) }), "\n")+"\n", a[0])
	})
}
