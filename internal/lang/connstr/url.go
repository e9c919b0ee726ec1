package connstr

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/starflow-etl/starflow/internal/lang/dbspec"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

var urlStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^\s*(?:(sqlite3?):(?://)?|(?:jdbc:)?([a-z][a-z0-9]*)(?:\+\w+)?://)`)
})

var queryKey = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\?([\w+-]+)=`) })

// IsURL reports whether a connection is written as a URL.
func IsURL(text string) bool { return urlStart().MatchString(text) }

// urlParts are the pieces of a URL, still encoded. The mark after the login,
// and those before the path and the query, are kept, so that they join up again.
type urlParts struct {
	scheme                          string
	start, login, hosts, path, tail string
}

// splitURL allows any character but % in a password, as people write them.
func splitURL(text string) urlParts {
	match := urlStart().FindStringSubmatch(text)
	u := urlParts{scheme: match[1] + match[2], start: match[0]}
	rest := text[len(u.start):]
	cutAt := func(i int) (head string) {
		if i < 0 {
			i = len(rest)
		}
		head, rest = rest[:i], rest[i:]
		return head
	}
	query := len(rest)
	for _, at := range queryKey().FindAllStringSubmatchIndex(rest, -1) {
		if match[1] != "" || anySetting(strings.ToLower(strings.ReplaceAll(rest[at[2]:at[3]], "+", " "))) != "" {
			query = at[0]
			break
		}
	}
	if match[1] != "" {
		u.path = cutAt(query)
	} else {
		u.login = cutAt(strings.LastIndexByte(rest[:query], '@') + 1)
		u.hosts = cutAt(strings.IndexAny(rest, "/?"))
		u.path = cutAt(strings.IndexByte(rest, '?'))
	}
	u.tail = rest
	return u
}

func parseURL(text string, given sqltext.Engine) (Config, []string, error) {
	u := splitURL(text)
	engine, err := sqltext.ParseEngine(u.scheme)
	if err != nil || !slices.Contains(engines(), engine) {
		return Config{}, nil, fmt.Errorf("a connection's URL starts with %s, not %s://", dbspec.Names(), u.scheme)
	}
	if _, err := agree(engine, given); err != nil {
		return Config{}, nil, err
	}
	var undecodable error
	decode := func(text string) string {
		decoded, err := url.PathUnescape(text)
		if err != nil || strings.Contains(decoded, "\x00") {
			undecodable = errors.New("the connection's URL has a % that starts no valid escape: write a % itself as %25")
		}
		return decoded
	}
	var pairs []pair
	for setting := range strings.SplitSeq(strings.TrimPrefix(u.tail, "?"), "&") {
		if key, value, _ := strings.Cut(setting, "="); setting != "" {
			pairs = append(pairs, pair{key: strings.ToLower(decode(strings.ReplaceAll(key, "+", " "))), value: decode(value)})
		}
	}
	b := builder{config: Config{Engine: engine, Database: u.path}, anyClient: true}
	if !spec(engine).IsFile() {
		user, password, _ := strings.Cut(strings.TrimSuffix(u.login, "@"), ":")
		if _, afterAt, _ := strings.Cut(password, "@"); strings.ContainsAny(user+afterAt, "/?") {
			return Config{}, nil, errors.New("the connection's URL has an @ that does not end its login: write it as %40")
		}
		b.config.User, b.config.Password = decode(user), decode(password)
		b.config.Database, b.host = decode(strings.TrimPrefix(u.path, "/")), decode(u.hosts)
	}
	namesDatabase := slices.ContainsFunc(pairs, func(p pair) bool { return anySetting(p.key) == "database" })
	if spec(engine).Instances && namesDatabase && b.config.Database != "" {
		b.host = cmp.Or(b.host, "localhost") + `\` + b.config.Database // sqlserver://host/instance?database=name
	}
	if undecodable != nil {
		return Config{}, nil, undecodable
	}
	return b.build(pairs)
}
