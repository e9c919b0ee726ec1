package tunnel

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/agent"
	"golang.org/x/crypto/ssh/knownhosts"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
)

func logIn(ctx context.Context, settings connstr.SSH) (*ssh.Client, error) {
	trust, err := readTrust(settings)
	if err != nil {
		return nil, err
	}
	methods, closeAgent, err := credentials(ctx, settings)
	if err != nil {
		return nil, err
	}
	defer closeAgent()
	address := settings.Host.String()
	socket, err := new(net.Dialer).DialContext(ctx, "tcp", address)
	if lookup, ok := errors.AsType[*net.DNSError](err); ok && lookup.IsNotFound {
		return nil, err
	} else if err != nil {
		return nil, db.Transient(err)
	}
	stop := context.AfterFunc(ctx, func() { socket.Close() })
	conn, channels, requests, err := ssh.NewClientConn(socket, address, &ssh.ClientConfig{
		User:              settings.User,
		Auth:              methods,
		HostKeyCallback:   trust.check,
		HostKeyAlgorithms: trust.algorithms(address, socket.RemoteAddr()),
	})
	if !stop() {
		return nil, context.Cause(ctx)
	}
	if err != nil {
		return nil, explain(err)
	}
	return ssh.NewClient(conn, channels, requests), nil
}

func explain(err error) error {
	if distrust, ok := errors.AsType[distrustError](err); ok {
		return distrust
	}
	if strings.Contains(err.Error(), "unable to authenticate") {
		return fmt.Errorf("it refused the login: check the user, and ssh_key_file, ssh_key, ssh_password or the agent's keys (%w)", err)
	}
	if _, ok := errors.AsType[*ssh.AlgorithmNegotiationError](err); ok {
		return err
	}
	return db.Transient(err)
}

// home expands a leading ~/.
func home(path string) string {
	rest, ok := strings.CutPrefix(path, "~/")
	if dir, err := os.UserHomeDir(); ok && err == nil {
		return filepath.Join(dir, rest)
	}
	return path
}

// credentials are those that the connection gives. With none, they are the agent's keys and the user's own.
func credentials(ctx context.Context, settings connstr.SSH) (methods []ssh.AuthMethod, done func(), err error) {
	done = func() {}
	var signers []ssh.Signer
	switch {
	case settings.Key != "" || settings.KeyFile != "":
		signer, err := readKey(settings.Key, settings.KeyFile, settings.Passphrase)
		if err != nil {
			return nil, nil, err
		}
		signers = append(signers, signer)
	case settings.Password == "":
		if path := os.Getenv("SSH_AUTH_SOCK"); path != "" {
			if socket, err := new(net.Dialer).DialContext(ctx, "unix", path); err == nil { // a stale path is common
				stop := context.AfterFunc(ctx, func() { socket.Close() })
				done = func() {
					stop()
					socket.Close()
				}
				signers, _ = agent.NewClient(socket).Signers() // an agent that fails has no keys
			}
		}
		for _, name := range []string{"id_ed25519", "id_ecdsa", "id_rsa"} {
			if signer, err := readKey("", "~/.ssh/"+name, settings.Passphrase); err == nil {
				signers = append(signers, signer)
			}
		}
	}
	if len(signers) > 0 {
		methods = append(methods, ssh.PublicKeys(signers...))
	}
	if password := settings.Password; password != "" {
		answer := func(_, _ string, questions []string, _ []bool) ([]string, error) {
			return slices.Repeat([]string{password}, len(questions)), nil
		}
		methods = append(methods, ssh.Password(password), ssh.KeyboardInteractive(answer))
	}
	if len(methods) == 0 {
		done()
		return nil, nil, errors.New("there is nothing to log in with: give ssh_key_file, ssh_key or ssh_password, or add a key to the agent")
	}
	return methods, done, nil
}

// readKey takes a key's text, in which \n may stand for a line break, or else its file.
func readKey(text, file, passphrase string) (signer ssh.Signer, err error) {
	pem, name := []byte(strings.ReplaceAll(text, `\n`, "\n")), "ssh_key"
	if text == "" {
		name = file
		pem, err = os.ReadFile(home(file))
		if err != nil {
			return nil, fmt.Errorf("ssh_key_file: %w", err)
		}
	}
	signer, err = ssh.ParsePrivateKey(pem)
	if _, locked := errors.AsType[*ssh.PassphraseMissingError](err); locked {
		if passphrase == "" {
			return nil, fmt.Errorf("%s has a passphrase: give ssh_passphrase", name)
		}
		signer, err = ssh.ParsePrivateKeyWithPassphrase(pem, []byte(passphrase))
	}
	if err != nil {
		return nil, fmt.Errorf("%s cannot be read as a private key in OpenSSH or PEM form: %w", name, err)
	}
	return signer, nil
}

// trust is a file of known hosts.
type trust struct {
	path  string
	known ssh.HostKeyCallback
}

type distrustError struct{ error }

func readTrust(settings connstr.SSH) (*trust, error) {
	t := &trust{path: home(settings.KnownHosts)}
	if t.path == "" {
		t.path = home("~/.ssh/known_hosts")
	}
	var err error
	t.known, err = knownhosts.New(t.path)
	if errors.Is(err, fs.ErrNotExist) {
		t.known, err = knownhosts.New()
	}
	return t, err
}

func (t *trust) check(address string, remote net.Addr, key ssh.PublicKey) error {
	err := t.known(address, remote, key)
	mismatch, ok := errors.AsType[*knownhosts.KeyError](err)
	line := knownhosts.Line([]string{address}, key)
	switch {
	case err == nil:
		return nil
	case !ok:
		return distrustError{fmt.Errorf("its host key %s is not trusted: %w", ssh.FingerprintSHA256(key), err)}
	case len(mismatch.Want) == 0:
		return distrustError{fmt.Errorf("its host key %s is unknown\nif that is the bastion's fingerprint, add this line to %s:\n%s",
			ssh.FingerprintSHA256(key), t.path, line)}
	}
	return distrustError{fmt.Errorf("its host key has changed to %s, so another machine may be answering\n"+
		"if that is the bastion's new fingerprint, replace line %d of %s with:\n%s", ssh.FingerprintSHA256(key), mismatch.Want[0].Line, t.path, line)}
}

// algorithms puts first those of the keys that are known for a host, which has a key of each of several kinds.
func (t *trust) algorithms(address string, remote net.Addr) []string {
	nobody, _ := ssh.NewPublicKey(make(ed25519.PublicKey, ed25519.PublicKeySize)) // it has the right size
	var first []string
	if mismatch, ok := errors.AsType[*knownhosts.KeyError](t.known(address, remote, nobody)); ok {
		for _, known := range mismatch.Want {
			if known.Key.Type() == ssh.KeyAlgoRSA {
				first = append(first, ssh.KeyAlgoRSASHA512, ssh.KeyAlgoRSASHA256)
			} else {
				first = append(first, known.Key.Type())
			}
		}
	}
	return append(first, ssh.SupportedAlgorithms().HostKeys...)
}
