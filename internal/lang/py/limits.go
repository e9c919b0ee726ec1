package py

import "fmt"

// MaxDepth is how deep calls, and data being walked, may nest.
const MaxDepth = 1000

// deepest is the most that a script can raise that to. It keeps clear of the end of Go's stack.
const deepest = 100_000

// Descend counts one level of recursion, and raises RecursionError past the limit.
// Call it as `defer t.Descend()()`.
func (t *Thread) Descend() (ascend func()) {
	t.enter()
	return t.leave
}

func (t *Thread) enter() {
	if t.outerDepth+t.depth >= min(MaxDepth+t.ExtraDepth, deepest) {
		panic(RecursionError.Errorf("maximum recursion depth exceeded"))
	}
	t.Poll()
	t.depth++
}

func (t *Thread) leave() { t.depth-- }

// maxAllocation is beyond any memory limit that a script is given.
const maxAllocation = 1 << 36

// CheckSize refuses count items of size bytes each when no script could hold them.
// Call it before allocating a size that a script chose; the sandbox stops lesser excesses.
func CheckSize(count, size int) {
	if size > 0 && count > maxAllocation/size {
		panic(MemoryError.Fatalf("memory limit exceeded: the script asked for more than %d GiB at once", maxAllocation>>30))
	}
}

// Reserve is CheckSize against the run's own limit, so that the error can name a line.
func (t *Thread) Reserve(count, size int) {
	if t.Memory > 0 && size > 0 && int64(count) > t.Memory/int64(size) {
		e := MemoryError.Fatalf("%s", MemoryMessage(t.Memory))
		e.Hint = MemoryHint
		panic(e)
	}
	CheckSize(count, size)
}

// MemoryMessage words the failure of a script that needs more than its limit.
func MemoryMessage(limit int64) string {
	return fmt.Sprintf("memory limit of %.6g MiB exceeded", float64(limit)/(1<<20))
}

// MemoryHint goes with [MemoryMessage].
const MemoryHint = "do heavy work in SQL, or raise the node's `limits: {memory: …}`"

// Interrupt makes the run end with a fatal exception at its next step. Any goroutine may call it.
func (t *Thread) Interrupt() { t.interrupted.Store(true) }

// Poll raises that exception, if it is due.
func (t *Thread) Poll() {
	if t.interrupted.Load() {
		interrupt()
	}
}

func interrupt() { panic(KeyboardInterrupt.Fatalf("interrupted")) }
