// Package nodes is the contract between a flow's runtime and its node types.
//
// A [Type] is declared once. Its New function returns a struct whose tagged
// fields are the node's fields in a flow file, and whose initial values are
// their defaults:
//
//	type limit struct {
//		Rows int `field:"rows" doc:"How many rows to keep."`
//	}
//
//	var Limit = nodes.Type{
//		Name:   "limit",
//		Doc:    "Keeps the first rows of its input.",
//		Inputs: nodes.Inputs{Min: 1, Max: 1},
//		New:    func() nodes.Node { return &limit{Rows: 10} },
//	}
//
// That declaration drives decoding, `check`, the JSON Schema and the reference
// page. See [Field] for the tags and the Go types that a field may have.
//
// Each node runs in its own goroutine, and sees the run through a [Task]. Rows
// arrive and leave as Arrow records. A node may read its inputs in any order
// and at any pace: an edge whose reader stalls spills to disk.
//
// A [Sink] shows nothing by itself. It writes into a [Transaction], which the
// runtime commits once every node of its group has ended well. A sink that is
// a [Destination], and declares so in its [Traits], can also keep the ledger and
// hold a flow's cursor.
package nodes
