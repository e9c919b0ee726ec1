package py

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Args holds one value for each parameter of a signature. The callee must not change it.
type Args []Value

// Keyword is an argument passed by name.
type Keyword struct {
	Name  string
	Value Value
}

// Keywords turns a **kwargs dict back into arguments.
func Keywords(kwargs *Dict) []Keyword {
	var keywords []Keyword
	for key, v := range kwargs.All() {
		name, ok := As[Str](key)
		if !ok {
			panic(TypeError.Errorf("keywords must be strings"))
		}
		keywords = append(keywords, Keyword{string(name), v})
	}
	return keywords
}

// ParamKind says how an argument may be passed.
type ParamKind uint8

// The kinds of parameter, in the order in which a signature has them.
const (
	PositionalOnly ParamKind = iota
	Positional
	VarArgs
	KeywordOnly
	VarKeywords
)

// Param is one parameter of a function.
type Param struct {
	Name     string
	Kind     ParamKind
	Default  Value
	Optional bool // it has a default, or is left nil
	Lacking  bool // only the default is supported
}

// Signature matches a call's arguments to parameters.
type Signature struct {
	name       string
	params     []Param
	positional int  // how many parameters take a positional argument
	native     bool // a surplus argument may be one that CPython knows
	direct     bool // a full list of positional arguments needs no matching
}

// NewSignature describes a function written in Python.
func NewSignature(name string, params []Param) *Signature {
	s := &Signature{name: name, params: params, direct: true}
	for _, p := range params {
		if p.Kind <= Positional {
			s.positional++
		}
		s.direct = s.direct && p.Kind <= Positional && !p.Lacking
	}
	return s
}

func signatureName(text string) string {
	name, _, _ := strings.Cut(text, "(")
	return name
}

// parseSignature reads the notation described in the package comment.
func parseSignature(text string) *Signature {
	name, list, _ := strings.Cut(strings.TrimSuffix(text, ")"), "(")
	var params []Param
	kind := Positional
	for _, item := range splitParams(list) {
		p := Param{Kind: kind}
		item, p.Lacking = strings.CutPrefix(item, "!")
		switch {
		case item == "/":
			for i := range params {
				params[i].Kind = PositionalOnly
			}
			continue
		case item == "*":
			kind = KeywordOnly
			continue
		case strings.HasPrefix(item, "**"):
			p.Name, p.Kind = item[2:], VarKeywords
		case strings.HasPrefix(item, "*"):
			p.Name, p.Kind, kind = item[1:], VarArgs, KeywordOnly
		default:
			var literal string
			if p.Name, literal, p.Optional = strings.Cut(item, "="); p.Optional {
				p.Default = parseDefault(literal)
			}
			p.Optional = p.Optional || p.Lacking
		}
		params = append(params, p)
	}
	s := NewSignature(name, params)
	s.native = true
	return s
}

// splitParams splits at the commas that are outside quotes.
func splitParams(list string) []string {
	var items []string
	var quote byte
	start := 0
	for i, c := range []byte(list + ",") {
		switch {
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '\'' || c == '"':
			quote = c
		case c == ',' && i > start:
			items, start = append(items, strings.TrimSpace(list[start:i])), i+1
		}
	}
	return items
}

func parseDefault(literal string) Value {
	switch literal {
	case "?":
		return nil
	case "None":
		return None
	case "True", "False":
		return Bool(literal == "True")
	case "()":
		return Tuple{}
	case "b''":
		return Bytes("")
	}
	if n, err := strconv.ParseInt(literal, 0, 64); err == nil {
		return Int(n)
	}
	if f, err := strconv.ParseFloat(literal, 64); err == nil {
		return Float(f)
	}
	if len(literal) < 2 || !strings.ContainsAny(literal[:1], `'"`) {
		panic(fmt.Sprintf("a signature has the default %s, which is not a literal", literal))
	}
	return Str(strings.NewReplacer(`\n`, "\n", `\r`, "\r", `\t`, "\t", `\\`, `\`).Replace(literal[1 : len(literal)-1]))
}

// Bind returns one value for each parameter, or raises Python's TypeError.
func (s *Signature) Bind(t *Thread, args []Value, keywords []Keyword) Args {
	if s.direct && len(keywords) == 0 && len(args) == len(s.params) {
		return args
	}
	bound := make(Args, len(s.params))
	given := copy(bound[:s.positional], args)
	var rest *Dict
	if last := len(s.params) - 1; last >= 0 && s.params[last].Kind == VarKeywords {
		rest = NewDict()
		bound[last] = rest
	}
	for _, keyword := range keywords {
		s.bindKeyword(bound, rest, keyword)
	}
	if s.positional < len(s.params) && s.params[s.positional].Kind == VarArgs {
		bound[s.positional] = Tuple(slices.Clone(args[given:]))
	} else if given < len(args) {
		panic(s.surplus(s.tooMany(len(args))))
	}
	for i := range s.params {
		switch p := &s.params[i]; {
		case bound[i] == nil && !p.Optional:
			panic(s.missing(bound, p.Kind == KeywordOnly))
		case bound[i] == nil:
			bound[i] = p.Default
		case p.Lacking && !isDefault(t, p, bound[i]):
			panic(Unsupported("the argument %s of %s()", p.Name, s.name))
		}
	}
	return bound
}

func isDefault(t *Thread, p *Param, v Value) bool {
	if p.Kind == VarArgs || p.Kind == VarKeywords {
		return t.Len(v) == 0
	}
	return p.Default != nil && Is(p.Default, v)
}

func (s *Signature) bindKeyword(bound Args, rest *Dict, keyword Keyword) {
	i := slices.IndexFunc(s.params, func(p Param) bool {
		return p.Name == keyword.Name && p.Kind != VarArgs && p.Kind != VarKeywords
	})
	switch named := i >= 0 && s.params[i].Kind != PositionalOnly; {
	case named && bound[i] != nil:
		panic(TypeError.Errorf("%s() got multiple values for argument '%s'", s.name, keyword.Name))
	case named:
		bound[i] = keyword.Value
	case rest != nil:
		rest.SetStr(keyword.Name, keyword.Value)
	case i >= 0:
		panic(TypeError.Errorf("%s() got some positional-only arguments passed as keyword arguments: '%s'", s.name, keyword.Name))
	default:
		panic(s.surplus(fmt.Sprintf("%s() got an unexpected keyword argument '%s'", s.name, keyword.Name)))
	}
}

// surplus reports an argument with no parameter. CPython's own function may have one.
func (s *Signature) surplus(message string) *Exception {
	e := TypeError.New(Str(message))
	if s.native {
		e.Args, e.Fatal = Tuple{Str(message + " (or Python has it, and it is not supported here)")}, true
	}
	return e
}

func (s *Signature) tooMany(given int) string {
	required := 0
	for required < s.positional && !s.params[required].Optional {
		required++
	}
	takes := plural(s.positional, "positional argument")
	if required < s.positional {
		takes = fmt.Sprintf("from %d to %d positional arguments", required, s.positional)
	}
	verb := "were"
	if given == 1 {
		verb = "was"
	}
	return fmt.Sprintf("%s() takes %s but %d %s given", s.name, takes, given, verb)
}

func (s *Signature) missing(bound Args, keywordOnly bool) *Exception {
	var names []string
	for i, p := range s.params {
		if bound[i] == nil && !p.Optional && (p.Kind == KeywordOnly) == keywordOnly {
			names = append(names, "'"+p.Name+"'")
		}
	}
	list := strings.Join(names, " and ")
	if last := len(names) - 1; last > 1 {
		list = strings.Join(names[:last], ", ") + ", and " + names[last]
	}
	kind := "required positional argument"
	if keywordOnly {
		kind = "required keyword-only argument"
	}
	return TypeError.Errorf("%s() missing %s: %s", s.name, plural(len(names), kind), list)
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
