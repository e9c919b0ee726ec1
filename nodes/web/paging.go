package web

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strconv"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

type paging struct {
	Type      string `field:"type,required" options:"link|cursor|offset|page" doc:"What leads to the next page: its address, a token, the count of rows so far, or its number."`
	Next      string `field:"next" doc:"Where a reply has the link or the cursor, such as meta.next. For a link the default is the Link header."`
	Header    string `field:"header" doc:"A reply's header that has it, instead."`
	Param     string `field:"param" doc:"The parameter that takes the cursor, the offset or the number. The default is the type's name."`
	In        string `field:"in" options:"query|body" doc:"Where the parameters go. The default is the query."`
	Start     any    `field:"start" doc:"The parameter's first value. The default is 0 for an offset, 1 for a page, and none for a cursor."`
	Size      int    `field:"size" doc:"How many rows to ask for in each page."`
	SizeParam string `field:"size_param" doc:"The parameter that takes size. The default is limit."`
	HasMore   string `field:"has_more" doc:"Where a reply says whether another page follows."`
	Total     string `field:"total" doc:"Where a reply says how many rows there are in all. Ending with fewer is an error."`
	MaxPages  int    `field:"max_pages" doc:"Needing more pages than this is an error."`
}

// The types of paging.
const byLink, byCursor, byOffset, byPage = "link", "cursor", "offset", "page"

func (p paging) counts() bool { return p.Type == byOffset || p.Type == byPage }

func (p paging) check(report nodes.Report, hasBody bool) {
	_, isWhole := p.Start.(int64)
	switch {
	case p.Type == byCursor && p.Next == "" && p.Header == "":
		report.Errorf("paging", "paging by cursor needs next\nset it to where a reply has the cursor, such as meta.next_cursor")
	case p.Next != "" && p.Header != "":
		report.Errorf("paging", "paging: give next or header, not both")
	case p.counts() && p.Next+p.Header != "":
		report.Errorf("paging", "paging by %s has no use for next or header", p.Type)
	case p.Type == byLink && (p.Param != "" || p.Start != nil):
		report.Errorf("paging", "paging by link has no use for param or start")
	case p.counts() && p.Start != nil && !isWhole:
		report.Errorf("paging", "paging: start must be a whole number")
	case p.SizeParam != "" && p.Size == 0:
		report.Errorf("paging", "paging: size_param needs size")
	case p.Size < 0 || p.MaxPages < 1:
		report.Errorf("paging", "paging: size and max_pages must be above zero")
	case p.In == "body" && !hasBody:
		report.Errorf("paging", "paging in the body needs a body or a form, even if it is {}")
	}
}

// walk decides, page by page, what to ask for next.
type walk struct {
	paging
	base request
	log  *slog.Logger
	// pages and rows count what has been read.
	pages int
	rows  int64
	// total is the last that a reply stated, or -1.
	total int64
	// seen holds the digests of the links and cursors so far, and of the pages' rows.
	seen map[[sha256.Size]byte]bool
}

// start returns the walk and its first request.
func (p paging) start(base request, log *slog.Logger) (w *walk, first *request, err error) {
	if p.Size > 0 {
		if base, err = base.with(cmp.Or(p.SizeParam, "limit"), number(int64(p.Size)), p.In == "body"); err != nil {
			return nil, nil, err
		}
	}
	if p.Start == nil && p.counts() {
		p.Start = map[string]int64{byOffset: 0, byPage: 1}[p.Type]
	}
	w = &walk{paging: p, base: base, log: log, total: -1, seen: map[[sha256.Size]byte]bool{}}
	if p.Start == nil {
		w.repeats("link", []byte(base.url.String()))
		return w, &base, nil
	}
	first, err = w.at(values.JSON(p.Start))
	return w, first, err
}

func number(n int64) json.RawMessage { return strconv.AppendInt(nil, n, 10) }

func (w *walk) at(position json.RawMessage) (*request, error) {
	r, err := w.base.with(cmp.Or(w.Param, w.Type), position, w.In == "body")
	return &r, err
}

func (w *walk) repeats(kind string, content []byte) bool {
	digest := sha256.Sum256(append([]byte(kind), content...))
	repeated := w.seen[digest]
	w.seen[digest] = true
	return repeated
}

// after takes a page, and returns the request for the next one, or nil.
func (w *walk) after(p page) (*request, error) {
	if p.rows > 0 && w.repeats("rows", p.lines) {
		return nil, errors.New("its rows are those of an earlier page, so the paging is not understood\ncheck paging's type and param; if the API repeats its last page, set total or has_more")
	}
	w.rows += p.rows
	hasMore, err := w.claims(p)
	if err != nil {
		return nil, err
	}
	var next *request
	if isComplete := w.counts() && w.total >= 0 && w.rows >= w.total; hasMore == nil && !isComplete || hasMore != nil && *hasMore {
		next, err = w.following(p)
	}
	switch {
	case err != nil:
		return nil, err
	case next != nil && w.pages+1 == w.MaxPages:
		return nil, fmt.Errorf("there are more than %s\nraise paging's max_pages, or ask for larger ones", units.Count(w.MaxPages, "page"))
	case next == nil && hasMore != nil && *hasMore:
		return nil, fmt.Errorf("%s says that more pages follow, and nothing leads to them", w.HasMore)
	case next == nil && w.rows < w.total:
		return nil, fmt.Errorf("the pages end after %s, and %s says that there are %s", units.Count(w.rows, "row"), w.Total, units.Number(w.total))
	case next == nil && w.pages == 0 && hasMore == nil && w.total < 0 && !w.counts():
		if sign := signOfMore(p.reply); sign != "" {
			w.log.Warn("only one page was read, and " + sign + " suggests that there are more; see paging")
		}
	}
	w.pages++
	return next, nil
}

// claims notes the reply's total, and returns its has_more, or nil.
func (w *walk) claims(p page) (hasMore *bool, err error) {
	if found := valueAt(p.body, w.Total); w.Total != "" && (found != nil || w.pages == 0 && p.rows > 0) {
		if w.total, err = strconv.ParseInt(textOf(found), 10, 64); err != nil {
			return nil, fmt.Errorf("paging: the reply has no whole number at %s", w.Total)
		}
	}
	if found := valueAt(p.body, w.HasMore); w.HasMore != "" && (found != nil || p.rows > 0) {
		truth, err := strconv.ParseBool(textOf(found))
		if err != nil {
			return nil, fmt.Errorf("paging: the reply has neither true nor false at %s", w.HasMore)
		}
		hasMore = &truth
	}
	return hasMore, nil
}

// following returns the request that a page leads to. A short page is not taken
// for the last, since a server may give fewer rows than it was asked for.
func (w *walk) following(p page) (*request, error) {
	switch {
	case w.Type == "", w.counts() && p.rows == 0:
		return nil, nil
	case w.Type == byOffset:
		return w.at(number(w.Start.(int64) + w.rows))
	case w.Type == byPage:
		return w.at(number(w.Start.(int64) + int64(w.pages) + 1))
	}
	lead := w.lead(p.reply)
	if text := textOf(lead); text == "" || string(lead) == "false" {
		return nil, nil
	}
	next := &request{method: w.base.method, json: w.base.json, form: w.base.form}
	if w.Type == byLink {
		address, err := p.from.Parse(strings.ReplaceAll(textOf(lead), " ", "%20"))
		if err != nil || lead[0] != '"' || address.Scheme != "http" && address.Scheme != "https" {
			return nil, errors.New("paging: the link to the next page is not a web address")
		}
		next.url, lead = *address, []byte(address.String())
	}
	if repeated := w.repeats(w.Type, lead); repeated && p.rows == 0 { // as an API that can be polled ends
		return nil, nil
	} else if repeated {
		return nil, fmt.Errorf("its %s leads back to an earlier page, so the paging would never end", w.Type)
	} else if w.Type == byCursor {
		return w.at(lead)
	}
	return next, nil
}

// lead returns a reply's link or cursor as JSON, or nil.
func (w *walk) lead(r reply) json.RawMessage {
	switch {
	case w.Next != "":
		return valueAt(r.body, w.Next)
	case w.Header != "" && http.CanonicalHeaderKey(w.Header) != "Link":
		return values.JSON(r.header.Get(w.Header))
	}
	return values.JSON(nextLink(r.header))
}
