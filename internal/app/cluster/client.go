// Package cluster carries runs to workers through Temporal.
//
// A run is a workflow with one activity, the driver, which is the ordinary
// executor. The driver starts a workflow for each batch of units, so that no
// history grows with the size of a run. Every payload is sealed.
package cluster

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/temporal"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/runtime/spread"
)

// DefaultQueue is the task queue of a client or a worker that names none.
const DefaultQueue = "starflow"

// Config says how to reach Temporal.
type Config struct {
	Address, Namespace, Queue string
	// TLS is implied by any of the four settings after it, and by an API key.
	TLS                             bool
	CAFile, CertFile, KeyFile, Name string
	APIKey                          string
	// Secret seals payloads. With none, the key is a file in the project's folder.
	Secret string
	// Logger takes the warnings of Temporal's SDK.
	Logger *slog.Logger
}

// Client is a connection to Temporal. It implements model.Cluster.
type Client struct {
	temporal client.Client
	queue    string
	keys     keyring
}

// Dial connects.
func Dial(ctx context.Context, config Config) (*Client, error) {
	options := client.Options{
		HostPort: config.Address, Namespace: config.Namespace,
		Logger: log.NewStructuredLogger(cmp.Or(config.Logger, slog.New(slog.DiscardHandler))),
	}
	var err error
	if options.ConnectionOptions.TLS, err = config.tls(); err != nil {
		return nil, err
	}
	if config.APIKey != "" {
		options.Credentials = client.NewAPIKeyStaticCredentials(config.APIKey)
	}
	if config.Secret != "" && len(config.Secret) < shortestSecret {
		return nil, fmt.Errorf("%s must have at least %d characters\nmake one with `openssl rand -hex 32`", SecretSetting, shortestSecret)
	}
	connection, err := client.DialContext(ctx, options)
	if err != nil {
		return nil, fmt.Errorf("cannot reach Temporal at %s: %w\ncheck that it is running there, and whether it needs --tls", config.Address, err)
	}
	return &Client{temporal: connection, queue: cmp.Or(config.Queue, DefaultQueue), keys: keyring{config.Secret}}, nil
}

func (c Config) tls() (*tls.Config, error) {
	if !c.TLS && c.CAFile+c.CertFile+c.KeyFile+c.Name+c.APIKey == "" {
		return nil, nil
	}
	config := &tls.Config{ServerName: c.Name}
	if c.CAFile != "" {
		text, err := os.ReadFile(c.CAFile)
		if config.RootCAs = x509.NewCertPool(); err != nil {
			return nil, fmt.Errorf("--tls-ca: %w", err)
		} else if !config.RootCAs.AppendCertsFromPEM(text) {
			return nil, fmt.Errorf("--tls-ca: %s holds no PEM certificate", c.CAFile)
		}
	}
	if c.CertFile+c.KeyFile != "" {
		pair, err := tls.LoadX509KeyPair(c.CertFile, c.KeyFile)
		if err != nil {
			return nil, fmt.Errorf("--tls-cert and --tls-key: %w", err)
		}
		config.Certificates = []tls.Certificate{pair}
	}
	return config, nil
}

// Close closes the connection.
func (c *Client) Close() { c.temporal.Close() }

// Run is for model.Cluster.
func (c *Client) Run(ctx context.Context, job model.Order, report func([]byte)) ([]byte, error) {
	key, err := c.keys.make(job.Dir)
	if err != nil {
		return nil, err
	}
	order, err := key.seal(job.Payload)
	if err != nil {
		return nil, fmt.Errorf("the flow, with its scripts and parameters: %w", err)
	}
	run, err := c.submit(ctx, job, runInput{header{Version: version, Dir: job.Dir, Queue: c.queue}, order})
	if err != nil {
		return nil, err
	}
	w := &watch{Client: c, run: run, key: key, report: report, note: job.Note, started: time.Now()}
	var output []byte
	err = c.await(ctx, run, &output, func() { w.look(ctx) })
	if ctx.Err() != nil {
		w.cancelBatches(ctx)
	}
	if cancelled, ok := errors.AsType[*temporal.CanceledError](err); ok && cancelled.HasDetails() {
		err = cancelled.Details(&output)
	}
	if err != nil {
		return nil, explain(err)
	}
	return key.open(output)
}

// submit starts the run's workflow, whose id is the lock.
func (c *Client) submit(ctx context.Context, job model.Order, input runInput) (client.WorkflowRun, error) {
	options := client.StartWorkflowOptions{
		ID: c.queue + "/" + job.Lock, TaskQueue: c.queue, Memo: map[string]any{"run": job.RunID},
		WorkflowExecutionErrorWhenAlreadyStarted: true,
	}
	for deadline, first := time.Now().Add(job.Wait), true; ; first = false {
		run, err := c.start(ctx, job, options, input)
		if _, held := errors.AsType[*serviceerror.WorkflowExecutionAlreadyStarted](err); !held {
			return run, explain(err)
		} else if time.Now().After(deadline) {
			return nil, spread.ErrLocked
		} else if first {
			job.Note("waiting for another run of the flow to end")
		}
		if err := pause(ctx, time.Second/2); err != nil {
			return nil, err
		}
	}
}

// start waits while the server is busy or away. A try that got no answer may have started the run, which is then joined.
func (c *Client) start(ctx context.Context, job model.Order, options client.StartWorkflowOptions, input runInput) (run client.WorkflowRun, err error) {
	tries := 0
	err = persist(ctx, func() error {
		tries++
		if tries == 2 {
			job.Note("waiting for Temporal, which is busy or cannot be reached")
		}
		// An interrupt must not leave it unknown whether the run has started.
		run, err = c.temporal.ExecuteWorkflow(context.WithoutCancel(ctx), options, runWorkflowName, input)
		held, isHeld := errors.AsType[*serviceerror.WorkflowExecutionAlreadyStarted](err)
		if !isHeld || tries == 1 {
			return err
		}
		var holder string
		if err := c.memo(ctx, options.ID, held.RunId, "run", &holder); err != nil || holder != job.RunID {
			return cmp.Or[error](err, held)
		}
		run = c.temporal.GetWorkflow(ctx, options.ID, held.RunId)
		return nil
	})
	return run, err
}

// memo reads one field of a workflow's memo.
func (c *Client) memo(ctx context.Context, id, runID, field string, into any) error {
	state, err := c.temporal.DescribeWorkflow(ctx, id, runID)
	if err != nil {
		return err
	}
	return converter.GetDefaultDataConverter().FromPayload(state.RawResponse.GetWorkflowExecutionInfo().GetMemo().GetFields()[field], into)
}

// patience is how long a cancelled workflow has to say how it ended.
const patience = 30 * time.Second

// await waits for a workflow through any outage of the server, and calls tick every second.
// When ctx ends it cancels the workflow, and waits a little longer.
func (c *Client) await(ctx context.Context, run client.WorkflowRun, result any, tick func()) error {
	waiting, giveUp := context.WithCancel(context.WithoutCancel(ctx))
	defer giveUp()
	ended := make(chan error, 1)
	go func() {
		for {
			err := run.Get(waiting, result)
			if !isOutage(err) || pause(waiting, time.Second) != nil {
				ended <- err
				return
			}
		}
	}()
	for ticks, interrupt := time.Tick(time.Second), ctx.Done(); ; {
		select {
		case err := <-ended:
			return err
		case <-ticks:
			tick()
		case <-interrupt:
			if interrupt = nil; errors.Is(context.Cause(ctx), spread.ErrAbandoned) {
				giveUp()
				continue
			}
			defer time.AfterFunc(patience, giveUp).Stop()
			_ = persist(waiting, func() error { return c.temporal.CancelWorkflow(waiting, run.GetID(), run.GetRunID()) }) // it may have ended; if not, Get says what is wrong
		}
	}
}

// isOutage reports whether an error is the server's or the network's, and not the workflow's.
func isOutage(err error) bool {
	_, ended := errors.AsType[*temporal.WorkflowExecutionError](err)
	_, gone := errors.AsType[*serviceerror.NotFound](err)
	_, denied := errors.AsType[*serviceerror.PermissionDenied](err)
	_, cancelled := errors.AsType[*temporal.CanceledError](err)
	return err != nil && !ended && !gone && !denied && !cancelled
}

func pause(ctx context.Context, length time.Duration) error {
	select {
	case <-time.After(length):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// explain takes Temporal's wrapping off an error.
func explain(err error) error {
	if failure, ok := errors.AsType[*temporal.ApplicationError](err); ok {
		return errors.New(failure.Message())
	}
	if timeout, ok := errors.AsType[*temporal.TimeoutError](err); ok {
		if timeout.TimeoutType() == enums.TIMEOUT_TYPE_SCHEDULE_TO_START {
			return fmt.Errorf("no worker took it within %s", tiedPatience)
		}
		return errors.New("its worker stopped answering, and no other finished the work")
	}
	if _, ok := errors.AsType[*serviceerror.NamespaceNotFound](err); ok {
		return fmt.Errorf("%w\ncreate it, or choose another with --namespace", err)
	}
	return err
}

// watch follows a run by its driver's heartbeats.
type watch struct {
	*Client
	run     client.WorkflowRun
	key     *key
	report  func([]byte)
	note    func(string)
	started time.Time
	// attempt is the driver's latest, and waiting means that the lack of a worker has been noted.
	attempt int32
	waiting bool
	batches []string
}

func (w *watch) look(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
	defer cancel()
	state, err := w.temporal.DescribeWorkflow(ctx, w.run.GetID(), w.run.GetRunID())
	if err != nil {
		return // the next look may do better
	}
	started := false
	for _, driver := range state.RawResponse.GetPendingActivities() {
		if driver.GetAttempt() > max(w.attempt, 1) {
			w.note("the run's worker was lost; another goes on from what has been committed")
		}
		w.attempt, started = driver.GetAttempt(), driver.GetState() != enums.PENDING_ACTIVITY_STATE_SCHEDULED
		var latest heartbeat
		if converter.GetDefaultDataConverter().FromPayloads(driver.GetHeartbeatDetails(), &latest) == nil {
			w.batches = latest.Batches
			if report, err := w.key.open(latest.Report); err == nil {
				w.report(report)
			}
		}
	}
	if !started && w.attempt <= 1 && !w.waiting && time.Since(w.started) > 5*time.Second {
		w.waiting = true
		w.note(fmt.Sprintf("waiting for a free worker on queue %q; start one with `starflow worker --cluster HOST:PORT`", w.queue))
	}
}

// cancelBatches covers a driver that is dead, and so cannot pass the cancellation on. It must wait
// for the run to end: a driver that is alive would take the cancelled units for sources that failed.
func (w *watch) cancelBatches(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
	defer cancel()
	for _, id := range w.batches {
		_ = w.temporal.CancelWorkflow(ctx, id, "") // it may have ended
	}
}
