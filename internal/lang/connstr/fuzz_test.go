package connstr

import (
	"strings"
	"testing"
)

func FuzzConnections(f *testing.F) {
	for _, seed := range []string{
		`Server=h,1;Pwd="a;b",Host=a,b;Pwd=c\,d`, "Driver={FreeTDS};Pwd={a}}b}", "mysql://u:p@[::1]:1/d?password=a&b", "host=h password='a'", `sqlserver://h\i:1/d`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		sources, _, err := Sources(text, "", nil)
		if (err == nil) == (len(sources) == 0) {
			t.Fatalf("%v, %v", sources, err)
		}
		for _, span := range PasswordSpans(text) {
			if span.Start >= span.End || span.End > len(text) {
				t.Fatalf("span %v", span)
			}
		}
		if len(Passwords(text)) == 0 && len(sources) == 1 && strings.TrimSpace(sources[0].Config.Password) != "" && !strings.Contains(text, "{ENV_") {
			t.Fatalf("the password %q would not be masked", sources[0].Config.Password)
		}
	})
}
