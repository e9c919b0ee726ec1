package web

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/base/retry"
	"github.com/starflow-etl/starflow/internal/base/secrets"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
)

const (
	maxRedirects = 10
	// maxPause is the longest that a server may ask for, which covers an hourly ration, and maxBackoff the longest otherwise.
	maxPause, maxBackoff = 65 * time.Minute, time.Minute
)

// client sends requests, and keeps what the flow gave for the first one's host.
type client struct {
	web     http.Client
	home    request
	timeout time.Duration
	maxSize int64
	retry   retry.Policy
	log     *slog.Logger
	masker  secrets.Masker
}

type reply struct {
	// from is the address that answered, after any redirects.
	from   *url.URL
	status int
	header http.Header
	body   []byte
}

func (a *api) newClient(task nodes.Task, first request) *client {
	c := &client{home: first, timeout: a.RequestTimeout, maxSize: int64(a.MaxSize), retry: builtin.Of(task).Retry(), log: task.Logger()}
	c.web = http.Client{Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true}, CheckRedirect: c.redirect}
	c.learnSecrets()
	return c
}

func (c *client) close() { c.web.CloseIdleConnections() }

// isHome reports whether an address is on the first one's host and port, or their https form.
func (c *client) isHome(address *url.URL) bool {
	home := &c.home.url
	port := func(u *url.URL) string {
		return cmp.Or(u.Port(), map[string]string{"http": "80", "https": "443"}[u.Scheme])
	}
	same := address.Scheme == home.Scheme && port(address) == port(home)
	upgraded := address.Scheme == "https" && port(address) == "443" && port(home) == "80"
	return (same || upgraded) && strings.EqualFold(address.Hostname(), home.Hostname())
}

// dress gives a request its headers, which away from home are none of the flow's.
func (c *client) dress(r *http.Request) error {
	r.Header = http.Header{"Accept": {"application/json"}, "User-Agent": {"starflow"}}
	if !c.isHome(r.URL) {
		if r.ContentLength > 0 {
			return &refusal{what: "the API leads on to " + shown(r.URL) + ", and the body is not sent to another host"}
		}
		return nil
	}
	if user := c.home.url.User; user != nil {
		password, _ := user.Password()
		r.SetBasicAuth(user.Username(), password)
	}
	for name, value := range c.home.header {
		r.Header[name] = value
	}
	r.Host = cmp.Or(c.home.header.Get("Host"), r.Host)
	return nil
}

func (c *client) redirect(next *http.Request, via []*http.Request) error {
	if len(via) > maxRedirects {
		return &refusal{what: fmt.Sprintf("there are more than %d redirects", maxRedirects)}
	} else if via[0].Method != next.Method && next.Response.StatusCode != http.StatusSeeOther && via[0].ContentLength > 0 {
		return &refusal{what: "it is redirected to " + shown(next.URL) + " without its body\nset url to where the API now is"}
	}
	return c.dress(next)
}

// transient is a failure that another attempt may mend, after any pause that the server asked for.
type transient struct {
	error
	pause time.Duration
}

func (t *transient) Unwrap() error { return t.error }

// fetch asks until read takes the reply, or a failure is final.
func (c *client) fetch(ctx context.Context, r request, read func(reply) (page, error)) (got page, err error) {
	attempts := 0
	ask := func() error {
		attempts++
		answer, err := c.attempt(ctx, r)
		if err == nil {
			got, err = read(answer)
		}
		return err
	}
	err = retry.Do(ctx, func(line string) { c.log.Info(shown(&r.url) + ": " + line) }, ask, func(err error) (time.Duration, bool) {
		failure, passing := errors.AsType[*transient](err)
		if !passing {
			return 0, false
		}
		pause, again := c.retry.Pause(attempts)
		return max(pause, failure.pause), again && failure.pause <= maxPause
	})
	switch failure, passing := errors.AsType[*transient](err); {
	case !passing || ctx.Err() != nil:
		return got, err
	case failure.pause > maxPause:
		return got, fmt.Errorf("%w\nthe server asks to wait %s, and %s is the limit", err, units.Duration(failure.pause), units.Duration(maxPause))
	}
	return got, fmt.Errorf("%w\ngave up after %s; retry sets how many more are made", err, units.Count(attempts, "attempt"))
}

func (c *client) attempt(ctx context.Context, r request) (reply, error) {
	ctx, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	asked, err := http.NewRequestWithContext(ctx, r.method, r.url.String(), bytes.NewReader(r.body()))
	if err == nil {
		err = c.dress(asked)
	}
	if err != nil {
		return reply{}, c.classify(err)
	}
	response, err := c.web.Do(asked)
	if err != nil {
		return reply{}, c.classify(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, c.maxSize+1))
	switch status := response.StatusCode; {
	case status/100 != 2:
		return reply{}, c.refused(response, body)
	case err != nil:
		return reply{}, c.classify(err)
	case int64(len(body)) > c.maxSize:
		return reply{}, fmt.Errorf("the reply is larger than %s bytes\nask for smaller pages, or raise max_size", units.Number(c.maxSize))
	}
	return reply{response.Request.URL, response.StatusCode, response.Header, bytes.TrimPrefix(body, []byte("\uFEFF"))}, nil
}

// classify drops the address from a client's error, as its query may hold a secret.
func (c *client) classify(err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	_, isRefusal := errors.AsType[*refusal](err)
	_, isUntrusted := errors.AsType[*tls.CertificateVerificationError](err)
	if lookup, ok := errors.AsType[*net.DNSError](err); isRefusal || isUntrusted || ok && lookup.IsNotFound || errors.Is(err, http.ErrSchemeMismatch) {
		return err
	} else if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("there was no whole reply within the request_timeout of %s", units.Duration(c.timeout))
	}
	return &transient{error: err}
}

func (c *client) refused(response *http.Response, body []byte) error {
	what := "the server answered " + strings.TrimSpace(fmt.Sprint(response.StatusCode, " ", http.StatusText(response.StatusCode)))
	if !c.isHome(response.Request.URL) {
		what += " at " + shown(response.Request.URL) + ", which as another host was sent none of the headers"
	}
	err := &refusal{what, body, response.StatusCode}
	pause, isAsked := pauseAsked(response.Header)
	passing := []int{
		http.StatusRequestTimeout, http.StatusTooEarly, http.StatusTooManyRequests, http.StatusInternalServerError,
		http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout,
	}
	if slices.Contains(passing, response.StatusCode) || isAsked && response.StatusCode == http.StatusForbidden {
		return &transient{err, pause}
	}
	return err
}
