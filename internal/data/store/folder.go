package store

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// Folder is the store of a local folder, given by its absolute path.
type Folder string

// unfinished starts the name of a file that is still being written.
const unfinished = ".starflow-"

func (f Folder) Location(key string) string { return filepath.Join(string(f), filepath.FromSlash(key)) }

func (f Folder) Sub(folder string) Store { return Folder(f.Location(folder)) }

func (f Folder) List(ctx context.Context, folder string) ([]Object, error) {
	children, err := f.Children(ctx, folder)
	if err != nil {
		return nil, err
	}
	var files []Object
	for _, child := range children {
		below := []Object{child}
		if child.IsFolder {
			if below, err = f.List(ctx, child.Key); err != nil {
				return nil, err
			}
		}
		files = append(files, below...)
	}
	slices.SortFunc(files, func(a, b Object) int { return strings.Compare(a.Key, b.Key) })
	return files, nil
}

func (f Folder) Children(ctx context.Context, folder string) ([]Object, error) {
	entries, err := os.ReadDir(f.Location(folder))
	if err != nil && !isMissing(err) {
		return nil, err
	}
	var children []Object
	for _, entry := range entries {
		key := path.Join(folder, entry.Name())
		switch info, err := os.Stat(f.Location(key)); {
		case isMissing(err), strings.HasPrefix(entry.Name(), unfinished):
		case err != nil:
			return nil, err
		default:
			children = append(children, Object{Key: key, Size: info.Size(), Modified: info.ModTime(), IsFolder: info.IsDir()})
		}
	}
	return children, ctx.Err()
}

func isMissing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

func (f Folder) Stat(_ context.Context, key string) (Object, error) {
	info, err := os.Stat(f.Location(key))
	if isMissing(err) || err == nil && info.IsDir() {
		err = &fs.PathError{Op: "stat", Path: f.Location(key), Err: fs.ErrNotExist}
	}
	if err != nil {
		return Object{}, err
	}
	return Object{Key: key, Size: info.Size(), Modified: info.ModTime()}, nil
}

func (f Folder) Open(ctx context.Context, key string, offset, length int64) (io.ReadCloser, error) {
	if err := CheckRead(ctx, f.Location(key)); err != nil {
		return nil, err
	}
	handle, err := os.Open(f.Location(key))
	if err != nil {
		return nil, err
	}
	if length < 0 {
		length = math.MaxInt64
	}
	return struct {
		io.Reader
		io.Closer
	}{io.NewSectionReader(handle, offset, length), handle}, nil
}

func (f Folder) Local(ctx context.Context, key string) (string, error) {
	if err := CheckRead(ctx, f.Location(key)); err != nil {
		return "", err
	}
	_, err := f.Stat(ctx, key)
	return f.Location(key), err
}

func (f Folder) Put(_ context.Context, key string, content io.Reader) error {
	return write(f.Location(key), content, os.Rename)
}

// PutIfAbsent makes a hard link, which unlike a rename fails if the name is taken.
func (f Folder) PutIfAbsent(_ context.Context, key string, content io.Reader) error {
	return write(f.Location(key), content, os.Link)
}

func (f Folder) Move(ctx context.Context, key, path string) error {
	source, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer source.Close()
	target := f.Location(key)
	if err := errors.Join(source.Sync(), os.MkdirAll(filepath.Dir(target), 0o777)); err != nil {
		return err
	}
	if os.Rename(path, target) == nil {
		SyncFolder(filepath.Dir(target))
		return nil
	}
	if err := f.Put(ctx, key, source); err != nil { // as it is on another file system
		return err
	}
	_ = source.Close()
	return os.Remove(path)
}

func (f Folder) Delete(_ context.Context, key string) error {
	if err := os.Remove(f.Location(key)); !isMissing(err) {
		return err
	}
	return nil
}

// write puts the content on the disk beside the target, and has publish name it.
func write(target string, content io.Reader, publish func(from, to string) error) error {
	folder := filepath.Dir(target)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	aside, err := os.OpenFile(filepath.Join(folder, unfinished+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer SyncFolder(folder)
	defer os.Remove(aside.Name())
	_, err = io.Copy(aside, content)
	if err := errors.Join(err, aside.Sync(), aside.Close()); err != nil {
		return err
	}
	return publish(aside.Name(), target)
}

// SyncFolder makes a folder's names durable, on the systems that can.
func SyncFolder(path string) {
	if handle, err := os.Open(path); err == nil {
		_, _ = handle.Sync(), handle.Close()
	}
}
