package host

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py/interp"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

// notebook is what matters here of Jupyter's format, version 4.
type notebook struct {
	Metadata struct {
		Kernel struct{ Language string } `json:"kernelspec"`
		Code   struct{ Name string }     `json:"language_info"`
	}
	Cells []struct {
		Type   string `json:"cell_type"`
		Source cellText
	}
}

// cellText is saved as one text, or as a list of its lines.
type cellText string

func (text *cellText) UnmarshalJSON(data []byte) error {
	var lines []string
	if json.Unmarshal(data, &lines) != nil {
		return json.Unmarshal(data, (*string)(text))
	}
	*text = cellText(strings.Join(lines, ""))
	return nil
}

// readNotebook joins the code cells. Cells are numbered from 1, and those of text count too, as in an editor's status bar.
func readNotebook(path, text string) (interp.Source, error) {
	source := interp.Source{Path: path}
	refuse := func(hint, format string, args ...any) (interp.Source, error) {
		return source, &Error{Path: path, Type: "NotebookError", Message: fmt.Sprintf(format, args...), Hint: hint}
	}
	var book notebook
	err := json.Unmarshal([]byte(strings.TrimPrefix(text, "\ufeff")), &book)
	switch language := cmp.Or(book.Metadata.Code.Name, book.Metadata.Kernel.Language, "python"); {
	case err != nil:
		return refuse("save it again from Jupyter; or, if it is plain Python, end its name in .py", "the file is not a notebook: %v", err)
	case book.Cells == nil:
		return refuse("save it again from Jupyter", "the file has no list of cells, as a notebook of format 4 has")
	case !strings.Contains(strings.ToLower(language), "python") && !strings.EqualFold(language, "pyspark"):
		return refuse("only Python runs here; SQL goes in a `sql` or `lake_sql` node", "the notebook is written in %s", language)
	}
	var texts []string
	line := 1
	for i, cell := range book.Cells {
		if cell.Type == "code" {
			code := parser.Normalize(string(cell.Source))
			texts, source.Cells = append(texts, code), append(source.Cells, interp.Cell{Number: i + 1, Line: line})
			line += strings.Count(code, "\n") + 1
		}
	}
	source.Text = strings.Join(texts, "\n")
	switch {
	case len(texts) == 0:
		return refuse("add one that sets `variables` or `output`", "the notebook has no code cell")
	case len(source.Text) > parser.MaxSource:
		return refuse("move data out of the code, into a file that a `read` node gives as an input", "its code is larger than the limit of %d MiB", parser.MaxSource>>20)
	}
	return source, refuseForeign(source)
}
