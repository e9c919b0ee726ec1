// Package store keeps files in a local folder or in a bucket, behind one
// interface. The clouds' clients are in package buckets, which opens both kinds.
package store

import (
	"context"
	"io"
	"time"
)

// Store is a folder that need not exist yet. A key is a path within it, with
// forward slashes; "" is the store's own location, which may be a file. It is
// safe for concurrent use. A missing file's error is [io/fs.ErrNotExist].
type Store interface {
	// Location is a key's absolute path, or its URL with no parameters.
	Location(key string) string
	// Sub returns the store of a folder within this one.
	Sub(folder string) Store

	// List returns the files at any depth below a folder, in the order of their
	// keys. A missing folder has none.
	List(ctx context.Context, folder string) ([]Object, error)
	// Children returns the files and folders directly in a folder, likewise.
	Children(ctx context.Context, folder string) ([]Object, error)
	// Stat describes a file. A folder is not one.
	Stat(ctx context.Context, key string) (Object, error)
	// Open reads length bytes from offset on or, if length is negative, all the rest.
	Open(ctx context.Context, key string, offset, length int64) (io.ReadCloser, error)
	// Local returns the path of the file or of a copy, which ends in the key, lasts
	// until the store's opener is closed and must not be changed. Each call copies anew.
	Local(ctx context.Context, key string) (string, error)

	// Put writes a file, which shows whole and durable or not at all.
	Put(ctx context.Context, key string, content io.Reader) error
	// PutIfAbsent is Put, but fails with [io/fs.ErrExist] if the key is taken. Of
	// several writers, on any machines, one wins. A bucket's client repeats a
	// request whose reply was lost, so what took the key may be this very content.
	PutIfAbsent(ctx context.Context, key string, content io.Reader) error
	// Move is Put from a local file, which is gone afterwards.
	Move(ctx context.Context, key, path string) error
	// Delete removes a file, if it exists.
	Delete(ctx context.Context, key string) error
}

// Object is a file or, from Children, a folder.
type Object struct {
	// Key is relative to the store, and not to the folder that was listed.
	Key      string
	Size     int64
	Modified time.Time
	IsFolder bool
}

// ReadAll returns a file's content.
func ReadAll(ctx context.Context, s Store, key string) ([]byte, error) {
	content, err := s.Open(ctx, key, 0, -1)
	if err != nil {
		return nil, err
	}
	defer content.Close()
	return io.ReadAll(content)
}
