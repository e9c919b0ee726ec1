package store

import (
	"regexp"
	"strings"
	"sync"
)

// IsURL reports whether a location is in a bucket, and not on this machine.
func IsURL(location string) bool { return strings.Contains(location, "://") }

var firstParameter = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\?\w+=`) })

// CutParameters splits a URL before its ?name=value, which stays with the
// parameters. Any other question mark is a wildcard, and a local path has none.
func CutParameters(location string) (bare, parameters string) {
	if IsURL(location) {
		if at := firstParameter().FindStringIndex(location); at != nil {
			return location[:at[0]], location[at[0]:]
		}
	}
	return location, ""
}

// Under returns what follows a prefix of whole names in a URL with no
// parameters, and whether it has that prefix.
func Under(url, prefix string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(url+"/", strings.TrimSuffix(prefix, "/")+"/")
	return strings.TrimSuffix(rest, "/"), ok
}
