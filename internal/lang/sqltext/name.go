package sqltext

import (
	"fmt"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/dbspec"
)

// NamePart is one part of a dotted name. A Quoted part must match exactly.
type NamePart struct {
	Text   string
	Quoted bool
}

// ParseName reads a name as a user types it in a flow: orders, sales.orders or
// "Sales 2".[Order Lines]. Every engine takes "…", `…` and […], and an unquoted
// part may hold anything but a dot. Only SQL Server's db..table has an empty part.
func (d Dialect) ParseName(name string) ([]NamePart, error) {
	var parts []NamePart
	for rest, more := name, true; more; {
		var part NamePart
		rest = strings.TrimSpace(rest)
		if rest != "" && strings.IndexByte("\"`[", rest[0]) >= 0 {
			token, _ := (&scanner{rules: &dbspec.SQL{NameQuotes: "`["}}).quote(rest)
			if token.Unclosed {
				return nil, fmt.Errorf("the name %q has a quote that is never closed", name)
			}
			var between string
			if between, rest, more = strings.Cut(rest[len(token.Text):], "."); strings.TrimSpace(between) != "" {
				return nil, fmt.Errorf("the name %q has text after a closing quote: put a dot between its parts", name)
			}
			part = NamePart{token.Name(), true}
		} else {
			part.Text, rest, more = strings.Cut(rest, ".")
			part.Text = strings.TrimSpace(part.Text)
		}
		defaultSchema := d.rules().DefaultSchema && len(parts) == 1 && more && !part.Quoted
		if part.Text == "" && !defaultSchema || strings.Contains(part.Text, "\x00") {
			return nil, fmt.Errorf("%q is not a name such as orders or sales.orders", name)
		}
		parts = append(parts, part)
	}
	return parts, nil
}
