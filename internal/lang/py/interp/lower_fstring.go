package interp

import (
	"go.starlark.net/syntax"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

// formatted lowers an f-string to site[a][b]…, which adds each field to a draft and allocates only the result.
func (l *lowerer) formatted(n *parser.FString) expr {
	const longestChain, largestKept = 32, 4096
	if half := len(n.Parts) / 2; len(n.Parts) > longestChain {
		return l.formatted(&parser.FString{Pos: n.Pos, Parts: []parser.Node{
			&parser.FString{Pos: n.Pos, Parts: n.Parts[:half]}, &parser.FString{Pos: n.Pos, Parts: n.Parts[half:]},
		}})
	}
	texts := []string{""} // around the fields
	var fields []expr
	for _, part := range n.Parts {
		if text, ok := textOf(part); ok {
			texts[len(texts)-1] += text
			continue
		}
		if field, ok := part.(*parser.Field); ok && field.Spec == nil && field.Conversion == 0 && field.Line() == n.Line() && !l.logged[field] {
			part = field.X
		}
		texts, fields = append(texts, ""), append(fields, l.expr(part))
	}
	if fields == nil {
		return l.constant(py.Str(texts[0]))
	}
	// Evaluating a field may come through here again, so each unfinished text has a draft to itself.
	type draft struct {
		next   *site
		text   []byte
		filled int
	}
	var spare *draft
	t := l.t
	add := func(d *draft, v py.Value) py.Value {
		text, ok := v.(py.Str)
		if !ok {
			text = py.Str(t.Format(v, ""))
		}
		d.filled++
		if d.text = append(append(d.text, text...), texts[d.filled]...); d.filled < len(fields) {
			return d.next
		}
		if cap(d.text) <= largestKept {
			spare = d
		}
		return py.Str(d.text)
	}
	x := l.op(n, fields[0], func(v py.Value) py.Value {
		d := spare
		if spare = nil; d == nil {
			fresh := &draft{}
			fresh.next = l.site(n, func(v py.Value) py.Value { return add(fresh, v) })
			d = fresh
		}
		d.text, d.filled = append(d.text[:0], texts[0]...), 0
		return add(d, v)
	})
	for _, field := range fields[1:] {
		x = &syntax.IndexExpr{X: x, Y: field}
	}
	return x
}

func (l *lowerer) field(n *parser.Field) expr {
	t := l.t
	format := func(v py.Value, spec string) py.Value {
		if n.Conversion != 0 {
			v = py.Str(t.Convert(v, n.Conversion))
		}
		if _, isText := v.(py.Str); isText && spec == "" {
			return v
		}
		return py.Str(t.Format(v, spec))
	}
	if n.Spec == nil {
		return l.op(n, l.expr(n.X), func(v py.Value) py.Value { return format(v, "") })
	}
	return l.op2(n, l.expr(n.X), n.Spec, func(v, spec py.Value) py.Value { return format(v, string(spec.(py.Str))) })
}
