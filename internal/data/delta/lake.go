package delta

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/suggest"
	"github.com/starflow-etl/starflow/internal/data/store"
)

// Lake is a folder of tables, in which sales.orders is the folder sales/orders.
type Lake struct {
	Env   Env
	Store store.Store
}

// Folder returns the folder of a table's name within a lake.
func Folder(name string) (string, error) {
	parts := strings.Split(name, ".")
	if slices.ContainsFunc(parts, func(part string) bool { return part == "" || part[0] == '_' || strings.ContainsAny(part, "/\\=\x00") }) {
		return "", fmt.Errorf("%q is not the name of a table\nwrite one such as sales.orders: no part may be empty, start with _, or hold a slash or =", name)
	}
	return strings.Join(parts, "/"), nil
}

// Table returns the table of a name, which need not exist.
func (l Lake) Table(name string) (*Table, error) {
	folder, err := Folder(name)
	if err != nil {
		return nil, err
	}
	return Open(l.Env, l.Store.Sub(folder)), nil
}

// Suggest adds, to an error that says that a table is missing, the name that may have been meant.
func (l Lake) Suggest(ctx context.Context, name string, err error) error {
	if !errors.Is(err, ErrNoTable) {
		return err
	}
	names, _ := l.Tables(ctx) // without them, the error stands as it is
	if nearest := suggest.Nearest(name, names); nearest != "" {
		return fmt.Errorf("%w\ndid you mean %s?", err, nearest)
	}
	return err
}

// Tables lists the names of the tables, in order.
func (l Lake) Tables(ctx context.Context) ([]string, error) {
	names, err := l.tablesIn(ctx, "")
	slices.Sort(names)
	return names, err
}

func (l Lake) tablesIn(ctx context.Context, folder string) (names []string, err error) {
	const deepest = 4
	children, err := l.Store.Children(ctx, folder)
	if err != nil {
		return nil, err
	}
	for _, child := range children {
		var found []string
		switch name := path.Base(child.Key); {
		case !child.IsFolder:
		case name == logFolder && folder != "":
			var exists bool
			if exists, err = Open(l.Env, l.Store.Sub(folder)).exists(ctx); exists {
				found = []string{strings.ReplaceAll(folder, "/", ".")}
			}
		case name[0] != '_' && !strings.ContainsAny(name, ".=") && strings.Count(child.Key, "/") < deepest:
			found, err = l.tablesIn(ctx, child.Key)
		}
		if err != nil {
			return nil, err
		}
		names = append(names, found...)
	}
	return names, nil
}

// exists is true also of a table that cannot be read.
func (t *Table) exists(ctx context.Context) (bool, error) {
	log, err := t.list(ctx)
	return err == nil && log.newest >= 0 && !t.dropped(ctx, log), err
}
