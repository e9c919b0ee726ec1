// Package buckets opens the store at a local path or at the URL of a bucket in
// Amazon S3, Google Cloud Storage or Azure Blob Storage.
package buckets

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"

	"gocloud.dev/blob"

	"github.com/starflow-etl/starflow/internal/data/store"
)

// Opener opens stores, and holds their connections until it is closed.
type Opener struct {
	// Environ is the environment, as from os.Environ. Where neither it nor the
	// settings give credentials, each cloud's client looks in its usual places.
	Environ []string
	// TempDir is where copies of a bucket's files are kept. Empty means the system's.
	TempDir string
	// Settings, if set, returns a project's settings for a URL.
	Settings func(url string) (map[string]string, error)

	mu      sync.Mutex
	clients map[string]*blob.Bucket
	copies  string
	// conditional holds the clients whose servers are known to have conditional writes.
	conditional sync.Map
}

// Open returns the store at an absolute path or a URL.
func (o *Opener) Open(ctx context.Context, location string) (store.Store, error) {
	if !store.IsURL(location) {
		return store.Folder(location), nil
	}
	at, err := parseAddress(location)
	if err != nil {
		return nil, err
	}
	if o.Settings != nil {
		bare, _ := store.CutParameters(location)
		given, err := o.Settings(bare)
		if err != nil {
			return nil, err
		}
		for name, value := range given {
			at.settings.fill(canonical(name), value)
		}
	}
	client, err := o.client(ctx, at)
	if err != nil {
		return nil, fmt.Errorf("opening %s: %w", at.root, err)
	}
	imitatesS3 := strings.HasPrefix(at.root, "s3") && amazonEndpoint(at.settings, o.getenv) != ""
	return &bucket{client: client, root: at.root, prefix: at.key, opener: o, imitatesS3: imitatesS3}, nil
}

func (o *Opener) client(ctx context.Context, at address) (*blob.Bucket, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	id := fmt.Sprintf("%s %q", at.root, at.settings)
	if o.clients[id] == nil {
		// A client renews its credentials with this context, after the caller has gone.
		client, err := at.cloud.open(context.WithoutCancel(ctx), at.bucket, at.settings, o.getenv)
		if err != nil {
			return nil, err
		}
		if o.clients == nil {
			o.clients = map[string]*blob.Bucket{}
		}
		o.clients[id] = client
	}
	return o.clients[id], nil
}

// getenv returns the first of the names that has a value.
func (o *Opener) getenv(names ...string) (value string) {
	for _, name := range names {
		for _, setting := range o.Environ {
			if rest, ok := strings.CutPrefix(setting, name+"="); ok {
				value = rest
			}
		}
		if value != "" {
			break
		}
	}
	return value
}

// folderForCopy makes an empty folder, which Close removes.
func (o *Opener) folderForCopy() (_ string, err error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.copies == "" {
		if o.copies, err = os.MkdirTemp(o.TempDir, "starflow-copies-"); err != nil {
			return "", err
		}
	}
	return os.MkdirTemp(o.copies, "")
}

// Close ends the connections, and removes the copies.
func (o *Opener) Close() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	err := os.RemoveAll(o.copies)
	for _, client := range o.clients {
		err = errors.Join(err, client.Close())
	}
	o.clients, o.copies = nil, ""
	return err
}
