package xml_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/pytest"
	"github.com/starflow-etl/starflow/starlib/xml"
)

func newSession(t *testing.T) *pytest.Session {
	session := pytest.NewSession(t, py.Library{Modules: map[string]func(*py.Module){"ET": xml.ElementTreeModule}})
	session.Eval(`import ET
def shape(e): return e.tag, e.attrib, e.text or "", [shape(child) for child in e], e.tail or ""`)
	return session
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	session := newSession(t)
	text := rapid.StringOf(rapid.RuneFrom([]rune("a <>&\"'\n\t];#é€😀")))
	name := rapid.SampledFrom([]string{"a", "b-c", "{u}a", "{http://x/?a=1&b}c"})
	rapid.Check(t, func(t *rapid.T) {
		var rows py.Tuple
		for i := range rapid.IntRange(1, 6).Draw(t, "elements") {
			rows = append(rows, py.Tuple{
				py.Int(rapid.IntRange(0, i).Draw(t, "parent")), py.Str(name.Draw(t, "tag")), py.Str(name.Draw(t, "key")),
				py.Str(text.Draw(t, "value")), py.Str(text.Draw(t, "text")), py.Str(text.Draw(t, "tail")),
			})
		}
		session.Main.Set("rows", rows)
		got := session.Eval(`made = [ET.Element("root")]
for parent, tag, key, value, text, tail in rows:
    made.append(ET.SubElement(made[parent], tag, {key: value + "\r"}))
    made[-1].text, made[-1].tail = text, tail
[e for e in (None, "unicode", "utf-8", "utf-16", "latin-1") if shape(ET.fromstring(ET.tostring(made[0], e))) != shape(made[0])]`)
		if got != "[]" {
			t.Fatal(got)
		}
	})
}

func TestAnyTextIsReadOrAParseError(t *testing.T) {
	session := newSession(t)
	piece := rapid.SampledFrom([]string{"<a", "<p:a", "</a>", ">", "/>", " x=", " xmlns:p=", `"`, "'", "&", "&#x", "41;", "<?", "?>", "<!--", "-->", "<![CDATA[", "]]>", "\n", "\xff", "<a>"})
	rapid.Check(t, func(t *rapid.T) {
		var document py.Bytes
		for _, next := range rapid.SliceOf(piece).Draw(t, "pieces") {
			document += py.Bytes(next)
		}
		session.Main.Set("document", document)
		if got := session.Eval("try: ET.fromstring(document)\nexcept ET.ParseError: pass"); got != "" {
			t.Fatal(got)
		}
	})
}
