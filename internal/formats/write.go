package formats

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/engine"
)

// WriteOptions say how files are spelled.
type WriteOptions struct {
	// These are for CSV.
	Delimiter, Decimal          string
	NoHeader, BOM, KeepFormulas bool
	// Compression is a codec of Parquet's, or "none". For text it may be "gzip".
	Compression string
}

// Target is where rows go. A path with an extension is one file, unless it is
// partitioned or a folder already; any other is a folder of part files.
type Target struct {
	Format      Format
	Path        string
	Append      bool
	PartitionBy []string
	Options     WriteOptions
	// Now names the part files, so that they sort in the order of their runs.
	Now time.Time
}

// Pending is a write that does not show before Commit. Its files wait in a
// hidden folder on the target's file system. Abort must be called in the end.
type Pending struct {
	Target
	env      Env
	isFolder bool
	aside    string
	// base is the file that the rows were appended to, if any.
	base fs.FileInfo
}

// Begin checks the target, and makes the folder to write in.
func Begin(env Env, target Target) (*Pending, error) {
	p := &Pending{Target: target, env: env}
	if real, err := filepath.EvalSymlinks(p.Path); err == nil {
		p.Path = real
	}
	info, err := os.Stat(p.Path)
	exists := err == nil
	p.isFolder = len(p.PartitionBy) > 0 || exists && info.IsDir() || !exists && filepath.Ext(p.Path) == ""
	switch {
	case !exists && !errors.Is(err, fs.ErrNotExist):
		return nil, err
	case exists && !info.IsDir() && !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is neither an ordinary file nor a folder", p.Path)
	case exists && p.isFolder && !info.IsDir():
		return nil, fmt.Errorf("%s is a file, and partition_by writes a folder", p.Path)
	case !p.isFolder && p.Format != Parquet && p.Options.Compression == "gzip" && !isGzip(p.Path):
		return nil, fmt.Errorf("a compressed file's name must end in .gz: %s", p.Path)
	case !p.isFolder && p.Append && isGzip(p.Path):
		return nil, errors.New("a .gz file cannot be appended to\nappend to a folder, with the option compression: gzip")
	}
	if err := p.checkFolder(); err != nil {
		return nil, err
	}
	// Folders that are missing are made at the commit, so that a failure leaves none.
	parent := filepath.Dir(p.Path)
	for _, err := os.Stat(parent); err != nil && parent != filepath.Dir(parent); _, err = os.Stat(parent) {
		parent = filepath.Dir(parent)
	}
	if p.aside, err = os.MkdirTemp(parent, ".starflow-"); err != nil {
		return nil, fmt.Errorf("cannot write beside %s: %w", p.Path, err)
	}
	return p, nil
}

// checkFolder refuses to overwrite a folder that holds more than a table's files.
func (p *Pending) checkFolder() error {
	if !p.isFolder {
		return nil
	}
	return filepath.WalkDir(p.Path, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist) || path == p.Path && err == nil:
			return nil
		case err != nil:
			return err
		case entry.Name() == "_delta_log":
			return fmt.Errorf("%s is a Delta table, and cannot be written as %s", p.Path, p.Format)
		case p.Append && entry.IsDir():
			return filepath.SkipDir
		case p.Append, entry.IsDir() && strings.Contains(entry.Name(), "="):
			return nil
		case !entry.IsDir() && (strings.HasPrefix(strings.TrimPrefix(entry.Name(), "."), "part-") || slices.Contains([]string{"_SUCCESS", "._SUCCESS.crc", ".DS_Store"}, entry.Name())):
			return nil
		}
		return fmt.Errorf("overwriting the folder %s would delete %s, which is not one of its part files\nwrite to a folder of its own, or name a file", p.Path, path)
	})
}

// staged is the folder of what Write wrote.
func (p *Pending) staged() string { return filepath.Join(p.aside, "new") }

// Write writes all the rows, once, and returns their number.
func (p *Pending) Write(ctx context.Context, rows array.RecordReader) (int64, error) {
	partitionBy, err := partitionColumns(rows.Schema(), p.PartitionBy)
	if err != nil {
		return 0, err
	}
	name := filepath.Base(p.Path)
	if p.isFolder {
		name = fmt.Sprintf("part-%s-%s.%s", p.Now.UTC().Format("20060102T150405.000Z"), strings.ToLower(rand.Text()[:12]), p.Format)
		if p.Format != Parquet && p.Options.Compression == "gzip" {
			name += ".gz"
		}
	}
	write := func(rows array.RecordReader, partitionBy []string) (int64, error) {
		if err := os.MkdirAll(p.staged(), 0o777); err != nil {
			return 0, err
		}
		if p.Format == Parquet {
			return writeParquet(ctx, p.env, rows, p.staged(), name, partitionBy, p.Options)
		}
		return writeText(ctx, p.env, p.Format, rows, p.staged(), name, partitionBy, p.Options)
	}
	count, err := write(rows, partitionBy)
	if _, absent := os.Stat(p.Path); err != nil || count > 0 || !p.isFolder {
		return count, err
	} else if p.Append && absent == nil { // and an empty file would be of no use
		return 0, errors.Join(os.RemoveAll(p.staged()), os.Mkdir(p.staged(), 0o777))
	} else if len(partitionBy) > 0 { // and only a file can keep the columns
		return write(&stream{schema: rows.Schema()}, nil)
	}
	return 0, nil
}

// partitionColumns returns the names as the schema spells them.
func partitionColumns(schema *arrow.Schema, names []string) (columns []string, err error) {
	for _, name := range names {
		index, err := engine.Find(schema, name)
		if err != nil {
			return nil, fmt.Errorf("partition_by: %w", err)
		}
		field := schema.Field(index)
		if _, nested := field.Type.(arrow.NestedType); nested || slices.Contains(columns, field.Name) {
			return nil, fmt.Errorf("partition_by: column %q is nested, or is named twice", name)
		}
		columns = append(columns, field.Name)
	}
	if len(columns) > 0 && len(columns) == schema.NumFields() {
		return nil, errors.New("partition_by names every column, which leaves none for the files")
	}
	return columns, nil
}

// Abort removes what was not committed.
func (p *Pending) Abort() { _ = os.RemoveAll(p.aside) }
