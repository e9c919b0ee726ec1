package studio

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/lists"
)

// maxRequest bounds the body of a request.
const maxRequest = 8 << 20

var errTooLarge = refuse(http.StatusRequestEntityTooLarge, "the request is over the limit of %d MiB", maxRequest>>20)

// contentPolicy allows Studio's own files and nothing else. Trusted Types make
// the browser refuse to turn any text into markup.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

// guard keeps other sites out, and bounds what is read.
func (s *studio) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("Cross-Origin-Opener-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		switch name := (&url.URL{Host: r.Host}).Hostname(); {
		case !s.isOwnName(name):
			sendError(w, refuse(http.StatusForbidden, "Studio does not answer to the name %q\nif that is this server's name, start it with --allow-host", name))
		case !isOwnOrigin(r):
			sendError(w, refuse(http.StatusForbidden, "the request comes from another site"))
		default:
			r.Body = http.MaxBytesReader(w, r.Body, maxRequest)
			next.ServeHTTP(w, r)
		}
	})
}

// isOwnName refuses the names that another site could point at this machine.
func (s *studio) isOwnName(name string) bool {
	_, err := netip.ParseAddr(name)
	return err == nil || strings.EqualFold(name, "localhost") ||
		name != "" && lists.ContainsFold(s.Hosts, name)
}

func isOwnOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	return origin == "" || strings.EqualFold(origin, "http://"+r.Host) || strings.EqualFold(origin, "https://"+r.Host)
}

func (s *studio) requireToken(next http.Handler) http.Handler {
	want := sha256.Sum256([]byte(s.Token))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		switch given := sha256.Sum256([]byte(token)); {
		case !strings.EqualFold(scheme, "Bearer") || token == "" || subtle.ConstantTimeCompare(given[:], want[:]) == 0:
			w.Header().Set("WWW-Authenticate", "Bearer")
			sendError(w, refuse(http.StatusUnauthorized, "the token is missing or wrong\nsend the one that `starflow serve` printed, as Authorization: Bearer TOKEN"))
		case r.ContentLength > maxRequest:
			sendError(w, errTooLarge)
		default:
			next.ServeHTTP(w, r)
		}
	})
}
