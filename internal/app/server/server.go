// Package server is `starflow serve`: it follows a project's schedules, starts
// and watches runs for them and for Studio, and answers health checks and Prometheus.
package server

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/nodes"
)

// How often the webhook is told what is due, and how long it is left alone after a failure.
const (
	reportEvery = 2 * time.Second
	reportPause = 30 * time.Second
)

// Config is what a server is given.
type Config struct {
	// Dir is any folder of the project.
	Dir string
	// Options are what every run starts from.
	Options flows.Options
	// Types are the node types that flows may use beside the built-in ones.
	Types []nodes.Type
	// Logger discards by default.
	Logger *slog.Logger
	// Now is time.Now by default.
	Now func() time.Time
	// Grace is how long runs may go on once the server is told to stop.
	Grace time.Duration
}

// Server serves one project.
type Server struct {
	// Dir is the project's folder.
	Dir     string
	History *flows.History
	Runner  *Runner

	config  Config
	log     *slog.Logger
	now     func() time.Time
	catalog *catalog
	// wake makes the scheduler take its next turn at once.
	wake chan struct{}
	// leading and troubled are as the scheduler's last turn left them.
	leading, troubled atomic.Bool
}

// New returns a server, whose Runner is ready at once.
func New(config Config) *Server {
	s := &Server{History: flows.OpenHistory(config.Dir), config: config, now: config.Now, wake: make(chan struct{}, 1)}
	if s.now == nil {
		s.now = time.Now
	}
	if config.Options.Environ == nil {
		s.config.Options.Environ = os.Environ()
	}
	s.Dir, s.log = s.History.Dir(), cmp.Or(config.Logger, slog.New(slog.DiscardHandler))
	s.Runner, s.catalog = newRunner(s.config, s.History, s.log), &catalog{dir: s.Dir, types: s.config.Types}
	return s
}

// Serve follows the schedules and answers requests until ctx ends. It then starts
// no more runs, waits out the grace for those going on, and rolls back the rest.
// Studio gets every path but /healthz.
func (s *Server) Serve(ctx context.Context, listener net.Listener, studio http.Handler) error {
	mux := http.NewServeMux()
	mux.Handle("/", studio)
	mux.HandleFunc("GET /healthz", s.health)
	requests, endRequests := context.WithCancel(context.WithoutCancel(ctx))
	defer endRequests()
	web := &http.Server{
		Handler: mux, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute,
		BaseContext: func(net.Listener) context.Context { return requests }, ErrorLog: slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
	}
	ctx, fail := context.WithCancel(ctx)
	defer fail()
	served := make(chan error, 1)
	go func() {
		served <- web.Serve(listener)
		fail()
	}()

	// The lock is held until the runs have ended, or a standby would overlap them.
	scheduler := newScheduler(s)
	defer scheduler.resign()
	var reporting sync.WaitGroup
	reporting.Go(func() { s.report(ctx) })
	s.schedule(ctx, scheduler)

	if runs := s.Runner.count(); runs > 0 {
		s.log.Info("stopping once the runs have ended", "runs", runs, "grace", s.config.Grace)
	}
	grace, endGrace := context.WithTimeout(requests, s.config.Grace)
	defer endGrace()
	s.Runner.stop(grace)
	reporting.Wait()

	// Requests get a moment to end by themselves; a stream of events never would.
	closing, endClosing := context.WithTimeout(requests, time.Second)
	defer endClosing()
	if web.Shutdown(closing) != nil {
		endRequests()
		_ = web.Close()
	}
	s.log.Info("stopped")
	if err := <-served; !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// schedule gives the scheduler a turn at each whole second.
func (s *Server) schedule(ctx context.Context, scheduler *scheduler) {
	for logged := ""; ctx.Err() == nil; {
		err := diag.Guard(func() error { return scheduler.tick(s.now()) })
		s.leading.Store(!scheduler.since.IsZero())
		if s.troubled.Store(err != nil); err == nil {
			logged = ""
		} else if err.Error() != logged {
			logged = err.Error()
			s.log.Error("the scheduler is in trouble", "error", err)
		}
		select {
		case <-ctx.Done():
		case <-s.wake:
		case <-time.After(time.Second - time.Duration(s.now().Nanosecond())):
		}
	}
}

// wakeAfter lets the next run in a queue start as soon as this one has ended.
func (s *Server) wakeAfter(run *Run) {
	go func() {
		<-run.done
		select {
		case s.wake <- struct{}{}:
		default:
		}
	}()
}

// report tells the webhook what no run's end would: of died and missed runs, and stale sources.
func (s *Server) report(ctx context.Context) {
	for pause, logged := reportEvery, ""; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		err := diag.Guard(func() error { return s.History.Report(ctx, s.now(), s.config.Options.Environ) })
		if err == nil || ctx.Err() != nil {
			pause, logged = reportEvery, ""
		} else if pause = reportPause; err.Error() != logged {
			logged = err.Error()
			s.log.Warn(logged)
		}
	}
}

// Types are those of the Config.
func (s *Server) Types() []nodes.Type { return s.config.Types }
