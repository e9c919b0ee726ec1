package xml

import (
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// SaxUtilsModule builds xml.sax.saxutils.
func SaxUtilsModule(m *py.Module) {
	m.Func("escape(data, entities=None)", func(t *py.Thread, a py.Args) py.Value {
		return py.Str(replaceEach(t, textEscaper.Replace(dataText(t, a[0])), a[1]))
	})
	m.Func("unescape(data, entities=None)", func(t *py.Thread, a py.Args) py.Value {
		text := strings.NewReplacer("&lt;", "<", "&gt;", ">").Replace(dataText(t, a[0]))
		return py.Str(strings.ReplaceAll(replaceEach(t, text, a[1]), "&amp;", "&"))
	})
	m.Func("quoteattr(data, entities=())", func(t *py.Thread, a py.Args) py.Value {
		entities := py.NewDict()
		entities.Update(t, a[1])
		entities.SetStr("\n", py.Str("&#10;"))
		entities.SetStr("\r", py.Str("&#13;"))
		entities.SetStr("\t", py.Str("&#9;"))
		text := replaceEach(t, textEscaper.Replace(dataText(t, a[0])), entities)
		if strings.Contains(text, `"`) && !strings.Contains(text, "'") {
			return py.Str("'" + text + "'")
		}
		return py.Str(`"` + strings.ReplaceAll(text, `"`, "&quot;") + `"`)
	})
	m.Lacks("XMLFilterBase XMLGenerator prepare_input_source")
}

// dataText fails as CPython does, which goes straight to data.replace.
func dataText(t *py.Thread, data py.Value) string {
	t.GetAttr(data, "replace")
	return t.ToStr(data)
}

func replaceEach(t *py.Thread, text string, entities py.Value) string {
	if t.Truth(entities) {
		for old, entity := range t.Pairs(entities) {
			text = strings.ReplaceAll(text, t.ToStr(old), t.ToStr(entity))
		}
	}
	return text
}
