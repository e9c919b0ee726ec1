package host

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/ipc"

	"github.com/starflow-etl/starflow/host/internal/sandbox"
	"github.com/starflow-etl/starflow/internal/lang/py/interp"
	"github.com/starflow-etl/starflow/values"
)

func (s Script) source() (interp.Source, error) {
	if strings.EqualFold(filepath.Ext(s.Path), ".ipynb") {
		return readNotebook(s.Path, s.Source)
	}
	return interp.Source{Path: cmp.Or(s.Path, "<script>"), Text: s.Source, FirstLine: s.FirstLine}, nil
}

func (s *Session) newJob(request Request) (job sandbox.Job, err error) {
	if s.unreadable != nil {
		return job, s.unreadable
	}
	if request.Now.IsZero() {
		request.Now = time.Now().UTC()
	}
	job = sandbox.Job{
		Script: s.script, OwnSecrets: s.services.files.shadows(sandbox.SecretsModule), Memory: s.options.Limits.Memory, Time: s.options.Limits.Time,
		Env: request.Env, Secrets: request.Secrets, Now: sandbox.Pack(request.Now), WantOutput: request.WantOutput,
		Pandas: cmp.Or(request.Pandas, s.options.Pandas),
	}
	if err := CheckPandas(job.Pandas); err != nil {
		return job, fmt.Errorf("%s: %w", job.Script.Path, err)
	}
	if job.Memory < 0 || job.Time < 0 {
		return job, fmt.Errorf("the limits of %s must be positive", job.Script.Path)
	}
	for _, module := range s.options.Modules {
		constants, err := packValues(module.Constants)
		if err != nil {
			return job, fmt.Errorf("module %s: %w", module.Name, err)
		}
		job.Modules = append(job.Modules, sandbox.Module{Name: module.Name, Functions: slices.Sorted(maps.Keys(module.Functions)), Constants: constants})
	}
	job.Variables, s.withheld = map[string]sandbox.Value{}, map[string]any{}
	for name, given := range request.Variables {
		v, err := values.Of(given)
		switch {
		case err != nil:
			return job, fmt.Errorf("%s: %w", name, err)
		case sandbox.IsLarge(v):
			job.Variables[name], s.withheld[name] = sandbox.Value{Kind: sandbox.Withheld}, v
		default:
			job.Variables[name] = sandbox.Pack(v)
		}
	}
	return job, nil
}

// CheckPandas returns an error unless a script may state this version of pandas.
func CheckPandas(version int) error {
	if version == 0 || version == 3 {
		return nil
	}
	return fmt.Errorf("pandas can only be 3, not %d\nleave it out for a script that was written for an older pandas", version)
}

func packValues(named map[string]any) (map[string]sandbox.Value, error) {
	packed := make(map[string]sandbox.Value, len(named))
	for name, v := range named {
		v, err := values.Of(v)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		packed[name] = sandbox.Pack(v)
	}
	return packed, nil
}

// packInputs drains the inputs into Arrow IPC streams, which may fill half of the memory limit.
func packInputs(ctx context.Context, script interp.Source, inputs []array.RecordReader, memory int64) (streams [][]byte, err error) {
	room := memory / 2
	for i, input := range inputs {
		var stream bytes.Buffer
		writer := ipc.NewWriter(&stream, ipc.WithSchema(input.Schema()))
		for err == nil && input.Next() {
			if err = cmp.Or(ctx.Err(), writer.Write(input.Record())); int64(stream.Len()) > room {
				failure := sandbox.MemoryFailure(memory)
				failure.Message += fmt.Sprintf(": with input_%d, the inputs take more than half of it", i)
				return nil, newError(script, failure, nil)
			}
		}
		if err = cmp.Or(err, input.Err(), writer.Close()); err != nil {
			return nil, fmt.Errorf("reading input_%d: %w", i, err)
		}
		streams, room = append(streams, stream.Bytes()), room-int64(stream.Len())
	}
	return streams, nil
}
