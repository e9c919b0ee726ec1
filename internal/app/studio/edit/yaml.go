package edit

import (
	"errors"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// yamlReader finds where each value ends, which the YAML library does not say.
type yamlReader struct {
	*document
	// lines holds the offset of each line. at is that of the column last asked for.
	lines            []int
	line, column, at int
	anchors          map[*yaml.Node]*Value
	// count is the number of values so far, and sizes that of each anchor, with aliases expanded.
	count int
	sizes map[*yaml.Node]int
}

var yamlLineBreak = pattern("\r\n|[\n\r\u0085\u2028\u2029]")

func (d *document) parseYAML() (*Value, error) {
	var source yaml.Node
	if err := yaml.Unmarshal([]byte(d.text), &source); err != nil {
		return nil, errors.New("this is not valid YAML")
	}
	if len(source.Content) == 0 || isEmpty(source.Content[0]) {
		return &Value{Start: len(d.text), End: len(d.text)}, nil
	}
	r := &yamlReader{document: d, lines: []int{0}, anchors: map[*yaml.Node]*Value{}, sizes: map[*yaml.Node]int{}}
	for _, lineBreak := range yamlLineBreak().FindAllStringIndex(d.text, -1) {
		r.lines = append(r.lines, lineBreak[1])
	}
	return r.value(source.Content[0], 0, -1, 0)
}

func isEmpty(node *yaml.Node) bool { return node.Tag == "!!null" && node.Value == "" }

// offset converts the library's line and column, which counts characters.
func (r *yamlReader) offset(node *yaml.Node) int {
	if node.Line != r.line || node.Column < r.column {
		r.line, r.column, r.at = node.Line, 1, r.lines[min(node.Line, len(r.lines))-1]
	}
	for ; r.column < node.Column; r.column++ {
		_, size := utf8.DecodeRuneInString(r.text[r.at:])
		r.at += size
	}
	return r.at
}

var (
	properties   = pattern(`^[&!][^\s,\[\]{}]*`)
	quotedSingle = pattern(`^'(?:[^']|'')*'`)
	quotedDouble = pattern(`^"(?:[^"\\]|\\(?s:.))*"`)
	bracedName   = pattern(`^\{+ *[\pL_][\pL\pN_]* *\}+$`)
	blockHeader  = pattern(`^[|>][-+]?([1-9]?)[-+]?`)
)

// value reads a node that follows the offset after, in a block collection with some indent.
func (r *yamlReader) value(node *yaml.Node, after, indent, depth int) (*Value, error) {
	before := r.count
	if r.count += 1 + r.sizes[node.Alias]; r.count > maxValues || depth > maxDepth {
		return nil, errTooLarge
	}
	v := &Value{Start: after, End: after, after: after}
	if !isEmpty(node) {
		v.Start = r.offset(node)
	}
	// An anchor or a tag is kept outside the value, and so outlives a change to it.
	for own := node.Anchor != "" || node.Style&yaml.TaggedStyle != 0; own; {
		at := r.skip(v.Start, "")
		length := len(properties().FindString(r.text[at:]))
		if own = length > 0 && (v.after == after || !strings.Contains(r.text[v.after:at], "\n")); own {
			v.Start, v.End, v.after = at+length, at+length, at+length
		} else if !isEmpty(node) {
			v.Start = at
		}
	}
	v.lead = v.Start
	var err error
	switch node.Kind {
	case yaml.AliasNode:
		v.Kind, v.Text, v.End = alias, node.Value, v.Start+1+len(node.Value)
		if v.target = r.anchors[node.Alias]; v.target == nil {
			return nil, errTooLarge // it is inside its own anchor
		}
	case yaml.ScalarNode:
		r.scalar(v, node, indent)
	default:
		err = r.collection(v, node, depth)
	}
	if node.Anchor != "" {
		r.anchors[node], r.sizes[node] = v, r.count-before
	}
	return v, err
}

func (r *yamlReader) scalar(v *Value, node *yaml.Node, indent int) {
	switch node.ShortTag() {
	case "!!null":
	case "!!str":
		v.Kind, v.Text = Text, node.Value
	default:
		v.Kind, v.Text = Plain, node.Value
	}
	rest := r.text[v.Start:]
	switch {
	case node.Style&yaml.SingleQuotedStyle != 0:
		v.style, v.End = singleQuoted, v.Start+len(quotedSingle().FindString(rest))
	case node.Style&yaml.DoubleQuotedStyle != 0:
		v.style, v.End = doubleQuoted, v.Start+len(quotedDouble().FindString(rest))
	case node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		v.style, v.End = blockScalar, r.blockScalarEnd(v.Start, indent)
	default:
		v.End = v.Start
		for word := range strings.FieldsSeq(node.Value) {
			if at := strings.Index(r.text[v.End:], word); at >= 0 {
				v.End += at + len(word)
			}
		}
	}
}

func (r *yamlReader) blockScalarEnd(start, parentIndent int) int {
	header := blockHeader().FindStringSubmatch(r.text[start:])
	if header == nil {
		return start
	}
	end, least := start+len(header[0]), 0
	if header[1] != "" {
		least = max(parentIndent, 0) + int(header[1][0]-'0')
	}
	for at := r.lineEnd(start) + 1; at < len(r.text); at = r.lineEnd(at) + 1 {
		line := r.text[at:r.lineEnd(at)]
		spaces := len(line) - len(strings.TrimLeft(line, " "))
		if spaces == len(line) {
			if strings.Contains(header[0], "+") || least > 0 && spaces > least {
				end = at + len(line)
			}
			continue
		}
		if least == 0 {
			least = max(spaces, parentIndent+1, 1)
		}
		if spaces < least {
			break
		}
		end = at + len(line)
	}
	return end
}

func (r *yamlReader) collection(v *Value, node *yaml.Node, depth int) error {
	v.Kind, v.style, v.End = List, block, v.Start
	if node.Kind == yaml.MappingNode {
		v.Kind = Map
	}
	// The pair in `[a: b]` is a mapping with no braces.
	bracketed := node.Style&yaml.FlowStyle != 0 && (r.has(v.Start, '{') || r.has(v.Start, '['))
	if node.Style&yaml.FlowStyle != 0 {
		v.style = flow
	}
	if bracketed {
		v.End++
	}
	indent := r.document.column(v.Start)
	for i := 0; i < len(node.Content); i++ {
		lead := r.skip(v.End, ",")
		after := lead
		if v.Kind == Map {
			key, err := r.value(node.Content[i], lead, indent, depth+1)
			if err != nil {
				return err
			}
			v.Keys, after = append(v.Keys, key), key.End
			if colon := r.skip(after, ""); r.has(colon, ':') {
				after = colon + 1
			}
			i++
		} else if v.style == block {
			after = min(lead+1, len(r.text))
		}
		item, err := r.value(node.Content[i], after, indent, depth+1)
		if err != nil {
			return err
		}
		item.lead, v.Items, v.End = lead, append(v.Items, item), item.End
	}
	if !bracketed {
		return nil
	}
	v.End = min(r.skip(v.End, ",")+1, len(r.text))
	// YAML takes an unquoted {Name} for a mapping, and a flow takes it for text.
	if written := r.text[v.Start:v.End]; len(v.Items) == 1 && bracedName().MatchString(written) {
		v.Kind, v.Text, v.Keys, v.Items, v.style = Text, strings.ReplaceAll(written, " ", ""), nil, nil, bare
	}
	return nil
}
