package syntax

import (
	"cmp"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/lakesql/script"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// seesQuery reports whether the parenthesis that comes next holds a query, and
// not, say, an expression or a join that starts with one.
func (p *parser) seesQuery() bool {
	for at := p.At; at+1 < len(p.Tokens) && p.Tokens[at].Is("(") && at-p.At < maxDepth; at++ {
		if first := p.Tokens[at+1]; !first.Is("(") {
			return first.Is("SELECT") || first.Is("WITH") || first.Is("FROM")
		}
		after := script.Cursor{Tokens: p.Tokens, At: p.closers[at+1] + 1}
		if !after.Sees(")", "UNION", "INTERSECT", "EXCEPT", "ORDER", "LIMIT") {
			return false
		}
	}
	return false
}

func (p *parser) enclosedQuery() *Query {
	p.Expect("(")
	query := p.query()
	p.Expect(")")
	return query
}

func (p *parser) query() *Query {
	defer p.descend()()
	query := &Query{Line: p.line()}
	if p.Accept("WITH") {
		query.Recursive = p.Accept("RECURSIVE")
		query.With = script.List(p.Cursor, func() Common {
			name := p.name()
			p.Expect("AS")
			return Common{name, p.enclosedQuery()}
		})
	}
	query.Body = p.setOperation()
	if query.OrderBy = p.orderBy(); p.Accept("LIMIT") {
		if query.Limit = p.expression(); p.Accept("OFFSET") {
			query.Offset = p.expression()
		}
	}
	if p.Sees("| >") {
		script.Fail(p.Line(), "the pipe operator |> is not supported")
	}
	return query
}

func (p *parser) setOperation() Node {
	set := &SetOperation{Line: p.line(), Queries: []Node{p.term()}}
	for p.Sees("UNION", "INTERSECT", "EXCEPT") {
		operator := p.Expect("UNION ALL", "UNION DISTINCT", "INTERSECT DISTINCT", "EXCEPT DISTINCT")
		if set.Operator = cmp.Or(set.Operator, operator); set.Operator != operator {
			script.Fail(p.Line(), "%s and %s need parentheses between them", set.Operator, operator)
		}
		p.Refuse("BY NAME", "CORRESPONDING", "STRICT")
		set.Queries = append(set.Queries, p.term())
	}
	if p.Refuse("FULL UNION", "FULL OUTER UNION", "LEFT UNION", "LEFT OUTER UNION", "INNER UNION", "OUTER UNION"); len(set.Queries) == 1 {
		return set.Queries[0]
	}
	return set
}

func (p *parser) term() Node {
	if p.Sees("(") {
		return p.enclosedQuery()
	}
	if p.Sees("FROM") {
		script.Fail(p.Line(), "a query that starts with FROM, for the pipe operator |>, is not supported")
	}
	s := &Select{Line: p.line()}
	p.Expect("SELECT")
	p.Refuse("WITH DIFFERENTIAL_PRIVACY", "WITH AGGREGATION_THRESHOLD")
	if s.Distinct = p.Which("DISTINCT", "ALL") == "DISTINCT"; p.Accept("AS") {
		s.As = p.Expect("STRUCT", "VALUE")
	}
	s.Items = []Item{p.item()}
	for p.Accept(",") && !p.Done() && !p.Sees("FROM", ")", ";") {
		s.Items = append(s.Items, p.item())
	}
	if p.Accept("FROM") {
		s.From = p.from()
	}
	if p.Accept("WHERE") {
		s.Where = p.expression()
	}
	if p.Accept("GROUP BY") {
		p.groupBy(s)
	}
	if p.Accept("HAVING") {
		s.Having = p.expression()
	}
	if p.Accept("QUALIFY") {
		s.Qualify = p.expression()
	}
	if p.Accept("WINDOW") {
		s.Windows = map[string]*Window{}
		script.List(p.Cursor, func() string {
			name := p.name()
			p.Expect("AS")
			s.Windows[strings.ToLower(name)] = p.window()
			return name
		})
	}
	return s
}

func (p *parser) item() Item {
	item := Item{Line: p.line()}
	if item.Star = p.Accept("*"); !item.Star {
		item.Value = p.expression()
		item.Star = p.Accept(". *")
	}
	if !item.Star {
		item.Alias = p.alias()
		return item
	}
	if p.Sees("EXCEPT (") {
		p.Next()
		item.Except = script.Enclosed(p.Cursor, p.name)
	}
	if p.Accept("REPLACE") {
		item.Replace = script.Enclosed(p.Cursor, func() Item {
			replacement := Item{Line: p.line(), Value: p.expression()}
			p.Accept("AS")
			replacement.Alias = p.name()
			return replacement
		})
	}
	return item
}

func (p *parser) groupBy(s *Select) {
	one := func() []Node {
		p.Refuse("ROLLUP", "CUBE")
		return []Node{p.expression()}
	}
	switch s.Grouping = p.Which("ALL", "ROLLUP", "CUBE", "GROUPING SETS"); s.Grouping {
	case "":
		s.GroupBy = script.List(p.Cursor, one)
	case "ROLLUP", "CUBE", "GROUPING SETS":
		s.GroupBy = script.Enclosed(p.Cursor, func() []Node {
			if p.Sees("(") && !p.seesQuery() {
				return script.Enclosed(p.Cursor, p.expression)
			}
			return one()
		})
	}
}

func (p *parser) orderBy() []Order {
	if !p.Accept("ORDER BY") {
		return nil
	}
	return script.List(p.Cursor, func() Order {
		order := Order{Key: p.expression()}
		p.Refuse("COLLATE")
		order.Descending = p.Which("ASC", "DESC") == "DESC"
		nulls := p.Which("NULLS FIRST", "NULLS LAST")
		order.NullsFirst = nulls == "NULLS FIRST" || nulls == "" && !order.Descending
		return order
	})
}

func (p *parser) window() *Window {
	if !p.Accept("(") {
		return &Window{Base: p.name()}
	}
	window := &Window{}
	if p.seesName() {
		window.Base = p.name()
	}
	if p.Accept("PARTITION BY") {
		window.PartitionBy = script.List(p.Cursor, p.expression)
	}
	window.OrderBy = p.orderBy()
	if unit := p.Which("ROWS", "RANGE"); unit != "" && p.Accept("BETWEEN") {
		window.Frame = unit + " BETWEEN " + p.bound() + " " + p.Expect("AND") + " " + p.bound()
	} else if unit != "" {
		window.Frame = unit + " " + p.bound()
	}
	p.Expect(")")
	return window
}

func (p *parser) bound() string {
	if p.Peek(0).Kind == sqltext.Number {
		return p.Next().Text + " " + p.Expect("PRECEDING", "FOLLOWING")
	}
	return p.Expect("UNBOUNDED PRECEDING", "UNBOUNDED FOLLOWING", "CURRENT ROW")
}

func (p *parser) from() Node {
	defer p.descend()()
	left := p.table()
	for {
		p.Refuse("NATURAL")
		join := &Join{Line: p.line(), Left: left}
		switch kind := p.Which(",", "CROSS JOIN", "JOIN", "INNER JOIN", "LEFT JOIN", "LEFT OUTER JOIN", "RIGHT JOIN", "RIGHT OUTER JOIN", "FULL JOIN", "FULL OUTER JOIN"); kind {
		case "":
			return left
		case ",":
			join.Kind = "CROSS"
		case "JOIN":
			join.Kind = "INNER"
		default:
			join.Kind = strings.Fields(kind)[0]
		}
		p.deepen()
		switch join.Right, left = p.table(), join; {
		case join.Kind == "CROSS":
		case p.Accept("ON"):
			join.On = p.expression()
		case p.Accept("USING"):
			join.Using = script.Enclosed(p.Cursor, p.name)
		}
	}
}

func (p *parser) table() (table Node) {
	switch line := p.line(); {
	case p.seesQuery():
		table = &Derived{line, p.enclosedQuery(), p.alias()}
	case p.Accept("("):
		table = p.from()
		p.Expect(")")
	case p.Accept("UNNEST ("):
		array := p.expression()
		p.Expect(")")
		table = &Unnest{line, array, p.alias(), p.offset()}
	default:
		path := p.path()
		if p.Sees("(") {
			script.Fail(line.At(), "the table function %s is not supported", strings.Join(path, "."))
		}
		table = &Table{line, path, p.alias(), p.offset()}
	}
	p.Refuse("PIVOT", "UNPIVOT", "TABLESAMPLE", "FOR SYSTEM_TIME", "FOR SYSTEM TIME", "MATCH_RECOGNIZE")
	return table
}

func (p *parser) offset() string {
	if !p.Accept("WITH OFFSET") {
		return ""
	}
	return cmp.Or(p.alias(), "offset")
}
