// Package lists has what package slices lacks.
package lists

import (
	"slices"
	"strings"
)

// AppendNew appends an item unless the list has it.
func AppendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// ContainsFold reports whether the list has a name, in any letter case.
func ContainsFold(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(name, other) })
}

// Filter returns the items that keep accepts, and leaves the list as it is.
func Filter[T any](list []T, keep func(T) bool) (kept []T) {
	for _, item := range list {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
