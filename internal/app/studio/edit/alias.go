package edit

// detachAliases writes out each alias whose anchor an edit would change or
// remove, so that the edit changes one place alone.
func (d *document) detachAliases(edit Edit) (*document, error) {
	changing := map[*Value]bool{}
	v := d.root
	for _, step := range edit.Path {
		changing[v] = true
		v = v.At([]string{step})
	}
	if v != nil && (edit.Op == "set" || edit.Op == "delete") {
		v.each(func(part *Value) { changing[part] = true })
	}
	var splices []splice
	d.root.each(func(part *Value) {
		if part.Kind == alias && changing[part.target] {
			splices = append(splices, splice{part.Start, part.End, renderer{}.inline(part.resolved(), true)})
		}
	})
	if splices == nil {
		return d, nil
	}
	detached, err := parse(d.with(splices...), false)
	if err != nil || !equal(detached.root.resolved(), d.root.resolved()) {
		return nil, errByHand
	}
	return detached, nil
}

// each visits a value and its parts, in the order of the text.
func (v *Value) each(visit func(*Value)) {
	visit(v)
	for _, item := range v.Items {
		item.each(visit)
	}
}
