// Package ledger records what has been read and committed. A target that can
// keep the ledger changes it in the transaction of its rows; for any other it
// is kept in the project's folder. docs/reference/ledger.md describes the format.
package ledger

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/starflow-etl/starflow/internal/runtime/stored"
	"github.com/starflow-etl/starflow/nodes"
)

// Version is the format of an entry's body.
const Version = 1

// The kinds of entry, beside nodes.Receipt.
const (
	KindCursor   = "cursor"
	KindBaseline = "baseline"
	KindWindows  = "windows"
	KindOwner    = "owner"
	// These are only in a project's own ledger.
	KindProgress = "progress"
	KindPending  = "pending"
	KindRoster   = "roster"
	KindPlace    = "place"
)

// Entry is an entry with its body decoded. One that is not stored yet has no Revision.
type Entry[T any] struct {
	Subject, ID, Kind, Revision string
	Value                       T
}

type body[T any] struct {
	Version int `json:"version"`
	Value   T   `json:"value"`
}

// Decode returns the entries of some kinds.
func Decode[T any](stored []nodes.LedgerEntry, kinds ...string) (entries []Entry[T], err error) {
	for _, entry := range stored {
		if !slices.Contains(kinds, entry.Kind) {
			continue
		}
		var decoded body[T]
		err := json.Unmarshal([]byte(entry.Body), &decoded)
		if decoded.Version > Version {
			return nil, fmt.Errorf("the ledger is in format %d, and this release of Starflow knows only up to %d\nuse the later release that wrote it", decoded.Version, Version)
		}
		if err != nil {
			return nil, fmt.Errorf("the ledger's entry %s is damaged: %w\ndelete it", entry.ID, err)
		}
		entries = append(entries, Entry[T]{entry.Subject, entry.ID, entry.Kind, entry.Revision, decoded.Value})
	}
	slices.SortFunc(entries, func(a, b Entry[T]) int { return cmp.Compare(a.ID, b.ID) })
	return entries, nil
}

// Put is the change that gives the entry a value, if it is still as it was read.
func (e Entry[T]) Put(value T) nodes.LedgerChange {
	change := e.Delete()
	change.Revision = rand.Text()
	change.Body = ascii(encode(body[T]{Version, value}))
	return change
}

// Delete is the change that removes the entry, if it is still as it was read.
func (e Entry[T]) Delete() nodes.LedgerChange {
	return nodes.LedgerChange{LedgerEntry: nodes.LedgerEntry{Subject: e.Subject, ID: e.ID, Kind: e.Kind}, Was: e.Revision}
}

func encode(value any) string {
	text, _ := json.Marshal(value) // the ledger's types hold only what JSON can
	return string(text)
}

// ascii escapes the other characters of JSON, so that a database of any encoding holds it.
func ascii(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		if r < utf8.RuneSelf {
			escaped.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&escaped, `\u%04x`, unit)
		}
	}
	return escaped.String()
}

// Digest names some values in 32 hexadecimal digits.
func Digest(parts ...any) string {
	sum := sha256.Sum256([]byte(encode(parts)))
	return hex.EncodeToString(sum[:16])
}

// Apply returns entries as they are after some changes, and fails if one is not allowed.
func Apply(entries []nodes.LedgerEntry, changes []nodes.LedgerChange) ([]nodes.LedgerEntry, error) {
	revisions := map[[2]string]string{}
	for _, entry := range entries {
		revisions[keyOf(entry)] = entry.Revision
	}
	for _, change := range changes {
		if !change.Allows(revisions[keyOf(change.LedgerEntry)]) {
			return nil, nodes.ErrLedgerChanged
		}
	}
	return Overwrite(entries, changes), nil
}

// Overwrite is [Apply] with no check.
func Overwrite(entries []nodes.LedgerEntry, changes []nodes.LedgerChange) []nodes.LedgerEntry {
	byKey := map[[2]string]nodes.LedgerEntry{}
	for _, entry := range entries {
		byKey[keyOf(entry)] = entry
	}
	for _, change := range changes {
		byKey[keyOf(change.LedgerEntry)] = change.LedgerEntry
		if change.Body == "" {
			delete(byKey, keyOf(change.LedgerEntry))
		}
	}
	return slices.Collect(maps.Values(byKey))
}

func keyOf(entry nodes.LedgerEntry) [2]string { return [2]string{entry.Subject, entry.ID} }

// Value is a value of package values that keeps its type in JSON.
type Value struct{ Any any }

// MarshalJSON writes it with its kind.
func (v Value) MarshalJSON() ([]byte, error) { return json.Marshal(stored.Of(v.Any)) }

// UnmarshalJSON reads what MarshalJSON wrote.
func (v *Value) UnmarshalJSON(text []byte) (err error) {
	var kept stored.Value
	if err := json.Unmarshal(text, &kept); err != nil {
		return err
	}
	v.Any, err = kept.Get()
	return err
}
