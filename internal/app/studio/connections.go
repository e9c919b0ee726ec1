package studio

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/starflow-etl/starflow/internal/app/studio/edit"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// connection is one of the project's, or of a tenant's own.
type connection struct {
	Tenant string `json:"tenant"`
	Name   string `json:"name"`
	// String has a stand-in for any password that is written in it.
	String string `json:"string"`
	Driver string `json:"driver"`
}

func connectionsPath(tenant string) []string {
	if tenant == "" {
		return []string{"connections"}
	}
	return []string{"tenants", tenant, "connections"}
}

func (c connection) path() []string { return append(connectionsPath(c.Tenant), c.Name) }

func textOf(v *edit.Value) string {
	if v == nil {
		return ""
	}
	return v.Text
}

func (s *studio) listConnections(*http.Request) (any, error) {
	file, _, err := s.current(projectFile)
	if err != nil {
		return nil, err
	}
	settings := s.newOverlay().veil(projectFile, file.text).value
	if settings == nil {
		return nil, errors.New(projectFile + " is not valid YAML\n`starflow check` says where")
	}
	list := []connection{}
	for _, tenant := range append([]string{""}, keysOf(settings.Get("tenants"))...) {
		own := settings.At(connectionsPath(tenant))
		for _, name := range keysOf(own) {
			written := own.Get(name)
			list = append(list, connection{tenant, name, textOf(cmp.Or(written.Get("string"), written)), textOf(written.Get("driver"))})
		}
	}
	return list, nil
}

// connectionRequest is a connection as its form has it.
type connectionRequest struct {
	connection
	// Secrets hold what was typed for a {Name} in String, such as {PASSWORD}.
	Secrets map[string]string `json:"secrets"`
	// Old is the String that the form was opened with, or "" for a new connection.
	Old string `json:"old"`
}

var plainName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\pL\pN_][\pL\pN_.-]*$`) })

// withoutSecrets gives the connection's string with a variable in the place of each
// secret, typed or written, and the values of those variables. envName names them.
func (s *studio) withoutSecrets(request connectionRequest, envName func(purpose string) string) (string, map[string]string, error) {
	text, _ := s.newOverlay().unveil(projectFile, strings.TrimSpace(request.String))
	if text == "" {
		return "", nil, errors.New("the connection is empty")
	}
	if err := checkUnveiled("the connection", text); err != nil {
		return "", nil, err
	}
	text, lifted, err := liftSecrets(text, request.Driver)
	if err != nil {
		return "", nil, err
	}
	secrets := map[string]string{}
	maps.Copy(secrets, request.Secrets)
	maps.Copy(secrets, lifted)
	env := map[string]string{}
	for purpose, secret := range secrets {
		if strings.Contains(text, "{"+purpose+"}") {
			env[envName(purpose)] = secret
			text = strings.ReplaceAll(text, "{"+purpose+"}", "{"+envName(purpose)+"}")
		}
	}
	return text, env, nil
}

// secretsOf gives a connection's secrets by their purposes.
func secretsOf(text, driver string) (map[string]string, error) {
	engine, _ := sqltext.ParseEngine(driver) // with none, the string tells
	c, _, err := connstr.Parse(text, engine)
	return map[string]string{
		"PASSWORD": c.Password, "SSL_PASSWORD": c.Options["sslpassword"],
		"SSH_PASSWORD": c.SSH.Password, "SSH_PASSPHRASE": c.SSH.Passphrase, "SSH_KEY": c.SSH.Key,
	}, err
}

// liftSecrets puts {PURPOSE} in the place of each secret that is written in a connection.
func liftSecrets(text, driver string) (string, map[string]string, error) {
	lifted := map[string]string{}
	if !connstr.HasWrittenPassword(text) {
		return text, lifted, nil
	}
	written, err := secretsOf(text, driver)
	if err != nil {
		return "", nil, err
	}
	spans := connstr.PasswordSpans(text)
	slices.SortFunc(spans, func(a, b connstr.Span) int { return b.Start - a.Start })
	for _, at := range spans {
		before, after := text[:at.Start], text[at.End:]
		if !connstr.HasWrittenPassword("Server=a;Pwd=" + text[at.Start:at.End]) {
			continue
		}
		// The secret that a span holds is the one that changes with it.
		marker := rand.Text()
		marked, _ := secretsOf(before+marker+after, driver)
		for purpose, secret := range marked {
			if secret == marker {
				text, lifted[purpose] = before+"{"+purpose+"}"+after, written[purpose]
			}
		}
	}
	if connstr.HasWrittenPassword(text) {
		return "", nil, errors.New("Studio cannot tell which part of this string is the password\nwrite {PASSWORD} in its place, and type it in its own box")
	}
	return text, lifted, nil
}

func (s *studio) saveConnection(_ *http.Request, request connectionRequest) (any, error) {
	s.project.saving.Lock()
	defer s.project.saving.Unlock()
	file, _, err := s.current(projectFile)
	if err != nil {
		return nil, err
	}
	settings := s.project.settings()
	written := settings.At(request.path())
	old, _ := s.newOverlay().unveil(projectFile, request.Old)
	switch {
	case written == nil && !plainName().MatchString(request.Name):
		return nil, errors.New("a connection's name is made of letters, digits, _, . and -")
	case request.Tenant != "" && settings.Get("tenants").Get(request.Tenant) == nil:
		return nil, refuse(http.StatusNotFound, "the project has no tenant %q", request.Tenant)
	case written != nil && old == "":
		return nil, refuse(http.StatusConflict, "there is a connection called %q already", request.Name)
	case textOf(cmp.Or(written.Get("string"), written)) != old:
		return nil, refuse(http.StatusConflict, "the connection %q changed on disk, so nothing was saved\nclose this form, and open it again", request.Name)
	}
	envFile, err := s.project.openEnvFile(request.Tenant)
	if err != nil {
		return nil, err
	}
	text, env, err := s.withoutSecrets(request, func(purpose string) string {
		return s.freeEnvName(request.Tenant+"_"+request.Name+"_"+purpose, old, file.text)
	})
	if err != nil {
		return nil, err
	}
	value := edit.NewText(text)
	if request.Driver != "" {
		value = edit.NewMap("driver", edit.NewText(request.Driver)).With("string", value)
	}
	if file.text, err = edit.Apply(projectFile, file.text, edit.Edit{Op: "set", Path: request.path(), Value: value}); err != nil {
		return nil, fmt.Errorf("%s: %w", projectFile, err)
	}
	if err := envFile.set(env); err != nil {
		return nil, err
	}
	return done{}, s.project.write(projectFile, file)
}

var notInEnvName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^A-Z0-9]+`) })

// freeEnvName makes an ENV_ name from some words. It is a name that is set nowhere, unless
// this connection alone uses it: a new password must not change another connection's.
func (s *studio) freeEnvName(words, own, settings string) string {
	stem := "ENV_" + strings.Trim(notInEnvName().ReplaceAllString(strings.ToUpper(words), "_"), "_")
	name := stem
	for n := 2; ; n++ {
		inProcess := slices.ContainsFunc(s.environ(), func(setting string) bool { return strings.HasPrefix(setting, name+"=") })
		uses, filesSetting := strings.Count(settings, "{"+name+"}"), s.project.envFilesSetting(name)
		isOwn := uses == 1 && strings.Contains(own, "{"+name+"}") && filesSetting <= 1
		if !inProcess && (isOwn || uses == 0 && filesSetting == 0) {
			return name
		}
		name = fmt.Sprintf("%s_%d", stem, n)
	}
}

// deleteConnection leaves its password in the env file, where a flow may name it too.
func (s *studio) deleteConnection(r *http.Request) (any, error) {
	s.project.saving.Lock()
	defer s.project.saving.Unlock()
	file, err := s.project.read(projectFile)
	if err != nil {
		return nil, err
	}
	c := connection{Tenant: r.URL.Query().Get("tenant"), Name: r.URL.Query().Get("name")}
	if s.project.settings().At(c.path()) == nil {
		return nil, refuse(http.StatusNotFound, "there is no connection %q", c.Name)
	}
	if file.text, err = edit.Apply(projectFile, file.text, edit.Edit{Op: "delete", Path: c.path()}); err != nil {
		return nil, fmt.Errorf("%s: %w", projectFile, err)
	}
	return done{}, s.project.write(projectFile, file)
}
