package mirror

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/mask"
)

// HashColumn holds, in each row of the target, the hash that its store computed.
const HashColumn = "starflow_hash"

// A hash is never negative. Its low bits, the slot, depend only on the row's key, so
// a changed row stays in its slot, and a server finds a slot's rows without hashing all else.
const (
	slotBits    = 16
	slots       = 1 << slotBits
	contentBits = 63 - slotBits
)

// These stand in for a hash.
const (
	// doubted marks a row that a proof found wrong. No store has it, so the row is fetched or removed.
	doubted = 0
	// retired marks a row that is kept although its store has it no more.
	retired = 1
)

// table is one table of one store.
type table struct {
	*store
	from     *core.SourceTable
	origin   origin
	settings Settings
	// name is the target's, without its schema.
	name    string
	columns []column
	// key is part of columns. It may be empty.
	key   []column
	where string
	salt  string
	// slot and content are the parts of the hash in the store's SQL. They are empty where rows are hashed here.
	slot, content string

	// old is nil until a first load is complete, and now is what will replace it.
	old *entry
	now facts
	// into is nil if the target has no such table. In it, mine selects the store's rows, and live those of them that are compared.
	into       targetTable
	mine, live string
	// stored and held count the rows that mine and live select.
	stored, held int64

	// logged, if set, has the keys of the only rows to look at. gone then selects those that the store has no more.
	logged *core.TableChanges
	gone   []string

	report TableReport
	difference
}

type column struct {
	core.SourceColumn
	// to is the target's name.
	to   string
	mask *mask.Rule
}

func (c column) source() core.SourceColumn { return c.SourceColumn }

func targetNames(columns []column) []string {
	return mapEach(columns, func(c column) string { return c.to })
}

func keysOf(m map[string]string) []string { return slices.Sorted(maps.Keys(m)) }

func newTable(s *store, from *core.SourceTable) *table {
	t := &table{store: s, from: from, origin: originOf(from), settings: s.spec.settingsFor(originOf(from))}
	t.name = cmp.Or(t.settings.As, s.spec.named(from.Name))
	t.report.Name = t.name
	t.now = facts{From: t.origin, Place: s.place, Deletes: s.spec.Deletes}
	for _, entry := range s.entries {
		if entry.table == fold(t.name) {
			t.old = entry
		}
	}
	return t
}

// plan works out how the table is read, and finds it in the target. It refuses what could not end equal.
func (t *table) plan(ctx context.Context) error {
	if strings.HasPrefix(fold(t.name), "starflow_") {
		return fmt.Errorf("it cannot be named %s: such names are for Starflow's own tables", t.name)
	}
	for _, step := range []func() error{t.checkOwner, t.chooseColumns, t.chooseKey, t.chooseRows, t.noteDrift} {
		if err := step(); err != nil {
			return err
		}
	}
	t.chooseHash()
	return t.findTarget(ctx)
}

func (t *table) checkOwner() error {
	for _, entry := range t.byTable[fold(t.name)] {
		switch {
		case !strings.EqualFold(entry.sourceColumn, t.spec.SourceColumn):
			return fmt.Errorf("%s was mirrored with source_column %q, and it is now %q\nset it back, or mirror into another schema", t.name, entry.sourceColumn, t.spec.SourceColumn)
		case entry.source != t.source && t.spec.SourceColumn == "":
			return fmt.Errorf("%s is the mirror of %s, whose rows would be replaced\nmirror into another schema, or first run starflow mirror --forget %[2]s", t.name, entry.source)
		}
	}
	return nil
}

func (t *table) chooseColumns() error {
	taken := map[string]string{fold(t.spec.SourceColumn): "source_column"}
	if t.spec.Deletes == Mark {
		taken[fold(t.spec.DeletedColumn)] = "deleted_column"
	}
	t.now.Hidden = map[string]string{}
	for _, from := range t.from.Columns {
		c := column{SourceColumn: from, to: t.spec.named(from.Name)}
		if slices.ContainsFunc(t.settings.Drop, func(name string) bool { return t.spec.isColumn(name, c.Name) }) {
			t.now.Hidden[fold(c.to)] = "drop"
			continue
		}
		if fold(c.to) == HashColumn { // the store is itself a mirror
			continue
		}
		switch other, clash := taken[fold(c.to)]; {
		case clash && strings.HasSuffix(other, "_column"):
			return fmt.Errorf("it has a column %q, which is also the %s\nchoose another name for %[2]s", c.Name, other)
		case clash:
			return fmt.Errorf("its columns %s and %q would both become %q\nleave one out with drop", other, c.Name, c.to)
		}
		taken[fold(c.to)] = fmt.Sprintf("%q", c.Name)
		for _, given := range t.settings.Masks {
			if t.spec.isColumn(given.Column, c.Name) {
				c.mask = &given.Rule
				t.now.Hidden[fold(c.to)] = t.fingerprint(true, given.Rule.String())
			}
		}
		t.columns = append(t.columns, c)
	}
	if len(t.columns) == 0 {
		return errors.New("it has no column to mirror\nleave it out under tables")
	}
	t.now.Columns = targetNames(t.columns)
	return nil
}

func (t *table) masked() []column {
	return slices.DeleteFunc(slices.Clone(t.columns), func(c column) bool { return c.mask == nil })
}

func (t *table) findColumn(typed string) (column, bool) {
	i := slices.IndexFunc(t.columns, func(c column) bool { return t.spec.isColumn(typed, c.Name) })
	if i < 0 {
		return column{}, false
	}
	return t.columns[i], true
}

func (t *table) chooseKey() error {
	names := t.from.Key
	if t.settings.Keys != nil {
		names = t.settings.Keys
	}
	for _, name := range names {
		c, found := t.findColumn(name)
		switch {
		case !found:
			return fmt.Errorf("its key has the column %q, which it lacks or which is dropped\nname other keys under settings, or none with keys: []", name)
		case c.mask != nil && c.mask.Kind != mask.Hash:
			return fmt.Errorf("the column %q is part of its key, and the mask %s would make rows alike\nmask it with hash", c.Name, c.mask.Kind)
		}
		t.key = append(t.key, c)
	}
	t.now.Keys = targetNames(t.key)
	return nil
}

func (t *table) chooseRows() error {
	t.where = everyRow
	if t.settings.Where == nil {
		return nil
	}
	where, err := t.settings.Where(t.engine.Dialect())
	t.where, t.now.Where = "("+where+"\n)", t.fingerprint(false, where)
	return err
}

// noteDrift warns, once, of the columns that the store has dropped.
func (t *table) noteDrift() error {
	if t.old == nil {
		return nil
	}
	for _, name := range slices.Concat(t.old.Gone, t.old.Columns) {
		if lists.ContainsFold(t.now.Columns, name) || t.now.Hidden[fold(name)] != "" {
			continue
		}
		hides := func(typed string) bool { return t.spec.isColumn(typed, name) }
		newlyMasked := t.old.Hidden[fold(name)] == "" && slices.ContainsFunc(t.settings.Masks, func(m Mask) bool { return hides(m.Column) })
		if newlyMasked || slices.ContainsFunc(t.settings.Drop, hides) {
			t.now.Hidden[fold(name)] = "drop" // its clear values could not be fetched again to be masked
			continue
		}
		t.now.Gone = append(t.now.Gone, name)
		if hidden := t.old.Hidden[fold(name)]; hidden != "" {
			t.now.Hidden[fold(name)] = hidden
		}
		if !slices.Contains(t.old.Gone, name) {
			t.warn("table %s has no column %q any more; the target keeps its values", t.origin, name)
		}
	}
	return nil
}

// fingerprint stands for some texts. If keyed, it changes with the mask key, and tells nothing without it.
func (t *table) fingerprint(keyed bool, texts ...string) string {
	var key []byte
	if keyed {
		key = []byte(t.spec.MaskKey)
	}
	mac := hmac.New(sha256.New, key)
	fmt.Fprintf(mac, "\x00starflow mirror %q", texts)
	return hex.EncodeToString(mac.Sum(nil)[:16])
}

// chooseHash salts the hash with all that decides what the target gets for a row.
func (t *table) chooseHash() {
	isMasked := func(c column) bool { return c.mask != nil }
	secret := slices.ContainsFunc(t.columns, isMasked)
	described := mapEach(t.columns, func(c column) string { return fold(c.to) + " " + t.now.Hidden[fold(c.to)] })
	described = append(described, t.source, fold(strings.Join(t.now.Keys, " ")), string(t.spec.ZeroDates))
	t.salt = t.fingerprint(secret, described...)
	if !secret {
		t.salt = t.salt[:8]
	}
	if hasher, ok := t.engine.(core.Hasher); ok {
		placing := t.placing()
		t.content = hasher.Hash(mapEach(t.columns, column.source), t.salt, contentBits, secret)
		if slices.ContainsFunc(placing, isMasked) {
			t.slot = hasher.Hash(mapEach(placing, column.source), "slot"+t.salt, slotBits, true)
		} else { // a weak hash would give the salt away
			t.slot = hasher.Hash(mapEach(placing, column.source), "", slotBits, false)
		}
	}
	t.now.Hashing = t.fingerprint(false, t.salt, t.slot, t.content)
}

// placing lists the columns that decide a row's slot.
func (t *table) placing() []column {
	if len(t.key) == 0 {
		return t.columns
	}
	return t.key
}

// rehashed reports whether every row has another hash than in the last run.
func (t *table) rehashed() bool { return t.old != nil && t.old.Hashing != t.now.Hashing }

// rekeyed reports whether a row that is fetched again may fail to replace its older self.
func (t *table) rekeyed() bool {
	return t.old == nil || t.rehashed() && (len(t.key) == 0 || slices.ContainsFunc(t.now.Keys, t.newlyHidden))
}

// newlyHidden reports whether a column is masked or left out otherwise than in the last run.
func (t *table) newlyHidden(name string) bool {
	if t.old == nil {
		return t.now.Hidden[fold(name)] != ""
	}
	return t.now.Hidden[fold(name)] != t.old.Hidden[fold(name)]
}

// targetKey is the key of the target's table.
func (t *table) targetKey() []string {
	if len(t.key) == 0 || t.spec.SourceColumn == "" {
		return targetNames(t.key)
	}
	return append([]string{t.spec.SourceColumn}, targetNames(t.key)...)
}

func (t *table) findTarget(ctx context.Context) (err error) {
	t.into, err = t.target.table(ctx, t.name)
	if t.into == nil {
		return err
	}
	if !lists.ContainsFold(t.into.columns(), HashColumn) {
		return fmt.Errorf("the target has a table %s that no mirror made\nmirror into another schema, or give the table another name with `as` under settings", t.name)
	}
	for _, c := range t.masked() {
		if becomesText := c.mask.Kind != mask.Null && c.mask.Kind != mask.Year; becomesText && t.newlyHidden(c.to) && !t.into.takesText(c.to) {
			return fmt.Errorf("its mask makes text of column %q, whose type this target cannot change\ndrop %s in the target, and the next run loads it afresh", c.to, t.name)
		}
	}
	t.mine, err = rowsOf(t.into, t.spec.SourceColumn, t.source)
	t.live = t.storedHash() + " IS NOT NULL"
	if t.spec.Deletes != Remove {
		t.live = fmt.Sprint(t.storedHash(), " <> ", retired)
	}
	return err
}

func (t *table) storedHash() string { return t.into.column(HashColumn) }
