// Package httpcall makes a script's HTTP calls, in the parent process. Every limit is held here,
// since the sandbox is not trusted.
package httpcall

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptrace"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// Name is the service's name for Thread.Ask.
const Name = "requests"

const (
	// MaxBody bounds a request's body, and a reply's once it is decompressed.
	MaxBody = 16 << 20
	// MaxRedirects is the number of redirects that one call follows.
	MaxRedirects = 30
	// defaultTimeout bounds a call for which the script gives no timeout.
	defaultTimeout = 30 * time.Second
	maxHeaders     = 1 << 20
)

// Request is a call as the script prepared it.
type Request struct {
	Method, URL string
	Header      http.Header
	Body        []byte
	// Cookies are those that the script's session has been given so far.
	Cookies []Cookie
	// Timeout bounds each exchange. Zero means the default.
	Timeout            time.Duration
	Follow, SkipVerify bool
}

// Cookie is a Set-Cookie header and the URL that sent it.
type Cookie struct{ URL, Line string }

// Response is the answer to one exchange.
type Response struct {
	URL    string
	Status int
	Reason string
	Header http.Header
	Body   []byte
}

// Reply holds the responses of a call, redirects first, or else a failure that the script may handle.
type Reply struct {
	Responses []Response
	// Failure names a class of requests.exceptions.
	Failure, Message string
}

// failure is an error that the script may handle.
type failure struct{ class, message string }

func (f *failure) Error() string { return f.message }

// Service makes the calls of a script that may reach the hosts listed.
func Service(allowHosts []string) py.Service {
	return func(ctx context.Context, data []byte) ([]byte, error) {
		var request Request
		if err := json.Unmarshal(data, &request); err != nil {
			return nil, err
		}
		responses, err := call(ctx, allowHosts, request)
		if f, ok := errors.AsType[*failure](err); ok {
			return json.Marshal(Reply{Failure: f.class, Message: f.message})
		}
		if err != nil {
			return nil, err
		}
		return json.Marshal(Reply{Responses: responses})
	}
}

func call(ctx context.Context, allowed allowList, r Request) ([]Response, error) {
	if len(r.Body) > MaxBody {
		return nil, fmt.Errorf("the request's body is larger than the limit of %d MiB", MaxBody>>20)
	}
	target, err := url.Parse(r.URL)
	if err != nil {
		return nil, &failure{"InvalidURL", "Failed to parse: " + r.URL}
	}
	if err := allowed.check(target); err != nil {
		return nil, err
	}
	client := newClient(r)
	var responses []Response
	for len(responses) <= MaxRedirects {
		response, err := exchange(ctx, client, r, target)
		if err != nil {
			return nil, err
		}
		responses = append(responses, response)
		if !r.Follow || !response.IsRedirect() {
			return responses, nil
		}
		responses[len(responses)-1].Body = nil
		next, err := target.Parse(response.Header.Get("Location"))
		if err != nil {
			return nil, &failure{"InvalidURL", target.Host + " redirected to an invalid URL"}
		}
		if err := allowed.check(next); err != nil {
			return nil, fmt.Errorf("%s redirected the call: %w", target.Host, err)
		}
		if err := r.redirect(response.Status, target, next); err != nil {
			return nil, err
		}
		target = next
	}
	return nil, &failure{"TooManyRedirects", fmt.Sprintf("Exceeded %d redirects.", MaxRedirects)}
}

// newClient makes a client that uses no proxy and leaves redirects to its caller.
func newClient(r Request) *http.Client {
	jar, _ := cookiejar.New(nil) // never fails
	for _, cookie := range r.Cookies {
		origin, badURL := url.Parse(cookie.URL)
		parsed, badLine := http.ParseSetCookie(cookie.Line)
		if badURL == nil && badLine == nil {
			jar.SetCookies(origin, []*http.Cookie{parsed})
		}
	}
	return &http.Client{
		Jar:           jar,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{
			DisableKeepAlives:      true,
			MaxResponseHeaderBytes: maxHeaders,
			TLSClientConfig:        &tls.Config{InsecureSkipVerify: r.SkipVerify},
		},
	}
}

func exchange(run context.Context, client *http.Client, r Request, target *url.URL) (Response, error) {
	timeout := r.Timeout
	if timeout <= 0 {
		timeout = defaultTimeout
	}
	ctx, cancel := context.WithTimeout(run, timeout)
	defer cancel()
	var connected atomic.Bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { connected.Store(true) }})
	response, err := send(ctx, client, r, target)
	switch {
	case err == nil && len(response.Body) > MaxBody:
		return Response{}, fmt.Errorf("the reply of %s is larger than the limit of %d MiB", target.Host, MaxBody>>20)
	case err == nil:
		return response, nil
	case run.Err() != nil:
		return Response{}, context.Cause(run)
	case ctx.Err() != nil && r.Timeout <= 0: // CPython would have waited, so the script's fallback must not run
		return Response{}, fmt.Errorf("%s did not answer within %s: pass timeout= to wait longer", target.Host, timeout)
	case ctx.Err() != nil && connected.Load():
		return Response{}, &failure{"ReadTimeout", fmt.Sprintf("%s: Read timed out. (read timeout=%g)", target.Host, timeout.Seconds())}
	case ctx.Err() != nil:
		return Response{}, &failure{"ConnectTimeout", fmt.Sprintf("Connection to %s timed out. (connect timeout=%g)", target.Host, timeout.Seconds())}
	}
	return Response{}, describe(err, target.Host)
}

func send(ctx context.Context, client *http.Client, r Request, target *url.URL) (Response, error) {
	request, err := http.NewRequestWithContext(ctx, r.Method, target.String(), bytes.NewReader(r.Body))
	if err != nil {
		return Response{}, err
	}
	for name, values := range r.Header {
		request.Header[name] = values
	}
	request.Header.Del("Accept-Encoding") // the transport then asks for gzip, and undoes it
	if host := request.Header.Get("Host"); host != "" && !strings.EqualFold(host, target.Host) {
		return Response{}, errOtherHost
	}
	reply, err := client.Do(request)
	if err != nil {
		return Response{}, err
	}
	defer reply.Body.Close()
	body, err := io.ReadAll(io.LimitReader(reply.Body, MaxBody+1))
	reason := strings.TrimSpace(strings.TrimPrefix(reply.Status, strconv.Itoa(reply.StatusCode)))
	return Response{URL: target.String(), Status: reply.StatusCode, Reason: reason, Header: reply.Header, Body: body}, err
}

// errOtherHost keeps a call from reaching, through a listed server, a site that is not listed.
var errOtherHost = errors.New("a Host header that differs from the URL's host is not supported")

// describe leaves out the URL, which may hold a secret.
func describe(err error, host string) error {
	if errors.Is(err, errOtherHost) {
		return err
	}
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	operation, network := errors.AsType[*net.OpError](err)
	if untrusted || errors.Is(err, http.ErrSchemeMismatch) || network && operation.Op == "remote error" {
		return &failure{"SSLError", host + ": " + err.Error()}
	}
	return &failure{"ConnectionError", host + ": " + err.Error()}
}
