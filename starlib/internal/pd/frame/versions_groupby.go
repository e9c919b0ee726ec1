package frame

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/version"
)

// loneKey is the key of a group, in a loop over a groupby of a list of one key. It was that value in
// pandas 1, and is a tuple of it since. It serves where it is plainly taken for a tuple.
type loneKey struct {
	py.Base
	key py.Value
}

var loneKeyType = py.NewType("key of a groupby by a list", nil, py.TupleType)

func (*loneKey) stop() *py.Exception {
	return py.Ambiguous("whether the key of a group is a tuple, for a groupby of a list of one key,", `write groupby("key") without the list`)
}

func requireNoLoneKey(v py.Value) {
	if k, ok := v.(*loneKey); ok {
		panic(k.stop())
	}
}

func (*loneKey) Class() *py.Type               { return loneKeyType }
func (*loneKey) Len(*py.Thread) int            { return 1 }
func (k *loneKey) Iter(*py.Thread) py.Iterator { return py.IterItems([]py.Value{k.key}) }

func (k *loneKey) GetItem(_ *py.Thread, at py.Value) py.Value {
	if at != py.Int(0) {
		panic(k.stop())
	}
	return k.key
}

func (k *loneKey) Repr(t *py.Thread) string {
	if !t.Logging() {
		panic(k.stop())
	}
	return t.Repr(k.key)
}

func (k *loneKey) HashValue(*py.Thread) int64                        { panic(k.stop()) }
func (k *loneKey) Plain(*py.Thread) any                              { panic(k.stop()) }
func (k *loneKey) ToFloat(*py.Thread) float64                        { panic(k.stop()) }
func (k *loneKey) ToInt(*py.Thread) py.Value                         { panic(k.stop()) }
func (k *loneKey) Bool(*py.Thread) bool                              { panic(k.stop()) }
func (k *loneKey) Attr(*py.Thread, string) py.Value                  { panic(k.stop()) }
func (k *loneKey) Contains(*py.Thread, py.Value) bool                { panic(k.stop()) }
func (k *loneKey) Compare(*py.Thread, py.Op, py.Value) py.Value      { panic(k.stop()) }
func (k *loneKey) Binary(*py.Thread, py.Op, py.Value, bool) py.Value { panic(k.stop()) }

func (k *loneKey) Format(t *py.Thread, _ string) string { return k.Repr(t) }
func (k *loneKey) Str(t *py.Thread) string              { return k.Repr(t) }

// requireNoGroupKeys stops a use of all the columns of a group, if pandas 3 would have left some out.
func (ix *Index) requireNoGroupKeys(t *py.Thread) {
	if !t.Logging() && slices.ContainsFunc(ix.groupKeys, func(key py.Value) bool { return ix.Contains(t, key) }) {
		panic(py.Ambiguous("whether the function of a groupby's apply gets the key columns", `name its columns: df.groupby("key")[["key", "value"]].apply(…)`))
	}
}

// applied returns the table whose groups apply gives to its function. Before pandas 3 it had the key
// columns too, and a function that names one plainly means to have it.
func (g *groupBy) applied(t *py.Thread, includeGroups py.Value) table {
	switch {
	case includeGroups != nil && !t.Truth(includeGroups), includeGroups == nil && !version.Unstated(t), g.whole == g.values:
		return g.values
	case !version.Unstated(t):
		panic(py.ValueError.Errorf("include_groups=True is no longer allowed."))
	case includeGroups != nil:
		return g.whole
	}
	f := g.whole.frame()
	f = f.takeColumns(upTo(len(f.cols)))
	f.columns.groupKeys = f.columns.filter(t, g.values.frame().columns, false).flat.Cells()
	return f
}

// requireOneShape stops if the versions put the results of apply together differently.
func (g *groupBy) requireOneShape(t *py.Thread, results []py.Value) {
	sameRows := len(results) > 0 && !g.groupKeysStated
	for i, v := range results {
		part, ok := v.(table)
		if ok {
			part.frame().columns.requireNoGroupKeys(t)
			part.frame().index.requireNoGroupKeys(t)
		}
		sameRows = sameRows && ok && part.frame().index.equals(t, g.source.index.take(g.groups[i]))
	}
	if sameRows {
		version.Stop(t, "whether apply adds the keys to the index, when its function keeps the rows,", "pass group_keys=False or group_keys=True to groupby")
	}
}

// lacksCategories reports whether a key is categorical, and some combination of the keys has no rows.
func (g *groupBy) lacksCategories(t *py.Thread) bool {
	combinations, categorical := 1, false
	for _, c := range g.keys.levels {
		if c.Type.Kind == column.Category {
			c, categorical = c.Type.Categories, true
		}
		combinations = min(combinations*c.Unique(t).Len(), len(g.groups)+1)
	}
	return categorical && combinations > len(g.groups)
}
