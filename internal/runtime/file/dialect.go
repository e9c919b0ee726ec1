package file

import (
	"maps"
	"slices"

	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/data/engine/spark"
	"github.com/starflow-etl/starflow/internal/runtime/file/decode"
)

// transformer is a node whose SQL is in the flow's dialect.
type transformer interface{ UsesFlowDialect() }

// spelling is a piece of SQL, and where it stands.
type spelling struct {
	text string
	node *Node
	at   diag.Pos
}

// checkDialect is for a flow that names none. One with a spelling that only
// Spark has may come from Spark, and must not get DuckDB's meaning for another.
func (r *reader) checkDialect(graph []*Node) {
	var onlySpark, differing *spelling
	var survey func(graph []*Node)
	survey = func(graph []*Node) {
		for _, node := range graph {
			for _, name := range slices.Sorted(maps.Keys(node.Bodies)) {
				survey(node.Bodies[name])
			}
			if node.Type.New == nil {
				continue
			}
			fields, ok := node.Type.New().(transformer)
			if !ok {
				continue
			}
			decoder := decode.Decoder{ReadText: r.readText}
			decoder.Decode(node.Fields, fields) // its faults are reported once the variables are known
			for _, sql := range decoder.Queries {
				found, at := spark.Survey(sql.Text), diag.Pos{File: sql.File, Line: sql.Line}
				if onlySpark == nil && found.OnlySpark != "" {
					onlySpark = &spelling{found.OnlySpark, node, at}
				}
				if differing == nil && found.Differing != "" {
					differing = &spelling{found.Differing, node, at}
				}
			}
		}
	}
	survey(graph)
	if onlySpark != nil && differing != nil {
		r.fail(differing.node.Fault(differing.at.Errorf("%s has one meaning in Spark and another in DuckDB, and node %q uses %s, which is Spark's\n"+
			"say which is meant at the top of the flow: dialect: spark, or dialect: duckdb", differing.text, onlySpark.node.ID, onlySpark.text)))
	}
}
