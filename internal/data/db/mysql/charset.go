package mysql

import (
	"context"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/starflow-etl/starflow/internal/data/db/core"
)

// Text comes in the character set of its column, and is decoded here: the server
// would turn a byte that is no character into ? with no warning. Only where a
// result has a set of several bytes to a character, other than UTF-8, does the server convert.

const binaryCollation = 63

// charset has no Charset if only the server can convert it.
type charset struct {
	*core.Charset
	// width is the most bytes of a character.
	width int
}

// knownCharsets spares the usual collations a look-up. MySQL's JSON comes as binary.
func knownCharsets() map[int]charset {
	return map[int]charset{binaryCollation: {core.UTF8, 1}, 45: {core.UTF8, 4}, 46: {core.UTF8, 4}, 224: {core.UTF8, 4}, 255: {core.UTF8, 4}}
}

func (e *engine) setConverting(ctx context.Context, converting bool) error {
	if converting == e.converting {
		return nil
	}
	results := "NULL"
	if converting {
		results = "utf8mb4"
	}
	_, err := e.exec(ctx, "SET character_set_results = "+results)
	if err == nil {
		e.converting = converting
	}
	return err
}

// learnCharsets reports whether all columns can be decoded here. A procedure does not tell its columns ahead.
func (e *engine) learnCharsets(ctx context.Context, columns []definition) (readable bool, err error) {
	readable = len(columns) > 0
	for _, column := range columns {
		id := column.collation
		if _, known := e.charsets[id]; !known {
			found, err := e.charsetOf(ctx, id)
			if err != nil {
				return false, err
			}
			e.charsets[id] = found
		}
		readable = readable && e.charsets[id].Charset != nil
	}
	return readable, nil
}

func (e *engine) charsetOf(ctx context.Context, collation int) (charset, error) {
	list := "collations"
	if e.mariaDB && e.version >= 101000 { // only this has those that serve several character sets
		list = "collation_character_set_applicability"
	}
	rows, err := e.catalog(ctx, fmt.Sprintf("SELECT character_set_name, maxlen FROM information_schema.%s "+
		"JOIN information_schema.character_sets USING (character_set_name) WHERE id = %d", list, collation))
	if err != nil || len(rows) == 0 {
		return charset{}, err
	}
	name, found := rows[0][0], charset{width: number(rows[0][1])}
	switch declared := e.config.Options["encoding"]; {
	case slices.Contains([]string{"utf8", "utf8mb3", "utf8mb4"}, name):
		found.Charset = core.UTF8
	case name == "ascii" && declared != "":
		found.Charset, err = core.CharsetNamed(declared)
	case found.width == 1:
		found.Charset, err = e.tableOf(ctx, name)
	}
	return found, err
}

// tableOf asks the server what each byte of a character set means.
func (e *engine) tableOf(ctx context.Context, name string) (*core.Charset, error) {
	all := make([]byte, 256)
	for i := range all {
		all[i] = byte(i)
	}
	if name == "ascii" { // MySQL refuses the rest outright
		all = all[:utf8.RuneSelf]
	}
	rows, err := e.catalog(ctx, fmt.Sprintf("SELECT CONVERT(CONVERT(x'%x' USING %s) USING utf8mb4)", all, name))
	if err != nil || utf8.RuneCountInString(rows[0][0]) != len(all) {
		return nil, err
	}
	runes := slices.Repeat([]rune{utf8.RuneError}, 256)
	for i, r := range []rune(rows[0][0]) {
		if r != '?' || i == '?' {
			runes[i] = r
		}
	}
	return core.NewCharset(name, runes), nil
}
