package edit

import "testing"

func TestAnEditLeavesAliasesAsTheyWere(t *testing.T) {
	const text = "a: &a {store: &s north, n: 1}\nb: *a  # same\nc:\n  <<: *a\n  n: 2\nd: [*s]\n"
	for _, c := range []struct {
		edit Edit
		want string
	}{
		{Edit{Op: "set", Path: []string{"a", "store"}, Value: NewText("south")},
			"a: &a {store: &s south, n: 1}\nb: {store: north, n: 1}  # same\nc:\n  <<: {store: north, n: 1}\n  n: 2\nd: [north]\n"},
		{Edit{Op: "delete", Path: []string{"a", "n"}},
			"a: &a {store: &s north}\nb: {store: north, n: 1}  # same\nc:\n  <<: {store: north, n: 1}\n  n: 2\nd: [*s]\n"},
		{Edit{Op: "delete", Path: []string{"a"}}, "b: {store: north, n: 1}  # same\nc:\n  <<: {store: north, n: 1}\n  n: 2\nd: [north]\n"},
		{Edit{Op: "set", Path: []string{"a", "store"}, Value: NewText("north")}, text},
		{Edit{Op: "rename", Path: []string{"a"}, Value: NewText("z")}, "z" + text[1:]},
	} {
		if got, err := Apply("a.yaml", text, c.edit); got != c.want {
			t.Errorf("%s %v gives %v\n%s\nwant\n%s", c.edit.Op, c.edit.Path, err, got, c.want)
		}
	}
}
