package formats

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// file is a file to read, with the partitions that its folders name.
type file struct {
	path       string
	partitions []partition
}

// name is how messages call the file.
func (f file) name() string {
	parts := strings.Split(f.path, string(filepath.Separator))
	return filepath.Join(parts[max(0, len(parts)-1-len(f.partitions)):]...)
}

func (f file) isEmpty() bool {
	info, err := os.Stat(f.path)
	return err == nil && info.Size() == 0
}

func encodingNamed(name string) (encoding.Encoding, error) {
	if name == "" {
		return encoding.Nop, nil
	}
	named, err := htmlindex.Get(strings.Replace(strings.ToLower(name), "latin-", "latin", 1))
	if err != nil {
		return nil, fmt.Errorf("unknown encoding %q; try windows-1252, latin1, utf-16le or utf-8", name)
	}
	if named == unicode.UTF8 { // whose decoder would replace bad bytes
		return encoding.Nop, nil
	}
	return named, nil
}

// openText opens a file as UTF-8 text, with no byte order mark.
func openText(path, encodingName string) (io.ReadCloser, error) {
	named, err := encodingNamed(encodingName)
	if err != nil {
		return nil, err
	}
	handle, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	var raw io.Reader = handle
	var magic [2]byte
	if _, _ = handle.ReadAt(magic[:], 0); magic == [2]byte{0x1f, 0x8b} { // a bucket may have unpacked a .gz on the way
		if raw, err = gzip.NewReader(handle); err != nil {
			return nil, errors.Join(fmt.Errorf("%s: %w", path, err), handle.Close())
		}
	}
	return struct {
		io.Reader
		io.Closer
	}{transform.NewReader(raw, unicode.BOMOverride(named.NewDecoder())), handle}, nil
}

const notUTF8 = "the text is not UTF-8\nset the option encoding, such as windows-1252"
