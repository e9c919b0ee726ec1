package xlsx

import (
	"archive/zip"
	"compress/flate"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/records"
)

// The places of the styles that every written workbook has.
const (
	plainStyle = iota
	headerStyle
	textStyle
	dateStyle
	timestampStyle
	_ // with a fraction
	timeStyle
	_          // with a fraction
	wholeStyle // and after it, one for each number of places
)

func numberStyle(field arrow.Field) int {
	if _, scale := records.PrecisionOf(field); field.Type.ID() != arrow.STRING && scale >= 0 && scale <= exactDigits {
		return wholeStyle + scale
	}
	return plainStyle
}

// styles gives text the format @, so that it stays text even when it is edited.
func styles() string {
	codes := []string{"yyyy-mm-dd", "yyyy-mm-dd hh:mm:ss", "yyyy-mm-dd hh:mm:ss.000", "hh:mm:ss", "hh:mm:ss.000", "0"}
	for places := 1; places <= exactDigits; places++ {
		codes = append(codes, "0."+strings.Repeat("0", places))
	}
	const firstOwnFormat, textFormat = 164, 49
	var formats, cells strings.Builder
	cell := func(format, font int) {
		fmt.Fprintf(&cells, `<xf numFmtId="%d" fontId="%d" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>`, format, font)
	}
	cell(0, 0)
	cell(textFormat, 1)
	cell(textFormat, 0)
	for i, code := range codes {
		fmt.Fprintf(&formats, `<numFmt numFmtId="%d" formatCode="%s"/>`, firstOwnFormat+i, code)
		cell(firstOwnFormat+i, 0)
	}
	return fmt.Sprintf(`<styleSheet xmlns="%s"><numFmts count="%d">%s</numFmts>`+
		`<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>`+
		`<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>`+
		`<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>`+
		`<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs><cellXfs count="%d">%s</cellXfs>`+
		`<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`,
		mainSchema, len(codes), &formats, dateStyle+len(codes), &cells)
}

const (
	schemas        = "http://schemas.openxmlformats.org/"
	mainSchema     = schemas + "spreadsheetml/2006/main"
	relationSchema = schemas + "officeDocument/2006/relationships"
)

// SheetHead is what comes before a sheet's rows.
func SheetHead(columns []*Column) []byte {
	head := fmt.Appendf(nil, `%s<worksheet xmlns="%s"><cols>`, xml.Header, mainSchema)
	for i, column := range columns {
		head = fmt.Appendf(head, `<col min="%d" max="%[1]d" width="%d" customWidth="1"/>`, i+1, column.width())
	}
	return append(head, "</cols><sheetData>"...)
}

// SheetTail ends a sheet.
const SheetTail = "</sheetData></worksheet>"

// CheckSheetName applies Excel's rules.
func CheckSheetName(name string) error {
	if utf8.RuneCountInString(name) > 31 || strings.ContainsAny(name, `\/?*[]:`) || strings.Trim(name, "'") != name {
		return fmt.Errorf(`%q cannot name a sheet: it may have 31 characters, none of \/?*[]: and no ' at either end`, name)
	}
	return nil
}

// Pack writes the workbook that has one sheet.
func Pack(out io.Writer, name string, sheet io.Reader) error {
	const kinds = "application/vnd.openxmlformats-"
	links := func(links ...string) string {
		text := `<Relationships xmlns="` + schemas + `package/2006/relationships">`
		for i := 0; i < len(links); i += 2 {
			text += fmt.Sprintf(`<Relationship Id="rId%d" Type="%s/%s" Target="%s"/>`, i/2+1, relationSchema, links[i], links[i+1])
		}
		return text + "</Relationships>"
	}
	parts := [][2]string{
		{"[Content_Types].xml", `<Types xmlns="` + schemas + `package/2006/content-types">` +
			`<Default Extension="rels" ContentType="` + kinds + `package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>` +
			`<Override PartName="/xl/workbook.xml" ContentType="` + kinds + `officedocument.spreadsheetml.sheet.main+xml"/>` +
			`<Override PartName="/xl/worksheets/sheet1.xml" ContentType="` + kinds + `officedocument.spreadsheetml.worksheet+xml"/>` +
			`<Override PartName="/xl/styles.xml" ContentType="` + kinds + `officedocument.spreadsheetml.styles+xml"/></Types>`},
		{"_rels/.rels", links("officeDocument", "xl/workbook.xml")},
		{"xl/workbook.xml", fmt.Sprintf(`<workbook xmlns="%s" xmlns:r="%s"><sheets><sheet name="%s" sheetId="1" r:id="rId1"/></sheets></workbook>`,
			mainSchema, relationSchema, appendEscaped(nil, []byte(name)))},
		{"xl/_rels/workbook.xml.rels", links("worksheet", "worksheets/sheet1.xml", "styles", "styles.xml")},
		{"xl/styles.xml", styles()},
	}
	archive := zip.NewWriter(out)
	archive.RegisterCompressor(zip.Deflate, func(out io.Writer) (io.WriteCloser, error) { return flate.NewWriter(out, flate.BestSpeed) })
	add := func(name string, content io.Reader) error {
		part, err := archive.Create(name)
		if err == nil {
			_, err = io.Copy(part, content)
		}
		return err
	}
	for _, part := range parts {
		if err := add(part[0], strings.NewReader(xml.Header+part[1])); err != nil {
			return err
		}
	}
	return errors.Join(add("xl/worksheets/sheet1.xml", sheet), archive.Close())
}
