package sandbox

import (
	"fmt"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/interp"
)

// Display names the function that a notebook has beside print.
const Display = "display"

// serveNotebook labels what each cell prints, and gives the run [Display].
func (w *worker) serveNotebook(run *interp.Run) {
	run.EnterCell = func(number int) {
		run.Thread.Flush()
		w.label = fmt.Sprintf("[cell %d] ", number)
	}
	if run.Given[Display] == nil {
		run.Given[Display] = func() py.Value { return py.NewFunc(Display+"(*objs)", display) }
	}
}

func display(t *py.Thread, a py.Args) py.Value {
	for _, v := range a[0].(py.Tuple) {
		t.ForLog(func() { t.Write(t.Repr(v) + "\n") })
	}
	return py.None
}
