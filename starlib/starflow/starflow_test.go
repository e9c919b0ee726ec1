package starflow_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/pytest"
	"github.com/starflow-etl/starflow/starlib"
)

func script(t *testing.T) *pytest.Session {
	s := pytest.NewSession(t, starlib.Library())
	s.Eval("import datetime, decimal\nfrom starflow import *")
	return s
}

func TestFunctions(t *testing.T) {
	s := script(t)
	for _, c := range [][2]string{
		{`quote_identifier('a"b.c', "postgres")`, `"a""b.c"`},
		{`quote_identifier(["dbo", "a]b"], "sqlserver")`, `[dbo].[a]]b]`},
		{`quote_identifier("", "mysql")`, "ValueError: a name cannot be empty or hold a NUL character"},
		{`quote_literal("d'água", "sqlserver")`, `N'd''água'`},
		{`quote_literal("a\\", "mysql")`, `'a\\'`},
		{`quote_literal("a\\", "mysql", no_backslash_escapes=True)`, `'a\'`},
		{`quote_literal(None, "sqlite")`, `NULL`},
		{`quote_literal([1], "sqlite")`, "TypeError: quote_literal() takes one value: use in_list() for a list"},
		{`in_list((v for v in ["a'", 1, decimal.Decimal("2.50"), datetime.date(2024, 3, 1)]), "sqlite")`, `('a''', 1, 2.50, '2024-03-01')`},
		{`in_list([(1, "a"), (2, "b")], "postgres")`, `((1, 'a'), (2, 'b'))`},
		{`in_list([], "postgres")`, "ValueError: SQL has no empty IN list: test for an empty list first"},
		{`in_list("SP", "postgres")`, "TypeError: in_list() takes a list of values, not a str"},
		{`connection_string({"User Id": "etl"}, Server="h", Port=3306, Pooling=False, Name=None)`, `User Id=etl;Server=h;Port=3306;Pooling=false`},
		{`connection_string(Port=3306.0)`, "TypeError: a setting of a connection must be text, an int or a bool, not float"},
		{`connection_string({"a;b": "c"})`, "ValueError: the key of a setting cannot be empty or hold a semicolon or a comma"},
		{`connection_url("postgresql", "h", "loja 1", user="u", password="p@/", port=5433, sslmode="require")`, `postgres://u:p%40%2F@h:5433/loja%201?sslmode=require`},
		{`connection_list(["Server=h,1433", "b"])`, `Server=h\,1433,b`},
		{`connection_list("Server=h")`, "TypeError: connection_list() takes a list of connections, not a str"},
	} {
		s.Printed = nil
		got := s.Eval("print(" + c[0] + ")")
		if got == "" {
			got = s.Printed[0]
		}
		if got != c[1] {
			t.Errorf("%s\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestConnectionsReadBack(t *testing.T) {
	s := script(t)
	text := rapid.StringOfN(rapid.RuneFrom([]rune(`aç ;,='"{}\@:/?#%&`)), 1, 8, -1)
	rapid.Check(t, func(t *rapid.T) {
		password, database := text.Draw(t, "password"), "d"+text.Draw(t, "database")+"b"
		s.Main.Set("password", py.Str(password))
		s.Main.Set("database", py.Str(database))
		s.Main.Set("driver", py.Str(rapid.SampledFrom([]string{"postgres", "mysql", "sqlserver"}).Draw(t, "driver")))
		if fault := s.Eval(`both = connection_list([
			connection_string(Driver=driver, Server="h", Database=database, Uid="u", Password=password),
			connection_url(driver, "h", database, user="u", password=password)])`); fault != "" {
			t.Fatal(fault)
		}
		sources, _, err := connstr.Sources(s.Thread.ToStr(s.Main.Globals.GetStr("both")), "", nil)
		if err != nil || len(sources) != 2 {
			t.Fatal(sources, err)
		}
		for _, source := range sources {
			if source.Config.Password != password || source.Config.Database != database {
				t.Fatalf("got password %q and database %q", source.Config.Password, source.Config.Database)
			}
		}
		if !s.Thread.Secrets().Holds(password) && !s.Thread.Secrets().Holds(strings.TrimSpace(password)) && password[0] == 'a' {
			t.Fatal("the password is not masked")
		}
	})
}

func TestSecret(t *testing.T) {
	s := script(t)
	if got := s.Eval(`secret({"k": ["texto", b"bytes", 123456, None, True]})`); got != `{'k': ['texto', b'bytes', 123456, None, True]}` {
		t.Error(got)
	}
	if want := []string{"texto", "bytes", "123456"}; !slices.Equal(s.Secrets, want) {
		t.Errorf("masked %q", s.Secrets)
	}
}
