package studio

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// envFile is a file of secrets. Studio adds to it, and never sends any of it to the browser.
type envFile struct {
	project *project
	// within is where it really is, from the project's folder.
	within string
	text   string
}

// openEnvFile reads the tenant's env_file or, if it has none, .env.
func (p *project) openEnvFile(tenant string) (*envFile, error) {
	file := p.path(".env")
	if own := textOf(p.settings().At([]string{"tenants", tenant, "env_file"})); filepath.IsAbs(own) {
		file = own
	} else if own != "" {
		file = p.path(own)
	}
	within, err := filepath.Rel(p.real, followLinks(file))
	if err != nil {
		return nil, err
	}
	text, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return &envFile{p, within, string(text)}, err
}

// envSetting matches the lines that set a name.
func envSetting(name string) *regexp.Regexp {
	return regexp.MustCompile(`(?m)^\x{FEFF}?[ \t]*(?:export[ \t]+)?` + name + `[ \t]*=[ \t]*(?:'[^']*'|"(?:[^"\\]|\\(?s:.))*"|[^\r\n]*)`)
}

// envFilesSetting counts the env files that set a name.
func (p *project) envFilesSetting(name string) (count int) {
	setting := envSetting(name)
	for _, file := range slices.Compact(slices.Sorted(slices.Values(p.envFiles()))) {
		if text, _ := os.ReadFile(file); setting.Match(text) {
			count++
		}
	}
	return count
}

var escapeEnv = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)

// set writes some settings, and leaves the rest of the file as it is.
func (f *envFile) set(settings map[string]string) error {
	switch {
	case len(settings) == 0:
		return nil
	case !filepath.IsLocal(f.within):
		return errors.New("the env file is outside the project, where Studio does not write\nset the password there yourself, and write its {ENV_NAME} in the connection's string")
	case !utf8.ValidString(f.text):
		return fmt.Errorf("%s is not in UTF-8, so Studio would garble it\nsave it as UTF-8", f.within)
	}
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		line, old := name+`="`+escapeEnv.Replace(settings[name])+`"`, envSetting(name)
		if old.MatchString(f.text) {
			f.text = old.ReplaceAllLiteralString(f.text, line)
			continue
		}
		if f.text != "" && !strings.HasSuffix(f.text, "\n") {
			f.text += "\n"
		}
		f.text += line + "\n"
	}
	return f.project.replace(f.within, f.text, 0o600)
}
