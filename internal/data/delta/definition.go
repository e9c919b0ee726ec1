package delta

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/base/lists"
)

// definition is all of a table but its rows.
type definition struct {
	protocol protocol
	metadata metadata
	columns  []field
}

// parse fills in the columns, and refuses a table that cannot be read.
func (d *definition) parse() error {
	if d.protocol.Reader == 0 || d.metadata.SchemaString == "" {
		return errors.New("its log lacks the protocol or the schema")
	}
	if err := d.protocol.checkReadable(); err != nil {
		return err
	}
	if provider := d.metadata.Format.Provider; provider != "parquet" {
		return fmt.Errorf("the file format %q is not supported", provider)
	}
	if !slices.Contains([]string{"", "name", "id"}, d.mapping()) {
		return fmt.Errorf("the column mapping mode %q is not supported", d.mapping())
	}
	var root dataType
	if err := json.Unmarshal([]byte(d.metadata.SchemaString), &root); err != nil {
		return fmt.Errorf("its schema: %w", err)
	}
	d.columns = root.children
	for _, name := range d.metadata.PartitionColumns {
		if find(d.columns, name) < 0 {
			return fmt.Errorf("its schema lacks the partition column %q", name)
		}
	}
	return nil
}

// mapping is "name" or "id" if columns have other names in the files, and else "".
func (d *definition) mapping() string {
	mode := strings.ToLower(d.metadata.Configuration["delta.columnMapping.mode"])
	if mode == "none" || d.protocol.Reader != 2 && !slices.Contains(d.protocol.ReaderFeatures, "columnMapping") {
		return ""
	}
	return mode
}

// physicalName is a column's name in files, statistics and partition values.
func (d *definition) physicalName(f field) string {
	if name := f.text(physicalNameKey); name != "" && d.mapping() != "" {
		return name
	}
	return f.Name
}

func (d *definition) isPartition(f field) bool {
	return lists.ContainsFold(d.metadata.PartitionColumns, f.Name)
}

func (d *definition) enabled(property string) bool {
	return strings.EqualFold(d.metadata.Configuration[property], "true")
}

// number reads a property of the table.
func (d *definition) number(property string, otherwise int) int {
	if n, err := strconv.Atoi(d.metadata.Configuration[property]); err == nil {
		return n
	}
	return otherwise
}

// duration reads a property of the table such as "interval 2 weeks".
func (d *definition) duration(property string, otherwise time.Duration) (total time.Duration, err error) {
	text, ok := d.metadata.Configuration[property]
	if !ok {
		return otherwise, nil
	}
	lengths := map[string]time.Duration{
		"millisecond": time.Millisecond, "second": time.Second, "minute": time.Minute, "hour": time.Hour, "day": 24 * time.Hour, "week": 7 * 24 * time.Hour,
	}
	for words := strings.Fields(strings.TrimPrefix(strings.ToLower(text), "interval")); len(words) > 1; words = words[2:] {
		count, err := strconv.ParseFloat(words[0], 64)
		length := lengths[strings.TrimSuffix(words[1], "s")]
		if err != nil || length == 0 || count < 0 {
			break
		}
		// The bound keeps "forever", however it is spelled, from overflowing.
		if total = time.Duration(min(float64(total)+count*float64(length), 1<<62)); len(words) == 2 {
			return total, nil
		}
	}
	return 0, fmt.Errorf("the table's property %s is %q, and not a length of time such as \"interval 7 days\"", property, text)
}

// withColumns returns the definition with other columns, of which the new ones
// have been given what column mapping and the protocol ask for.
func (d definition) withColumns(columns []field, partitionBy []string) definition {
	d.metadata.Configuration = cloneOrEmpty(d.metadata.Configuration)
	d.metadata.Format.Options = cloneOrEmpty(d.metadata.Format.Options)
	if d.mapping() != "" {
		const property = "delta.columnMapping.maxColumnId"
		greatest := d.number(property, 0)
		visitFields(d.columns, func(f field) { greatest = max(greatest, f.id()) })
		columns = mapNew(dataType{kind: structKind, children: columns}, &greatest).children
		d.metadata.Configuration[property] = strconv.Itoa(greatest)
	}
	visitFields(columns, func(f field) {
		if f.Type.kind == zonelessKind {
			d.protocol = d.protocol.with("timestampNtz")
		}
	})
	schema, _ := json.Marshal(dataType{kind: structKind, children: columns}) // of values that were JSON, so it cannot fail
	d.columns, d.metadata.SchemaString, d.metadata.PartitionColumns = columns, string(schema), append([]string{}, partitionBy...)
	return d
}

// mapNew gives an id and a physical name to each field that has none.
func mapNew(t dataType, lastID *int) dataType {
	t.children = slices.Clone(t.children)
	for i, child := range t.children {
		if t.kind == structKind && child.text(physicalNameKey) == "" {
			*lastID++
			child = child.with(idKey, *lastID).with(physicalNameKey, "col-"+newUUID())
		}
		child.Type = mapNew(child.Type, lastID)
		t.children[i] = child
	}
	return t
}

func cloneOrEmpty[V any](m map[string]V) map[string]V {
	clone := make(map[string]V, len(m))
	maps.Copy(clone, m)
	return clone
}
