package bigquery_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"pgregory.net/rapid"

	"github.com/starflow-etl/starflow/internal/data/bigquery"
	"github.com/starflow-etl/starflow/internal/data/bigquery/scalar"
	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/lakesql/script"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/internal/lang/template"
)

// selects runs scripts that have no tables, and keeps the last result.
type selects struct {
	engine *engine.Engine
	rows   []string
}

func newSelects(t testing.TB) *selects {
	e := engine.New(engine.Options{Now: time.Date(2026, 3, 1, 1, 30, 15, 0, time.UTC)})
	t.Cleanup(func() { e.Close() })
	if err := e.Define(scalar.Functions()...); err != nil {
		t.Fatal(err)
	}
	return &selects{engine: e}
}

var errNoTables = errors.New("there are no tables")

func (s *selects) Engine() *engine.Engine                   { return s.engine }
func (*selects) Table(script.Name) (script.Table, error)    { return script.Table{}, errNoTables }
func (*selects) Target(script.Name) (script.Table, error)   { return script.Table{}, errNoTables }
func (*selects) Columns(script.Name) (*arrow.Schema, error) { return nil, errNoTables }
func (*selects) Listing(string) (string, error)             { return "", errNoTables }
func (*selects) Warn(int, string)                           {}

func (s *selects) Run(_ int, plan script.Plan) error {
	statement, err := plan(s)
	if err != nil {
		return err
	}
	query := statement.(script.Select)
	rows, err := s.engine.Select(context.Background(), engine.Step{SQL: query.SQL, Trusted: true})
	if err != nil {
		return err
	}
	defer rows.Release()
	for s.rows = nil; rows.Next(); {
		for row := range int(rows.Record().NumRows()) {
			var cells []string
			for i, column := range rows.Record().Columns() {
				cell := "NULL"
				if column.IsValid(row) && column.DataType().ID() != arrow.NULL {
					if cell = string(records.TextOf(rows.Schema().Field(i), column)(nil, row)); query.Text != nil {
						*query.Text = &cell
					}
				}
				cells = append(cells, cell)
			}
			s.rows = append(s.rows, strings.Join(cells, "|"))
		}
	}
	return rows.Err()
}

// answer gives cells parted by | and rows by ;, or ! and an error.
func (s *selects) answer(sql string) string {
	parsed, err := bigquery.Parse(sql)
	if err == nil {
		err = parsed.Run(s)
	}
	if err != nil {
		return "! " + err.Error()
	}
	return strings.Join(s.rows, "; ")
}

// cases visits the lines of a file that have the form `sql → want`.
func cases(t *testing.T, file string, visit func(place, sql, want string)) {
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	for i, line := range strings.Split(string(text), "\n") {
		if sql, want, ok := strings.Cut(line, " → "); ok {
			visit(fmt.Sprintf("%s:%d", file, i+1), strings.ReplaceAll(sql, "⏎", "\n"), want)
		} else if line != "" && line[0] != '#' {
			t.Errorf("%s:%d is not a case", file, i+1)
		}
	}
}

// The results are model-written from ZetaSQL's reference, and were not recorded from BigQuery.
func TestMeanings(t *testing.T) {
	s := newSelects(t)
	files, _ := filepath.Glob("testdata/*.cases")
	if len(files) == 0 {
		t.Fatal("no cases")
	}
	for _, file := range files {
		cases(t, file, func(place, sql, want string) {
			if !strings.HasPrefix(sql, "SELECT ") && !strings.HasPrefix(sql, "WITH ") && !strings.Contains(sql, ";") {
				sql = "SELECT " + sql
			}
			got := s.answer(sql)
			if part, fails := strings.CutPrefix(want, "! "); got != want && (!fails || !strings.HasPrefix(got, "! ") || !strings.Contains(got, part)) {
				t.Errorf("%s: %s\n got: %s\nwant: %s", place, sql, got, want)
			}
		})
	}
}

func TestRefusedByNameAndLine(t *testing.T) {
	cases(t, "testdata/refused.txt", func(place, sql, want string) {
		_, err := bigquery.Parse("DROP TABLE a.b;\n# comment\nIF FALSE THEN " + sql + "; END IF")
		if fault, ok := errors.AsType[*script.Error](err); !ok || fault.Line != 3 || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %s\n got: %#v: %[3]v\nwant: %s, at line 3", place, sql, err, want)
		}
	})
}

// Each signature is tried on a value and on NULL. Only the values may be at fault.
func TestEverySignatureRuns(t *testing.T) {
	s := newSelects(t)
	for _, sql := range bigquery.SampleQueries() {
		if got := s.answer(sql); strings.HasPrefix(got, "!") && !strings.Contains(got, "the value") && !strings.Contains(got, "JSON path") && !strings.Contains(got, "time zone") {
			t.Errorf("%s\n%s", sql, got)
		}
	}
}

func TestFunctionsAreDocumented(t *testing.T) {
	page, err := os.ReadFile("../../../docs/reference/lake-sql.md")
	if err != nil {
		t.Fatal(err)
	}
	words := strings.FieldsFunc(string(page), func(r rune) bool { return strings.ContainsRune(" \n,.|`()[]", r) })
	for _, name := range bigquery.FunctionNames() {
		if !slices.Contains(words, name) {
			t.Errorf("docs/reference/lake-sql.md lacks %s", name)
		}
	}
}

func TestVariablesStayText(t *testing.T) {
	s := newSelects(t)
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOfN(rapid.SampledFrom([]rune("'\"`\\\n\r#-/*;{}é rb")), 0, 8, -1).Draw(t, "text")
		form := rapid.SampledFrom([]string{`'{v}'`, `"{v}"`, `'''{v}'''`, `"""{v}"""`, `{{v}}`, `r'{v}'`, `R"""{v}"""`}).Draw(t, "form")
		sql, _, err := template.SQL("SELECT "+form+" # {other}", sqltext.Dialect{Engine: sqltext.BigQuery}, func(string) (template.Value, error) {
			return template.Value{Value: text, Origin: template.Parameter}, nil
		})
		if err != nil && form[0]|0x20 == 'r' && strings.ContainsAny(text, "'\"\\\r\n") {
			return
		}
		if got := s.answer(sql); err != nil || got != text {
			t.Fatalf("%s gave %q, %v", sql, got, err)
		}
	})
}

func TestNoScriptPanics(t *testing.T) {
	var samples [][]sqltext.Token
	files, _ := filepath.Glob("testdata/*")
	for _, file := range files {
		cases(t, file, func(_, sql, _ string) {
			samples = append(samples, sqltext.Dialect{Engine: sqltext.BigQuery}.Tokens(sql))
		})
	}
	rapid.Check(t, func(t *rapid.T) {
		for range 30 {
			sample, other := rapid.SampledFrom(samples).Draw(t, "sample"), rapid.SampledFrom(samples).Draw(t, "other")
			at, sql := rapid.IntRange(0, len(sample)-1).Draw(t, "at"), rapid.SampledFrom([]string{"", "SELECT "}).Draw(t, "start")
			for i, token := range sample {
				if i == at {
					token = rapid.SampledFrom(other).Draw(t, "token")
				}
				sql += token.Text
			}
			if parsed, err := bigquery.Parse(sql); err == nil {
				if plan, ok := parsed.Query(); ok {
					_, _ = plan(&selects{})
				}
			}
		}
	})
}

func TestNesting(t *testing.T) {
	s := newSelects(t)
	nested := func(before, middle, after string, n int) string {
		return strings.Repeat(before, n) + middle + strings.Repeat(after, n)
	}
	for sql, want := range map[string]string{
		"SELECT " + nested("NULLIF(GREATEST(", "x", ", 1), 0)", 20) + " FROM UNNEST([5]) x": "5",
		"SELECT " + nested("REPLACE(TRIM(", "'a'", "), 'a', 'b')", 40):                      "b",
		"SELECT 1 WHERE " + nested("1 = 0 OR ", "TRUE", "", 1000):                           "1",
		"SELECT " + nested("(", "1", ")", 100_000):                                          "! the script nests more than 400 deep",
		"SELECT " + nested("1 + ", "1", "", 100_000):                                        "! the script nests more than 400 deep",
		nested("BEGIN ", "", "END;", 100_000):                                               "! the script nests more than 400 deep",
	} {
		if got := s.answer(sql); got != want {
			t.Errorf("%.60s gave %.200s, want %s", sql, got, want)
		}
	}
}
