package resume

import (
	"errors"
	"slices"

	"github.com/starflow-etl/starflow/internal/runtime/ledger"
)

// Items tells which items of a loop an earlier attempt has finished. Where the list
// has changed so that a new item may be a finished one with another value, it takes
// every item that had not failed to be finished, and reports that as guessed.
func Items(before *ledger.Items, keys []string, repeatable bool) (done []bool, guessed bool, err error) {
	done = make([]bool, len(keys))
	if before == nil {
		return done, false, nil
	}
	present, finished, left, begun := setOf(keys), setOf(before.Done), setOf(before.Left), setOf(before.Begun)
	gone := func(key string) bool { return !present[key] }
	isNew := func(key string) bool { return !finished[key] && !left[key] && !begun[key] }
	vanished := slices.ContainsFunc(before.Done, gone) || slices.ContainsFunc(before.Begun, gone)
	guessed = !repeatable && vanished && slices.ContainsFunc(keys, isNew)
	if (guessed || before.OthersDone) && (len(before.Begun) > 0 || slices.ContainsFunc(before.Left, gone)) {
		return nil, false, errors.New("the items have changed since the earlier attempt, so those that failed cannot be told from those that were committed\n" +
			"give the list its earlier items, or run the flow again in place of retrying it")
	}
	for i, key := range keys {
		done[i] = finished[key] || (guessed || before.OthersDone) && !left[key]
	}
	return done, guessed, nil
}

func setOf(keys []string) map[string]bool {
	set := make(map[string]bool, len(keys))
	for _, key := range keys {
		set[key] = true
	}
	return set
}
