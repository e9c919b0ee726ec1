package frame

import (
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/namedtuple"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/pdtime"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
	"github.com/starflow-etl/starflow/starlib/internal/pd/version"
)

// Declare fills the module pandas.
func Declare(m *py.Module) {
	m.Add(frameType, seriesType, indexType, rangeIndexType, multiIndexType, grouperType, intervalType)
	m.Set("__version__", py.Str("3.0.0"))
	m.Set("NA", scalar.NA)
	namedAgg := namedtuple.NewClass(m.Thread, "NamedAgg", []string{"column", "aggfunc"})
	m.Func("NamedAgg(column, aggfunc)", func(_ *py.Thread, a py.Args) py.Value { return namedtuple.New(namedAgg, a[0], a[1]) })
	for name, missing := range map[string]bool{"isna": true, "isnull": true, "notna": false, "notnull": false} {
		m.Func(name+"(obj)", func(t *py.Thread, a py.Args) py.Value {
			requireNoLoneKey(a[0])
			switch v := a[0].(type) {
			case table, *Index, *Matrix:
				return t.CallMethod(v, name)
			case *Array, *py.List:
				return &Array{col: gapMask(toColumn(t, v), missing)}
			}
			return py.Bool(column.IsNA(a[0]) == missing)
		})
	}
	m.Func("unique(values)", func(t *py.Thread, a py.Args) py.Value {
		if ix, ok := a[0].(*Index); ok {
			return ix.unique(t)
		}
		return plainArray(valuesOf(t, a[0]).Unique(t))
	})
	for name, dtype := range map[string]column.DType{"Int64": column.Ints, "Int32": column.Int32s, "Float64": column.Floats, "String": column.Strs, "Boolean": column.Bools} {
		masked := dtype.WithMask(true)
		is := func(v py.Value) bool { return v == py.Value(masked) || dtype == column.Strs && v == py.Value(dtype) }
		declareMaker(m, name+"Dtype()", is, func(*py.Thread, py.Args) py.Value { return masked })
	}
	m.Func("set_option(pat, value=None)", func(t *py.Thread, a py.Args) py.Value {
		options{}.SetAttr(t, arg.Str(a[0]), a[1])
		return py.None
	})
	m.Set("options", options{})
	m.Func("option_context(*args)", func(t *py.Thread, a py.Args) py.Value {
		for pair := range slices.Chunk(a[0].(py.Tuple), 2) {
			options{}.SetAttr(t, arg.Str(pair[0]), py.None)
		}
		return t.CallMethod(t.Import("contextlib"), "nullcontext")
	})
	m.Func("get_dummies(data, prefix=None, prefix_sep='_', *, dtype=None)", dummies)
	m.Func("merge_asof(left, right, on=None, left_on=None, right_on=None, *, by=None, suffixes=?, allow_exact_matches=True, direction='backward')", mergeAsOf)
	m.Func("factorize(values, sort=False)", func(t *py.Thread, a py.Args) py.Value {
		codes, distinct := factorize(t, valuesOf(t, a[0]), t.Truth(a[1]))
		switch a[0].(type) {
		case *Series, *Index:
			return py.Tuple{codes, asIndex(distinct)}
		}
		return py.Tuple{codes, plainArray(distinct)}
	})
	m.Func(concatSignature, concat)
	m.Func("merge(left, right, "+mergeParams, func(t *py.Thread, a py.Args) py.Value { return merge(t, a) })
	for signature, reshape := range map[string]func(*py.Thread, *Frame, py.Args) py.Value{
		"melt(frame, " + meltParams: melt, "pivot(data, " + pivotParams: pivot, "pivot_table(data, " + pivotTableParams: pivotTable,
	} {
		m.Func(signature, func(t *py.Thread, a py.Args) py.Value { return reshape(t, arg.As[*Frame](a[0], "a DataFrame"), a[1:]) })
	}
	m.Func("crosstab(index, columns, values=None, *, aggfunc=None)", crosstab)
	m.Func("to_numeric(arg, errors='raise', downcast=None)", ignoring(1, toNumeric))
	m.Func(readCSVSignature, readCSV)
	m.Func(readJSONSignature, readJSON)
	m.Func("json_normalize(data, record_path=None, meta=None, *, sep='.')", normalizeJSON)
	m.Func("array(data, dtype=None)", func(t *py.Thread, a py.Args) py.Value {
		if py.IsNone(a[1]) {
			return nullableArray(t, a[0])
		}
		return t.GetAttr(newSeries(t, py.Args{a[0], py.None, a[1], py.None}), "array")
	})
	declareTimes(m)
	declareCategories(m)
	declareRemoved(m)
}

// maker defines a class of pandas whose objects are of another of our types.
type maker struct {
	parameters string
	is         func(py.Value) bool
	make       func(*py.Thread, py.Args) py.Value
}

func (k maker) Define(c *py.Type) {
	d := py.Members[py.Value](c)
	d.New(k.parameters, k.make)
	d.InstanceCheck(func(_ *py.Thread, v py.Value) bool { return k.is(v) })
}

func declareMaker(m *py.Module, signature string, is func(py.Value) bool, construct func(*py.Thread, py.Args) py.Value) {
	name, parameters, _ := strings.Cut(signature, "(")
	m.Add(py.NewType("pandas."+name, maker{"(" + parameters, is, construct}))
}

// options is pandas.options, or a group of them. It accepts those that change only what is printed, and the [settings].
type options struct {
	py.Base
	prefix string
}

var optionsType = py.NewType("pandas.options", nil)

func (options) Class() *py.Type { return optionsType }

func (o options) Attr(_ *py.Thread, name string) py.Value {
	if o.prefix != "" {
		return nil
	}
	return options{prefix: name + "."}
}

func (o options) SetAttr(t *py.Thread, name string, v py.Value) bool {
	name = o.prefix + name
	switch {
	case name == "mode.copy_on_write" && v == py.Value(py.True):
		py.State[settings](t).copyOnWrite = true
	case name == "future.no_silent_downcasting" && v == py.Value(py.True):
		py.State[settings](t).noDowncasting = true
	case !strings.HasPrefix(name, "display.") && name != "mode.chained_assignment":
		panic(py.Unsupported("the option %s", name))
	}
	return true
}

// DeclareErrors fills the module pandas.errors.
func DeclareErrors(m *py.Module) {
	m.Add(column.IntCastingNaNError, pdtime.OutOfBoundsDatetime, emptyDataError, parserError, mergeError,
		indexingError, invalidIndexError, specificationError, undefinedVariableError)
	for _, name := range []string{"PerformanceWarning", "SettingWithCopyWarning"} { // scripts silence them
		m.Add(py.NewException("pandas.errors."+name, m.Thread.Import("builtins").Globals.GetStr("Warning").(*py.Type)))
	}
}

// DeclareTypeTests fills the module pandas.api.types.
func DeclareTypeTests(m *py.Module) {
	kind := func(kind column.Kind) func(column.DType) bool {
		return func(d column.DType) bool { return d.Kind == kind }
	}
	for name, test := range map[string]func(column.DType) bool{
		"numeric": column.DType.IsNumeric, "integer": kind(column.Int), "float": kind(column.Float), "bool": kind(column.Bool),
		"object": kind(column.Object), "datetime64_any": kind(column.DateTime), "timedelta64": kind(column.TimeDelta),
		"datetime64":  func(d column.DType) bool { return d.Kind == column.DateTime && d.Zone == nil },
		"categorical": kind(column.Category), "datetime64tz": func(d column.DType) bool { return d.Zone != nil },
		"string": func(d column.DType) bool { return d.Kind == column.Str || d.Kind == column.Object },
	} {
		m.Func("is_"+name+"_dtype(arr_or_dtype)", func(t *py.Thread, a py.Args) py.Value {
			var dtype column.DType
			switch c := ColumnOf(a[0]); {
			case c == nil:
				dtype = column.ParseDType(t, a[0])
			case name == "string" && c.Type.Kind == column.Object:
				return py.Bool(c.Len() == 0 || !c.HasNA() && inferObjects(t, c, false).Type.Kind == column.Str)
			default:
				dtype = c.Type
			}
			switch {
			case name == "object" && dtype == column.Strs && version.Unstated(t):
				return py.True
			case name == "bool" && dtype.Categories != nil:
				dtype = dtype.Categories.Type
			}
			return py.Bool(test(dtype))
		})
	}
	m.Func("is_scalar(val)", func(t *py.Thread, a py.Args) py.Value {
		return py.Bool(!isListLike(a[0]) && (py.TypeOf(a[0]).IsNative() && !py.IsCallable(a[0]) || t.IsInstance(a[0], py.Tuple{py.StrType, py.IntType})))
	})
	m.Func("is_list_like(obj)", func(_ *py.Thread, a py.Args) py.Value { return py.Bool(isListLike(a[0])) })
}
