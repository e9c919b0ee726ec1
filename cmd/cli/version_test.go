package cli

import (
	"runtime/debug"
	"strings"
	"testing"
)

func TestCommitOf(t *testing.T) {
	if !strings.HasPrefix(exported, "$") {
		t.Skip("this source was exported with its commit")
	}
	const fetched = "v0.0.0-20260301080000-0123456789ab"
	git := func(modified string) []debug.BuildSetting {
		return []debug.BuildSetting{{Key: "vcs.revision", Value: "abc"}, {Key: "vcs.modified", Value: modified}}
	}
	own, other := debug.Module{Path: modulePath, Version: "(devel)"}, debug.Module{Path: "example.com/program"}
	for _, c := range []struct {
		info debug.BuildInfo
		want string
	}{
		{debug.BuildInfo{Main: own, Settings: git("false")}, "abc"},
		{debug.BuildInfo{Main: own, Settings: git("true")}, "abc, with changes"},
		{debug.BuildInfo{Main: debug.Module{Path: modulePath, Version: fetched}}, fetched},
		{debug.BuildInfo{Main: other, Settings: git("false"), Deps: []*debug.Module{{Path: modulePath, Version: fetched}}}, fetched},
		{debug.BuildInfo{Main: own}, "not recorded by this build"},
	} {
		if got := commitOf(&c.info); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
