package lakesql

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/delta"
	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/lakesql/script"
)

// address names a row of the target.
const address = fileColumn + ", " + rowColumn

// picked holds the rows that one clause takes.
type picked struct {
	script.Clause
	// table has each row's address, unless it is new, and the clause's values.
	table  string
	rows   int64
	schema *arrow.Schema
	// values names, for each column of the target, the column of table that it takes.
	values []string
}

// change works out each clause's rows into a table of its own, and then rewrites
// the files that hold a row which really changes.
func (s *statement) change(c script.Change) error {
	if c.Source != "" {
		if _, err := s.make("TABLE", script.SourceTable, c.Source); err != nil {
			return err
		}
	}
	target := declared(s.tx.Base.Schema())
	var picks []*picked
	for i, clause := range c.Clauses {
		if clause.Action == script.DoNothing {
			continue
		}
		pick, err := s.pick(c, i, target)
		if err != nil {
			return err
		} else if pick.rows > 0 {
			picks = append(picks, pick)
		}
	}
	if err := s.checkMatches(c, picks, target); err != nil {
		return err
	}
	parts, err := s.rewrite(picks, target)
	if err != nil {
		return err
	}
	for _, pick := range picks {
		if pick.Action == script.InsertRow {
			s.outcome.Inserted += pick.rows
			parts = append(parts, "SELECT "+rowOf(target, pick.values, pick.table, "")+" FROM "+pick.table)
		}
	}
	if err := s.addAll(parts); err != nil {
		return err
	}
	return s.commit(c.Operation, c.Name)
}

// sides is the FROM that gives the rows of a match.
func sides(c script.Change, match script.Match) string {
	target, source := c.Target+" AS "+c.Alias, script.SourceTable+" AS "+c.SourceAlias
	switch {
	case c.From != "":
		return target + ", " + c.From
	case c.Source == "":
		return target
	case match == script.OnlyInSource:
		return source + " ANTI JOIN " + target + " " + c.Join
	case match == script.OnlyInTarget:
		return target + " ANTI JOIN " + source + " " + c.Join
	}
	return target + " JOIN " + source + " " + c.Join
}

func addressIn(c script.Change) string {
	return fmt.Sprintf("%s.%s, %[1]s.%[3]s", c.Alias, fileColumn, rowColumn)
}

func (s *statement) pick(c script.Change, index int, target *arrow.Schema) (_ *picked, err error) {
	pick := &picked{Clause: c.Clauses[index], table: s.freshName()}
	condition := cmp.Or(pick.Condition, "true")
	for _, earlier := range slices.Backward(c.Clauses[:index]) {
		if earlier.Match == pick.Match {
			condition = fmt.Sprintf("CASE WHEN %s THEN false ELSE %s END", cmp.Or(earlier.Condition, "true"), condition)
		}
	}
	items, first := pick.Values, 0
	if pick.Action != script.InsertRow {
		items, first = strings.TrimSuffix(addressIn(c)+", "+items, ", "), 2
	}
	if pick.rows, err = s.make("TABLE", pick.table, fmt.Sprintf("SELECT %s FROM %s WHERE %s", items, sides(c, pick.Match), condition)); err != nil || pick.Action == script.DeleteRow {
		return pick, err
	}
	if pick.schema, err = s.schemaOf("FROM " + pick.table); err == nil {
		pick.values, err = assign(target, pick.Into, engine.Names(pick.schema)[first:])
	}
	return pick, err
}

// addresses is a query for the target's rows that some clauses take, or "".
func addresses(picks []*picked, takes func(*picked) bool) string {
	var queries []string
	for _, pick := range picks {
		if pick.Action != script.InsertRow && takes(pick) {
			queries = append(queries, "SELECT "+address+" FROM "+pick.table)
		}
	}
	return strings.Join(queries, " UNION ALL ")
}

// checkMatches refuses to change a row that two source rows match. Where matched
// rows can only be deleted, it does not matter which of them does it.
func (s *statement) checkMatches(c script.Change, picks []*picked, target *arrow.Schema) error {
	taken := addresses(picks, func(pick *picked) bool { return pick.Match == script.Matched })
	updates := slices.ContainsFunc(c.Clauses, func(clause script.Clause) bool {
		return clause.Match == script.Matched && clause.Action == script.UpdateRow
	})
	if taken == "" || !updates || c.Source == "" && c.From == "" {
		return nil
	}
	matches := taken
	if c.Source != "" {
		matches = "SELECT " + addressIn(c) + " FROM " + sides(c, script.Matched)
	}
	twice := fmt.Sprintf("(SELECT %s FROM (%s) GROUP BY ALL HAVING count(*) > 1 INTERSECT (%s))", address, matches, taken)
	first := target.Field(0).Name
	sample, err := s.text(fmt.Sprintf("SELECT coalesce(left(CAST(%s AS VARCHAR), 80), 'NULL') AS sample FROM %s SEMI JOIN %s USING (%s) LIMIT 1",
		engine.Name(first), c.Target, twice, address))
	if sample != nil {
		return fmt.Errorf("%s must match at most one source row for each target row, and more than one matches the row of %s whose %s is %s\n"+
			"remove the duplicates from the source, as with QUALIFY ROW_NUMBER() OVER (PARTITION BY key ORDER BY …) = 1", c.Operation, c.Name, first, *sample)
	}
	return err
}

// rewrite removes the files that hold a changed row, and returns queries for what takes their place.
func (s *statement) rewrite(picks []*picked, target *arrow.Schema) (parts []string, err error) {
	for _, pick := range picks {
		if pick.Action == script.UpdateRow {
			if err := s.dropUnchanged(pick, target); err != nil {
				return nil, err
			}
		}
	}
	changed := addresses(picks, func(pick *picked) bool { return pick.rows > 0 })
	if changed == "" {
		return nil, nil
	}
	old, files, err := s.filesOf(changed)
	if err != nil {
		return nil, err
	}
	parts = []string{fmt.Sprintf("SELECT * EXCLUDE (%s) FROM %s ANTI JOIN (%s) USING (%[1]s)", address, old, changed)}
	for _, pick := range picks {
		if pick.Action == script.UpdateRow && pick.rows > 0 {
			s.outcome.Updated += pick.rows
			parts = append(parts, fmt.Sprintf("SELECT %s FROM %s JOIN %s USING (%s)", rowOf(target, pick.values, pick.table, old), old, pick.table, address))
		}
	}
	if deleted := addresses(picks, func(pick *picked) bool { return pick.Action == script.DeleteRow }); deleted != "" {
		if s.outcome.Deleted, err = s.make("TABLE", s.freshName(), "SELECT DISTINCT * FROM ("+deleted+")"); err != nil {
			return nil, err
		}
	}
	return parts, s.tx.Remove(files...)
}

// filesOf returns the target's files that hold some rows, and a view of them.
func (s *statement) filesOf(addresses string) (view string, files []int, err error) {
	err = s.each(fmt.Sprintf("SELECT DISTINCT %s FROM (%s) ORDER BY 1", fileColumn, addresses), func(record arrow.Record) {
		for _, file := range record.Column(0).(*array.Int64).Int64Values() {
			files = append(files, int(file))
		}
	})
	if err != nil {
		return "", nil, err
	}
	table, err := s.view(s.tx.Base, delta.Scan{FileColumn: fileColumn, RowColumn: rowColumn, Only: files})
	return table.Relation, files, err
}

// dropUnchanged forgets the rows that an update would leave as they are. Values
// of two types are compared as text, which no conversion can make equal by rounding.
func (s *statement) dropUnchanged(pick *picked, target *arrow.Schema) error {
	old, _, err := s.filesOf("FROM " + pick.table)
	if err != nil {
		return err
	}
	same := fmt.Sprintf("o.%s = n.%[1]s AND o.%s = n.%[2]s", fileColumn, rowColumn)
	var tests []string
	for i, field := range target.Fields() {
		if pick.values[i] == "" {
			continue
		}
		test := "o.%s IS NOT DISTINCT FROM n.%s"
		if given := pick.schema.Field(engine.Index(pick.schema, pick.values[i])).Type; !arrow.TypeEqual(given, field.Type) && (!isExact(given) || !isExact(field.Type)) {
			test = "CAST(o.%s AS VARCHAR) IS NOT DISTINCT FROM CAST(n.%s AS VARCHAR)"
		}
		tests = append(tests, fmt.Sprintf(test, engine.Name(field.Name), engine.Name(pick.values[i])))
	}
	changed := s.freshName()
	pick.rows, err = s.make("TABLE", changed, fmt.Sprintf("SELECT n.* FROM %s n JOIN %s o ON %s WHERE NOT (%s)", pick.table, old, same, strings.Join(tests, " AND ")))
	pick.table = changed
	return err
}

func isExact(t arrow.DataType) bool { return arrow.IsInteger(t.ID()) || t.ID() == arrow.DECIMAL128 }

// addAll writes queries of the same types together, so that they share files. A
// union of others could change values on its way to a common type.
func (s *statement) addAll(queries []string) error {
	var schemas []*arrow.Schema
	var unions []string
	for _, query := range queries {
		schema, err := s.schemaOf(query)
		if err != nil {
			return err
		}
		if at := slices.IndexFunc(schemas, func(other *arrow.Schema) bool { return widens(schema, other) }); at >= 0 {
			unions[at] += " UNION ALL " + query
		} else {
			schemas, unions = append(schemas, schema), append(unions, query)
		}
	}
	for _, union := range unions {
		if _, err := s.add(union); err != nil {
			return err
		}
	}
	return nil
}

// widens reports whether a union with the other's columns keeps a schema's values as they are.
func widens(schema, other *arrow.Schema) bool {
	return slices.EqualFunc(schema.Fields(), other.Fields(), func(a, b arrow.Field) bool {
		return arrow.TypeEqual(a.Type, b.Type) || a.Type.ID() == arrow.NULL || arrow.IsSignedInteger(a.Type.ID()) && arrow.IsSignedInteger(b.Type.ID())
	})
}
