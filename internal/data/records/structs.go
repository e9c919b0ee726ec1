package records

import (
	"slices"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"
)

func isNested(field arrow.Field) bool { return arrow.IsNested(field.Type.ID()) }

func membersOf(field arrow.Field) *arrow.Schema {
	return arrow.NewSchema(field.Type.(*arrow.StructType).Fields(), nil)
}

// widenStructs matches members by name, as [Unify] does columns.
func widenStructs(a, b arrow.Field) arrow.Field {
	identity := columnIdentity(membersOf(a), membersOf(b))
	members := membersOf(a).Fields()
	for _, member := range membersOf(b).Fields() {
		at := slices.IndexFunc(members, func(other arrow.Field) bool { return identity(other.Name) == identity(member.Name) })
		if at < 0 {
			members = append(members, member)
			continue
		}
		name := members[at].Name
		members[at] = widenMember(members[at], member)
		members[at].Name = name
	}
	for i := range members {
		members[i].Nullable = true
	}
	return arrow.Field{Type: arrow.StructOf(members...)}
}

// widenMember makes JSON of values that no other type holds, as the reader of JSON does.
func widenMember(a, b arrow.Field) arrow.Field {
	if wide, ok := widen(a, b); ok && kindOf(a) != jsonKind && kindOf(b) != jsonKind {
		return wide
	}
	return jsonField()
}

func jsonField() arrow.Field { return WithLogical(arrow.Field{Type: arrow.BinaryTypes.String}, JSON) }

// memberCast makes one member of a struct. With no caster, it is NULL.
type memberCast struct {
	*Caster
	from int
}

// matchMembers fails if a member of the source has no place.
func (c *Caster) matchMembers() error {
	from, to := membersOf(c.from), membersOf(c.to)
	identity := columnIdentity(from, to)
	c.members = make([]memberCast, to.NumFields())
	for i, member := range from.Fields() {
		at := slices.IndexFunc(to.Fields(), func(other arrow.Field) bool { return identity(other.Name) == identity(member.Name) })
		if at < 0 {
			return c.mismatch()
		}
		caster, err := NewCaster(member, to.Field(at), c.rules)
		if err != nil {
			return err
		}
		c.members[at] = memberCast{caster, i}
	}
	return nil
}

func (c *Caster) castStruct(mem memory.Allocator, column *array.Struct) (arrow.Array, error) {
	children := make([]arrow.ArrayData, len(c.members))
	for i, member := range c.members {
		child, err := member.cast(mem, column, c.to.Type.(*arrow.StructType).Field(i).Type)
		if err != nil {
			return nil, err
		}
		defer child.Release()
		children[i] = child.Data()
	}
	shape := NewAppender(arrow.Field{Type: arrow.PrimitiveTypes.Uint8})
	for row := range column.Len() {
		if column.IsNull(row) {
			shape.Null()
		} else {
			shape.Bits8(0)
		}
	}
	return assemble(c.to.Type, column.Len(), shape.layout(mem), column.NullN(), children...), nil
}

func (m memberCast) cast(mem memory.Allocator, column *array.Struct, kind arrow.DataType) (arrow.Array, error) {
	if m.Caster == nil {
		return Nulls(mem, kind, column.Len()), nil
	}
	return m.Cast(mem, column.Field(m.from))
}
