package cursor

import (
	"math/big"
	"strconv"
	"time"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/values"
)

// Gap is how far a value lies behind a cursor.
type Gap struct {
	// Size is in seconds if IsTime.
	Size   float64 `json:"size"`
	IsTime bool    `json:"is_time"`
}

// Behind measures from a group's stored cursor back to a value, which may be
// text that spells one. It reports false where the two cannot be compared.
func (s *Set) Behind(name string, value any) (Gap, bool) {
	stored := s.Stored(name)
	if text, ok := stored.(string); ok {
		stored, _ = typed(text, "")
	}
	if text, ok := value.(string); ok {
		value, _ = typed(text, "")
	}
	from, fromPlaced := position(stored)
	to, toPlaced := position(s.like(s.local(value), stored))
	isTime := values.Kind(stored) != "number"
	if !fromPlaced || !toPlaced || isTime == (values.Kind(value) == "number") {
		return Gap{}, false
	}
	size, _ := from.Sub(from, to).Float64()
	if isTime {
		size /= float64(time.Second)
	}
	return Gap{max(size, 0), isTime}, true
}

// String writes the gap as incremental.lookback takes it.
func (g Gap) String() string {
	if !g.IsTime {
		return strconv.FormatFloat(g.Size, 'f', -1, 64)
	}
	const century = 100 * 365 * units.Day // well inside what a Duration holds
	return units.Duration(time.Duration(min(g.Size, century.Seconds()) * float64(time.Second)))
}

// Between measures from a point back to another. It is zero where the two cannot be compared.
func (s *Scale) Between(later, earlier Point) Gap {
	switch {
	case later.Class != earlier.Class || s.Compare(later, earlier) <= 0:
	case later.Class == Time:
		return Gap{Size: s.instant(later).Sub(s.instant(earlier)).Seconds(), IsTime: true}
	case later.Class == Number:
		size, _ := new(big.Rat).Sub(later.rational(), earlier.rational()).Float64()
		return Gap{Size: size}
	}
	return Gap{}
}

// Reach is incremental.lookback, or zero.
func (s *Scale) Reach() Gap {
	if s.Lookback == "" {
		return Gap{}
	}
	amount, isTime, _ := s.lookback() // the settings are valid
	size, _ := amount.Float64()
	if isTime {
		size /= float64(time.Second)
	}
	return Gap{size, isTime}
}
