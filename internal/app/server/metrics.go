package server

import (
	"bytes"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/runtime/history"
)

// health needs no token, and so says little.
func (s *Server) health(w http.ResponseWriter, _ *http.Request) {
	switch {
	case s.Runner.isStopping():
		http.Error(w, "stopping", http.StatusServiceUnavailable)
	case s.troubled.Load():
		http.Error(w, "the scheduler is in trouble: see its log", http.StatusServiceUnavailable)
	default:
		fmt.Fprintln(w, "ok")
	}
}

// Metrics answers in Prometheus's text format. It names tenants and sources, so the caller guards it.
func (s *Server) Metrics(w http.ResponseWriter, _ *http.Request) {
	var totals []history.Total
	err := history.Read(s.Dir, func(store *history.Store) (err error) {
		totals, err = store.Totals()
		return err
	})
	files, filesErr := s.Flows()
	sources, sourcesErr := s.History.Freshness(s.now())
	page := &page{series: map[string]int{}}
	page.add("history_readable", "gauge", "1 if the history can be read.", one(err == nil && filesErr == nil && sourcesErr == nil))
	page.add("scheduler_leading", "gauge", "1 if this server follows the schedules, 0 if it stands by.", one(s.leading.Load()))
	page.add("runs_active", "gauge", "Runs going on in this server.", float64(s.Runner.count()))
	page.addRuns(totals)
	page.addFlows(files)
	page.addSources(sources)
	page.addHeldLogs(sources, s.History)
	w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
	_, _ = w.Write(page.text()) // the scraper has gone
}

func (p *page) addRuns(totals []history.Total) {
	for _, total := range totals {
		labels := []string{"flow", total.Flow, "tenant", total.Tenant}
		p.add("rows_written_total", "counter", "Rows that sinks committed.", float64(total.Rows), labels...)
		p.add("run_seconds_total", "counter", "Time that runs took.", total.Seconds, labels...)
		labels = append(labels, "status", total.Status)
		p.add("runs_total", "counter", "Runs that have ended, from any process.", float64(total.Runs), labels...)
		p.add("last_run_timestamp_seconds", "gauge", "When the latest run with a status started.", unix(total.Latest), labels...)
	}
}

func (p *page) addFlows(files []FlowState) {
	broken := 0.0
	for _, file := range files {
		broken += one(file.Error != "")
		if file.Schedule != nil {
			p.add("schedule_paused", "gauge", "1 if the schedule is paused.", one(file.Paused), "flow", file.Name)
		}
		if len(file.Next) > 0 {
			p.add("schedule_next_timestamp_seconds", "gauge", "The next scheduled time.", unix(file.Next[0]), "flow", file.Name)
		}
	}
	p.add("flows_broken", "gauge", "Flow files that cannot be loaded.", broken)
}

func (p *page) addSources(sources []flows.Freshness) {
	stale, failing := 0.0, 0.0
	for _, source := range sources {
		stale, failing = stale+one(source.Stale), failing+one(source.Status == flows.Failed)
		labels := []string{"flow", source.Flow, "tenant", source.Tenant, "node", source.Node, "source", source.Source}
		p.add("source_stale", "gauge", "1 if the source is stale.", one(source.Stale), labels...)
		if !source.Loaded.IsZero() {
			p.add("source_loaded_timestamp_seconds", "gauge", "The clock of the latest run that loaded the source.", unix(source.Loaded), labels...)
		}
	}
	p.add("sources_stale", "gauge", "Sources that are stale.", stale)
	p.add("sources_failing", "gauge", "Sources that failed when last tried.", failing)
}

// addHeldLogs takes each source's figure from the last run that tried it.
func (p *page) addHeldLogs(sources []flows.Freshness, runs *flows.History) {
	nodes := map[string]map[string]*flows.NodeResult{}
	for _, source := range sources {
		if _, read := nodes[source.RunID]; !read {
			nodes[source.RunID] = nil
			if run, err := runs.Run(source.RunID); err == nil && run.Result != nil { // it may be past its retention
				nodes[source.RunID] = run.Result.Nodes
			}
		}
		if log := heldLog(nodes[source.RunID], source.Node, source.Source); log != nil {
			p.add("source_log_held_bytes", "gauge", "The change log that the source's replication slot holds back.", float64(log.Bytes),
				"flow", source.Flow, "tenant", source.Tenant, "node", source.Node, "source", source.Source)
		}
	}
}

// heldLog takes a node of a called flow as call/node.
func heldLog(nodes map[string]*flows.NodeResult, path, source string) *flows.HeldLog {
	id, inner, called := strings.Cut(path, "/")
	switch node := nodes[id]; {
	case node != nil && called:
		return heldLog(node.Nodes, inner, source)
	case node != nil && node.Sources[source] != nil:
		return node.Sources[source].Log
	}
	return nil
}

func one(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

func unix(t time.Time) float64 { return float64(t.Unix()) }

// page gathers samples. Of two with the same labels, counters add up and gauges keep the greater.
type page struct {
	families []family
	samples  []sample
	// series holds each sample's place.
	series map[string]int
}

type family struct{ name, kind, help string }

type sample struct {
	family, labels string
	value          float64
}

var escapeLabel = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)

// add takes labels as names and values in turn.
func (p *page) add(name, kind, help string, value float64, labels ...string) {
	var pairs []string
	for i := 0; i < len(labels); i += 2 {
		pairs = append(pairs, labels[i]+`="`+escapeLabel.Replace(strings.ToValidUTF8(labels[i+1], "?"))+`"`)
	}
	text := ""
	if pairs != nil {
		text = "{" + strings.Join(pairs, ",") + "}"
	}
	if own := (family{name, kind, help}); !slices.Contains(p.families, own) {
		p.families = append(p.families, own)
	}
	switch at, known := p.series[name+text]; {
	case !known:
		p.series[name+text], p.samples = len(p.samples), append(p.samples, sample{name, text, value})
	case kind == "counter":
		p.samples[at].value += value
	default:
		p.samples[at].value = max(p.samples[at].value, value)
	}
}

func (p *page) text() []byte {
	var out bytes.Buffer
	for _, family := range p.families {
		fmt.Fprintf(&out, "# HELP starflow_%s %s\n# TYPE starflow_%[1]s %[3]s\n", family.name, family.help, family.kind)
		for _, sample := range p.samples {
			if sample.family == family.name {
				fmt.Fprintf(&out, "starflow_%s%s %s\n", family.name, sample.labels, strconv.FormatFloat(sample.value, 'f', -1, 64))
			}
		}
	}
	return out.Bytes()
}
