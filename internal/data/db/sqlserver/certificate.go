package sqlserver

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"os"
)

// acceptPinned also accepts a server that shows the very certificate in a file,
// as SqlClient does. The one that SQL Server makes for itself names no host, and may be signed with SHA-1.
func acceptPinned(config *tls.Config, path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	pinned, _ := pem.Decode(text) // core.TLSConfig has found one
	options := x509.VerifyOptions{Roots: config.RootCAs, DNSName: config.ServerName}
	config.InsecureSkipVerify = true
	config.VerifyConnection = func(state tls.ConnectionState) error {
		if bytes.Equal(state.PeerCertificates[0].Raw, pinned.Bytes) {
			return nil
		}
		options := options
		options.Intermediates = x509.NewCertPool()
		for _, certificate := range state.PeerCertificates[1:] {
			options.Intermediates.AddCert(certificate)
		}
		_, err := state.PeerCertificates[0].Verify(options)
		return err
	}
	return nil
}
