package core

import (
	"context"
	"fmt"
	"time"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/values"
)

// Relation writes conditions on an existing table, whose alias is t.
type Relation struct {
	Table
	Name TableName

	conn   *conn
	target *target
}

// FindRelation looks a table up as Resolve does.
func FindRelation(ctx context.Context, connection db.Conn, typed string) (*Relation, error) {
	c := connection.(*conn)
	found, err := c.inspect(ctx, typed)
	if err != nil {
		return nil, err
	}
	return &Relation{Table: found.Table, Name: found.name, conn: c, target: found}, found.mustExist()
}

// On is the same table, for use with another connection to its database.
func (r *Relation) On(connection db.Conn) *Relation {
	other := *r
	other.conn = connection.(*conn)
	return &other
}

// Is selects the rows whose column holds exactly one of some texts. An index on the column serves it.
func (r *Relation) Is(name string, texts ...string) (string, error) {
	column, err := r.target.column(name)
	if err != nil {
		return "", err
	}
	exact, err := r.conn.matching("t", column, texts)
	if err != nil || !column.Loose {
		return exact, err
	}
	column.Loose = false
	loose, err := r.conn.matching("t", column, texts)
	return allOf(loose, exact), err
}

// Stamp writes an instant as a value of a column, which a load may be about to add.
func (r *Relation) Stamp(ctx context.Context, name string, at time.Time) (string, error) {
	column, err := r.target.column(name)
	if err != nil {
		defined, err := r.conn.Define(ctx, []arrow.Field{{Name: name, Type: records.Instant}}, nil)
		if err != nil {
			return "", err
		}
		column = defined[0]
	}
	return r.conn.timeLiteral(column, at)
}

// Greatest is the greatest value of a column.
func (r *Relation) Greatest(name string) (string, error) {
	column, err := r.target.column(name)
	return "MAX(" + wrap(column.Order, r.conn.ref("t", column)) + ")", err
}

// Since selects the rows whose column is at or past a cursor's value, given as
// text. A date or a time is first moved by shift. A number must be passed if shift is positive.
func (r *Relation) Since(name, position string, shift time.Duration) (string, error) {
	column, err := r.target.column(name)
	if err != nil {
		return "", err
	}
	if records.IsNumber(column.Field) {
		operator := " >= "
		if shift > 0 {
			operator = " > "
		}
		literal, err := r.conn.literal(column, position, false)
		return wrap(column.Order, r.conn.ref("t", column)) + operator + literal, err
	}
	at, zoned, ok := records.ParseCalendar([]byte(position))
	if !ok {
		return "", fmt.Errorf("column %q holds neither numbers nor dates nor times, so it cannot be a cursor", column.Name)
	}
	if !zoned {
		at = values.DateTimeOf(at).In(r.conn.session.Zone)
	}
	return r.conn.atOrAfter("t", column, at.Add(shift))
}

// Has reports whether the table has a column.
func (r *Relation) Has(name string) bool {
	_, err := r.target.column(name)
	return name != "" && err == nil
}

// IsNull selects the rows in which a column that the table has is NULL.
func (r *Relation) IsNull(name string) string {
	column, _ := r.target.column(name)
	return r.conn.ref("t", column) + " IS NULL"
}

// Within selects the rows of a window. It reports false if that is nil, or its column holds no dates or times.
func (r *Relation) Within(window *db.Window) (string, bool) {
	if window == nil {
		return "", false
	}
	column, err := r.target.column(window.Column)
	if err != nil || !records.IsCalendar(column.Field) {
		return "", false
	}
	condition, err := r.conn.within("t", column, window)
	return allOf(condition, r.conn.anyGroup(r.target, column)), err == nil
}
