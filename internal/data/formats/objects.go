package formats

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow/array"
	"golang.org/x/sync/errgroup"

	"github.com/starflow-etl/starflow/internal/data/store"
)

// Objects are the files of an external table. They are named as a warehouse names
// them: by paths or URLs whose * also matches slashes.
type Objects struct {
	files map[string]object // by location
}

type object struct {
	root store.Store
	key  string
}

// FindObjects lists what the patterns match. One with no * is a file or a folder.
func FindObjects(ctx context.Context, env Env, patterns []string) (Objects, error) {
	found := Objects{map[string]object{}}
	for _, pattern := range patterns {
		folder, rest := filepath.ToSlash(pattern), "*"
		if star := strings.IndexByte(folder, '*'); star >= 0 {
			slash := strings.LastIndexByte(folder[:star], '/')
			folder, rest = folder[:max(slash, 0)], folder[slash+1:]
		}
		root, err := env.Stores(ctx, folder)
		if err == nil {
			err = found.add(ctx, root, rest, !strings.Contains(pattern, "*"))
		}
		if err != nil {
			return found, fmt.Errorf("%s: %w", pattern, err)
		}
	}
	return found, nil
}

func (o Objects) add(ctx context.Context, root store.Store, pattern string, mayBeFile bool) error {
	if mayBeFile {
		if _, err := root.Stat(ctx, ""); err == nil {
			o.files[root.Location("")] = object{root, ""}
			return nil
		}
	}
	fits, err := regexp.Compile("(?s)^" + strings.NewReplacer(`\*\*/`, "(?:.*/)?", `\*`, ".*").Replace(regexp.QuoteMeta(pattern)) + "$")
	if err != nil {
		return err
	}
	listed, err := root.List(ctx, "")
	if err := checkSettled(root, listed); err != nil {
		return err
	}
	var tables []string
	for _, file := range listed {
		if table, _, isLog := strings.Cut("/"+file.Key, "/_delta_log/"); isLog {
			tables = append(tables, table+"/")
		}
	}
	for _, file := range listed {
		if !fits.MatchString(file.Key) || slices.ContainsFunc(strings.Split(file.Key, "/"), isHidden) {
			continue
		}
		if slices.ContainsFunc(tables, func(table string) bool { return strings.HasPrefix("/"+file.Key, table) }) {
			return fmt.Errorf("%s is in a Delta table, whose files include rows that were deleted\nname the table's folder, with format = 'DELTA_LAKE'", file.Key)
		}
		o.files[root.Location(file.Key)] = object{root, file.Key}
	}
	return err
}

// Len is the number of files.
func (o Objects) Len() int { return len(o.files) }

// Read is like the package's. Only if partitioned do folders such as year=2005 give columns.
func (o Objects) Read(ctx context.Context, env Env, format Format, partitioned bool, options ReadOptions) (array.RecordReader, error) {
	files := make([]file, len(o.files))
	group, fetching := errgroup.WithContext(ctx)
	group.SetLimit(transfers)
	for i, location := range slices.Sorted(maps.Keys(o.files)) {
		group.Go(func() (err error) {
			found := o.files[location]
			if partitioned {
				files[i].partitions = partitionsOf(filepath.FromSlash(found.key))
			}
			files[i].path, err = found.root.Local(fetching, found.key)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return readFiles(ctx, env, format, files, options)
}
