package edit

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
)

// Edit is one change to a document.
type Edit struct {
	// Op is set, insert (before an item of a list), delete, or rename (a key, to Value).
	Op string `json:"op"`
	// Path holds keys, and the indexes of lists in decimal.
	Path  []string `json:"path"`
	Value *Value   `json:"value"`
	// After places a key that set adds: behind the last of these that the mapping
	// has, or else first. With none it goes last.
	After []string `json:"after"`
}

var errByHand = errors.New("this part of the file is written in a way that Studio cannot change safely\nmake the change in the file's source")

// Apply makes an edit to the text of a file, whose lines end in \n. Mappings that
// the path lacks are added. As in a flow, a lone value counts as a list of one.
func Apply(name, text string, edit Edit) (string, error) {
	doc, err := parse(text, IsJSON(name))
	if err != nil {
		return "", err
	}
	if edit.Value == nil {
		edit.Value = &Value{}
	}
	switch {
	case !slices.Contains([]string{"set", "insert", "delete", "rename"}, edit.Op):
		return "", fmt.Errorf("unknown edit %q\nuse set, insert, delete or rename", edit.Op)
	case len(edit.Path) == 0 || len(edit.Path) > maxDepth:
		return "", errors.New("an edit needs a path")
	}
	demote(edit.Value, doc.json)
	want, err := edited(doc.root, edit.Path, edit)
	if err != nil {
		return "", err
	}
	if !equal(doc.root, want) {
		if doc, err = doc.detachAliases(edit); err != nil {
			return "", err
		}
		if want, err = edited(doc.root, edit.Path, edit); err != nil {
			return "", err
		}
	}
	// Each step makes one splice. Its result counts only if it reads back as intended.
	for _, r := range []renderer{{json: doc.json}, {json: doc.json, cautious: true}} {
		for now, steps := doc, 0; steps < maxSteps; steps++ {
			if equal(now.root, want) {
				return now.text, nil
			}
			if now, err = parse(now.step(r, want), doc.json); err != nil {
				break
			}
		}
	}
	return "", errByHand
}

// demote makes text of the plain values that the syntax has no other way to write, such as a date in JSON.
func demote(v *Value, isJSON bool) {
	if v.Kind == Plain && !plainScalar().MatchString(v.Text) && (isJSON || readsAsText(v.Text)) {
		v.Kind = Text
	}
	for _, item := range v.Items {
		demote(item, isJSON)
	}
}

// edited returns what a value should become. It shares the parts that stay.
func edited(old *Value, path []string, edit Edit) (*Value, error) {
	if old != nil && old.Kind == alias {
		old = old.resolved() // the anchor has other users
	}
	switch {
	case old == nil || old.Kind == Null:
		if edit.Op == "delete" {
			return old, nil
		}
		old = &Value{Kind: Map}
		if edit.Op == "insert" && len(path) == 1 {
			old.Kind = List
		}
	case old.Kind != List && edit.Op == "insert" && len(path) == 1:
		old = &Value{Kind: List, Items: []*Value{old}}
	case !old.isCollection():
		return nil, fmt.Errorf("there is a single value where %q was expected", path[0])
	}
	v := *old
	v.Keys, v.Items = slices.Clone(v.Keys), slices.Clone(v.Items)
	at := v.index(path[0])
	if v.Kind == List {
		var err error
		if at, err = strconv.Atoi(path[0]); err != nil || at < 0 || at > len(v.Items) || at == len(v.Items) && (edit.Op != "insert" || len(path) > 1) {
			return nil, fmt.Errorf("the list has no item %s", path[0])
		}
	}
	var inherited *Value
	if at < 0 && v.index(mergeKey) >= 0 {
		inherited = old.resolved().Get(path[0])
	}
	item := edit.Value
	if len(path) > 1 {
		inner := inherited
		if at >= 0 {
			inner = v.Items[at]
		}
		var err error
		if item, err = edited(inner, path[1:], edit); err != nil || item == nil {
			return old, err
		}
	} else if edit.Op != "set" {
		if inherited != nil {
			return nil, fmt.Errorf("%s comes from an anchor that other places may share\nmake the change in the file's source", path[0])
		}
		return &v, v.rearrange(at, edit)
	}
	if at >= 0 {
		v.Items[at] = item
		return &v, nil
	}
	if at = len(v.Items); edit.After != nil {
		at = 0
		for _, key := range edit.After {
			at = max(at, v.index(key)+1)
		}
	}
	v.Keys, v.Items = slices.Insert(v.Keys, at, NewText(path[0])), slices.Insert(v.Items, at, item)
	return &v, nil
}

// rearrange inserts, deletes or renames an entry of a collection.
func (v *Value) rearrange(at int, edit Edit) error {
	switch {
	case edit.Op == "insert":
		v.Items = slices.Insert(v.Items, at, edit.Value)
	case edit.Op == "delete" && at < 0:
	case edit.Op == "delete":
		if v.Items = slices.Delete(v.Items, at, at+1); v.Kind == Map {
			v.Keys = slices.Delete(v.Keys, at, at+1)
		}
	case v.Kind == List || at < 0:
		return errors.New("there is no such key to rename")
	case v.index(edit.Value.Text) >= 0 && v.index(edit.Value.Text) != at:
		return fmt.Errorf("%q is there already", edit.Value.Text)
	default:
		v.Keys[at] = NewText(edit.Value.Text)
	}
	return nil
}
