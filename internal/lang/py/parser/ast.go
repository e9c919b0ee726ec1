// Package parser reads Python 3.12 source into a syntax tree.
package parser

import "github.com/starflow-etl/starflow/internal/lang/py"

// Node is an expression, a statement or a pattern.
type Node interface{ Line() int }

// Pos is the line on which a node starts.
type Pos int

func (p Pos) Line() int { return int(p) }

// Kind says what a display or a comprehension makes.
type Kind uint8

// The kinds of collection.
const (
	TupleKind Kind = iota
	ListKind
	SetKind
	DictKind
	GeneratorKind
)

// The expressions. A part that is left out is nil.
type (
	Name struct {
		Pos
		ID string
	}
	Const struct {
		Pos
		Value py.Value
	}
	// FString joins text constants and Fields.
	FString struct {
		Pos
		Parts []Node
	}
	Field struct {
		Pos
		X, Spec    Node
		Conversion byte
	}
	// Unary is one of - + ~ not.
	Unary struct {
		Pos
		Op string
		X  Node
	}
	// Binary is an arithmetic operator, `and` or `or`.
	Binary struct {
		Pos
		Op   string
		X, Y Node
	}
	// Compare is a chain such as a < b <= c. Ops include "not in" and "is not".
	Compare struct {
		Pos
		Ops      []string
		Operands []Node
	}
	Conditional struct {
		Pos
		Test, Then, Else Node
	}
	Call struct {
		Pos
		Func Node
		Args []Arg
	}
	Attr struct {
		Pos
		X    Node
		Name string
	}
	Index struct {
		Pos
		X, Key Node
	}
	Slice struct {
		Pos
		Start, Stop, Step Node
	}
	Starred struct {
		Pos
		X Node
	}
	// Sequence is a tuple, list or set display.
	Sequence struct {
		Pos
		Kind  Kind
		Items []Node
	}
	// Dict is a dict display. The key of **other is nil.
	Dict struct {
		Pos
		Keys, Values []Node
	}
	Comprehension struct {
		Pos
		Kind      Kind
		Key, Item Node
		Clauses   []Clause
	}
	Walrus struct {
		Pos
		Target *Name
		Value  Node
	}
	Yield struct {
		Pos
		X    Node
		From bool
	}
	// Func is a lambda, or the function of a def.
	Func struct {
		Pos
		Name   string
		Params []Param
		Body   []Node
	}
	// Class is the class of a class statement.
	Class struct {
		Pos
		Name string
		Args []Arg
		Body []Node
	}
)

// Arg is an argument. Name is empty for a positional one and "**" for a mapping.
type Arg struct {
	Name  string
	Value Node
}

// Param is a parameter. Its annotation is not kept.
type Param struct {
	Name    string
	Kind    py.ParamKind
	Default Node
}

// Clause is one `for` of a comprehension, with the conditions after it.
type Clause struct {
	Target, Iterable Node
	Conditions       []Node
}

// The statements. An expression is also a statement, and a def or class is an Assign
// of its Func or Class, inside a Call for each decorator.
type (
	Assign struct {
		Pos
		Targets []Node
		Value   Node
	}
	AugAssign struct {
		Pos
		Op            string
		Target, Value Node
	}
	AnnAssign struct {
		Pos
		Target, Annotation, Value Node
		Text                      string // the annotation as written
	}
	// Keyword is pass, break or continue.
	Keyword struct {
		Pos
		Word string
	}
	Return struct {
		Pos
		X Node
	}
	Raise struct {
		Pos
		X, Cause Node
	}
	Assert struct {
		Pos
		Test, Message Node
	}
	Del struct {
		Pos
		Target Node
	}
	// Declare is global or nonlocal.
	Declare struct {
		Pos
		Global bool
		Names  []string
	}
	// Import binds one name. Member is empty for `import Module`, and "*" binds them all.
	Import struct {
		Pos
		Module, Member string
		Target         *Name
		Aliased        bool
		Load           bool // a load() statement, whose Module may be a path
	}
	If struct {
		Pos
		Test       Node
		Body, Else []Node
	}
	// Loop is `for Target in X`, or `while X` if Target is nil.
	Loop struct {
		Pos
		Target, X  Node
		Body, Else []Node
	}
	Try struct {
		Pos
		Body, Else, Finally []Node
		Handlers            []Handler
	}
	// With has one manager; a statement with several is nested.
	With struct {
		Pos
		Manager, Target Node
		Body            []Node
	}
	Match struct {
		Pos
		Subject Node
		Cases   []Case
	}
)

// Handler is an except clause.
type Handler struct {
	Pos
	Classes Node
	Target  *Name
	Body    []Node
}

// Case is one case of a match statement.
type Case struct {
	Pattern, Guard Node
	Body           []Node
}

// The patterns.
type (
	// ValuePattern is a literal or a dotted name.
	ValuePattern struct {
		Pos
		X Node
	}
	// Capture is a name, `pattern as name` or, with Star, *name. Target is nil for _.
	Capture struct {
		Pos
		Pattern Node
		Target  *Name
		Star    bool
	}
	OrPattern struct {
		Pos
		Choices []Node
	}
	SequencePattern struct {
		Pos
		Items []Node
	}
	MappingPattern struct {
		Pos
		Keys, Values []Node
		Rest         *Name
	}
	ClassPattern struct {
		Pos
		Class Node
		Args  []Arg
	}
)

// File is a parsed script.
type File struct {
	Body []Node
}
