// Package version is for what pandas 1.5, 2 and 3 do differently. A script that does not state its
// version gets what its author plainly meant, or is stopped. One that says `pandas: 3` gets pandas 3.
package version

import "github.com/starflow-etl/starflow/internal/lang/py"

// Unstated reports whether the script may have been written for any version.
func Unstated(t *py.Thread) bool { return t.Pandas == 0 }

// Stop ends a script whose version is unstated. fix is the spelling that is right in all versions.
func Stop(t *py.Thread, what, fix string) {
	if Unstated(t) {
		panic(py.Ambiguous(what, fix))
	}
}

// EpochFix is the way to count time from 1970 in any version.
const EpochFix = `write (times - pd.Timestamp("1970-01-01")) // pd.Timedelta(seconds=1), or for lengths of time .dt.total_seconds()`
