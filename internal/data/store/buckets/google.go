package buckets

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"

	"cloud.google.com/go/storage"
	"gocloud.dev/blob"
	"gocloud.dev/blob/gcsblob"
	"golang.org/x/oauth2"
	googleauth "golang.org/x/oauth2/google"
	"google.golang.org/api/option"
)

func google() cloud {
	return cloud{plain: []string{"endpoint", "anonymous"}, credentials: []string{"credentials"}, open: openGoogle}
}

// googleAttempts bounds the client, which would try a dead server for ever.
const googleAttempts = 5

func openGoogle(ctx context.Context, name string, s settings, getenv func(...string) string) (*blob.Bucket, error) {
	anonymous, err := s.flag("anonymous")
	if err != nil {
		return nil, err
	}
	endpoint := cmp.Or(withScheme(s["endpoint"], "https"), withScheme(getenv("STORAGE_EMULATOR_HOST"), "http"))
	isEmulator := strings.HasPrefix(endpoint, "http://") || endpoint != "" && s["endpoint"] == ""
	web := &http.Client{}
	if !anonymous && (!isEmulator || s["credentials"] != "") {
		found, err := googleCredentials(ctx, cmp.Or(s["credentials"], getenv("GOOGLE_APPLICATION_CREDENTIALS")))
		if err != nil {
			return nil, fmt.Errorf("%w\nset GOOGLE_APPLICATION_CREDENTIALS, or credentials under `buckets` in starflow.yaml; `mounts` puts a folder in a bucket's place", err)
		}
		web = oauth2.NewClient(ctx, found.TokenSource)
	}
	options := []option.ClientOption{option.WithHTTPClient(web), option.WithoutAuthentication(), storage.WithJSONReads()}
	if endpoint != "" {
		options = append(options, option.WithEndpoint(strings.TrimSuffix(endpoint, "/storage/v1")+"/storage/v1/"))
	}
	client, err := storage.NewClient(ctx, options...)
	if err != nil {
		return nil, err
	}
	client.SetRetry(storage.WithMaxAttempts(googleAttempts), storage.WithPolicy(storage.RetryAlways))
	return gcsblob.OpenBucket(ctx, nil, name, &gcsblob.Options{Client: client})
}

// googleCredentials reads a key, given as JSON or as a file's path, or finds the default one.
func googleCredentials(ctx context.Context, given string) (_ *googleauth.Credentials, err error) {
	if given == "" {
		return googleauth.FindDefaultCredentials(ctx, storage.ScopeReadWrite)
	}
	key := []byte(given)
	if !strings.HasPrefix(strings.TrimSpace(given), "{") {
		if key, err = os.ReadFile(given); err != nil {
			return nil, err
		}
	}
	var head struct{ Type googleauth.CredentialsType }
	if json.Unmarshal(key, &head) != nil {
		return nil, errors.New("the credentials are not JSON")
	}
	return googleauth.CredentialsFromJSONWithType(ctx, key, head.Type, storage.ScopeReadWrite)
}
