package delta

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/records"
)

const instantLayout = "2006-01-02T15:04:05.000000Z"

// zoneProperty is the table property that names the zone of zoneless partition values.
const zoneProperty = "starflow.partitionTimezone"

// partitionValue returns the text of a file's value, unless it is NULL.
func (s *Snapshot) partitionValue(file *File, f field) (text string, present bool, err error) {
	name := s.physicalName(f)
	value, ok := file.PartitionValues[name]
	for other, otherValue := range file.PartitionValues {
		if !ok && strings.EqualFold(other, name) {
			value = otherValue
		}
	}
	if value == nil || *value == "" {
		return "", false, nil
	}
	if f.Type.kind != instantKind {
		return *value, true, nil
	}
	clock, zoned, ok := records.ParseCalendar([]byte(*value))
	if !ok || zoned {
		return *value, true, nil
	}
	zone, err := s.writersZone()
	if err != nil {
		return "", false, fmt.Errorf("the table %s has the partition %s=%s with no time zone: %w", s.table.Location(), f.Name, *value, err)
	}
	moment := time.Date(clock.Year(), clock.Month(), clock.Day(), clock.Hour(), clock.Minute(), clock.Second(), clock.Nanosecond(), zone)
	return moment.UTC().Format(instantLayout), true, nil
}

// writersZone is that of an instant which a partition gives with no zone. By the
// protocol it is the writer's own, which the log does not record: UTC for some
// engines, and the session's for Spark. So only a flow in UTC can do without being told.
func (s *Snapshot) writersZone() (*time.Location, error) {
	env := s.table.env
	switch named := s.metadata.Configuration[zoneProperty]; {
	case env.PartitionZone != nil:
		return env.PartitionZone, nil
	case named != "":
		return time.LoadLocation(named)
	case env.Zone == nil || slices.Contains([]string{"UTC", "Etc/UTC"}, env.Zone.String()):
		return time.UTC, nil
	}
	return nil, fmt.Errorf("its writer may have meant UTC, or %s\nname the writer's zone in a read's option partition_timezone, or in the table property %s", env.Zone, zoneProperty)
}

// partitionNames checks partition columns, and returns them as the table spells them.
func partitionNames(columns []field, names []string) (spelled []string, err error) {
	for _, name := range names {
		at, err := findColumn(columns, name)
		if err != nil {
			return nil, fmt.Errorf("partition_by: %w", err)
		}
		if f := columns[at]; f.Type.nested() || f.Type.kind == binaryKind || slices.Contains(spelled, f.Name) {
			return nil, fmt.Errorf("partition_by: column %q is nested or binary, or is named twice", name)
		}
		spelled = append(spelled, columns[at].Name)
	}
	if len(spelled) == len(columns) {
		return nil, errors.New("partition_by names every column, which leaves none for the files")
	}
	return spelled, nil
}

// findColumn is find with an error that suggests a name.
func findColumn(columns []field, name string) (int, error) {
	if at := find(columns, name); at >= 0 {
		return at, nil
	}
	return engine.Find(arrow.NewSchema(arrowFields(columns, logicalName), nil), name)
}

// partitions numbers the combinations of partition values in the order in which they come.
type partitions struct {
	*definition
	columns []field
	numbers map[string]int32
	found   []partition
}

type partition struct {
	values map[string]*string
	// folder is for people: only the log says what a file's values are.
	folder string
}

// number returns each row's partition, given the partition columns.
func (p *partitions) number(mem memory.Allocator, columns []arrow.Array) (arrow.Array, error) {
	texts := make([]records.CellText, len(columns))
	for i, column := range columns {
		texts[i] = records.TextOf(arrow.Field{Type: column.DataType()}, column)
	}
	builder := array.NewInt32Builder(mem)
	defer builder.Release()
	builder.Reserve(columns[0].Len())
	var key []byte
	for row := range columns[0].Len() {
		key = key[:0]
		for i, column := range columns {
			size := -1
			if start := len(key); column.IsValid(row) {
				key = texts[i](key, row)
				size = len(key) - start
			}
			key = binary.BigEndian.AppendUint32(key, uint32(size))
		}
		number, ok := p.numbers[string(key)]
		if !ok {
			number = int32(len(p.found))
			p.numbers[string(key)] = number
			if err := p.add(columns, texts, row); err != nil {
				return nil, err
			}
		}
		builder.UnsafeAppend(number)
	}
	return builder.NewArray(), nil
}

// maxPartitions bounds one write, which makes a file for each.
const maxPartitions = 100_000

func (p *partitions) add(columns []arrow.Array, texts []records.CellText, row int) error {
	if len(p.found) == maxPartitions {
		return fmt.Errorf("the rows fall into more than %d partitions\npartition by a column with fewer values, such as a store or a month", maxPartitions)
	}
	added := partition{values: map[string]*string{}}
	for i, f := range p.columns {
		name, label := p.physicalName(f), "__HIVE_DEFAULT_PARTITION__"
		if added.values[name] = nil; columns[i].IsValid(row) {
			text := string(texts[i](nil, row))
			if moments, ok := columns[i].(*array.Timestamp); ok {
				layouts := map[string]string{instantKind: instantLayout, zonelessKind: "2006-01-02 15:04:05.000000"}
				text = moments.Value(row).ToTime(arrow.Microsecond).Format(layouts[f.Type.kind])
			}
			if text == "" {
				return fmt.Errorf("the partition column %q holds empty text, which a Delta table would turn into NULL\n"+
					"give such rows a value, or make them NULL with nullif(%s, '') in a with_column node", f.Name, engine.Name(f.Name))
			}
			added.values[name], label = &text, folderName(text)
		}
		if name = folderName(name); name[0] == '_' || name[0] == '.' { // or the folder would be hidden
			name = fmt.Sprintf("%%%02X%s", name[0], name[1:])
		}
		added.folder += name + "=" + label + "/"
	}
	p.found = append(p.found, added)
	return nil
}

// folderName escapes all but the plainest characters, and cuts a long name short.
func folderName(text string) string {
	const longest = 100
	var name strings.Builder
	for _, character := range text {
		if name.Len() >= longest {
			break
		}
		for _, b := range []byte(string(character)) {
			if 'a' <= b|0x20 && b|0x20 <= 'z' || '0' <= b && b <= '9' || b == '-' || b == '_' || b == '.' {
				name.WriteByte(b)
			} else {
				fmt.Fprintf(&name, "%%%02X", b)
			}
		}
	}
	return name.String()
}
