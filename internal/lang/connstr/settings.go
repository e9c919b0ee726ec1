package connstr

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/base/suggest"
)

// builder turns pairs into a Config. Its messages quote no value, and no key
// that could be the tail of a password.
type builder struct {
	config Config
	// anyClient is set for URLs, ODBC and libpq, whose keys for the host, port,
	// database and login vary. firstWins is ODBC's rule for a repeated key.
	anyClient, firstWins bool

	warnings                                    []string
	driver, host, port, bastion, encrypt, trust string
}

func (b *builder) build(pairs []pair) (Config, []string, error) {
	seen, afterSecret := map[string]bool{}, false
	for i, p := range pairs {
		setting, err := b.settingOf(p.key, i+1, afterSecret)
		if err != nil {
			return Config{}, nil, err
		}
		afterSecret = afterSecret || !p.quoted && (anySetting(p.key) == "" || isPasswordKey(p.key))
		if b.firstWins && seen[setting] && setting != unsupported {
			continue
		}
		seen[setting] = true
		if err := b.set(setting, p.value); err != nil {
			return Config{}, nil, fmt.Errorf("the connection's %q %w", p.key, err)
		}
	}
	if err := cmp.Or(b.setHosts(), b.setBastion(), b.setEncryption()); err != nil {
		return Config{}, nil, err
	}
	return b.config, b.warnings, nil
}

func (b *builder) warn(format string, args ...any) {
	b.warnings = append(b.warnings, fmt.Sprintf(format, args...))
}

func (b *builder) settingOf(key string, position int, afterSecret bool) (string, error) {
	engine := b.config.Engine
	table := keywords()[engine]
	if setting := table[key]; setting != "" {
		return setting, nil
	}
	setting := anySetting(key)
	if !spec(engine).IsFile() && slices.Contains([]string{"host", "port", "database", "user", "password", "timeout"}, setting) {
		if !b.anyClient {
			b.warn("%q is not a usual key for %s; it was read as the %s", key, engine, setting)
		}
		return setting, nil
	}
	known := slices.Sorted(maps.Keys(table))
	squeeze := strings.NewReplacer(" ", "", "_", "", "-", "").Replace
	if i := slices.IndexFunc(known, func(k string) bool { return squeeze(k) == squeeze(key) }); i >= 0 {
		b.warn("the connection's key %q was read as %q", key, known[i])
		return table[known[i]], nil
	}
	subject, hint := fmt.Sprintf("the connection's key %q", key), ""
	if afterSecret && setting == "" {
		subject = fmt.Sprintf("the key of the connection's setting %d", position)
		hint = ` (it is not shown, since it may be part of a password: one that holds ; goes in quotes, as in "a;b")`
	} else if nearest := suggest.Nearest(key, known); nearest != "" {
		hint = fmt.Sprintf(": did you mean %q?", nearest)
	}
	if looksLikeSecurity().MatchString(key) {
		return "", fmt.Errorf("%s is unknown for %s, and seems to be about security, so it cannot be ignored%s", subject, engine, hint)
	}
	if nearest := table[suggest.Nearest(key, known)]; looksLikePlace().MatchString(key) || len(key) > 4 && slices.Contains(placeSettings, nearest) {
		return "", fmt.Errorf("%s is unknown for %s, and seems to say where the tables are, so it cannot be ignored%s", subject, engine, hint)
	}
	b.warn("%s is unknown for %s and was ignored%s", subject, engine, hint)
	return ignored, nil
}

// set stores one value. Its error completes a sentence about the key.
func (b *builder) set(setting, value string) (err error) {
	c := &b.config
	fields := map[string]*string{
		"name": &c.Name, "database": &c.Database, "user": &c.User, "password": &c.Password,
		"driver": &b.driver, "host": &b.host, "socket": &b.host, "port": &b.port,
		"rootcert": &c.TLS.RootCert, "cert": &c.TLS.Cert, "key": &c.TLS.Key,
		"ssh": &b.bastion, "ssh_key": &c.SSH.Key, "ssh_key_file": &c.SSH.KeyFile, "ssh_known_hosts": &c.SSH.KnownHosts,
		"ssh_passphrase": &c.SSH.Passphrase, "ssh_password": &c.SSH.Password,
	}
	switch setting {
	case ignored:
	case unsupported:
		if _, off := choose(value, "=false =no =0 =disable =disabled =none =prefer ="); off != nil {
			return errors.New("asks for something that Starflow does not support: remove it to connect without")
		}
	case "timezone":
		b.warn("the connection's time zone was ignored: sessions use the flow's `timezone`")
	case "timeout":
		seconds, err := strconv.ParseUint(strings.TrimSuffix(value, "s"), 10, 31)
		if err != nil {
			return errors.New("must be a whole number of seconds")
		}
		c.ConnectTimeout = time.Duration(seconds) * time.Second
	case "sslmode":
		c.TLS.Mode, err = choose(value, "disable=disable,disabled,none,false allow=allow prefer=prefer,preferred "+
			"require=require,required,skipverify verify-ca=verifyca verify-full=verifyfull,verifyidentity,true")
	case "encrypt":
		b.encrypt, err = choose(value, "true=true,yes,mandatory,require,1 false=false,no,optional,request,off,0 strict=strict disable=disable")
	case "trust":
		b.trust, err = choose(value, "true=true,yes,1 false=false,no,0")
	case "legacy_tls":
		value, err = choose(value, "true=true,yes,1 false=false,no,0")
		c.TLS.Legacy = value == "true"
	case "protocol":
		_, err = choose(value, "tcp=tcp,socket,sockets unix=unix,unixsocket")
	default:
		if field := fields[setting]; field != nil {
			*field = value
			return nil
		}
		return b.setOption(setting, value)
	}
	return err
}

func (b *builder) setOption(name, value string) (err error) {
	if choices := spec(b.config.Engine).Choices[name]; choices != "" {
		if value, err = choose(value, choices); err != nil {
			return err
		}
	}
	if value == "" {
		delete(b.config.Options, name)
		return nil
	}
	if b.config.Options == nil {
		b.config.Options = map[string]string{}
	}
	b.config.Options[name] = value
	return nil
}

// choose looks a value up in "result=spelling,spelling result=spelling". Letter
// case, spaces, hyphens and underscores in the value do not count.
func choose(value, choices string) (string, error) {
	value = strings.NewReplacer(" ", "", "-", "", "_", "").Replace(strings.ToLower(value))
	var names []string
	for choice := range strings.FieldsSeq(choices) {
		result, list, _ := strings.Cut(choice, "=")
		spellings := strings.Split(list, ",")
		if slices.Contains(spellings, value) {
			return result, nil
		}
		names = append(names, cmp.Or(result, spellings[0]))
	}
	return "", fmt.Errorf("must be one of: %s", strings.Join(names, ", "))
}

// setEncryption puts SQL Server's two keys in libpq's terms.
func (b *builder) setEncryption() error {
	tls := &b.config.TLS
	switch {
	case keywords()[b.config.Engine]["encrypt"] != "encrypt":
		if b.trust == "false" && tls.Mode == "require" {
			tls.Mode = "verify-full"
		}
	case b.encrypt == "disable":
		tls.Mode = "disable"
	case b.encrypt == "false":
		tls.Mode = "allow"
	case b.encrypt == "strict":
		tls.Mode = "verify-full"
		return b.setOption("encrypt", "strict")
	case b.trust == "true":
		tls.Mode = "require"
	case b.encrypt == "true" || b.trust == "false" || tls.RootCert != "" || strings.Contains(strings.ToLower(b.driver), "driver 18"):
		tls.Mode = "verify-full"
	}
	return nil
}
