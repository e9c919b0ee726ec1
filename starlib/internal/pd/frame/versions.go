package frame

import (
	"fmt"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/pdtime"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
	"github.com/starflow-etl/starflow/starlib/internal/pd/version"
)

// This file settles what versions of pandas disagree on, for a script that does not state its own.

// settings are the options by which a script for pandas 2 asks for a part of pandas 3.
type settings struct{ copyOnWrite, noDowncasting bool }

// astype is the method, which unlike a constructor's dtype once wrote gaps as "nan" and "None".
func astype(t *py.Thread, c *column.Column, dtype py.Value) *column.Column {
	if cast := countOfUnits(c, dtype); cast != nil {
		return cast
	}
	to := column.ParseDType(t, dtype)
	switch {
	case !version.Unstated(t):
	case to == column.Strs && c.HasNA():
		version.Stop(t, `whether astype(str) makes "nan" of a missing value`, `write .astype("string") to keep it missing, and then .fillna("") or another text`)
	case c.Type.Kind == column.TimeDelta && to.Kind == column.TimeDelta && to.Unit != pdtime.Nano:
		version.Stop(t, "whether astype("+t.Repr(dtype)+") gives numbers", "write .dt.total_seconds(), or divide by a pd.Timedelta")
	}
	return c.Cast(t, to)
}

// holdsObjects reports whether a column can hold any value, as one of texts could before pandas 3.
func holdsObjects(t *py.Thread, c *column.Column) bool {
	return c.Type.Kind == column.Object || c.Type == column.Strs && version.Unstated(t)
}

// downcast gives a column of objects or texts in which values were filled or replaced the type of what it
// now holds, as pandas did before version 3. Integers beside gaps stay as they are.
func downcast(t *py.Thread, before, after *column.Column) *column.Column {
	if !version.Unstated(t) || py.State[settings](t).noDowncasting || after == before || after.Type.Kind != column.Object ||
		before.Type.Kind != column.Object && before.Type != column.Strs || after.HasNA() {
		return after
	}
	if inferred := column.Infer(t, after.Cells()); inferred.Type.IsNumeric() || inferred.Type.IsTemporal() {
		return inferred
	}
	return after
}

// asksForNone reports whether None is put only in rows that are already missing, as by where(df.notna(), None).
// That has one purpose, which it served until pandas 1.3: to make None of NaN and NaT.
func asksForNone(t *py.Thread, c *column.Column, rows []int) bool {
	return version.Unstated(t) && !c.Type.IsExtension() && len(rows) > 0 && !slices.ContainsFunc(rows, func(i int) bool { return !c.IsNA(i) })
}

// overwritten is df.loc[:, label] = cells. pandas 1 replaced the column, and later versions keep its type if they can.
func overwritten(t *py.Thread, c *column.Column, cells []py.Value) *column.Column {
	given := column.InferOr(t, cells, c.Type)
	kept := c.Put(t, upTo(c.Len()), func(i int) py.Value { return cells[i] }, false)
	switch {
	case kept.Type != c.Type, c.Type.IsTemporal() && given.Type == column.Strs:
		return given
	case c.Type.IsNumeric() && !c.Type.Masked && given.Type.Kind != c.Type.Kind && !c.Certain().HasNA():
		version.Stop(t, "the type of a column after df.loc[:, column] = values of another type", "write df[column] = values")
	}
	return kept
}

// takesAsPosition reports whether s[key] counts places, as it did for integers among labels that are not numbers.
func (ix *Index) takesAsPosition(t *py.Thread, key py.Value) bool {
	first := ix.levels[0]
	dtype := first.Type
	if dtype.Kind == column.Category {
		dtype = dtype.Categories.Type
	}
	if !version.Unstated(t) || dtype.Kind == column.Int || dtype.Kind == column.Float {
		return false
	}
	keys := []py.Value{key}
	if list, ok := key.(*py.List); ok {
		keys = list.Items
	}
	for _, key := range keys {
		if n, ok := scalar.Native(key).(py.Int); !ok || int(n) >= ix.len() || int(n) < -ix.len() {
			return false
		}
	}
	if len(keys) == 0 || dtype.Kind == column.Object && slices.ContainsFunc(first.Present(), isNumberOrInterval) {
		return false
	}
	if dtype.Kind == column.Bool || dtype.Kind == column.Str && ix.Contains(t, py.Str(t.Str(keys[0]))) {
		version.Stop(t, "whether ["+t.Str(keys[0])+"] is a position among these labels", "write .iloc[n] for a position, or .loc[label] with a label of the index's own type")
	}
	return true
}

func isNumberOrInterval(v py.Value) bool {
	_, isNumber := scalar.AsFloat(scalar.Native(v))
	return isNumber || py.IsInstance(v, intervalType)
}

// onlyCell is what int() and float() took from a Series or an array of one item, before they refused to.
func onlyCell(t *py.Thread, v vector) py.Value {
	if !version.Unstated(t) || v.values().Len() != 1 {
		panic(py.TypeError.Errorf("cannot convert a %s to a number: take one item, with .item() for instance", py.TypeName(v)))
	}
	return v.values().At(0)
}

// aggregator returns the name of pandas' own method for a function such as sum or np.median, which
// agg and transform used in its place before pandas 3, so that it skipped gaps. Any other stays as it is.
func aggregator(t *py.Thread, how py.Value) py.Value {
	f, ok := how.(*py.Builtin)
	if !ok || !version.Unstated(t) || how != t.Import("builtins").Globals.GetStr(f.Name) && how != t.Import("numpy").Globals.GetStr(f.Name) {
		return how
	}
	switch f.Name {
	case "std", "var":
		version.Stop(t, "whether np."+f.Name+" divides by n or by n - 1 here", fmt.Sprintf("write %q for n - 1, or lambda s: s.%s(ddof=0)", f.Name, f.Name))
	case "sum", "min", "max", "median":
		return py.Str(f.Name)
	}
	return how
}

// requireReducible runs a reduction of a frame. pandas 1 left out the columns that it could not reduce.
func requireReducible(t *py.Thread, f *Frame, reduce func()) {
	e := t.Catch(py.TypeError, reduce)
	if e == nil {
		return
	}
	if numbers := len(f.numericOnly(true).cols); numbers > 0 && numbers < len(f.cols) {
		version.Stop(t, "what becomes of a column that cannot be reduced ("+t.Str(e)+")", "select the columns first, or pass numeric_only=True")
	}
	panic(e)
}

// doubtJoinedTexts marks the texts in a groupby's sum, which pandas 1 left out if there were numbers too.
func doubtJoinedTexts(t *py.Thread, c *column.Column) *column.Column {
	stop := py.Ambiguous(fmt.Sprintf("whether the sum() of line %d joins texts or leaves them out", t.Here().Line), "select the columns first, or pass numeric_only=True")
	return c.Doubted(func(int) *py.Exception {
		if t.Logging() {
			return nil
		}
		return stop
	})
}

// withoutBlanks gives the pieces of a column that are empty or all gaps the type of the others, as concat did before pandas 3.
func withoutBlanks(t *py.Thread, pieces []*column.Column) []*column.Column {
	isBlank := func(c *column.Column) bool { return c.Type.Kind == column.Object && len(c.Present()) == 0 }
	at := slices.IndexFunc(pieces, func(c *column.Column) bool {
		return c.Type.Kind == column.Float || c.Type.IsTemporal() || c.Type == column.Strs
	})
	if !version.Unstated(t) || at < 0 {
		return pieces
	}
	return each(pieces, func(c *column.Column) *column.Column {
		if isBlank(c) && (c.Len() == 0 || pieces[at].Type.Kind != column.Float) {
			return column.Conform(t, pieces[at].Type, c.Cells())
		}
		return c
	})
}

// testOfGaps is for a use of a column that is [column.Column.FalseForGaps], which would tell False from a gap.
func testOfGaps() *py.Exception {
	return py.Ambiguous("whether a test such as str.contains gives False for a missing text", `pass na=False or na=True to it, or write fillna("") before it`)
}

// requireOneReplacement stops a str.replace with no regex argument if it matters whether the pattern is one.
// pandas 1 took any pattern of several characters as one, and never a single character.
func requireOneReplacement(t *py.Thread, s *textual, a py.Args, result py.Value) {
	pattern, isText := py.As[py.Str](a[0])
	if !version.Unstated(t) || !isText || !py.IsInstance(a[1], py.StrType) {
		return
	}
	if !strings.ContainsAny(string(pattern), `.^$*+?{}[]\|()`) && !strings.Contains(t.ToStr(a[1]), `\`) {
		return
	}
	single := t.Len(pattern) == 1
	if single != (a[5] == py.Value(py.True)) || !single && a[5] != nil {
		return
	}
	var older *column.Column
	if t.Try(func() { older = ColumnOf(replaceAs(t, s, a, !single)) }) != nil || sameCells(t, older, ColumnOf(result)) || sameCells(t, older, s.col) {
		return
	}
	fix := "pass regex=True if it is, or regex=False if it is plain text"
	if single {
		fix = "pass regex=False if it is plain text, or put it in a group such as (?:" + string(pattern) + ")"
	}
	version.Stop(t, "whether str.replace takes "+t.Repr(pattern)+" as a regular expression", fix)
}

// requireCountName stops at a name that the columns of value_counts().reset_index() had only in pandas 1.
func (ix *Index) requireCountName(t *py.Thread, label py.Value) {
	if ix.counted && (label == py.Str("index") || label == py.Int(0)) && !ix.Contains(t, label) {
		version.Stop(t, "the names of the columns after value_counts().reset_index()", `write .value_counts().rename_axis("value").reset_index(name="count")`)
	}
}

// setOperation is a & b, a | b or a ^ b between indexes, which in pandas 1 treated them as sets. It may return nil.
func (ix *Index) setOperation(t *py.Thread, op py.Op, other py.Value) py.Value {
	name := map[py.Op]string{py.And: "intersection", py.Or: "union", py.Xor: "symmetric_difference"}[op]
	if name == "" || !version.Unstated(t) || !isListLike(other) {
		return nil
	}
	if ix.flat.Type.IsNumeric() {
		version.Stop(t, op.String()+" on an index of numbers", "write ."+name+"(other), or work on the .values")
	}
	return t.CallMethod(ix, name, other)
}
