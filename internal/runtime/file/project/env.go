package project

import (
	"regexp"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/base/textfile"
)

// IsEnv reports whether a name is one of the environment's that a flow may see.
func IsEnv(name string) bool { return strings.HasPrefix(name, "ENV_") }

// envSetting matches the next line of an env file, or several for a quoted value.
var envSetting = regexp.MustCompile(`^[ \t]*(?:(?:export[ \t]+)?([\w.]+)[ \t]*=[ \t]*` +
	`(?:'([^']*)'|"((?:[^"\\]|\\(?s:.))*)"|([^'"\s][^\n]*?)?)(?:[ \t]+#.*|[ \t]*)|#.*)?(?:\n|$)`)

// readEnvFile adds a file's ENV_ names to env. Unlike a shell, and the usual
// libraries, it expands nothing and its errors quote nothing: a password may
// hold a dollar sign, and a broken line may hold a password.
func readEnvFile(path string, env map[string]string) error {
	text, err := textfile.Read(path)
	if err != nil {
		return err
	}
	unescape := strings.NewReplacer(`\"`, `"`, `\\`, `\`, `\n`, "\n")
	text = strings.ReplaceAll(text, "\r\n", "\n")
	if !strings.Contains(strings.TrimSpace(text), "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	for line := 1; text != ""; {
		setting := envSetting.FindStringSubmatch(text)
		first, _, _ := strings.Cut(text, "\n")
		if setting == nil && strings.Contains(first, "\u00a0") {
			return diag.Pos{File: path, Line: line}.Errorf("this line holds a no-break space (U+00A0)\nreplace it with a plain one")
		} else if setting == nil {
			return diag.Pos{File: path, Line: line}.Errorf("this line is not NAME=value\nclose any quote, and start a comment with #")
		}
		if strings.Contains(setting[4], "\r") || setting[1] == "" && strings.Contains(first, "\r") {
			return diag.Pos{File: path, Line: line}.Errorf("this line ends in a carriage return alone, and others do not\nsave the file with one kind of line end")
		}
		if IsEnv(setting[1]) {
			env[setting[1]] = setting[2] + unescape.Replace(setting[3]) + setting[4]
		}
		line += strings.Count(setting[0], "\n")
		text = text[len(setting[0]):]
	}
	return nil
}
