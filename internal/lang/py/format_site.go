package py

import "strconv"

// FormatSite is a field of an f-string whose specification is a constant. It parses that once.
type FormatSite struct {
	Text string

	spec *Spec
}

// Append appends format(v, s.Text).
func (s *FormatSite) Append(t *Thread, out []byte, v Value) []byte {
	switch n := v.(type) {
	case Str:
		if s.Text == "" {
			return append(out, n...)
		}
	case Int:
		if s.Text == "" {
			return strconv.AppendInt(out, int64(n), 10)
		}
		return s.parsed(v).appendInt(t, out, n)
	case Float:
		if s.Text != "" {
			return s.parsed(v).appendFloat(out, n)
		}
	}
	return append(out, t.Format(v, s.Text)...)
}

func (s *FormatSite) parsed(v Value) *Spec {
	if s.spec == nil {
		s.spec = new(ParseSpec(s.Text, v))
	}
	return s.spec
}

// isPlain reports whether a specification has no more than a width, a precision and a type.
func (s *Spec) isPlain() bool {
	return s.Align == 0 && s.Sign == 0 && !s.PositiveZero && !s.Alternate && s.Grouping == 0
}

func (s *Spec) appendInt(t *Thread, out []byte, n Int) []byte {
	const longest = 20
	if n < 0 || !s.isPlain() || s.Precision >= 0 || s.Width > longest || s.Type != 0 && s.Type != 'd' {
		return append(out, formatInt(t, n, *s)...)
	}
	digits := strconv.AppendInt(make([]byte, 0, longest), int64(n), 10)
	for range s.Width - len(digits) {
		out = append(out, byte(s.Fill))
	}
	return append(out, digits...)
}

func (s *Spec) appendFloat(out []byte, f Float) []byte {
	if !f.finite() || !s.isPlain() || s.Precision < 0 || s.Width > 0 || s.Type != 'f' {
		return append(out, formatFloat(float64(f), *s)...)
	}
	return strconv.AppendFloat(out, float64(f), 'f', s.Precision, 64)
}
