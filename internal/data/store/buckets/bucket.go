package buckets

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gocloud.dev/blob"

	"github.com/starflow-etl/starflow/internal/data/store"
)

// bucket is the store of the objects whose names start with a prefix.
type bucket struct {
	client *blob.Bucket
	// root is the bucket's URL. The prefix has no slash at either end.
	root, prefix string
	opener       *Opener
	imitatesS3   bool
}

// name is an object's name in the whole bucket.
func (b *bucket) name(key string) string { return strings.Trim(b.prefix+"/"+key, "/") }

func (b *bucket) Location(key string) string {
	return strings.TrimSuffix(b.root+"/"+b.name(key), "/")
}

func (b *bucket) Sub(folder string) store.Store {
	sub := *b
	sub.prefix = b.name(folder)
	return &sub
}

func (b *bucket) List(ctx context.Context, folder string) ([]store.Object, error) {
	return b.list(ctx, folder, "")
}

func (b *bucket) Children(ctx context.Context, folder string) ([]store.Object, error) {
	return b.list(ctx, folder, "/")
}

func (b *bucket) list(ctx context.Context, folder, delimiter string) ([]store.Object, error) {
	var objects []store.Object
	folders := map[string]bool{}
	listing := b.client.List(&blob.ListOptions{Prefix: strings.TrimPrefix(b.name(folder)+"/", "/"), Delimiter: delimiter})
	for {
		found, err := listing.Next(ctx)
		if err == io.EOF { //nolint:errorlint // a wrapped one is a broken connection
			break
		} else if err != nil {
			return nil, fmt.Errorf("listing %s: %s", b.Location(folder), describe(err))
		}
		key := strings.TrimPrefix(found.Key, strings.TrimPrefix(b.prefix+"/", "/"))
		for i, c := range key {
			if c == '/' {
				folders[key[:i]] = true
			}
		}
		object := store.Object{Key: strings.TrimSuffix(key, "/"), Size: found.Size, Modified: found.ModTime, IsFolder: found.IsDir || isAzureFolder(found)}
		if object.IsFolder && delimiter != "" || !object.IsFolder && !strings.HasSuffix(found.Key, "/") {
			objects = append(objects, object)
		}
	}
	// Some tools stand an empty object in a folder's place.
	objects = slices.DeleteFunc(objects, func(o store.Object) bool { return !o.IsFolder && o.Size == 0 && folders[o.Key] })
	slices.SortFunc(objects, func(a, b store.Object) int { return strings.Compare(a.Key, b.Key) })
	return slices.CompactFunc(objects, func(a, b store.Object) bool { return a.Key == b.Key && a.IsFolder == b.IsFolder }), nil
}

func (b *bucket) Stat(ctx context.Context, key string) (store.Object, error) {
	if b.name(key) == "" {
		return store.Object{}, &fs.PathError{Op: "reading", Path: b.root, Err: fs.ErrNotExist}
	}
	found, err := b.client.Attributes(ctx, b.name(key))
	if err != nil {
		return store.Object{}, b.failure("reading", key, err)
	}
	if strings.EqualFold(found.Metadata[azureFolderMark], "true") {
		return store.Object{}, &fs.PathError{Op: "reading", Path: b.Location(key), Err: fs.ErrNotExist}
	}
	return store.Object{Key: key, Size: found.Size, Modified: found.ModTime}, nil
}

func (b *bucket) Open(ctx context.Context, key string, offset, length int64) (io.ReadCloser, error) {
	content, err := b.client.NewRangeReader(ctx, b.name(key), offset, max(length, -1), nil)
	if err != nil {
		return nil, b.failure("reading", key, err)
	}
	return content, nil
}

func (b *bucket) Local(ctx context.Context, key string) (string, error) {
	content, err := b.Open(ctx, key, 0, -1)
	if err != nil {
		return "", err
	}
	defer content.Close()
	folder, err := b.opener.folderForCopy()
	if err != nil {
		return "", err
	}
	within := key
	if key == "" {
		within = filepath.Base(b.prefix)
	}
	path := filepath.Join(folder, filepath.Clean("/"+within))
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	local, err := os.Create(path)
	if err != nil {
		return "", err
	}
	_, err = io.Copy(local, content)
	return path, b.failure("copying", key, errors.Join(err, local.Close()))
}

func (b *bucket) Put(ctx context.Context, key string, content io.Reader) error {
	return b.failure("writing", key, b.put(ctx, key, content, false))
}

// partBytes is the size of each request of a large upload. S3 allows 10,000 of them.
const partBytes = 16 << 20

func (b *bucket) put(ctx context.Context, key string, content io.Reader, ifAbsent bool) error {
	ctx, abandon := context.WithCancel(ctx)
	defer abandon()
	options := &blob.WriterOptions{ContentType: "application/octet-stream", IfNotExist: ifAbsent, BufferSize: partBytes, MaxConcurrency: 2}
	writer, err := b.client.NewWriter(ctx, b.name(key), options)
	if err != nil {
		return err
	}
	if _, err = io.Copy(writer, content); err != nil {
		abandon() // or closing would publish the part that was written
		_ = writer.Close()
		return err
	}
	return writer.Close()
}

func (b *bucket) Move(ctx context.Context, key, path string) error {
	content, err := os.Open(path)
	if err != nil {
		return err
	}
	if err := errors.Join(b.Put(ctx, key, content), content.Close()); err != nil {
		return err
	}
	return os.Remove(path)
}

func (b *bucket) Delete(ctx context.Context, key string) error {
	if err := b.failure("deleting", key, b.client.Delete(ctx, b.name(key))); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
