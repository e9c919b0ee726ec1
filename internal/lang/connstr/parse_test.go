package connstr

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// The cases are model-written. Their syntax was confirmed against .NET's parsers.
func TestCases(t *testing.T) {
	data, err := os.ReadFile("testdata/cases.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	dialects := map[string][]sqltext.Engine{
		"any": {sqltext.Postgres, sqltext.MySQL, sqltext.SQLServer}, "npgsql": {sqltext.Postgres},
		"mysqlconnector": {sqltext.MySQL}, "sqlclient": {sqltext.SQLServer}, "odbc": {""},
	}
	for line := range strings.Lines(string(data)) {
		var test struct {
			String, Dialect, Rule, Error string
			Want                         map[string]any
		}
		if err := json.Unmarshal([]byte(line), &test); err != nil || dialects[test.Dialect] == nil {
			t.Fatal(line, err)
		}
		for _, engine := range dialects[test.Dialect] {
			config, warnings, err := Parse(test.String, engine)
			if test.Error != "" {
				if err == nil && (test.Error != "unknown keyword" || len(warnings) == 0) {
					t.Errorf("%s (%s): accepted", test.String, test.Rule)
				}
				continue
			}
			if err != nil || len(warnings) > 0 {
				t.Errorf("%s (%s): %v %v", test.String, test.Rule, err, warnings)
				continue
			}
			for field, want := range test.Want {
				if field == "host" {
					want = strings.Trim(want.(string), "[]")
				}
				if got := caseFields(config)[field]; fmt.Sprint(got) != fmt.Sprint(want) {
					t.Errorf("%s (%s): %s is %v, want %v", test.String, test.Rule, field, got, want)
				}
			}
		}
	}
}

func caseFields(c Config) map[string]any {
	var hosts []any
	for _, host := range c.Hosts {
		hosts = append(hosts, map[string]any{"host": host.Name, "port": host.Port})
	}
	fields := map[string]any{
		"driver": c.Engine, "host": c.Hosts[0].Name, "port": c.Hosts[0].Port, "instance": c.Hosts[0].Instance, "hosts": hosts,
		"database": c.Database, "user": c.User, "password": c.Password, "connect_timeout": c.ConnectTimeout.Seconds(),
		"sslmode": strings.Replace(c.TLS.Mode, "prefer", "preferred", 1),
		"encrypt": c.TLS.Mode == "require" || c.TLS.Mode == "verify-full", "trust_server_certificate": c.TLS.Mode != "verify-full",
	}
	for name, value := range c.Options {
		fields[name] = value
	}
	return fields
}

func summary(c Config) string {
	text := c.String()
	for _, part := range []string{c.Password, c.TLS.Mode, c.Name} {
		if part != "" {
			text += " " + part
		}
	}
	if len(c.Options) > 0 {
		text += fmt.Sprint(" ", c.Options)
	}
	return text
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"postgres://u:p%40%2Cq@h/db?sslmode=verify-ca&search_path=a,b":  "postgres://u@h:5432/db p@,q verify-ca map[search_path:a,b]",
		"postgresql+psycopg2://u:a@b#c@[::1]:1,g/d%20b":                 "postgres://u@[::1]:1,g:5432/d b a@b#c",
		"postgres://u:a/b?c@h/db":                                       "postgres://u@h:5432/db a/b?c",
		"postgres:///db?host=/run/pg&user=a@b&port=7&name=n":            "postgres://a@b@/run/pg:7/db n",
		"mariadb://u@h/db?tls=true&charset=utf8mb4":                     "mysql://u@h:3306/db verify-full",
		"sqlserver://u:p@h/erp?database=d&encrypt=disable":              `sqlserver://u@h\erp/d p disable`,
		"sqlserver://h:14330/erp?database=d&app+name=x":                 "sqlserver://h:14330/d map[application_name:x]",
		"mssql://h/d?TrustServerCertificate=true":                       "sqlserver://h:1433/d require",
		"sqlite:data/100%.db":                                           "sqlite:data/100%.db",
		"sqlite:///srv/a.db":                                            "sqlite:/srv/a.db",
		"Driver=sqlite;Data Source=a b.x;Name=north":                    "sqlite:a b.x north",
		`Data Source=C:\data\a.db`:                                      `sqlite:C:\data\a.db`,
		"Host=h;Database=d;Pooling=false;Trust Server Certificate=true": "postgres://h:5432/d",
		"Server=h;Port=3306;SslMode=VerifyCA;AllowUserVariables=true":   "mysql://h:3306 verify-ca",
		"Server=h;Port=5432":                                            "postgres://h:5432",
		"Server=h,1444;Encrypt=Strict;TrustServerCertificate=true":      "sqlserver://h:1444 verify-full map[encrypt:strict]",
		"Server=h;Integrated Security=false":                            "sqlserver://h:1433",
		"Pwd={a;b};Driver=FreeTDS;Server=h;Port=7;Server=g":             "sqlserver://h:7 a;b",
		"Driver={PostgreSQL Unicode};Server=h;Uid=u;Pwd==a'":            "postgres://u@h:5432 =a'",
		"Driver=mysql;Server=h;Pwd='a;b'":                               "mysql://h:3306 a;b",
		`host=h dbname=d user=u password='a\' b;c'`:                     "postgres://u@h:5432/d a' b;c",
	} {
		if config, warnings, err := Parse(text, ""); err != nil || len(warnings) > 0 || summary(config) != want {
			t.Errorf("%s:\n got %s, %v, %v\nwant %s", text, summary(config), warnings, err, want)
		}
	}
}

func TestMessagesNameTheCauseButNoPassword(t *testing.T) {
	for text, want := range map[string]string{
		"Server=h;Database=d;Uid=u;Pwd=hush":           "set `driver`",
		"Server=h;Port=3307;Pwd=hush":                  "set `driver`",
		"Host=h;Port=3306":                             "set `driver`",
		"Driver=oracle;Server=h":                       "Driver= key",
		"oracle://u:hush@h":                            "not oracle://",
		"hush":                                         "is a URL",
		"postgres://u:hush%zz@h":                       "%25",
		"postgres://u:hush":                            "port must be",
		"postgres://u:hush@hush/hush@h/d":              "%40",
		"Host=h Password=hush":                         "not a host name",
		"Host=h,5432":                                  "Port=",
		"Host=h;Pwd=hush;hush":                         "goes in quotes",
		"Host=h;Pwd=hush;hush=hush":                    "setting 3",
		"Host=h;Senha=hush;hush=1":                     `"senha"`,
		"Host=h;Databse=d":                             `did you mean "database"`,
		"Host=h;SSL Mod=Require":                       "cannot be ignored",
		"Host=h;Encrypt=true;Driver=postgres":          "cannot be ignored",
		"Host=h;SSL Mode=hush":                         "must be one of",
		"Host=h;Check Certificate Revocation=true":     "does not support",
		"Server=h,1;Authentication=ActiveDirectoryMSI": "must be one of",
		`Server=(localdb)\x`:                           "TCP only",
		"Driver=sqlite;Data Source=a;Password=hush":    "does not support",
		"Host=h;ssh_host=b":                            "cannot be ignored",
		"postgres://h/d?tunnel=b":                      "cannot be ignored",
		"sqlite:a.db?ssh=u@b":                          "cannot be ignored",
		"Host=h;ssh=b":                                 "user@host",
		"Host=h;ssh=u:hush@b":                          "ssh_password",
		"Host=h;ssh_password=hush":                     "names no bastion",
		"Host=h;Timezone=UTC":                          "flow's `timezone`",
		"Host=h;Pwd=" + strings.Repeat("hush", 1<<13):  "at most",
	} {
		_, warnings, err := Parse(text, "")
		if message := fmt.Sprint(warnings, err); !strings.Contains(message, want) || strings.Contains(message, "hush") {
			t.Errorf("%.60s: got %s, want %s", text, message, want)
		}
	}
	if _, _, err := Parse("mysql://h", sqltext.Postgres); err == nil {
		t.Error("a driver that contradicts the URL was accepted")
	}
}

func TestIdentityAndNames(t *testing.T) {
	parse := func(text string) Config {
		config, _, err := Parse(text, "")
		if err != nil {
			t.Fatal(err)
		}
		return config
	}
	base := parse("postgres://u:hush@127.0.0.1/d")
	if same := parse("Host=LocalHost;Port=5432;Database=d;Uid=u;Application Name=x"); same.Identity() != base.Identity() {
		t.Errorf("%s differs from %s", same.Identity(), base.Identity())
	}
	for _, text := range []string{"postgres://v@localhost/d", "postgres://u@localhost/d?search_path=x"} {
		if other := parse(text); other.Identity() == base.Identity() || other.Place() != base.Place() {
			t.Errorf("%s: identity %s, place %s", text, other.Identity(), other.Place())
		}
	}
	if a, b := parse("sqlite:x/../north.db"), parse("sqlite:north.db"); a.Place() != b.Place() || a.SourceName() != "north" {
		t.Errorf("%s, %s, %s", a.Place(), b.Place(), a.SourceName())
	}
	if shown := fmt.Sprintf("%v %+v %#v %s", base, base, base, base.Identity()); strings.Contains(shown, "hush") {
		t.Error(shown)
	}
}

func TestBastions(t *testing.T) {
	const key = "-----BEGIN OPENSSH PRIVATE KEY-----\nhush1\nhush2==\n-----END OPENSSH PRIVATE KEY-----"
	places := map[string]bool{}
	for _, text := range []string{
		"postgres://u@localhost/d?ssh=me@north&ssh_passphrase=hush3&ssh_password=hush4&ssh_key=" + percentEncode(key),
		`Host=localhost;Database=d;SSH=me@south:2222;SSH Key="` + key + `";SSH Passphrase=hush3;ssh_password=hush4`,
		"host=localhost dbname=d ssh=me@west ssh_passphrase=hush3 ssh_password='hush4' ssh_key='" + key + "'",
	} {
		config, warnings, err := Parse(text, "")
		if ssh := config.SSH; err != nil || warnings != nil || ssh.User != "me" || ssh.Key != key || ssh.Passphrase != "hush3" || ssh.Password != "hush4" {
			t.Fatalf("%s: %v %v", text, warnings, err)
		}
		places[config.Place()], places[config.Server()] = true, true
		masked := []byte("failed: " + text)
		for _, span := range PasswordSpans(string(masked)) {
			clear(masked[span.Start:span.End])
		}
		if shown := fmt.Sprintf("%s %v %#v", masked, config, config.SSH); strings.Contains(shown, "hush") {
			t.Errorf("%q", shown)
		}
		for _, secret := range []string{key, "hush3", "hush4"} {
			if !slices.Contains(Passwords(text), secret) {
				t.Errorf("%s: %q is not among %q", text, secret, Passwords(text))
			}
		}
	}
	if len(places) != 6 {
		t.Errorf("servers behind different bastions are taken for one: %v", places)
	}
}
