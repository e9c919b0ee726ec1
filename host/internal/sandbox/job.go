package sandbox

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow/ipc"

	"github.com/starflow-etl/starflow/internal/base/suggest"
	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/interp"
	"github.com/starflow-etl/starflow/starlib"
)

// run carries out a job, with a thread and modules of its own.
func (w *worker) run(job *Job) (outcome *Outcome) {
	t := &py.Thread{Library: starlib.Library(), Now: job.Now.time(), Env: job.Env, Parent: w, Memory: job.Memory, Pandas: job.Pandas, Tracker: &w.secrets}
	for _, secret := range slices.AppendSeq(job.Secrets, maps.Values(job.Env)) {
		w.secrets.Know(secret)
	}
	if job.OwnSecrets {
		delete(t.Library.Modules, SecretsModule)
	}
	for _, module := range job.Modules {
		t.Library.Modules[module.Name] = module.build
	}
	stop := w.watch(t, job)
	defer func() {
		if r := recover(); r != nil {
			outcome = &Outcome{Spent: true, Failure: InternalFailure(r, t.Here())}
		}
		disclose(t, outcome)
		if exceeded := stop(); exceeded != nil {
			if outcome.Failure != nil {
				exceeded.Traceback = outcome.Failure.Traceback
			}
			outcome = &Outcome{Spent: true, Failure: exceeded}
		}
	}()
	run := &interp.Run{Thread: t, Given: w.given(t, job), Find: func(name string) (interp.Source, bool) {
		var source *interp.Source
		if t.Ask(ImportService, name, &source); source == nil {
			return interp.Source{}, false
		}
		return *source, true
	}}
	if job.Script.Cells != nil {
		w.serveNotebook(run)
	}
	outcome = &Outcome{}
	raised := t.Recover(func() { w.execute(run, job, outcome) })
	if unfinished := t.EndGenerators(); raised == nil {
		raised = unfinished
	}
	if t.Flush(); raised != nil {
		return &Outcome{Failure: describe(t, raised), Spent: raised.Fatal}
	}
	outcome.Read = slices.DeleteFunc(t.Read(), func(name string) bool {
		_, isVariable := job.Variables[name]
		_, isEnv := job.Env[name]
		return !isVariable && !isEnv
	})
	return outcome
}

// InternalFailure reports a Go panic, at the place that the script had reached.
func InternalFailure(panicked any, at ...py.Frame) *Failure {
	return &Failure{Type: "InternalError", Message: fmt.Sprint(panicked), Traceback: at,
		Hint: "this is a fault in Starflow, not in the script; please report it"}
}

func (w *worker) given(t *py.Thread, job *Job) map[string]func() py.Value {
	given := map[string]func() py.Value{}
	for name, v := range job.Variables {
		given[name] = func() py.Value {
			v := w.fetch(name, v)
			v.eachText(w.secrets.Given)
			return t.FromPlain(v.Unpack())
		}
	}
	for name, text := range job.Env {
		given[name] = func() py.Value { return t.FromPlain(text) }
	}
	for i, frame := range w.inputs {
		given[fmt.Sprint("input_", i)] = func() py.Value { return starlib.Frame(t, frame.schema, frame.batches) }
	}
	return given
}

func (w *worker) execute(run *interp.Run, job *Job, outcome *Outcome) {
	t, main := run.Thread, run.Main()
	if exit := t.Catch(py.SystemExit, func() { run.Exec(main, job.Script) }); exit != nil {
		if code := t.GetAttr(exit, "code"); !py.IsNone(code) && !t.Equal(code, py.Int(0)) {
			panic(exit)
		}
	}
	if job.WantOutput {
		outcome.Output = w.output(t, result(main, "output", "output = input_0[…]"))
		return
	}
	const example = `variables = {"Name": value}`
	v := result(main, "variables", example)
	variables, ok := py.As[*py.Dict](v)
	if !ok {
		panic(resultError("write "+example, "`variables` is a %s, but must be a dict", py.TypeName(v)))
	}
	if t.Len(v) == 0 {
		panic(resultError("set at least one key, whichever branch the script takes", "`variables` is empty"))
	}
	outcome.Variables, outcome.large = w.packVariables(t, variables)
}

func resultError(hint, format string, args ...any) *py.Exception {
	e := py.NewException("ResultError", py.BaseException).Errorf(format, args...)
	e.Hint = hint
	return e
}

// result returns the global through which a script hands back its work.
func result(main *py.Module, name, example string) py.Value {
	v := main.Globals.GetStr(name)
	if v == nil {
		hint := "end it with " + example + ", outside any function"
		if nearest := suggest.Nearest(name, main.Globals.StrKeys()); nearest != "" {
			hint = "it set `" + nearest + "`: rename that to `" + name + "`"
		}
		panic(resultError(hint, "the script set no `%s`", name))
	}
	return v
}

func (w *worker) output(t *py.Thread, frame py.Value) []byte {
	schema, batches := starlib.Records(t, frame)
	w.discloseRows(batches)
	var stream bytes.Buffer
	writer := ipc.NewWriter(&stream, ipc.WithSchema(schema))
	for _, batch := range batches {
		if err := writer.Write(batch); err != nil {
			panic(err)
		}
	}
	if err := writer.Close(); err != nil {
		panic(err)
	}
	return stream.Bytes()
}

// message is str(e), which a script's own class can make fail.
func message(t *py.Thread, e *py.Exception) (text string) {
	if t.Recover(func() { t.ForLog(func() { text = t.Str(e) }) }) != nil {
		return "<exception str() failed>"
	}
	return text
}

func describe(t *py.Thread, e *py.Exception) *Failure {
	failure := &Failure{Type: e.Class().Name, Message: message(t, e), Hint: e.Hint, Traceback: e.Traceback}
	if name, ok := e.Attrs.GetStr("name").(py.Str); ok && e.Class() == py.NameError {
		failure.Name = string(name)
		if hint := nameHint(failure.Name); hint != "" {
			failure.Hint = strings.TrimSuffix(hint+"; "+e.Hint, "; ")
		}
	}
	earlier, link := e.Cause, "caused by"
	if earlier == nil && !e.HideContext {
		earlier, link = e.Context, "raised while handling"
	}
	if earlier != nil && failure.Hint == "" {
		failure.Hint = fmt.Sprintf("%s %s: %s", link, earlier.Class().Name, message(t, earlier))
	}
	if key := strings.Trim(failure.Message, "'"); e.Class() == py.KeyError && strings.HasPrefix(key, "ENV_") && failure.Hint == "" {
		failure.Hint = nameHint(key)
	}
	return failure
}

// nameHint explains why a name that Starflow would give is missing.
func nameHint(name string) string {
	switch {
	case strings.HasPrefix(name, "ENV_"):
		return "the environment variable " + name + " is not set: set it in the .env beside starflow.yaml, " +
			"in the environment, or in the tenant's env_file"
	case strings.HasPrefix(name, "input_"):
		return "a script gets input_0, input_1… only for the nodes listed in its `inputs`"
	case name == "LastDataPoint":
		return "LastDataPoint exists only in a flow that declares `incremental`"
	case name == "variables":
		return "start with variables = {}"
	}
	return ""
}

// build makes the module, whose functions ask the parent.
func (module Module) build(m *py.Module) {
	for name, v := range module.Constants {
		m.Set(name, m.Thread.FromPlain(v.Unpack()))
	}
	for _, name := range module.Functions {
		m.Func(name+"(*args, **kwargs)", func(t *py.Thread, a py.Args) py.Value {
			var reply ModuleReply
			t.Ask(ModuleService, ModuleCall{module.Name, name, Pack(t.ToPlain(a[0], "args")), Pack(t.ToPlain(a[1], "kwargs"))}, &reply)
			if reply.Error != "" {
				panic(py.RuntimeError.Errorf("%s", reply.Error))
			}
			return t.FromPlain(reply.Result.Unpack())
		})
	}
	m.Lacks("")
}
