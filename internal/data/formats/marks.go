package formats

import (
	"maps"
	"strconv"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/records"
)

// memberKey starts a key of a column's metadata in a Parquet file. The rest is
// the way to a member of a struct, by places, and the value is its logical type.
const memberKey = "starflow.member"

// mapMembers returns the column with each member of its structs changed, at any depth.
func mapMembers(field arrow.Field, key string, change func(member arrow.Field, key string) arrow.Field) arrow.Field {
	switch kind := field.Type.(type) {
	case *arrow.ListType:
		return records.ListOf(mapMembers(records.ItemOf(field), key, change))
	case *arrow.StructType:
		members := kind.Fields()
		for i, member := range members {
			within := key + "." + strconv.Itoa(i)
			members[i] = mapMembers(change(member, within), within, change)
		}
		field.Type = arrow.StructOf(members...)
	}
	return field
}

// withMemberMarks notes in a column's metadata the logical types within it.
func withMemberMarks(field arrow.Field) arrow.Field {
	mapMembers(field, memberKey, func(member arrow.Field, key string) arrow.Field {
		if logical := records.LogicalOf(member); logical != "" {
			field = records.WithMetadata(field, key, string(logical))
		}
		return member
	})
	return field
}

// fromMetadata gives a column, and its members, what was noted of them.
func fromMetadata(field arrow.Field, noted map[string]string) arrow.Field {
	own := maps.Clone(noted)
	maps.DeleteFunc(own, func(key, _ string) bool { return strings.HasPrefix(key, memberKey) })
	field.Metadata = arrow.MetadataFrom(own)
	return mapMembers(field, memberKey, func(member arrow.Field, key string) arrow.Field {
		if logical, ok := noted[key]; ok {
			return records.WithLogical(member, records.Logical(logical))
		}
		return member
	})
}
