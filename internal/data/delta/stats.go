package delta

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/starflow-etl/starflow/internal/data/records"
)

// statistics are a file's, by the columns' physical names.
type statistics struct {
	NumRecords  *int64                     `json:"numRecords"`
	TightBounds *bool                      `json:"tightBounds,omitempty"`
	MinValues   map[string]json.RawMessage `json:"minValues"`
	MaxValues   map[string]json.RawMessage `json:"maxValues"`
	NullCount   map[string]json.RawMessage `json:"nullCount"`
}

// statistics are empty where the file has none that can be read.
func (f *File) statistics() (stats statistics) {
	if json.Unmarshal([]byte(f.Stats), &stats) != nil {
		return statistics{}
	}
	return stats
}

// rows counts those that are not deleted.
func (f *File) rows() (rows int64, known bool) {
	var stats struct{ NumRecords *int64 }
	if json.Unmarshal([]byte(f.Stats), &stats) != nil || stats.NumRecords == nil {
		return 0, false
	} else if f.DeletionVector != nil {
		return *stats.NumRecords - f.DeletionVector.Cardinality, true
	}
	return *stats.NumRecords, true
}

// readStatistics takes the statistics of new files from their footers. The
// columns are the files' own, and the result is by cleaned path.
func (t *Table) readStatistics(ctx context.Context, d *definition, columns []field, paths []string) (map[string]*statistics, error) {
	limit := d.number("delta.dataSkippingNumIndexedCols", 32)
	byLeaf, leaves := map[int64]field{}, int64(0)
	var least, greatest string
	for i, f := range columns {
		if !f.Type.nested() && (i < limit || limit < 0) {
			byLeaf[leaves] = f
			const extreme = " WHEN %d THEN arg_%s(stats_%[2]s_value, TRY_CAST(stats_%[2]s_value AS %[3]s))"
			least, greatest = least+fmt.Sprintf(extreme, leaves, "min", f.Type.sql()), greatest+fmt.Sprintf(extreme, leaves, "max", f.Type.sql())
		}
		visitFields([]field{f}, func(f field) {
			if !f.Type.nested() {
				leaves++
			}
		})
	}
	// A row group that has values and no bounds, as with NaN or a long text, leaves its file with none.
	sql := fmt.Sprintf(`SELECT file_name, column_id, CAST(sum(row_group_num_rows) AS BIGINT) AS size, CAST(sum(stats_null_count) AS BIGINT) AS nulls,
		bool_and(stats_null_count = row_group_num_rows OR stats_min_value IS NOT NULL AND stats_max_value IS NOT NULL) AS bounded,
		CASE column_id WHEN -1 THEN ''%s END AS low, CASE column_id WHEN -1 THEN ''%s END AS high
		FROM parquet_metadata(%s) GROUP BY file_name, column_id`, least, greatest, pathList(paths...))
	found := map[string]*statistics{}
	return found, t.env.each(ctx, sql, func(row []any) error {
		path := filepath.Clean(row[0].(string))
		if found[path] == nil {
			found[path] = &statistics{
				NumRecords: new(row[2].(int64)), MinValues: map[string]json.RawMessage{}, MaxValues: map[string]json.RawMessage{}, NullCount: map[string]json.RawMessage{},
			}
		}
		if f, ok := byLeaf[row[1].(int64)]; ok {
			found[path].add(d.physicalName(f), f.Type, row[3], row[4] == true, row[5], row[6])
		}
		return nil
	})
}

func (s *statistics) add(name string, kind dataType, nulls any, bounded bool, least, greatest any) {
	if count, ok := nulls.(int64); ok {
		s.NullCount[name] = strconv.AppendInt(nil, count, 10)
	}
	low, hasLow := least.(string)
	high, hasHigh := greatest.(string)
	if !bounded || !hasLow || !hasHigh {
		return
	}
	if low, high := boundJSON(kind, low, false), boundJSON(kind, high, true); low != nil && high != nil {
		s.MinValues[name], s.MaxValues[name] = low, high
	}
}

// boundText reads a bound of the log, or is "" if there is none. An instant with no zone is in UTC.
func boundText(raw json.RawMessage, f field) string {
	var text string
	if json.Unmarshal(raw, &text) != nil { // it is a number, or absent
		return string(raw)
	}
	if moment, zoned, ok := records.ParseCalendar([]byte(text)); ok && !zoned && f.Type.kind == instantKind {
		return moment.Format(instantLayout)
	}
	return text
}

// textPrefix is how many characters of a text its bounds keep.
const textPrefix = 32

// boundJSON spells a bound for the log, or returns nil if it cannot be. A
// timestamp keeps its microseconds, so that no reader skips a file by mistake.
func boundJSON(kind dataType, text string, isUpper bool) json.RawMessage {
	switch layouts := map[string]string{dateKind: time.DateOnly, zonelessKind: "2006-01-02T15:04:05.000000", instantKind: instantLayout}; kind.kind {
	case binaryKind, "boolean":
		return nil
	case textKind:
		if characters := []rune(text); len(characters) > textPrefix {
			if text = string(characters[:textPrefix]); isUpper {
				if characters[textPrefix] == unicode.MaxRune {
					return nil
				}
				text += string(unicode.MaxRune)
			}
		}
	case dateKind, zonelessKind, instantKind:
		moment, _, ok := records.ParseCalendar([]byte(text))
		if !ok || moment.Year() < 1 || moment.Year() > 9999 {
			return nil
		}
		text = moment.UTC().Format(layouts[kind.kind])
	default:
		if rest, ok := strings.CutPrefix(strings.TrimPrefix(text, "-"), "."); ok { // as DuckDB writes a decimal with no whole digits
			text = strings.TrimSuffix(text, "."+rest) + "0." + rest
		}
		if !json.Valid([]byte(text)) { // an infinity
			return nil
		}
		return json.RawMessage(text)
	}
	quoted, _ := json.Marshal(text) // a text cannot fail
	return quoted
}
