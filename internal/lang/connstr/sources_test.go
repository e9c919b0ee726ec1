package connstr

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/values"
)

func projectConnections(name string) (Config, bool, error) {
	return Config{Engine: sqltext.SQLite, Database: "w.db"}, name == "warehouse", nil
}

func TestSources(t *testing.T) {
	for _, test := range []struct {
		value any
		want  string
	}{
		{`Server=h;Database=a;Pwd=x\,y, Server=h;Database=b;Name=n;Pwd=z`, "a=mysql://h:3306/a x,y|n=mysql://h:3306/b z n"},
		{`Server=h;Database=a;Pwd="x,Server=y",warehouse,,sqlite:s/b.db,`, "a=mysql://h:3306/a x,Server=y|w=sqlite:w.db|b=sqlite:s/b.db"},
		{"Driver=mssql;Server=h,1;Database=a,Driver=mssql;Database=b;Server=g, 2", "a=sqlserver://h:1/a|b=sqlserver://g:2/b"},
		{"Driver={SQL Server};Server=h;Pwd={x,y},warehouse", "h=sqlserver://h:1433 x,y|w=sqlite:w.db"},
		{"Server=f,g,h;Database=a,Server=h;Database=b", "a=mysql://f:3306,g:3306,h:3306/a|b=mysql://h:3306/b"},
		{"postgres://u:p@g:1,h:2/a,postgres://h/b,Server=h;Pwd=x@y", "a=postgres://u@g:1,h:2/a p|b=postgres://h:5432/b|h=mysql://h:3306 x@y"},
		{[]any{`Server=h;Database=a;Pwd=x,y\`, map[string]string{"driver": "pg", "string": "Server=h;DB=b"}}, `a=mysql://h:3306/a x,y\|b=postgres://h:5432/b`},
		{map[string]string{"north": "warehouse", "south": "sqlite:a.db"}, "north=sqlite:w.db north|south=sqlite:a.db south"},
		{map[string]string{"driver": "sqlite", "string": "a.db"}, "a=sqlite:a.db"},
	} {
		value, _ := values.Of(test.value)
		sources, warnings, err := Sources(value, sqltext.MySQL, projectConnections)
		var got []string
		for _, source := range sources {
			got = append(got, source.Name+"="+summary(source.Config))
		}
		if strings.Join(got, "|") != test.want || len(warnings) > 0 {
			t.Errorf("%v:\n got %s, %v, %v\nwant %s", test.value, strings.Join(got, "|"), warnings, err, test.want)
		}
	}
}

func TestSourcesRefused(t *testing.T) {
	const split = "comma seems to have split its password"
	for _, test := range []struct {
		value any
		want  string
	}{
		{"Server=h;Pwd=hush,hush", split},
		{"Server=h;Pwd=hush,hush;Database=a,Server=h;Pwd=hush,hush;Database=b", split},
		{"Server=h;Pwd=hush,hush=hush;Database=a", split},
		{"Server=h;Pwd=hush,1433", split},
		{"Server=h;Pwd=hush,,Server=g", split},
		{"Server=h;Pwd=hush,;Database=a", split},
		{"Server=h;Pwd=,hush", split},
		{"Server=h;Pwd=hush',hush", split},
		{"Server=h;Pwd=hush,user=hush;Database=a", split},
		{"Uid=u;Pwd=hush,Server=h", split},
		{"mysql://u:hush,hush@h/a", split},
		{"mysql://u:12,warehouse,hush@h/a", split},
		{"mysql://u:hush@hush,hush@h/a", split},
		{"mysql://u:hush/hush,hush@h/a", split},
		{"mysql://h/a?password=hush,hush", split},
		{`Server=h;Database=a;Pwd=hush\,Server=h;Database=b;Pwd=hush`, "ends in a backslash"},
		{`Server=h;Pwd=hush\,Server=g;Pwd=hush`, "ends in a backslash"},
		{`mysql://h/a?password=hush\,mysql://h/b`, "ends in a backslash"},
		{"Database=a;Server=h,warehose", `as \,`},
		{"Server=h,Database=a", "names no server"},
		{"warehouse,warehose", `connection 2 of 2: "warehose" is not`},
		{`Server=h;Pwd="hush` + strings.Repeat(",hush", 500), "never closed"},
		{" , ", "empty"},
		{[]any{}, "empty"},
		{nil, "empty"},
		{[]any{"warehouse", nil}, "not null"},
		{int64(1), "not a number"},
	} {
		sources, _, err := Sources(test.value, sqltext.MySQL, projectConnections)
		if err == nil || !strings.Contains(err.Error(), test.want) || strings.Contains(err.Error(), "hush") {
			t.Errorf("%.70v: got %v, %v; want %s", test.value, sources, err, test.want)
		}
	}
}

func awkwardPassword() *rapid.Generator[string] {
	pieces := strings.Split(`,|\|;|=|'|"|{|}| |@|/|:|?|%|#|&|é|ab|12|Server=|Pwd=|Driver={x y}|mysql://`, "|")
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 6), func(parts []string) string { return strings.Join(parts, "") })
}

func TestBuiltConnectionsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		password := awkwardPassword().Draw(t, "password")
		items := []string{
			Format([][2]string{{"Host", "h"}, {"Password", password}}),
			Format([][2]string{{"Driver", "ODBC Driver 18 for SQL Server"}, {"Pwd", password}, {"Server", "h,1"}}),
		}
		for _, text := range []string{"mysql://u:_@h/d", "mysql://h/d?password=_", "Host=h;Pwd=_", "Pwd='_';Host=h", "Driver={FreeTDS};Server=h;Pwd={_}", "host=h password=_"} {
			item, err := Fill(strings.ReplaceAll(text, "_", Hole), []string{password})
			if err != nil {
				t.Fatal(text, err)
			}
			items = append(items, item)
		}
		list, err := JoinList(items)
		if err != nil {
			t.Fatal(err)
		}
		sources, _, err := Sources(list, "", nil)
		if err != nil || len(sources) != len(items) {
			t.Fatalf("%s: %v, %v", list, sources, err)
		}
		for i, source := range sources {
			if source.Config.Password != password {
				t.Fatalf("%s gave the password %q", items[i], source.Config.Password)
			}
			if want := strings.TrimSpace(password); want != "" && !slices.Contains(Passwords(items[i]), want) {
				t.Fatalf("%s has the passwords %q", items[i], Passwords(items[i]))
			}
		}
	})
}

func TestAnUnescapedCommaNeverGivesAnotherList(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		piece := rapid.StringMatching(`[qz1=@/:. ]{0,4}`)
		password := "q" + piece.Draw(t, "head") + "," + piece.Draw(t, "tail")
		form := rapid.SampledFrom([]string{"Server=h;Database=d;Pwd=%s", "Server=h;Pwd=%s;Database=d", "Pwd=%s;Server=h", "mysql://u:%s@h/d"}).Draw(t, "form")
		item := fmt.Sprintf(form, password)
		if sources, _, err := Sources(item+","+item, sqltext.MySQL, nil); err == nil {
			t.Fatalf("%s gave %v", item, sources)
		}
	})
}

func TestPasswords(t *testing.T) {
	for text, want := range map[string][]string{
		`Server=h;Pwd=a\,b,Server=g;Pwd=c`:            {"a,b", `a\,b`, "c"},
		"failed: Server=h;Pwd=ab,cd;Database=d":       {"ab", "ab,cd", "cd"},
		"x Server=h; Password = ab;cd;Database=d":     {"ab", "ab;cd", "cd"},
		`{"cs": "Server=h;Pwd=ab", "n": 1}`:           {"ab"},
		`see Server=h;PWD='a''b' now`:                 {"'a''b'", "a'b"},
		"see mysql://u:a%40b@h/d and mysql://u:c@d@h": {"a%40b", "a@b", "c@d"},
		"see mysql://h/d?password=ab&x=1":             {"ab"},
		"see host=h password=ab dbname=d":             {"ab"},
		"Server=h;Pwd={ENV_PASS}":                     nil,
		"http://h:80/a@b WHERE password = hash":       nil,
	} {
		if got := Passwords(text); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestHasWrittenPassword(t *testing.T) {
	for text, want := range map[string]bool{
		"postgres://u:abc@h/d":                            true,
		"Server=h;Pwd=abc":                                true,
		`cs = f"Server={h};Pwd='a;b';Database={d}"`:       true,
		"Driver={SQL Server};Pwd={a;b}":                   true,
		"Password=abc;Host=h":                             true,
		"postgres://u:{ENV_PASS}@h/d":                     false,
		"postgres://u@h:5432/d":                           false,
		"Server=h;Pwd=;Database=d":                        false,
		`cs = f"Server=h;Pwd={ENV_PASS}" + other`:         false,
		`cs = f'Server=h;Pwd={p.replace(",", "x")};Db=d'`: false,
		`cs = "Server=h;Pwd={};Uid={}".format(a, b)`:      false,
		`cs = "Server=h;Pwd={}".format(a)`:                false,
		`cs = "Server=h;Pwd=%s" % a`:                      false,
		`cs = "Server=h;Pwd=" + a + ";Database=d"`:        false,
		`cs = "Server=h;Pwd='" + a + "'"`:                 false,
		`cs = "mysql://u:" + a + "@h"`:                    false,
		`cs = "mysql://u:"+a+"@h"`:                        false,
		`cs = connection(host="h", password=secret)`:      false,
	} {
		if got := HasWrittenPassword(text); got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}
