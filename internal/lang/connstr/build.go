package connstr

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
)

// Format writes keys and values as a key=value string, quoting as needed: in
// ODBC's way if a Driver key names an ODBC driver.
func Format(pairs [][2]string) string {
	isODBCDriver := func(p [2]string) bool { return namesODBCDriver([]pair{{key: strings.ToLower(p[0]), value: p[1]}}) }
	form := adoSyntax
	if slices.ContainsFunc(pairs, isODBCDriver) {
		form = odbcSyntax
	}
	settings := make([]string, len(pairs))
	for i, p := range pairs {
		value := form.quote(p[1])
		if isODBCDriver(p) {
			value = "{" + strings.Trim(p[1], "{}") + "}"
		}
		settings[i] = strings.ReplaceAll(p[0], "=", "==") + "=" + value
	}
	return strings.Join(settings, ";")
}

// JoinList writes connections as a comma list that [Sources] reads back.
func JoinList(items []string) (string, error) {
	if len(items) == 0 {
		return "", errEmptyList
	}
	escaped := make([]string, len(items))
	for i, item := range items {
		switch {
		case strings.TrimSpace(item) == "":
			return "", fmt.Errorf("connection %d of %d is empty", i+1, len(items))
		case strings.HasSuffix(item, `\`):
			item += " " // or it would escape the comma; space round a connection does not count
		}
		escaped[i] = strings.ReplaceAll(item, ",", `\,`)
	}
	return strings.Join(escaped, ","), nil
}

// Hole stands for a value in the text given to [Fill].
const Hole = "\x00"

// Fill puts values into the holes of a connection, or of a comma list of them,
// each encoded for its place so that it cannot become another setting.
func Fill(text string, values []string) (string, error) {
	if strings.Count(text, Hole) != len(values) || strings.Contains(strings.Join(values, ""), Hole) {
		return "", errors.New("the connection holds a NUL character")
	}
	var items [][]string
	for i, piece := range splitAtCommas(text) {
		if i == 0 || startsConnection(piece) {
			items = append(items, nil)
		}
		items[len(items)-1] = append(items[len(items)-1], piece)
	}
	f := filler{values}
	filled := make([]string, len(items))
	for i, pieces := range items {
		var err error
		switch item := strings.Join(pieces, ","); {
		case IsURL(item):
			filled[i] = f.url(splitURL(item))
		case !strings.Contains(item, "=") || !strings.Contains(item, Hole):
			filled[i] = f.fill(item, verbatim)
		default:
			filled[i], err = f.pairs(item)
		}
		if err != nil {
			return "", err
		}
	}
	return strings.Join(filled, ","), nil
}

// filler holds the values that are yet to be placed.
type filler struct{ values []string }

func (f *filler) fill(text string, encode func(string) string) string {
	pieces := strings.Split(text, Hole)
	for i := 1; i < len(pieces); i++ {
		pieces[i], f.values = encode(f.values[0])+pieces[i], f.values[1:]
	}
	return strings.Join(pieces, "")
}

func verbatim(value string) string { return value }

func percentEncode(value string) string {
	return strings.ReplaceAll(url.QueryEscape(value), "+", "%20")
}

func (f *filler) url(u urlParts) string {
	inPath := percentEncode
	if strings.HasPrefix(strings.ToLower(u.scheme), "sqlite") {
		inPath = verbatim
	}
	inHosts := func(value string) string {
		return strings.NewReplacer("%3A", ":", "%5B", "[", "%5D", "]").Replace(percentEncode(value))
	}
	return u.start + f.fill(u.login, percentEncode) + f.fill(u.hosts, inHosts) + f.fill(u.path, inPath) + f.fill(u.tail, percentEncode)
}

func (f *filler) pairs(text string) (string, error) {
	pairs, form, err := readPairs(text)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	done := 0
	for _, p := range pairs {
		if strings.Contains(p.key, Hole) {
			return "", errors.New("a variable in a connection string must stand after a key and its =")
		}
		if strings.Contains(p.value, Hole) {
			out.WriteString(text[done:p.start] + form.quote(f.fill(p.value, verbatim)))
			done = p.end
		}
	}
	return out.String() + text[done:], nil
}
