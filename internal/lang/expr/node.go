package expr

import (
	"errors"
	"fmt"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/suggest"
	"github.com/starflow-etl/starflow/values"
)

type node interface {
	eval(*Env) (any, error)
}

type literal struct{ value any }

func (l literal) eval(*Env) (any, error) { return l.value, nil }

type call struct {
	function *function
	args     []node
	source   string
}

func isCall(n node, name string) bool {
	c, ok := n.(*call)
	return ok && c.function.name == name
}

func (c *call) eval(env *Env) (any, error) {
	a := &args{call: c, env: env}
	result := c.function.run(a)
	if a.err != nil {
		return nil, a.err
	}
	return result, nil
}

// path is an operand followed by properties and indexes.
type path struct {
	base  node
	steps []step
}

type step struct {
	key      node
	optional bool   // written ?. or ?[
	of       string // the source of what it is applied to
}

func (p *path) eval(env *Env) (any, error) {
	value, err := p.base.eval(env)
	if err != nil {
		return nil, err
	}
	for _, s := range p.steps {
		key, err := s.key.eval(env)
		if err != nil {
			return nil, err
		}
		if value, err = s.apply(value, key); err != nil {
			return nil, fmt.Errorf("%s: %w", clip(s.of), err)
		}
	}
	return value, nil
}

// pipeline is the value of pipeline(), which the parser never leaves without a step.
type pipeline struct{ *Env }

func (s step) apply(value, key any) (any, error) {
	name, named := key.(string)
	index, indexed := wholeNumber(key)
	if !named && !indexed {
		return nil, fmt.Errorf("an index is a text or an integer, not %s", values.Kind(key))
	}
	switch value := value.(type) {
	case pipeline:
		if strings.EqualFold(name, "parameters") {
			return value.Parameters, nil
		} else if value.Pipeline == nil {
			return nil, fmt.Errorf("%v is known only while a flow runs", key)
		}
		return value.Pipeline(Text(key))
	case nil:
		if s.optional {
			return nil, nil
		}
		return nil, fmt.Errorf("it is null, so it has no %v; write ?. or ?[…] to get null instead", key)
	case *values.Dict:
		if found, ok := property(value, Text(key)); ok || s.optional {
			return found, nil
		}
		return nil, missingProperty(value, Text(key))
	case []any:
		switch {
		case named:
			return nil, fmt.Errorf("it is a list, which has no property %q; choose an item first, as in [0].%s", name, name)
		case index >= 0 && index < int64(len(value)):
			return value[index], nil
		case s.optional:
			return nil, nil
		}
		return nil, fmt.Errorf("index %d is outside its %d items; write ?[…] to get null instead", index, len(value))
	case string:
		return nil, errors.New("it is text, not an object or a list; read JSON text with json() first")
	}
	return nil, fmt.Errorf("it is %s, not an object or a list", values.Kind(value))
}

// property finds a key as it is spelled, or else in another letter case.
func property(object *values.Dict, name string) (any, bool) {
	if value, ok := object.Get(name); ok {
		return value, true
	}
	for _, key := range object.Keys() {
		if strings.EqualFold(key, name) {
			return object.Get(key)
		}
	}
	return nil, false
}

func missingProperty(object *values.Dict, name string) error {
	hint := "write ?. to get null instead"
	if near := suggest.Nearest(name, object.Keys()); near != "" {
		hint = fmt.Sprintf("did you mean %q?", near)
	} else if object.Len() > 0 {
		hint = "it has " + clip(strings.Join(object.Keys(), ", ")) + "; " + hint
	}
	return fmt.Errorf("there is no property %q; %s", name, hint)
}
