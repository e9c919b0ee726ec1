package edit

import "slices"

// maxSteps bounds the splices of one edit. A collection that would need more than
// maxEntrySteps of them is written anew.
const (
	maxSteps      = 200
	maxEntrySteps = 20
)

// step returns the text with the first difference from want mended.
func (d *document) step(r renderer, want *Value) string {
	if text, ok := d.stepWithin(r, d.root, want); ok {
		return text
	}
	if len(want.Items) == 0 {
		return d.with(splice{d.root.Start, d.root.End, r.inline(want, false)})
	}
	return d.start(r, want)
}

// stepWithin changes one entry of a collection. It fails where the whole has to be replaced.
func (d *document) stepWithin(r renderer, old, want *Value) (text string, ok bool) {
	if old.Kind != want.Kind || len(old.Items) == 0 || len(want.Items) == 0 {
		return "", false
	}
	same := func(i, j int) bool {
		return equal(old.Items[i], want.Items[j]) && (old.Kind == List || old.Keys[i].Text == want.Keys[j].Text)
	}
	i, oldEnd, wantEnd := 0, len(old.Items), len(want.Items)
	for i < oldEnd && i < wantEnd && same(i, i) {
		i++
	}
	for i < oldEnd && i < wantEnd && same(oldEnd-1, wantEnd-1) {
		oldEnd, wantEnd = oldEnd-1, wantEnd-1
	}
	if max(oldEnd, wantEnd)-i > maxEntrySteps {
		return "", false
	}
	surplus, missing := oldEnd > wantEnd, oldEnd < wantEnd
	if old.Kind == Map && i < oldEnd && i < wantEnd {
		if old.Keys[i].Text == want.Keys[i].Text {
			return d.stepItem(r, old, i, want.Items[i]), true
		}
		if missing = old.index(want.Keys[i].Text) < 0; missing && want.index(old.Keys[i].Text) < 0 {
			return d.with(splice{old.Keys[i].Start, old.Keys[i].End, r.inline(want.Keys[i], old.style == flow)}), true
		}
		surplus = !missing
	}
	switch {
	case surplus:
		return d.remove(old, i), true
	case missing:
		addition := &Value{Kind: want.Kind, Items: []*Value{new(*want.Items[i])}}
		if want.Kind == Map {
			addition.Keys = want.Keys[i : i+1]
		}
		return d.insert(r, old, i, addition), true
	}
	return d.stepItem(r, old, i, want.Items[i]), true
}

// stepItem brings a collection's item nearer to what is wanted.
func (d *document) stepItem(r renderer, parent *Value, i int, want *Value) string {
	old, v := parent.Items[i], *want
	// A text of several lines is unreadable within braces, so they give way to a block.
	opens := parent.style == block && old.style == flow && !r.cautious && !d.hasComments(old) &&
		want.any(func(part *Value) bool { return isMultiline(part) && part.End == 0 })
	if !opens {
		if text, ok := d.stepWithin(r, old, want); ok {
			return text
		}
	}
	if v.Kind == Text && old.Kind == Text && (!isMultiline(&v) || old.style == blockScalar) {
		v.style = old.style
	} else if len(old.Items) == 0 && v.style == flow {
		v.style = bare // [] says nothing of how its items should be written
	} else if old.Kind == Map && v.Kind == List && slices.Contains(v.Items, old) {
		v.style = block
	}
	return d.replace(r, parent, i, &v)
}
