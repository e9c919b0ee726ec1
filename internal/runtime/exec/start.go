package exec

import (
	"iter"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/runtime/cursor"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/internal/runtime/resume"
)

// startKey has a nil reader for a position that is taken at the sink.
type startKey struct {
	reader *flowfile.Node
	source string
}

// start is where a sink needs one source to be read from.
type start struct {
	resume.Start
	// limit, if set, is the latest value that the reading may start from. exact means that no lookback applies to it.
	limit cursor.Point
	exact bool
	// leads means that the sink is not fed by the rows that move the target's cursor.
	leads bool
	// key is the same for two sinks that can share the reading.
	key string
}

// ledgerName is the name of a source in the ledger. Without source_column two databases may have one name.
func (t *task) ledgerName(source string) string {
	if source == "" || t.draft.Traits().Reads.SourceColumn != "" {
		return source
	}
	t.naming.Do(func() {
		t.ledgerNames = map[string]string{}
		for _, database := range t.databases {
			t.ledgerNames[database.Name] = database.Name
		}
		for _, database := range t.databases {
			bare, _, _ := strings.Cut(database.Name, " (")
			if _, twins := t.ledgerNames[bare+" (2)"]; twins {
				t.ledgerNames[database.Name] = bare + "@" + t.pass.portable(database.Config.Place())
			}
		}
	})
	return t.ledgerNames[source]
}

// startOf is where a node must start for the sink. One with no position of its own starts from the earliest.
func (f *follower) startOf(t *task, source string) (*start, error) {
	switch {
	case slices.Contains(f.readers, t.node):
		return f.startAt(startKey{t.node, t.ledgerName(source)})
	case f.readers == nil && f.sourceColumn == "":
		return f.startAt(startKey{})
	case f.readers == nil && t.draft.Traits().Reads.SourceColumn == f.sourceColumn:
		return f.startAt(startKey{source: source})
	}
	all, err := f.selectedStarts()
	if err != nil || len(all) == 0 {
		return &start{}, err
	}
	earliest := slices.MinFunc(all, func(a, b *start) int { return f.Scale.Compare(f.least(a), f.least(b)) })
	return &start{Start: resume.Start{Progress: earliest.Progress}, limit: earliest.limit, exact: earliest.exact, key: earliest.key}, nil
}

// listed has the key of each position that the sink's sources have, and whether this run reads it.
func (f *follower) listed() map[startKey]bool {
	keys := map[startKey]bool{}
	for node := range flowfile.Upstream(f.sink.node) {
		t := f.sink.pass.tasks[node]
		if t == nil || !t.bound || t.skipped {
			continue
		}
		for _, source := range t.sourceNames() {
			switch {
			case slices.Contains(f.readers, node):
				keys[startKey{node, t.ledgerName(source)}] = t.Selected(source)
			case f.readers == nil && f.sourceColumn == "":
				keys[startKey{}] = true
			case f.readers == nil && t.draft.Traits().Reads.SourceColumn == f.sourceColumn:
				keys[startKey{source: source}] = t.Selected(source)
			}
		}
	}
	return keys
}

func (f *follower) listedSources() (names []string) {
	for key := range f.listed() {
		names = append(names, key.source)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (f *follower) selectedStarts() (all []*start, err error) {
	for key, selected := range f.listed() {
		if selected {
			s, err := f.startAt(key)
			if err != nil {
				return nil, err
			}
			all = append(all, s)
		}
	}
	return all, nil
}

func (f *follower) startAt(key startKey) (*start, error) {
	if s := f.starts[key]; s != nil {
		return s, nil
	}
	p := f.sink.pass
	reading := f.readings[key.reader]
	reading.Source = key.source
	found, err := f.Of(reading, f.listedSources)
	if err != nil {
		return nil, fault.Invalid{f.sink.node.Fault(err)}
	}
	s := &start{Start: found}
	if f != p.leader && p.leader != nil {
		if err := f.relate(s, key); err != nil {
			return nil, err
		}
	}
	if f.drops && !s.Progress.Remembers {
		s.Progress = s.Progress.Sealed()
	}
	if p.since.Class != cursor.None {
		s.limit, s.exact = p.since, true
	}
	s.key = ledger.Digest(s.Progress, ledger.Value{Any: s.limit.Value}, f.drops, key.reader == nil, f.unrecorded)
	if len(s.Rivals) > 0 {
		s.key += f.sink.node.ID
	}
	f.starts[key] = s
	return s, nil
}

// relate sets a sink's start against that of the incremental target.
func (f *follower) relate(s *start, key startKey) error {
	leader := f.sink.pass.leader
	trails := f.trails && !s.Known && !f.FullRefresh
	if key.reader != nil && slices.Contains(leader.readers, key.reader) && !s.Progress.Blind {
		if !trails {
			return nil
		}
		lead, err := leader.startAt(key)
		if err == nil {
			s.Progress = lead.Progress
		}
		return err
	}
	s.leads, s.limit = true, f.Scale.Point(s.Lead.Any)
	if s.limit.Class == cursor.None {
		all, err := leader.selectedStarts()
		if err != nil {
			return err
		}
		s.limit = leader.earliest(key.source, func(yield func(string, ledger.Progress) bool) {
			for _, lead := range all {
				yield(lead.Reading.Source, lead.Progress)
			}
		})
	}
	if s.limit.Class != cursor.None && (trails || s.Progress.Blind) {
		at := ledger.Value{Any: s.limit.Value}
		s.Progress.Groups = map[string]ledger.Position{"": {At: at, Floor: at, FloorLoaded: true}}
	}
	return nil
}

// earliest is the least position of a source or, if none is that source's, of them all. It is NULL if one has none.
func (f *follower) earliest(source string, positions iter.Seq2[string, ledger.Progress]) cursor.Point {
	var own, all []cursor.Point
	for name, progress := range positions {
		all = append(all, progress.Least(f.Scale))
		if name == source {
			own = append(own, progress.Least(f.Scale))
		}
	}
	if len(own) > 0 {
		all = own
	}
	if len(all) == 0 {
		return cursor.Point{}
	}
	return slices.MinFunc(all, f.Scale.Compare)
}

func (f *follower) least(s *start) cursor.Point {
	at := s.Progress.Least(f.Scale)
	if at.Class == cursor.None {
		return at
	}
	return f.Scale.Lesser(at, s.limit)
}
