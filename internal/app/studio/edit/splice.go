package edit

import (
	"slices"
	"strings"
)

// replace puts a value in the place of a collection's item.
func (d *document) replace(r renderer, parent *Value, i int, v *Value) string {
	old := parent.Items[i]
	if parent.style == flow {
		text := r.indented(v, d.indent(old.Start), d.unit(parent, old))
		if old.Start == old.End { // as in {a: } or {a}
			text = " " + text
			if !d.has(old.Start-1, ':') {
				text = ":" + text
			}
		}
		return d.with(splice{old.Start, old.End, text})
	}
	head, body := r.block(v, d.column(old.lead), parent.Kind == List)
	// The comment that ends the entry's first line stays there.
	commentAt, end := old.End, old.End
	if old.style == blockScalar {
		commentAt = old.Start + len(blockHeader().FindString(d.text[old.Start:]))
	} else if old.style == block || d.lineStart(old.Start) > old.after {
		commentAt = old.after
	}
	comment, ok := d.restOfLine(commentAt)
	if !ok {
		comment = ""
	}
	if commentAt == end {
		end += len(comment)
	}
	if head == "" && comment != "" && parent.Kind == List {
		body = "\n" + strings.Repeat(" ", d.column(old.lead)+1) + body
	}
	if gap := d.text[old.after:old.Start]; head != "" && gap != "" && strings.Trim(gap, " ") == "" {
		head = gap + head[1:] // values that were aligned stay so
	}
	return d.with(splice{old.after, end, head + comment + body})
}

// unit is one step of indentation, if a new value should take several lines as its neighbour does.
func (d *document) unit(parent, neighbour *Value) string {
	if !d.json || !d.startsLine(neighbour.lead) || neighbour.Kind == Map && d.lineStart(neighbour.End) <= neighbour.Start {
		return ""
	}
	return strings.TrimPrefix(d.indent(neighbour.lead), d.indent(parent.Start))
}

// insert adds the one entry of addition to a collection that has some, before its item i.
func (d *document) insert(r renderer, parent *Value, i int, addition *Value) string {
	neighbour := parent.Items[max(i-1, 0)]
	if parent.style == flow {
		return d.insertInFlow(r.key(addition, 0, true)+r.indented(addition.Items[0], d.indent(neighbour.lead), d.unit(parent, neighbour)), neighbour, i == 0)
	}
	if item := addition.Items[0]; parent.Kind == List && item.Kind == Map && neighbour.style == block {
		item.style = block
	}
	column := d.column(neighbour.lead)
	entry, gap := r.entry(addition, 0, column), "\n"+strings.Repeat(" ", column)
	if parent.Kind == List && len(parent.Items) > 1 && d.followsBlankLine(parent.Items[min(max(i, 1), len(parent.Items)-1)]) {
		gap = "\n" + gap
	}
	if i == 0 {
		return d.with(splice{neighbour.lead, neighbour.lead, entry + gap})
	}
	at := d.lineEnd(neighbour.End)
	return d.with(splice{at, at, gap + entry})
}

func (d *document) followsBlankLine(item *Value) bool {
	return strings.HasSuffix(d.text[:d.lineStart(item.lead)], "\n\n")
}

func (d *document) insertInFlow(entry string, neighbour *Value, first bool) string {
	gap := " "
	if d.startsLine(neighbour.lead) {
		gap = "\n" + d.indent(neighbour.lead)
	}
	if first {
		return d.with(splice{neighbour.lead, neighbour.lead, entry + "," + gap})
	}
	end, comma, ownComma := neighbour.End, ",", ""
	if next := d.skip(end, ""); d.has(next, ',') {
		end, comma, ownComma = next+1, "", ","
	}
	if rest, ok := d.restOfLine(end); ok && gap != " " { // a comment stays with the neighbour
		return d.with(splice{end, end + len(rest), comma + rest + gap + entry + ownComma})
	}
	return d.with(splice{neighbour.End, neighbour.End, "," + gap + entry})
}

// remove takes an entry from a collection that has others. Comments on lines of their own stay.
func (d *document) remove(parent *Value, i int) string {
	item := parent.Items[i]
	if parent.style == flow {
		return d.removeInFlow(parent, i)
	}
	end := min(d.lineEnd(item.End)+1, len(d.text))
	if !d.startsLine(item.lead) { // it shares its line with the dash of a list
		if next := parent.Items[i+1].lead; strings.TrimSpace(d.text[end:next]) == "" {
			return d.with(splice{item.lead, next, ""})
		}
		return d.with(splice{item.lead - 1, end - 1, ""})
	}
	start := d.lineStart(item.lead)
	if d.followsBlankLine(item) && (end == len(d.text) || d.has(end, '\n') || i == len(parent.Items)-1) {
		start--
	} else if i == 0 && d.has(end, '\n') {
		end++
	}
	return d.with(splice{start, end, ""})
}

func (d *document) removeInFlow(parent *Value, i int) string {
	item := parent.Items[i]
	start, end := item.lead, item.End
	var splices []splice
	if comma := d.skip(end, ""); d.has(comma, ',') {
		end = comma + 1
	} else if comma = d.skip(parent.Items[i-1].End, ""); strings.TrimSpace(d.text[comma+1:start]) == "" && !d.startsLine(start) {
		return d.with(splice{comma, end, ""})
	} else {
		splices = append(splices, splice{comma, comma + 1, ""})
	}
	if rest, ok := d.restOfLine(end); ok && d.startsLine(start) {
		start, end = d.lineStart(start), end+len(rest)+1
	} else {
		end = len(d.text) - len(strings.TrimLeft(d.text[end:], " "))
	}
	return d.with(append(splices, splice{start, end, ""})...)
}

// start writes the first entries of a document that has none.
func (d *document) start(r renderer, root *Value) string {
	if d.root.style == flow {
		unit := ""
		if d.json {
			unit = "  "
		}
		return d.with(splice{d.root.Start, d.root.End, r.indented(root, "", unit)})
	}
	text := d.with(splice{d.root.Start, d.root.End, ""})
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	for i := range root.Items {
		text += r.entry(root, i, 0) + "\n"
	}
	return text
}

// hasComments reports whether there are comments between the parts of a value in brackets.
func (d *document) hasComments(v *Value) bool {
	if !v.isCollection() {
		return false
	}
	parts := slices.Concat(v.Keys, v.Items)
	slices.SortFunc(parts, func(a, b *Value) int { return a.Start - b.Start })
	at := v.Start
	for _, part := range append(parts, &Value{Start: v.End}) {
		if strings.ContainsAny(d.text[at:max(at, part.Start)], "#/") || d.hasComments(part) {
			return true
		}
		at = part.End
	}
	return false
}
