package connstr

import (
	"cmp"
	"fmt"
	"net"
	"path/filepath"
	"strconv"
	"strings"
)

// String gives host:port or host\instance.
func (h Host) String() string {
	if h.Port == 0 {
		return h.Name + `\` + h.Instance
	}
	return net.JoinHostPort(h.Name, strconv.Itoa(h.Port))
}

// String describes the connection for a message, without its password.
func (c Config) String() string {
	if c.IsFile() {
		return string(c.Engine) + ":" + c.Database
	}
	user := c.User
	if user != "" {
		user += "@"
	}
	hosts := make([]string, len(c.Hosts))
	for i, host := range c.Hosts {
		hosts[i] = host.String()
	}
	text := strings.TrimSuffix(fmt.Sprintf("%s://%s%s/%s", c.Engine, user, strings.Join(hosts, ","), c.Database), "/")
	if c.SSH.Host.Name != "" {
		text += " through " + c.SSH.Host.String()
	}
	return text
}

// Server is equal for two connections whose first host is the same. A file is its own server.
func (c Config) Server() string {
	if len(c.Hosts) == 0 {
		return c.Database
	}
	return strings.ToLower(Config{Hosts: c.Hosts[:1], SSH: c.SSH}.String())
}

// GoString keeps the password out of %#v.
func (c Config) GoString() string { return c.String() }

// Place is equal for two connections that name one database in the same way,
// apart from spelling. It looks up no host names. For SQLite it follows links,
// and reads a relative path from the working folder.
func (c Config) Place() string {
	place := Config{Engine: c.Engine, Database: c.Database}
	place.SSH.Host = Host{Name: strings.ToLower(c.SSH.Host.Name), Port: c.SSH.Host.Port}
	switch rules := spec(c.Engine); {
	case rules.IsFile():
		place.Database = realPath(c.Database)
	case rules.UserIsDatabase:
		place.Database = cmp.Or(c.Database, c.User)
	case rules.AnyCase:
		place.Database = strings.ToLower(c.Database)
	}
	for _, host := range c.Hosts {
		if !strings.HasPrefix(host.Name, "/") {
			host.Name, host.Instance = strings.ToLower(host.Name), strings.ToLower(host.Instance)
		}
		if host.Name == "127.0.0.1" || host.Name == "::1" {
			host.Name = "localhost"
		}
		place.Hosts = append(place.Hosts, host)
	}
	return place.String()
}

// realPath also serves a file that is yet to be made.
func realPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if folder := filepath.Dir(path); folder != path {
		return filepath.Join(realPath(folder), filepath.Base(path))
	}
	return path
}

// Identity is equal for two connections that can share a transaction: the same
// Place and login, and the same settings for finding a table by its name.
func (c Config) Identity() string {
	return fmt.Sprintf("%s %q %q %q", c.Place(), c.User, c.Options["search_path"], c.Options["options"])
}

// SourceName is the Name= key, or else the database's name: for a file its
// name without its extension. With neither, it is the first host's name.
func (c Config) SourceName() string {
	switch {
	case c.Name != "":
		return c.Name
	case len(spec(c.Engine).Extensions) > 0:
		file := c.Database[strings.LastIndexAny(c.Database, `/\`)+1:]
		return cmp.Or(strings.TrimSuffix(file, filepath.Ext(file)), file)
	case c.Database == "" && len(c.Hosts) > 0:
		return c.Hosts[0].Name
	}
	return c.Database
}
