// Package web has the node that reads a JSON API.
package web

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/starflow-etl/starflow/internal/data/formats"
	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/nodes/internal/query"
)

// Types lists the package's node types.
func Types() []nodes.Type {
	return []nodes.Type{{
		Name:   "http",
		Traits: nodes.Traits{Retries: nodes.RetryRequest, Reads: nodes.Reading{Source: true}},
		New: func() nodes.Node {
			return &api{RequestTimeout: time.Minute, MaxSize: 128 << 20, Paging: paging{MaxPages: 100_000}}
		},
		Doc: "Reads a JSON API into rows, page by page. Columns get their types as those of a JSON file do. " +
			"It gives no row until it has every page. See [HTTP](http.md).",
		Example: `- id: orders
  type: http
  url: "{ENV_SHOP_URL}/v1/orders"
  headers: {Authorization: "Bearer {ENV_SHOP_TOKEN}"}
  query: {status: paid}
  records: data
  paging: {type: cursor, next: meta.next_cursor, param: cursor}
`,
	}}
}

type api struct {
	URL            template.URLField  `field:"url,required" doc:"An http or https address. A variable in it is encoded for its place, unless it is at the start."`
	Method         string             `field:"method" options:"GET|POST" doc:"The default is GET, or POST with a body or a form."`
	Headers        nodes.Map[string]  `field:"headers" doc:"They are sent only to the host of url."`
	Query          nodes.Map[any]     `field:"query" doc:"Parameters to add to the address. A list repeats one, and null leaves it out."`
	Body           template.JSONField `field:"body" doc:"What to send as JSON: a mapping, a list, or JSON text."`
	Form           nodes.Map[any]     `field:"form" doc:"What to send as a form, instead."`
	Records        string             `field:"records" doc:"Where a reply has its rows, such as data.items. The default is the whole reply."`
	Paging         paging             `field:"paging" doc:"How to ask for the next page. Without it, one is read."`
	Types          nodes.Map[string]  `field:"types" doc:"Types for the columns named, as in a cast node."`
	RequestTimeout time.Duration      `field:"request_timeout" doc:"For one attempt at one page."`
	MaxSize        nodes.Size         `field:"max_size" doc:"The most that one reply may hold, once unpacked."`
}

func (a *api) Check(report nodes.Report) {
	if report.Has("body") && report.Has("form") {
		report.Errorf("form", "give body or form, not both")
	}
	if a.RequestTimeout <= 0 || a.MaxSize <= 0 {
		report.Errorf("", "request_timeout and max_size must be above zero")
	}
	if _, err := a.address(); err != nil && report.Known("url") && report.Known("query") {
		report.Errorf("url", "%v", err)
	}
	if _, err := a.header(); err != nil && report.Known("headers") {
		report.Errorf("headers", "%v", err)
	}
	if _, err := a.jsonBody(); err != nil && report.Known("body") {
		report.Errorf("body", "%v", err)
	}
	if report.Has("paging") && report.Known("paging") {
		a.Paging.check(report, report.Has("body") || report.Has("form"))
	}
}

func (a *api) Run(ctx context.Context, task nodes.Task) error {
	return query.Run(ctx, task, func(q *query.Query) error {
		types, err := q.Types(a.Types)
		if err != nil {
			return fmt.Errorf("types: %w", err)
		}
		folder, err := os.MkdirTemp(task.Run().TempDir, "http-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(folder)
		// A value's error gives this name and its line, which is the number of its row.
		path := filepath.Join(folder, "reply")
		if err := a.save(ctx, task, path); err != nil {
			return err
		}
		rows, err := formats.Read(ctx, query.Files(q, task), formats.JSONLines, path, formats.ReadOptions{Types: types})
		if err != nil {
			return err
		}
		q.Own(rows)
		return q.Give()
	})
}

// save writes the rows of every page to a file, one on each line.
func (a *api) save(ctx context.Context, task nodes.Task, path string) error {
	spool, err := os.Create(path)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(spool)
	return errors.Join(a.readPages(ctx, task, out), out.Flush(), spool.Close())
}

func (a *api) readPages(ctx context.Context, task nodes.Task, out io.Writer) error {
	first, err := a.request()
	if err != nil {
		return err
	}
	c := a.newClient(task, first)
	defer c.close()
	w := &walk{paging: a.Paging, base: first, log: task.Logger()}
	w.fetch = func(r request) (page, error) { return c.fetch(ctx, r, a.pageOf) }
	err = w.run(func(lines []byte) error {
		_, err := out.Write(lines)
		return err
	})
	if err != nil {
		return c.explain(w.asked, w.pages, err)
	}
	task.Detail("pages", int64(w.pages))
	return nil
}
