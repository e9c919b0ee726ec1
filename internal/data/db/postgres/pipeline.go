package postgres

import (
	"cmp"
	"context"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgproto3"
)

// A read sends its BEGIN with the request for its columns, and its ROLLBACK with
// the request for its rows. So it takes two round trips, where each alone would take four.

// request sends messages without waiting for their answers.
func (e *engine) request(messages ...pgproto3.FrontendMessage) {
	frontend := e.pg.Frontend()
	for _, message := range messages {
		frontend.Send(message)
	}
	if frontend.Flush() != nil {
		e.pg.Conn().Close() // so that the first read reports it
	}
}

// answer reads until the server is ready for the next request. A message is valid only while see runs.
func (e *engine) answer(see func(pgproto3.BackendMessage)) (failure error) {
	for {
		message, err := e.pg.ReceiveMessage(context.Background())
		if err != nil {
			return cmp.Or(failure, err)
		}
		switch message := message.(type) {
		case *pgproto3.ReadyForQuery:
			return failure
		case *pgproto3.ErrorResponse:
			failure = pgconn.ErrorResponseToPgError(message)
		default:
			see(message)
		}
	}
}

// describe returns the names and types of a statement's columns, without running it.
// First, if set, starts a transaction, and must not change the encoding.
func (e *engine) describe(ctx context.Context, first, sql string) (names []string, types []*pgType, err error) {
	if ctx.Err() != nil {
		return nil, nil, context.Cause(ctx)
	}
	encodedFirst, firstErr := e.encoded(first)
	encoded, err := e.encoded(sql)
	if err := cmp.Or(firstErr, err); err != nil {
		return nil, nil, err
	}
	stop := e.watch(ctx)
	messages := []pgproto3.FrontendMessage{&pgproto3.Parse{Query: encoded}, &pgproto3.Describe{ObjectType: 'S'}, &pgproto3.Sync{}}
	if first == "" {
		e.request(messages...)
	} else {
		e.request(append([]pgproto3.FrontendMessage{&pgproto3.Query{String: encodedFirst}}, messages...)...)
		firstErr = e.answer(func(message pgproto3.BackendMessage) {
			if row, ok := message.(*pgproto3.DataRow); ok {
				e.identified(row.Values)
			}
		})
	}
	var refs []typeRef
	err = e.answer(func(message pgproto3.BackendMessage) {
		if description, ok := message.(*pgproto3.RowDescription); ok {
			for _, field := range description.Fields {
				names = append(names, e.charset.Show(string(field.Name)))
				refs = append(refs, typeRef{field.DataTypeOID, field.TypeModifier})
			}
		}
	})
	stop()
	if err := cmp.Or(e.explain(ctx, firstErr, ""), e.explain(ctx, err, sql)); err != nil {
		return nil, nil, err
	}
	e.parsed = sql
	types, err = e.resolve(ctx, refs...)
	return names, types, err
}
