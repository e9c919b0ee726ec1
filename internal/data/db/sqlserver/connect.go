package sqlserver

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"os"
	"runtime"
	"strconv"
	"strings"
	"time"

	mssql "github.com/microsoft/go-mssqldb"
	"github.com/microsoft/go-mssqldb/msdsn"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
)

const (
	defaultPacketSize = 8192
	// browserTimeout leaves time to say that it was the Browser that did not answer.
	browserTimeout = 5 * time.Second
)

// sessionSettings make literals read alike in every login's language, errors
// end the transaction, and overflow and truncation errors rather than changes.
const sessionSettings = "SET DATEFORMAT ymd; SET XACT_ABORT ON; SET NOCOUNT OFF; SET ANSI_WARNINGS ON; SET ARITHABORT ON; " +
	"SET NUMERIC_ROUNDABORT OFF; SET QUOTED_IDENTIFIER ON; SET IMPLICIT_TRANSACTIONS OFF; SET TEXTSIZE 2147483647;"

// dialFunc opens a socket: TCP to the server, or UDP to its SQL Server Browser.
type dialFunc func(ctx context.Context, network, address string) (net.Conn, error)

// dialer hands the driver its sockets, and keeps the last, which the driver would not close on a cancel.
type dialer struct {
	dial dialFunc
	host string
	// login ends when logging in must stop.
	login  context.Context
	socket net.Conn
	stops  []func() bool
}

func (d *dialer) DialContext(ctx context.Context, network, address string) (net.Conn, error) {
	socket, err := d.dial(ctx, network, address)
	if err != nil {
		return nil, err
	}
	d.stops = append(d.stops, context.AfterFunc(d.login, func() { socket.Close() }))
	if network == "tcp" {
		d.socket = socket
	} else {
		time.AfterFunc(browserTimeout, func() { socket.Close() })
	}
	return socket, nil
}

// HostName makes the driver leave name look-ups to DialContext, which can be cancelled.
func (d *dialer) HostName() string { return d.host }

func (e *engine) connect(ctx context.Context) error {
	e.link.Reset()
	_, err := core.EachHost(ctx, e.config, func(ctx context.Context, host connstr.Host) (struct{}, error) {
		return struct{}{}, e.logIn(ctx, host)
	})
	return err
}

func (e *engine) logIn(ctx context.Context, host connstr.Host) error {
	if host.Instance != "" && e.config.SSH.Host.Name != "" {
		return errors.New("a named instance is found by UDP, which an SSH tunnel cannot carry: write Server=host,port")
	}
	params, err := driverConfig(e.config, host)
	if err != nil {
		return err
	}
	d := &dialer{dial: e.dial, host: params.Host, login: ctx}
	connector := mssql.NewConnectorConfig(params)
	connector.Dialer = d
	opened, err := connector.Connect(ctx)
	e.socket = d.socket
	if err != nil && core.DialError(err, e.config.TLS) != nil {
		e.drop()
		return core.DialError(err, e.config.TLS)
	}
	if err == nil {
		e.driver = opened.(*mssql.Conn)
		_, err = e.exec(ctx, sessionSettings)
	} else {
		err = classify(err)
	}
	for _, stop := range d.stops {
		stop()
	}
	if err = cmp.Or(err, ctx.Err()); err == nil {
		return nil
	}
	e.drop()
	switch {
	case params.Instance != "" && d.socket == nil:
		return db.Transient(fmt.Errorf("%w: check that SQL Server Browser answers on UDP port 1434, or write Server=host,port", err))
	case e.config.TLS.Mode == "" && strings.Contains(err.Error(), "does not support encryption"):
		e.config.TLS.Mode = "allow" // by default all is encrypted wherever the server can
		return e.logIn(ctx, host)
	case strings.Contains(err.Error(), "x509:"):
		return fmt.Errorf("%w: name its authority with Server Certificate=FILE.pem, or accept any with TrustServerCertificate=true", err)
	}
	return err
}

func driverConfig(config connstr.Config, host connstr.Host) (msdsn.Config, error) {
	options := config.Options
	workstation, _ := os.Hostname()
	params := msdsn.Config{
		Host: host.Name, Port: uint64(host.Port), Instance: host.Instance, Protocols: []string{"tcp"},
		Database: config.Database, User: config.User, Password: config.Password,
		AppName: cmp.Or(options["application_name"], "starflow"), Workstation: cmp.Or(options["workstation_id"], workstation),
		ServerSPN: options["server_spn"], ReadOnlyIntent: options["application_intent"] == "ReadOnly",
		PacketSize: defaultPacketSize, DialTimeout: -1, DisableRetry: true,
		Encoding: msdsn.EncodeParameters{GuidConversion: true, Timezone: time.UTC},
	}
	if text := options["packet_size"]; text != "" {
		size, err := strconv.ParseUint(text, 10, 16)
		if err != nil {
			return params, errors.New("the connection's Packet Size must be a number from 512 to 32767")
		}
		params.PacketSize = uint16(size)
	}
	if partner := options["failover_partner"]; partner != "" {
		name, port, _ := strings.Cut(partner, ",")
		params.FailOverPartner = name
		params.FailOverPort, _ = strconv.ParseUint(strings.TrimSpace(port), 10, 16) // zero means the first server's
	}
	if options["integrated_security"] != "" && !strings.Contains(config.User, `\`) {
		if runtime.GOOS != "windows" {
			return params, errors.New(`Integrated Security needs Windows: elsewhere write User Id=DOMAIN\name and a password, or use a SQL login`)
		}
		params.User, params.Password = "", ""
	}
	return params, setEncryption(&params, config)
}

func setEncryption(params *msdsn.Config, config connstr.Config) error {
	switch {
	case config.TLS.Mode == "disable":
		params.Encryption = msdsn.EncryptionDisabled
		return nil
	case config.Options["encrypt"] == "strict":
		params.Encryption = msdsn.EncryptionStrict
	case config.TLS.Mode != "allow":
		params.Encryption = msdsn.EncryptionRequired
	}
	name := config.Options["host_name_in_certificate"]
	params.HostInCertificateProvided = name != ""
	var err error
	if params.TLSConfig, err = core.TLSConfig(config.TLS, cmp.Or(name, params.Host)); err != nil {
		return err
	}
	if config.TLS.Mode == "verify-full" && config.TLS.RootCert != "" {
		if err := acceptPinned(params.TLSConfig, config.TLS.RootCert); err != nil {
			return err
		}
	}
	params.TLSConfig.DynamicRecordSizingDisabled = true // the server wants one record for each packet
	if params.Encryption != msdsn.EncryptionStrict {
		params.TLSConfig.MaxVersion = tls.VersionTLS12 // TDS 7 cannot carry TLS 1.3
	}
	return nil
}
