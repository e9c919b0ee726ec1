// Package digest is the hash objects of hashlib and hmac.
package digest

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha3"
	"crypto/sha512"
	"encoding/hex"
	"hash"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/derived"
)

// Algorithms returns the hash functions by hashlib's names for them.
func Algorithms() map[string]func() hash.Hash {
	return map[string]func() hash.Hash{
		"md5": md5.New, "sha1": sha1.New, "sha224": sha256.New224, "sha256": sha256.New, "sha384": sha512.New384, "sha512": sha512.New,
		"sha3_224": func() hash.Hash { return sha3.New224() }, "sha3_256": func() hash.Hash { return sha3.New256() },
		"sha3_384": func() hash.Hash { return sha3.New384() }, "sha3_512": func() hash.Hash { return sha3.New512() },
	}
}

// Named finds a hash function by a name such as "SHA-256", and gives hashlib's own name for it.
func Named(name string) (string, func() hash.Hash) {
	own := strings.NewReplacer("sha-", "sha", "-", "_").Replace(strings.ToLower(name))
	start := Algorithms()[own]
	if start == nil {
		panic(py.Unsupported("the hash type %s", name))
	}
	return own, start
}

// Hash is a hash or HMAC object. It keeps its input, so as to tell whether that holds a secret.
type Hash struct {
	py.Base
	Name string
	// Start makes the Go hash, with any key already in it.
	Start func() hash.Hash
	Key   []byte

	input []byte
	// state and secret cover the first summed bytes of input, and the key.
	state  hash.Hash
	summed int
	secret bool
}

// overlap is how much earlier input is searched again, for a secret that spans two updates.
const overlap = 4096

var hashType = py.NewType("_hashlib.HASH", (*Hash)(nil))

// Update adds data and returns h.
func (h *Hash) Update(data py.Value) *Hash {
	if py.IsInstance(data, py.StrType) {
		panic(py.TypeError.Errorf("Strings must be encoded before hashing"))
	}
	more, ok := py.As[py.Bytes](data)
	if !ok {
		panic(py.TypeError.Errorf("object supporting the buffer API required"))
	}
	h.input = append(h.input, more...)
	return h
}

// Sum returns the digest, which is masked if it was made from a secret.
func (h *Hash) Sum(t *py.Thread) []byte {
	if h.state == nil {
		h.state, h.summed = h.Start(), 0
	}
	h.state.Write(h.input[h.summed:])
	h.secret = h.secret || t.Secrets().Holds(string(h.Key)) || t.Secrets().Holds(string(h.input[max(h.summed-overlap, 0):]))
	h.summed = len(h.input)
	sum := h.state.Sum(nil)
	if h.secret {
		derived.Digest(t, sum)
	}
	return sum
}

func (*Hash) Class() *py.Type { return hashType }

func (*Hash) Define(c *py.Type) {
	d := py.Members[*Hash](c)
	d.Method("update(msg)", func(_ *py.Thread, h *Hash, a py.Args) py.Value {
		h.Update(a[0])
		return py.None
	})
	d.Method("digest()", func(t *py.Thread, h *Hash, _ py.Args) py.Value { return py.Bytes(h.Sum(t)) })
	d.Method("hexdigest()", func(t *py.Thread, h *Hash, _ py.Args) py.Value { return py.Str(hex.EncodeToString(h.Sum(t))) })
	d.Method("copy()", func(_ *py.Thread, h *Hash, _ py.Args) py.Value {
		clone := *h
		clone.input, clone.state = slices.Clone(h.input), nil
		return &clone
	})
	d.Property("name", func(_ *py.Thread, h *Hash) py.Value { return py.Str(h.Name) })
	d.Property("digest_size", func(_ *py.Thread, h *Hash) py.Value { return py.Int(h.Start().Size()) })
	d.Property("block_size", func(_ *py.Thread, h *Hash) py.Value { return py.Int(h.Start().BlockSize()) })
	d.Lacks("")
}
