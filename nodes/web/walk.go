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
	"github.com/starflow-etl/starflow/values"
)

// defaultEmptyPages is how many pages in a row with no rows end the paging.
const defaultEmptyPages = 50

// walk reads an API page by page, and decides where its rows end.
type walk struct {
	paging
	base  request
	fetch func(request) (page, error)
	log   *slog.Logger

	// asked is the request for the page at hand, and previous that for the one before.
	asked, previous request
	// pages and rows count what has been read, and empty the latest pages with no rows.
	pages, empty int
	rows         int64
	// latest and largest are numbers of rows in a page.
	latest, largest int64
	// total and totalPages are the last that a reply stated, or -1.
	total, totalPages int64
	// hasMore is what the latest reply said, or nil.
	hasMore *bool
	// probing means that total was reached, and this page only tests that it counts rows.
	// If the page has more, total is disproved.
	probing, disproved bool
	// seen holds the digests of the links and cursors so far, and of the pages' rows.
	seen map[[sha256.Size]byte]bool
}

// run hands over the lines of each page. An error is about w.asked.
func (w *walk) run(take func(lines []byte) error) error {
	w.asked = w.base
	next, err := w.start()
	for next != nil && err == nil {
		w.previous, w.asked = w.asked, *next
		next, err = w.step(take)
	}
	return err
}

func (w *walk) start() (first *request, err error) {
	w.total, w.totalPages, w.seen = -1, -1, map[[sha256.Size]byte]bool{}
	if w.Size > 0 {
		w.base, err = w.base.with(cmp.Or(w.SizeParam, "limit"), number(int64(w.Size)), w.In == "body")
		if err != nil {
			return nil, err
		}
	}
	if w.Start == nil && w.counts() {
		w.Start = map[string]int64{byOffset: 0, byPage: 1}[w.Type]
	}
	if w.Start == nil {
		w.repeats(byLink, []byte(w.base.url.String()))
		return &w.base, nil
	}
	return w.at(values.JSON(w.Start))
}

// step reads one page, and returns the request for the next, or nil.
func (w *walk) step(take func(lines []byte) error) (*request, error) {
	p, err := w.fetch(w.asked)
	if err == nil && p.rows > 0 && w.repeats("rows", p.lines) {
		err = &refusal{what: "its rows are those of an earlier page, so the paging is not understood\n" +
			"check paging's type and param; if the API repeats its last page, set total, total_pages or has_more"}
	}
	switch {
	case w.probing && isPastTheEnd(p, err):
		return nil, nil
	case isNotFound(err):
		return nil, w.confirmEnd(err)
	case err != nil:
		return nil, err
	case p.void != nil:
		return nil, w.confirmEnd(p.void)
	case p.null && w.pages > 0 && !w.statesMore(p):
		return nil, w.confirmEnd(&refusal{what: "the reply has null in place of its rows", body: p.body})
	}
	w.disproved = w.disproved || w.probing
	w.rows += p.rows
	w.latest, w.largest = p.rows, max(w.largest, p.rows)
	w.empty++
	if p.rows > 0 {
		w.empty = 0
	}
	next, err := w.after(p)
	if err != nil {
		return nil, err
	}
	w.pages++
	return next, take(p.lines)
}

func number(n int64) json.RawMessage { return strconv.AppendInt(nil, n, 10) }

func (w *walk) at(position json.RawMessage) (*request, error) {
	r, err := w.base.with(cmp.Or(w.Param, w.Type), position, w.In == "body")
	return &r, err
}

// numbered returns the request that follows so many pages and rows.
func (w *walk) numbered(pages int, rows int64) (*request, error) {
	if w.Type == byOffset {
		return w.at(number(w.Start.(int64) + rows))
	}
	return w.at(number(w.Start.(int64) + int64(pages)))
}

func (w *walk) repeats(kind string, content []byte) bool {
	digest := sha256.Sum256(append([]byte(kind), content...))
	repeated := w.seen[digest]
	w.seen[digest] = true
	return repeated
}

// after returns the request that follows a page, or nil if all has been read.
func (w *walk) after(p page) (next *request, err error) {
	if err := w.claims(p); err != nil {
		return nil, err
	}
	read := int64(w.pages + 1)
	promised := w.hasMore != nil && *w.hasMore
	isShort := w.rows < w.total || read < w.totalPages
	reached := w.counts() && w.total >= 0 && w.rows >= w.total
	w.probing = false
	switch {
	case promised:
		next, err = w.following(p, true)
	case w.hasMore != nil, w.counts() && w.totalPages >= 0 && read >= w.totalPages:
	case reached && (read >= w.total || w.rows == w.total && w.latest < w.largest): // whether total counts rows or pages
	default:
		w.probing = reached && !w.disproved
		next, err = w.following(p, isShort)
	}
	switch {
	case err != nil:
		return nil, err
	case next != nil && w.pages+1 >= w.MaxPages && !w.probing:
		return nil, fmt.Errorf("there are more than %s\nraise paging's max_pages, or ask for larger ones", units.Count(w.MaxPages, "page"))
	case next != nil:
		return next, nil
	case promised:
		return nil, fmt.Errorf("%s says that more pages follow, and nothing leads to them", w.HasMore)
	case w.rows < w.total:
		return nil, fmt.Errorf("the pages end after %s, and %s says that there are %s", units.Count(w.rows, "row"), w.Total, units.Number(w.total))
	case isShort:
		return nil, fmt.Errorf("the pages end after %s, and %s says that there are %s", units.Count(read, "page"), w.TotalPages, units.Number(w.totalPages))
	}
	return nil, w.checkOnlyPage(p)
}

// claims notes the reply's total, total_pages and has_more.
func (w *walk) claims(p page) error {
	for _, claim := range []struct {
		path  string
		count *int64
	}{{w.Total, &w.total}, {w.TotalPages, &w.totalPages}} {
		found := valueAt(p.body, claim.path)
		if claim.path == "" || found == nil && (w.pages > 0 || p.rows == 0) {
			continue
		}
		count, err := strconv.ParseInt(textOf(found), 10, 64)
		if err != nil {
			return fmt.Errorf("paging: the reply has no whole number at %s", claim.path)
		}
		*claim.count = count
	}
	w.hasMore = nil
	if found := valueAt(p.body, w.HasMore); w.HasMore != "" && (found != nil || p.rows > 0) {
		truth, err := strconv.ParseBool(textOf(found))
		if err != nil {
			return fmt.Errorf("paging: the reply has neither true nor false at %s", w.HasMore)
		}
		w.hasMore = &truth
	}
	return nil
}

// following returns the request that a page leads to. A short page is not taken
// for the last, since a server may give fewer rows than it was asked for.
func (w *walk) following(p page, moreIsDue bool) (*request, error) {
	switch {
	case w.Type == "", w.Type == onePage:
		return nil, nil
	case w.counts() && p.rows == 0 && (w.Type == byOffset || int64(w.pages+1) >= w.totalPages):
		return nil, nil
	case w.counts():
		return w.numbered(w.pages+1, w.rows)
	}
	lead := w.lead(p.reply)
	if w.isEndMark(lead, moreIsDue) {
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
	switch repeated := w.repeats(w.Type, lead); {
	case repeated && p.rows == 0: // as an API that can be polled ends
		return nil, nil
	case repeated:
		return nil, fmt.Errorf("its %s leads back to an earlier page, so the paging would never end", w.Type)
	case w.empty >= cmp.Or(w.EmptyPages, defaultEmptyPages) && !moreIsDue:
		w.log.Info(fmt.Sprintf("the paging ends after %s in a row with no rows; paging's empty_pages sets that number", units.Count(w.empty, "page")))
		return nil, nil
	case w.Type == byCursor:
		return w.at(lead)
	}
	return next, nil
}

// isEndMark takes 0 and -1 for the end too, unless the cursor is a row's id.
func (w *walk) isEndMark(lead json.RawMessage, moreIsDue bool) bool {
	text := textOf(lead)
	if text == "0" || text == "-1" {
		return !moreIsDue && !strings.Contains(w.Next, "-1")
	}
	return text == "" || string(lead) == "false"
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
