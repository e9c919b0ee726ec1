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
		if e.source == source && e.owner == spec.Owner && e.Log.Name != "" && spec.selects(e.From) && !e.Dropped {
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
		if e.owner == m.spec.Owner && e.Log.Name != "" && !e.LoggedAt.Before(latest[e.source]) {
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
		_, heldErr := m.measure(ctx, holder, source, p)
		err = errors.Join(err, heldErr)
	}
	if err != nil {
		p.warn("its rows are committed, but it could not be told to free its log: %v", err)
	}
}

func (m *Mirror) measure(ctx context.Context, holder core.LogHolder, source Source, p *pass) (int64, error) {
	held, err := holder.HeldLog(ctx, p.name)
	if err != nil {
		return 0, err
	}
	p.held = &held
	if m.spec.Log.OnHeld != nil {
		m.spec.Log.OnHeld(source.Name, held)
	}
	return held, nil
}

// afterFailure frees a log that no run could use, or that endangers the store. The next run compares.
func (m *Mirror) afterFailure(ctx context.Context, source Source, p *pass, failure error) error {
	if p.name == "" || errors.Is(failure, errOvertaken) {
		return failure
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
	defer cancel()
	conn, err := p.connect(ctx, source)
	if err != nil {
		return failure
	}
	holder, ok := core.EngineOf(conn).(core.LogHolder)
	if !ok {
		return failure
	}
	if p.since == "" {
		_, _ = holder.DropLog(ctx, p.name) // or else the next run does
		return failure
	}
	held, err := m.measure(ctx, holder, source, p)
	if err != nil || m.spec.Log.MaxHeld == 0 || held <= m.spec.Log.MaxHeld {
		return failure
	}
	if dropped, _ := holder.DropLog(ctx, p.name); !dropped {
		return failure
	}
	return fmt.Errorf("%w\nits replication slot held back more than max_log, and was dropped; the next run compares its tables", failure)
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
