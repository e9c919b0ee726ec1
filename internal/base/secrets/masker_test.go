package secrets

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/starflow-etl/starflow/values"
)

func TestMask(t *testing.T) {
	var m Masker
	for _, secret := range []string{"abc", "hunter2", "ter2000", "ação 😀", "no\u00a0break", "line one\r\n  line two\nx", "Host=h;Pwd=inner,most"} {
		m.Add(secret)
	}
	for text, want := range map[string]string{
		"abc, xhunter2x, hunter2000":                       "abc, x***x, ***",
		`"a\u00e7\u00e3o \ud83d\ude00" a%c3%a7%c3%a3o+😀`:   `"***" ***`,
		`'no\xa0break' b'no\xc2\xa0break'`:                 "'***' b'***'",
		"line two; x":                                      "***; x",
		"aHVudGVyMg== aHVudGVyMg":                          "*** ***",
		`inner\,most, most`:                                "***, ***",
		"Server=h;Pwd=x;Database=d mysql://u:y@h/d":        "Server=h;Pwd=***;Database=d mysql://u:***@h/d",
		`{"cs":"Server=h;Pwd=x\\,y,Server=g;Pwd=z","n":1}`: `{"cs":"Server=h;Pwd=***,Server=g;Pwd=***","n":1}`,
	} {
		if got := m.Mask(text); got != want {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
	for _, text := range []string{
		"", `100% of C:\new\ at https://example.com:8080/a@b`, "SELECT password FROM t WHERE pwd = hash",
		"postgres://etl:{ENV_PASS}@h/d", "postgres://etl@h:5432/d: password authentication failed", "Server=h;Pwd=;Database=d",
	} {
		if got := m.Mask(text); got != text {
			t.Errorf("%s became %s", text, got)
		}
	}
}

func TestExposedTextStaysInMessages(t *testing.T) {
	var m Masker
	for _, secret := range []string{"db.example", "store", "admin", "db.example/token"} {
		m.Add(secret)
	}
	m.AddPassword("admin")
	for _, text := range []string{"db.example", "store_1", "admin"} {
		m.Expose(text)
	}
	const text = "admin@db.example store_1 store_2 db.example/token"
	if got := m.MaskMessage(text); got != "***@db.example store_1 ***_2 ***" {
		t.Error(got)
	}
	if got := m.Mask(text); got != "***@*** ***_1 ***_2 ***" {
		t.Error(got)
	}
}

func TestMaskValue(t *testing.T) {
	var m Masker
	for _, secret := range []string{"key1", "key2", "1234", "true", "x"} {
		m.Add(secret)
	}
	value, _ := values.Of(map[string]any{"key1": []any{"a key2", 1234, 12345, true, nil}, "key2": []byte("key1")})
	if got := values.Text(m.MaskValue(value)); got != `{"***":["a ***","***",12345,true,null],"*** (2)":"Kioq"}` {
		t.Error(got)
	}
	if got := m.Secrets(); !slices.Equal(got, []string{"1234", "key1", "key2", "true"}) {
		t.Error(got)
	}
}

func TestEncodedSecretsAreMasked(t *testing.T) {
	doubled := func(mark string) func(string) string {
		return func(s string) string { return strings.ReplaceAll(s, mark, mark+mark) }
	}
	inner := []func(string) string{strings.Clone, doubled("'"), doubled(`"`), doubled("}"), strings.NewReplacer(",", `\,`).Replace}
	outer := []func(string) string{
		strings.Clone, url.QueryEscape, url.PathEscape, doubled(`\`),
		func(s string) string { return strings.TrimPrefix(url.UserPassword("", s).String(), ":") },
		func(s string) string { q := strconv.QuoteToASCII(s); return q[1 : len(q)-1] },
		func(s string) string { q, _ := json.Marshal(s); return string(q[1 : len(q)-1]) },
	}
	rapid.Check(t, func(t *rapid.T) {
		secret := "k" + rapid.StringOfN(rapid.RuneFrom([]rune("an41 '\"\\,}%+/<é😀\t")), 2, 12, -1).Draw(t, "secret") + "k"
		var m Masker
		m.Add(secret)
		encoded := rapid.SampledFrom(outer).Draw(t, "outer")(rapid.SampledFrom(inner).Draw(t, "inner")(secret))
		if got := m.Mask(`\t%20(` + encoded + ")"); got != `\t%20(***)` {
			t.Fatalf("%s became %s", encoded, got)
		}
		alphabet := rapid.SampledFrom([]*base64.Encoding{base64.StdEncoding, base64.RawURLEncoding}).Draw(t, "alphabet")
		before := rapid.StringMatching("[u:]{0,5}").Draw(t, "before")
		got := m.Mask(alphabet.EncodeToString([]byte(before + secret + "tail")))
		if head, tail, ok := strings.Cut(got, mask); !ok || len(head) > len(before)*8/6+1 || len(tail) > 9 {
			t.Fatalf("base64 became %s", got)
		}
	})
}

func TestConcurrentUse(t *testing.T) {
	var m Masker
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() {
			secret := fmt.Sprint("secret", i)
			m.Add(secret)
			m.Expose("host")
			if got := m.MaskMessage(secret); got != mask {
				t.Error(got)
			}
		})
	}
	group.Wait()
}

func BenchmarkMask(b *testing.B) {
	var m Masker
	for i := range 5000 {
		m.AddPassword(fmt.Sprintf("store_%d,pass'word", i))
	}
	text := strings.Repeat(`store_17 read 100% of "a\nb" from postgres://etl@db.example/store_17 with store_17,pass'word`+"\n", 12000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		m.MaskMessage(text)
	}
}
