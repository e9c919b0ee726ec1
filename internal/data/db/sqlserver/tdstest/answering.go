package tdstest

import (
	"context"
	"strings"
)

// Answering opens sessions that pass each batch to a function, but for SET statements.
func Answering(answer func(ctx context.Context, sql string) []Result) func() (Session, *Error) {
	return func() (Session, *Error) { return &answeringSession{answer: answer}, nil }
}

// Always opens sessions that give one result for every query.
func Always(result Result) func() (Session, *Error) {
	return Answering(func(context.Context, string) []Result { return []Result{result} })
}

type answeringSession struct {
	answer func(context.Context, string) []Result
}

func (s *answeringSession) Batch(ctx context.Context, sql string) []Result {
	if strings.HasPrefix(sql, "SET ") && !strings.Contains(sql, "SELECT") {
		return nil
	}
	if batch := describedBatch(sql); batch != "" {
		return []Result{description(s.answer(ctx, batch))}
	}
	return s.answer(ctx, sql)
}

func (s *answeringSession) Bulk(context.Context, []Column, [][]any) Result {
	return Result{Err: &Error{50000, "this server takes no bulk copy"}}
}

func (s *answeringSession) Close() {}
