package tdstest

import (
	"context"
	"crypto/tls"
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"slices"
)

// Tokens of a reply (MS-TDS 2.2.7).
const (
	columnsToken     = 0x81
	errorToken       = 0xaa
	loginAckToken    = 0xad
	rowToken         = 0xd1
	environmentToken = 0xe3
	doneToken        = 0xfd
)

// Bits of a DONE token's status.
const (
	doneMore      = 0x01
	doneError     = 0x02
	doneCount     = 0x10
	doneAttention = 0x20
)

// Values of the prelogin's ENCRYPTION option.
const (
	encryptLoginOnly = 0
	encryptAll       = 1
	encryptNothing   = 2
)

// Kinds of change to the environment.
const (
	transactionBegun      = 8
	transactionCommitted  = 9
	transactionRolledBack = 10
)

type connection struct {
	server *Server
	socket net.Conn
	// stream is the socket, or TLS over it.
	stream  io.ReadWriter
	session Session
	// transaction is the descriptor that requests must carry, or zero.
	transaction uint64
}

// serve returns an error only where the client broke the protocol or a test's result cannot be sent.
func (c *connection) serve(ctx context.Context) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	if !c.logIn() {
		return nil
	}
	defer c.session.Close()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	for request := range c.requests(ctx) {
		reply, hasRows := c.answer(request.ctx, request.message)
		if request.ctx.Err() != nil && request.kind != attentionPacket {
			continue // the attention that follows is answered instead
		}
		data := packets(replyPacket, reply)
		if cut := c.server.cutAfter.Load(); cut > 0 && hasRows && c.server.cutAfter.CompareAndSwap(cut, 0) {
			_, _ = c.stream.Write(data[:min(int(cut), len(data))])
			break
		}
		_, _ = c.stream.Write(data) // a lost client ends the requests too
	}
	return nil
}

type request struct {
	message
	ctx context.Context
}

// requests reads ahead, so that an attention or a lost client cancels the request at work.
func (c *connection) requests(ctx context.Context) <-chan request {
	out := make(chan request, 2)
	go func() {
		defer close(out)
		current, cancel := context.WithCancel(ctx)
		for {
			next, err := readMessage(c.stream)
			if err != nil || next.kind == attentionPacket {
				cancel()
				if err != nil {
					return
				}
				current, cancel = context.WithCancel(ctx)
			}
			out <- request{next, current}
		}
	}()
	return out
}

func (c *connection) logIn() bool {
	options := c.server.options
	if options.Strict {
		c.stream = tls.Server(c.socket, options.TLS)
	}
	prelogin, err := readMessage(c.stream)
	if err != nil || prelogin.kind != preloginPacket {
		return false
	}
	encryption := byte(encryptNothing)
	if options.TLS != nil && !options.Strict {
		encryption = encryptionAsked(prelogin.body)
	}
	// Two options, VERSION and ENCRYPTION, each with its offset and length; then their data.
	_, _ = c.stream.Write(packets(replyPacket, []byte{0, 0, 11, 0, 6, 1, 0, 17, 0, 1, 0xff, 16, 0, 0, 0, 0, 0, encryption}))
	if encryption != encryptNothing {
		carrier := &handshakeConn{Conn: c.socket}
		secure := tls.Server(carrier, options.TLS)
		if secure.Handshake() != nil {
			return false
		}
		carrier.done, c.stream = true, secure
	}
	login, err := readMessage(c.stream)
	if err != nil || login.kind != loginPacket {
		return false
	}
	if encryption == encryptLoginOnly {
		c.stream = c.socket
	}
	if encryption == encryptAll {
		c.server.Encrypted.Add(1)
	}
	refusal := checkLogin(login.body)
	if refusal == nil {
		c.session, refusal = options.Open()
	}
	if refusal != nil {
		_, _ = c.stream.Write(packets(replyPacket, appendDone(appendError(nil, refusal), doneError, 0)))
		return false
	}
	ack := append(appendText([]byte{1, 0x74, 0, 0, 4}, 1, "Microsoft SQL Server"), 16, 0, 0, 0)
	_, _ = c.stream.Write(packets(replyPacket, appendDone(appendToken(nil, loginAckToken, ack), 0, 0)))
	return true
}

func encryptionAsked(prelogin []byte) byte {
	for option := prelogin; option[0] != 0xff; option = option[5:] {
		if option[0] == 1 {
			return prelogin[binary.BigEndian.Uint16(option[1:])]
		}
	}
	return encryptNothing
}

// checkLogin reads LOGIN7 (MS-TDS 2.2.6.4).
func checkLogin(login []byte) *Error {
	field := func(at int) []byte {
		return slices.Clone(login[little.Uint16(login[at:]):][:2*little.Uint16(login[at+2:])])
	}
	user, password, database := fromUTF16(field(40)), field(44), fromUTF16(field(68))
	for i, b := range password {
		password[i] = (b^0xa5)<<4 | (b^0xa5)>>4
	}
	switch {
	case user != User || fromUTF16(password) != Password:
		return &Error{18456, fmt.Sprintf("Login failed for user '%s'.", user)}
	case database != Database && database != "":
		return &Error{4060, fmt.Sprintf("Cannot open database %q requested by the login. The login failed.", database)}
	}
	return nil
}

func (c *connection) answer(ctx context.Context, request message) (reply []byte, hasRows bool) {
	body := reader{request.body}
	switch request.kind {
	case attentionPacket:
		return appendDone(nil, doneAttention, 0), false
	case bulkPacket:
		columns, rows := readBulk(&body)
		return c.appendResults(nil, []Result{c.session.Bulk(ctx, columns, rows)}), false
	case batchPacket:
		c.checkHeaders(&body)
		sql := fromUTF16(body.rest)
		c.server.record(sql)
		results := c.session.Batch(ctx, sql)
		return c.appendResults(nil, results), slices.ContainsFunc(results, func(r Result) bool { return len(r.Rows) > 0 })
	case transactionPacket:
		c.checkHeaders(&body)
		return c.changeTransaction(ctx, body.number(2)), false
	}
	panic(fmt.Sprintf("a request of type %#x is not supported", request.kind))
}

// checkHeaders reads ALL_HEADERS, whose first holds the transaction's descriptor.
func (c *connection) checkHeaders(body *reader) {
	headers := body.bytes(int(body.number(4)) - 4)
	if descriptor := little.Uint64(headers[6:]); descriptor != c.transaction {
		panic(fmt.Sprintf("a request names transaction %d, not %d", descriptor, c.transaction))
	}
}

func (c *connection) changeTransaction(ctx context.Context, requestType uint64) []byte {
	verb, change := "BEGIN", byte(transactionBegun)
	switch requestType {
	case 7:
		verb, change = "COMMIT", transactionCommitted
	case 8:
		verb, change = "ROLLBACK", transactionRolledBack
	}
	results := c.session.Batch(ctx, verb+" TRANSACTION")
	return c.appendResults(c.appendTransaction(nil, change), results)
}

func (c *connection) appendTransaction(out []byte, change byte) []byte {
	if change == transactionBegun {
		c.transaction = 1
		return appendToken(out, environmentToken, append(appendNumber([]byte{change, 8}, 8, c.transaction), 0))
	}
	old := c.transaction
	c.transaction = 0
	return appendToken(out, environmentToken, appendNumber([]byte{change, 0, 8}, 8, old))
}

func (c *connection) appendResults(out []byte, results []Result) []byte {
	if len(results) == 0 {
		return appendDone(out, 0, 0)
	}
	for i, result := range results {
		status, count := uint16(doneCount), result.Changed
		if result.Columns != nil {
			out, count = appendRows(out, result.Columns, result.Rows), int64(len(result.Rows))
		}
		if result.Err != nil {
			out, status = appendError(out, result.Err), doneError
		}
		if result.RolledBack && c.transaction != 0 {
			out = c.appendTransaction(out, transactionRolledBack)
		}
		if i < len(results)-1 {
			status |= doneMore
		}
		out = appendDone(out, status, count)
	}
	return out
}

func appendToken(out []byte, token byte, body []byte) []byte {
	return append(appendNumber(append(out, token), 2, uint64(len(body))), body...)
}

func appendDone(out []byte, status uint16, count int64) []byte {
	return little.AppendUint64(append(little.AppendUint16(append(out, doneToken), status), 0, 0), uint64(count))
}

func appendError(out []byte, e *Error) []byte {
	const state, class, line = 1, 16, 1
	body := appendText(append(appendNumber(nil, 4, uint64(e.Number)), state, class), 2, e.Message)
	return appendToken(out, errorToken, appendNumber(appendText(appendText(body, 1, "test"), 1, ""), 4, line))
}
