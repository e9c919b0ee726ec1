package core

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/tunnel"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
)

const defaultConnectTimeout = 30 * time.Second

// EachHost connects to the first host that answers, giving each the connection's
// timeout. Its error describes the connection, and is transient if any host's was.
func EachHost[T any](ctx context.Context, config connstr.Config, connect func(context.Context, connstr.Host) (T, error)) (conn T, err error) {
	timeout := cmp.Or(config.ConnectTimeout, defaultConnectTimeout)
	var failures []error
	for _, host := range config.Hosts {
		attempt, cancel := context.WithTimeout(ctx, timeout)
		conn, err = connect(attempt, host)
		if err != nil && attempt.Err() != nil {
			err = db.Transient(fmt.Errorf("no answer in %s", timeout))
		}
		cancel()
		if err == nil {
			return conn, nil
		}
		if ctx.Err() != nil {
			return conn, context.Cause(ctx)
		}
		if len(config.Hosts) > 1 {
			err = fmt.Errorf("%s: %w", host, err)
		}
		failures = append(failures, err)
	}
	if len(failures) == 0 {
		failures = append(failures, errors.New("the connection names no host"))
	}
	return conn, fmt.Errorf("connecting to %s: %w", config, errors.Join(failures...))
}

// IsNetworkError reports whether a connection could not be made or was lost.
func IsNetworkError(err error) bool {
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		return !lookup.IsNotFound
	}
	_, ok := errors.AsType[*net.OpError](err)
	return ok || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}

// Watch calls interrupt if ctx ends before the returned function is called.
// That function waits for interrupt to finish, and may be called more than once.
func Watch(ctx context.Context, interrupt func()) (stop func()) {
	finished := make(chan struct{})
	cancel := context.AfterFunc(ctx, func() {
		defer close(finished)
		interrupt()
	})
	return func() {
		if cancel() {
			close(finished)
		}
		<-finished
	}
}

// TLSConfig returns the settings for a mode other than disable. As in libpq, a
// root certificate makes mode require check the chain.
func TLSConfig(settings connstr.TLS, host string) (*tls.Config, error) {
	config := &tls.Config{ServerName: host, InsecureSkipVerify: settings.Mode != "verify-full"}
	if settings.Legacy {
		AllowLegacy(config)
	}
	if settings.RootCert != "" && settings.RootCert != "system" {
		pem, err := os.ReadFile(settings.RootCert)
		if err != nil {
			return nil, err
		}
		if config.RootCAs = x509.NewCertPool(); !config.RootCAs.AppendCertsFromPEM(pem) {
			return nil, fmt.Errorf("%s holds no PEM certificate", settings.RootCert)
		}
	}
	if settings.Cert != "" {
		pair, err := tls.LoadX509KeyPair(settings.Cert, cmp.Or(settings.Key, settings.Cert))
		if err != nil {
			return nil, err
		}
		config.Certificates = []tls.Certificate{pair}
	}
	if settings.Mode == "verify-ca" || settings.Mode == "require" && settings.RootCert != "" {
		config.VerifyConnection = func(state tls.ConnectionState) error {
			options := x509.VerifyOptions{Roots: config.RootCAs, Intermediates: x509.NewCertPool()}
			for _, certificate := range state.PeerCertificates[1:] {
				options.Intermediates.AddCert(certificate)
			}
			_, err := state.PeerCertificates[0].Verify(options)
			return err
		}
	}
	return config, nil
}

// AllowLegacy adds what old servers need: TLS 1.0, and key exchange by RSA, which has no forward secrecy.
func AllowLegacy(config *tls.Config) {
	config.MinVersion = tls.VersionTLS10
	for _, suite := range append(tls.CipherSuites(), tls.InsecureCipherSuites()...) {
		if strings.Contains(suite.Name, "_AES_") || strings.Contains(suite.Name, "CHACHA20") {
			config.CipherSuites = append(config.CipherSuites, suite.ID)
		}
	}
}

// DialError explains a failure of a bastion or of a TLS handshake, which a driver has wrapped. It is nil for any other.
func DialError(err error, settings connstr.TLS) error {
	if cause, ok := errors.AsType[*tunnel.Error](err); ok {
		return cause
	}
	for _, sign := range []string{"tls: handshake failure", "protocol version", "tls: insufficient security"} {
		if strings.Contains(err.Error(), sign) && !settings.Legacy {
			return errors.New(err.Error() + ": the server may offer only old ciphers or versions of TLS; update it, or allow them with legacy_tls=true")
		}
	}
	return nil
}

// IsSocket reports whether a host is a Unix socket.
func IsSocket(host connstr.Host) bool { return strings.HasPrefix(host.Name, "/") }
