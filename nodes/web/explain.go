package web

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"
)

// refusal is a reply that cannot be used, with its body.
type refusal struct {
	what string
	body []byte
	// status is set if it is not one of success.
	status int
}

func (r *refusal) Error() string { return r.what }

// shown is an address without the parts that may hold a secret.
func shown(address *url.URL) string {
	return (&url.URL{Scheme: address.Scheme, Host: address.Host, Path: address.Path, RawPath: address.RawPath}).String()
}

// learnSecrets notes the credentials of the first request, which a server may
// repeat in an error. The run knows only those that came from its secrets.
func (c *client) learnSecrets() {
	isSecret := regexp.MustCompile(`(?i)auth|key|token|secret|pass|sig|cookie|session`).MatchString
	for _, given := range []map[string][]string{c.home.header, c.home.url.Query(), c.home.form} {
		for name, texts := range given {
			for _, text := range texts {
				if isSecret(name) {
					c.masker.AddPassword(text[strings.LastIndexByte(text, ' ')+1:])
				}
			}
		}
	}
	if password, ok := c.home.url.User.Password(); ok {
		c.masker.AddPassword(password)
	}
}

// explain names the request that failed, after so many pages, and quotes the start of its reply.
func (c *client) explain(r request, pages int, err error) error {
	where := r.method + " " + shown(&r.url)
	if pages > 0 {
		where += fmt.Sprintf(", page %d", pages+1)
	}
	first, advice, _ := strings.Cut(err.Error(), "\n")
	if refused, ok := errors.AsType[*refusal](err); ok && len(refused.body) > 0 {
		first += ": " + c.excerpt(refused.body)
	}
	return errors.New(strings.TrimSuffix(where+": "+c.masker.Mask(first)+"\n"+advice, "\n"))
}

// excerpt ends between words, since half of a secret would not be masked.
func (c *client) excerpt(body []byte) string {
	const length = 300
	text := strings.Join(strings.Fields(c.masker.Mask(strings.ToValidUTF8(string(body[:min(len(body), 64<<10)]), "?"))), " ")
	if len(text) > length {
		text = text[:max(0, strings.LastIndexAny(text[:length], ` ,"<`))] + "…"
	}
	return text
}
