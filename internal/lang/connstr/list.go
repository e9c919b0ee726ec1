package connstr

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// maxInnerCommas bounds the unescaped commas inside one connection of a list.
const maxInnerCommas = 100

// splitAtCommas cuts at each comma that no backslash escapes, and keeps the escapes.
func splitAtCommas(text string) []string {
	var pieces []string
	start := 0
	for i := range len(text) {
		if text[i] == ',' && (i == 0 || text[i-1] != '\\') {
			pieces = append(pieces, text[start:i])
			start = i + 1
		}
	}
	return append(pieces, text[start:])
}

// startsConnection reports whether text begins as a URL does, or with a known key.
func startsConnection(text string) bool {
	const longestKey = 60
	text = text[:min(len(text), longestKey)]
	key, _, found := strings.Cut(text, "=")
	return found && anySetting(strings.ToLower(strings.TrimSpace(key))) != "" || IsURL(text)
}

// splitList reads a comma list. A comma stays inside its connection where it can
// mean nothing else: in quotes, in host,port, or in a list of hosts or schemas
// that more of the connection follows. One that cuts a password is an error.
func (r *listReader) splitList(text string) ([]string, error) {
	pieces := splitAtCommas(text)
	var items []string
	for i := 0; i < len(pieces); {
		item, first := pieces[i], i
		if i++; strings.TrimSpace(item) == "" {
			continue
		}
		for ; i < len(pieces); i++ {
			inside, err := r.commaIsInside(item, pieces[i:min(len(pieces), i+maxInnerCommas)])
			if inside && i-first > maxInnerCommas {
				err = errors.New("a quote or brace is never closed, or the connection has too many commas")
			}
			if err != nil {
				return nil, fmt.Errorf("connection %d of the list: %w", len(items)+1, err)
			}
			if !inside {
				break
			}
			item += "," + pieces[i]
		}
		items = append(items, strings.ReplaceAll(item, `\,`, ","))
	}
	for i, item := range items {
		if len(items) > 1 && lacksServer(item) {
			return nil, missingServerError(items, i)
		}
	}
	return items, nil
}

var (
	errSplitPassword = errors.New(`an unescaped comma seems to have split its password: write each comma of a password as \, ` +
		`(in a script, password.replace(",", "\\,")), or give the connections as a list`)
	errStrayComma = errors.New(`what follows its comma is not a connection: write a comma inside a connection as \, or give the connections as a list`)
)

// commaIsInside decides about the comma between an item and the pieces after it.
func (r *listReader) commaIsInside(item string, after []string) (bool, error) {
	if len(item) > maxLength {
		return false, nil // Parse refuses it
	}
	next := strings.TrimSpace(after[0])
	end := endOf(item)
	switch {
	case end == inQuotes:
		return true, nil
	case startsConnection(next):
		return false, nil
	case IsURL(item) && (end == inURLHosts || !strings.Contains(item, "@")) && continuesTo(after, "@"):
		return false, errSplitPassword
	case end == inServer && isDigits(strings.TrimSpace(strings.Split(next, ";")[0])),
		(end == inServer || end == inSchemas) && next != "" && continuesTo(after, ";"),
		end == inURLHosts && next != "" && continuesTo(after, "/"):
		return true, nil
	case next == "" && end != inPassword, !strings.Contains(item, "=") && !IsURL(item):
		return false, nil
	}
	if looksLikeName().MatchString(next) {
		if _, found, err := r.named(next); found || err != nil && end != inPassword {
			return false, nil
		}
	}
	if end == inPassword || hasUnquotedPassword(item) && end == inDoubt {
		return false, errSplitPassword
	}
	return false, errStrayComma
}

// continuesTo reports whether a mark comes before the next connection starts.
func continuesTo(pieces []string, mark string) bool {
	for _, piece := range pieces {
		if startsConnection(piece) {
			return false
		}
		if strings.Contains(piece, mark) {
			return true
		}
	}
	return false
}

// ending is the place in a connection at which its text stops.
type ending int

const (
	elsewhere ending = iota
	inQuotes
	inPassword
	inServer
	inSchemas
	inURLHosts
	inDoubt // after a fault or an unknown key
)

func endOf(item string) ending {
	if IsURL(item) {
		u := splitURL(item)
		key, _, _ := strings.Cut(u.tail[strings.LastIndexAny(u.tail, "?&")+1:], "=")
		switch {
		case u.hosts != "" && u.path+u.tail == "":
			return inURLHosts
		case isPasswordKey(strings.ToLower(key)):
			return inPassword
		}
		return elsewhere
	}
	pairs, _, err := readPairs(item)
	if len(pairs) == 0 {
		return elsewhere
	}
	switch last := pairs[len(pairs)-1]; {
	case errors.Is(err, errUnclosed):
		return inQuotes
	case err != nil, anySetting(last.key) == "":
		return inDoubt
	case last.quoted || strings.TrimSpace(item[last.end:]) != "":
		return elsewhere
	case isPasswordKey(last.key):
		return inPassword
	case anySetting(last.key) == "host":
		return inServer
	case anySetting(last.key) == "search_path":
		return inSchemas
	}
	return elsewhere
}

func hasUnquotedPassword(item string) bool {
	pairs, _, _ := readPairs(item)
	return slices.ContainsFunc(pairs, func(p pair) bool { return isPasswordKey(p.key) && !p.quoted })
}

// lacksServer spots half of a key=value string, which would otherwise go to localhost.
func lacksServer(item string) bool {
	if IsURL(item) || !strings.Contains(item, "=") {
		return false
	}
	pairs, _, err := readPairs(item)
	return err == nil && !slices.ContainsFunc(pairs, func(p pair) bool {
		setting := anySetting(p.key)
		return setting == "host" || setting == "socket" || p.key == "filename" ||
			p.key == "driver" && spec(driverEngine(p.value)).IsFile() || setting == "database" && hostInDatabase().MatchString(p.value)
	})
}

func missingServerError(items []string, i int) error {
	switch {
	case i > 0 && endOf(items[i-1]) == inPassword:
		return fmt.Errorf("connection %d of the list: %w", i, errSplitPassword)
	case i+1 < len(items) && endOf(items[i]) == inPassword:
		return fmt.Errorf("connection %d of the list names no server: %w", i+1, errSplitPassword)
	}
	return fmt.Errorf(`connection %d of the list names no server: separate keys with semicolons, and write a comma inside a connection as \,`, i+1)
}
