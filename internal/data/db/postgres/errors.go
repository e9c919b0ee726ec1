package postgres

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
)

// serverError is all that the server said of a failure.
type serverError struct {
	*pgconn.PgError
	// sql is the user's statement, if the position is in one.
	sql string
}

func (e *serverError) Error() string {
	message := fmt.Sprintf("%s (SQLSTATE %s)", e.Message, e.Code)
	if characters := []rune(e.sql); e.Position > 0 && int(e.Position) <= len(characters)+1 && e.sql != "" {
		before := string(characters[:e.Position-1])
		start := strings.LastIndexByte(before, '\n') + 1
		message += fmt.Sprintf("\n  at line %d, column %d of the statement", strings.Count(before, "\n")+1, len([]rune(before[start:]))+1)
	}
	for _, part := range [][2]string{{"detail", e.Detail}, {"hint", e.Hint}, {"in", e.Where}} {
		if part[1] != "" {
			message += "\n  " + part[0] + ": " + part[1]
		}
	}
	return message
}

func fromServer(cause *pgconn.PgError, sql string) error {
	err := &serverError{cause, sql}
	// A broken connection; a serialization failure, deadlock or lock timeout; a server that is full, stopping or starting.
	if strings.HasPrefix(cause.Code, "08") && cause.Code != "08P01" || slices.Contains([]string{"40001", "40P01", "55P03", "53300", "57P01", "57P02", "57P03", "57P05"}, cause.Code) {
		return db.Transient(err)
	}
	return err
}

// explain turns an error of the driver into one for the user.
func (e *engine) explain(ctx context.Context, err error, sql string) error {
	if err == nil {
		return nil
	}
	if cause := e.link.Err(ctx); cause != nil {
		return cause
	}
	if cause, ok := errors.AsType[*pgconn.PgError](err); ok {
		for _, text := range []*string{&cause.Message, &cause.Detail, &cause.Hint, &cause.Where} {
			*text = e.charset.Show(*text)
		}
		if cause.Code == "22021" && e.charset == nil && e.pg.ParameterStatus("server_encoding") == sqlASCII {
			cause.Hint = "the database is SQL_ASCII: " + encodingHint
		}
		return fromServer(cause, sql)
	}
	if core.IsNetworkError(err) || e.pg.IsClosed() {
		return db.Transient(fmt.Errorf("lost the connection to %s: %w", e.config, err))
	}
	return err
}

// connectError picks the cause out of the driver's list of attempts.
func connectError(err error) error {
	if cause, ok := errors.AsType[*pgconn.PgError](err); ok {
		return fromServer(cause, "")
	}
	if cause, ok := errors.AsType[*net.OpError](err); ok {
		err = cause
	} else if cause, ok := errors.AsType[*pgconn.ConnectError](err); ok {
		err = cause.Unwrap()
	}
	if core.IsNetworkError(err) {
		return db.Transient(err)
	}
	return err
}
