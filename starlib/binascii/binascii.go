// Package binascii is Python's binascii module.
package binascii

import (
	"encoding/base64"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/bintext"
	"github.com/starflow-etl/starflow/starlib/internal/derived"
)

// Module builds binascii.
func Module(m *py.Module) {
	m.Add(bintext.Error)
	m.Func("hexlify(data, sep=?, bytes_per_sep=1)", func(t *py.Thread, a py.Args) py.Value {
		data, layout := t.ToBytes(a[0]), a[1:]
		if a[1] == nil {
			layout = nil
		}
		return derived.Bytes(t, data, []byte(t.ToStr(t.CallMethod(py.Bytes(data), "hex", layout...))))
	})
	m.Func("unhexlify(hexstr, /)", func(t *py.Thread, a py.Args) py.Value {
		encoded := bintext.Encoded(t, a[0])
		return derived.Bytes(t, encoded, bintext.Hex(encoded))
	})
	m.Alias("b2a_hex", "hexlify")
	m.Alias("a2b_hex", "unhexlify")
	m.Func("b2a_base64(data, /, *, newline=True)", func(t *py.Thread, a py.Args) py.Value {
		data := t.ToBytes(a[0])
		encoded := base64.StdEncoding.AppendEncode(nil, data)
		if t.Truth(a[1]) {
			encoded = append(encoded, '\n')
		}
		return derived.Bytes(t, data, encoded)
	})
	m.Func("a2b_base64(data, /, *, strict_mode=False)", func(t *py.Thread, a py.Args) py.Value {
		encoded := bintext.Encoded(t, a[0])
		return derived.Bytes(t, encoded, bintext.Base64(encoded, t.Truth(a[1])))
	})
	m.Set("crc32", m.Thread.GetAttr(m.Thread.Import("zlib"), "crc32"))
	m.Lacks("Incomplete a2b_qp a2b_uu b2a_qp b2a_uu crc_hqx")
}
