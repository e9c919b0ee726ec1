package formats

import (
	"cmp"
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

	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/store"
)

// WriteOptions say how files are spelled.
type WriteOptions struct {
	// These are for CSV, and NoHeader also for xlsx.
	Delimiter, Decimal          string
	NoHeader, BOM, KeepFormulas bool
	// Sheet names a workbook's one sheet.
	Sheet string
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
// hidden folder on the target's file system or, for a bucket, in the run's
// temporary folder. Abort must be called in the end.
type Pending struct {
	Target
	env      Env
	isFolder bool
	existed  bool
	aside    string
	// bucket is the target's store, if it is not on this machine.
	bucket store.Store
	// base is the file that the rows were appended to, if any.
	base fs.FileInfo
}

// Begin checks the target, and makes the folder to write in.
func Begin(ctx context.Context, env Env, target Target) (*Pending, error) {
	p := &Pending{Target: target, env: env}
	begin := p.beginHere
	if store.IsURL(p.Path) {
		begin = func() error { return p.beginUpload(ctx) }
	}
	if err := cmp.Or(begin(), p.checkFile()); err != nil {
		p.Abort()
		return nil, err
	}
	return p, nil
}

func (p *Pending) beginHere() error {
	if real, err := filepath.EvalSymlinks(p.Path); err == nil {
		p.Path = real
	}
	info, err := os.Stat(p.Path)
	p.existed = err == nil
	p.isFolder = len(p.PartitionBy) > 0 || p.existed && info.IsDir() || !p.existed && filepath.Ext(p.Path) == ""
	switch {
	case !p.existed && !errors.Is(err, fs.ErrNotExist):
		return err
	case p.existed && !info.IsDir() && !info.Mode().IsRegular():
		return fmt.Errorf("%s is neither an ordinary file nor a folder", p.Path)
	case p.existed && p.isFolder && !info.IsDir():
		return fmt.Errorf("%s is a file, and partition_by writes a folder", p.Path)
	}
	if err := p.checkFolder(); err != nil {
		return err
	}
	// Folders that are missing are made at the commit, so that a failure leaves none.
	parent := filepath.Dir(p.Path)
	for _, err := os.Stat(parent); err != nil && parent != filepath.Dir(parent); _, err = os.Stat(parent) {
		parent = filepath.Dir(parent)
	}
	if p.aside, err = os.MkdirTemp(parent, ".starflow-"); err != nil {
		return fmt.Errorf("cannot write beside %s: %w", p.Path, err)
	}
	return nil
}

// checkFile refuses what cannot be done to a single file.
func (p *Pending) checkFile() error {
	switch {
	case p.isFolder:
	case isGzip(p.Path) && (p.Format == Parquet || p.Format == XLSX):
		return fmt.Errorf("%s is compressed within, and its name may not end in .gz", p.Format)
	case p.Format != Parquet && p.Options.Compression == "gzip" && !isGzip(p.Path):
		return fmt.Errorf("a compressed file's name must end in .gz: %s", p.Path)
	case p.Append && isGzip(p.Path):
		return errors.New("a .gz file cannot be appended to\nappend to a folder, with the option compression: gzip")
	case p.Append && p.Format == XLSX:
		return errors.New("a workbook cannot be appended to\nappend to a folder, which is a path with no extension")
	}
	return nil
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
		}
		if err := p.checkEntry(entry.Name(), entry.IsDir(), path); err != nil || !p.Append || !entry.IsDir() {
			return err
		}
		return filepath.SkipDir
	})
}

// checkEntry vets one name in the target folder.
func (p *Pending) checkEntry(name string, isFolder bool, path string) error {
	switch {
	case name == "_delta_log":
		return fmt.Errorf("%s is a Delta table, and cannot be written as %s", p.Path, p.Format)
	case p.Append, isFolder && strings.Contains(name, "="):
		return nil
	case !isFolder && (strings.HasPrefix(strings.TrimPrefix(name, "."), "part-") || slices.Contains([]string{"_SUCCESS", "._SUCCESS.crc", ".DS_Store", overwriteMark}, name)):
		return nil
	}
	return fmt.Errorf("overwriting the folder %s would delete %s, which is not one of its part files\nwrite to a folder of its own, or name a file", p.Path, path)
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
	if err != nil || count > 0 || !p.isFolder {
		return count, err
	} else if p.Append && p.existed { // and an empty file would be of no use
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
