package mysql

import (
	"bytes"
	"crypto/tls"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"slices"

	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
)

const (
	// These are capabilities.
	compressFlag = 0x20
	sslFlag      = 0x800
	// sslRequest is the size of the start of a login, which asks for TLS.
	sslRequest = 32
)

// login starts TLS and compression below the driver, so that the tap between them sees plain
// packets. The request for TLS is a packet that the driver does not know of, so
// until the login is done each that the driver sends is numbered anew.
type login struct {
	net.Conn
	// tls is nil where the connection stays plain.
	tls      *tls.Config
	compress bool
	password string

	// unread is the rest of the server's last packet.
	unread []byte
	// wantsPassword is set while the server waits for the password itself.
	started, wantsPassword, done bool
	// err is a failure of TLS, which the driver would report as a lost connection.
	err error
}

var sha256Plugin = []byte("sha256_password\x00")

// startLogin reads the server's greeting, and decides on TLS and compression.
func startLogin(socket net.Conn, config connstr.Config, host connstr.Host, compress bool) (*login, error) {
	l := &login{Conn: socket, password: config.Password}
	if err := l.readPacket(); err != nil {
		return nil, err
	}
	// The greeting is a version, a name that ends in a zero, 13 bytes and the capabilities.
	greeting := l.unread[packetHeader:]
	at := bytes.IndexByte(greeting, 0) + 1 + 13
	mode := config.TLS.Mode
	var offered uint16
	if len(greeting) >= at+2 && greeting[0] != 0xff {
		offered = binary.LittleEndian.Uint16(greeting[at:])
	}
	l.compress = compress && offered&compressFlag != 0
	if offered&sslFlag == 0 || mode == "disable" || core.IsSocket(host) {
		return l, checkPlain(mode, host, greeting)
	}
	if rest, ok := bytes.CutSuffix(l.unread, sha256Plugin); ok { // so that the server asks for it in a packet of its own
		l.unread = framed(0, append(rest[packetHeader:], "mysql_native_password\x00"...))
	}
	var err error
	l.tls, err = core.TLSConfig(config.TLS, host.Name)
	return l, err
}

// checkPlain refuses a login without TLS where that is required. The server's own refusal is left to the driver.
func checkPlain(mode string, host connstr.Host, greeting []byte) error {
	if slices.Contains([]string{"", "disable", "allow", "prefer"}, mode) || core.IsSocket(host) || bytes.HasPrefix(greeting, []byte{0xff}) {
		return nil
	}
	return errors.New("the connection requires TLS, and the server does not offer it")
}

func framed(number byte, body []byte) []byte {
	return append([]byte{byte(len(body)), byte(len(body) >> 8), byte(len(body) >> 16), number}, body...)
}

func (l *login) readPacket() error {
	header := make([]byte, packetHeader)
	if _, err := io.ReadFull(l.Conn, header); err != nil {
		return err
	}
	l.unread = slices.Concat(header, make([]byte, bodyLength(header)))
	_, err := io.ReadFull(l.Conn, l.unread[packetHeader:])
	return err
}

func (l *login) Read(p []byte) (int, error) {
	if len(l.unread) == 0 {
		if l.done {
			return l.Conn.Read(p)
		}
		l.err = l.readPacket()
		if l.err != nil {
			return 0, l.err
		}
		l.wantsPassword = l.tls != nil && bytes.HasPrefix(l.unread[packetHeader:], append([]byte{0xfe}, sha256Plugin...))
	}
	n := copy(p, l.unread)
	l.unread = l.unread[n:]
	return n, nil
}

// Write takes one whole packet while the login lasts.
func (l *login) Write(packet []byte) (int, error) {
	if l.done {
		return l.Conn.Write(packet)
	}
	body := slices.Clone(packet[packetHeader:])
	if l.wantsPassword { // the driver would ask for a public key, which is not done within TLS
		body = append([]byte(l.password), 0)
	}
	first, number := !l.started, packet[3]
	l.started = true
	if first && l.compress {
		body[0] |= compressFlag
	}
	if first && l.tls != nil {
		body[1] |= sslFlag >> 8
		l.err = l.startTLS(framed(number, body[:sslRequest]))
		if l.err != nil {
			return 0, l.err
		}
	}
	if l.tls != nil {
		number++
	}
	_, err := l.Conn.Write(framed(number, body))
	return len(packet), err
}

// finish is called once the server has accepted the login.
func (l *login) finish() {
	l.done = true
	if l.compress {
		l.Conn = &compressed{Conn: l.Conn}
	}
}

func (l *login) startTLS(request []byte) error {
	if _, err := l.Conn.Write(request); err != nil {
		return err
	}
	secure := tls.Client(l.Conn, l.tls)
	l.Conn = secure
	return secure.Handshake()
}
