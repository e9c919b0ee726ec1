package sqlserver

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
)

// Describe implements core.Source. Where the server cannot tell ahead, as with
// temporary tables or before SQL Server 2012, the query is started and undone.
func (e *engine) Describe(ctx context.Context, query db.Query) (*arrow.Schema, error) {
	sql, err := e.lastBatch(ctx, query)
	if err != nil {
		return nil, err
	}
	fields, err := e.describe(ctx, sql)
	if _, refused := errors.AsType[serverError](err); err != nil && !refused {
		return nil, err
	}
	if len(fields) > 0 {
		return core.NewSchema(fields)
	}
	rows, err := e.undoneRows(ctx, sql)
	if err != nil {
		return nil, err
	}
	defer rows.Release()
	return rows.Schema(), nil
}

// describe gives the fields that Query would, or none.
func (e *engine) describe(ctx context.Context, sql string) (fields []arrow.Field, err error) {
	rows, err := e.lastRows(ctx, `SELECT name, TYPE_NAME(CASE WHEN system_type_id = 240 THEN user_type_id ELSE system_type_id END) AS type_name, max_length, [precision], scale
FROM sys.dm_exec_describe_first_result_set(`+e.unicode(sql)+`, NULL, 0) ORDER BY column_ordinal`)
	if slices.ContainsFunc(rows, func(row []any) bool { return row[1] == nil }) { // it reports a failure as a row
		return nil, err
	}
	for i, row := range rows {
		kind := catalogType(textOf(row[1]), int(numberOf(row[2])), int(numberOf(row[3])), int(numberOf(row[4])))
		switch { // a result does not tell these apart
		case kind.is("numeric"):
			kind.name = "decimal"
		case kind.is("timestamp"):
			kind = columnType{name: "binary", length: 8}
		}
		fields = append(fields, kind.field(columnName(textOf(row[0]), i)))
	}
	return fields, err
}

func columnName(name string, place int) string {
	if name == "" {
		return "column" + strconv.Itoa(place+1)
	}
	return name
}
