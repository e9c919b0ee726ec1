// Package suggest finds the name that a user most likely meant.
package suggest

import "strings"

// maxLength keeps the quadratic comparison away from texts that are not names.
const maxLength = 200

// Nearest returns the candidate closest to name, or "" if none is close.
// Letter case is ignored, and the first of equally close candidates wins.
func Nearest(name string, candidates []string) string {
	typed := []rune(strings.ToLower(name))
	if len(typed) > maxLength {
		return ""
	}
	nearest, least := "", min(len(typed)/3+1, 4)+1
	for _, candidate := range candidates {
		if len(candidate) > maxLength {
			continue
		}
		if d := distance(typed, []rune(strings.ToLower(candidate))); d < least && d < len(typed) {
			nearest, least = candidate, d
		}
	}
	return nearest
}

// distance counts insertions, deletions, replacements and swaps of neighbours.
func distance(a, b []rune) int {
	before, last, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range last {
		last[j] = j
	}
	for i := range a {
		row[0] = i + 1
		for j := range b {
			replace := last[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, last[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], before[j-1]+1)
			}
		}
		before, last, row = last, row, before
	}
	return last[len(b)]
}
