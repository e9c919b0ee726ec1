package delta

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/store"
)

const logFolder = "_delta_log"

func logKey(version int64, suffix string) string {
	return fmt.Sprintf("%s/%020d.%s", logFolder, version, suffix)
}

// listing is what a table's log held at one time.
type listing struct {
	commits map[int64]store.Object
	// checkpoints has the keys of one complete checkpoint for each version that has any.
	checkpoints map[int64][]string
	// newest is -1 if the log is empty.
	newest int64
	// all has every file of the log's own folder.
	all []store.Object
}

// splitLogName parts the name of a file in the log at its dots.
func splitLogName(key string) (version int64, rest []string, ok bool) {
	parts := strings.Split(path.Base(key), ".")
	number, err := strconv.ParseUint(parts[0], 10, 63)
	return int64(number), parts[1:], err == nil && len(parts[0]) == 20 && len(parts) > 1
}

func (t *Table) list(ctx context.Context) (*listing, error) {
	children, err := t.store.Children(ctx, logFolder)
	if err != nil {
		return nil, fmt.Errorf("listing the log of %s: %w", t.Location(), err)
	}
	l := &listing{commits: map[int64]store.Object{}, checkpoints: map[int64][]string{}, newest: -1}
	partial := map[[2]int64][]string{}
	for _, child := range children {
		if child.IsFolder {
			continue
		}
		l.all = append(l.all, child)
		version, rest, ok := splitLogName(child.Key)
		switch {
		case !ok:
			continue
		case len(rest) == 1 && rest[0] == "json":
			l.commits[version] = child
		case rest[0] != "checkpoint" || !slices.Contains([]string{"parquet", "json"}, rest[len(rest)-1]) || child.Size == 0:
			continue
		case len(rest) == 4:
			count, _ := strconv.ParseInt(rest[2], 10, 64)
			whole := [2]int64{version, count}
			if partial[whole] = append(partial[whole], child.Key); int64(len(partial[whole])) != count {
				continue
			}
			l.checkpoints[version] = partial[whole]
		default:
			l.checkpoints[version] = []string{child.Key}
		}
		l.newest = max(l.newest, version)
	}
	return l, nil
}

// versions lists the commits, oldest first.
func (l *listing) versions() []int64 { return slices.Sorted(maps.Keys(l.commits)) }

// checkpointFor returns the newest version with a checkpoint up to a version, or -1.
func (l *listing) checkpointFor(version int64) int64 {
	found := int64(-1)
	for at := range l.checkpoints {
		if at <= version {
			found = max(found, at)
		}
	}
	return found
}

// readCommit returns a commit's actions and its text.
func (t *Table) readCommit(ctx context.Context, version int64) ([]action, []byte, error) {
	return t.readActions(ctx, logKey(version, "json"))
}

func (t *Table) readActions(ctx context.Context, key string) ([]action, []byte, error) {
	text, err := store.ReadAll(ctx, t.store, key)
	if err != nil {
		return nil, nil, err
	}
	actions, err := decodeActions(text)
	if err != nil {
		return nil, nil, fmt.Errorf("%s is damaged: %w", t.store.Location(key), err)
	}
	return actions, text, nil
}
