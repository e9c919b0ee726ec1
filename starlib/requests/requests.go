// Package requests is the script's side of the requests library. The parent process makes the calls.
package requests

import (
	"net/http"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/jsontext"
)

const exceptions = "requests.exceptions."

var (
	requestException = py.NewType(exceptions+"RequestException", exceptionDefiner{}, py.OSError)
	httpError        = py.NewException(exceptions+"HTTPError", requestException)
	connectionError  = py.NewException(exceptions+"ConnectionError", requestException)
	timeoutError     = py.NewException(exceptions+"Timeout", requestException)
	invalidJSON      = py.NewException(exceptions+"InvalidJSONError", requestException)
	jsonDecodeError  = py.NewException(exceptions+"JSONDecodeError", invalidJSON, jsontext.DecodeError)
	missingSchema    = py.NewException(exceptions+"MissingSchema", requestException, py.ValueError)
	invalidSchema    = py.NewException(exceptions+"InvalidSchema", requestException, py.ValueError)
	invalidURL       = py.NewException(exceptions+"InvalidURL", requestException, py.ValueError)
	invalidHeader    = py.NewException(exceptions+"InvalidHeader", requestException, py.ValueError)
	connectTimeout   = py.NewException(exceptions+"ConnectTimeout", connectionError, timeoutError)
	readTimeout      = py.NewException(exceptions+"ReadTimeout", timeoutError)
	sslError         = py.NewException(exceptions+"SSLError", connectionError)
	proxyError       = py.NewException(exceptions+"ProxyError", connectionError)
	tooManyRedirects = py.NewException(exceptions+"TooManyRedirects", requestException)
)

type exceptionDefiner struct{}

func (exceptionDefiner) Define(c *py.Type) {
	d := py.Members[*py.Exception](c)
	d.Set("response", py.None)
	d.Method("__init__(*args, response=None)", func(_ *py.Thread, e *py.Exception, a py.Args) py.Value {
		e.With("response", a[1]).Args = a[0].(py.Tuple)
		return py.None
	})
	d.Lacks("request")
}

// ExceptionsModule builds requests.exceptions.
func ExceptionsModule(m *py.Module) {
	m.Add(requestException, httpError, connectionError, timeoutError, invalidJSON, jsonDecodeError, missingSchema,
		invalidSchema, invalidURL, invalidHeader, connectTimeout, readTimeout, sslError, proxyError, tooManyRedirects)
}

// Module builds requests.
func Module(m *py.Module) {
	m.Add(requestException, httpError, connectionError, timeoutError, jsonDecodeError, connectTimeout, readTimeout,
		tooManyRedirects, sessionType, responseType)
	m.Alias("session", "Session")
	forEachVerb(func(signature string, call func(t *py.Thread, s *session, a py.Args) py.Value) {
		m.Func(signature, func(t *py.Thread, a py.Args) py.Value { return call(t, newSession(), a) })
	})
	codes := py.NewModule(m.Thread, "requests.codes")
	for status := 100; status < 600; status++ {
		if name := strings.ReplaceAll(http.StatusText(status), " ", "_"); name != "" {
			codes.Set(strings.ToLower(name), py.Int(status))
			codes.Set(strings.ToUpper(name), py.Int(status))
		}
	}
	m.Set("codes", codes)
}

// AuthModule builds requests.auth.
func AuthModule(m *py.Module) { m.Add(basicAuthType) }

// UtilsModule builds requests.utils.
func UtilsModule(m *py.Module) {
	for _, name := range []string{"quote", "unquote", "urlparse"} {
		m.Set(name, m.Thread.GetAttr(m.Thread.Import("urllib.parse"), name))
	}
}

// URLLib3Module builds what scripts use of urllib3: silencing its warning about verify=False, which we never give.
func URLLib3Module(m *py.Module) {
	m.Func("disable_warnings(category=None)", func(*py.Thread, py.Args) py.Value { return py.None })
}

var insecureRequestWarning = py.NewException("urllib3.exceptions.InsecureRequestWarning", py.Warning)

// URLLib3ExceptionsModule builds urllib3.exceptions.
func URLLib3ExceptionsModule(m *py.Module) { m.Add(insecureRequestWarning) }

type basicAuth struct {
	py.Base
	user, password py.Value
}

var basicAuthType = py.NewType("requests.auth.HTTPBasicAuth", (*basicAuth)(nil))

func (*basicAuth) Class() *py.Type { return basicAuthType }

func (*basicAuth) Define(c *py.Type) {
	d := py.Members[*basicAuth](c)
	d.New("(username, password)", func(_ *py.Thread, a py.Args) py.Value { return &basicAuth{user: a[0], password: a[1]} })
	d.Property("username", func(_ *py.Thread, b *basicAuth) py.Value { return b.user })
	d.Property("password", func(_ *py.Thread, b *basicAuth) py.Value { return b.password })
}
