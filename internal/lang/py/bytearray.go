package py

// byteArray is a bytearray. It reads as the Bytes that it holds at the moment.
type byteArray struct {
	Base
	data []byte
}

var byteArrayType = NewType("bytearray", (*byteArray)(nil))

func (*byteArray) Class() *Type              { return byteArrayType }
func (b *byteArray) Underlying() Value       { return Bytes(b.data) }
func (b *byteArray) Len(*Thread) int         { return len(b.data) }
func (b *byteArray) HashValue(*Thread) int64 { panic(unhashable(b)) }
func (b *byteArray) Repr(t *Thread) string   { return "bytearray(" + Bytes(b.data).Repr(t) + ")" }

func (b *byteArray) Copy(*Thread, func(Value) Value) Value {
	return &byteArray{data: append([]byte(nil), b.data...)}
}

func (b *byteArray) Binary(t *Thread, op Op, other Value, reflected bool) Value {
	if result, ok := Bytes(b.data).Binary(t, op, other, reflected).(Bytes); ok {
		return &byteArray{data: []byte(result)}
	}
	return nil
}

func (b *byteArray) InPlace(t *Thread, op Op, other Value) Value {
	if op == Add {
		b.data = append(b.data, t.ToBytes(other)...)
	} else {
		b.data = t.ToBytes(t.Binary(op, b, other))
	}
	return b
}

func (b *byteArray) GetItem(t *Thread, key Value) Value {
	if slice, ok := key.(*Slice); ok {
		return &byteArray{data: Select(t, slice, b.data)}
	}
	return Int(b.data[t.Position(key, len(b.data), "bytearray")])
}

func (b *byteArray) SetItem(t *Thread, key, v Value) {
	if _, ok := key.(*Slice); ok {
		panic(Unsupported("assigning to a slice of a bytearray"))
	}
	b.data[t.Position(key, len(b.data), "bytearray")] = t.byteOf(v, "byte")
}

func (*byteArray) DelItem(*Thread, Value) { panic(Unsupported("deleting from a bytearray")) }

func (*byteArray) Define(c *Type) {
	d := Members[*byteArray](c)
	d.New(bytesSignature, func(t *Thread, a Args) Value { return &byteArray{data: []byte(newBytes(t, a))} })
	d.ClassMethod("fromhex(string, /)", func(t *Thread, _ *Type, a Args) Value {
		return &byteArray{data: []byte(fromHex(t.ToStr(a[0])))}
	})
	d.Method("append(item, /)", func(t *Thread, b *byteArray, a Args) Value {
		b.data = append(b.data, t.byteOf(a[0], "byte"))
		return None
	})
	d.Method("extend(iterable, /)", func(t *Thread, b *byteArray, a Args) Value {
		b.data = append(b.data, t.bytesFrom(a[0])...)
		return None
	})
	defineBytesReaders(Members[Bytes](c))
	d.Lacks(bytesEditors + " clear copy insert join maketrans pop remove reverse splitlines translate")
}
