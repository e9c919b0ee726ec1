package flowtest

import (
	"cmp"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"
)

// paged answers ?page=N and ?cursor=N with its Nth reply, and with the last for any later one.
func paged(t *testing.T, replies ...string) *api {
	return newAPI(t, func(w http.ResponseWriter, r *http.Request, _ int) {
		n, _ := strconv.Atoi(cmp.Or(r.FormValue("page"), r.FormValue("cursor"), "1"))
		reply := strings.ReplaceAll(replies[min(max(n, 1), len(replies))-1], "NEXT", strconv.Itoa(n+1))
		if status, err := strconv.Atoi(reply); err == nil {
			w.WriteHeader(status)
			return
		}
		fmt.Fprint(w, reply)
	})
}

// pageWith is a reply with rows of these ids under d, and other members.
func pageWith(members string, ids ...int) string {
	var rows []string
	for _, id := range ids {
		rows = append(rows, fmt.Sprintf(`{"id":%d}`, id))
	}
	return fmt.Sprintf(`{"d":[%s]%s}`, strings.Join(rows, ","), members)
}

func TestHTTPFindsTheEndOfThePages(t *testing.T) {
	const pages, next, all = `,"n":3`, `,"c":NEXT`, "id: 1; 2; 3; 4; 5"
	a, b, c := pageWith(pages+next, 1, 2), pageWith(pages+next, 3, 4), pageWith(pages, 5)
	empty := pageWith(pages + next)
	for _, test := range []struct {
		paging  string
		replies []string
		want    string
	}{
		{"type: page", []string{a, b, c, "404"}, all},
		{"type: page", []string{a, b, "404"}, "id: 1; 2; 3; 4"},
		{"type: page", []string{a, b, c, ""}, all},
		{"type: page", []string{a, b, `{"d":null}`}, "id: 1; 2; 3; 4"},
		{"type: page", []string{a, "404", c}, "error: there is one after it"},
		{"type: page", []string{"404"}, "error: 404"},
		{"type: page, total: n", []string{a, b, c, "404"}, all},
		{"type: page, total: n", []string{pageWith(pages, 1, 2, 3), pageWith(pages, 4, 5, 6), "400"}, "error: 400"},
		{"type: page, total: n", []string{pageWith(pages, 1, 2, 3), "400"}, "id: 1; 2; 3"},
		{"type: page, total: n", []string{pageWith(pages, 1, 2, 3)}, "id: 1; 2; 3"},
		{"type: page, total_pages: n", []string{a, b, c, "500"}, all},
		{"type: page, total_pages: n", []string{a, empty, c}, "id: 1; 2; 5"},
		{"type: page, total_pages: n", []string{a, b, "404"}, "error: 404"},
		{"type: cursor, next: c, total_pages: n", []string{a, c}, "error: end after 2 pages, and n says that there are 3"},
		{"type: cursor, next: c", []string{a, b, pageWith(`,"c":0`, 5)}, all},
		{"type: cursor, next: c", []string{a, b, pageWith(`,"c":"0"`, 5)}, all},
		{"type: cursor, next: c", []string{a, empty, empty, empty, b, pageWith(next, 5), empty}, all},
		{"type: cursor, next: c", []string{a, `{"d":null,"c":null}`}, "id: 1; 2"},
		{"type: cursor, next: c", []string{a, "404"}, "error: 404"},
		{"type: cursor, next: typo", []string{pageWith(`,"meta":{"next_cursor":"x"}`, 1)}, "error: meta.next_cursor suggests that there are more"},
		{"type: none", []string{pageWith(`,"next":"x"`, 1)}, "id: 1"},
	} {
		got := paged(t, test.replies...).read(t, "", "retry: 0, records: d, paging: {"+test.paging+"}").show("it")
		expect(t, fmt.Sprint(test.paging, test.replies), got, test.want)
	}
}

func TestHTTPTakesNoFailureForTheEnd(t *testing.T) {
	first, last := pageWith(`,"c":NEXT`, 1), pageWith("", 2)
	for _, paging := range []string{"type: page", "type: cursor, next: c"} {
		for _, failure := range []string{
			`{"d":null,"errors":[{"message":"Throttled"}]}`, `{"d":[],"error":"quota"}`, `{"d":null,"success":false}`, `{"d":null}`,
			`{"d":[{"id":null}],"errors":[{"path":["id"]}]}`, "202", "",
		} {
			got := paged(t, first, failure, last).read(t, "", "retry: 0, records: d, paging: {"+paging+"}").show("it")
			expect(t, paging+failure, got, "error: page 2")
		}
	}
	for reply, fields := range map[string]string{`{"d":null}`: "records: d.nodes", `{"error":"quota","code":7}`: "", "": ""} {
		expect(t, reply, paged(t, reply).read(t, "", fields).show("it"), "error: the reply")
	}
	server := scripted(t, "202|", `{"d":null,"errors":["Rate limit"]}`, `{"d":[{"id":1}],"errors":[]}`)
	expect(t, "tried again", server.read(t, "", "records: d, retry: {count: 2, delay: 1ms}").show("it"), "id: 1")
}

func TestHTTPWaitsForARateLimitsReset(t *testing.T) {
	const date, later = "Date: Sun, 01 Mar 2026 00:00:00 GMT|", "error: asks to wait 2h"
	for reply, want := range map[string]string{
		"403|" + date + "X-RateLimit-Remaining: 0|X-RateLimit-Reset: 1772323200|": "id: 1",
		"403|" + date + "X-RateLimit-Remaining: 9|X-RateLimit-Reset: 1772323200|": "error: 403",
		"403|" + date + "X-RateLimit-Reset: 1772330400|":                          later,
		"429|" + date + "X-Rate-Limit-Reset: 1772330400000|":                      later,
		"429|RateLimit-Reset: 7200|":                                              later,
	} {
		expect(t, reply, scripted(t, reply, `[{"id":1}]`).read(t, "", "retry: {count: 1, delay: 1ms}").show("it"), want)
	}
}
