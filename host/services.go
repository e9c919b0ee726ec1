package host

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/starflow-etl/starflow/host/internal/sandbox"
	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib"
	"github.com/starflow-etl/starflow/values"
)

// services answers what the runs of one session ask of their parent.
type services struct {
	files   *helperFiles
	modules []Module
	outside map[string]py.Service

	// replies holds the answers to a question in the order given, since a script that retries
	// must not be handed its first failure again. asked counts the questions of the current run.
	replies map[question][][]byte
	asked   map[question]int
}

type question struct{ service, request string }

func newServices(script Script, options Options) *services {
	return &services{
		files: newHelperFiles(script), modules: options.Modules,
		outside: starlib.Services(options.AllowHosts), replies: map[question][][]byte{},
	}
}

func (s *services) startRun() { s.asked = map[question]int{} }

func (s *services) answer(ctx context.Context, service string, request []byte) (answer sandbox.Order) {
	defer func() {
		if r := recover(); r != nil {
			answer = sandbox.Order{Failure: fmt.Sprint("a Go function panicked: ", r)}
		}
	}()
	var err error
	switch service {
	case sandbox.ImportService:
		answer.Reply, err = withJSON(request, s.files.find)
	case sandbox.ModuleService:
		answer.Reply, err = withJSON(request, func(call sandbox.ModuleCall) (sandbox.ModuleReply, error) { return s.call(ctx, call), nil })
	default:
		answer.Reply, err = s.replay(ctx, question{service, string(request)})
	}
	if err != nil {
		answer.Failure = err.Error()
	}
	return answer
}

func withJSON[In, Out any](request []byte, handle func(In) (Out, error)) ([]byte, error) {
	var in In
	if err := json.Unmarshal(request, &in); err != nil {
		return nil, err
	}
	out, err := handle(in)
	if err != nil {
		return nil, err
	}
	return json.Marshal(out)
}

func (s *services) replay(ctx context.Context, q question) ([]byte, error) {
	turn := s.asked[q]
	if turn == len(s.replies[q]) {
		reply, err := s.outside[q.service](ctx, []byte(q.request))
		if err != nil || ctx.Err() != nil {
			return reply, err
		}
		s.replies[q] = append(s.replies[q], reply)
	}
	s.asked[q]++
	return s.replies[q][turn], nil
}

func (s *services) call(ctx context.Context, call sandbox.ModuleCall) sandbox.ModuleReply {
	module := s.modules[slices.IndexFunc(s.modules, func(m Module) bool { return m.Name == call.Module })]
	result, err := module.Functions[call.Function](ctx, call.Args.Unpack().([]any), call.Keywords.Unpack().(*values.Dict))
	if err == nil {
		result, err = values.Of(result)
	}
	if err != nil {
		return sandbox.ModuleReply{Error: fmt.Sprintf("%s.%s: %v", call.Module, call.Function, err)}
	}
	return sandbox.ModuleReply{Result: sandbox.Pack(result)}
}
