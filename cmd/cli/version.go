package cli

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/starflow-etl/starflow/internal/runtime/history"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/internal/runtime/state"
)

// release is the version of this source. scripts/release names the archive after it.
const release = "0.1.0"

const modulePath = "github.com/starflow-etl/starflow"

// exported is the commit, where the build cannot ask git: `git archive` fills it in, and so does scripts/release.
var exported = "$Format:%H$"

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version, its commit, and the formats of what it stores",
		Args:  cobra.NoArgs,
		Run: func(command *cobra.Command, _ []string) {
			info, _ := debug.ReadBuildInfo()
			out := command.OutOrStdout()
			fmt.Fprintf(out, "starflow %s %s %s/%s\n", release, runtime.Version(), runtime.GOOS, runtime.GOARCH)
			fmt.Fprintf(out, "commit: %s\n", commitOf(cmp.Or(info, &debug.BuildInfo{})))
			fmt.Fprintf(out, "formats: ledger %d, history %d, state %d\n", ledger.Version, history.Version, state.Version)
		},
	}
}

// commitOf says what a binary was built from. A module that Go fetched is known by its version, which names a tag or a commit.
func commitOf(info *debug.BuildInfo) string {
	settings := map[string]string{}
	for _, setting := range info.Settings {
		settings[setting.Key] = setting.Value
	}
	if revision := settings["vcs.revision"]; revision != "" && info.Main.Path == modulePath {
		if settings["vcs.modified"] == "true" {
			return revision + ", with changes"
		}
		return revision
	}
	if !strings.HasPrefix(exported, "$") {
		return exported
	}
	for _, module := range append([]*debug.Module{&info.Main}, info.Deps...) {
		if module.Path == modulePath && module.Replace == nil && strings.HasPrefix(module.Version, "v") {
			return module.Version
		}
	}
	return "not recorded by this build"
}
