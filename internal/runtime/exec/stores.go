package exec

import (
	"context"
	"io"

	"github.com/starflow-etl/starflow/internal/data/store"
	"github.com/starflow-etl/starflow/internal/data/store/buckets"
	"github.com/starflow-etl/starflow/nodes"
)

type openerKey struct{}

// OpenStore opens a local path or a URL as the run's tenant sees it.
func (r *Run) OpenStore(ctx context.Context, location string) (store.Store, error) {
	opener, err := r.resources.get(openerKey{}, func() (io.Closer, error) {
		return &buckets.Opener{Environ: r.options.Environ, TempDir: r.info.TempDir, Settings: r.bucketSettings}, nil
	})
	if err != nil {
		return nil, err
	}
	return opener.(*buckets.Opener).Open(ctx, r.Flow.Project.Mount(location))
}

// bucketSettings returns the project's settings for a URL, and masks its credentials.
func (r *Run) bucketSettings(url string) (map[string]string, error) {
	settings, err := r.View.BucketSettings(url, r.Base.Lookup)
	for name, value := range settings {
		if buckets.IsCredential(name) {
			r.Masker.AddPassword(value)
		}
	}
	return settings, err
}

func (t *task) Store(ctx context.Context, path nodes.Path) (store.Store, error) {
	return t.pass.OpenStore(ctx, string(path))
}

func (t *task) Lake() (nodes.Path, error) {
	location, err := t.pass.Flow.Project.Lake(t.pass.vars.Lookup)
	return nodes.Path(location), err
}
