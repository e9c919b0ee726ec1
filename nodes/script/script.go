// Package script declares the nodes that run Python: configurator and script.
package script

import (
	"context"
	"path/filepath"
	"slices"
	"time"

	"github.com/starflow-etl/starflow/host"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
)

// Types lists the family's node types.
func Types() []nodes.Type {
	return []nodes.Type{{
		Name: "configurator",
		Doc: "Runs a script before the rest of the flow. Each key of the dict `variables` that it sets becomes a `{Name}`. " +
			"Its inputs are the frames `input_0`, `input_1` and so on.",
		Example: `- id: setup
  type: configurator
  script: |
    import datetime
    variables = {"Since": datetime.date(2026, 3, 4) - datetime.timedelta(days=3)}
- id: recent
  type: extract
  connection: shop
  query: SELECT * FROM orders WHERE ordered_on >= '{Since}'
`,
		Role:   nodes.Configurator,
		Inputs: nodes.Inputs{Max: nodes.Many},
		New:    func() nodes.Node { return &configurator{defaults()} },
	}, {
		Name: "script",
		Doc: "Transforms rows in Python, for what SQL cannot say. It reads the frames `input_0`, `input_1` and so on, " +
			"and sets `output` to a frame. The inputs are held in memory whole.",
		Example: `- {id: orders, type: extract, connection: shop, table: orders}
- id: labelled
  type: script
  inputs: [orders]
  script: |
    output = input_0.assign(label=input_0["status"].str.title())
`,
		Inputs: nodes.Inputs{Max: nodes.Many},
		New:    func() nodes.Node { return &transform{defaults()} },
	}}
}

type fields struct {
	Source     nodes.Script `field:"script,required,file" doc:"The code. It is never substituted: variables are bare names."`
	AllowHosts []string     `field:"allow_hosts" doc:"The hosts that the requests module may call. With none it is off."`
	Pandas     int          `field:"pandas" doc:"3 states that the script was written for pandas 3. Without it, the script stops at a line whose meaning depends on the version."`
	Limits     limits       `field:"limits" doc:"Bounds on the sandbox."`
}

type limits struct {
	Memory nodes.Size    `field:"memory" doc:"The most memory that the script may use."`
	Time   time.Duration `field:"time" doc:"The longest that it may run."`
}

func defaults() fields { return fields{Limits: limits{Memory: 512 << 20, Time: time.Minute}} }

func (f *fields) Script(projectDir string) host.Script {
	return host.Script{
		Path: f.Source.File, Source: f.Source.Text, FirstLine: f.Source.Line,
		ImportDirs: slices.Compact([]string{filepath.Dir(f.Source.File), projectDir}),
	}
}

func (f *fields) Check(report nodes.Report) {
	if f.Limits.Memory < 1<<20 || f.Limits.Time <= 0 {
		report.Errorf("limits", "a script needs some time, and at least 1MiB of memory\ngive units, as in {memory: 256MiB, time: 30s}")
	}
	if err := host.CheckPandas(f.Pandas); err != nil {
		report.Errorf("pandas", "%v", err)
	}
}

func (f *fields) open(task builtin.Task) *host.Session {
	options := task.ScriptOptions()
	options.AllowHosts = f.AllowHosts
	options.Pandas = f.Pandas
	options.Limits = host.Limits{Memory: int64(f.Limits.Memory), Time: f.Limits.Time}
	script := f.Script(task.Run().ProjectDir)
	script.Helpers = task.Helpers()
	return host.Open(script, options)
}

type configurator struct{ fields }

func (c *configurator) Run(ctx context.Context, task nodes.Task) error {
	return builtin.Of(task).Configure(ctx, c.open(builtin.Of(task)))
}

type transform struct{ fields }

func (t *transform) Run(ctx context.Context, public nodes.Task) error {
	task := builtin.Of(public)
	session := t.open(task)
	defer session.Close()
	request := task.ScriptRequest()
	request.WantOutput = true
	result, err := session.Run(ctx, request)
	if err != nil {
		return task.ExplainScriptError(err)
	}
	defer result.Output.Release()
	return nodes.Forward(ctx, task, "", result.Output)
}
