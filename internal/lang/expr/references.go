package expr

import "strings"

// Kind says what a Reference names.
type Kind int

// The kinds of Reference.
const (
	Parameter Kind = iota // pipeline().parameters.NAME, or parameters('NAME')
	Variable              // variables('NAME')
	Activity              // activity('NAME')
	Item                  // item(), or items('NAME')
	Pipeline              // pipeline().NAME, such as RunId
)

// Reference is something of its Env that an expression reads.
type Reference struct {
	Kind     Kind
	Name     string   // "" where it is computed, and for item()
	Path     []string // the literal keys and indexes that follow, up to the first computed one
	Optional bool     // Name follows ?. or ?[, so it may be absent
}

var referenceKinds = map[string]Kind{"parameters": Parameter, "variables": Variable, "activity": Activity, "item": Item, "items": Item}

// References lists what the expression may read, in the order of its source.
func (e *Expr) References() []Reference { return references(nil, e.root, nil) }

// references appends those of n, which steps follow.
func references(found []Reference, n node, steps []step) []Reference {
	switch n := n.(type) {
	case *path:
		found = references(found, n.base, n.steps)
		for _, s := range n.steps {
			found = references(found, s.key, nil)
		}
	case *call:
		if kind, ok := referenceKinds[n.function.name]; ok {
			reference := Reference{Kind: kind, Path: literalKeys(steps)}
			if len(n.args) > 0 {
				reference.Name, _ = literalText(n.args[0])
			}
			found = append(found, reference)
		} else if n.function.name == "pipeline" {
			found = append(found, pipelineReference(steps))
		}
		for _, arg := range n.args {
			found = references(found, arg, nil)
		}
	}
	return found
}

func pipelineReference(steps []step) Reference {
	kind := Pipeline
	if name, ok := literalText(steps[0].key); !ok {
		return Reference{Kind: Parameter} // it may come to "parameters"
	} else if strings.EqualFold(name, "parameters") {
		kind, steps = Parameter, steps[1:]
	}
	keys := literalKeys(steps)
	if len(keys) == 0 {
		return Reference{Kind: kind}
	}
	return Reference{Kind: kind, Name: keys[0], Path: literalKeys(steps[1:]), Optional: steps[0].optional}
}

func literalKeys(steps []step) (keys []string) {
	for _, s := range steps {
		key, ok := literalText(s.key)
		if !ok {
			break
		}
		keys = append(keys, key)
	}
	return keys
}

func literalText(n node) (string, bool) {
	l, ok := n.(literal)
	return Text(l.value), ok
}
