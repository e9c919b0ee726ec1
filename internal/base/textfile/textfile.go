// Package textfile reads the files that people write: flows, scripts, queries and settings.
package textfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize bounds one file.
const MaxSize = 8 << 20

// Read returns the text of a file.
func Read(path string) (string, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("there is no file %s", path)
	} else if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := io.ReadAll(transform.NewReader(io.LimitReader(file, MaxSize+1), unicode.BOMOverride(transform.Nop)))
	if len(text) > MaxSize {
		return "", fmt.Errorf("%s is over the limit of %d MiB", path, MaxSize>>20)
	}
	return string(text), err
}
