package testdb

import (
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Firebird is a server on the loopback, from Debian's package.
type Firebird struct{ dir, address string }

// StartFirebird starts a server that ends with the test. Settings are further lines of its firebird.conf.
func StartFirebird(t testing.TB, settings ...string) *Firebird {
	t.Helper()
	Needs(t, "firebird")
	homes, _ := filepath.Glob("/usr/lib/*/firebird/*/plugins") // the pattern is valid
	if len(homes) == 0 {
		t.Fatal("Firebird is not installed: run scripts/test, which installs it")
	}
	f, home := &Firebird{dir: daemonFolder(t)}, filepath.Dir(homes[len(homes)-1])
	for _, name := range []string{"plugins", "intl", "plugins.conf", "firebird.msg"} { // it follows no links
		if err := run("", f.dir, "cp", "-rL", filepath.Join(home, name), f.dir); err != nil {
			t.Fatal(err)
		}
	}
	configure := func(port int) {
		mustWrite(t, filepath.Join(f.dir, "firebird.conf"), fmt.Sprintf("RemoteBindAddress = 127.0.0.1\nRemoteServicePort = %d\nSecurityDatabase = %s/security.fdb\n"+
			"DefaultDbCachePages = 256\nMaxUnflushedWrites = -1\n%s\n", port, f.dir, strings.Join(settings, "\n")))
	}
	configure(0)
	f.isql(t, "CREATE DATABASE 'security.fdb'; CREATE USER SYSDBA PASSWORD '"+password+"'; COMMIT;")
	f.address = daemon(t, f.dir, "firebird", func(port int) []string {
		configure(port)
		return nil
	}, f.environment()...)
	return f
}

func (f *Firebird) environment() []string {
	return append(os.Environ(), "FIREBIRD="+f.dir, "FIREBIRD_LOCK="+f.dir, "FIREBIRD_TMP="+f.dir)
}

func (f *Firebird) command(name string, arguments ...string) *exec.Cmd {
	command := serverCommand(f.dir, name, append([]string{"-user", "SYSDBA"}, arguments...)...)
	command.Env = f.environment()
	return command
}

// isql opens files itself, so they must not be in use.
func (f *Firebird) isql(t testing.TB, script string, arguments ...string) {
	t.Helper()
	command := f.command("isql-fb", append([]string{"-quiet", "-bail"}, arguments...)...)
	command.Stdin = strings.NewReader(script)
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("isql: %v\n%s", err, output)
	}
}

// Database returns the URL of a new database, after Firebird's own client has run a script in it.
func (f *Firebird) Database(t testing.TB, charset string, dialect int, script string) string {
	t.Helper()
	path := filepath.Join(f.dir, uniqueName()+".fdb")
	f.isql(t, fmt.Sprintf("SET SQL DIALECT %d; CREATE DATABASE '%s' DEFAULT CHARACTER SET %s; COMMIT;\n%s\nCOMMIT;\n", dialect, path, charset, script), "-charset", "UTF8")
	if output, err := f.command("gfix", "-write", "async", path).CombinedOutput(); err != nil {
		t.Fatalf("gfix: %v\n%s", err, output)
	}
	return (&url.URL{Scheme: "firebird", User: url.UserPassword("SYSDBA", password), Host: f.address, Path: "/" + path}).String()
}
