package random

import (
	"math/big"
	"slices"
)

// twister is the Mersenne Twister MT19937, which CPython uses and Go's library lacks.
type twister struct {
	state [twisterSize]uint32
	used  int
}

const twisterSize = 624

// newTwister starts from a number that is not negative, as CPython does.
func newTwister(seed *big.Int) *twister {
	key := make([]uint32, max((seed.BitLen()+31)/32, 1))
	digits := seed.Bytes()
	slices.Reverse(digits)
	for i, digit := range digits {
		key[i/4] |= uint32(digit) << (i % 4 * 8)
	}
	m := &twister{used: twisterSize}
	scatter := func(i int, by uint32) uint32 { return (m.state[i-1] ^ m.state[i-1]>>30) * by }
	m.state[0] = 19650218
	for i := 1; i < twisterSize; i++ {
		m.state[i] = scatter(i, 1812433253) + uint32(i)
	}
	at := 1
	stir := func(by, add uint32) {
		m.state[at] = (m.state[at] ^ scatter(at, by)) + add
		at++
		if at == twisterSize {
			m.state[0], at = m.state[twisterSize-1], 1
		}
	}
	for step := range max(twisterSize, len(key)) {
		stir(1664525, key[step%len(key)]+uint32(step%len(key)))
	}
	for range twisterSize - 1 {
		stir(1566083941, -uint32(at))
	}
	m.state[0] = 1 << 31
	return m
}

// Uint32 returns the next word.
func (m *twister) Uint32() uint32 {
	if m.used == twisterSize {
		for i := range m.state {
			pair := m.state[i]&(1<<31) | m.state[(i+1)%twisterSize]&(1<<31-1)
			m.state[i] = m.state[(i+397)%twisterSize] ^ pair>>1 ^ (pair&1)*0x9908b0df
		}
		m.used = 0
	}
	word := m.state[m.used]
	m.used++
	word ^= word >> 11
	word ^= word << 7 & 0x9d2c5680
	word ^= word << 15 & 0xefc60000
	return word ^ word>>18
}
