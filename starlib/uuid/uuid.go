// Package uuid is Python's uuid module.
package uuid

import (
	"bytes"
	"crypto/md5"
	"crypto/rand"
	"crypto/sha1"
	"encoding/hex"
	"fmt"
	"hash"
	"math/big"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

type uuid struct {
	py.Base
	id [16]byte
}

var uuidType = py.NewType("uuid.UUID", (*uuid)(nil))

const rfc4122 = "specified in RFC 4122"

// Module builds uuid.
func Module(m *py.Module) {
	m.Add(uuidType)
	m.Set("RFC_4122", py.Str(rfc4122))
	for name, digit := range map[string]string{"DNS": "0", "URL": "1", "OID": "2", "X500": "4"} {
		m.Set("NAMESPACE_"+name, fromHex(m.Thread, py.Str("6ba7b81"+digit+"-9dad-11d1-80b4-00c04fd430c8")))
	}
	for version, start := range map[int]func() hash.Hash{3: md5.New, 5: sha1.New} {
		m.Func(fmt.Sprintf("uuid%d(namespace, name)", version), func(t *py.Thread, a py.Args) py.Value {
			name := a[1]
			if text, ok := py.As[py.Str](name); ok {
				name = py.Bytes(text)
			}
			h := start()
			h.Write(t.ToBytes(t.Binary(py.Add, t.GetAttr(a[0], "bytes"), name)))
			return (&uuid{id: [16]byte(h.Sum(nil))}).withVersion(version)
		})
	}
	m.Func("uuid4()", func(*py.Thread, py.Args) py.Value {
		u := &uuid{}
		_, _ = rand.Read(u.id[:]) // never fails
		return u.withVersion(4)
	})
	m.Lacks("RESERVED_FUTURE RESERVED_MICROSOFT RESERVED_NCS SafeUUID getnode uuid1")
}

func (u *uuid) withVersion(version int) *uuid {
	u.id[6], u.id[8] = u.id[6]&0x0f|byte(version)<<4, u.id[8]&0x3f|0x80
	return u
}

func fromHex(t *py.Thread, text py.Value) *uuid {
	digits := t.ToStr(t.CallMethod(text, "replace", py.Str("urn:"), py.Str("")))
	digits = strings.ReplaceAll(strings.Trim(strings.ReplaceAll(digits, "uuid:", ""), "{}"), "-", "")
	if t.Len(py.Str(digits)) != 32 {
		panic(py.ValueError.Errorf("badly formed hexadecimal UUID string"))
	}
	return fromInt(t.ToBig(t.Call(py.IntType, py.Str(digits), py.Int(16))))
}

func fromInt(n *big.Int) *uuid {
	if n.Sign() < 0 || n.BitLen() > 128 {
		panic(py.ValueError.Errorf("int is out of range (need a 128-bit value)"))
	}
	return &uuid{id: [16]byte(n.FillBytes(make([]byte, 16)))}
}

func fromBytes(data []byte, argument string) *uuid {
	if len(data) != 16 {
		panic(py.ValueError.Errorf("%s is not a 16-char string", argument))
	}
	return &uuid{id: [16]byte(data)}
}

// swapped changes the byte order of the first three fields, as SQL Server stores them.
func (u *uuid) swapped() *uuid {
	other := *u
	slices.Reverse(other.id[:4])
	slices.Reverse(other.id[4:6])
	slices.Reverse(other.id[6:8])
	return &other
}

func construct(t *py.Thread, a py.Args) py.Value {
	var u *uuid
	switch {
	case len(slices.DeleteFunc(slices.Clone(a[:5]), py.IsNone)) != 1:
		panic(py.TypeError.Errorf("one of the hex, bytes, bytes_le, fields, or int arguments must be given"))
	case !py.IsNone(a[0]):
		u = fromHex(t, a[0])
	case !py.IsNone(a[1]):
		u = fromBytes(t.ToBytes(a[1]), "bytes")
	case !py.IsNone(a[2]):
		u = fromBytes(t.ToBytes(a[2]), "bytes_le").swapped()
	default:
		u = fromInt(t.ToBig(a[4]))
	}
	if py.IsNone(a[5]) {
		return u
	}
	if version := t.ToInt(a[5]); version >= 1 && version <= 5 {
		return u.withVersion(version)
	}
	panic(py.ValueError.Errorf("illegal version number"))
}

func (u *uuid) integer() py.Value            { return py.NewBig(new(big.Int).SetBytes(u.id[:])) }
func (*uuid) Class() *py.Type                { return uuidType }
func (u *uuid) ToInt(*py.Thread) py.Value    { return u.integer() }
func (u *uuid) HashValue(t *py.Thread) int64 { return t.Hash(u.integer()) }
func (u *uuid) Repr(t *py.Thread) string     { return "UUID('" + u.Str(t) + "')" }
func (u *uuid) Plain(t *py.Thread) any       { return u.Str(t) }

func (u *uuid) Str(*py.Thread) string {
	return fmt.Sprintf("%x-%x-%x-%x-%x", u.id[:4], u.id[4:6], u.id[6:8], u.id[8:10], u.id[10:])
}

func (u *uuid) Compare(_ *py.Thread, op py.Op, other py.Value) py.Value {
	if other, ok := py.As[*uuid](other); ok {
		return op.Holds(bytes.Compare(u.id[:], other.id[:]))
	}
	return nil
}

func (*uuid) Define(c *py.Type) {
	d := py.Members[*uuid](c)
	d.New("(hex=None, bytes=None, bytes_le=None, !fields=None, int=None, version=None)", construct)
	d.Property("hex", func(_ *py.Thread, u *uuid) py.Value { return py.Str(hex.EncodeToString(u.id[:])) })
	d.Property("int", func(_ *py.Thread, u *uuid) py.Value { return u.integer() })
	d.Property("bytes", func(_ *py.Thread, u *uuid) py.Value { return py.Bytes(u.id[:]) })
	d.Property("bytes_le", func(_ *py.Thread, u *uuid) py.Value { return py.Bytes(u.swapped().id[:]) })
	d.Property("urn", func(t *py.Thread, u *uuid) py.Value { return py.Str("urn:uuid:" + u.Str(t)) })
	d.Property("version", func(_ *py.Thread, u *uuid) py.Value {
		if u.id[8]>>6 != 2 {
			return py.None
		}
		return py.Int(u.id[6] >> 4)
	})
	d.Property("variant", func(_ *py.Thread, u *uuid) py.Value {
		const ncs = "reserved for NCS compatibility"
		return [...]py.Str{ncs, ncs, ncs, ncs, rfc4122, rfc4122, "reserved for Microsoft compatibility", "reserved for future definition"}[u.id[8]>>5]
	})
	fields := func(u *uuid) (numbers py.Tuple) {
		for _, part := range [][]byte{u.id[:4], u.id[4:6], u.id[6:8], u.id[8:9], u.id[9:10], u.id[10:]} {
			numbers = append(numbers, py.NewBig(new(big.Int).SetBytes(part)))
		}
		return numbers
	}
	d.Property("fields", func(_ *py.Thread, u *uuid) py.Value { return fields(u) })
	for i, name := range strings.Fields("time_low time_mid time_hi_version clock_seq_hi_variant clock_seq_low node") {
		d.Property(name, func(_ *py.Thread, u *uuid) py.Value { return fields(u)[i] })
	}
	d.Lacks("clock_seq is_safe time")
}
