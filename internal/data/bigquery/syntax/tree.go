// Package syntax parses BigQuery's scripts. What it has no tree for, it refuses by name.
package syntax

import "github.com/starflow-etl/starflow/internal/data/lakesql/script"

// Line is where a part of the script starts.
type Line int

// At returns the line.
func (l Line) At() int { return int(l) }

// Node is an expression, a table of a FROM, the body of a query, or a statement.
type Node interface{ At() int }

// Expressions.
type (
	// Literal holds a number's digits, or a string without its escapes.
	Literal struct {
		Line
		Kind Kind
		Text string
	}
	// Name is a column, a table, a variable, or a keyword such as DAY.
	Name struct {
		Line
		Name string
	}
	// Member is of.name.
	Member struct {
		Line
		Of   Node
		Name string
	}
	// Call is a function or an operator, such as +, IS NULL or [SAFE_OFFSET]. An
	// INTERVAL is two arguments, and the * of COUNT(*) is none.
	Call struct {
		Line
		Name                                      string
		Args                                      []Node
		Safe, Distinct, IgnoreNulls, RespectNulls bool
		OrderBy                                   []Order
		Limit                                     Node
		Over                                      *Window
	}
	// Cast is also a literal such as DATE '2005-05-13'.
	Cast struct {
		Line
		Of   Node
		To   Type
		Safe bool
	}
	// Case has a nil Value in its searched form.
	Case struct {
		Line
		Value, Else  Node
		Whens, Thens []Node
	}
	// Subquery has the Kind "", EXISTS, ARRAY or, with a Value, IN.
	Subquery struct {
		Line
		Kind  string
		Value Node
		Query *Query
	}
	// ArrayOf is an array's constructor. Type is nil unless it is written.
	ArrayOf struct {
		Line
		Type  *Type
		Items []Node
	}
	// StructOf is a struct's constructor, or a tuple.
	StructOf struct {
		Line
		Type  *Type
		Items []Item
	}
)

// Order is one key of an ORDER BY.
type Order struct {
	Key                    Node
	Descending, NullsFirst bool
}

// Window is what follows OVER. Frame holds only keywords and numbers.
type Window struct {
	Base        string
	PartitionBy []Node
	OrderBy     []Order
	Frame       string
}

// Item is one of a select list. A Star has a nil Value unless it is value.*.
type Item struct {
	Line
	Value   Node
	Alias   string
	Star    bool
	Except  []string
	Replace []Item
}

// Queries.
type (
	// Query has a Body that is a *Select, a *SetOperation or a *Query.
	Query struct {
		Line
		Recursive     bool
		With          []Common
		Body          Node
		OrderBy       []Order
		Limit, Offset Node
	}
	// Common is one query of a WITH.
	Common struct {
		Name  string
		Query *Query
	}
	// SetOperation has an Operator such as UNION ALL.
	SetOperation struct {
		Line
		Operator string
		Queries  []Node
	}
	// Select has an As of "", STRUCT or VALUE, and a Grouping of "", ALL, ROLLUP,
	// CUBE or GROUPING SETS. Each set is one key, but for the last of those.
	Select struct {
		Line
		Distinct                     bool
		As                           string
		Items                        []Item
		From, Where, Having, Qualify Node
		Grouping                     string
		GroupBy                      [][]Node
		Windows                      map[string]*Window
	}
)

// The tables of a FROM.
type (
	// Table is a path: a table, a query of a WITH, or an array of an earlier table.
	Table struct {
		Line
		Path          []string
		Alias, Offset string
	}
	// Derived is a query in parentheses.
	Derived struct {
		Line
		Query *Query
		Alias string
	}
	// Unnest has an Offset that names the column of WITH OFFSET.
	Unnest struct {
		Line
		Array         Node
		Alias, Offset string
	}
	// Join has the Kind CROSS, INNER, LEFT, RIGHT or FULL.
	Join struct {
		Line
		Kind            string
		Left, Right, On Node
		Using           []string
	}
)

// Statements, of which *Query is one too.
type (
	// Declare has a Type, a Value or both.
	Declare struct {
		Line
		Names []string
		Type  *Type
		Value Node
	}
	// Set takes a struct's fields where it has several names.
	Set struct {
		Line
		Names []string
		Value Node
	}
	// If holds an ELSEIF as an If in its Else.
	If struct {
		Line
		Condition  Node
		Then, Else []Node
	}
	// Block is BEGIN … END.
	Block struct {
		Line
		Body []Node
	}
	// Assert fails the script unless its Condition holds. A RAISE has none.
	Assert struct {
		Line
		Condition, Message Node
	}
	// Return ends the script.
	Return struct{ Line }
	// CreateSchema does nothing, since a dataset is a folder.
	CreateSchema struct {
		Line
		Options []Option
	}
	// CreateTable is also CREATE EXTERNAL TABLE.
	CreateTable struct {
		Line
		Name                             script.Name
		Existing                         script.Existing
		Temporary, External, Partitioned bool
		Columns, Partitions              []Field
		Options                          []Option
		Query                            *Query
	}
	// Ready is a statement that needs no translation.
	Ready struct {
		Line
		Statement script.Statement
	}
	// Insert has Rows or a Query. A nil value is DEFAULT.
	Insert struct {
		Line
		Name    script.Name
		Columns []string
		Rows    [][]Node
		Query   *Query
	}
	// Change is a MERGE, an UPDATE or a DELETE. Source is also an UPDATE's FROM.
	Change struct {
		Line
		Operation  string
		Name       script.Name
		Alias      string
		Source, On Node
		Clauses    []Clause
	}
)

// Option is one of OPTIONS (…), with its name in lower case.
type Option struct {
	Name  string
	Value Node
}

// Clause is one WHEN of a MERGE. INSERT ROW has no Values, and a nil one is DEFAULT.
type Clause struct {
	Line
	Match     script.Match
	Condition Node
	Action    script.Action
	Columns   []string
	Values    []Node
}

// Script is a whole script.
type Script struct {
	Statements []Node
	// These list what the statements hold, at any depth.
	Calls   []*Call
	Creates []*CreateTable
	Schemas []*CreateSchema
	// Project is the first that a table's name gives, or "".
	Project string
}
