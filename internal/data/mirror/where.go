package mirror

import (
	"regexp"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// pureWords are the operators, types and functions that depend on nothing but what they are given.
var pureWords = strings.Fields(`and or not in is null true false between like ilike escape distinct from case when then else end
	cast as date time timestamp interval text char varchar int integer bigint numeric decimal
	abs coalesce nullif lower upper length trim left right substring mod extract year month day`)

// clockText finds the texts that PostgreSQL reads as a time near the present.
var clockText = regexp.MustCompile(`(?i)\b(now|today|tomorrow|yesterday)\b`)

// choosesByRowAlone reports whether a row can enter or leave the table's where only by being changed, which a log shows.
// What is not known to be so, such as a subquery or a function of the clock, is taken not to be.
func (t *table) choosesByRowAlone() bool {
	tokens := slices.DeleteFunc(t.engine.Dialect().Tokens(t.where), sqltext.Token.Blank)
	for i, token := range tokens {
		name := token.Text
		if token.Kind == sqltext.QuotedName {
			name = token.Body()
		}
		isCall := i+1 < len(tokens) && tokens[i+1].Text == "("
		isColumn := !isCall && (name == "t" || slices.ContainsFunc(t.from.Columns, func(c core.SourceColumn) bool { return strings.EqualFold(c.Name, name) }))
		switch token.Kind {
		case sqltext.Word, sqltext.QuotedName:
			if !isColumn && !lists.ContainsFold(pureWords, name) {
				return false
			}
		case sqltext.String:
			if clockText.MatchString(token.Text) {
				return false
			}
		default:
		}
	}
	return true
}
