package flows

import (
	"context"
	"io"

	"github.com/starflow-etl/starflow/internal/data/store"
	"github.com/starflow-etl/starflow/internal/data/store/buckets"
	"github.com/starflow-etl/starflow/nodes"
)

type openerKey struct{}

// openStore opens a local path or a URL as the run's tenant sees it.
func (r *run) openStore(ctx context.Context, location string) (store.Store, error) {
	opener, err := r.shared.get(openerKey{}, func() (io.Closer, error) {
		return &buckets.Opener{Environ: r.options.Environ, TempDir: r.info.TempDir, Settings: r.bucketSettings}, nil
	})
	if err != nil {
		return nil, err
	}
	return opener.(*buckets.Opener).Open(ctx, r.flow.project.Mount(location))
}

// bucketSettings returns the project's settings for a URL, and masks its credentials.
func (r *run) bucketSettings(url string) (map[string]string, error) {
	settings, err := r.view.BucketSettings(url, r.base.Lookup)
	for name, value := range settings {
		if buckets.IsCredential(name) {
			r.masker.AddPassword(value)
		}
	}
	return settings, err
}

func (t *task) Store(ctx context.Context, path nodes.Path) (store.Store, error) {
	return t.pass.openStore(ctx, string(path))
}
