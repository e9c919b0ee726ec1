package interp_test

import (
	"testing"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/pytest"
)

// BenchmarkLoops runs each body 100,000 times inside a function.
func BenchmarkLoops(b *testing.B) {
	for _, bench := range []struct{ name, body string }{
		{"ints", "total = (total + i * i) % 1000003"},
		{"floats", "total += i * 0.5"},
		{"text", `text += f"'{i:05d}', " if i % 2 else str(i).zfill(5).upper()`},
		{"dict", "seen[i % 999] = seen.get(i % 999, 0) + 1"},
		{"calls", "total += counter.step(len(text))"},
		{"generator", "total += any(n > i for n in (1, 2, 3))"},
		{"exceptions", "try: seen[i]\n    except KeyError: total += 1"},
	} {
		b.Run(bench.name, func(b *testing.B) {
			session := pytest.NewSession(b, py.Library{})
			session.Eval("class Counter:\n  def step(self, n): return 1\n" +
				"def run():\n  total, text, seen, counter = 0, '', {}, Counter()\n  for i in range(100_000):\n    " + bench.body)
			for b.Loop() {
				if failure := session.Eval("run()"); failure != "" {
					b.Fatal(failure)
				}
			}
		})
	}
}
