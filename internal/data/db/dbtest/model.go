package dbtest

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/starflow-etl/starflow/internal/data/db"
)

// modelCases compare a seeded run of loads in mixed modes with the same done to a map.
func modelCases() []testCase {
	type key struct {
		store string
		id    int
	}
	stores, names := []string{"n", "N", "s"}, []string{"a", "A", "á", "", Null}
	return []testCase{{"random loads agree with a model", func(d *DB) {
		random, model := rand.New(rand.NewPCG(1, 2)), map[key]string{}
		for range 25 {
			read := db.Coverage{Partial: true, Sources: stores[random.IntN(len(stores)):]}
			load := db.Load{Mode: db.Upsert, Keys: []string{"store", "id"}, SourceColumn: "store"}
			var rows []string
			latest := map[key]string{}
			for range random.IntN(12) {
				k := key{read.Sources[random.IntN(len(read.Sources))], random.IntN(4)}
				latest[k] = fmt.Sprintf("%s|%d|%s", k.store, k.id, names[random.IntN(len(names))])
				rows = append(rows, latest[k])
			}
			var want db.Result
			if choice := random.IntN(3); choice > 0 {
				if load.Missing = (&db.Missing{MaxShare: 1}); choice == 2 {
					load.Mode, load.Missing, rows = db.Overwrite, nil, slices.Sorted(maps.Values(latest))
				}
				before := len(model)
				maps.DeleteFunc(model, func(k key, _ string) bool {
					return slices.Contains(read.Sources, k.store) && (load.Mode == db.Overwrite || latest[k] == "")
				})
				want.Deleted = int64(before - len(model))
			}
			for k, row := range latest {
				switch model[k] {
				case "":
					want.Inserted++
				case row:
					want.Unchanged++
				default:
					want.Updated++
				}
				model[k] = row
			}
			result, err := d.Load(load, read, d.Rows(storeRows, rows...))
			d.Must(err)
			d.Counts(result, want.Inserted, want.Updated, want.Unchanged, want.Deleted)
			d.Equal(result.Superseded, len(rows)-len(latest))
			d.Want(all, slices.Collect(maps.Values(model))...)
		}
	}}}
}
