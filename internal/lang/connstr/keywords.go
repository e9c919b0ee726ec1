package connstr

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/starflow-etl/starflow/internal/lang/dbspec"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// The settings with a meaning of their own: see dbspec.Connection.Keys.
const (
	ignored     = "ignored"
	unsupported = "unsupported"
)

// commonKeys are those of every engine, and serverKeys those of every engine that has a server.
var (
	commonKeys = map[string][]string{
		"driver": {"driver"},
		"name":   {"name"},
		ignored: {"pooling", "enlist", "persist security info", "persistsecurityinfo", "min pool size", "max pool size",
			"connection lifetime", "command timeout", "commandtimeout"},
	}
	serverKeys = map[string][]string{
		"legacy_tls":      {"legacy_tls", "legacy tls"},
		"ssh":             {"ssh"},
		"ssh_key":         {"ssh_key", "ssh key"},
		"ssh_key_file":    {"ssh_key_file", "ssh key file"},
		"ssh_passphrase":  {"ssh_passphrase", "ssh passphrase"},
		"ssh_password":    {"ssh_password", "ssh password"},
		"ssh_known_hosts": {"ssh_known_hosts", "ssh known hosts"},
	}
)

// engines lists those that a connection can name.
var engines = sync.OnceValue(func() (names []sqltext.Engine) {
	for _, engine := range dbspec.All() {
		names = append(names, sqltext.Engine(engine.Name))
	}
	return slices.Clip(names)
})

// spec says how an engine's connections are written.
func spec(engine sqltext.Engine) *dbspec.Connection {
	if found := dbspec.Named(string(engine)); found != nil {
		return &found.Connection
	}
	return &dbspec.Connection{Port: -1}
}

// keywords gives, for each engine, the setting that each key spells.
var keywords = sync.OnceValue(func() map[sqltext.Engine]map[string]string {
	tables := map[sqltext.Engine]map[string]string{}
	for _, engine := range engines() {
		groups := []map[string][]string{commonKeys, spec(engine).Keys}
		if !spec(engine).IsFile() {
			groups = append(groups, serverKeys)
		}
		tables[engine] = map[string]string{}
		for _, group := range groups {
			for setting, keys := range group {
				for _, key := range keys {
					tables[engine][key] = setting
				}
			}
		}
	}
	return tables
})

// anySetting returns what a key spells for the first engine that has it, or "".
func anySetting(key string) string {
	for _, engine := range engines() {
		if setting := keywords()[engine][key]; setting != "" {
			return setting
		}
	}
	return ""
}

func isPasswordKey(key string) bool {
	setting := anySetting(key)
	return setting == "password" || setting == "ssh_key" || strings.HasSuffix(key, "password") || strings.HasSuffix(key, "passphrase")
}

// looksLikeSecurity matches the unknown keys that are too risky to pass over.
var looksLikeSecurity = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`ssh|tunnel|bastion|ssl|tls|crypt|certif|trust|secur|auth`)
})

// looksLikePlace matches the unknown keys without which other tables might be read or written. placeSettings are known ones.
var (
	looksLikePlace = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`schema|search|database|catalog|instance`) })
	placeSettings  = []string{"host", "port", "database", "search_path", "options"}
)
