package flows

import (
	"github.com/starflow-etl/starflow/nodes"
)

// maxInnerSQL bounds the statements kept of nodes within other nodes.
const maxInnerSQL = 200

// inner reports whether the run is of a list within a node, or of a flow that another runs.
func (r *run) inner() bool { return r.nested || len(r.callers) > 0 }

// passEnded keeps the SQL of a pass, and which sources it left behind. Of a node
// within another, it keeps what was sent first, and what was sent when it failed.
func (j *journal) passEnded(p *pass) {
	if j == nil {
		return
	}
	var sql []PlannedNode
	for _, node := range p.graph.active.Sorted() {
		t, id := p.tasks[node], node.ID
		if len(p.callers) > 0 {
			id = p.flow.Name() + "/" + id
		}
		if t.group == nil || t.doneBefore || p.graph.instead[node] != nil || p.inner() && !j.wantsSQL(id, t.fault != nil) {
			continue
		}
		if planned, _ := t.planned(); len(planned.SQL)+len(planned.Databases) > 0 { // an error is the run's own too
			planned.ID = id
			sql = append(sql, planned)
		}
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	if p.inner() {
		j.innerSQL = append(j.innerSQL, sql...)
		return
	}
	j.sql, j.readAll = sql, j.readAll || len(p.only)+len(p.except) == 0
	j.ledger.noteBehind(p)
}

func (j *journal) wantsSQL(id string, failed bool) bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	first := !j.sent[id]
	j.sent[id] = true
	return (first || failed) && len(j.innerSQL) < maxInnerSQL
}

// committing is called before a transaction of these sinks commits.
func (j *journal) committing(sinks []*task) {
	if j == nil {
		return
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.ledger.doubt(sinks) && j.store != nil {
		j.complain(j.store.Durably(func() { j.save() }))
	}
}

// groupEnded is called once a group's sinks have their status.
func (j *journal) groupEnded(g *group) {
	if j == nil {
		return
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	doubts := len(j.ledger.Unsure)
	for _, t := range g.tasks {
		if t.node.Type.Role != nodes.Sink || t.doneBefore || g.pass.graph.instead[t.node] != nil {
			continue
		}
		if t.status == Succeeded && !t.isContainer() {
			j.row.Rows += t.rows.Load()
		}
		if !g.pass.inner() && !t.partial {
			j.ledger.settle(t)
		}
	}
	if len(j.ledger.Unsure) != doubts {
		j.save()
	}
}
