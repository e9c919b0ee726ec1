package delta

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/engine"
)

// A table with statsAsStruct has each file's statistics and partition values in
// its checkpoints also as typed columns, and without statsAsJSON only so.
const statsAsStruct, statsAsJSON = "delta.checkpoint.writeStatsAsStruct", "delta.checkpoint.writeStatsAsJson"

// parsedFile is a file in such a checkpoint. Its values are text, which the column's type then reads exactly.
type parsedFile struct {
	File
	ParsedValues map[string]string `json:"partitionValues_parsed"`
	ParsedStats  *parsedStats      `json:"stats_parsed"`
}

type parsedStats struct {
	statistics
	MinValues map[string]string `json:"minValues"`
	MaxValues map[string]string `json:"maxValues"`
}

func (d *definition) hasStatistics(f field) bool {
	return !d.isPartition(f) && !f.Type.nested() && f.Type.kind != binaryKind && f.Type.kind != voidKind && f.Type.kind != "boolean"
}

// parsedColumns are the further members of add in a checkpoint, each with a comma after it.
func (d *definition) parsedColumns() string {
	var partitions, bounds, counts []string
	for _, f := range d.columns {
		name := engine.Name(d.physicalName(f))
		if d.isPartition(f) {
			partitions = append(partitions, name+" "+f.Type.sql())
		} else if d.hasStatistics(f) {
			bounds, counts = append(bounds, name+" "+f.Type.sql()), append(counts, name+" BIGINT")
		}
	}
	member := func(name string, members []string) string {
		if len(members) == 0 {
			return ""
		}
		return fmt.Sprintf("%s STRUCT(%s), ", name, strings.Join(members, ", "))
	}
	return fmt.Sprintf("%sstats_parsed STRUCT(numRecords BIGINT, %s%s%stightBounds BOOLEAN), ",
		member("partitionValues_parsed", partitions), member("minValues", bounds), member("maxValues", bounds), member("nullCount", counts))
}

func (s *Snapshot) parsed(file *File) (*parsedFile, error) {
	p := &parsedFile{File: *file, ParsedValues: map[string]string{}}
	stats := file.statistics()
	if stats.NumRecords != nil {
		p.ParsedStats = &parsedStats{statistics: stats, MinValues: map[string]string{}, MaxValues: map[string]string{}}
	}
	if strings.EqualFold(s.metadata.Configuration[statsAsJSON], "false") {
		p.Stats = ""
	}
	for _, f := range s.columns {
		name := s.physicalName(f)
		if s.isPartition(f) {
			text, present, err := s.partitionValue(file, f)
			if err != nil {
				return nil, err
			}
			if present && f.Type.kind == binaryKind {
				text = blobText(text)
			}
			if present {
				p.ParsedValues[name] = text
			}
		} else if least, greatest := stats.MinValues[name], stats.MaxValues[name]; p.ParsedStats != nil && isBound(least) && isBound(greatest) {
			p.ParsedStats.MinValues[name], p.ParsedStats.MaxValues[name] = boundText(least, f), boundText(greatest, f)
		}
	}
	return p, nil
}

// blobText spells bytes as DuckDB reads them from text.
func blobText(bytes string) string {
	var text strings.Builder
	for _, b := range []byte(bytes) {
		fmt.Fprintf(&text, `\x%02X`, b)
	}
	return text.String()
}

func isBound(raw json.RawMessage) bool { return raw != nil && string(raw) != "null" }

// adoptParsed gives a file whose checkpoint has only typed statistics the same in the log's own spelling.
func (d *definition) adoptParsed(file *File) {
	parsed := file.ParsedStats
	file.ParsedStats = nil
	var given statistics
	if file.Stats != "" || json.Unmarshal(parsed, &given) != nil || given.NumRecords == nil {
		return
	}
	stats := statistics{
		NumRecords: given.NumRecords, TightBounds: given.TightBounds,
		MinValues: map[string]json.RawMessage{}, MaxValues: map[string]json.RawMessage{}, NullCount: map[string]json.RawMessage{},
	}
	for _, f := range d.columns {
		name := d.physicalName(f)
		if count := given.NullCount[name]; d.hasStatistics(f) && isBound(count) {
			stats.NullCount[name] = count
		}
		precision, _, _ := f.Type.decimal()
		isExact := precision <= 15 // since they came as floats
		if least, greatest := given.MinValues[name], given.MaxValues[name]; d.hasStatistics(f) && isExact && isBound(least) && isBound(greatest) {
			stats.add(name, f.Type, nil, true, boundText(least, f), boundText(greatest, f))
		}
	}
	text, _ := json.Marshal(stats) // of what was JSON, so it cannot fail
	file.Stats = string(text)
}
