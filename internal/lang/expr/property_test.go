package expr

import (
	"flag"
	"fmt"
	"maps"
	"math/big"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/starflow-etl/starflow/values"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "7") // a flag on the command line still wins
	_ = flag.Set("rapid.checks", "500")
	os.Exit(m.Run())
}

func quoted(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

func TestTextsComeBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.OneOf(rapid.String(), rapid.StringOf(rapid.RuneFrom([]rune("'@{}% +a,é")))).Draw(t, "text")
		for _, form := range []string{"@%s", "@{%s}", "@base64ToString(base64(%s))", "@decodeUriComponent(uriComponent(%s))",
			"@dataUriToString(dataUri(%s))", "@join(split(%s, 'a'), 'a')", "@json(string([%s]))[0]", "@{take(%[1]s, 2)}@{skip(%[1]s, 2)}"} {
			field := fmt.Sprintf(form, quoted(text))
			if got, err := Field(field, Env{}); got != text {
				t.Fatalf("%s = %q, %v", field, got, err)
			}
		}
	})
}

func TestIntegersAreExactOrOverflow(t *testing.T) {
	operators := map[string]func(z, x, y *big.Int) *big.Int{
		"add": (*big.Int).Add, "sub": (*big.Int).Sub, "mul": (*big.Int).Mul, "div": (*big.Int).Quo, "mod": (*big.Int).Rem}
	rapid.Check(t, func(t *rapid.T) {
		x, y := rapid.Int64().Draw(t, "x"), rapid.Int64().Filter(func(n int64) bool { return n != 0 }).Draw(t, "y")
		for name, operator := range operators {
			want := operator(new(big.Int), big.NewInt(x), big.NewInt(y))
			got, err := evaluate(fmt.Sprintf("%s(%d, %d)", name, x, y), Env{})
			if want.IsInt64() && got != want.Int64() || !want.IsInt64() && !strings.Contains(fmt.Sprint(err), "overflow") {
				t.Fatalf("%s gives %v, %v; want %v", name, got, err, want)
			}
		}
	})
}

func TestTimestampsComeBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		now := time.Unix(rapid.Int64Range(-6e10, 25e10).Draw(t, "seconds"), 0).UTC()
		format := rapid.SampledFrom([]string{"o", "s", "u", "r", "F", "G", "yyyy/MM/dd HH:mm:ss.FFF"}).Draw(t, "format")
		source := fmt.Sprintf("subtractFromTime(addHours(utcNow(), %d, '%s'), %[1]d, 'Hour', 's')", rapid.IntRange(-9999, 9999).Draw(t, "hours"), format)
		if got, err := evaluate(source, Env{Now: now}); got != now.Format("2006-01-02T15:04:05") {
			t.Fatalf("%s at %v = %v, %v", source, now, got, err)
		}
	})
}

// Whatever a function is given, it fails or gives a value of package values.
func TestAnyArguments(t *testing.T) {
	env := testEnv(t)
	operands := []string{"null", "true", "0", "-1", "3", "1.5", "1e308", "9223372036854775807", "-9223372036854775808", "''", "'a'", "'Day'",
		"'UTC'", "'2026-01-31'", "[]", "[1, null]", "item()", "binary('a')"}
	for _, key := range env.Parameters.Keys() {
		operands = append(operands, "item()["+quoted(key)+"]")
	}
	for _, name := range slices.Sorted(maps.Keys(functions())) {
		f := functions()[name]
		arguments := rapid.SliceOfN(rapid.SampledFrom(operands), f.least, min(f.most, 4))
		for seed := range 200 {
			source := name + "(" + strings.Join(arguments.Example(seed), ", ") + ")"
			if value, err := evaluate(source, env); err == nil && strings.Contains(values.Kind(value), ".") {
				t.Errorf("%s gives a %T", source, value)
			}
		}
	}
}

func FuzzField(f *testing.F) {
	for _, seed := range []string{"@concat('a''b', item()?['x']?.y, [1, .5e3])", "a@@{b} @{utcNow('%d\\''')}", "@json('{\"a\": [1]}').a[0]", "@{'"} {
		f.Add(seed)
	}
	env := testEnv(f)
	f.Fuzz(func(t *testing.T, field string) {
		if value, err := Field(field, env); !strings.Contains(field, "@") && len(field) < maxText && value != field {
			t.Errorf("plain text became %v, %v", value, err)
		}
	})
}
