package random

import (
	"crypto/rand"
	"crypto/sha512"
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// generator is a Random or a SystemRandom.
type generator struct {
	py.Base
	class *py.Type
	// seeded is nil until the script gives a seed. Words then come from the system.
	seeded *twister
	// spare is the second of a pair that gauss made.
	spare *float64
}

func (g *generator) Class() *py.Type { return g.class }

func (g *generator) seed(t *py.Thread, v py.Value) {
	g.seeded, g.spare = nil, nil
	if !py.IsNone(v) && g.class != systemType {
		g.seeded = newTwister(seedNumber(t, v))
	}
}

func seedNumber(t *py.Thread, v py.Value) *big.Int {
	if text, ok := py.As[py.Str](v); ok {
		v = py.Bytes(text)
	}
	if data, ok := py.As[py.Bytes](v); ok {
		digest := sha512.Sum512([]byte(data))
		return new(big.Int).SetBytes(append([]byte(data), digest[:]...))
	}
	if py.IsInstance(v, py.FloatType) {
		return new(big.Int).SetUint64(uint64(t.Hash(v)))
	}
	if py.AsInteger(v) == nil {
		panic(py.TypeError.Errorf("The only supported seed types are: None,\nint, float, str, bytes, and bytearray."))
	}
	return new(big.Int).Abs(t.ToBig(v))
}

func (g *generator) word() uint32 {
	if g.seeded != nil {
		return g.seeded.Uint32()
	}
	var data [4]byte
	_, _ = rand.Read(data[:]) // never fails
	return binary.LittleEndian.Uint32(data[:])
}

// float has 53 random bits, and is at least 0 and below 1.
func (g *generator) float() float64 {
	high := uint64(g.word() >> 5)
	low := uint64(g.word() >> 6)
	return math.Ldexp(float64(high<<26|low), -53)
}

// bytes returns count random bits, the lowest byte first.
func (g *generator) bytes(t *py.Thread, count int) []byte {
	if count < 0 {
		panic(py.ValueError.Errorf("number of bits must be non-negative"))
	}
	t.Reserve(count/8, 1)
	var data []byte
	for left := count; left > 0; left -= 32 {
		data = binary.LittleEndian.AppendUint32(data, g.word()>>max(32-left, 0))
	}
	return data[:(count+7)/8]
}

func (g *generator) bits(t *py.Thread, count int) *big.Int {
	data := g.bytes(t, count)
	slices.Reverse(data)
	return new(big.Int).SetBytes(data)
}

// below returns a number from 0 up to a positive limit, by drawing again while it is too great.
func (g *generator) below(t *py.Thread, limit *big.Int) *big.Int {
	for {
		if n := g.bits(t, limit.BitLen()); n.Cmp(limit) < 0 {
			return n
		}
	}
}

// index is below for a length.
func (g *generator) index(t *py.Thread, length int) int {
	size := bits.Len(uint(length))
	for size <= 32 {
		if n := int(g.word() >> (32 - size)); n < length {
			return n
		}
	}
	return int(g.below(t, big.NewInt(int64(length))).Int64())
}
