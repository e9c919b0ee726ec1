package testdb

import (
	"fmt"
	"os"
	"os/user"
	"path/filepath"
	"strings"
	"testing"
)

// Bastion is an OpenSSH server on the loopback, which runs no command and forwards only to the loopback.
type Bastion struct {
	// Login is user@host:port.
	Login string
	// KeyFile logs in, and so does LockedKeyFile with the passphrase. KnownHosts trusts one of the server's keys.
	KeyFile, LockedKeyFile, Passphrase, KnownHosts string
}

// OpenSSH starts a bastion that ends with the test.
func OpenSSH(t testing.TB) Bastion {
	t.Helper()
	dir := daemonFolder(t)
	b := Bastion{KeyFile: filepath.Join(dir, "key"), LockedKeyFile: filepath.Join(dir, "locked"), Passphrase: "open, sesame"}
	generate := func(path, kind, passphrase string) string {
		err := run("", dir, "ssh-keygen", "-q", "-a", "1", "-t", kind, "-N", passphrase, "-f", path)
		if err != nil {
			t.Fatal(err)
		}
		public, err := os.ReadFile(path + ".pub")
		if err != nil {
			t.Fatal(err)
		}
		return string(public)
	}
	mustWrite(t, filepath.Join(dir, "authorized"), generate(b.KeyFile, "ed25519", "")+generate(b.LockedKeyFile, "ecdsa", b.Passphrase))
	generate(filepath.Join(dir, "host1"), "ecdsa", "")
	hostKey := generate(filepath.Join(dir, "host2"), "ed25519", "")
	address := daemon(t, dir, "sshd", func(port int) []string {
		return []string{"-D", "-e", "-f", mustWrite(t, filepath.Join(dir, "config"), fmt.Sprintf(`ListenAddress 127.0.0.1:%d
HostKey %[2]s/host1
HostKey %[2]s/host2
AuthorizedKeysFile %[2]s/authorized
PidFile none
MaxSessions 0
StrictModes no
PasswordAuthentication no
KbdInteractiveAuthentication no
PermitOpen 127.0.0.1:*
`, port, dir))}
	})
	account, err := user.Current()
	if err != nil {
		t.Fatal(err)
	}
	b.Login = account.Username + "@" + address
	b.KnownHosts = mustWrite(t, filepath.Join(dir, "known_hosts"), "["+strings.Replace(address, ":", "]:", 1)+" "+hostKey)
	return b
}
