package sandbox

import (
	"bufio"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"sync"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/ipc"

	"github.com/starflow-etl/starflow/internal/base/secrets"
)

// maxLog bounds what one run may print.
const maxLog = 16 << 20

// worker is the sandbox's end of the protocol. It is the py.Parent of every run.
type worker struct {
	orders chan order
	inputs []input
	logged int
	// label starts each printed line.
	label string
	// secrets lasts from run to run, as the parent's masker does.
	secrets secrets.Tracker
	// large holds the large variables of the last run that set any.
	large map[string]any

	mu     sync.Mutex
	out    *bufio.Writer
	events *gob.Encoder
}

type order struct {
	Order
	inputs []input
}

type input struct {
	schema  *arrow.Schema
	batches []arrow.Record
}

// Serve makes this process a worker, and ends it when the parent hangs up. It never returns.
func Serve() {
	signal.Ignore(os.Interrupt) // Ctrl-C reaches the whole process group; the parent decides
	out := bufio.NewWriter(os.Stdout)
	w := &worker{orders: make(chan order, 1), out: out, events: gob.NewEncoder(out)}
	fmt.Print(Greeting)
	go func() { // not on the goroutine that runs init functions, which cannot host coroutines
		for order := range w.orders {
			if order.inputs != nil {
				w.takeInputs(order.inputs)
			}
			w.logged, w.label = 0, ""
			outcome := w.run(order.Job)
			if outcome.large != nil {
				w.large = outcome.large
			}
			w.send(Event{Kind: Finished, Outcome: outcome})
		}
	}()
	if err := w.listen(bufio.NewReader(os.Stdin)); !errors.Is(err, io.EOF) {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func (w *worker) takeInputs(inputs []input) {
	w.inputs = inputs
	var texts [][]byte
	for _, frame := range inputs {
		eachTextColumn(frame.batches, func(column *array.String) { texts = append(texts, column.ValueBytes()) })
	}
	w.secrets.SetRows(texts)
}

func (w *worker) listen(in *bufio.Reader) error {
	for decoder := gob.NewDecoder(in); ; {
		var next order
		if err := decoder.Decode(&next.Order); err != nil {
			return err
		}
		for i := 0; next.Job != nil && i < len(next.Job.InputSizes); i++ {
			frame, err := readInput(io.LimitReader(in, next.Job.InputSizes[i]))
			if err != nil {
				return fmt.Errorf("reading input_%d: %w", i, err)
			}
			next.inputs = append(next.inputs, frame)
		}
		w.orders <- next
	}
}

func readInput(stream io.Reader) (input, error) {
	reader, err := ipc.NewReader(stream)
	if err != nil {
		return input{}, err
	}
	frame := input{schema: reader.Schema()}
	for reader.Next() {
		reader.Record().Retain()
		frame.batches = append(frame.batches, reader.Record())
	}
	return frame, reader.Err()
}

func (w *worker) send(event Event) {
	w.mu.Lock()
	err := w.events.Encode(event)
	if err == nil && event.Kind != FoundDerived { // those come in thousands, and go with the text that holds them
		err = w.out.Flush()
	}
	if err != nil {
		os.Exit(1) // the parent has gone
	}
	w.mu.Unlock()
}

func (w *worker) Print(line string) {
	if w.logged > maxLog {
		return
	}
	line = w.label + line
	w.logged += len(line) + 1
	if w.logged > maxLog {
		line = fmt.Sprintf("(the script has printed %d MiB; the rest is left out)", maxLog>>20)
	}
	w.send(Event{Kind: Printed, Text: line})
}

func (w *worker) Secret(value string) { w.send(Event{Kind: FoundSecret, Text: value}) }

func (w *worker) Derived(value string) { w.send(Event{Kind: FoundDerived, Text: value}) }

func (w *worker) Ask(service string, request []byte) ([]byte, error) {
	w.send(Event{Kind: Asked, Text: service, Request: request})
	answer := <-w.orders
	if answer.Failure != "" {
		return nil, errors.New(answer.Failure)
	}
	return answer.Reply, nil
}
