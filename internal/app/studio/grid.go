package studio

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/base/snake"
)

// gridTable is one table of a mirror, across its stores.
type gridTable struct {
	Node string `json:"node"`
	Name string `json:"name"`
	// Drift has what the runs on show said of its columns, oldest first.
	Drift []string `json:"drift,omitempty"`
	// Changed counts, by store, the rows that the last run which loaded that store changed.
	Changed map[string]int64 `json:"changed"`
	// Uncompared has the stores of which that run read only the newest rows. It gives
	// the start of the last run that compared all of them, if that is on show.
	Uncompared map[string]*time.Time `json:"uncompared"`
}

// driftWarning finds the table in a mirror's warning that a store has dropped it, or a column of it.
var driftWarning = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`: table (.+?) (?:has no column|is gone)`) })

// gridOf sums up the mirrors of some runs, oldest first. It has the tables of the latest that read every store, and of those since.
func gridOf(runs []*flows.RunRecord) []*gridTable {
	tables := map[[2]string]*gridTable{}
	compared := map[*gridTable]map[string]*time.Time{}
	for _, run := range runs {
		for id, node := range run.Result.Nodes {
			if endedWell(run) && readsAll(run) && len(node.Tables) > 0 {
				maps.DeleteFunc(tables, func(key [2]string, _ *gridTable) bool {
					return key[0] == id && !slices.ContainsFunc(node.Tables, func(t flows.TableResult) bool { return t.Table == key[1] })
				})
			}
			for _, result := range node.Tables {
				key := [2]string{id, result.Table}
				if tables[key] == nil {
					tables[key] = &gridTable{Node: id, Name: result.Table, Changed: map[string]int64{}, Uncompared: map[string]*time.Time{}}
					compared[tables[key]] = map[string]*time.Time{}
				}
				tables[key].add(run, result, compared[tables[key]])
			}
		}
	}
	return slices.SortedFunc(maps.Values(tables), func(a, b *gridTable) int { return strings.Compare(a.Node+"\x00"+a.Name, b.Node+"\x00"+b.Name) })
}

// add takes in one run. compared has, by store, the start of the last that compared the table.
func (t *gridTable) add(run *flows.RunRecord, result flows.TableResult, compared map[string]*time.Time) {
	for store, source := range run.Result.Nodes[t.Node].Sources {
		if source.Status != flows.Succeeded {
			continue
		}
		delete(t.Changed, store)
		if changes := result.Sources[store].Total(); changes > 0 {
			t.Changed[store] = changes
		}
		if slices.Contains(result.Uncompared, store) {
			t.Uncompared[store] = compared[store]
		} else {
			compared[store] = &run.Started
			delete(t.Uncompared, store)
		}
	}
	notes := slices.DeleteFunc(slices.Clone(result.DDL), func(change string) bool { return change == "created" })
	for _, warning := range run.Result.Warnings {
		name := driftWarning().FindStringSubmatch(warning.Message)
		if warning.Node == t.Node && name != nil && (strings.EqualFold(name[1], t.Name) || snake.Case(name[1]) == t.Name) {
			notes = append(notes, warning.Message)
		}
	}
	for _, note := range notes {
		if !slices.Contains(t.Drift, note) {
			t.Drift = append(t.Drift, note)
		}
	}
}
