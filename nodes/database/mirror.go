package database

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/drivers"
	"github.com/starflow-etl/starflow/internal/data/delta"
	"github.com/starflow-etl/starflow/internal/data/mask"
	"github.com/starflow-etl/starflow/internal/data/mirror"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/nodes/internal/query"
)

func mirrorType() nodes.Type {
	return nodes.Type{
		Name: "mirror", Role: nodes.Sink,
		Doc: "Keeps every table of every store equal in one database, or in the lake. It needs no cursor, and each store commits alone. See [Mirror](mirror.md).",
		Example: `- id: stores
  type: mirror
  connection_variable: STORES
  to: warehouse
  tables: ["*", "!tmp_*"]
`,
		New: func() nodes.Node {
			return &mirroring{
				SourceColumn: "store", Parallel: 8, OnSourceError: "continue", Naming: "keep", Changes: "compare", MaxLog: 10 << 30,
				Deletes: mirror.Remove, DeletedColumn: "deleted_at", MaxDeleteShare: 0.5,
				ZeroDates: db.Fail, NULCharacters: db.Fail, NonFinite: db.Fail, ExcessDigits: db.Fail,
			}
		},
	}
}

type mirroring struct {
	endpoint
	Connections   []nodes.Connection `field:"connections" doc:"Several stores, each written as a connection is."`
	To            nodes.Connection   `field:"to,required" doc:"The target's connection, or the word lake."`
	Schema        string             `field:"schema" doc:"The schema of the target's tables, which is created if it is missing. By default it is the connection's own."`
	SourceColumn  string             `field:"source_column" doc:"The column that holds the name of each row's store. With one store, \"\" leaves it out."`
	Tables        []string           `field:"tables" doc:"Names or patterns, where one that starts with ! leaves tables out. The default is every table."`
	Naming        string             `field:"naming" options:"keep|snake_case" doc:"How the target spells the names of tables and columns."`
	Parallel      int                `field:"parallel" doc:"How many stores are mirrored at once, within the project's limits."`
	OnSourceError string             `field:"on_source_error" options:"fail|continue" doc:"Whether the other stores go on when one fails. Those that have committed stay so."`

	Changes string     `field:"changes" options:"compare|log" doc:"How changes are found. log follows the [change log](change-logs.md) of each store that has one."`
	MaxLog  nodes.Size `field:"max_log" doc:"The most log that a PostgreSQL store may hold back for a mirror that keeps failing, or runs no more. Past that the slot is dropped."`

	Deletes        mirror.Deletes `field:"deletes" options:"remove|mark|keep" doc:"What becomes of a row that its store has no more. mark stamps deleted_column."`
	DeletedColumn  string         `field:"deleted_column" doc:"The column that mark stamps."`
	MaxDeleteShare float64        `field:"max_delete_share" doc:"A store fails if it has lost more than this share of a table, and more than 100 rows."`

	MaskKey  string                   `field:"mask_key" doc:"The secret that masks need, such as {ENV_MASK_KEY}."`
	Settings nodes.Map[tableSettings] `field:"settings" doc:"Settings by the name or pattern of a table. Of several that match, a later one wins, and all their drops and masks apply."`

	ZeroDates     db.Policy `field:"zero_dates" options:"fail|null|text" doc:"What becomes of a date such as MySQL's 0000-00-00."`
	NULCharacters db.Policy `field:"nul_characters" options:"fail|strip|replace" doc:"What becomes of a NUL character where the target's text cannot hold one."`
	NonFinite     db.Policy `field:"non_finite" options:"fail|null" doc:"What becomes of NaN and infinity where the target cannot hold them."`
	ExcessDigits  db.Policy `field:"excess_digits" options:"fail|truncate" doc:"What becomes of a fraction that is finer than the target's column."`
}

type tableSettings struct {
	As           string         `field:"as" doc:"The table's name in the target."`
	Keys         []string       `field:"keys" doc:"The columns that identify a row, in place of the table's own key. [] means none."`
	Where        nodes.SQL      `field:"where" doc:"A condition, in the store's SQL, that rows must meet."`
	Cursor       string         `field:"cursor" doc:"A column that rises when a row changes. Most runs then read only the rows past it."`
	CompareEvery time.Duration  `field:"compare_every" doc:"How often a table is still compared. The default is a day with a cursor, and a week with a log."`
	Drop         []string       `field:"drop" doc:"Columns to leave out."`
	Mask         nodes.Map[any] `field:"mask" doc:"For each column: hash, null, year, {keep_first: N} or {keep_last: N}."`
}

func (m *mirroring) Traits() nodes.Traits {
	return nodes.Traits{
		Repeatable: true, Retries: nodes.RetrySource,
		Reads: nodes.Reading{Source: true, SourceColumn: m.SourceColumn, Many: m.Connection.Text == "", Continues: m.OnSourceError == "continue"},
	}
}

func (m *mirroring) Check(report nodes.Report) {
	switch {
	case !report.Has("connections"):
		m.check(report)
	case report.Has("connection") || report.Has("connection_variable"):
		report.Errorf("connections", "give only one of connection, connections and connection_variable")
	case len(m.Connections) == 0 && report.Known("connections"):
		report.Errorf("connections", "the list of connections is empty")
	}
	if m.Parallel < 1 {
		report.Errorf("parallel", "parallel must be at least 1")
	}
	if m.MaxLog <= 0 {
		report.Errorf("max_log", "max_log is a size above 0, such as 10GB")
	}
	if m.MaxDeleteShare <= 0 || m.MaxDeleteShare > 1 {
		report.Errorf("max_delete_share", "max_delete_share is a share above 0 and up to 1, such as 0.2")
	}
	if report.Has("tables") && report.Known("tables") && len(m.Tables) == 0 {
		report.Errorf("tables", "the list of tables is empty\nleave tables out to mirror them all")
	}
	if err := mask.CheckSecret(m.MaskKey); err != nil && report.Known("mask_key") {
		report.Errorf("mask_key", "%v", err)
	}
	if !report.Known("settings") {
		return
	}
	settings, err := m.settings(nil)
	masks := slices.ContainsFunc(settings, func(s mirror.Settings) bool { return len(s.Masks) > 0 })
	if err != nil {
		report.Errorf("settings", "%v", err)
	} else if masks && m.MaskKey == "" && report.Known("mask_key") {
		report.Errorf("settings", "a mask needs mask_key, without which the masked values could be guessed\nadd mask_key: \"{ENV_MASK_KEY}\", and set that to a long random text")
	}
}

func (m *mirroring) settings(scope nodes.Scope) (all []mirror.Settings, err error) {
	for _, entry := range m.Settings {
		given := entry.Value
		settings := mirror.Settings{Pattern: entry.Key, As: given.As, Keys: given.Keys, Cursor: given.Cursor, CompareEvery: given.CompareEvery, Drop: given.Drop}
		if given.Where.Text != "" {
			settings.Where = func(dialect sqltext.Dialect) (string, error) { return scope.SQL(given.Where, builtin.Dialect(dialect)) }
		}
		for _, column := range given.Mask {
			rule, err := mask.Parse(column.Value)
			if err != nil {
				return nil, fmt.Errorf("column %q of %s: %w", column.Key, entry.Key, err)
			}
			settings.Masks = append(settings.Masks, mirror.Mask{Column: column.Key, Rule: rule})
		}
		all = append(all, settings)
	}
	return all, nil
}

func (m *mirroring) spec(task builtin.Task) (mirror.Spec, error) {
	run := task.Run()
	settings, err := m.settings(task)
	spec := mirror.Spec{
		SourceColumn: m.SourceColumn, Schema: m.Schema, Tables: m.Tables, SnakeCase: m.Naming == "snake_case", Settings: settings,
		Deletes: m.Deletes, DeletedColumn: m.DeletedColumn, MaxDeleteShare: m.MaxDeleteShare, MaskKey: m.MaskKey,
		ZeroDates: m.ZeroDates, NULCharacters: m.NULCharacters, NonFinite: m.NonFinite, ExcessDigits: m.ExcessDigits,
		Owner: run.Tenant, Now: run.Now, Memory: run.Memory,
	}
	if task.AllowsDeletes() {
		spec.MaxDeleteShare = 1
	}
	if err == nil {
		spec.Log, err = m.log(task)
	}
	return spec, err
}

// Databases lists the stores, each of which must have a name of its own.
func (m *mirroring) Databases(task builtin.Task) (stores []connstr.Source, err error) {
	if _, err := m.Target(task); err != nil {
		return nil, err
	}
	if len(m.Connections) == 0 {
		stores, err = m.endpoint.Databases(task)
	}
	for _, connection := range m.Connections {
		one, err := (&endpoint{Connection: connection, Driver: m.Driver}).Databases(task)
		if err != nil {
			return nil, err
		}
		stores = append(stores, one...)
	}
	byName := map[string]connstr.Config{}
	for _, store := range stores {
		if other, taken := byName[store.Name]; taken {
			return nil, fmt.Errorf("two stores are named %q (%s and %s), so their rows could not be told apart\n"+
				"name each, with ?name=north in a URL or Name=north in a key=value string", store.Name, other, store.Config)
		}
		byName[store.Name] = store.Config
	}
	return stores, err
}

func (m *mirroring) isIntoLake() bool { return m.To.Text == "lake" }

// Target is for builtin.Mirror.
func (m *mirroring) Target(task builtin.Task) ([]connstr.Source, error) {
	if m.isIntoLake() {
		return nil, nil
	}
	target, err := task.Connection(m.To, "")
	return []connstr.Source{target}, err
}

func (m *mirroring) Statement(task builtin.Task, _ connstr.Source) (string, error) {
	target, err := m.Target(task)
	if len(target) == 0 {
		return "-- mirrored into the lake", err
	}
	return "-- mirrored into " + target[0].Config.String(), err
}

// withTarget calls work with the place that the mirror is kept in.
func (m *mirroring) withTarget(ctx context.Context, task builtin.Task, work func(mirror.Target) error) error {
	if m.isIntoLake() {
		return query.Run(ctx, task, func(q *query.Query) error {
			location, err := task.Lake()
			if err != nil {
				return err
			}
			folder, err := task.Store(ctx, location)
			if err != nil {
				return err
			}
			return work(mirror.Lake(delta.Lake{Env: query.Delta(q, task), Store: folder}))
		})
	}
	database, err := task.Connection(m.To, "")
	if err != nil {
		return err
	}
	target := mirror.Database(func(ctx context.Context, create bool) (db.Conn, error) {
		return drivers.Connect(ctx, database.Config, session(task, create))
	})
	defer target.Close()
	return work(target)
}
