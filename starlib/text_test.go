package starlib_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/starflow-etl/starflow/internal/base/secrets"
	"github.com/starflow-etl/starflow/internal/lang/py/pytest"
	"github.com/starflow-etl/starflow/starlib"
)

// TestTextModules checks the modules for text, collections and encodings against CPython's results.
func TestTextModules(t *testing.T) { pytest.Run(t, starlib.Library(), "testdata/text/*.py") }

func TestWhatIsMadeOfASecretIsMasked(t *testing.T) {
	for _, source := range []string{
		`base64.b64encode(b"user:" + key).decode()`,
		`base64.urlsafe_b64encode(key).decode().rstrip("=")`,
		`base64.b32encode(base64.b16encode(key)).decode()`,
		`binascii.hexlify(key).decode()`,
		`hashlib.md5(b"salt" + key).hexdigest().upper()`,
		`hashlib.sha1(urllib.parse.quote(key.decode() + " ").encode()).hexdigest()`,
		`hashlib.pbkdf2_hmac("sha1", key, b"salt", 2).hex()`,
		`hmac.new(key, b"body", "sha256").hexdigest()`,
		`repr(hmac.new(key, b"body", "sha256").digest())`,
		`base64.b64encode(hmac.digest(key, b"body", "sha512")).decode()`,
		`hmac.new(hmac.digest(key, b"day", "sha256"), b"body", "sha256").hexdigest()`,
	} {
		for key, secret := range map[string]bool{"ENV_PASSWORD.encode()": true, `b"public text"`: false} {
			s := pytest.NewSession(t, starlib.Library())
			if fault := s.Eval("import base64, binascii, hashlib, hmac, urllib.parse\nkey = " + key + "\nprint(" + source + ")"); fault != "" {
				t.Fatal(fault)
			}
			var masker secrets.Masker
			for _, value := range s.Secrets {
				masker.Add(value)
			}
			if shown := masker.Mask(s.Printed[0]); secret != (len(shown) < 10) {
				t.Errorf("with %s, %s shows as %s", key, source, shown)
			}
		}
	}
}

func TestEnviron(t *testing.T) {
	t.Setenv("MACHINE", "hidden")
	s := pytest.NewSession(t, starlib.Library())
	for _, c := range [][2]string{
		{`import os; list(os.environ), os.getenv("ENV_OTHER", 5)`, `(['ENV_PASSWORD'], 5)`},
		{`os.environ["ENV_PASSWORD"], dict(os.environ) == os.environ`, `('hunter2-secret', True)`},
		{`os.getenv("MACHINE"), "MACHINE" in os.environ`, `(None, False)`},
		{`os.environ["MACHINE"]`, `KeyError: 'MACHINE'`},
		{`os.getenv("PASSWORD", "default")`, `Unsupported: reading the environment variable PASSWORD is not supported`},
		{`os.environ["OWN"] = "1"; os.environ.pop("OWN"), len(os.environ)`, `('1', 1)`},
		{`os.getcwd()`, `Unsupported: os.getcwd is not supported`},
	} {
		if got := s.Eval(c[0]); got != c[1] {
			t.Errorf("%s\n got %s\nwant %s", c[0], got, c[1])
		}
	}
	if len(s.Printed) != 1 || !strings.HasPrefix(s.Printed[0], "warning: MACHINE counts as unset") {
		t.Errorf("printed %q", s.Printed)
	}
	if read := s.Thread.Read(); !slices.Equal(read, []string{"ENV_PASSWORD"}) {
		t.Errorf("read %q", read)
	}
}
