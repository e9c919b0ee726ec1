package database

import (
	"context"
	"io"
	"strings"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
)

// gate bounds the source connections of a whole run, in all and for each server.
type gate struct {
	all     *semaphore.Weighted
	perHost int64
	hosts   sync.Map // server → *semaphore.Weighted
}

func gateOf(task builtin.Task) *gate {
	type key struct{}
	shared, _ := task.Shared(key{}, func() (io.Closer, error) {
		limits := task.Limits()
		return &gate{all: semaphore.NewWeighted(int64(limits.Connections)), perHost: int64(limits.ConnectionsPerHost)}, nil
	})
	return shared.(*gate)
}

func (*gate) Close() error { return nil }

// enter waits for room for one connection.
func (g *gate) enter(ctx context.Context, config connstr.Config) (leave func(), err error) {
	server := config.Database // a file is its own server
	if len(config.Hosts) > 0 {
		server = strings.ToLower(config.Hosts[0].String())
	}
	stored, _ := g.hosts.LoadOrStore(server, semaphore.NewWeighted(g.perHost))
	host := stored.(*semaphore.Weighted)
	if err := host.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	if err := g.all.Acquire(ctx, 1); err != nil {
		host.Release(1)
		return nil, err
	}
	return func() {
		g.all.Release(1)
		host.Release(1)
	}, nil
}
