// Package hashlib is Python's hashlib module.
package hashlib

import (
	"crypto/pbkdf2"
	"hash"

	"golang.org/x/crypto/blake2b"
	"golang.org/x/crypto/blake2s"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/derived"
	"github.com/starflow-etl/starflow/starlib/internal/digest"
)

// Module builds hashlib.
func Module(m *py.Module) {
	for name, start := range digest.Algorithms() {
		m.Func(name+"(string=b'', *, usedforsecurity=True)", func(_ *py.Thread, a py.Args) py.Value {
			return (&digest.Hash{Name: name, Start: start}).Update(a[0])
		})
	}
	m.Func("new(name, data=b'', *, usedforsecurity=True)", func(t *py.Thread, a py.Args) py.Value {
		name := t.ToStr(a[0])
		if name != "blake2b" && name != "blake2s" {
			name, _ = digest.Named(name)
		}
		return t.CallMethod(m, name, a[1])
	})
	const blake2Options = ", key=b'', !salt=b'', !person=b'', usedforsecurity=True)"
	m.Func("blake2b(data=b'', /, *, digest_size=64"+blake2Options, func(t *py.Thread, a py.Args) py.Value {
		size := t.ToInt(a[1])
		if size < 1 || size > blake2b.Size {
			panic(py.ValueError.Errorf("digest_size must be between 1 and %d bytes", blake2b.Size))
		}
		return keyed(t, "blake2b", blake2b.Size, a, func(key []byte) (hash.Hash, error) { return blake2b.New(size, key) })
	})
	m.Func("blake2s(data=b'', /, *, !digest_size=32"+blake2Options, func(t *py.Thread, a py.Args) py.Value {
		return keyed(t, "blake2s", blake2s.Size, a, blake2s.New256)
	})
	m.Func("pbkdf2_hmac(hash_name, password, salt, iterations, dklen=None)", deriveKey)
	m.Lacks("algorithms_available algorithms_guaranteed file_digest scrypt shake_128 shake_256")
}

func keyed(t *py.Thread, name string, maxKey int, a py.Args, start func(key []byte) (hash.Hash, error)) py.Value {
	key := t.ToBytes(a[2])
	return (&digest.Hash{Name: name, Key: key, Start: func() hash.Hash {
		h, err := start(key)
		if err != nil {
			panic(py.ValueError.Errorf("maximum key length is %d bytes", maxKey))
		}
		return h
	}}).Update(a[0])
}

func deriveKey(t *py.Thread, a py.Args) py.Value {
	_, start := digest.Named(t.ToStr(a[0]))
	password, salt, iterations, size := t.ToBytes(a[1]), t.ToBytes(a[2]), t.ToInt(a[3]), start().Size()
	if !py.IsNone(a[4]) {
		size = t.ToInt(a[4])
	}
	if iterations < 1 {
		panic(py.ValueError.Errorf("iteration value must be greater than 0."))
	}
	py.CheckSize(size, 1)
	key, err := pbkdf2.Key(start, string(password), salt, iterations, size)
	if err != nil {
		panic(py.ValueError.Errorf("key length must be greater than 0."))
	}
	if t.Secrets().Holds(string(password)) || t.Secrets().Holds(string(salt)) {
		derived.Digest(t, key)
	}
	return py.Bytes(key)
}
