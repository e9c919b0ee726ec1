package flows

import (
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/starflow-etl/starflow/internal/base/secrets"
	"github.com/starflow-etl/starflow/internal/base/units"
)

// LogLine is one line of a run's log.
type LogLine struct {
	Time time.Time `json:"time"`
	// Level is "info" or "warn".
	Level   string `json:"level"`
	Node    string `json:"node,omitempty"`
	Message string `json:"message"`
}

const (
	// logEnd is how many lines are kept from each end of a log.
	logEnd = 500
	// longestLine and longestText bound a line of the log, and a statement or a variable.
	longestLine = 2 << 10
	longestText = 64 << 10
)

// keptLog is the start and the end of a run's log.
type keptLog struct {
	mu         sync.Mutex
	head, tail []LogLine
	count      int
}

// add takes a message that has been masked.
func (l *keptLog) add(level slog.Level, node, message string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	line := LogLine{time.Now().UTC(), strings.ToLower(level.String()), node, clip(message, longestLine)}
	if l.count++; len(l.head) < logEnd {
		l.head = append(l.head, line)
	} else {
		l.tail = append(l.tail[max(0, len(l.tail)-logEnd+1):], line)
	}
}

func (l *keptLog) length() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.count
}

// lines masks them again, for a secret that the run has come to know since.
func (l *keptLog) lines(masker *secrets.Masker) []LogLine {
	l.mu.Lock()
	lines := slices.Clone(l.head)
	if dropped := l.count - len(l.head) - len(l.tail); dropped > 0 {
		lines = append(lines, LogLine{Time: l.tail[0].Time, Level: "info", Message: fmt.Sprintf("… %s not kept", units.Count(dropped, "line"))})
	}
	lines = append(lines, l.tail...)
	l.mu.Unlock()
	for i := range lines {
		lines[i].Message = masker.MaskMessage(lines[i].Message)
	}
	return lines
}

func clip(text string, longest int) string {
	if len(text) <= longest {
		return text
	}
	return strings.ToValidUTF8(text[:longest], "") + fmt.Sprintf("… (%s more)", units.Count(len(text)-longest, "byte"))
}
