// Package dbspec reads what each database engine declares in its engine.yaml:
// how its connections and its SQL are written. That much is needed where no
// driver is, as in a script or the masking of passwords.
package dbspec

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/starflow-etl/starflow/internal/data"
)

// Engine is one engine.yaml.
type Engine struct {
	// Name is that of the engine's folder. It and the Aliases serve as `driver` and as a URL's scheme.
	Name    string `yaml:"-"`
	Aliases []string
	// Rank orders the engines. Of a key that several have, the first's meaning holds until the engine is known.
	Rank       int
	Connection Connection
	SQL        SQL
	// Columns is a query for the owner (a table), its form (view or not), and the name and kind
	// of each column that a login can see, in order. A table of the connection's own schema has no prefix.
	Columns string
}

// Connection says how the engine's connections are written.
type Connection struct {
	// Port is the usual one. An engine with none keeps a database in a local file.
	Port int
	// ODBC holds words of which the names of its ODBC drivers have one.
	ODBC []string
	// Keys gives the keys that spell each setting. Package connstr knows the usual
	// settings, and passes any other on as an option. Two are special: ignored
	// keys only tune a client library, and unsupported ones ask for a protection
	// or a login that Starflow cannot give.
	Keys map[string][]string
	// Choices limits the values of options, as "result=spelling,spelling result=spelling".
	Choices map[string]string
	// Telltales are keys that other engines have too, but that show this one.
	Telltales []string
	// Extensions are those of its database files. Where there are any, a database is named by a path.
	Extensions []string
	// Instances means that a server is written [tcp:]host[\instance][,port].
	Instances bool
	// HostInDatabase means that a database may be written host[/port]:path.
	HostInDatabase bool `yaml:"host_in_database"`
	// UserIsDatabase means that the database defaults to the user's name.
	UserIsDatabase bool `yaml:"user_is_database"`
	// AnyCase means that names of databases ignore letter case.
	AnyCase bool `yaml:"any_case"`
}

// SQL says how the engine's SQL differs from the standard, which is the zero value.
type SQL struct {
	// NameQuotes are the marks, besides ", that open a quoted name. QuoteNames is the one to write.
	NameQuotes string `yaml:"name_quotes"`
	QuoteNames string `yaml:"quote_names"`
	// PlainBrackets means that a [name] cannot hold a ].
	PlainBrackets bool `yaml:"plain_brackets"`
	// DefaultSchema allows database..table.
	DefaultSchema bool `yaml:"default_schema"`
	// WordMarks may stand in a word, besides letters, digits, _ and $. DigitWords may start with a digit.
	WordMarks  string `yaml:"word_marks"`
	DigitWords bool   `yaml:"digit_words"`

	// StringPrefixes are the letters that may come before a string, in lower case.
	StringPrefixes string `yaml:"string_prefixes"`
	// Backslashes start escapes in a string, and DoubleQuotedStrings are strings.
	Backslashes         bool
	DoubleQuotedStrings bool `yaml:"double_quoted_strings"`
	// DollarQuotes are $tag$…$tag$, with E'…'. UnicodeQuotes are U&'…', and QQuotes q'{…}'.
	DollarQuotes  bool `yaml:"dollar_quotes"`
	UnicodeQuotes bool `yaml:"unicode_quotes"`
	QQuotes       bool `yaml:"q_quotes"`
	// LineContinuations drop a backslash and the line break after it from a string.
	LineContinuations bool `yaml:"line_continuations"`
	// NationalText must be written N'…' where it goes beyond ASCII.
	NationalText bool `yaml:"national_text"`
	// NUL may stand in a string.
	NUL bool

	// HashComments start with #, SpacedComments need a space after --, and /*! CodeComments */ are run.
	HashComments   bool `yaml:"hash_comments"`
	SpacedComments bool `yaml:"spaced_comments"`
	CodeComments   bool `yaml:"code_comments"`
	NestedComments bool `yaml:"nested_comments"`
	// ReturnEndsLine means that a lone carriage return ends a -- comment.
	ReturnEndsLine bool `yaml:"return_ends_line"`

	// Batches are split at GO lines, and not at semicolons.
	Batches bool
	// Delimiter lists the words of the command that sets another end of statements.
	Delimiter []string
	// FlowControl means that IF, CASE and loops are statements, closed by END IF and the like.
	FlowControl bool `yaml:"flow_control"`
	// Declarations may come between a routine's AS and its BEGIN, each with a semicolon.
	Declarations bool

	// DigitBooleans are 1 and 0.
	DigitBooleans bool `yaml:"digit_booleans"`
	// Bytes writes hexadecimal digits, NonFinite the name of NaN or an infinity, and FineTimes
	// a timestamp with over three digits of a second. Each has a %s. Infinity is a number that overflows.
	Bytes     string
	NonFinite string `yaml:"non_finite"`
	FineTimes string `yaml:"fine_times"`
	Infinity  string
	// TimeDigits, if set, is the most digits of a second that a literal may have. Any more are cut off.
	TimeDigits int `yaml:"time_digits"`
	// NoOffsets are written after an instant. NoZeroOffset leaves out only +00:00.
	NoOffsets    bool `yaml:"no_offsets"`
	NoZeroOffset bool `yaml:"no_zero_offset"`
}

// IsFile reports whether a database is a local file.
func (c *Connection) IsFile() bool { return c.Port == 0 }

// All returns the engines by rank. The caller must not change them.
func All() []*Engine { return all() }

var all = sync.OnceValue(func() (engines []*Engine) {
	files, _ := fs.Glob(data.Engines, "db/*/engine.yaml") // the pattern is valid
	for _, file := range files {
		text, _ := data.Engines.ReadFile(file) // it was just listed
		engine := &Engine{Name: path.Base(path.Dir(file))}
		decoder := yaml.NewDecoder(bytes.NewReader(text))
		decoder.KnownFields(true)
		if err := decoder.Decode(engine); err != nil {
			panic(fmt.Sprintf("%s: %v", file, err)) // any test meets it
		}
		engines = append(engines, engine)
	}
	slices.SortStableFunc(engines, func(a, b *Engine) int { return cmp.Compare(a.Rank, b.Rank) })
	return engines
})

// Named returns an engine by its own name, or nil.
func Named(name string) *Engine {
	for _, engine := range all() {
		if engine.Name == name {
			return engine
		}
	}
	return nil
}

// Names lists the engines for a message, as "a, b or c".
func Names() string {
	var names []string
	for _, engine := range all() {
		names = append(names, engine.Name)
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " or " + names[last]
}
