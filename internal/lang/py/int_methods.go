package py

import (
	"math/big"
	"math/bits"
	"slices"
)

func (Int) Define(c *Type) {
	d := Members[Value](c)
	d.New("(x=0, /, base=?)", func(t *Thread, a Args) Value {
		if a[1] != nil {
			return t.parseInt(a[0], t.ToInt(a[1]))
		}
		return t.Int(a[0])
	})
	d.Method("bit_length()", func(t *Thread, n Value, _ Args) Value { return Int(t.ToBig(n).BitLen()) })
	d.Method("bit_count()", func(t *Thread, n Value, _ Args) Value {
		count := 0
		for _, word := range t.ToBig(n).Bits() {
			count += bits.OnesCount(uint(word))
		}
		return Int(count)
	})
	d.Method("to_bytes(length=1, byteorder='big', *, signed=False)", intToBytes)
	d.ClassMethod("from_bytes(bytes, byteorder='big', *, signed=False)", func(t *Thread, _ *Type, a Args) Value {
		data := inByteOrder([]byte(t.bytesFrom(a[0])), t.ToStr(a[1]))
		n := new(big.Int).SetBytes(data)
		if t.Truth(a[2]) && len(data) > 0 && data[0] >= 0x80 {
			n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(8*len(data))))
		}
		return NewBig(n)
	})
	d.Method("is_integer()", func(*Thread, Value, Args) Value { return True })
	d.Method("as_integer_ratio()", func(t *Thread, n Value, _ Args) Value { return Tuple{t.ToIndex(n), Int(1)} })
	d.Method("conjugate()", func(t *Thread, n Value, _ Args) Value { return t.ToIndex(n) })
	d.Property("real", (*Thread).ToIndex)
	d.Property("numerator", (*Thread).ToIndex)
	d.Property("imag", func(*Thread, Value) Value { return Int(0) })
	d.Property("denominator", func(*Thread, Value) Value { return Int(1) })
	d.Lacks(numpyScalar)
}

// numpyScalar are attributes of the NumPy numbers that pandas gives where we give an int or a float.
const numpyScalar = "item astype round dtype tolist"

func inByteOrder(data []byte, order string) []byte {
	if order == "little" {
		slices.Reverse(data)
	} else if order != "big" {
		panic(ValueError.Errorf("byteorder must be either 'little' or 'big'"))
	}
	return data
}

func intToBytes(t *Thread, self Value, a Args) Value {
	n, length, signed := t.ToBig(self), t.ToInt(a[0]), t.Truth(a[2])
	if length < 0 {
		panic(ValueError.Errorf("length argument must be non-negative"))
	}
	CheckSize(length, 1)
	size := n.BitLen()
	if n.Sign() < 0 {
		if !signed {
			panic(OverflowError.Errorf("can't convert negative int to unsigned"))
		}
		size = new(big.Int).Not(n).BitLen()
		n = new(big.Int).Add(n, new(big.Int).Lsh(big.NewInt(1), uint(8*length)))
	}
	if signed && size > 0 {
		size++
	}
	if size > 8*length {
		panic(OverflowError.Errorf("int too big to convert"))
	}
	return Bytes(inByteOrder(n.FillBytes(make([]byte, length)), t.ToStr(a[1])))
}

type boolDefiner struct{}

func (boolDefiner) Define(c *Type) {
	d := Members[Bool](c)
	d.New("(x=False, /)", func(t *Thread, a Args) Value { return Bool(t.Truth(a[0])) })
	d.Lacks("")
}
