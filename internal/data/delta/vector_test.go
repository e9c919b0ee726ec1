package delta

import (
	"encoding/binary"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// bitmapOf encodes one container of each kind under a high half of 1: the members, a run, and every other number.
func bitmapOf(members []uint16, runStart, runLength uint16) (data []byte, want []uint64) {
	le := binary.LittleEndian
	data = le.AppendUint32(le.AppendUint64(le.AppendUint32(nil, 1681511377), 1), 1)
	data = append(le.AppendUint32(data, 2<<16|12347), 0b010)
	for key, size := range []int{len(members), int(runLength), 1 << 15} {
		data = le.AppendUint16(le.AppendUint16(data, uint16(key)), uint16(size-1))
	}
	for _, member := range members {
		data, want = le.AppendUint16(data, member), append(want, 1<<32|uint64(member))
	}
	data = le.AppendUint16(le.AppendUint16(le.AppendUint16(data, 1), runStart), runLength-1)
	for i := range uint64(runLength) {
		want = append(want, 1<<32|1<<16|(uint64(runStart)+i))
	}
	for i := range uint64(1 << 15) {
		want = append(want, 1<<32|2<<16|2*i)
	}
	return append(data, slices.Repeat([]byte{0b01010101}, 8192)...), want
}

func TestBitmaps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		members := rapid.SliceOfNDistinct(rapid.Uint16(), 1, 50, rapid.ID).Draw(t, "members")
		slices.Sort(members)
		data, want := bitmapOf(members, rapid.Uint16Max(60000).Draw(t, "start"), rapid.Uint16Range(1, 5000).Draw(t, "length"))
		var got []uint64
		if err := readBitmap(data, func(row uint64) { got = append(got, row) }); err != nil || !slices.Equal(got, want) {
			t.Fatalf("%v: %d members, want %d", err, len(got), len(want))
		}
		if readBitmap(data[:rapid.IntRange(0, len(data)-1).Draw(t, "cut")], func(uint64) {}) == nil {
			t.Fatal("a bitmap that was cut short was read")
		}
		data[rapid.IntRange(4, 40).Draw(t, "place")] = rapid.Byte().Draw(t, "byte")
		_ = readBitmap(data, func(uint64) {}) // which must end, and not panic
	})
}

func TestInlineVector(t *testing.T) {
	f := newFixture(t)
	f.write(appending, "SELECT range AS id FROM range(12)")
	le := binary.LittleEndian
	data := le.AppendUint32(le.AppendUint64(le.AppendUint32(nil, 1681511377), 1), 0)
	for _, word := range []uint32{12346, 1, 3 << 16, 16, 4<<16 | 3, 11<<16 | 7} { // one container of four members
		data = le.AppendUint32(data, word)
	}
	var text []byte
	for word := range slices.Chunk(data, 4) {
		for n, unit := binary.BigEndian.Uint32(word), uint32(85*85*85*85); unit > 0; unit /= 85 {
			text = append(text, z85Digits[n/unit%85])
		}
	}
	f.edit(0, `"dataChange"`, fmt.Sprintf(`"deletionVector":{"storageType":"i","pathOrInlineDv":"%s","sizeInBytes":%d,"cardinality":4},"dataChange"`, text, len(data)))
	f.expect("in order", f.query("SELECT list(id) FROM t"), f.show("SELECT [0, 1, 2, 5, 6, 8, 9, 10]"))
	f.expect("a deleted key is new", f.try(merging("id"), "SELECT unnest([3, 5]) AS id, 'x' AS note"), "v1 +1 ~1 =0 -0")
	f.expect("the others stay deleted", f.query("SELECT count(*), sum(id) FROM t"), "9|44")
	f.edit(0, `"cardinality":4`, `"cardinality":5`)
	f.expect("damaged", f.over(f.table().At(t.Context(), 0))("FROM t"), "error: it is damaged")
}
