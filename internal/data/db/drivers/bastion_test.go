package drivers_test

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/agent"
	"golang.org/x/crypto/ssh/knownhosts"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/dbtest"
	"github.com/starflow-etl/starflow/internal/data/db/drivers"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

// behind opens a database through a bastion, with further keys and values.
func behind(t *testing.T, address, login string, settings ...string) *dbtest.DB {
	address += "?ssh=" + login
	for i := 0; i < len(settings); i += 2 {
		address += "&" + settings[i] + "=" + strings.ReplaceAll(url.QueryEscape(settings[i+1]), "+", "%20")
	}
	return dbtest.Open(t, address)
}

func refusal(d *dbtest.DB) error {
	_, err := drivers.Connect(context.Background(), d.Config, d.Session)
	return err
}

// emptyHome keeps the keys, the agent and the known hosts of whoever runs the tests out of them.
func emptyHome(t *testing.T) string {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("SSH_AUTH_SOCK", "")
	return home
}

func write(t *testing.T, path, text string) string {
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestLoadsCrossABastion(t *testing.T) {
	emptyHome(t)
	bastion := testdb.OpenSSH(t)
	eachServer(t, func(t *testing.T, url string) {
		d := behind(t, url, bastion.Login, "ssh_key_file", bastion.KeyFile, "ssh_known_hosts", bastion.KnownHosts)
		rows := make([]string, 30_000)
		for i := range rows {
			rows[i] = fmt.Sprint(i, "|some text to fill the row")
		}
		d.Put(db.Load{Table: "source", Mode: db.Append}, d.Rows("id int64, name text", rows...))
		_, err := d.Copy(db.Load{Mode: db.Upsert, Keys: []string{"id"}}, d, "SELECT * FROM source")
		d.Must(err)
		d.Want("SELECT COUNT(*) FROM t", "30000")

		ctx, cancel := context.WithTimeout(context.Background(), 200*time.Millisecond)
		defer cancel()
		_, err = d.Connect().Exec(ctx, "SELECT SUM(a.id + b.id + c.id) FROM t a, t b, t c")
		d.Equal(errors.Is(err, context.DeadlineExceeded), true)
		d.Exec("DROP TABLE t") // it would wait for a query that the server still ran
	})
}

func TestLoggingInToABastion(t *testing.T) {
	home := emptyHome(t)
	bastion, address := testdb.OpenSSH(t), testdb.Postgres(t)
	with := func(settings ...string) *dbtest.DB {
		return behind(t, address, bastion.Login, append([]string{"ssh_known_hosts", bastion.KnownHosts}, settings...)...)
	}
	d := with()
	d.Fails(refusal(d), "nothing to log in with")
	d.Fails(refusal(with("ssh_key_file", bastion.LockedKeyFile)), "ssh_passphrase")
	d.Fails(refusal(with("ssh_key_file", bastion.LockedKeyFile, "ssh_passphrase", "wrong")), "password incorrect")
	d.Fails(refusal(with("ssh_password", "wrong")), "refused the login")
	with("ssh_key_file", bastion.LockedKeyFile, "ssh_passphrase", bastion.Passphrase).Want("SELECT 1", "1")
	with("ssh_key", read(t, bastion.KeyFile)).Want("SELECT 1", "1")
	with("ssh_key", strings.ReplaceAll(read(t, bastion.KeyFile), "\n", `\n`)).Want("SELECT 1", "1")

	key, err := ssh.ParseRawPrivateKey([]byte(read(t, bastion.KeyFile)))
	d.Must(err)
	keyring := agent.NewKeyring()
	d.Must(keyring.Add(agent.AddedKey{PrivateKey: key}))
	listener, err := net.Listen("unix", filepath.Join(home, "agent"))
	d.Must(err)
	defer listener.Close()
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			_ = agent.ServeAgent(keyring, conn) // it ends when the client hangs up
		}
	}()
	t.Setenv("SSH_AUTH_SOCK", listener.Addr().String())
	d.Want("SELECT 1", "1")

	d.Config.Hosts[0].Name = "localhost"
	d.Fails(refusal(d), "does not allow forwarding to localhost")
}

func TestABastionMustBeKnown(t *testing.T) {
	knownHosts := filepath.Join(emptyHome(t), ".ssh", "known_hosts")
	bastion := testdb.OpenSSH(t)
	d := behind(t, testdb.Postgres(t), bastion.Login, "ssh_key_file", bastion.KeyFile)
	err := refusal(d)
	d.Fails(err, "SHA256:", "is unknown", knownHosts)
	d.Equal(db.IsTransient(err), false)
	advised := err.Error()[strings.LastIndexByte(err.Error(), '\n')+1:]

	host, _, _ := strings.Cut(advised, " ")
	write(t, knownHosts, host+" "+read(t, bastion.KeyFile+".pub"))
	d.Fails(refusal(d), "has changed to SHA256:", "replace line 1")
	write(t, knownHosts, advised)
	d.Want("SELECT 1", "1")
}

func TestStoresShareAFewConnectionsThatAreMadeAgain(t *testing.T) {
	emptyHome(t)
	bastion := testdb.OpenSSH(t)
	user, address, _ := strings.Cut(bastion.Login, "@")
	relay := testdb.NewRelay(t, address)
	_, key, _ := strings.Cut(read(t, bastion.KnownHosts), " ")
	knownHosts := write(t, filepath.Join(t.TempDir(), "known"), knownhosts.Normalize(relay.Address)+" "+key)
	d := behind(t, testdb.Postgres(t), user+"@"+relay.Address, "ssh_key_file", bastion.KeyFile, "ssh_known_hosts", knownHosts)
	var last db.Conn
	for range 20 {
		last = d.Connect()
	}
	d.Equal(relay.Connections.Load(), 2)
	relay.Cut()
	_, err := last.Exec(context.Background(), "SELECT 1")
	d.Equal(db.IsTransient(err), true)
	for range 5 { // also while the loss is yet to be noticed
		d.Want("SELECT 1", "1")
		relay.Cut()
	}
}

// OpenSSH checks a password only against an account of the machine, so this server is Go's. It forwards nothing.
func TestAPasswordLogsInToABastion(t *testing.T) {
	emptyHome(t)
	signer, _ := ssh.NewSignerFromKey(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))) // it is of a known type
	config := &ssh.ServerConfig{PasswordCallback: func(_ ssh.ConnMetadata, password []byte) (*ssh.Permissions, error) {
		if string(password) != "p@ss;word" {
			return nil, errors.New("wrong")
		}
		return nil, nil
	}}
	config.AddHostKey(signer)
	host := listen(t, func(conn net.Conn) {
		if _, channels, _, err := ssh.NewServerConn(conn, config); err == nil {
			for channel := range channels {
				_ = channel.Reject(ssh.ConnectionFailed, "logged in")
			}
		}
	})
	knownHosts := write(t, filepath.Join(t.TempDir(), "known"), knownhosts.Line([]string{host.String()}, signer.PublicKey()))
	for _, engine := range []string{"postgres", "mysql", "sqlserver"} {
		for password, want := range map[string]string{"p@ss;word": "logged in", "other": "refused the login"} {
			d := behind(t, engine+"://u@127.0.0.1:1/d", "me@"+host.String(), "ssh_password", password, "ssh_known_hosts", knownHosts)
			err := refusal(d)
			d.Fails(err, want)
			d.Equal(db.IsTransient(err), want == "logged in")
		}
	}
}
