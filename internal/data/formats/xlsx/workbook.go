// Package xlsx streams the cells of an Excel workbook, and spells those of a new one.
//
// It reads the XML itself because a cell's type and number format decide what
// it means, and excelize gives those only for a sheet that is all in memory.
package xlsx

import (
	"archive/zip"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/units"
)

// Excel's limits.
const (
	MaxRows    = 1 << 20
	MaxColumns = 1 << 14
	maxText    = 1<<15 - 1
)

// A part may swell maxSwelling times, where real ones swell up to about fifty.
// Small parts are let off, and those that are held in memory have a limit too.
const (
	maxSwelling = 200
	smallPart   = 16 << 20
	maxHeldPart = 512 << 20
)

// Workbook is an open file.
type Workbook struct {
	// Sheets are in the order of their tabs.
	Sheets []Sheet

	archive  *zip.ReadCloser
	size     uint64
	from1904 bool
	texts    []string
	styles   []style
}

// Sheet is one tab of cells.
type Sheet struct {
	Name   string
	Hidden bool
	part   string
}

// Open reads all but the sheets. The caller closes the workbook.
func Open(file string) (*Workbook, error) {
	info, err := os.Stat(file)
	if err != nil {
		return nil, err
	}
	archive, err := zip.OpenReader(file)
	if errors.Is(err, zip.ErrFormat) {
		return nil, errors.New("it is not an xlsx workbook\nif it is an old .xls file or has a password, save it again as plain xlsx; if it is text, set format: csv")
	} else if err != nil {
		return nil, err
	}
	w := &Workbook{archive: archive, size: uint64(info.Size())}
	if err := w.load(); err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return w, nil
}

// Close closes the file.
func (w *Workbook) Close() error { return w.archive.Close() }

func (w *Workbook) load() error {
	root, err := w.relations("")
	if err != nil {
		return err
	}
	main := root.ofType("officeDocument")
	var book struct {
		Properties struct {
			From1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Sheets []struct {
			Name  string `xml:"name,attr"`
			State string `xml:"state,attr"`
			ID    string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	if err := w.decode(main, &book); err != nil {
		return err
	}
	parts, err := w.relations(main)
	if err != nil {
		return err
	}
	w.from1904 = book.Properties.From1904
	for _, sheet := range book.Sheets {
		if at := slices.IndexFunc(parts, func(r relation) bool { return r.ID == sheet.ID && r.is("worksheet") }); at >= 0 {
			w.Sheets = append(w.Sheets, Sheet{sheet.Name, sheet.State != "" && sheet.State != "visible", parts[at].Target})
		}
	}
	if len(w.Sheets) == 0 {
		return errors.New("the workbook has no sheet of cells")
	}
	return cmp.Or(w.loadStyles(parts.ofType("styles")), w.loadTexts(parts.ofType("sharedStrings")))
}

// Find returns a sheet by its name in any letter case, or by its place from 1.
// With no name it is the first that is not hidden.
func (w *Workbook) Find(name string) (Sheet, error) {
	var names []string
	for _, sheet := range w.Sheets {
		if name == "" && !sheet.Hidden || strings.EqualFold(strings.TrimSpace(sheet.Name), strings.TrimSpace(name)) {
			return sheet, nil
		}
		names = append(names, strconv.Quote(sheet.Name))
	}
	if place, err := strconv.Atoi(cmp.Or(name, "1")); err == nil && place >= 1 && place <= len(w.Sheets) {
		return w.Sheets[place-1], nil
	}
	return Sheet{}, fmt.Errorf("there is no sheet %q\nthe sheets are %s", name, units.Names(names))
}

// relation is a link from one part of the archive to another.
type relation struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:",attr"`
	Target string `xml:",attr"`
}

func (r relation) is(kind string) bool { return path.Base(r.Type) == kind }

type relations []relation

func (all relations) ofType(kind string) (part string) {
	if at := slices.IndexFunc(all, func(r relation) bool { return r.is(kind) }); at >= 0 {
		return all[at].Target
	}
	return ""
}

// relations returns a part's links, with their targets as names in the archive.
func (w *Workbook) relations(part string) (relations, error) {
	var found struct{ Relationship relations }
	folder, name := path.Split(part)
	err := w.decode(folder+"_rels/"+name+".rels", &found)
	for i, r := range found.Relationship {
		if !strings.HasPrefix(r.Target, "/") {
			r.Target = path.Join(folder, r.Target)
		}
		found.Relationship[i].Target = strings.TrimPrefix(r.Target, "/")
	}
	return found.Relationship, err
}

// open trusts a part's stated size, since package zip fails on reading more.
func (w *Workbook) open(part string, limit uint64) (io.ReadCloser, error) {
	at := slices.IndexFunc(w.archive.File, func(f *zip.File) bool { return strings.EqualFold(strings.ReplaceAll(f.Name, `\`, "/"), part) })
	if at < 0 {
		return nil, fmt.Errorf("it is not an xlsx workbook, as it has no part %q", part)
	}
	f := w.archive.File[at]
	if size := f.UncompressedSize64; size > limit {
		return nil, fmt.Errorf("its part %s unpacks to more than %d MiB\nsave the sheet as CSV", part, limit>>20)
	} else if size > smallPart && size/maxSwelling > min(f.CompressedSize64, w.size) {
		return nil, fmt.Errorf("its part %s unpacks to more than %d times its size, as no real workbook's does", part, maxSwelling)
	}
	return f.Open()
}

func (w *Workbook) decode(part string, into any) error {
	content, err := w.open(part, 4*smallPart)
	if err != nil {
		return err
	}
	defer content.Close()
	if err := xml.NewDecoder(content).Decode(into); err != nil {
		return fmt.Errorf("its part %s is damaged: %w", part, err)
	}
	return nil
}

// loadTexts reads the texts that cells refer to by number.
func (w *Workbook) loadTexts(part string) error {
	if part == "" {
		return nil
	}
	content, err := w.open(part, maxHeldPart)
	if err != nil {
		return err
	}
	defer content.Close()
	var text []byte
	for in := xml.NewDecoder(content); ; {
		token, err := in.RawToken()
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == "si" {
			text, _, err = readText(in, text[:0], "si")
			w.texts = append(w.texts, string(unescape(text)))
		} else if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("its part %s is damaged: %w", part, err)
		}
	}
}
