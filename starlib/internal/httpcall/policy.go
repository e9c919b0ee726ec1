package httpcall

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// allowList holds entries such as api.example.com, api.example.com:8443 and *.example.com.
type allowList []string

func portOf(u *url.URL) string {
	return cmp.Or(u.Port(), map[string]string{"http": "80", "https": "443"}[u.Scheme])
}

func hostOf(u *url.URL) string { return strings.ToLower(strings.TrimSuffix(u.Hostname(), ".")) }

func (allowed allowList) check(target *url.URL) error {
	switch {
	case len(allowed) == 0:
		return fmt.Errorf("the requests module is off: list %s in the node's allow_hosts", target.Hostname())
	case target.Scheme != "http" && target.Scheme != "https":
		return fmt.Errorf("a script can call only http and https URLs, not %s", target.Scheme)
	case !slices.ContainsFunc(allowed, func(entry string) bool { return covers(entry, target) }):
		return fmt.Errorf("%s is not in the node's allow_hosts (%s)", target.Host, strings.Join(allowed, ", "))
	}
	return nil
}

func covers(entry string, target *url.URL) bool {
	listed := &url.URL{Host: strings.TrimSpace(entry)}
	if hostOf(target) == "" || listed.Port() != "" && listed.Port() != portOf(target) {
		return false
	}
	if domain, wild := strings.CutPrefix(hostOf(listed), "*."); wild {
		return strings.HasSuffix(hostOf(target), "."+domain)
	}
	return hostOf(listed) == hostOf(target)
}

// IsRedirect reports whether the response sends the caller elsewhere.
func (r Response) IsRedirect() bool {
	return slices.Contains([]int{301, 302, 303, 307, 308}, r.Status) && r.Header.Get("Location") != ""
}

// sameServer reports whether credentials may follow a redirect: to the same address, or up to https.
func sameServer(from, to *url.URL) bool {
	step := from.Scheme + portOf(from) + to.Scheme + portOf(to)
	return hostOf(from) == hostOf(to) && (from.Scheme == to.Scheme && portOf(from) == portOf(to) || step == "http80https443")
}

// redirect changes the request as a redirect asks. Any header or body may be a credential,
// so another server gets no body and only the headers that describe the client.
func (r *Request) redirect(status int, from, to *url.URL) error {
	if status != http.StatusTemporaryRedirect && status != http.StatusPermanentRedirect {
		if r.Method == http.MethodPost || status != http.StatusMovedPermanently && r.Method != http.MethodHead {
			r.Method = http.MethodGet
		}
		r.Body = nil
		r.Header.Del("Content-Type")
	}
	if sameServer(from, to) {
		return nil
	}
	if len(r.Body) > 0 {
		return fmt.Errorf("%s asked for the request's body to be sent on to %s, which is refused: call that address directly", from.Host, to.Host)
	}
	for name := range r.Header {
		if !slices.Contains([]string{"Accept", "Accept-Language", "User-Agent"}, name) {
			delete(r.Header, name)
		}
	}
	return nil
}
