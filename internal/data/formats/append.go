package formats

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// combined is the file of the old rows and then the new.
func (p *Pending) combined() string { return filepath.Join(p.aside, "combined") }

// combine appends to a copy of the target, so that a crash leaves no half row in it.
func (p *Pending) combine(ctx context.Context) (err error) {
	if p.base, err = os.Stat(p.Path); errors.Is(err, fs.ErrNotExist) || err == nil && p.base.Size() == 0 {
		p.base = nil
		return nil
	} else if err != nil {
		return err
	}
	added := filepath.Join(p.staged(), filepath.Base(p.Path))
	if p.Format == Parquet {
		rows, err := readParquet(ctx, p.env, []file{{path: p.Path}, {path: added}}, ReadOptions{})
		if err != nil {
			return fmt.Errorf("appending to %s: %w", p.Path, err)
		}
		defer rows.Release()
		_, err = writeParquet(ctx, p.env, rows, p.aside, filepath.Base(p.combined()), nil, p.Options)
		return err
	}
	old, err := os.Open(p.Path)
	if err != nil {
		return err
	}
	defer old.Close()
	recent, err := os.Open(added)
	if err != nil {
		return err
	}
	defer recent.Close()
	whole, err := p.splice(io.NewSectionReader(old, 0, p.base.Size()), bufio.NewReader(recent))
	if err != nil {
		return fmt.Errorf("appending to %s: %w", p.Path, err)
	}
	out, err := os.Create(p.combined())
	if err != nil {
		return err
	}
	_, err = io.Copy(out, whole)
	return errors.Join(err, out.Close())
}

// splice joins two text files into one of the same format.
func (p *Pending) splice(old *io.SectionReader, recent *bufio.Reader) (io.Reader, error) {
	end := make([]byte, min(old.Size(), 4096))
	if _, err := old.ReadAt(end, old.Size()-int64(len(end))); err != nil {
		return nil, err
	}
	if p.Format == JSON {
		return spliceArrays(old, end, recent)
	}
	if mark, _ := recent.Peek(3); string(mark) == "\uFEFF" {
		_, _ = recent.Discard(len(mark)) // they were just peeked
	}
	if p.Format == CSV && !p.Options.NoHeader {
		header, err := readHeader(recent)
		if err != nil {
			return nil, err
		}
		if existing, _ := readHeader(bufio.NewReader(io.NewSectionReader(old, 0, old.Size()))); existing != header {
			return nil, fmt.Errorf("its header is %.200q, and that of the new rows is %.200q\n"+
				"select the same columns in the same order, or append to a folder", existing, header)
		}
	}
	if end[len(end)-1] == '\n' {
		return io.MultiReader(old, recent), nil
	}
	return io.MultiReader(old, strings.NewReader("\n"), recent), nil
}

// readHeader returns the first row, without its quotes.
func readHeader(text *bufio.Reader) (header string, err error) {
	for quotes := 0; err == nil && (header == "" || quotes%2 == 1); {
		var line string
		line, err = text.ReadString('\n')
		header, quotes = header+line, quotes+strings.Count(line, `"`)
	}
	return strings.ReplaceAll(strings.Trim(header, "\uFEFF\r\n"), `"`, ""), err
}

// spliceArrays joins two JSON arrays, given the end of the first.
func spliceArrays(old *io.SectionReader, end []byte, recent *bufio.Reader) (io.Reader, error) {
	items, closed := bytes.CutSuffix(bytes.TrimRight(end, " \t\r\n"), []byte("]"))
	if !closed {
		return nil, errors.New("it is not a JSON array; use format: jsonl for a file with one object on each line")
	}
	items = bytes.TrimRight(items, " \t\r\n")
	if _, err := recent.Discard(len("[")); err != nil {
		return nil, err
	}
	comma := ","
	if next, _ := recent.Peek(2); string(next) == "\n]" || bytes.HasSuffix(items, []byte("[")) {
		comma = ""
	}
	return io.MultiReader(io.LimitReader(old, old.Size()-int64(len(end)-len(items))), strings.NewReader(comma), recent), nil
}
