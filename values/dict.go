package values

import "iter"

// Dict maps text keys to values and remembers the order of insertion.
// The zero Dict is empty and ready to use; a nil *Dict reads as empty.
type Dict struct {
	keys  []string
	items map[string]any
}

// Set adds key at the end, or replaces its value in place.
func (d *Dict) Set(key string, value any) {
	if d.items == nil {
		d.items = map[string]any{}
	}
	if _, ok := d.items[key]; !ok {
		d.keys = append(d.keys, key)
	}
	d.items[key] = value
}

// Get returns the value of key, and whether it is present.
func (d *Dict) Get(key string) (any, bool) {
	if d == nil {
		return nil, false
	}
	value, ok := d.items[key]
	return value, ok
}

// Keys returns the keys in order. The caller must not change the slice.
func (d *Dict) Keys() []string {
	if d == nil {
		return nil
	}
	return d.keys
}

// Len returns the number of keys.
func (d *Dict) Len() int { return len(d.Keys()) }

// All yields the keys and their values in order.
func (d *Dict) All() iter.Seq2[string, any] {
	return func(yield func(string, any) bool) {
		for _, key := range d.Keys() {
			if !yield(key, d.items[key]) {
				return
			}
		}
	}
}

// MarshalJSON writes the dict as [JSON] does.
func (d *Dict) MarshalJSON() ([]byte, error) { return JSON(d), nil }
