package core

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/apache/arrow/go/v17/arrow"
)

// Followable is an engine whose change log tells which rows have changed. It does
// not tell their values: those are read by a query, so they need no second decoder.
//
// A position is the engine's own text. Every transaction before one was visible to
// the snapshot that gave it. Reading a change twice does no harm.
type Followable interface {
	Mirrorable
	// CheckLog lists what keeps the log from being followed, for all tables or for some. It changes nothing.
	CheckLog(ctx context.Context) ([]Lack, error)
	// OpenLog comes before BeginSnapshot. Its error is a *Lack if there is no log to follow.
	OpenLog(ctx context.Context, request LogRequest) (LogReader, error)
	// LogMoved is false only if no row has changed since the request's position. It costs little.
	LogMoved(ctx context.Context, request LogRequest) (bool, error)
}

// LogRequest says what to read of a log.
type LogRequest struct {
	// Name tells one follower from others. It starts with starflow_, and needs no quotes.
	Name string
	// Since is a position. Empty means to start afresh.
	Since  string
	Tables []*SourceTable
	Shared *SharedLogs
}

// LogReader comes after Survey. It notes every change since the request's position
// that the snapshot sees, and perhaps more, and returns the position to go on from.
type LogReader func(ctx context.Context, changes *Changes) (position string, err error)

// LogHolder is a [Followable] whose server keeps its log for each follower.
type LogHolder interface {
	// ConfirmLog lets the server discard the log before a position.
	ConfirmLog(ctx context.Context, name, position string) error
	// HeldLogs counts the bytes that the server keeps for each follower of the database, by name.
	HeldLogs(ctx context.Context) (map[string]int64, error)
	// DropLog removes all that OpenLog made, and reports whether there was any.
	DropLog(ctx context.Context, name string) (bool, error)
}

// KeyLister is an engine that has a cheaper way than IN to look values up in an index.
type KeyLister interface {
	OneOf(column string, field arrow.Field, texts []string) string
}

// KeyLimit is the most values that [OneOf] takes. Given a longer IN, MySQL would scan the table.
func KeyLimit(engine Engine) int {
	if _, ok := engine.(KeyLister); ok {
		return LongList
	}
	return ShortList
}

// OneOf writes the condition that a column, whose values come as field, has one of some. They are as records.TextOf writes them.
func OneOf(engine Engine, column string, field arrow.Field, texts []string) string {
	if lister, ok := engine.(KeyLister); ok {
		return lister.OneOf(column, field, texts)
	}
	return column + " IN (" + joinEach(texts, ", ", func(text string) string { return engine.Literal(Column{Field: field}, text) }) + ")"
}

// Lack is something that a store needs for its log to be followed.
type Lack struct {
	// Fix is a statement, or else a setting, with what must follow it.
	What, Fix string
	// Minor means that the log can be followed even so.
	Minor bool
}

func (l *Lack) Error() string {
	if l.Fix == "" {
		return l.What
	}
	return l.What + "; to mend that: " + l.Fix
}

// FirstLack returns the first that is not minor, or else nil.
func FirstLack(lacks []Lack) error {
	for _, lack := range lacks {
		if !lack.Minor {
			return &lack
		}
	}
	return nil
}

// LostLog is the error for a log that cannot be read on from a position.
type LostLog struct{ Reason string }

func (l *LostLog) Error() string { return l.Reason }

// Lost returns a [LostLog].
func Lost(format string, args ...any) error { return &LostLog{fmt.Sprintf(format, args...)} }

// SharedLogs keeps what the stores on one server have read of its log.
type SharedLogs struct {
	TempDir string

	mutex   sync.Mutex
	servers map[string]io.Closer
}

// Of returns what is kept for a server, which create makes the first time.
func (s *SharedLogs) Of(server string, create func() io.Closer) io.Closer {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.servers == nil {
		s.servers = map[string]io.Closer{}
	}
	if s.servers[server] == nil {
		s.servers[server] = create()
	}
	return s.servers[server]
}

// Close frees it all.
func (s *SharedLogs) Close() (err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, kept := range s.servers {
		err = errors.Join(err, kept.Close())
	}
	s.servers = nil
	return err
}
