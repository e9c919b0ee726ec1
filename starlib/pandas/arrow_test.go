package pandas_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/lang/py/pytest"
	"github.com/starflow-etl/starflow/starlib"
	"github.com/starflow-etl/starflow/values"
)

func field(name string, kind arrow.DataType) arrow.Field {
	return arrow.Field{Name: name, Type: kind, Nullable: true}
}

// record makes a batch from rows of texts, in which NULL is a null.
func record(test testing.TB, schema *arrow.Schema, rows ...[]string) arrow.Record {
	test.Helper()
	var columns []arrow.Array
	for j, f := range schema.Fields() {
		out := records.NewAppender(f)
		for _, row := range rows {
			if row[j] == "NULL" {
				out.Null()
			} else if err := out.Parse([]byte(row[j])); err != nil {
				test.Fatal(f.Name, err)
			}
		}
		columns = append(columns, out.Take(memory.DefaultAllocator))
	}
	return array.NewRecord(schema, columns, int64(len(rows)))
}

// everyType is an input of two batches: a full row and one of NULLs, then a row of extremes.
func everyType(test testing.TB) (*arrow.Schema, []arrow.Record) {
	schema := arrow.NewSchema([]arrow.Field{
		{Name: "id", Type: arrow.PrimitiveTypes.Int16},
		field("big", arrow.PrimitiveTypes.Int64),
		field("huge", arrow.PrimitiveTypes.Uint64),
		field("real", arrow.PrimitiveTypes.Float32),
		field("flag", arrow.FixedWidthTypes.Boolean),
		records.WithLength(field("name", arrow.BinaryTypes.String), 20),
		records.DecimalField("price", 10, 2),
		records.DecimalField("wide", 0, 0),
		field("day", arrow.FixedWidthTypes.Date32),
		field("wall", records.Zoneless),
		field("instant", records.Instant),
		field("clock", arrow.FixedWidthTypes.Time64us),
	}, nil)
	const sep = "|"
	return schema, []arrow.Record{
		record(test, schema,
			strings.Split("1|9007199254740993|1|0.5|true|São|1.50|0.000000000000000000000000000000000000000001|2024-03-01|2024-03-01 10:00:00.000001|2024-03-01 10:00:00Z|10:30:00", sep),
			strings.Split("2"+strings.Repeat("|NULL", 11), sep)),
		record(test, schema,
			strings.Split("3|-5|18446744073709551615|NaN|false||NaN|Infinity|infinity|-infinity|0001-01-01 00:00:00Z|00:00:00", sep)),
	}
}

func session(test testing.TB, schema *arrow.Schema, batches []arrow.Record) *pytest.Session {
	s := pytest.NewSession(test, starlib.Library())
	s.Thread.Pandas = 3
	s.Main.Set("df", starlib.Frame(s.Thread, schema, batches))
	s.Eval("import pandas as pd, datetime as dt\nfrom decimal import Decimal")
	return s
}

// output converts the frame that an expression gives, or returns the error.
func output(test *testing.T, s *pytest.Session, expression string) (schema *arrow.Schema, batches []arrow.Record, failure string) {
	test.Helper()
	if result := s.Eval("output = " + expression); result != "" {
		test.Fatal(expression, result)
	}
	if e := s.Thread.Recover(func() { schema, batches = starlib.Records(s.Thread, s.Main.Globals.GetStr("output")) }); e != nil {
		return nil, nil, s.Thread.Str(e)
	}
	return schema, batches, ""
}

func cells(batches []arrow.Record, j int) (texts []string) {
	for _, batch := range batches {
		for row := range int(batch.NumRows()) {
			texts = append(texts, fmt.Sprint(records.Cell(batch.Schema().Field(j), batch.Column(j), row)))
		}
	}
	return texts
}

func TestInputsAsScriptsSeeThem(t *testing.T) {
	schema, batches := everyType(t)
	s := session(t, schema, batches)
	for _, c := range [][2]string{
		{"' '.join(map(str, df.dtypes))", "'int64 int64 object float64 object str object object object datetime64[us] datetime64[us, UTC] object'"},
		{"next(df.iterrows())[1].tolist()", "[1, 9007199254740993, 1, 0.5, True, 'São', Decimal('1.50'), Decimal('1E-42'), datetime.date(2024, 3, 1), " +
			"Timestamp('2024-03-01 10:00:00.000001'), Timestamp('2024-03-01 10:00:00+0000', tz='UTC'), datetime.time(10, 30)]"},
		{"list(df[1:2].itertuples(index=False, name=None))", "[(2, nan, None, nan, None, nan, None, None, None, NaT, NaT, None)]"},
		{"df.huge[2], df.price[2], df.wide[2]", "(18446744073709551615, Decimal('NaN'), Decimal('Infinity'))"},
		{"df.day[2]", "Unsupported: the value infinity, in the column day, is not supported"},
		// An integer column with NULLs stays integer.
		{"df.big.tolist(), df.big.astype(str).tolist()", "([9007199254740993, nan, -5], ['9007199254740993', nan, '-5'])"},
		{"(df.big + 1).tolist(), df.big.fillna(0).tolist(), df.big.ffill().tolist()", "([9007199254740994, nan, -4], [9007199254740993, 0, -5], [9007199254740993, 9007199254740993, -5])"},
		{"(df.big != -5).tolist(), (df.big > 0).tolist(), df.big.isna().tolist()", "([True, True, False], [True, False, False], [False, True, False])"},
		{"df.big.sum(), df.big.min(), df.groupby('id').big.max().tolist()", "(np.int64(9007199254740988), np.int64(-5), [9007199254740993, nan, -5])"},
		{"df[['id', 'big']].iloc[1].tolist(), df[['id', 'big']].values.tolist()[1], pd.concat([df.big, df.id]).tolist()", "([2, nan], [2, nan], [9007199254740993, nan, -5, 1, 2, 3])"},
		{"df.big.astype('Int64').tolist(), df.big.where(df.id > 1, 7).tolist(), df.big[1:].fillna(0.5).tolist(), df.big.to_dict()", "([9007199254740993, <NA>, -5], [7, nan, -5], [0.5, -5.0], {0: 9007199254740993, 1: nan, 2: -5})"},
		{"df.big[1:].apply(lambda v: v).tolist(), df.big[1:].mask(df.id[1:] == 2).tolist(), df.big[1:].replace(-5, 1).tolist()", "([nan, -5.0], [nan, -5], [nan, 1])"},
		{"df[:1].big.reindex([0, 9]).tolist()", "[9007199254740993, nan]"},
		{"import pytz; pd.Timestamp('2024-03-01', tz=pytz.timezone('America/Manaus')).tz_convert(pytz.utc).isoformat()", "'2024-03-01T04:00:00+00:00'"},
		// iterrows keeps each column's type.
		{"[(r['id'], r['real']) for _, r in df[['id', 'real']].iterrows()][0]", "(1, 0.5)"},
	} {
		if got := s.Eval(c[0]); got != c[1] {
			t.Errorf("%s\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestUntouchedColumnsGoBackAsTheyCame(t *testing.T) {
	schema, batches := everyType(t)
	for expression, rows := range map[string][]int{
		"df":                                    {0, 1, 2},
		"df.assign(extra=1)":                    {0, 1, 2},
		"df.sort_values('id', ascending=False)": {2, 1, 0},
		"df[df.id > 1].copy()":                  {1, 2},
		"df[df.id > 9]":                         {},
		"pd.concat([df[2:], df, df[:1]])":       {2, 0, 1, 2, 0},
		"df.set_index('id')":                    {0, 1, 2},
		"df.merge(pd.DataFrame({'id': [3, 3, 1], 'n': 0}), on='id')": {0, 2, 2},
	} {
		got, result, failure := output(t, session(t, schema, batches), expression)
		if failure != "" {
			t.Fatal(expression, failure)
		}
		for j, want := range schema.Fields() {
			var wanted []string
			for _, row := range rows {
				wanted = append(wanted, cells(batches, j)[row])
			}
			if !got.Field(j).Equal(want) || fmt.Sprint(cells(result, j)) != fmt.Sprint(wanted) {
				t.Errorf("%s: got %v %v, want %v %v", expression, got.Field(j), cells(result, j), want, wanted)
			}
		}
	}
}

func TestMergeKeepsTheTypesOfUnmatchedRows(t *testing.T) {
	schema, batches := everyType(t)
	got, result, failure := output(t, session(t, schema, batches), "pd.DataFrame({'key': [9, 3]}).merge(df, how='left', left_on='key', right_on='id')")
	if failure != "" {
		t.Fatal(failure)
	}
	for j, want := range schema.Fields() {
		if !arrow.TypeEqual(got.Field(j+1).Type, want.Type) || fmt.Sprint(cells(result, j+1)) != fmt.Sprint([]string{"<nil>", cells(batches, j)[2]}) {
			t.Errorf("%s: got %v %v", want.Name, got.Field(j+1), cells(result, j+1))
		}
	}
}

func TestNewColumnsGetAnExactTypeOrAnError(t *testing.T) {
	schema, batches := everyType(t)
	s := session(t, schema, batches)
	for items, want := range map[string]string{
		"[1, 2**62]":   "int64 [1,4611686018427387904]",
		"df.big * 1":   "int64 [9007199254740993,null,-5]",
		"[1.5, None]":  "float64 [1.5,null]",
		"[True, None]": "bool [true,null]",
		"['ã', None]":  `utf8 ["ã",null]`,
		"[None]":       "null [null]",
		"[Decimal('1.5'), Decimal('1E+2'), 3, Decimal('0.125')]": "decimal(38, 3) [1.500,100.000,3.000,0.125]",
		"[2**64, 1]":                                           "decimal(38, 0) [18446744073709551616,1]",
		"[Decimal('1E-40'), 1]":                                "utf8 [0.0000000000000000000000000000000000000001,1]",
		"[dt.date(2024, 3, 1), None]":                          `date32 ["2024-03-01",null]`,
		"[dt.datetime(2024, 3, 1, 0, 0, 0, 5), None]":          `timestamp[us] ["2024-03-01 00:00:00.000005",null]`,
		"[pd.Timestamp('2024-03-01', tz='America/Sao_Paulo')]": `timestamp[us, tz=UTC] ["2024-03-01 03:00:00+00:00"]`,
		"[dt.time(1, 2, 3)]":                                   `time64[us] ["01:02:03"]`,
		"[dt.timedelta(hours=-1)]":                             `month_day_nano_interval ["-01:00:00"]`,
		"[[1, None], [], None]":                                "list<item: int64, nullable> [[1,null],[],null]",
		"pd.Series(['a']).astype('category')":                  `utf8 ["a"]`,
		"[1, 'a']":                                             `output column "c" mixes 1 and 'a'`,
		"[Decimal(1), 1.5]":                                    `output column "c" mixes Decimal('1') and 1.5`,
		"[dt.date(2024, 3, 1), dt.datetime(2024, 3, 1)]":       `output column "c" mixes`,
		"[{'a': 1}]":                                           `output column "c" holds a dict`,
		"pd.Series([2**53 + 1, 0.5], dtype=object)":            `output column "c", row 0: 9007199254740993 is among floats`,
	} {
		made, result, got := output(t, s, "pd.DataFrame({'c': "+items+"})")
		if got == "" {
			var list []any
			for row := range int(result[0].NumRows()) {
				list = append(list, records.Cell(made.Field(0), result[0].Column(0), row))
			}
			got = fmt.Sprintf("%s %s", made.Field(0).Type, values.JSON(list))
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s\n got %s\nwant %s", items, got, want)
		}
	}
	for expression, want := range map[string]string{
		"df.id":                            "output must be a DataFrame, not Series",
		"df[['id', 'id']]":                 "output has two columns named 'id'",
		"pd.DataFrame([[1]])":              "output has a column named 0",
		"df[['id']].set_axis(list('abc'))": "output has an index with no name",
	} {
		if _, _, got := output(t, s, expression); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q, want %q", expression, got, want)
		}
	}
}

func TestPrintShowsAFrame(t *testing.T) {
	schema, batches := everyType(t)
	s := session(t, schema, batches)
	s.Eval("print(df[['id', 'name']].head(2))\nprint(f'{df.id[:1]}')\nprint(df[['id']][:1].to_string(index=False))")
	const want = "   id  name\n0   1   São\n1   2   NaN\n0  1\nName: id, dtype: int64\nid\n 1"
	if got := strings.Join(s.Printed, "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func BenchmarkFrames(b *testing.B) {
	const n = 50000
	text := arrow.BinaryTypes.String
	schema := arrow.NewSchema([]arrow.Field{field("UNIDADE", text), field("APELIDO", text), field("TABELA", text), field("N", arrow.PrimitiveTypes.Int64)}, nil)
	rows := make([][]string, n)
	for i := range rows {
		rows[i] = []string{fmt.Sprint("U", i/250), fmt.Sprint("A", i%250), fmt.Sprint("T", i), fmt.Sprint(i * 7919 % n)}
	}
	batches := []arrow.Record{record(b, schema, rows...)}
	for name, script := range map[string]string{
		"iterrows":   "x = {f\"{l['UNIDADE']}/{l['APELIDO']}\": l['TABELA'] for _, l in df.iterrows()}; u = df['UNIDADE'].unique()",
		"itertuples": "x = [r.N for r in df.itertuples()]",
		"masks":      "x = [len(df[df.UNIDADE == u]) for u in df.UNIDADE.unique()]",
		"groupby":    "x = df.groupby('UNIDADE').agg(n=('N', 'sum'), t=('TABELA', list))",
		"merge":      "x = df.merge(df, on='N').sort_values('TABELA_y')",
		"assign":     "for i, r in df.iterrows(): df.at[i, 'N'] = r.N + 1",
		"lookup":     "x = df.set_index('TABELA'); y = [x.loc[k, 'N'] + x.loc[k]['N'] for k in df.TABELA]",
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if failure := session(b, schema, batches).Eval(script); failure != "" {
					b.Fatal(failure)
				}
			}
		})
	}
}
