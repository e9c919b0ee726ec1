package web

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
)

func isNotFound(err error) bool {
	refused, ok := errors.AsType[*refusal](err)
	return ok && (refused.status == http.StatusNotFound || refused.status == http.StatusRequestedRangeNotSatisfiable)
}

// isPastTheEnd tells whether a page that was not expected to exist indeed does not.
func isPastTheEnd(p page, err error) bool {
	if _, passing := errors.AsType[*transient](err); passing {
		return false
	}
	if refused, ok := errors.AsType[*refusal](err); ok {
		return !slices.Contains([]int{http.StatusUnauthorized, http.StatusForbidden}, refused.status)
	}
	return err == nil && p.rows == 0
}

// statesMore tells whether a reply says if more pages follow, as a message of failure would not.
func (w *walk) statesMore(p page) bool {
	return slices.ContainsFunc([]string{w.Next, w.HasMore, w.Total, w.TotalPages}, func(path string) bool { return anyValueAt(p.body, path) != nil })
}

// confirmEnd is for a reply that may mean the end of the rows, or a failure. It
// returns nil if all else points to the end, and otherwise doubt.
func (w *walk) confirmEnd(doubt error) error {
	switch {
	case !w.counts() || w.pages == 0 || w.hasMore != nil || w.rows < w.total || int64(w.pages) < w.totalPages:
		return doubt
	case w.latest < w.largest:
		return nil
	}
	beyond, err := w.numbered(w.pages+1, w.rows+w.latest)
	if err != nil {
		return err
	}
	if !isPastTheEnd(w.fetch(*beyond)) {
		return fmt.Errorf("%w\nthe pages do not end here: there is one after it", doubt)
	}
	if again, err := w.fetch(w.previous); err != nil || again.rows == 0 {
		return fmt.Errorf("%w\nthat is not taken for the end, since the page before it now fails too", doubt)
	}
	return nil
}

// checkOnlyPage refuses a lone page that seems to lead to more.
func (w *walk) checkOnlyPage(p page) error {
	if w.pages > 0 || w.hasMore != nil || w.total >= 0 || w.totalPages >= 0 || w.counts() || w.Type == onePage || anyValueAt(p.body, w.Next) != nil {
		return nil
	}
	if sign := signOfMore(p.reply); sign != "" {
		return errors.New("only one page would be read, and " + sign + " suggests that there are more\nset paging to follow it, or paging: {type: none} for this page alone")
	}
	return nil
}
