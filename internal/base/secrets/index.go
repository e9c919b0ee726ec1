package secrets

import "slices"

// span is a range of bytes.
type span struct{ start, end int }

// index finds many texts at once. At each place it tries one look-up for each
// length of the texts that start with the bytes there, however many they are.
type index struct {
	texts map[string]bool
	// lengths is keyed by the first MinLength bytes, and in ascending order.
	lengths map[string][]int
	// starts has a bit for each pair of first bytes, which rules most places out.
	starts [1 << 16 / 64]uint64
}

func startBit(text string) (word int, bit uint64) {
	pair := int(text[0])<<8 | int(text[1])
	return pair / 64, 1 << (pair % 64)
}

func (x *index) add(text string) {
	if len(text) < MinLength {
		return
	}
	if x.texts == nil {
		x.texts, x.lengths = map[string]bool{}, map[string][]int{}
	}
	x.texts[text] = true
	head := text[:MinLength]
	if at, known := slices.BinarySearch(x.lengths[head], len(text)); !known {
		x.lengths[head] = slices.Insert(x.lengths[head], at, len(text))
	}
	word, bit := startBit(text)
	x.starts[word] |= bit
}

// find returns the longest match at each place, in order. They may overlap.
func (x *index) find(text string) []span {
	var spans []span
	for i := 0; x.texts != nil && i+MinLength <= len(text); i++ {
		if word, bit := startBit(text[i:]); x.starts[word]&bit == 0 {
			continue
		}
		for _, length := range slices.Backward(x.lengths[text[i:i+MinLength]]) {
			if i+length <= len(text) && x.texts[text[i:i+length]] {
				spans = append(spans, span{i, i + length})
				break
			}
		}
	}
	return spans
}
