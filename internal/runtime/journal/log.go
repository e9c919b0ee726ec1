package journal

import (
	"fmt"
	"slices"
	"sync"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/secrets"
	"github.com/starflow-etl/starflow/internal/base/units"
)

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
	head, tail []model.LogLine
	count      int
}

func (l *keptLog) length() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.count
}

// lines masks them again, for a secret that the run has come to know since.
func (l *keptLog) lines(masker *secrets.Masker) []model.LogLine {
	l.mu.Lock()
	lines := slices.Clone(l.head)
	if dropped := l.count - len(l.head) - len(l.tail); dropped > 0 {
		lines = append(lines, model.LogLine{Time: l.tail[0].Time, Level: "info", Message: fmt.Sprintf("… %s not kept", units.Count(dropped, "line"))})
	}
	lines = append(lines, l.tail...)
	l.mu.Unlock()
	for i := range lines {
		lines[i].Message = masker.MaskMessage(lines[i].Message)
	}
	return lines
}

// add takes a line that has been masked.
func (l *keptLog) add(line model.LogLine) {
	l.mu.Lock()
	defer l.mu.Unlock()
	line.Message = units.Clip(line.Message, longestLine)
	l.count++
	if len(l.head) < logEnd {
		l.head = append(l.head, line)
	} else {
		l.tail = append(l.tail[max(0, len(l.tail)-logEnd+1):], line)
	}
}
