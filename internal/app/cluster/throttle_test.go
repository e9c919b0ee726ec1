package cluster

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"

	"go.temporal.io/api/common/v1"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflow/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/converter"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/runtime/spread"
)

// busyServer answers each start of a workflow with its next error, and then accepts it.
type busyServer struct {
	client.Client
	replies []error
	holder  string
	joined  bool
}

func (s *busyServer) ExecuteWorkflow(context.Context, client.StartWorkflowOptions, any, ...any) (run client.WorkflowRun, err error) {
	if len(s.replies) > 0 {
		err, s.replies = s.replies[0], s.replies[1:]
	}
	return nil, err
}

func (s *busyServer) DescribeWorkflow(context.Context, string, string) (*client.WorkflowExecutionDescription, error) {
	holder, err := converter.GetDefaultDataConverter().ToPayload(s.holder)
	memo := &common.Memo{Fields: map[string]*common.Payload{"run": holder}}
	response := &workflowservice.DescribeWorkflowExecutionResponse{WorkflowExecutionInfo: &workflow.WorkflowExecutionInfo{Memo: memo}}
	return &client.WorkflowExecutionDescription{RawResponse: response}, err
}

func (s *busyServer) GetWorkflow(context.Context, string, string) client.WorkflowRun {
	s.joined = true
	return nil
}

func TestAThrottledRunWaits(t *testing.T) {
	throttled := serviceerror.NewResourceExhausted(enums.RESOURCE_EXHAUSTED_CAUSE_RPS_LIMIT, "namespace rate limit exceeded")
	held := serviceerror.NewWorkflowExecutionAlreadyStarted("started", "", "")
	for name, test := range map[string]struct {
		server busyServer
		joins  bool
		want   error
	}{
		"throttled":          {server: busyServer{replies: []error{throttled, throttled, context.DeadlineExceeded}}},
		"its answer is lost": {server: busyServer{replies: []error{context.DeadlineExceeded, held}, holder: "ours"}, joins: true},
		"another is running": {server: busyServer{replies: []error{throttled, held}, holder: "theirs"}, want: spread.ErrLocked},
	} {
		synctest.Test(t, func(t *testing.T) {
			c := &Client{temporal: &test.server}
			_, err := c.submit(t.Context(), model.Order{RunID: "ours", Note: func(string) {}}, runInput{})
			if !errors.Is(err, test.want) || test.server.joined != test.joins || len(test.server.replies) > 0 {
				t.Errorf("%s: %v, %+v", name, err, test.server)
			}
		})
	}
}
