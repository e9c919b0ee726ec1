package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/formats"
)

// page is a reply and its rows.
type page struct {
	reply
	lines []byte
	rows  int64
	// null is set where the reply has null in place of its list, and void where
	// it has not even a place for one. Neither shows by itself that the rows have ended.
	null bool
	void *refusal
}

// pageOf finds a reply's rows. A reply that reports a failure has none, whatever its status.
func (a *api) pageOf(r reply) (page, error) {
	p := page{reply: r}
	text := bytes.TrimSpace(r.body)
	switch {
	case r.status == http.StatusAccepted && slices.Contains([]string{"", "{}", "[]", "null"}, string(text)):
		return p, &transient{error: errors.New("the server answered 202 Accepted, and has no rows ready")}
	case len(text) == 0 && r.status != http.StatusNoContent && !isJSONLines(r.header):
		p.void = &refusal{what: "the reply is empty"}
		return p, nil
	case len(text) > 0 && text[0] != '{' && text[0] != '[' && string(text) != "null":
		return p, &refusal{what: "the reply is not JSON", body: r.body}
	}
	path := formats.ParseJSONPath(a.Records)
	err := p.readRows(path)
	if !p.reportsFailure(path) {
		if err != nil {
			return p, &refusal{what: err.Error()}
		}
		return p, nil
	}
	failure := &refusal{what: "the reply reports a failure", body: r.body}
	if regexp.MustCompile(`(?i)throttl|rate.?limit|too.many.requests`).Match(r.body) {
		pause, _ := pauseAsked(r.header)
		return p, &transient{failure, pause}
	}
	return p, failure
}

func isJSONLines(header http.Header) bool {
	return regexp.MustCompile(`ndjson|json-?l`).MatchString(header.Get("Content-Type"))
}

func (p *page) readRows(path formats.JSONPath) error {
	var lines bytes.Buffer
	rows := formats.NewJSONRows(bytes.NewReader(p.body), path)
	for ; ; p.rows++ {
		row, err := rows.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil {
			err = json.Compact(&lines, row)
		}
		if err != nil {
			return err
		}
		lines.WriteByte('\n')
	}
	p.lines = lines.Bytes()
	if rest, isNull := rows.NullInPlaceOfRows(); isNull && rest != "" {
		p.void = &refusal{what: "the reply has null on the way to " + string(path), body: p.body}
	} else {
		p.null = isNull
	}
	return nil
}

// reportsFailure knows the usual ways to put an error in a reply of status 200.
func (p *page) reportsFailure(path formats.JSONPath) bool {
	members := membersOf(p.body)
	maps.DeleteFunc(members, func(key string, value json.RawMessage) bool {
		_, holdsRows := path.Enter(key)
		return holdsRows || string(value) == "null"
	})
	if path == "" { // the reply is itself a row, unless it holds nothing but the error
		for key := range members {
			if !slices.Contains(strings.Fields("error errors message code status success ok extensions error_description"), key) {
				return false
			}
		}
	} else if p.rows > 0 { // as in GraphQL, which leaves null the values that it failed to get
		return bytes.HasPrefix(members["errors"], []byte("[")) && !isNothing(members["errors"])
	}
	return !isNothing(members["errors"]) || !isNothing(members["error"]) && string(valueAt(members["error"], "code")) != "0" ||
		string(members["success"]) == "false" || string(members["ok"]) == "false" ||
		slices.Contains([]string{"error", "fail", "failed", "failure"}, strings.ToLower(textOf(members["status"])))
}

func isNothing(value json.RawMessage) bool {
	return slices.Contains([]string{"", "false", "0", "[]", "{}"}, strings.Join(strings.Fields(textOf(value)), ""))
}
