package engine

import (
	"strings"
	"testing"
)

func TestSparkSpellings(t *testing.T) {
	f := newFixture(t, Options{})
	const moment = "TIMESTAMP '2024-03-05 14:07:09.012345'"
	for expression, want := range map[string]string{
		"(SELECT `a ``b` FROM (SELECT 1 AS `a ``b`))":                                                         "1",
		"'`nvl(' /* nvl( */ || nvl(NULL, nvl2(1, 'x', 'y')) -- end\n":                                         "`nvl(x",
		"date_format(" + moment + ", 'yyyy-MM-dd HH:mm:ss.SSS')":                                              "2024-03-05 14:07:09.012",
		"date_format(" + moment + `, "d/M/yy h a 'às' EEEE, MMM, D")`:                                         "5/3/24 2 PM às Tuesday, Mar, 65",
		"date_format(" + moment + ", 'HH''h''mm 100% XXX Z')":                                                 "14h07 100% -03:00 -0300",
		"date_format('2024-03-05', 'yyyyMM')":                                                                 "202403",
		"date_format(current_timestamp(), 'dd HH')":                                                           "01 23",
		"date_format(NULL, 'yyyy')":                                                                           "NULL",
		"date_format(current_date, 'YYYY-ww')":                                                                `error: "YYYY" in the pattern`,
		"date_format(current_date, '%d')":                                                                     "error: strftime",
		"date_format(current_date, 'y' || 'y')":                                                               "error: must be text in quotes",
		"to_date('05/03/2024', 'dd/MM/yyyy')":                                                                 "2024-03-05",
		"to_date(20240305, 'yyyyMMdd')":                                                                       "2024-03-05",
		"to_date('05/03/99', 'dd/MM/yy')":                                                                     "2099-03-05",
		"to_date('05/03/24', 'dd/MM/yyyy')":                                                                   `error: "05/03/24" does not match`,
		"to_date('31/02/2024', 'dd/MM/yyyy')":                                                                 "error: does not match",
		"try_to_date('31/02/2024', 'dd/MM/yyyy')":                                                             "NULL",
		"to_date(NULL, 'dd/MM/yyyy')":                                                                         "NULL",
		"to_date('2024-03-05 10:00:00')":                                                                      "2024-03-05",
		"to_timestamp('2024-03-05 10:00:00')":                                                                 "2024-03-05 10:00:00",
		"to_timestamp(0)::VARCHAR":                                                                            "1969-12-31 21:00:00-03",
		"to_timestamp('5 May 2024 1:02:03.5 PM', 'd MMMM yyyy h:mm:ss.SSS a')":                                "2024-05-05 13:02:03.5",
		`to_timestamp('2024-03-05T10:00Z', "yyyy-MM-dd'T'HH:mmXXX")::VARCHAR`:                                 "2024-03-05 07:00:00-03",
		"named_struct('a b', 1, 'c', named_struct('d', 'x'))":                                                 `{"a b":1,"c":{"d":"x"}}`,
		"named_struct('a', 1, 'b')":                                                                           "error: by turns",
		"(SELECT struct(i, r.i + 1 AS `j k`) FROM range(1) r(i))":                                             `{"i":0,"j k":1}`,
		"CAST({a: {b: 1}} AS STRUCT(a STRUCT(b VARCHAR)))":                                                    `{"a":{"b":"1"}}`,
		"(SELECT count(*) FROM range(5) a(i) LEFT SEMI JOIN range(2) b(i) USING (i))":                         "2",
		"(SELECT count(*) FROM range(5) a(i) LEFT ANTI JOIN range(2) b(i) USING (i))":                         "3",
		"array(NULL <=> NULL, 'abc' RLIKE 'b', 'abc' NOT RLIKE '^b', isnull(NULL))":                           "[true,true,true,true]",
		"array(date_add('2024-01-31', 1), date_sub('2024-01-31', 1), add_months('2024-01-31', 1))":            `["2024-02-01","2024-01-30","2024-02-29"]`,
		"datediff('2024-03-05', '2024-03-01') + datediff('day', DATE '2024-03-01', DATE '2024-03-02')":        "5",
		"(SELECT size(collect_set(x)) + size(collect_list(x)) FROM (SELECT explode(array(1, 1, NULL)) AS x))": "3",
		"initcap('joão DA silva') || left(sha2('', 256), 4)":                                                  "João Da Silvae3b0",
		"from_unixtime(unix_timestamp('1970-01-01 00:00:05') + 1) || ' ' || unix_timestamp('1970-01-01')":     "1970-01-01 00:00:06 10800",
		"array(try_divide(1, 0), try_divide(1, 2))":                                                           "[null,0.5]",
		"1.5 / 0":                  "error: division by zero",
		"1) + (2":                  "error: closes no bracket",
		"'open":                    "error: never closed",
		strings.Repeat("(", 10000): "error: nest at most",
	} {
		expect(t, expression, f.evaluate("SELECT "+expression+" AS x"), want)
	}
}

func TestACastNeverChangesAValue(t *testing.T) {
	f := newFixture(t, Options{})
	const changes, invalid = "error: would change", "error: is not a valid"
	for _, c := range [][3]string{
		{"'12'", "int", "12"}, {"'12.00'", "long", "12"}, {"'12.5'", "int", changes}, {"'abc'", "int", invalid}, {"''", "int", invalid},
		{"NULL", "int", "NULL"}, {"NULL::VARCHAR", "date", "NULL"}, {"300", "byte", invalid}, {"1.5", "int", changes}, {"2.0", "int", "2"},
		{"'1.239'", "decimal(4,2)", changes}, {"'1.230'", "decimal(4,2)", "1.23"}, {"'1e-5'", "decimal(9,2)", changes}, {"'1.25e1'", "decimal(9,1)", "12.5"},
		{"1.239", "decimal(4,2)", changes}, {"123.4", "decimal(4,2)", invalid}, {"1", "decimal", "error: needs its digits"},
		{"0.1::DOUBLE", "decimal(38,20)", "0.10000000000000000000"}, {"0.1::DOUBLE + 0.2", "decimal(9,2)", changes}, {"'nan'::DOUBLE", "int", invalid},
		{"3e0", "int", "3"}, {"1e20", "decimal(38,0)", "100000000000000000000"},
		{"9007199254740993", "double", changes}, {"'9007199254740993'", "double", changes}, {"9007199254740992", "double", "9007199254740992.0"},
		{"'0.1'", "double", "0.1"}, {"'1e400'", "double", changes}, {"16777217", "float", changes}, {"'20000000.1'", "double", "20000000.1"},
		{"2", "boolean", changes}, {"1", "boolean", "true"}, {"'true'", "boolean", "true"}, {"true", "int", "1"},
		{"TIMESTAMP '2024-01-02 03:00'", "date", changes}, {"TIMESTAMP '2024-01-02'", "date", "2024-01-02"}, {"DATE '2024-01-02'", "timestamp", "2024-01-02 00:00:00"},
		{"'2024-01-02 03:00:00'", "date", changes}, {"'2024-01-02 00:00:00'", "date", "2024-01-02"}, {"'02/01/2024'", "date", invalid},
		{"'2024-01-02 03:00:00.1234567'", "timestamp", changes}, {"'2024-01-02 03:00:00-03:00'", "timestamp", changes},
		{"'2024-01-02T03:00:00Z'", "timestamp", "2024-01-02 03:00:00"},
		{"'ação'", "varchar(4)", "ação"}, {"'abcde'", "varchar(4)", changes}, {"1.50", "string", "1.50"},
		{"[1.0, 2.0]", "array<int>", "[1,2]"}, {"[1.5]", "array<int>", changes}, {"{a: ['1']}", "struct<a: array<string>>", `{"a":["1"]}`},
		{"1", "integr", "error: unknown type"}, {"1", "int) + (1", "error: unknown type"},
	} {
		got := ""
		if to, err := f.ParseType(t.Context(), c[1]); err != nil {
			got = "error: " + err.Error()
		} else {
			input := f.stream("SELECT " + c[0] + " AS x")
			got = show(f.step(Step{SQL: "SELECT " + ExactCast("n", input.Schema().Field(0), to) + " AS x FROM t", Trusted: true}, input))
		}
		expect(t, c[0]+" as "+c[1], got, c[2])
	}
}
