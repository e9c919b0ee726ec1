package connstr

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

var errHostName = errors.New("the connection's host is not a host name or an address")

// hostInDatabase matches host[/port]:path. One letter is a Windows drive.
var hostInDatabase = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([\w.-]{2,})(?:/(\d+))?:(.+)$`) })

// setBastion reads ssh=user@host[:port].
func (b *builder) setBastion() (err error) {
	ssh := &b.config.SSH
	if b.bastion == "" {
		if *ssh != (SSH{}) {
			return errors.New("the connection has an ssh_ key, but names no bastion: add ssh=user@host")
		}
		return nil
	}
	address := strings.TrimPrefix(b.bastion, "ssh://")
	at := strings.LastIndexByte(address, '@')
	ssh.User = address[:max(at, 0)]
	ssh.Host, err = parseHost(address[at+1:], "22")
	switch {
	case err != nil || ssh.User == "" || strings.Contains(ssh.User, ":") || strings.HasPrefix(ssh.Host.Name, "/"):
		return errors.New("the connection's ssh must be user@host or user@host:port; a password goes in ssh_password")
	case ssh.Key != "" && ssh.KeyFile != "":
		return errors.New("the connection has both ssh_key and ssh_key_file: keep one")
	}
	return nil
}

func (b *builder) setHosts() error {
	c := &b.config
	rules := spec(c.Engine)
	if rules.IsFile() {
		if c.Database == "" {
			return fmt.Errorf("the connection names no file: write %s:PATH, or Data Source=PATH", c.Engine)
		}
		return nil
	}
	if match := hostInDatabase().FindStringSubmatch(c.Database); match != nil && rules.HostInDatabase {
		b.host, b.port, c.Database = match[1], cmp.Or(match[2], b.port), match[3]
	}
	usual, entries := strconv.Itoa(rules.Port), strings.Split(b.host, ",")
	if rules.Instances {
		usual, entries = "", []string{b.host}
	}
	for _, entry := range entries {
		entry = strings.TrimSpace(entry)
		if len(entries) > 1 && (entry == "" || isDigits(entry)) {
			return errors.New("in the connection's host a comma separates hosts: only SQL Server takes host,port; write Port= instead")
		}
		parse := parseHost
		if rules.Instances {
			parse = parseSQLServerHost
		}
		host, err := parse(cmp.Or(entry, "localhost"), cmp.Or(b.port, usual))
		if err != nil {
			return err
		}
		c.Hosts = append(c.Hosts, host)
	}
	return nil
}

// parseHost reads name, name:port, an IPv6 address, [address]:port or a socket's path.
func parseHost(entry, port string) (Host, error) {
	name := entry
	if !strings.HasPrefix(entry, "/") {
		if colon := strings.LastIndexByte(entry, ':'); colon >= 0 && (strings.Count(entry, ":") == 1 || strings.HasSuffix(entry[:colon], "]")) {
			name, port = entry[:colon], entry[colon+1:]
		}
		if name = strings.TrimSuffix(strings.TrimPrefix(name, "["), "]"); !isHostName(name) {
			return Host{}, errHostName
		}
	}
	number, err := strconv.ParseUint(strings.TrimSpace(port), 10, 16)
	if err != nil || number == 0 {
		return Host{}, errors.New("the connection's port must be a number from 1 to 65535")
	}
	return Host{Name: name, Port: int(number)}, nil
}

// parseSQLServerHost reads [tcp:]name[\instance][,port]. A port makes the instance needless.
func parseSQLServerHost(entry, port string) (Host, error) {
	protocol, rest, _ := strings.Cut(entry, ":")
	switch protocol = strings.ToLower(strings.TrimSpace(protocol)); {
	case protocol == "tcp" && rest != "":
		entry = rest
	case rest != "" && (protocol == "np" || protocol == "lpc" || protocol == "admin"), strings.HasPrefix(protocol, "(localdb)"), strings.HasPrefix(entry, `\\`):
		return Host{}, errors.New(`Starflow reaches SQL Server over TCP only: write Server=host,port or Server=host\instance`)
	}
	entry, ownPort, hasPort := strings.Cut(entry, ",")
	name, instance, hasInstance := strings.Cut(entry, `\`)
	name, instance = strings.TrimSpace(name), strings.TrimSpace(instance)
	if name == "." || strings.EqualFold(name, "(local)") {
		name = "localhost"
	}
	if before, after, found := strings.Cut(instance, ":"); found && !hasPort { // as in a URL
		instance, ownPort, hasPort = before, after, true
	}
	switch {
	case strings.HasPrefix(name, "/"):
		return Host{}, errHostName
	case hasPort:
		return parseHost(name, ownPort)
	case hasInstance && !isHostName(strings.NewReplacer("$", "_", "#", "_").Replace(instance)):
		return Host{}, errors.New(`the connection's server needs an instance's name after its \`)
	case hasInstance && port == "" && isHostName(name) && strings.Count(name, ":") != 1:
		return Host{Name: name, Instance: instance}, nil
	}
	return parseHost(name, cmp.Or(port, "1433"))
}

func isHostName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(".-_:%", r)
	})
}
