package mirror

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/db/core"
)

// logName is what a store's slot is named after, unless the target's entries have a name already.
func (s Spec) logName(source string) string {
	return fmt.Sprintf("starflow_%.8x", sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q %q", s.Log.Target, fold(s.Schema), s.Owner, source, s.Tables)))
}

// logNames lists those under which a mirror has followed a store.
func logNames(entries []*entry, spec Spec, source string) (names []string) {
	for _, e := range entries {
		if e.source == source && e.Log.Name != "" && spec.selects(e.From) && !e.Dropped {
			names = append(names, e.Log.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Abandoned names the stores that have a slot, are not listed, and have not been followed for a day.
func (m *Mirror) Abandoned() (names []string) {
	latest := map[string]time.Time{}
	for _, e := range m.known {
		if e.Log.Name != "" && !e.LoggedAt.Before(latest[e.source]) {
			latest[e.source] = e.LoggedAt
		}
	}
	for _, source := range m.sources {
		delete(latest, source.Name)
	}
	for name, at := range latest {
		if m.spec.Now.Sub(at) > units.Day {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// confirm tells the store what has been committed. Where its log was not followed, it frees all of it.
func (m *Mirror) confirm(ctx context.Context, source Source, p *pass) {
	holder, ok := core.EngineOf(p.conn).(core.LogHolder)
	if !ok || p.idle {
		return
	}
	var err error
	for _, name := range append(logNames(m.known, m.spec, source.Name), p.name) {
		if name != "" && (name != p.name || p.position == "") {
			_, dropErr := holder.DropLog(ctx, name)
			err = errors.Join(err, dropErr)
		}
	}
	if p.position != "" {
		err = errors.Join(err, holder.ConfirmLog(ctx, p.name, p.position))
		held, dropped, heldErr := m.spec.Log.relieve(ctx, holder, source.Name, p.name)
		p.held, err = held, errors.Join(err, heldErr)
		if dropped {
			p.warn("the replication slot of another mirror, or of an earlier form of this one, held back more than max_log, and was dropped")
		}
	}
	if err != nil {
		p.warn("its rows are committed, but it could not be told to free its log: %v", err)
	}
}

// ForgetLog drops all that mirrors into a target have made at a store, and reports whether there was any. It comes before [Forget].
func ForgetLog(ctx context.Context, target Target, spec Spec, source Source) (found bool, err error) {
	names, err := FollowedAs(ctx, target, spec, source.Name)
	if err != nil {
		return false, err
	}
	conn, err := source.Connect(ctx)
	if err != nil {
		return false, err
	}
	defer conn.Close()
	holder, ok := core.EngineOf(conn).(core.LogHolder)
	if !ok {
		return false, nil
	}
	for _, name := range append(names, spec.logName(source.Name)) {
		dropped, err := holder.DropLog(ctx, name)
		if err != nil {
			return found, err
		}
		found = found || dropped
	}
	return found, nil
}

// FollowedAs lists the names of the publications that a store has for a target. Its slots' names start with them.
func FollowedAs(ctx context.Context, target Target, spec Spec, source string) (names []string, err error) {
	session, err := target.open(ctx, spec.Schema)
	if err != nil {
		return nil, err
	}
	entries, err := readEntries(ctx, session, source)
	session.close(err)
	for _, e := range entries {
		if e.owner == spec.Owner && e.Log.Name != "" && !slices.Contains(names, e.Log.Name) {
			names = append(names, e.Log.Name)
		}
	}
	return names, err
}
