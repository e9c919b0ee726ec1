package mysql

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/values"
)

const tableOptions = " ENGINE=InnoDB"

// Traits implements core.Syntax.
func (e *engine) Traits() core.Traits {
	traits := core.Traits{
		DDLCommits:   true,
		CursorIndex:  "ALTER TABLE %t ADD INDEX (%c)",
		NestedLoops:  true,
		TableOptions: tableOptions + " DEFAULT CHARSET=utf8mb4",
		Unchecked:    "SET foreign_key_checks = 0",
		Checked:      "SET foreign_key_checks = 1",
		Identity:     "SELECT @@hostname, @@port, @@datadir",
		NoWindows:    e.version < 80000 || e.mariaDB && e.version < 100200,
	}
	if e.needsKeys {
		traits.OwnKey = "starflow_id bigint AUTO_INCREMENT INVISIBLE PRIMARY KEY"
	}
	return traits
}

// Literal implements core.Syntax.
func (e *engine) Literal(column core.Column, text string) string {
	if column.Field.Type.ID() == arrow.BINARY {
		return fmt.Sprintf("x'%x'", text)
	}
	if instant, _, ok := records.ParseCalendar([]byte(text)); ok && records.IsInstant(column.Field) {
		text = values.DateTimeOf(instant.In(e.home)).String()
	}
	return e.Standard.Literal(column, text)
}

// Update implements core.Syntax.
func (e *engine) Update(table, source string, set [][2]string, where string) string {
	if key := e.longKeys[table]; key != nil && source != "" {
		// With t read first and its key left alone, the server updates each row as it finds it.
		rest := slices.DeleteFunc(slices.Clone(set), func(pair [2]string) bool { return slices.Contains(key, pair[0]) })
		if len(rest) > 0 {
			set = rest
		}
		source = " STRAIGHT_JOIN " + source + " AS s"
	} else if source != "" {
		source = ", " + source + " AS s"
	}
	return "UPDATE " + table + " AS t" + source + " SET " + core.Assignments("t.", set) + " WHERE " + where
}

// Delete implements core.Syntax.
func (e *engine) Delete(table, where string) string {
	return "DELETE t FROM " + table + " AS t WHERE " + where
}

// Begin implements core.Store. It makes the session strict, whatever the server's habit.
func (e *engine) Begin(ctx context.Context) error {
	if err := e.setAccess(ctx, readWrite); err != nil {
		return err
	}
	modes := slices.DeleteFunc(slices.Clone(e.modes), func(mode string) bool { return mode == "" || mode == "EMPTY_STRING_IS_NULL" })
	modes = append(modes, "STRICT_ALL_TABLES", "NO_AUTO_VALUE_ON_ZERO", "NO_ENGINE_SUBSTITUTION")
	_, err := e.exec(ctx, "SET sql_mode = '"+strings.Join(modes, ",")+"', sql_notes = 1, sql_safe_updates = 0, sql_big_selects = 1, "+
		"sql_quote_show_create = 1, max_sort_length = 16384, sort_buffer_size = 8388608")
	if err != nil {
		return err
	}
	rows, err := e.catalog(ctx, "SHOW VARIABLES WHERE variable_name IN ('sql_require_primary_key', 'innodb_force_primary_key') AND value = 'ON'")
	e.needsKeys = len(rows) > 0
	return err
}

// Lock implements core.Store.
func (e *engine) Lock(ctx context.Context, names []string) error {
	for _, name := range names {
		lock := fmt.Sprintf("'starflow %.20x'", sha256.Sum256([]byte(name)))
		rows, err := e.catalog(ctx, "SELECT GET_LOCK("+lock+", 86400)")
		if err != nil {
			return err
		}
		if rows[0][0] != "1" {
			return fmt.Errorf("another load into %s did not end in a day", name)
		}
		e.locks = append(e.locks, lock)
	}
	return nil
}

// Temporary implements core.Store.
func (e *engine) Temporary(ctx context.Context, columns, index []core.Column) (string, error) {
	if e.database == "" {
		return "", errors.New("the connection must name a database, in which to stage the rows")
	}
	table, body := fmt.Sprint("starflow_stage_", len(e.temporaries)), e.Definitions(columns)
	var parts []string
	for _, column := range index[:min(16, len(index))] {
		part, most := e.SQL.QuoteName(column.Name), keyBudget/len(index)
		if records.LengthOf(column.Field) > most || strings.HasSuffix(column.Type, "text") || strings.HasSuffix(column.Type, "blob") {
			part += fmt.Sprintf("(%d)", min(most, 60))
		}
		parts = append(parts, part)
	}
	if len(parts) > 0 {
		body += ", KEY (" + strings.Join(parts, ", ") + ")"
	}
	if e.needsKeys { // a temporary table may have no invisible column
		body += ", starflow_stage_id bigint AUTO_INCREMENT PRIMARY KEY"
	}
	e.temporaries = append(e.temporaries, table)
	_, err := e.exec(ctx, "CREATE TEMPORARY TABLE "+table+" ("+body+")"+tableOptions)
	return table, err
}

// Run implements core.Store. A warning, such as of a rounded value, is an error.
func (e *engine) Run(ctx context.Context, sql string) (int64, error) {
	if err := e.setAccess(ctx, readWrite); err != nil {
		return 0, err
	}
	changed, err := e.exec(ctx, sql)
	if cause, ok := errors.AsType[serverError](err); ok && cause.Number == errDuplicate {
		return 0, fmt.Errorf("%w; mind that a collation may take keys for equal that differ in letter case, accents or trailing spaces", err)
	}
	if err != nil || strings.HasPrefix(sql, "CREATE") || strings.HasPrefix(sql, "START") {
		return changed, err
	}
	warnings, err := e.warnings(ctx)
	for _, warning := range warnings {
		switch number(warning[1]) {
		case 1287, 1681, 1592, 3719, 3778: // something is deprecated, or unsafe for statement-based replication
		default:
			return 0, fmt.Errorf("%s (warning %s)", warning[2], warning[1])
		}
	}
	return changed, err
}

const errDuplicate = 1062

// Flush implements core.Store.
func (e *engine) Flush(context.Context) error { return nil }

// Commit implements core.Store.
func (e *engine) Commit(ctx context.Context) error {
	_, err := e.exec(ctx, "COMMIT")
	if err == nil {
		e.Rollback(nil)
	}
	return err
}

// Rollback implements core.Store. Where it cannot tidy the session it ends it, which does the same.
func (e *engine) Rollback(created []core.TableName) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	_, err := e.exec(ctx, "ROLLBACK")
	if err == nil {
		e.dropEmpty(ctx, created)
	} else if e.socket.Close(); len(created) > 0 {
		if other, err := e.another(ctx); err == nil {
			other.dropEmpty(ctx, created)
			other.Close()
		}
	}
	if err == nil && len(e.temporaries) > 0 {
		_, err = e.exec(ctx, "DROP TEMPORARY TABLE IF EXISTS "+strings.Join(e.temporaries, ", "))
	}
	if err == nil && len(e.locks) > 0 {
		_, err = e.exec(ctx, "DO RELEASE_LOCK("+strings.Join(e.locks, "), RELEASE_LOCK(")+")")
	}
	if e.locks, e.temporaries = nil, nil; err != nil {
		e.socket.Close()
	}
}

// dropEmpty drops the tables of a failed load, unless another has filled them since.
func (e *engine) dropEmpty(ctx context.Context, tables []core.TableName) {
	for _, table := range tables {
		if e.Lock(ctx, []string{core.LockName(table)}) != nil {
			return
		}
		if rows, err := e.catalog(ctx, "SELECT 1 FROM "+table.Quoted(e.SQL)+" LIMIT 1"); err == nil && len(rows) == 0 {
			_, _ = e.exec(ctx, "DROP TABLE "+table.Quoted(e.SQL)) // an empty table that stays does no harm
		}
	}
}
