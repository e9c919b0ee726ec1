package py

import (
	"iter"
	"slices"
)

// Dict is a Python dict. The zero Dict is empty and ready to use; a nil *Dict reads as empty.
type Dict struct {
	Base
	entries []dictEntry // in order of insertion; a deleted one has a nil key
	index   []int32     // open addressing: a place in entries plus one; nil while the dict is small
	size    int
	first   int // no entry before it is live
	used    int // the occupied slots of index
	added   int // counts insertions, for iterators to notice
}

type dictEntry struct {
	hash       int64
	key, value Value
}

// smallDict is the number of entries up to which a scan beats an index.
const smallDict = 8

// NewDict makes an empty dict.
func NewDict() *Dict { return &Dict{} }

// NewDictFor makes an empty dict with room for some keys.
func NewDictFor(keys int) *Dict { return &Dict{entries: make([]dictEntry, 0, keys)} }

// Size is the number of keys.
func (d *Dict) Size() int {
	if d == nil {
		return 0
	}
	return d.size
}

// spread mixes a hash, since those of numbers follow patterns.
func spread(hash int64) int { return int(uint64(hash) * 0x9E3779B97F4A7C15 >> 33) }

// find returns the place of the live entry with this hash whose key matches, or -1.
func (d *Dict) find(hash int64, matches func(key Value) bool) int {
	if d.index == nil {
		for i := 0; i < len(d.entries); i++ {
			if e := &d.entries[i]; e.hash == hash && e.key != nil && matches(e.key) {
				return i
			}
		}
		return -1
	}
	index := d.index
	for slot := spread(hash); ; slot++ {
		i := int(index[slot&(len(index)-1)]) - 1
		if i < 0 {
			return -1
		}
		if i < len(d.entries) && d.entries[i].hash == hash && d.entries[i].key != nil && matches(d.entries[i].key) {
			return i
		}
	}
}

func (d *Dict) findKey(t *Thread, key Value) (place int, hash int64) {
	if s, ok := key.(Str); ok {
		hash = hashString(string(s))
	} else {
		hash = t.Hash(key)
	}
	return d.find(hash, func(other Value) bool { return t.Equal(other, key) }), hash
}

func (d *Dict) findStr(key string, hash int64) int {
	return d.find(hash, func(other Value) bool {
		s, ok := other.(Str)
		if !ok {
			s, ok = As[Str](other)
		}
		return ok && string(s) == key
	})
}

func (d *Dict) add(hash int64, key, value Value) {
	if d.index == nil && len(d.entries) >= smallDict || d.index != nil && d.used*3 >= len(d.index)*2 {
		d.rebuild()
	}
	d.entries = append(d.entries, dictEntry{hash, key, value})
	d.size++
	d.added++
	if d.index != nil {
		d.link(len(d.entries) - 1)
	}
}

func (d *Dict) link(place int) {
	slot, mask := spread(d.entries[place].hash), len(d.index)-1
	for d.index[slot&mask] != 0 {
		slot++
	}
	d.index[slot&mask] = int32(place + 1)
	d.used++
}

// rebuild drops deleted entries and makes room in the index.
func (d *Dict) rebuild() {
	d.entries = slices.DeleteFunc(d.entries, func(e dictEntry) bool { return e.key == nil })
	slots := 2 * smallDict
	for slots < 3*d.size {
		slots *= 2
	}
	d.entries = slices.Grow(d.entries, slots*2/3+1-len(d.entries)) // all that this index can take
	d.index, d.used, d.first = make([]int32, slots), 0, 0
	for place := range d.entries {
		d.link(place)
	}
}

// Get returns the value of key, or nil.
func (d *Dict) Get(t *Thread, key Value) Value {
	if place, _ := d.findKey(t, key); place >= 0 {
		return d.entries[place].value
	}
	return nil
}

// GetStr returns the value of a text key, or nil.
func (d *Dict) GetStr(key string) Value { return d.getHashed(key, hashString(key)) }

func (d *Dict) getHashed(key string, hash int64) Value {
	if d.Size() > 0 {
		if place := d.findStr(key, hash); place >= 0 {
			return d.entries[place].value
		}
	}
	return nil
}

// Set adds key at the end, or replaces its value in place.
func (d *Dict) Set(t *Thread, key, value Value) {
	if place, hash := d.findKey(t, key); place >= 0 {
		d.entries[place].value = value
	} else {
		d.add(hash, key, value)
	}
}

// SetStr is Set for a text key.
func (d *Dict) SetStr(key string, value Value) {
	hash := hashString(key)
	if place := d.findStr(key, hash); place >= 0 {
		d.entries[place].value = value
	} else {
		d.add(hash, Str(key), value)
	}
}

// Delete removes key and returns its value, or nil.
func (d *Dict) Delete(t *Thread, key Value) Value {
	place, _ := d.findKey(t, key)
	if place < 0 {
		return nil
	}
	return d.remove(place).value
}

func (d *Dict) remove(place int) dictEntry {
	removed := d.entries[place]
	d.entries[place] = dictEntry{}
	d.size--
	for last := len(d.entries) - 1; last >= 0 && d.entries[last].key == nil; last-- {
		d.entries = d.entries[:last]
	}
	d.first = min(d.first, len(d.entries))
	for d.first < len(d.entries) && d.entries[d.first].key == nil {
		d.first++
	}
	return removed
}

// Clear removes every key.
func (d *Dict) Clear() { *d = Dict{added: d.added} }

// Clone makes a shallow copy.
func (d *Dict) Clone() *Dict {
	clone := *d
	clone.entries, clone.index = slices.Clone(d.entries), slices.Clone(d.index)
	return &clone
}

// Update is dict.update(source), for a mapping or an iterable of pairs.
func (d *Dict) Update(t *Thread, source Value) {
	for key, value := range t.Pairs(source) {
		d.Set(t, key, value)
	}
}

// All yields the keys and their values in order.
func (d *Dict) All() iter.Seq2[Value, Value] {
	return func(yield func(key, value Value) bool) {
		if d == nil {
			return
		}
		for i := d.first; i < len(d.entries); i++ {
			if e := d.entries[i]; e.key != nil && !yield(e.key, e.value) {
				return
			}
		}
	}
}

// Keys returns the keys in order.
func (d *Dict) Keys() []Value {
	keys := make([]Value, 0, d.Size())
	for key := range d.All() {
		keys = append(keys, key)
	}
	return keys
}

// StrKeys returns the keys that are text, in order.
func (d *Dict) StrKeys() []string {
	var keys []string
	for key := range d.All() {
		if s, ok := key.(Str); ok {
			keys = append(keys, string(s))
		}
	}
	return keys
}

// Slot is a text key of a dict that is looked up often, such as a global variable.
type Slot struct {
	dict  *Dict
	key   string
	hash  int64
	place int // where the key was, or -1, when the dict's count of insertions was added
	added int
}

// Slot prepares a key for repeated use.
func (d *Dict) Slot(key string) *Slot {
	return &Slot{dict: d, key: key, hash: hashString(key), added: -1}
}

// entry returns the key's entry, or nil. Entries move only when a key is added.
func (s *Slot) entry() *dictEntry {
	d := s.dict
	if s.added != d.added {
		s.place, s.added = d.findStr(s.key, s.hash), d.added
	}
	if s.place < 0 || s.place >= len(d.entries) || d.entries[s.place].key == nil {
		return nil
	}
	return &d.entries[s.place]
}

// Get returns the key's value, or nil.
func (s *Slot) Get() Value {
	if e := s.entry(); e != nil {
		return e.value
	}
	return nil
}

// Set sets the key's value.
func (s *Slot) Set(v Value) {
	if e := s.entry(); e != nil {
		e.value = v
	} else {
		s.dict.add(s.hash, Str(s.key), v)
	}
}
