package file

import (
	"context"
	"errors"

	"github.com/starflow-etl/starflow/nodes"
)

// These hold the options that only Delta tables take, tagged formats:"delta".
type (
	deltaReadOptions  struct{}
	deltaWriteOptions struct{}
)

var errDelta = errors.New("the format delta is not supported\nuse csv, json, jsonl or parquet")

func (r *read) checkDelta(report nodes.Report)  { report.Errorf("format", "%v", errDelta) }
func (w *write) checkDelta(report nodes.Report) { report.Errorf("format", "%v", errDelta) }

func (r *read) runDelta(context.Context, nodes.Task) error  { return errDelta }
func (w *write) runDelta(context.Context, nodes.Task) error { return errDelta }
