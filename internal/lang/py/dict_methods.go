package py

import (
	"slices"
	"strings"
)

func (d *Dict) Len(*Thread) int                    { return d.size }
func (d *Dict) Contains(t *Thread, key Value) bool { return d.Get(t, key) != nil }
func (d *Dict) SetItem(t *Thread, key, v Value)    { d.Set(t, key, v) }
func (d *Dict) Iter(t *Thread) Iterator            { return d.view(dictKeysType).Iter(t) }
func (d *Dict) Reversed(t *Thread) Iterator        { return d.view(dictKeysType).Reversed(t) }

func (d *Dict) GetItem(t *Thread, key Value) Value {
	v := d.Get(t, key)
	if v == nil {
		panic(KeyError.New(key))
	}
	return v
}

func (d *Dict) DelItem(t *Thread, key Value) {
	if d.Delete(t, key) == nil {
		panic(KeyError.New(key))
	}
}

func (d *Dict) Copy(t *Thread, item func(Value) Value) Value {
	clone := NewDict()
	for key, v := range d.All() {
		clone.Set(t, item(key), item(v))
	}
	return clone
}

func (d *Dict) Repr(t *Thread) string {
	return t.ReprOnce(d, "{...}", func() string {
		pairs := make([]string, 0, d.size)
		for key, v := range d.All() {
			pairs = append(pairs, t.Repr(key)+": "+t.Repr(v))
		}
		return "{" + strings.Join(pairs, ", ") + "}"
	})
}

func (d *Dict) Compare(t *Thread, op Op, v Value) Value {
	other, ok := As[*Dict](v)
	if !ok || op != Eq && op != Ne {
		return nil
	}
	if d.size != other.size {
		return Bool(op == Ne)
	}
	for key, mine := range d.All() {
		if theirs := other.Get(t, key); theirs == nil || !t.Equal(mine, theirs) {
			return Bool(op == Ne)
		}
	}
	return Bool(op == Eq)
}

func (d *Dict) Binary(t *Thread, op Op, v Value, reflected bool) Value {
	other, ok := As[*Dict](v)
	if !ok || op != Or {
		return nil
	}
	if reflected {
		return other.Clone().InPlace(t, op, d)
	}
	return d.Clone().InPlace(t, op, other)
}

func (d *Dict) InPlace(t *Thread, op Op, other Value) Value {
	if op != Or {
		return nil
	}
	d.Update(t, other)
	return d
}

// orElse returns v, or fallback if v is nil.
func orElse(v, fallback Value) Value {
	if v == nil {
		return fallback
	}
	return v
}

func (*Dict) Define(c *Type) {
	d := Members[*Dict](c)
	update := func(t *Thread, dict *Dict, a Args) {
		dict.Update(t, a[0])
		dict.Update(t, a[1])
	}
	d.Init(NewDict, "(other=(), /, **kwargs)", update)
	d.Procedure("update(other=(), /, **kwargs)", update)
	d.ClassMethod("fromkeys(iterable, value=None, /)", func(t *Thread, class *Type, a Args) Value {
		dict := t.Call(class)
		for key := range t.Each(a[0]) {
			t.SetItem(dict, key, a[1])
		}
		return dict
	})
	d.Method("get(key, default=None, /)", func(t *Thread, dict *Dict, a Args) Value { return orElse(dict.Get(t, a[0]), a[1]) })
	d.Method("setdefault(key, default=None, /)", func(t *Thread, dict *Dict, a Args) Value {
		place, hash := dict.findKey(t, a[0])
		if place >= 0 {
			return dict.entries[place].value
		}
		dict.add(hash, a[0], a[1])
		return a[1]
	})
	d.Method("pop(key, default=?, /)", func(t *Thread, dict *Dict, a Args) Value {
		v := orElse(dict.Delete(t, a[0]), a[1])
		if v == nil {
			panic(KeyError.New(a[0]))
		}
		return v
	})
	d.Method("popitem()", func(_ *Thread, dict *Dict, _ Args) Value {
		if dict.size == 0 {
			panic(KeyError.Errorf("popitem(): dictionary is empty"))
		}
		last := dict.remove(len(dict.entries) - 1)
		return Tuple{last.key, last.value}
	})
	d.Procedure("clear()", func(_ *Thread, dict *Dict, _ Args) { dict.Clear() })
	d.Method("copy()", func(_ *Thread, dict *Dict, _ Args) Value { return dict.Clone() })
	for _, class := range []*Type{dictKeysType, dictValuesType, dictItemsType} {
		d.Method(strings.TrimPrefix(class.Name, "dict_")+"()", func(_ *Thread, dict *Dict, _ Args) Value { return dict.view(class) })
	}
	d.Lacks("")
}

// dictView is what keys(), values() and items() return.
type dictView struct {
	Base
	class *Type
	dict  *Dict
}

var (
	dictKeysType   = NewType("dict_keys", (*dictView)(nil))
	dictValuesType = NewType("dict_values", lacksOnly("mapping"))
	dictItemsType  = NewType("dict_items", (*dictView)(nil))
)

func (d *Dict) view(class *Type) *dictView { return &dictView{class: class, dict: d} }

func (v *dictView) Class() *Type    { return v.class }
func (v *dictView) Len(*Thread) int { return v.dict.size }

func (v *dictView) Repr(t *Thread) string {
	return v.class.Name + "([" + t.joinReprs(t.Items(v)) + "])"
}

func (v *dictView) Iter(*Thread) Iterator {
	d := v.dict
	place, size, added := d.first, d.size, d.added
	return NewIterator(strings.TrimSuffix(v.class.Name, "s")+"iterator", func() (Value, bool) {
		if d.size != size {
			panic(RuntimeError.Errorf("dictionary changed size during iteration"))
		} else if d.added != added {
			panic(Unsupported("replacing the keys of a dict while iterating over it"))
		}
		for ; place < len(d.entries); place++ {
			if e := d.entries[place]; e.key != nil {
				place++
				switch v.class {
				case dictKeysType:
					return e.key, true
				case dictValuesType:
					return e.value, true
				}
				return Tuple{e.key, e.value}, true
			}
		}
		return nil, false
	})
}

func (v *dictView) Reversed(t *Thread) Iterator {
	items := t.Items(v)
	slices.Reverse(items)
	return IterItems(items)
}

func (v *dictView) Contains(t *Thread, item Value) bool {
	switch v.class {
	case dictKeysType:
		return v.dict.Contains(t, item)
	case dictValuesType:
		return t.indexOf(t.Items(v), item) >= 0
	}
	pair, ok := As[Tuple](item)
	if !ok || len(pair) != 2 {
		return false
	}
	value := v.dict.Get(t, pair[0])
	return value != nil && t.Equal(value, pair[1])
}

func isSetLike(v Value) bool {
	_, set := As[*Set](v)
	view, ok := As[*dictView](v)
	return set || ok && view.class != dictValuesType
}

func (v *dictView) Compare(t *Thread, op Op, other Value) Value {
	if !isSetLike(v) || !isSetLike(other) {
		return nil
	}
	return t.compareSets(op, v, other)
}

func (v *dictView) Binary(t *Thread, op Op, other Value, reflected bool) Value {
	if !isSetLike(v) || op != And && op != Or && op != Sub && op != Xor {
		return nil
	}
	var left, right Value = v, other
	if op == And {
		if set, ok := other.(*Set); ok && !set.frozen && v.Len(t) <= set.used {
			return set.intersection(t, v)
		}
		if _, view := As[*dictView](other); view && isSetLike(other) && t.Len(other) > v.Len(t) {
			left, right = right, left
		}
		return NewSet(t, slices.DeleteFunc(t.Items(right), func(item Value) bool { return !t.Contains(left, item) })...)
	}
	if reflected {
		left, right = right, left
	}
	if view, ok := As[*dictView](left); ok && view.class == dictKeysType {
		left = view.dict
	}
	return setOf(t, left, false).apply(t, op, right)
}

func (*dictView) Define(c *Type) {
	d := Members[*dictView](c)
	d.Method("isdisjoint(other, /)", func(t *Thread, v *dictView, a Args) Value { return Bool(!t.anyIn(a[0], v)) })
	d.Lacks("mapping")
}
