package sqltext

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/starflow-etl/starflow/values"
)

var (
	postgres  = Dialect{Engine: Postgres}
	mysql     = Dialect{Engine: MySQL}
	ansiMySQL = Dialect{Engine: MySQL, NoBackslashEscapes: true, ANSIQuotes: true}
	sqlServer = Dialect{Engine: SQLServer}
	sqlite    = Dialect{Engine: SQLite}
	duckDB    = Dialect{Engine: DuckDB}
	dialects  = []Dialect{postgres, mysql, ansiMySQL, sqlServer, sqlite, duckDB}
)

func TestTokens(t *testing.T) {
	for _, test := range []struct {
		dialect   Dialect
		sql, want string // each token after the first letter of its kind; q is a quoted name, o a symbol
	}{
		{postgres, "a.b>=1.5e-3::x", "w:a o:. w:b o:>= n:1.5e-3 o::: w:x"},
		{postgres, "/* a /* b */ c */d--e\rf", "c:/* a /* b */ c */ w:d c:--e w:f"},
		{mysql, "/* a /* b */ c", "c:/* a /* b */ w:c"},
		{sqlite, "/* a /* b */ c", "c:/* a /* b */ w:c"},
		{postgres, "$a$ $$ ' $a$ $1 b$$c", "s:$a$ $$ ' $a$ o:$ n:1 w:b$$c"},
		{postgres, `'a\' E'b\'c' U&'d\' x`, `s:'a\' s:E'b\'c' s:U&'d\' w:x`},
		{postgres, "E'a'\n'b\\'c' 'd\\'", `s:E'a' s:'b\'c' s:'d\'`},
		{postgres, `date'x' a[1] "a""b"`, `w:date s:'x' w:a o:[ n:1 o:] q:"a""b"`},
		{mysql, "1--2 -- c\n#d\n`a``b` 2x", "n:1 o:- o:- n:2 c:-- c c:#d q:`a``b` w:2x"},
		{mysql, `'a\'b' "c\"d"`, `s:'a\'b' s:"c\"d"`},
		{ansiMySQL, `'a\' "c\"`, `s:'a\' q:"c\"`},
		{mysql, "/*!50001 a*/ /*+ b */", "o:/*!50001 w:a o:*/ c:/*+ b */"},
		{sqlServer, "N'a''b' [c]]d] #t @@x 0x1F", "s:N'a''b' q:[c]]d] w:#t w:@@x n:0x1F"},
		{sqlite, "[a]] x'00'", "q:[a] o:] s:x'00'"},
		{duckDB, "\uFEFFação 'b", "w:ação s:'b"},
	} {
		var got []string
		for _, token := range test.dialect.Tokens(test.sql) {
			if token.Kind != Space {
				got = append(got, fmt.Sprintf("%c:%s", " cwnsqo"[token.Kind], token.Text))
			}
		}
		if got := strings.Join(got, " "); got != test.want {
			t.Errorf("%s %q:\n got %s\nwant %s", test.dialect.Engine, test.sql, got, test.want)
		}
	}
}

func awkwardText() *rapid.Generator[string] {
	pieces := strings.Split("'|\"|`|[|]|\\|$|$$|$a$|--|/*|/*!|*/|#|\n|\r| |;|(|)|.|E|N|U&|1|e|é|go|begin|end|create trigger |delimiter ", "|")
	return rapid.Map(rapid.SliceOf(rapid.SampledFrom(pieces)), func(parts []string) string { return strings.Join(parts, "") })
}

func TestAnyTextIsCoveredByItsTokens(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		dialect, sql := rapid.SampledFrom(dialects).Draw(t, "dialect"), awkwardText().Draw(t, "sql")
		var joined string
		for _, token := range dialect.Tokens(sql) {
			if token.Offset != len(joined) || token.Text == "" || token.Open+token.Body()+token.Close != token.Text {
				t.Fatalf("bad token %+v", token)
			}
			joined += token.Text
		}
		if joined != sql {
			t.Fatalf("joined to %q", joined)
		}
		for _, statement := range dialect.Statements(sql) {
			if statement == "" || !strings.Contains(sql, statement) {
				t.Fatalf("bad statement %q", statement)
			}
		}
	})
}

func TestQuotedNamesReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		dialect, name := rapid.SampledFrom(dialects).Draw(t, "dialect"), awkwardText().Draw(t, "name")+"x"
		quoted := dialect.QuoteName(name)
		if tokens := dialect.Tokens(quoted); len(tokens) != 1 || tokens[0].Kind != QuotedName || tokens[0].Name() != name {
			t.Fatalf("tokens %+v", tokens)
		}
		if parts, err := dialect.ParseName(quoted + "." + quoted); err != nil || !slices.Equal(parts, []NamePart{{name, true}, {name, true}}) {
			t.Fatalf("parts %v, %v", parts, err)
		}
	})
}

func TestParseName(t *testing.T) {
	for name, want := range map[string][]NamePart{
		"vendas . Itens do Pedido": {{"vendas", false}, {"Itens do Pedido", false}},
		"[a.b].`c`.ação":           {{"a.b", true}, {"c", true}, {"ação", false}},
		"erp..t":                   {{"erp", false}, {"", false}, {"t", false}},
		"":                         nil, "a.": nil, ".a": nil, `"a`: nil, `"a"b`: nil, `""`: nil,
	} {
		if got, err := sqlServer.ParseName(name); !reflect.DeepEqual(got, want) || (err == nil) != (want != nil) {
			t.Errorf("%q: got %v, %v", name, got, err)
		}
	}
}

func TestLiteral(t *testing.T) {
	instant := time.Date(2026, 3, 1, 8, 15, 42, 123456000, time.FixedZone("", -3*3600))
	for _, test := range []struct {
		dialect Dialect
		value   any
		want    string // "" for an error
	}{
		{postgres, []any{"it's", int64(-1), nil, true, []any{1.5, values.Decimal("2.50")}}, "'it''s', -1, NULL, true, (1.5, 2.50)"},
		{postgres, []any{}, "NULL"},
		{postgres, "a\x00", ""},
		{mysql, "\xff", ""},
		{mysql, "a\\'\x00", `'a\\''\0'`},
		{ansiMySQL, `a\'`, `'a\'''`},
		{sqlServer, []any{"é", "e", false, []byte{1}}, "N'é', 'e', 0, 0x01"},
		{sqlServer, "a\\\nb", "'a\\\\\n\nb'"},
		{postgres, instant, "'2026-03-01 08:15:42.123456-03:00'"},
		{mysql, instant, "'2026-03-01 08:15:42.123456'"},
		{sqlServer, instant, "'2026-03-01 08:15:42.123456-03:00'"},
		{sqlServer, instant.UTC(), "CAST('2026-03-01 11:15:42.123456' AS datetime2)"},
		{sqlServer, values.DateTimeOf(instant.Truncate(time.Millisecond)), "'2026-03-01 08:15:42.123'"},
		{sqlite, values.DateOf(instant), "'2026-03-01'"},
		{sqlite, math.Inf(-1), "-9e999"},
		{duckDB, math.NaN(), "CAST('NaN' AS double precision)"},
		{mysql, math.NaN(), ""},
		{mysql, struct{}{}, ""},
	} {
		if got, err := test.dialect.Literal(test.value); got != test.want || (err != nil) != (test.want == "") {
			t.Errorf("%s %v: got %s, %v; want %s", test.dialect.Engine, test.value, got, err, test.want)
		}
	}
}

func TestStatements(t *testing.T) {
	for _, test := range []struct {
		dialect Dialect
		script  string // ¦ marks the semicolons that end a statement
	}{
		{postgres, "begin¦ select ';' /* ; */¦ do $$ a; b $$¦ end"},
		{postgres, "create rule r as on insert to t do (a; b)¦ c"},
		{postgres, "create function f() returns int begin atomic select case when a then 1 end; select 2; end¦ b"},
		{postgres, "create trigger t after insert on u for each row execute function f()¦ b"},
		{sqlite, "CREATE TEMP TRIGGER t AFTER INSERT ON u WHEN case a when 1 then 1 end BEGIN update v set end = new.end; b; END¦ c"},
		{sqlite, "create table event (begin int)¦ begin¦ commit"},
		{mysql, "create definer=`a`@`b` procedure p() l: begin if a then set b = if(c, 1, 2); end if; " +
			"case a when 1 then b; end case; repeat a; until b end repeat; while a do begin end; end while; end l¦ c"},
		{mysql, "create procedure p() begin declare exit handler for not found if a then b; end if; drop table if exists t; end¦ c"},
		{mysql, "create trigger t before insert on u for each row if a then b; else c; end if¦ d"},
		{mysql, "create trigger t before insert on u for each row set new.a = case when b then if(c, 1, 2) end¦ d"},
		{mysql, "begin not atomic a; end¦ begin¦ /*!40101 set a = 1 */¦ b"},
	} {
		got, want := test.dialect.Statements(strings.ReplaceAll(test.script, "¦", ";")), strings.Split(test.script, "¦ ")
		if !slices.Equal(got, want) {
			t.Errorf("got %q\nwant %q", got, want)
		}
	}
}

func TestSeparatorLines(t *testing.T) {
	for _, test := range []struct {
		dialect Dialect
		script  string
		want    []string
	}{
		{postgres, "\uFEFF;; a; -- b\n", []string{"a"}},
		{mysql, "DELIMITER $$\na; '$$' END$$\nb $$\ndelimiter ;\nc; d", []string{"a; '$$' END", "b", "c", "d"}},
		{sqlServer, "a; b\r\n go -- c\r\nGO\nselect 1 go\n'\nGO\n'\nGO;\nd\nGO 2", []string{"a; b", "select 1 go\n'\nGO\n'", "d", "d"}},
	} {
		if got := test.dialect.Statements(test.script); !slices.Equal(got, test.want) {
			t.Errorf("got %q\nwant %q", got, test.want)
		}
	}
}

func TestParseEngine(t *testing.T) {
	for name, want := range map[string]Engine{"PostgreSQL": Postgres, "mariadb": MySQL, "SQL Server": SQLServer, "sqlite3": SQLite} {
		if got, err := ParseEngine(name); got != want {
			t.Errorf("%s: got %s, %v", name, got, err)
		}
	}
	if _, err := ParseEngine("postgress"); err == nil || !strings.Contains(err.Error(), "did you mean postgres") {
		t.Errorf("got %v", err)
	}
}
