package tdstest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

var (
	tsql     = sqltext.Dialect{Engine: sqltext.SQLServer}
	postgres = sqltext.Dialect{Engine: sqltext.Postgres}
)

// statement is the tokens of one T-SQL statement, without space or comments.
type statement []sqltext.Token

func splitBatch(sql string) []statement {
	statements := []statement{nil}
	tokens := statement(slices.DeleteFunc(tsql.Tokens(sql), sqltext.Token.Blank))
	for i, token := range tokens {
		if token.Is(";") || tokens[i:].starts("SET", "FMTONLY") { // the driver puts no semicolon before this
			statements = append(statements, nil)
		}
		if !token.Is(";") {
			statements[len(statements)-1] = append(statements[len(statements)-1], token)
		}
	}
	return slices.DeleteFunc(statements, func(s statement) bool { return len(s) == 0 })
}

func (s statement) starts(words ...string) bool {
	return len(s) >= len(words) && slices.EqualFunc(s[:len(words)], words, sqltext.Token.Is)
}

// index finds a word outside parentheses, or the first opening one, or gives len(s).
func (s statement) index(word string) int {
	depth := 0
	for i, token := range s {
		switch {
		case depth == 0 && token.Is(word):
			return i
		case token.Is("("):
			depth++
		case token.Is(")"):
			depth--
		}
	}
	return len(s)
}

// rewrite translates the statements whose shape differs.
func (e *emulator) rewrite(s statement) string {
	from, where := s.index("FROM"), s.index("WHERE")
	switch {
	case s.starts("UPDATE", "t", "SET") && from < where:
		join := min(s.index("CROSS"), where)
		sql := "UPDATE " + e.translate(s[from+1:join]) + " " + e.translate(s[2:from])
		if join < where {
			sql += " FROM " + e.translate(s[join+2:where])
		}
		return sql + " " + e.translate(s[where:])
	case s.starts("DELETE", "t", "FROM"):
		return "DELETE " + e.translate(s[2:])
	case s.starts("CREATE", "TABLE") && strings.HasPrefix(s[2].Name(), "#"):
		return "CREATE TEMPORARY " + e.translate(s[1:])
	case s.starts("ALTER", "TABLE") && s[1:].index("ALTER") < len(s)-1:
		at := s.index("COLUMN")
		column, end, nulls := "ALTER "+e.translate(s[at+1:at+2]), len(s)-1, " DROP"
		if s[end-1].Is("NOT") {
			end, nulls = end-1, " SET"
		}
		kind, length := s.typeAt(at + 2)
		return e.translate(s[:at-1]) + " " + column + " TYPE " + kind.domain() + " " + e.translate(s[at+2+length:end]) + ", " + column + nulls + " NOT NULL"
	case s.starts("INSERT", "INTO") && s.index("(") < len(s) && e.translate(s[2:s.index("(")]) == e.identityInsert:
		end := s.index("(") + 1
		end += s[end:].index(")") + 1
		return e.translate(s[:end]) + " OVERRIDING SYSTEM VALUE " + e.translate(s[end:])
	case s.starts("SELECT", "TOP"):
		return "SELECT " + e.translate(s[3:]) + " LIMIT " + s[2].Text
	}
	return e.translate(s)
}

// typeAt reads a type's name and arguments, and says how many tokens they take: zero if there is none.
func (s statement) typeAt(i int) (wireType, int) {
	if s[i].Kind != sqltext.Word || !slices.ContainsFunc(plainTypes(), func(t wireType) bool { return s[i].Is(t.name) }) {
		return wireType{}, 0
	}
	length := 1
	if s[i+1:].starts("(") {
		length = s[i+2:].index(")") + 3
	}
	var text strings.Builder
	for _, token := range s[i : i+length] {
		text.WriteString(token.Text)
	}
	return parseType(text.String()), length
}

// declaresAt reports whether token i is where a column's type goes: after its name, in a CREATE or ALTER TABLE.
func (s statement) declaresAt(i int) bool {
	return i > 2 && (s[0].Is("TABLE") || s[1].Is("TABLE")) && s[i-1].Kind != sqltext.Symbol && (s[i-2].Is("(") || s[i-2].Is(",") || s[i-2].Is("ADD") || s[i-2].Is("COLUMN"))
}

func (s statement) declaredTypes() []wireType {
	var types []wireType
	for i := range s {
		if kind, length := s.typeAt(i); length > 0 && s.declaresAt(i) {
			types = append(types, kind)
		}
	}
	return types
}

// translate changes a statement, or part of one, token by token.
func (e *emulator) translate(s statement) string {
	var out []string
	for i := 0; i < len(s); i++ {
		token, text := s[i], s[i].Text
		switch kind, length := s.typeAt(i); {
		case length > 0 && s.declaresAt(i):
			text, i = kind.domain(), i+length-1
		case s[i:].starts("CAST", "("):
			inside := s[i+2:][:s[i+2:].index(")")]
			kind, _ := inside.typeAt(inside.index("AS") + 1)
			text, i = kind.cast(e.translate(inside[:inside.index("AS")])), i+2+len(inside)
		case token.Is("IDENTITY"):
			text = "GENERATED ALWAYS AS IDENTITY"
			if s[i+1:].starts("(") {
				i += s[i+2:].index(")") + 2
			}
		case token.Is("CLUSTERED"):
			text = ""
		case s[i:].starts("AS", "(") && s.declaresAt(i):
			end := i + 2 + s[i+2:].index(")")
			text, i = "int GENERATED ALWAYS AS ("+e.translate(s[i+2:end])+") STORED", end
		case token.Is("COLLATE"):
			text, i = "COLLATE "+postgres.QuoteName(strings.Replace(s[i+1].Text, "DATABASE_DEFAULT", "SQL_Latin1_General_CP1_CI_AS", 1)), i+1
		case token.Is("ROWCOUNT_BIG"):
			text, i = strconv.FormatInt(e.changed, 10)+"::bigint", i+len("()")
		case token.Is("@@TRANCOUNT"):
			text = strconv.Itoa(e.depth)
		case token.Is("@status"):
			text = "0"
		case token.Is("COUNT_BIG"):
			text = "COUNT"
		case token.Kind == sqltext.String:
			text = postgres.QuoteText(strings.NewReplacer("\\\n", "", "\\\r\n", "", "\x00", storedNUL).Replace(token.Name()))
		case token.Kind == sqltext.QuotedName || text[0] == '#':
			text = postgres.QuoteName(token.Name())
		case strings.HasPrefix(text, "0x"):
			text = `'\x` + text[2:] + `'::bytea`
		}
		out = append(out, text)
	}
	return strings.Join(out, " ")
}

func (t wireType) isBinary() bool {
	return t.code == binaryType || t.code == varBinaryType || t.code == imageType || t.code == clrType
}

func (t wireType) characters() int {
	if t.isUnicode() {
		return t.size / 2
	}
	return t.size
}

// declaration is the type as T-SQL spells it in full.
func (t wireType) declaration() string {
	switch {
	case t.code == decimalType || t.code == numericType:
		return fmt.Sprintf("%s(%d,%d)", t.name, t.precision, t.scale)
	case t.code == timeType || t.code == dateTime2Type || t.code == dateTimeOffsetType:
		return fmt.Sprintf("%s(%d)", t.name, t.scale)
	case t.lengthWidth() != 2 || t.code >= clrType || t.name == "rowversion":
		return t.name
	case t.size == unlimited:
		return t.name + "(max)"
	}
	return fmt.Sprintf("%s(%d)", t.name, t.characters())
}

// domain names the PostgreSQL type of a column. It is a domain named by the
// declaration, but for the integers, since an identity column cannot have one.
func (t wireType) domain() string {
	if t.code == intType && t.size > 1 {
		return t.name
	}
	return "tsql." + postgres.QuoteName(t.declaration())
}

// postgres is the definition of that domain.
func (t wireType) postgres() string {
	switch {
	case t.name == "rowversion":
		return "bytea DEFAULT int8send(nextval('tsql.row_versions'))"
	case t.isBinary():
		return "bytea"
	case t.code == decimalType || t.code == numericType:
		return t.declaration()
	case t.hasCollation():
		base := "text"
		if t.lengthWidth() == 2 && t.size != unlimited {
			base = fmt.Sprintf("%s(%d)", strings.TrimPrefix(t.name, "n"), t.characters())
		}
		return base + ` COLLATE tsql."SQL_Latin1_General_CP1_CI_AS"`
	}
	digits := fmt.Sprintf("(%d)", min(t.scale, 6))
	base, ok := map[string]string{
		"bit": "smallint", "tinyint": "smallint", "money": "numeric(19,4)", "smallmoney": "numeric(10,4)",
		"datetime": "timestamp(3)", "smalldatetime": "timestamp(0)", "time": "time" + digits, "datetime2": "timestamp" + digits,
		"datetimeoffset": "timestamptz" + digits, "uniqueidentifier": "uuid", "xml": "text", "sql_variant": "text",
	}[t.name]
	if !ok {
		return "pg_catalog." + map[string]string{"smallint": "int2", "int": "int4", "bigint": "int8", "real": "float4", "float": "float8", "date": "date"}[t.name]
	}
	return base
}

func (t wireType) cast(expression string) string {
	switch {
	case t.isBinary():
		return "tsql.bytes(" + expression + ")"
	case t.code == varCharType:
		return "tsql.in_code_page(" + expression + ")"
	}
	base, _, _ := strings.Cut(t.postgres(), " COLLATE")
	return "CAST(" + expression + " AS " + base + ")"
}
