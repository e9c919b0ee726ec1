package host_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/starflow-etl/starflow/host"
)

func inspect(t *testing.T, script host.Script) *host.Info {
	t.Helper()
	info, err := host.Inspect(script, host.Module{Name: "own"})
	if err != nil {
		t.Fatal(err)
	}
	return info
}

func TestInspectReads(t *testing.T) {
	dir := project(t, map[string]string{"helper.py": "LIMIT = 1\ndef f(): return InHelper + LIMIT"})
	for source, want := range map[string]string{
		"x = A + len(B); print(x, __name__)":                                                             "A B",
		"A = A.split(); B = 1; B + 1; C += 1":                                                            "A C",
		"def f(a, b=A):\n  c = a\n  return b + c + g() + B\ndef g(): pass":                               "A B",
		"def f(): return A.split()\nA = f()":                                                             "A",
		"if T:\n  a = b = 1\nelse:\n  a = 2\na + b":                                                      "T b",
		"if T:\n  a = 1\nelse:\n  raise ValueError\na":                                                   "T",
		"try:\n  a = A\nexcept NameError as e:\n  a = e\na":                                              "A",
		"for i, (j, *k) in A:\n  n = i + j + k":                                                          "A",
		"[x + B for x in A if (y := x)]; f'{C:{D}}'":                                                     "A B C D",
		"class K(Base):\n  a = 1\n  b = a\n  def m(self): return a":                                      "Base a",
		"match A:\n  case [x]: y = x\n  case _: y = 0\ny":                                                "A",
		"import os\nos.environ['ENV_A']; os.getenv('ENV_B'); os.environ.get('ENV_C'); os.getenv('HOME')": "ENV_A ENV_B ENV_C",
		"globals().get('A'); 'B' in globals()":                                                           "A B",
		"from math import *\nfrom helper import *\nimport own\nfloor(pi) + f() + A":                      "A InHelper",
		"import typing\nif typing.TYPE_CHECKING:\n  import scipy\ndef f(x: Unknown): pass":               "",
	} {
		if got := strings.Join(inspect(t, host.Script{Source: source, ImportDirs: []string{dir}}).Reads, " "); got != want {
			t.Errorf("%s\nreads %q, want %q", source, got, want)
		}
	}
}

func TestInspectSets(t *testing.T) {
	for source, want := range map[string]string{
		"variables = {'B': 1, 'A': 2}\nprint(variables, variables['A'], f'{variables}')":                          "[B A] false",
		"variables: dict = dict(A=1)\nvariables['B'] = 1\nvariables.update({'C': 1}, D=2)\nvariables |= {'E': 1}": "[A B C D E] false",
		"def main():\n  global variables\n  variables = {'A': 1} if T else {'B': 1}":                              "[A B] false",
		"variables = {'A': 1}\nvariables[name] = 2":                                                               "[A] true",
		"variables = {'A': 1, **more}":                                                                            "[A] true",
		"variables = build()":                                                                                     "[] true",
		"variables = {}\nfill(variables)":                                                                         "[] true",
		"v = variables = {}":                                                                                      "[] true",
		"from helper import variables":                                                                            "[] true",
		"variables, x = {}, 1":                                                                                    "[] true",
	} {
		info := inspect(t, host.Script{Source: source, ImportDirs: []string{project(t, map[string]string{"helper.py": ""})}})
		if got := fmt.Sprint(info.Sets, info.SetsOthers); got != want {
			t.Errorf("%s\nsets %s, want %s", source, got, want)
		}
	}
}

func TestInspectLiterals(t *testing.T) {
	info := inspect(t, host.Script{FirstLine: 5, Source: "senha = 'a'\nc = {'Pwd': 'b'}\nconnect(password='c')\nself.dsn = f'Pwd={x};' 'd'"})
	wantText(t, fmt.Sprint(info.Literals, info.Assigns), "[{a 0 5 senha} {Pwd 0 6 } {b 0 6 Pwd} {c 0 7 password} {Pwd={};d 0 8 dsn}] [c senha]")
}

func TestInspectFaults(t *testing.T) {
	for source, want := range map[string]string{
		"x = 1\nreturn x":               "s.py:2: SyntaxError: 'return' outside function",
		"def f():\n  import scipy":      "s.py:2: Unsupported: the module scipy is not supported",
		"import datetme":                "did you mean datetime?",
		"from enum import Flag":         "enum.Flag is not supported",
		"async def f(): pass":           "async/await is not supported",
		"for x in y:\n  def f(): break": "'break' outside loop",
	} {
		_, err := host.Inspect(python(source))
		wantText(t, fmt.Sprint(err), want)
	}
}
