package sandbox

import (
	"fmt"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// MemoryFailure reports a script that needed more than its limit.
func MemoryFailure(limit int64) *Failure {
	return &Failure{Type: "MemoryError", Message: py.MemoryMessage(limit), Hint: py.MemoryHint}
}

// TimeFailure reports a script that ran for longer than its limit.
func TimeFailure(limit time.Duration) *Failure {
	return &Failure{Type: "TimeoutError", Message: fmt.Sprintf("time limit of %gs exceeded", limit.Seconds()),
		Hint: "look for an endless loop, or raise the node's `limits: {time: …}`"}
}

const (
	watchPeriod = 5 * time.Millisecond
	// grace is how long an interrupted script has to stop at a line of its own, which gives a traceback.
	grace = 100 * time.Millisecond
)

// footprint is the memory that the Go runtime holds.
func footprint() int64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64() - samples[1].Value.Uint64())
}

// overLimit reports whether the footprint passes limit even without garbage.
func overLimit(limit int64) bool {
	if used := footprint(); used <= limit || used/2 > limit {
		return used > limit
	}
	debug.FreeOSMemory()
	return footprint() > limit
}

// watch holds a run to its limits until stop is called, which returns the one that it exceeded, or nil.
// A run that is stuck in Go code, and so ignores its interruption, ends the process.
func (w *worker) watch(t *py.Thread, job *Job) (stop func() *Failure) {
	const lazyCollection = 400 // the memory limit makes the collector work harder when it must
	debug.SetGCPercent(lazyCollection)
	debug.SetMemoryLimit(job.Memory / 4 * 3)
	capAddressSpace(job.Memory)
	done, verdict := make(chan struct{}), make(chan *Failure, 1)
	go func() {
		exceeded := await(job, done)
		if exceeded != nil {
			t.Interrupt()
			select {
			case <-done:
			case <-time.After(grace):
				w.send(Event{Kind: Finished, Outcome: &Outcome{Failure: exceeded, Spent: true}})
				os.Exit(1)
			}
		}
		verdict <- exceeded
	}()
	return func() *Failure {
		close(done)
		return <-verdict
	}
}

// await returns the first limit that is exceeded, or nil once done is closed.
func await(job *Job, done <-chan struct{}) *Failure {
	ticker, deadline := time.NewTicker(watchPeriod), time.After(job.Time)
	defer ticker.Stop()
	for {
		select {
		case <-done:
			return nil
		case <-deadline:
			return TimeFailure(job.Time)
		case <-ticker.C:
			if overLimit(job.Memory) {
				return MemoryFailure(job.Memory)
			}
		}
	}
}
