package testdb

import (
	"database/sql"
	"strings"
	"testing"
)

// Rows runs a query on a connection of its own, and returns each row as a|b|NULL.
func Rows(t testing.TB, address, query string) (lines []string) {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatalf("%s: %v", query, err)
		}
	}
	database, err := open(address)
	check(err)
	defer database.Close()
	rows, err := database.Query(query)
	check(err)
	defer rows.Close()
	columns, err := rows.Columns()
	check(err)
	for rows.Next() {
		cells, pointers := make([]sql.NullString, len(columns)), make([]any, len(columns))
		for i := range cells {
			pointers[i] = &cells[i]
		}
		check(rows.Scan(pointers...))
		texts := make([]string, len(cells))
		for i, cell := range cells {
			if texts[i] = cell.String; !cell.Valid {
				texts[i] = "NULL"
			}
		}
		lines = append(lines, strings.Join(texts, "|"))
	}
	check(rows.Err())
	return lines
}
