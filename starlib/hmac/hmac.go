// Package hmac is Python's hmac module.
package hmac

import (
	"crypto/hmac"
	"hash"
	"unicode/utf8"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/digest"
)

// Module builds hmac.
func Module(m *py.Module) {
	m.Func("new(key, msg=None, digestmod='')", func(t *py.Thread, a py.Args) py.Value { return sign(t, a) })
	m.Alias("HMAC", "new")
	m.Func("digest(key, msg, digest)", func(t *py.Thread, a py.Args) py.Value { return py.Bytes(sign(t, a).Sum(t)) })
	m.Func("compare_digest(a, b, /)", func(t *py.Thread, a py.Args) py.Value {
		left, isText := py.As[py.Str](a[0])
		right, bothText := py.As[py.Str](a[1])
		if !isText || !bothText {
			return py.Bool(hmac.Equal(t.ToBytes(a[0]), t.ToBytes(a[1])))
		}
		if both := string(left + right); utf8.RuneCountInString(both) != len(both) {
			panic(py.TypeError.Errorf("comparing strings with non-ASCII characters is not supported"))
		}
		return py.Bool(hmac.Equal([]byte(left), []byte(right)))
	})
	m.Lacks("digest_size trans_36 trans_5C")
}

func sign(t *py.Thread, a py.Args) *digest.Hash {
	if _, ok := py.As[py.Bytes](a[0]); !ok {
		panic(py.TypeError.Errorf("key: expected bytes or bytearray, but got '%s'", py.TypeOf(a[0]).Name))
	}
	if !t.Truth(a[2]) {
		panic(py.TypeError.Errorf("Missing required argument 'digestmod'."))
	}
	algorithm := a[2]
	if py.IsInstance(algorithm, py.StrType) {
		algorithm = t.CallMethod(t.Import("hashlib"), "new", algorithm)
	} else {
		algorithm = t.Call(algorithm)
	}
	inner, ok := algorithm.(*digest.Hash)
	if !ok {
		panic(py.Unsupported("an HMAC over a %s", py.TypeName(algorithm)))
	}
	key := t.ToBytes(a[0])
	h := &digest.Hash{Name: "hmac-" + inner.Name, Key: key, Start: func() hash.Hash { return hmac.New(inner.Start, key) }}
	if !py.IsNone(a[1]) {
		h.Update(a[1])
	}
	return h
}
