package postgres

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/db/core"
)

// hashers hash a value, %s, with a seed, %d, in the types for which the server's own function loses nothing.
// For a bigint that folds the two halves into one, so the high half is hashed as well.
var hashers = map[string]string{
	"smallint":          "hashint2extended(%s, %d)",
	"integer":           "hashint4extended(%s, %d)",
	"bigint":            "hashint8extended(%s, %d) # hashint4extended((%[1]s >> 32)::integer, -%d)",
	"boolean":           "hashint4extended(%s::integer, %d)",
	"uuid":              "uuid_hash_extended(%s, %d)",
	"text":              `hashtextextended(%s COLLATE "C", %d)`,
	"character varying": `hashtextextended(%s COLLATE "C", %d)`,
}

// senders give the bytes of a value, %s, for less than its text costs.
var senders = map[string]string{
	"numeric": "numeric_send(%s)", "real": "float4send(%s)", "double precision": "float8send(%s)", "bytea": "%s",
	"date": "date_send(%s)", "timestamp without time zone": "timestamp_send(%s)", "timestamp with time zone": "timestamptz_send(%s)",
}

// Hash implements core.Hasher.
func (e *engine) Hash(columns []core.SourceColumn, salt string, bits int, secret bool) string {
	var major int
	_, _ = fmt.Sscanf(e.pg.ParameterStatus("server_version"), "%d", &major) // a server that does not say gets md5
	var hash string
	switch kind := columns[0].Type; {
	case secret || major < 11:
		hash = e.digest(columns, salt)
	case bits <= 16 && len(columns) == 1 && (kind == "integer" || kind == "bigint"):
		hash = "coalesce(hashint8extended(t." + e.SQL.QuoteName(columns[0].Name) + ", 0), 0)"
	default:
		hash = e.combinedHash(columns)
		if bits > 16 { // or else two rows that swap a value could keep their total
			hash = fmt.Sprintf("hash_array_extended(ARRAY[int8send(%s)], %d)", hash, crc32.ChecksumIEEE([]byte(salt)))
		}
	}
	return fmt.Sprintf("(%s & %d)", hash, int64(1)<<bits-1)
}

// combinedHash gives each column a seed of its own, so that a value counts only in its place.
func (e *engine) combinedHash(columns []core.SourceColumn) string {
	var terms, cells []string
	for i, column := range columns {
		cell := "t." + e.SQL.QuoteName(column.Name)
		if hasher, ok := hashers[column.Type]; ok {
			terms = append(terms, "coalesce("+fmt.Sprintf(hasher, cell, i+1)+", 0)")
		} else {
			cells = append(cells, fmt.Sprintf(cmp.Or(senders[column.Type], "textsend(ROW(%s)::text)"), cell))
		}
	}
	if len(cells) > 0 {
		terms = append(terms, "hash_array_extended(ARRAY["+strings.Join(cells, ", ")+"], 0)")
	}
	return "(" + strings.Join(terms, " # ") + ")"
}

// digest hashes the text of a row, which quotes its values and tells NULL from empty.
func (e *engine) digest(columns []core.SourceColumn, salt string) string {
	var cells []string
	for _, column := range columns {
		cell := "t." + e.SQL.QuoteName(column.Name)
		if column.Type == "timestamp with time zone" {
			cell += " AT TIME ZONE 'UTC'"
		}
		cells = append(cells, cell)
	}
	return fmt.Sprintf("('x' || left(md5(ROW(%s::text, %s)::text), 16))::bit(64)::bigint", e.SQL.QuoteText(salt), strings.Join(cells, ", "))
}
