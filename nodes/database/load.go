package database

import (
	"errors"
	"fmt"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
)

type load struct {
	targets
	Table        string   `field:"table,required" doc:"name, or schema.name."`
	Mode         db.Mode  `field:"mode" options:"append|upsert|overwrite|replace_window|scd2" doc:"How the rows change the table."`
	Keys         []string `field:"keys" doc:"The columns that identify a row. upsert and scd2 need them."`
	NewestBy     string   `field:"newest_by" doc:"Of rows with one key, the one with the greatest value here wins. By default it is the cursor, or else the last row read."`
	WindowColumn string   `field:"window_column" doc:"For replace_window: the column that the run's window applies to."`
	TenantColumn string   `field:"tenant_column" doc:"A column to add, which holds the tenant. It scopes keys, cursors and deletes, so that tenants can share the table."`
	RouteBy      string   `field:"route_by" doc:"A column that names the database to which each row goes. It is not written. Without it, every database gets every row."`
	SchemaChange string   `field:"schema_change" options:"evolve|fail" doc:"Whether new columns are added to the table, and types widened."`

	Consumed bool `field:"consumed" doc:"Another program removes the rows that it has used, so rows that are gone are not loaded again."`

	DeleteMissing  string  `field:"delete_missing" options:"false|true|hard|soft" doc:"Removes rows that the load lacks, for each source. upsert deletes them (true is hard) or stamps deleted_column (soft); scd2 closes them."`
	DeletedColumn  string  `field:"deleted_column" doc:"The column that a soft delete stamps."`
	MaxDeleteShare float64 `field:"max_delete_share" doc:"The load fails if delete_missing would remove more than this share of one source's rows."`

	ValidFrom string `field:"valid_from_column" doc:"For scd2: when a version began."`
	ValidTo   string `field:"valid_to_column" doc:"For scd2: when it ended, or NULL."`
	Current   string `field:"current_column" doc:"For scd2: whether it is the open version."`

	NULCharacters db.Policy `field:"nul_characters" options:"fail|strip|replace" doc:"What becomes of a NUL character where the database's text cannot hold one."`
	NonFinite     db.Policy `field:"non_finite" options:"fail|null" doc:"What becomes of NaN and infinity where the column cannot hold them."`
	ExcessDigits  db.Policy `field:"excess_digits" options:"fail|truncate" doc:"What becomes of a fraction that is finer than the column."`
}

func newLoad() *load {
	return &load{
		targets: defaultTargets(),
		Mode:    db.Append, SchemaChange: "evolve", DeleteMissing: "false", DeletedColumn: "deleted_at", MaxDeleteShare: 0.5,
		ValidFrom: "valid_from", ValidTo: "valid_to", Current: "is_current",
		NULCharacters: db.Fail, NonFinite: db.Fail, ExcessDigits: db.Fail,
	}
}

// keyed reports whether the mode matches rows by their keys.
func (l *load) keyed() bool { return l.Mode == db.Upsert || l.Mode == db.SCD2 }

func (l *load) deletes() bool { return l.DeleteMissing != "false" }

func (l *load) Check(report nodes.Report) {
	l.check(report)
	if l.MaxDeleteShare <= 0 || l.MaxDeleteShare > 1 {
		report.Errorf("max_delete_share", "max_delete_share is a share above 0 and up to 1, such as 0.2")
	}
	if !report.Known("mode") {
		return
	}
	switch {
	case l.keyed() && len(l.Keys) == 0 && report.Known("keys"):
		report.Errorf("mode", "mode: %s needs keys\nlist the columns that identify a row, as in keys: [store, id]", l.Mode)
	case l.keyed() && l.RouteBy != "" && len(l.keysAtTarget()) == 0 && report.Known("keys"):
		report.Errorf("keys", "route_by is not written, so it cannot be the only key\nlist the columns that identify a row within one database")
	case l.Mode == db.ReplaceWindow && !report.Has("window_column"):
		report.Errorf("mode", "mode: replace_window needs window_column\nname the column that StartDate and EndDate apply to")
	case l.deletes() && !l.keyed():
		report.Errorf("delete_missing", "delete_missing needs mode: upsert or scd2")
	case l.DeleteMissing == "soft" && l.Mode == db.SCD2:
		report.Errorf("delete_missing", "scd2 closes a missing row's version\nwrite delete_missing: true")
	case report.Has("keys") && !report.Has("mode"):
		report.Warnf("keys", "with no mode this load appends, and a key that is there already fails it\nset mode: upsert to update such rows")
	}
}

func (l *load) Traits() nodes.Traits {
	effect := nodes.Effect{
		Table: l.Table, Overwrites: l.Mode == db.Overwrite, NeedsWindow: l.Mode == db.ReplaceWindow, KeyedMode: string(db.Upsert),
		TenantColumn: l.TenantColumn, BySource: l.RouteBy == "", DayColumn: l.WindowColumn, ChoosesNewest: l.NewestBy != "",
		KeepsLedger: true, HoldsCursor: true, Consumed: l.Consumed,
	}
	if l.keyed() {
		effect.Keys = l.Keys
	}
	if effect.Overwrites || effect.NeedsWindow {
		effect.Removes = "mode: " + string(l.Mode)
	} else if l.deletes() {
		effect.Removes = "delete_missing"
	}
	traits := nodes.Traits{Repeatable: l.Mode != db.Append, Writes: effect}
	if l.distributes() {
		return spread(traits)
	}
	return traits
}

func (l *load) Databases(task builtin.Task) ([]connstr.Source, error) {
	databases, err := l.targets.Databases(task)
	if err == nil && l.distributes() {
		err = l.checkTargets(task)
	}
	return databases, err
}

// database is that of a load which has one.
func (l *load) database(task builtin.Task) (connstr.Source, error) {
	databases, err := l.Databases(task)
	if err != nil {
		return connstr.Source{}, err
	}
	if l.distributes() {
		return connstr.Source{}, errManyTargets
	}
	if l.only != nil && isMissingFile(*l.only) { // a new file would stand in for a store that is only offline
		return connstr.Source{}, fmt.Errorf("there is no file %s, and a load into several databases creates none\n"+
			"put it back or, for a new store, make an empty file there", l.only.Config.Database)
	}
	return databases[0], nil
}

var errManyTargets = errors.New("this load writes to several databases, or routes its rows, so it has no one table to look at")

func (l *load) Statement(task builtin.Task, database connstr.Source) (string, error) {
	if l.TenantColumn != "" && task.Run().Tenant == "" {
		return "", errors.New("tenant_column needs a tenant\npass --tenant")
	}
	_, err := dialectOf(database).ParseName(l.Table)
	return fmt.Sprintf("-- %s into %s", l.Mode, l.Table), err
}

func (l *load) Address(task nodes.Task) (string, error) {
	database, err := l.database(builtin.Of(task))
	if errors.Is(err, errManyTargets) {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	parts, err := dialectOf(database).ParseName(l.Table)
	target := database.Config.Place()
	if len(parts) == 1 { // the connection chooses the schema
		target += "/" + database.Config.Options["search_path"]
	}
	for _, part := range parts {
		target += "/" + strings.ToLower(part.Text)
	}
	return target, err
}

// scope is the rows of the table that are this tenant's.
func (l *load) scope(task nodes.Task) []db.Match {
	if l.TenantColumn == "" {
		return nil
	}
	return []db.Match{{Column: l.TenantColumn, Values: []string{task.Run().Tenant}}}
}
