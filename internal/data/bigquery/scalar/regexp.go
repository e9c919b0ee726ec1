package scalar

import (
	"errors"
	"fmt"
	"regexp"

	"github.com/starflow-etl/starflow/internal/data/engine"
)

// patterns compiles regular expressions. Go's syntax is RE2's, as BigQuery's is.
type patterns struct{ remembered[*regexp.Regexp] }

func regexpFunctions() []engine.Function {
	p := &patterns{}
	return []engine.Function{
		of1("pattern", func(pattern string) (string, error) {
			_, err := p.get(pattern, regexp.Compile)
			return pattern, err
		}),
		of2("rewrite", p.rewrite),
		of4("regexp_extract", p.extract),
		of2("regexp_extract_all", p.extractAll),
		of4("regexp_instr", p.instr),
	}
}

// rewrite vets the replacement of a REGEXP_REPLACE.
func (p *patterns) rewrite(pattern, replacement string) (string, error) {
	re, err := p.get(pattern, regexp.Compile)
	for i := 0; err == nil && i < len(replacement); i++ {
		if replacement[i] != '\\' {
			continue
		}
		if i++; i == len(replacement) || replacement[i] != '\\' && int(replacement[i]-'0') > min(9, re.NumSubexp()) {
			err = fmt.Errorf(`in the replacement %q, a backslash must come before another, or before the number of a group`, replacement)
		}
	}
	return replacement, err
}

// find returns where each of up to limit matches has its group or, with none, its whole.
func (p *patterns) find(s, pattern string, limit int64) ([][]int, error) {
	re, err := p.get(pattern, regexp.Compile)
	if err != nil {
		return nil, err
	}
	if re.NumSubexp() > 1 {
		return nil, fmt.Errorf("the pattern %s has more than one group to extract\nwrite the others as (?:…)", pattern)
	}
	matches := re.FindAllStringSubmatchIndex(s, int(min(limit, int64(len(s))+1)))
	if last := len(matches) - 1; last > 0 && matches[last][0] == len(s) {
		matches = matches[:last]
	}
	for i, match := range matches {
		matches[i] = match[len(match)-2:]
	}
	return matches, nil
}

func (p *patterns) locate(s, pattern string, position, occurrence int64) (start, end int, err error) {
	if position < 1 || occurrence < 1 {
		return 0, 0, errors.New("a position and an occurrence must be above 0")
	}
	from := offsetOf(s, position-1)
	matches, err := p.find(s[from:], pattern, occurrence)
	switch {
	case err != nil:
		return 0, 0, err
	case position > 1 && from == len(s), int64(len(matches)) < occurrence, matches[occurrence-1][0] < 0:
		return 0, 0, errNull
	}
	return from + matches[occurrence-1][0], from + matches[occurrence-1][1], nil
}

func (p *patterns) extract(s, pattern string, position, occurrence int64) (string, error) {
	start, end, err := p.locate(s, pattern, position, occurrence)
	return s[start:end], err
}

func (p *patterns) instr(s, pattern string, position, occurrence int64) (int64, error) {
	start, _, err := p.locate(s, pattern, position, occurrence)
	if errors.Is(err, errNull) || pattern == "" {
		return 0, nil
	}
	return countOf(s[:start]) + 1, err
}

func (p *patterns) extractAll(s, pattern string) (texts, error) {
	matches, err := p.find(s, pattern, -1)
	found := make(texts, len(matches))
	for i, match := range matches {
		if match[0] >= 0 {
			found[i].Text = s[match[0]:match[1]]
		}
	}
	return found, err
}
