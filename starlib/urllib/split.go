package urllib

import (
	"net/netip"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// parts is a URL taken apart. Nothing in it is decoded or checked as net/url would.
type parts struct{ scheme, netloc, path, params, query, fragment string }

// The schemes whose URLs are joined, have a host, and have parameters. Each list includes the empty scheme.
const (
	commonSchemes   = ",,ftp,http,https,imap,mms,prospero,rtsp,rtsps,rtspu,sftp,shttp,"
	relativeSchemes = commonSchemes + "file,gopher,nntp,svn,svn+ssh,wais,ws,wss,"
	netlocSchemes   = relativeSchemes + "git,git+ssh,itms-services,nfs,rsync,snews,telnet,"
	paramSchemes    = commonSchemes + "hdl,sip,sips,tel,"
)

func among(schemes, scheme string) bool { return strings.Contains(schemes, ","+scheme+",") }

func urlText(v py.Value) string {
	text, ok := py.As[py.Str](v)
	if !ok {
		panic(py.Unsupported("a %s as a URL or as part of one", py.TypeName(v)))
	}
	return string(text)
}

func isScheme(text string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	return text != "" && strings.Contains(letters, text[:1]) && strings.Trim(text, letters+"0123456789+-.") == ""
}

func split(t *py.Thread, url, defaultScheme string, fragments bool) parts {
	url = strings.NewReplacer("\t", "", "\r", "", "\n", "").Replace(strings.TrimLeftFunc(url, func(r rune) bool { return r <= ' ' }))
	p := parts{scheme: strings.TrimSpace(defaultScheme)}
	if scheme, rest, found := strings.Cut(url, ":"); found && isScheme(scheme) {
		p.scheme, url = strings.ToLower(scheme), rest
	}
	if rest, found := strings.CutPrefix(url, "//"); found {
		end := strings.IndexAny(rest+"/", "/?#")
		p.netloc, url = rest[:end], rest[end:]
		checkNetloc(t, p.netloc)
	}
	if fragments {
		url, p.fragment, _ = strings.Cut(url, "#")
	}
	p.path, p.query, _ = strings.Cut(url, "?")
	return p
}

func checkNetloc(t *py.Thread, netloc string) {
	if strings.Contains(netloc, "[") != strings.Contains(netloc, "]") {
		panic(py.ValueError.Errorf("Invalid IPv6 URL"))
	}
	if strings.Contains(netloc, "[") {
		checkBracketedHost(t, netloc)
	}
	if strings.ContainsFunc(netloc, func(r rune) bool { return r > 0x7f && strings.ContainsAny(norm.NFKC.String(string(r)), "/?#@:") }) {
		panic(py.ValueError.Errorf("netloc '%s' contains invalid characters under NFKC normalization", netloc))
	}
}

func checkBracketedHost(t *py.Thread, netloc string) {
	before, inside, bracketed := strings.Cut(netloc[strings.LastIndexByte(netloc, '@')+1:], "[")
	if _, after, _ := strings.Cut(inside, "]"); bracketed && (before != "" || after != "" && after[0] != ':') {
		panic(py.ValueError.Errorf("Invalid IPv6 URL"))
	}
	host, _ := hostAndPort(netloc)
	switch address, err := netip.ParseAddr(host); {
	case strings.HasPrefix(host, "v"):
		panic(py.Unsupported("an IPvFuture address"))
	case err != nil:
		panic(py.ValueError.Errorf("%s does not appear to be an IPv4 or IPv6 address", t.Repr(py.Str(host))))
	case address.Is4():
		panic(py.ValueError.Errorf("An IPv4 address cannot be in brackets"))
	}
}

func hostAndPort(netloc string) (host, port string) {
	address := netloc[strings.LastIndexByte(netloc, '@')+1:]
	if _, inside, bracketed := strings.Cut(address, "["); bracketed {
		host, address, _ = strings.Cut(inside, "]")
		_, port, _ = strings.Cut(address, ":")
		return host, port
	}
	host, port, _ = strings.Cut(address, ":")
	return host, port
}

func portNumber(t *py.Thread, port string) py.Value {
	if port == "" {
		return py.None
	}
	if strings.Trim(port, "0123456789") != "" {
		panic(py.ValueError.Errorf("Port could not be cast to integer value as %s", t.Repr(py.Str(port))))
	}
	n, err := strconv.ParseUint(port, 10, 16)
	if err != nil {
		panic(py.ValueError.Errorf("Port out of range 0-65535"))
	}
	return py.Int(n)
}

// withParams moves what follows a semicolon in the last segment of the path to params.
func (p parts) withParams() parts {
	last := strings.LastIndexByte(p.path, '/') + 1
	if segment, params, found := strings.Cut(p.path[last:], ";"); found && among(paramSchemes, p.scheme) {
		p.path, p.params = p.path[:last]+segment, params
	}
	return p
}

func marked(mark, part string) string {
	if part == "" {
		return ""
	}
	return mark + part
}

func (p parts) String() string {
	url := p.path + marked(";", p.params)
	rooted := url == "" || url[0] == '/'
	switch {
	case p.netloc != "" && !rooted:
		url = "//" + p.netloc + "/" + url
	case p.netloc != "", strings.HasPrefix(url, "//"), rooted && p.scheme != "" && among(netlocSchemes, p.scheme):
		url = "//" + p.netloc + url
	}
	if p.scheme != "" {
		url = p.scheme + ":" + url
	}
	return url + marked("?", p.query) + marked("#", p.fragment)
}

func join(t *py.Thread, baseURL, url string, fragments bool) string {
	if baseURL == "" || url == "" {
		return baseURL + url
	}
	base := split(t, baseURL, "", fragments).withParams()
	p := split(t, url, base.scheme, fragments).withParams()
	switch {
	case p.scheme != base.scheme || !among(relativeSchemes, p.scheme):
		return url
	case p.netloc != "":
		return p.String()
	case p.path != "" || p.params != "":
		p.path = resolve(base.path, p.path)
	case p.query == "":
		p.query = base.query
		fallthrough
	default:
		p.path, p.params = base.path, base.params
	}
	p.netloc = base.netloc
	return p.String()
}

// resolve applies a relative path and its dot segments. Python also drops empty segments inside it.
func resolve(base, path string) string {
	absolute := strings.HasPrefix(path, "/")
	if !absolute {
		if base == "" {
			base = "/"
		}
		path = base[:strings.LastIndexByte(base, '/')+1] + path
	}
	segments := strings.Split(path, "/")
	var kept []string
	for i, segment := range segments {
		last, dots := i == len(segments)-1, segment == "." || segment == ".."
		if segment == ".." {
			kept = kept[:max(len(kept)-1, 0)]
		}
		switch {
		case dots && last:
			kept = append(kept, "")
		case !dots && (segment != "" || absolute || i == 0 || last):
			kept = append(kept, segment)
		}
	}
	if path = strings.Join(kept, "/"); path == "" {
		return "/"
	}
	return path
}
