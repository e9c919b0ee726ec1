package parser

import "slices"

// Children returns the nodes directly inside n, in the order in which Python comes to them.
// Targets are among them: see [Targets] to tell them apart.
func Children(n Node) []Node {
	return slices.DeleteFunc(slices.Clone(children(n)), func(child Node) bool {
		name, isName := child.(*Name)
		return child == nil || isName && name == nil
	})
}

func children(n Node) []Node {
	switch n := n.(type) {
	case *FString:
		return n.Parts
	case *Field:
		return []Node{n.X, n.Spec}
	case *Unary:
		return []Node{n.X}
	case *Binary:
		return []Node{n.X, n.Y}
	case *Compare:
		return n.Operands
	case *Conditional:
		return []Node{n.Test, n.Then, n.Else}
	case *Call:
		return append([]Node{n.Func}, ArgValues(n.Args)...)
	case *Attr:
		return []Node{n.X}
	case *Index:
		return []Node{n.X, n.Key}
	case *Slice:
		return []Node{n.Start, n.Stop, n.Step}
	case *Starred:
		return []Node{n.X}
	case *Sequence:
		return n.Items
	case *Dict:
		return interleave(n.Keys, n.Values)
	case *Comprehension:
		var nodes []Node
		for _, clause := range n.Clauses {
			nodes = append(append(nodes, clause.Iterable, clause.Target), clause.Conditions...)
		}
		return append(nodes, n.Key, n.Item)
	case *Walrus:
		return []Node{n.Value, n.Target}
	case *Yield:
		return []Node{n.X}
	case *Func:
		return append(n.Defaults(), n.Body...)
	case *Class:
		return append(ArgValues(n.Args), n.Body...)
	case *ValuePattern:
		return []Node{n.X}
	case *Capture:
		return []Node{n.Pattern, n.Target}
	case *OrPattern:
		return n.Choices
	case *SequencePattern:
		return n.Items
	case *MappingPattern:
		return append(interleave(n.Keys, n.Values), n.Rest)
	case *ClassPattern:
		return append([]Node{n.Class}, ArgValues(n.Args)...)
	}
	return statementChildren(n)
}

func statementChildren(n Node) (nodes []Node) {
	switch n := n.(type) {
	case *Assign:
		return append([]Node{n.Value}, n.Targets...)
	case *AugAssign:
		return []Node{n.Target, n.Value}
	case *AnnAssign:
		return []Node{n.Value, n.Target, n.Annotation}
	case *Return:
		return []Node{n.X}
	case *Raise:
		return []Node{n.X, n.Cause}
	case *Assert:
		return []Node{n.Test, n.Message}
	case *Del:
		return []Node{n.Target}
	case *Import:
		return []Node{n.Target}
	case *If:
		return slices.Concat([]Node{n.Test}, n.Body, n.Else)
	case *Loop:
		return slices.Concat([]Node{n.X, n.Target}, n.Body, n.Else)
	case *Try:
		nodes = slices.Clone(n.Body)
		for _, handler := range n.Handlers {
			nodes = append(append(nodes, handler.Classes, handler.Target), handler.Body...)
		}
		return slices.Concat(nodes, n.Else, n.Finally)
	case *With:
		return append([]Node{n.Manager, n.Target}, n.Body...)
	case *Match:
		nodes = []Node{n.Subject}
		for _, c := range n.Cases {
			nodes = append(append(nodes, c.Pattern, c.Guard), c.Body...)
		}
	}
	return nodes
}

func interleave(keys, values []Node) (nodes []Node) {
	for i := range keys {
		nodes = append(nodes, keys[i], values[i])
	}
	return nodes
}

// ArgValues returns the expressions of arguments.
func ArgValues(args []Arg) (nodes []Node) {
	for _, arg := range args {
		nodes = append(nodes, arg.Value)
	}
	return nodes
}

// Defaults returns the default values of the parameters that have one.
func (f *Func) Defaults() (nodes []Node) {
	for _, param := range f.Params {
		if param.Default != nil {
			nodes = append(nodes, param.Default)
		}
	}
	return nodes
}

// Targets returns the names that n itself binds or deletes, leaving out those of the nodes inside it.
func Targets(n Node) (names []*Name) {
	var add func(targets ...Node)
	add = func(targets ...Node) {
		for _, target := range targets {
			switch target := target.(type) {
			case *Name:
				if target != nil {
					names = append(names, target)
				}
			case *Sequence, *Starred:
				add(children(target)...)
			}
		}
	}
	switch n := n.(type) {
	case *Assign:
		add(n.Targets...)
	case *AugAssign:
		add(n.Target)
	case *AnnAssign:
		add(n.Target)
	case *Del:
		add(n.Target)
	case *Import:
		add(n.Target)
	case *Loop:
		add(n.Target)
	case *With:
		add(n.Target)
	case *Walrus:
		add(n.Target)
	case *Capture:
		add(n.Target)
	case *MappingPattern:
		add(n.Rest)
	case *Try:
		for _, handler := range n.Handlers {
			add(handler.Target)
		}
	case *Comprehension:
		for _, clause := range n.Clauses {
			add(clause.Target)
		}
	}
	return names
}

// Walk calls visit for each of nodes and, wherever it returns true, for the nodes inside.
func Walk(nodes []Node, visit func(Node) bool) {
	for _, n := range nodes {
		if visit(n) {
			Walk(Children(n), visit)
		}
	}
}

// IsExpression reports whether a statement is only an expression.
func IsExpression(statement Node) bool {
	switch statement.(type) {
	case *Keyword, *Declare:
		return false
	}
	return statementChildren(statement) == nil
}
