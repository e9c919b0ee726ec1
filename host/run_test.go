package host_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/host"
	"github.com/starflow-etl/starflow/values"
)

func python(source string) host.Script { return host.Script{Path: "s.py", Source: source} }

// outcome gives the variables as JSON, or the text of the error.
func outcome(result *host.Result, err error) string {
	if err != nil {
		return err.Error()
	}
	return values.Text(result.Variables)
}

func wantText(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("want %q in:\n%.2000s", part, got)
		}
	}
}

// numbers is an input with one column n of 0, 1, 2…
func numbers(t testing.TB, count int) []array.RecordReader {
	schema := arrow.NewSchema([]arrow.Field{{Name: "n", Type: arrow.PrimitiveTypes.Int64}}, nil)
	builder := array.NewRecordBuilder(memory.DefaultAllocator, schema)
	for i := range count {
		builder.Field(0).(*array.Int64Builder).Append(int64(i))
	}
	reader, err := array.NewRecordReader(schema, []arrow.Record{builder.NewRecord()})
	if err != nil {
		t.Fatal(err)
	}
	return []array.RecordReader{reader}
}

func project(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestMistakes(t *testing.T) {
	for source, want := range map[string][]string{
		"x = 1":                             {"s.py: ResultError: the script set no `variables`", `end it with variables = {`},
		"Variables = {'a': 1}":              {"it set `Variables`"},
		"variables = {}":                    {"`variables` is empty"},
		"variables = [1]":                   {"is a list, but must be a dict"},
		"variables = {1: 2}":                {"variables has a key of type int"},
		"variables = {'a': [map(str, [])]}": {"variables['a'][0] is a map object", "list()"},
		"variables = {}\nvariables['a'] = variables": {"contains itself"},
		"variables['a'] = 1":                         {"s.py:1: NameError", "start with variables = {}"},
		"\nx = ENV_DB_PAS":                           {"s.py:2: NameError", "ENV_DB_PAS is not set", ".env beside starflow.yaml", "did you mean ENV_DB_PASS?"},
		"import os\nos.environ['ENV_X']":             {"s.py:2: KeyError", "ENV_X is not set"},
		"input_0":                                    {"`inputs`"},
		"datetime.date":                              {"did you forget `import datetime`?"},
		"'a'.uper()":                                 {"AttributeError", "did you mean upper?"},
		"x = (1,\n2":                                 {"s.py:1: SyntaxError: '(' was never closed"},
		"if 1:\nx = 1":                               {"s.py:2: IndentationError"},
		"import sys\nsys.exit('no stores')":          {"s.py:2: SystemExit: no stores"},
		"import subprocess":                          {"s.py:1: Unsupported: the module subprocess is not supported"},
		"\n\neval('1')":                              {"s.py:3: Unsupported: eval is not supported"},
		"from enum import *\nFlag":                   {"s.py:2: Unsupported: enum.Flag is not supported"},
		"def f():\n  x = y\n  y = 1\nf()":            {"s.py:2: UnboundLocalError"},
		"def f():\n  try:\n    1 / 0\n  finally:\n    print()\nf()":               {"s.py:3: ZeroDivisionError", "line 6, in <module>"},
		"try:\n  int('x')\nexcept ValueError as e:\n  raise KeyError('k') from e": {"s.py:4: KeyError", "caused by ValueError: invalid literal"},
		"def g():\n  yield 1\n  yield 1 / 0\nx = [\n  1,\n  list(g()),\n]":        {"s.py:3: ZeroDivisionError", "line 6, in <module>"},
		"def f(): f()\nf()": {"s.py:1: RecursionError"},
		"t = ()\nfor _ in range(10**5): t = (t,)\nstr(t)":                                   {"s.py:3: RecursionError"},
		"def g():\n  try:\n    yield 1\n  finally:\n    pass\nvariables = {'a': next(g())}": {"s.py:3: Unsupported: leaving a generator unfinished"},
	} {
		t.Run(source, func(t *testing.T) {
			result, err := host.Run(t.Context(), python(source), host.Options{}, host.Request{Env: map[string]string{"ENV_DB_PASS": "p"}})
			if failure := (*host.Error)(nil); !errors.As(err, &failure) || len(failure.Traceback) > 20 {
				t.Fatalf("got %s", outcome(result, err))
			}
			wantText(t, err.Error(), want...)
		})
	}
}

func TestLimits(t *testing.T) {
	small, brief := host.Limits{Memory: 64 << 20}, host.Limits{Time: 200 * time.Millisecond}
	for _, test := range []struct {
		limits     host.Limits
		body, want string
	}{
		{small, `x = "x" * 10**9`, "s.py:3: MemoryError: memory limit of 64 MiB exceeded"},
		{small, "x = [str(n) * 9 for n in range(10**9)]", "memory limit"},
		{small, "x = 'ab'\n   while True: x += x", "memory limit"},
		{small, `x = "x".ljust(10**10)`, "memory limit"},
		{small, "x = 10 ** 10 ** 20", "memory limit"},
		{brief, "while True: pass", "s.py:3: TimeoutError: time limit of 0.2s exceeded"},
		{small, "import secrets; secrets.token_hex(10**10)", "memory limit"},
		{small, "import random; random.choices('ab', k=10**10)", "memory limit"},
		{small, "import xml.etree.ElementTree as ET; a = ET.Element('a'); a.append(a); a.find('.//b')", "memory limit"},
		{small, "import sys; sys.setrecursionlimit(10**9); f = lambda n: 1 + f([n] * 99); f(0)", "memory limit"},
		{brief, "n = 0\n   while n >= 0: n = n % 7 + 1", "s.py:4: TimeoutError"},
		{brief, "for n in range(10**15): pass", "s.py:3: TimeoutError"},
		{brief, "max(range(10**12))", "time limit"},
		{brief, "x = 7 ** 10 ** 8", "time limit"},
		{brief, "import re; re.match(r'(a+)+$', 'a' * 99 + 'b')", "time limit"},
	} {
		t.Run(test.body, func(t *testing.T) {
			source := fmt.Sprintf("try:\n  if GREEDY:\n   %s\nexcept BaseException:\n  pass\nvariables = {'ok': 1}", test.body)
			session := host.Open(python(source), host.Options{Limits: test.limits})
			defer session.Close()
			run := func(greedy bool) string {
				return outcome(session.Run(t.Context(), host.Request{Variables: map[string]any{"GREEDY": greedy}}))
			}
			wantText(t, run(true), test.want)
			if test.limits.Time == 0 { // a busy machine could miss the brief limit
				wantText(t, run(false), `{"ok":1}`)
			}
		})
	}
}

func TestGarbageIsNotCounted(t *testing.T) {
	script := python("for i in range(200): text = str(i) * 10**6\nvariables = {'n': len(text)}")
	wantText(t, outcome(host.Run(t.Context(), script, host.Options{Limits: host.Limits{Memory: 64 << 20}}, host.Request{})), `{"n":3000000}`)
}

func TestDroppedGeneratorsAreFreed(t *testing.T) {
	script := python("def count(n):\n  while True: yield n\nvariables = {'n': sum(next(count(1)) for _ in range(50_000))}")
	wantText(t, outcome(host.Run(t.Context(), script, host.Options{Limits: host.Limits{Memory: 128 << 20}}, host.Request{})), `{"n":50000}`)
}

func TestInputsPastTheLimit(t *testing.T) {
	options := host.Options{Limits: host.Limits{Memory: 1 << 20}}
	wantText(t, outcome(host.Run(t.Context(), python(""), options, host.Request{Inputs: numbers(t, 100_000)})), "memory limit", "input_0")
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := host.Run(ctx, python("print('started')\nwhile True: pass"), host.Options{Print: func(string) { cancel() }}, host.Request{})
	if !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
}

func TestWrongWorker(t *testing.T) {
	wantText(t, outcome(host.Run(t.Context(), python(""), host.Options{Worker: "true"}, host.Request{})), "not a program that imports")
	wantText(t, outcome(host.Run(t.Context(), python(""), host.Options{Worker: filepath.Join(t.TempDir(), "none")}, host.Request{})), "starting the script sandbox")
}

func TestValuesRoundTrip(t *testing.T) {
	lisbon, err := time.LoadLocation("Europe/Lisbon")
	if err != nil {
		t.Fatal(err)
	}
	at := time.Date(2026, 7, 1, 8, 15, 42, 123456000, lisbon)
	nested := &values.Dict{}
	nested.Set("z", []any{})
	nested.Set("a", "ação")
	given := []any{nil, true, int64(math.MinInt64), new(big.Int).Lsh(big.NewInt(1), 80), 0.1, math.Inf(-1), "", []byte{0, 255},
		values.Decimal("-12.50"), values.DateOf(at), values.DateTimeOf(at), nested}
	script := python("import datetime\nvariables = {'same': GIVEN, 'at': AT, 'text': str(AT), 'now': str(datetime.datetime.now())}")
	result, err := host.Run(t.Context(), script, host.Options{}, host.Request{Now: at, Variables: map[string]any{"GIVEN": given, "AT": at}})
	if err != nil {
		t.Fatal(err)
	}
	if same, _ := result.Variables.Get("same"); !reflect.DeepEqual(same, given) {
		t.Errorf("got %v, want %v", same, given)
	}
	const text = `"2026-07-01 08:15:42.123456`
	wantText(t, values.Text(result.Variables), `"at":`+text+`+01:00"`, `"text":`+text+`+01:00"`, `"now":`+text+`"`)
}

func TestASeventhDigitOfASecondIsKept(t *testing.T) {
	at := time.Date(2026, 7, 1, 8, 15, 42, 123456700, time.UTC)
	script := python(`from datetime import datetime, timedelta, timezone
variables = {"v": [WALL, WALL - timedelta(days=3), WALL.replace(tzinfo=timezone.utc), AT.astimezone(timezone(timedelta(hours=1))),
  f"{WALL}", AT.isoformat(), WALL.isoformat(timespec="milliseconds"), WALL.replace(microsecond=0), WALL.microsecond,
  datetime.fromisoformat(str(WALL)) == WALL, str(datetime.now())]}`)
	request := host.Request{Now: at, Variables: map[string]any{"WALL": values.DateTimeOf(at), "AT": at}}
	wantText(t, outcome(host.Run(t.Context(), script, host.Options{}, request)),
		`["2026-07-01 08:15:42.1234567","2026-06-28 08:15:42.1234567","2026-07-01 08:15:42.1234567+00:00","2026-07-01 09:15:42.1234567+01:00",`+
			`"2026-07-01 08:15:42.1234567","2026-07-01T08:15:42.1234567+00:00","2026-07-01T08:15:42.123","2026-07-01 08:15:42",123456,`+
			`true,"2026-07-01 08:15:42.123456"]`)
}

func TestAProjectsOwnSecretsFileComesFirst(t *testing.T) {
	dir := project(t, map[string]string{"secrets.py": "USER = 'etl'", "random.py": "raise ValueError"})
	for name, source := range map[string]string{
		"s.py":       "import random\nfrom secrets import *\nvariables = {'v': len(USER)}",
		"secrets.py": "import secrets\nvariables = {'v': len(secrets.token_bytes(3))}",
	} {
		script := host.Script{Path: filepath.Join(dir, name), Source: source, ImportDirs: []string{dir}}
		wantText(t, outcome(host.Run(t.Context(), script, host.Options{}, host.Request{})), `{"v":3}`)
		if info, err := host.Inspect(script); err != nil || len(info.Reads) > 0 {
			t.Errorf("Inspect of %s gave %+v, %v", name, info, err)
		}
	}
}

func TestReadAndEnvironment(t *testing.T) {
	t.Setenv("ENV_OF_THE_MACHINE", "x")
	script := python("import os, sys\nA = A.split()\nB = 2\nvariables = {'v': [A, B, os.getenv('ENV_C'), os.getenv('ENV_OF_THE_MACHINE')]}\nsys.exit(0)\nD")
	result, err := host.Run(t.Context(), script, host.Options{}, host.Request{
		Variables: map[string]any{"A": "a b", "B": 1, "D": 1}, Env: map[string]string{"ENV_C": "c", "ENV_E": "e"}})
	wantText(t, outcome(result, err), `{"v":[["a","b"],2,"c",null]}`)
	if err == nil && !slices.Equal(result.Read, []string{"A", "ENV_C"}) {
		t.Errorf("read %v", result.Read)
	}
}

func TestLogAndSecrets(t *testing.T) {
	var heard []string
	options := host.Options{
		Print:  func(line string) { heard = append(heard, line) },
		Secret: func(value string) { heard = append(heard, "secret "+value) },
	}
	script := python(`import logging, starflow, warnings
class Plain: pass
print("token", starflow.secret("t0ps3cret"))
print(f"{Plain()}")
logging.warning(f"{Plain()}")
warnings.warn("old")
print("unfinished", end="")
variables = {"a": 1}`)
	wantText(t, outcome(host.Run(t.Context(), script, options, host.Request{})), `{"a":1}`)
	want := []string{"secret t0ps3cret", "token t0ps3cret", "<__main__.Plain object>", "WARNING:root:<__main__.Plain object>", "UserWarning: old", "unfinished"}
	if !slices.Equal(heard, want) {
		t.Errorf("got %q", heard)
	}
}

func TestOutput(t *testing.T) {
	result, err := host.Run(t.Context(), python("output = input_0[input_0.n > 2]"), host.Options{}, host.Request{Inputs: numbers(t, 5), WantOutput: true})
	if err != nil || !result.Output.Next() {
		t.Fatal(err)
	}
	defer result.Output.Release()
	wantText(t, result.Output.Record().Column(0).String(), "[3 4]")
	wantText(t, outcome(host.Run(t.Context(), python("x = 1"), host.Options{}, host.Request{WantOutput: true})), "set no `output`")
}

func TestSession(t *testing.T) {
	var calls atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, calls.Add(1)) }))
	defer server.Close()
	session := host.Open(python(`import math, requests
math.seen = getattr(math, "seen", 0) + 1
input_0["n"] += STEP
variables = {"v": [math.seen, sum(input_0["n"].tolist()), requests.get(URL).text, requests.get(URL).text, 1 // STEP]}`),
		host.Options{AllowHosts: []string{server.Listener.Addr().String()}})
	defer session.Close()
	run := func(step int, inputs []array.RecordReader) string {
		return outcome(session.Run(t.Context(), host.Request{Variables: map[string]any{"STEP": step, "URL": server.URL}, Inputs: inputs}))
	}
	wantText(t, run(1, numbers(t, 3)), `[1,6,"1","2",1]`)
	wantText(t, run(0, nil), "ZeroDivisionError")
	wantText(t, run(2, nil), `[1,9,"1","2",0]`)
	session.Close()
	wantText(t, run(1, nil), `[1,6,"1","2",1]`)
	wantText(t, run(1, numbers(t, 1)), `[1,1,"1","2",1]`)
}

func TestLargeVariablesAreSharedOnlyWhileTheyStayTheSame(t *testing.T) {
	session := host.Open(python(`if Last == "fail": raise ValueError
items = [{"name": name, "n": 1} for name in NAMES] + [Last]
variables = {"First": 1, "Items": items, "Text": ",".join(NAMES) * 20, "ByName": dict.fromkeys(NAMES, Last)}
if Last == "none": variables = {"Items": None}`), host.Options{})
	defer session.Close()
	var names, items []any
	for i := range 40 {
		item := &values.Dict{}
		item.Set("name", fmt.Sprint("s", i))
		item.Set("n", int64(1))
		names, items = append(names, fmt.Sprint("s", i)), append(items, item)
	}
	var before []any
	steps := []any{int64(1), int64(1), true, 1.0, 1.0, "fail", 1.0, "none", 1.0, values.Decimal("1.0"), values.Decimal("1.00"), "restart", "restart"}
	for i, last := range steps {
		if i == len(steps)-1 {
			session.Close()
		}
		result, err := session.Run(t.Context(), host.Request{Variables: map[string]any{"NAMES": names, "Last": last}})
		if last == "fail" || last == "none" {
			wantText(t, outcome(result, err), map[any]string{"fail": "ValueError", "none": `{"Items":null}`}[last])
			continue
		}
		if err != nil {
			t.Fatal(err)
		}
		got, _ := result.Variables.Get("Items")
		if !reflect.DeepEqual(got, append(slices.Clone(items), last)) {
			t.Fatalf("step %d gave %v", i, got)
		}
		wantText(t, outcome(result, nil), `{"First":1,"Items":[`, `"Text":"s0,s1,`, `"s39":`+values.Text([]any{last})[1:len(values.Text([]any{last}))-1]+"}")
		if shared := before != nil && &before[0] == &got.([]any)[0]; shared != slices.Contains([]int{1, 4, 6}, i) {
			t.Errorf("step %d: shared is %v", i, shared)
		}
		before = got.([]any)
	}
}

func TestHelperFiles(t *testing.T) {
	outside := project(t, map[string]string{"private.py": "x = 1"})
	near := project(t, map[string]string{
		"names.py":        "\ufeffprint('once')\r\ndef table(n): return f'{PREFIX}_{n}'\r\n",
		"lib/__init__.py": "from .sql import quote",
		"lib/sql.py":      "from . import marks\ndef quote(s): return marks.OPEN + s + ']'\ndef broken(): return 1 / 0",
		"lib/marks.py":    "OPEN = '['",
		"plain/deep.py":   "DEPTH = 2",
		"defs.star":       "def kind(x):\n    return type(x)\n",
		"bad.py":          "\ndef f(:",
	})
	far := project(t, map[string]string{"names.py": "raise ValueError", "shared.py": "__all__ = ['A']\nA = B = 1"})
	if err := os.Symlink(filepath.Join(outside, "private.py"), filepath.Join(near, "private.py")); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct{ path, source, want string }{
		{"s.py", "import names, lib, plain.deep\nfrom shared import *\nvariables = {'v': [lib.quote(names.table(A)), plain.deep.DEPTH, 'B' in globals()]}", `["[t_1]",2,false]`},
		{"s.py", "from lib.sql import broken\nbroken()", "sql.py:3: ZeroDivisionError"},
		{"s.py", "from lib.sql import quoet", "cannot import name 'quoet' from 'lib.sql'\n  did you mean quote?"},
		{"s.py", "import bad", "bad.py:2: SyntaxError"},
		{"s.py", "import private", "path escapes"},
		{"s.star", `load("../private.py", "x")`, "the module ../private.py is not supported"},
		{"s.star", `load("defs.star", k="kind")
load("//lib:sql.py", "quote")
load("math", "math")
s = struct(a = {"x": 1}.keys() + list("ab".elems()))
variables = {"v": [k(""), k(s.a), s.a, zip([1], [2]), quote("q"), math.floor(2.5)]}`, `["string","list",["x","a","b"],[[1,2]],"[q]",2]`},
		{"s.star", `fail("no", "stores")`, "s.star:1: RuntimeError: no stores"},
	} {
		script := host.Script{Path: test.path, Source: test.source, ImportDirs: []string{near, far}}
		wantText(t, outcome(host.Run(t.Context(), script, host.Options{}, host.Request{Variables: map[string]any{"PREFIX": "t"}})), test.want)
	}
}

func TestModuleFailures(t *testing.T) {
	options := host.Options{Modules: []host.Module{{Name: "m", Functions: map[string]func(context.Context, []any, *values.Dict) (any, error){
		"refuse": func(_ context.Context, args []any, kwargs *values.Dict) (any, error) {
			return args, errors.New(values.Text(args) + values.Text(kwargs))
		},
		"crash": func(context.Context, []any, *values.Dict) (any, error) { panic("oops") },
	}}}}
	const source = "import m\ntry:\n  m.%s\nexcept RuntimeError as e:\n  variables = {'e': str(e).replace('\"', '')}"
	wantText(t, outcome(host.Run(t.Context(), python(fmt.Sprintf(source, "refuse(1.5, k=(2,))")), options, host.Request{})), `{"e":"m.refuse: [1.5]{k:[2]}"}`)
	wantText(t, outcome(host.Run(t.Context(), python(fmt.Sprintf(source, "crash()")), options, host.Request{})), "s.py:3: RuntimeError: a Go function panicked: oops")
}
