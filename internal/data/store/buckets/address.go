package buckets

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"gocloud.dev/blob"

	"github.com/starflow-etl/starflow/internal/base/suggest"
	"github.com/starflow-etl/starflow/internal/data/store"
)

// cloud is one kind of bucket.
type cloud struct {
	// plain settings may be a URL's parameters. Credentials may not, since a path is shown and recorded.
	plain, credentials []string
	open               func(ctx context.Context, bucket string, s settings, getenv func(...string) string) (*blob.Bucket, error)
}

func cloudOf(scheme, host string) (cloud, error) {
	switch scheme = strings.ToLower(scheme); {
	case scheme == "s3" || scheme == "s3a":
		return amazon(), nil
	case scheme == "gs" || scheme == "gcs":
		return google(), nil
	case slices.Contains([]string{"azblob", "az", "azure", "abfs", "abfss", "wasb", "wasbs"}, scheme), scheme == "https" && isAzureHost(host):
		return azure(), nil
	case scheme == "http" || scheme == "https":
		return cloud{}, errors.New("a web address is not a bucket\nread a JSON API with an http node, or write s3://, gs:// or azblob://")
	}
	return cloud{}, fmt.Errorf("%s:// is not a kind of bucket\nwrite s3://, gs:// or azblob://", scheme)
}

// settings are by their canonical names.
type settings map[string]string

// fill sets what is not set yet.
func (s settings) fill(name, value string) {
	if s[name] == "" && value != "" {
		s[name] = value
	}
}

// flag is false unless the setting is true. An error says that it is neither.
func (s settings) flag(name string) (bool, error) {
	truth, err := strconv.ParseBool(cmp.Or(s[name], "false"))
	if err != nil {
		return false, fmt.Errorf("the setting %s must be true or false, not %q", name, s[name])
	}
	return truth, nil
}

// canonical accepts the Go CDK's other spellings of a setting.
func canonical(name string) string {
	others := map[string]string{
		"s3ForcePathStyle": "use_path_style", "hostname_immutable": "use_path_style", "disableSSL": "disable_https", "storage_account": "account",
	}
	return cmp.Or(others[name], name)
}

// withScheme completes an endpoint that is only host:port.
func withScheme(endpoint, scheme string) string {
	if endpoint == "" || store.IsURL(endpoint) {
		return strings.TrimSuffix(endpoint, "/")
	}
	return scheme + "://" + strings.TrimSuffix(endpoint, "/")
}

// address is a URL taken apart. Its key is as it was typed: nothing in it is decoded.
type address struct {
	cloud cloud
	// root is the URL of the whole bucket.
	root, bucket, key string
	settings          settings
}

func parseAddress(location string) (at address, err error) {
	bare, parameters := store.CutParameters(location)
	scheme, rest, _ := strings.Cut(bare, "://")
	at.bucket, at.key, _ = strings.Cut(rest, "/")
	at.root, at.key, at.settings = scheme+"://"+at.bucket, strings.Trim(at.key, "/"), settings{}
	if at.cloud, err = cloudOf(scheme, at.bucket); err != nil {
		return at, err
	}
	if isAzureHost(at.bucket) {
		at.placeInAzure()
	}
	if at.bucket == "" || strings.ContainsAny(at.bucket, "*?[@: ") {
		return at, errors.New("the URL must start with one bucket's name, as in s3://landing/orders")
	}
	given, err := url.ParseQuery(strings.TrimPrefix(parameters, "?"))
	if err != nil {
		return at, errors.New("the URL's parameters are not name=value&name=value")
	}
	for name := range given {
		if slices.Contains(at.cloud.credentials, name) || name == "sig" {
			return at, fmt.Errorf("a URL may not hold a credential (%s)\nset it under `buckets` in starflow.yaml, from an {ENV_…} variable", name)
		} else if err := checkName(name, at.cloud.plain); err != nil {
			return at, err
		}
		at.settings.fill(canonical(name), given.Get(name))
	}
	return at, nil
}

func checkName(name string, known []string) error {
	if slices.Contains(known, canonical(name)) {
		return nil
	} else if nearest := suggest.Nearest(name, known); nearest != "" {
		return fmt.Errorf("unknown setting %q\ndid you mean %q?", name, nearest)
	}
	return fmt.Errorf("unknown setting %q\nthe settings are %s", name, strings.Join(known, ", "))
}

// Check reports what is wrong with a URL, without connecting.
func Check(location string) error {
	_, err := parseAddress(location)
	return err
}

// CheckSetting reports a setting that the buckets under a prefix, such as
// s3://landing or s3://, do not have.
func CheckSetting(prefix, name string) error {
	scheme, rest, _ := strings.Cut(prefix, "://")
	host, _, _ := strings.Cut(rest, "/")
	kind, err := cloudOf(scheme, host)
	if err != nil {
		return err
	}
	return checkName(name, slices.Concat(kind.plain, kind.credentials))
}

// IsCredential reports whether a setting's value is secret.
func IsCredential(name string) bool {
	return slices.Contains(slices.Concat(amazon().credentials, google().credentials, azure().credentials), name)
}
