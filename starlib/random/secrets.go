package random

import (
	"crypto/rand"
	"encoding/base64"
	"encoding/hex"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

const tokenSize = 32

// SecretsModule builds secrets.
func SecretsModule(m *py.Module) {
	t, source := m.Thread, &generator{class: systemType}
	m.Add(systemType)
	m.Set("DEFAULT_ENTROPY", py.Int(tokenSize))
	m.Set("choice", t.GetAttr(source, "choice"))
	m.Set("randbits", t.GetAttr(source, "getrandbits"))
	m.Set("compare_digest", t.GetAttr(t.Import("hmac"), "compare_digest"))
	m.Func("randbelow(exclusive_upper_bound)", func(t *py.Thread, a py.Args) py.Value {
		if !t.Less(py.Int(0), a[0]) {
			panic(py.ValueError.Errorf("Upper bound must be positive."))
		}
		return py.NewBig(source.below(t, t.ToBig(a[0])))
	})
	m.Func("token_bytes(nbytes=None)", func(t *py.Thread, a py.Args) py.Value { return py.Bytes(token(t, a[0])) })
	m.Func("token_hex(nbytes=None)", func(t *py.Thread, a py.Args) py.Value { return py.Str(hex.EncodeToString(token(t, a[0]))) })
	m.Func("token_urlsafe(nbytes=None)", func(t *py.Thread, a py.Args) py.Value {
		return py.Str(base64.RawURLEncoding.EncodeToString(token(t, a[0])))
	})
	m.Lacks("")
}

func token(t *py.Thread, size py.Value) []byte {
	count := tokenSize
	if !py.IsNone(size) {
		count = t.ToInt(size)
	}
	if count < 0 {
		panic(py.ValueError.Errorf("negative argument not allowed"))
	}
	t.Reserve(count, 1)
	data := make([]byte, count)
	_, _ = rand.Read(data) // never fails
	return data
}
