package tdstest

import (
	"context"
	"strings"
)

// Answering opens sessions that pass each batch to a function, but for SET
// statements. Under SET FMTONLY ON they leave the rows out, as SQL Server does.
func Answering(answer func(ctx context.Context, sql string) []Result) func() (Session, *Error) {
	return func() (Session, *Error) { return &answeringSession{answer: answer}, nil }
}

// Always opens sessions that give one result for every query.
func Always(result Result) func() (Session, *Error) {
	return Answering(func(context.Context, string) []Result { return []Result{result} })
}

type answeringSession struct {
	answer      func(context.Context, string) []Result
	columnsOnly bool
}

func (s *answeringSession) Batch(ctx context.Context, sql string) []Result {
	if strings.HasPrefix(sql, "SET ") && !strings.Contains(sql, "SELECT") {
		s.columnsOnly = strings.Contains(sql, "FMTONLY ON")
		return nil
	}
	var results []Result
	for _, result := range s.answer(ctx, sql) {
		if s.columnsOnly && result.Columns != nil {
			result = Result{Columns: result.Columns}
		}
		results = append(results, result)
	}
	return results
}

func (s *answeringSession) Bulk(context.Context, []Column, [][]any) Result {
	return Result{Err: &Error{50000, "this server takes no bulk copy"}}
}

func (s *answeringSession) Close() {}
