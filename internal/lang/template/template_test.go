package template

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/values"
)

var (
	postgres  = sqltext.Dialect{Engine: sqltext.Postgres}
	mysql     = sqltext.Dialect{Engine: sqltext.MySQL}
	sqlServer = sqltext.Dialect{Engine: sqltext.SQLServer}
	sqlite    = sqltext.Dialect{Engine: sqltext.SQLite}

	errUnknown = errors.New("unknown variable")
)

func sample(name string) (Value, error) {
	instant := time.Date(2026, 3, 1, 8, 15, 42, 123456000, time.FixedZone("", -3*3600))
	value, ok := map[string]Value{
		"Name": {`O'Hara\`, Variable}, "Ação": {"é", Variable}, "Empty": {"", Variable}, "Minus": {int64(-5), Variable},
		"Yes": {true, Variable}, "No": {false, Variable}, "Null": {nil, Variable}, "None": {[]any{}, Variable},
		"Texts": {[]any{"A", "B'"}, Parameter}, "Numbers": {[]any{int64(1), 2.5}, Variable}, "Quoted": {"a', 'b", Variable},
		"Day": {values.DateOf(instant), System}, "Wall": {values.DateTimeOf(instant), System}, "Instant": {instant, System},
		"Bytes": {[]byte{1}, System}, "LastDataPoint": {nil, System}, "Tenant": {"a b", System},
		"Query": {"SELECT '{Name}', {Inner}, '{ENV_PASS}', '{!x}' -- {Nope}", Variable}, "Inner": {"'{Name}'", Variable},
		"Broken": {"SELECT {Nope}", Variable}, "Dollars": {"a$$b", Variable}, "Ender": {"*/", Variable},
		"table": {"sales.t_1", Parameter}, "evil": {"1 OR 1=1", Parameter}, "where": {"a = {Minus}", SQLParameter},
		"e": {"E", Parameter}, "up": {"../x", Parameter}, "dot": {".", Parameter}, "dots": {"a..b", Parameter}, "Up": {"..", Variable},
		"ENV_PASS": {`p@;"{Name}, /`, Secret}, "Base": {"Host=h;Uid=u", Variable}, "URL": {"mysql://h", Variable}, "Host": {"h:1", Variable},
	}[name]
	if !ok {
		return Value{}, fmt.Errorf("%w {%s}", errUnknown, name)
	}
	return value, nil
}

// expect takes a want that starts with ! for a part of the error.
func expect(t *testing.T, text, want, got string, err error) {
	t.Helper()
	if message, fails := strings.CutPrefix(want, "!"); fails && (err == nil || !strings.Contains(err.Error(), message)) || !fails && (err != nil || got != want) {
		t.Errorf("%s:\n got %s, %v\nwant %s", text, got, err, want)
	}
}

func TestText(t *testing.T) {
	for text, want := range map[string]string{
		"{Name} {Ação} {Minus} {Yes}|{No}{Null}{None}|": `O'Hara\ é -5 true||`,
		"{Texts}; {Numbers}; {{Name}}; {{Null}}":        `'A', 'B'''; 1, 2.5; 'O''Hara\'; NULL`,
		"{Day} {Wall} {Instant}":                        "2026-03-01 2026-03-01 08:15:42.123456 2026-03-01 08:15:42.123456-03:00",
		`{!Name} {} {1} {a b} {"a":{Minus}} {Inner}`:    `{Name} {} {1} {a b} {"a":-5} '{Name}'`,
		"{Nope}": "!unknown variable {Nope}",
	} {
		got, err := Text(text, sample)
		expect(t, text, want, got, err)
	}
}

func TestPath(t *testing.T) {
	for text, want := range map[string]string{
		"../{dots}/{Up}/{dot}/x": "../a..b/.././x",
		"a/{up}":                 `!{up} may not bring ".."`,
		`a\.{dot}`:               "!may not bring",
		"{dot}{dot}/a":           "!may not bring",
	} {
		got, err := Path(text, sample)
		expect(t, text, want, got, err)
	}
}

func TestConnection(t *testing.T) {
	const encoded = "p%40%3B%22%7BName%7D%2C%20%2F"
	for text, want := range map[string]string{
		" {Base} ":     "Host=h;Uid=u",
		"{Base},{URL}": "Host=h;Uid=u,mysql://h",
		"postgres://u:{ENV_PASS}@{Host}/{Tenant}?password={ENV_PASS}": "postgres://u:" + encoded + "@h:1/a%20b?password=" + encoded,
		"{URL}/{up}": "mysql://h/..%2Fx",
		"{Base};Pwd=x{ENV_PASS};Database={Tenant}":   `Host=h;Uid=u;Pwd="xp@;""{Name}, /";Database=a b`,
		"Pwd='a;{Name}';{Base}":                      `Pwd="a;O'Hara\";Host=h;Uid=u`,
		"Host=g;Pwd={evil},Host=h":                   `Host=g;Pwd="1 OR 1=1",Host=h`,
		"Driver={FreeTDS};Pwd={ENV_PASS}":            `Driver={FreeTDS};Pwd={p@;"{Name}}, /}`,
		"Driver={ODBC Driver 18};Pwd={{Tenant}};A=b": "Driver={ODBC Driver 18};Pwd=a b;A=b",
		"sqlite:../data/{Tenant}.db":                 "sqlite:../data/a b.db",
		"sqlite:{up}.db":                             "!may not bring",
		"Host=h;{evil}=1":                            "!must stand after a key",
	} {
		got, err := Connection(text, sample)
		expect(t, text, want, got, err)
	}
}

func TestSQL(t *testing.T) {
	for _, test := range []struct {
		dialect    sqltext.Dialect
		text, want string
	}{
		{postgres, `'{Name}' E'{Name}' "{Name}" $${Name}$$ {{Name}}`, `'O''Hara\' E'O''Hara\\' "O'Hara\" $$O'Hara\$$ 'O''Hara\'`},
		{mysql, "'{Name}' \"{Name}\" `{Name}` # {Nope}", "'O''Hara\\\\' \"O'Hara\\\\\" `O'Hara\\` # {Nope}"},
		{postgres, "/* /* */ {Nope} */ -- {Nope}", "/* /* */ {Nope} */ -- {Nope}"},
		{postgres, "$$<{Dollars}>$$", "$q$<a$$b>$q$"},
		{postgres, "DO $$ a('{Name}{Dollars}', {Minus}) -- {Nope}\n$$", "DO $q$ a('O''Hara\\a$$b', -5) -- {Nope}\n$q$"},
		{postgres, "DO $$ {evil} $$", "!outside quotes"},
		{postgres, "{Yes} {No} '{No}{Null}{None}' {{Null}} {{None}}", "true false 'false' NULL NULL"},
		{postgres, "IN ({Texts}) IN ({{Numbers}}) '{{Numbers}x}'", "IN ('A', 'B''') IN (1, 2.5) '{1, 2.5x}'"},
		{postgres, "{Null}", "!{Null} is null"},
		{postgres, "IN ({None})", "!{None} is an empty list"},
		{postgres, "1-{Minus} 1-{{Minus}} 1-{Empty}-1 a!={Minus} a={Minus}", "1- -5 1- -5 1- -1 a!= -5 a=-5"},
		{postgres, `{e}'{Name}' {{Ação}}{{Ação}}`, `E 'O''Hara\' 'é' 'é'`},
		{postgres, "${e}$ '{Name}'", "!would change where a quote"},
		{postgres, "{table}_x {where}", "sales.t_1_x a = -5"},
		{postgres, "{evil}", "!`type: sql`"},
		{postgres, "{Tenant}", "!write {{Tenant}} or '{Tenant}'"},
		{postgres, "({Query})", "(SELECT 'O''Hara\\', '{Name}', '{ENV_PASS}', '{x}' -- {Nope}\n)"},
		{postgres, "'{Inner}' '{!Name}' {!Name} '{1,2}'", "'''{Name}''' '{Name}' {Name} '{1,2}'"},
		{postgres, "{Broken}", "!in the SQL that {Broken} holds: unknown variable {Nope}"},
		{postgres, "{Name}", "!never closed"},
		{postgres, "'{Name}", "!never closed"},
		{postgres, "'{{Name}}'", "!brings its own quotes"},
		{postgres, "'{LastDataPoint}'", "!the target is empty and `incremental.initial` is not set"},
		{postgres, "{{LastDataPoint}}", "!the target is empty"},
		{postgres, "{Day} '{Wall}' '{Instant}'", "'2026-03-01' '2026-03-01 08:15:42.123456' '2026-03-01 08:15:42.123456-03:00'"},
		{mysql, "'{Instant}'", "'2026-03-01 08:15:42.123456'"},
		{mysql, `'C:\{Name}'`, "!the backslash before"},
		{mysql, "/*!1 {Minus} */ '{Ender}'", "/*!1 -5 */ '*/'"},
		{mysql, "/*!99999 '{Ender}' */", "!would end"},
		{sqlServer, "LIKE'{Ação}' ='{Ação}' N'{Ação}' [{Ação}] {No} {Bytes}", "LIKE N'é' =N'é' N'é' [é] 0 0x01"},
		{sqlServer, "a >'{Wall}'", "a > CAST('2026-03-01 08:15:42.123456' AS datetime2)"},
		{sqlServer, "EXEC p '{Wall}', {Wall}", "EXEC p '2026-03-01 08:15:42.123456', '2026-03-01 08:15:42.123456'"},
		{sqlServer, "EXEC('a = {{Ação}}')", "EXEC(N'a = N''é''')"},
		{sqlite, "'{Bytes}'", "!bytes cannot"},
	} {
		got, _, err := SQL(test.text, test.dialect, sample)
		expect(t, test.text, test.want, got, err)
	}
}

func TestWarningOfAQuotedList(t *testing.T) {
	for text, want := range map[string]int{"'{Quoted}' '{Quoted}' '{Texts}'": 2, "'{Name}' '{Numbers}' {{Quoted}} {Texts}": 0} {
		if _, warnings, err := SQL(text, postgres, sample); len(warnings) != want || err != nil {
			t.Errorf("%s: %q, %v", text, warnings, err)
		}
	}
}

func TestErrorsSayWhere(t *testing.T) {
	for text, want := range map[string]int{"a\n'b {Nope}'": 5, "a {Broken}": 2, "DO $x$ {Nope} $x$": 7} {
		_, _, err := SQL(text, postgres, sample)
		if fault, ok := errors.AsType[*Error](err); !ok || fault.Offset != want || !errors.Is(err, errUnknown) {
			t.Errorf("%s: %#v", text, err)
		}
	}
}

func TestNames(t *testing.T) {
	const text = "{a} '{{b}}' {!c} {a} Driver={FreeTDS} /* {d} */ DO $$ {e} -- {f}\n$$"
	if got := Names(text); !slices.Equal(got, []string{"a", "b", "d", "e", "f"}) {
		t.Errorf("Names: %v", got)
	}
	if got := SQLNames(text, postgres); !slices.Equal(got, []string{"a", "b", "e"}) {
		t.Errorf("SQLNames: %v", got)
	}
	for text, want := range map[string]string{"  {a}\n\n": "a", "{a}{b}": "", "{{a}}": "", "{!a}": "", "x{a}": ""} {
		if got, ok := Lone(text); got != want || ok != (want != "") {
			t.Errorf("Lone(%q): %q", text, got)
		}
	}
}

func awkwardText() *rapid.Generator[string] {
	pieces := strings.Split("'|\"|`|[|]|\\|$|$$|$a$|$q$|--|/*|*/|#|\n|\r| |;|%|_|{v}|é|😀|n|0|?|:a|\x1a", "|")
	return rapid.Map(rapid.SliceOf(rapid.SampledFrom(pieces)), func(parts []string) string { return strings.Join(parts, "") })
}

func only(value any) Lookup {
	return func(string) (Value, error) { return Value{value, Parameter}, nil }
}

func TestAValueInsideQuotesStaysOneToken(t *testing.T) {
	type place struct {
		dialect sqltext.Dialect
		text    string
	}
	places := []place{
		{postgres, "'{v}'"}, {postgres, "E'{v}'"}, {postgres, "$${v}$$"}, {postgres, "$a${v}$a$"}, {postgres, `"{v}"`}, {postgres, "U&'{v}'"},
		{mysql, "'{v}'"}, {mysql, `"{v}"`}, {mysql, "`{v}`"}, {mysql, "{{v}}"},
		{sqltext.Dialect{Engine: sqltext.MySQL, NoBackslashEscapes: true, ANSIQuotes: true}, `"{v}"`},
		{sqlServer, "'{v}'"}, {sqlServer, "[{v}]"}, {sqlServer, "{{v}}"}, {sqlite, "'{v}'"},
	}
	rapid.Check(t, func(t *rapid.T) {
		at, value := rapid.SampledFrom(places).Draw(t, "place"), awkwardText().Draw(t, "value")
		sql, _, err := SQL(at.text, at.dialect, only(value))
		tokens := at.dialect.Tokens(sql)
		if err != nil || len(tokens) != 1 || tokens[0].Unclosed {
			t.Fatalf("%s: %v", sql, err)
		}
		got := tokens[0].Name()
		if tokens[0].Backslashes {
			got = strings.ReplaceAll(got, `\\`, `\`)
		}
		if at.dialect == sqlServer && tokens[0].Kind == sqltext.String {
			got = strings.NewReplacer("\\\n", "", "\\\r\n", "").Replace(got)
		}
		if got != value {
			t.Fatalf("%s holds %q", sql, got)
		}
	})
}
