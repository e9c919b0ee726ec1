package firebird

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"strings"

	"github.com/nakagami/firebirdsql"

	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

func (e *engine) dial(ctx context.Context) (err error) {
	e.SQL = sqltext.Dialect{Engine: "firebird"}
	e.inserts = map[int]driver.Stmt{}
	e.charset, err = connectionCharset(e.config.Options["encoding"])
	if err != nil {
		return err
	}
	if e.config.User == "" || e.config.Database == "" {
		return errors.New("the connection must name a user, and a database by its alias or its path")
	}
	if path := e.config.Database; strings.Index(path, "/") > 0 && !strings.Contains(path, ":") { // the driver would make it absolute
		return fmt.Errorf("the database %q is neither an alias nor a full path: a URL needs two slashes before one, as in firebird://host//data/shop.fdb", path)
	}
	// A server that does not encrypt takes no login that starts with another method than its own.
	methods := []string{"Srp256", "Srp", "Legacy_Auth"}
	if e.wireCrypt() == "required" {
		methods = methods[:2]
	}
	for _, method := range methods {
		err = e.dialWith(ctx, method)
		if !hasCode(err, firebirdsql.ISCUnavailable) {
			break
		}
	}
	return err
}

func (e *engine) wireCrypt() string { return cmp.Or(e.config.Options["wire_crypt"], "required") }

func (e *engine) dialWith(ctx context.Context, method string) (err error) {
	e.socket, err = e.link.Dial(ctx, "tcp", e.host.String())
	if err != nil {
		return cmp.Or(core.DialError(err, e.config.TLS), e.explain(ctx, err))
	}
	defer context.AfterFunc(ctx, func() { e.socket.Close() })()
	if err := e.logIn(method); err != nil {
		e.socket.Close()
		if strings.Contains(err.Error(), "wire_crypt") {
			return errors.New("the server does not encrypt, so the password and the rows would cross in clear: " +
				"set WireCrypt in its firebird.conf, or allow that with wire_crypt=enabled")
		}
		return e.explain(ctx, err)
	}
	return nil
}

// logIn hands the driver the socket by way of a loopback port, since it can only dial for itself.
func (e *engine) logIn(method string) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer listener.Close()
	go forwardOne(listener, e.socket)

	address := url.URL{Scheme: "firebird", User: url.UserPassword(e.config.User, e.config.Password), Host: listener.Addr().String(), Path: driverPath(e.config.Database)}
	address.RawQuery = url.Values{
		"charset":          {e.charset.name},
		"role":             {e.config.Options["role"]},
		"wire_crypt":       {e.wireCrypt()},
		"auth_plugin_name": {method},
		"timezone":         {"UTC"}, // in which every reading of the clock exists
	}.Encode()
	registry, err := sql.Open("firebirdsql", "") // the driver's type is not exported
	if err != nil {
		return err
	}
	defer registry.Close()
	conn, err := registry.Driver().Open(address.String())
	if err == nil {
		e.conn = conn.(driverConn)
	}
	return err
}

// driverPath writes an alias or a path for the driver, which drops the first slash but for a Unix path.
func driverPath(database string) string {
	if strings.Count(database, "/") > 1 && database[0] == '/' {
		return database
	}
	return "/" + database
}

// forwardOne joins the first connection that a listener gets to a socket, until either ends.
func forwardOne(listener net.Listener, socket net.Conn) {
	near, err := listener.Accept()
	listener.Close()
	if err != nil {
		return
	}
	go func() {
		_, _ = io.Copy(socket, near) // the driver meets the failure
		socket.Close()
	}()
	_, _ = io.Copy(near, socket) // likewise
	near.Close()
}
