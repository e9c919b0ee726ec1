package py

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
	"unicode"
)

func boolInt(b Bool) Int {
	if b {
		return 1
	}
	return 0
}

// bigOf takes an Int or a *BigInt.
func bigOf(n Value) *big.Int {
	if small, ok := n.(Int); ok {
		return big.NewInt(int64(small))
	}
	return n.(*BigInt).n
}

// exactFloat bounds the integers that every float64 operation takes exactly.
const exactFloat = 1 << 53

// smallBinary is the fast path. It returns nil where the result needs more care.
func smallBinary(op Op, x, y Int) Value {
	if z, ok := x.Compute(op, y); ok {
		return z
	}
	if op == Div && y != 0 && max(x, y) <= exactFloat && min(x, y) >= -exactFloat {
		return Float(x) / Float(y)
	}
	return nil
}

// Compute is `n op m` where that is plainly an Int. ok is false where it needs more care.
func (n Int) Compute(op Op, m Int) (result Int, ok bool) {
	switch op {
	case Add:
		return n + m, (n+m > n) == (m > 0)
	case Sub:
		return n - m, (n-m < n) == (m > 0)
	case Mul:
		high, low := bits.Mul64(uint64(max(n, -n)), uint64(max(m, -m)))
		return n * m, high == 0 && low <= math.MaxInt64
	case FloorDiv, Mod:
		if m == 0 || m == -1 {
			return 0, false
		}
		quotient, rest := n/m, n%m
		if rest != 0 && (rest < 0) != (m < 0) {
			quotient, rest = quotient-1, rest+m
		}
		if op == Mod {
			return rest, true
		}
		return quotient, true
	case And:
		return n & m, true
	case Or:
		return n | m, true
	case Xor:
		return n ^ m, true
	case RShift:
		if m >= 0 {
			return n >> m, true
		}
	case LShift:
		if m >= 0 && m < 63 {
			return n << m, n<<m>>m == n
		}
	}
	return 0, false
}

func intBinary(t *Thread, op Op, self, other Value, reflected bool) Value {
	if other = AsInteger(other); other == nil {
		return nil
	}
	if reflected {
		self, other = other, self
	}
	if x, ok := self.(Int); ok && is[Int](other) {
		if v := smallBinary(op, x, other.(Int)); v != nil {
			return v
		}
	}
	x, y, z := bigOf(self), bigOf(other), new(big.Int)
	switch op {
	case Add:
		z.Add(x, y)
	case Sub:
		z.Sub(x, y)
	case Mul:
		z.Mul(x, y)
	case Div:
		return trueDivide(x, y)
	case FloorDiv, Mod, DivMod:
		return floorDivide(op, x, y)
	case Pow:
		if y.Sign() < 0 {
			return Float(powFloat(t.ToFloat(self), t.ToFloat(other)))
		}
		if x.BitLen() > 1 {
			CheckSize(t.sliceIndex(other, 0)/8, x.BitLen())
		}
		z.Exp(x, y, nil)
	case LShift, RShift:
		count := t.sliceIndex(other, 0)
		if count < 0 {
			panic(ValueError.Errorf("negative shift count"))
		}
		if op == RShift || x.Sign() == 0 {
			z.Rsh(x, uint(count))
		} else {
			CheckSize(count/8, 1)
			z.Lsh(x, uint(count))
		}
	case And:
		z.And(x, y)
	case Or:
		z.Or(x, y)
	case Xor:
		z.Xor(x, y)
	default:
		return nil
	}
	return NewBig(z)
}

func trueDivide(x, y *big.Int) Value {
	if y.Sign() == 0 {
		panic(ZeroDivisionError.Errorf("division by zero"))
	}
	f, _ := new(big.Rat).SetFrac(x, y).Float64()
	if math.IsInf(f, 0) {
		panic(OverflowError.Errorf("integer division result too large for a float"))
	}
	if x.Sign() == 0 {
		f = math.Copysign(0, float64(y.Sign()))
	}
	return Float(f)
}

func floorDivide(op Op, x, y *big.Int) Value {
	if y.Sign() == 0 && op == Mod {
		panic(ZeroDivisionError.Errorf("integer modulo by zero"))
	} else if y.Sign() == 0 {
		panic(ZeroDivisionError.Errorf("integer division or modulo by zero"))
	}
	quotient, rest := new(big.Int).QuoRem(x, y, new(big.Int))
	if rest.Sign() != 0 && rest.Sign() != y.Sign() {
		quotient.Sub(quotient, big.NewInt(1))
		rest.Add(rest, y)
	}
	return pickDivision(op, NewBig(quotient), NewBig(rest))
}

func pickDivision(op Op, quotient, rest Value) Value {
	switch op {
	case FloorDiv:
		return quotient
	case Mod:
		return rest
	}
	return Tuple{quotient, rest}
}

func intUnary(op Op, n *big.Int) Value {
	switch op {
	case Neg:
		n = new(big.Int).Neg(n)
	case Invert:
		n = new(big.Int).Not(n)
	case Abs:
		n = new(big.Int).Abs(n)
	}
	return NewBig(n)
}

func intCompare(op Op, n *big.Int, other Value) Value {
	if other = AsInteger(other); other == nil {
		return nil
	}
	return op.Holds(n.Cmp(bigOf(other)))
}

func intRound(t *Thread, n, digits Value) Value {
	places := -t.sliceIndex(digits, 0)
	if places <= 0 {
		return n
	}
	return NewBig(roundToTens(new(big.Rat).SetInt(bigOf(n)), places))
}

// roundToTens rounds r to a multiple of 10**places, and a tie to the even one.
func roundToTens(r *big.Rat, places int) *big.Int {
	if places > r.Num().BitLen() {
		return new(big.Int)
	}
	unit := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(places)), nil)
	divisor := new(big.Int).Mul(unit, r.Denom())
	count, rest := new(big.Int).DivMod(r.Num(), divisor, new(big.Int))
	if half := rest.Lsh(rest, 1).Cmp(divisor); half > 0 || half == 0 && count.Bit(0) == 1 {
		count.Add(count, big.NewInt(1))
	}
	return count.Mul(count, unit)
}

func (n Int) Binary(t *Thread, op Op, other Value, reflected bool) Value {
	return intBinary(t, op, n, other, reflected)
}

func (n Int) Unary(_ *Thread, op Op) Value {
	if op == Neg && n != math.MinInt64 {
		return -n
	}
	return intUnary(op, bigOf(n))
}

func (n Int) Compare(_ *Thread, op Op, other Value) Value { return intCompare(op, bigOf(n), other) }
func (n Int) HashValue(*Thread) int64                     { return validHash(int64(n) % hashModulus) }
func (n Int) Bool(*Thread) bool                           { return n != 0 }
func (n Int) Repr(*Thread) string                         { return strconv.FormatInt(int64(n), 10) }
func (n Int) Format(t *Thread, spec string) string        { return formatInt(t, n, ParseSpec(spec, n)) }
func (n Int) ToFloat(*Thread) float64                     { return float64(n) }
func (n Int) Round(t *Thread, digits Value) Value         { return intRound(t, n, digits) }
func (n Int) Plain(*Thread) any                           { return int64(n) }

func (b *BigInt) Binary(t *Thread, op Op, other Value, reflected bool) Value {
	return intBinary(t, op, b, other, reflected)
}

func (b *BigInt) Unary(_ *Thread, op Op) Value                { return intUnary(op, b.n) }
func (b *BigInt) Compare(_ *Thread, op Op, other Value) Value { return intCompare(op, b.n, other) }
func (b *BigInt) HashValue(*Thread) int64                     { return HashRat(new(big.Rat).SetInt(b.n)) }
func (b *BigInt) Format(t *Thread, spec string) string        { return formatInt(t, b, ParseSpec(spec, b)) }
func (b *BigInt) Round(t *Thread, digits Value) Value         { return intRound(t, b, digits) }
func (b *BigInt) Plain(*Thread) any                           { return b.n }

// MaxDigits is CPython's limit on an int written in decimal.
const MaxDigits = 4300

func (b *BigInt) Repr(*Thread) string {
	if b.n.BitLen() < 4*MaxDigits {
		if text := b.n.String(); len(strings.TrimPrefix(text, "-")) <= MaxDigits {
			return text
		}
	}
	panic(ValueError.Errorf("Exceeds the limit (%d digits) for integer string conversion; "+
		"use sys.set_int_max_str_digits() to increase the limit", MaxDigits))
}

func (b *BigInt) ToFloat(*Thread) float64 {
	f, _ := b.n.Float64()
	if math.IsInf(f, 0) {
		panic(OverflowError.Errorf("int too large to convert to float"))
	}
	return f
}

// asciiNumber trims the text of a number, and gives digits of any script in ASCII.
func asciiNumber(text string) string {
	if isASCII(text) {
		return strings.Trim(text, asciiSpace)
	}
	return strings.Trim(strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII && IsSpace(r) {
			return ' '
		}
		if r <= unicode.MaxASCII || !unicode.IsDigit(r) {
			return r
		}
		zero := r // digits come in runs of ten
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		return '0' + (r-zero)%10
	}, text), asciiSpace)
}

// ParseInt is int(text, base). It returns nil if text is not a number.
func ParseInt(text string, base int) Value {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil && base == 10 {
		return Int(n)
	}
	digits := strings.ToLower(asciiNumber(text))
	negative := strings.HasPrefix(digits, "-")
	if negative || strings.HasPrefix(digits, "+") {
		digits = digits[1:]
	}
	prefixed := map[string]int{"0b": 2, "0o": 8, "0x": 16}[digits[:min(2, len(digits))]]
	switch {
	case prefixed != 0 && (base == 0 || base == prefixed):
		base, digits = prefixed, strings.TrimPrefix(digits[2:], "_")
	case base == 0 && strings.HasPrefix(digits, "0") && strings.Trim(digits, "0_") != "":
		return nil
	case base == 0:
		base = 10
	}
	if strings.ContainsAny(digits, "+-") || strings.Contains("_"+digits+"_", "__") {
		return nil
	}
	digits = strings.ReplaceAll(digits, "_", "")
	if len(digits) > MaxDigits && base&(base-1) != 0 {
		panic(ValueError.Errorf("Exceeds the limit (%d digits) for integer string conversion: value has %d digits; "+
			"use sys.set_int_max_str_digits() to increase the limit", MaxDigits, len(digits)))
	}
	if negative {
		digits = "-" + digits
	}
	if n, err := strconv.ParseInt(digits, base, 64); err == nil {
		return Int(n)
	}
	if n, ok := new(big.Int).SetString(digits, base); ok {
		return NewBig(n)
	}
	return nil
}

// Int is int(v).
func (t *Thread) Int(v Value) Value {
	if n, ok := t.special(v, "__int__"); ok {
		return t.ToIndex(n)
	}
	if inter, ok := As[Inter](v); ok {
		return inter.ToInt(t)
	}
	if n := t.asIndex(v); n != nil {
		return n
	}
	if _, ok := textOrBytes(v); !ok {
		panic(TypeError.Errorf("int() argument must be a string, a bytes-like object or a real number, not '%s'", TypeName(v)))
	}
	return t.parseInt(v, 10)
}

func (t *Thread) parseInt(v Value, base int) Value {
	text, ok := textOrBytes(v)
	if !ok {
		panic(TypeError.Errorf("int() can't convert non-string with explicit base"))
	}
	if base != 0 && base < 2 || base > 36 {
		panic(ValueError.Errorf("int() base must be >= 2 and <= 36, or 0"))
	}
	n := ParseInt(text, base)
	if n == nil {
		panic(ValueError.Errorf("invalid literal for int() with base %d: %.200s", base, t.Repr(Unwrap(v))))
	}
	return n
}

func textOrBytes(v Value) (string, bool) {
	switch v := Unwrap(v).(type) {
	case Str:
		return string(v), true
	case Bytes:
		return string(widen(v)), true
	}
	return "", false
}
