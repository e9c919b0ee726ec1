// Package buckettest runs stand-ins for the three clouds on the loopback interface.
package buckettest

import (
	"encoding/base64"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/fsouza/fake-gcs-server/fakestorage"
	"github.com/johannesboyne/gofakes3"
	"github.com/johannesboyne/gofakes3/backend/s3mem"
)

// Server has one empty bucket.
type Server struct {
	// URL is the bucket's, and Endpoint the server's.
	URL, Endpoint string
	// Environ has the endpoint and static credentials, so that a client looks for no others.
	Environ []string
}

// Kinds starts each server by the name of its cloud. If wrap is not nil, it gets every request first.
func Kinds() map[string]func(t testing.TB, wrap Wrapper) Server {
	return map[string]func(testing.TB, Wrapper) Server{"s3": S3, "gcs": GCS, "azure": Azure, "azure with folders": AzureWithFolders}
}

// A Wrapper reports whether it has answered a request.
type Wrapper func(http.ResponseWriter, *http.Request) bool

const bucket = "landing"

func serve(t testing.TB, wrap Wrapper, handler http.Handler) (endpoint string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if wrap == nil || !wrap(w, r) {
			handler.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

// S3 is gofakes3.
func S3(t testing.TB, wrap Wrapper) Server {
	backend := s3mem.New()
	if err := backend.CreateBucket(bucket); err != nil {
		t.Fatal(err)
	}
	endpoint := serve(t, wrap, gofakes3.New(backend).Server())
	return Server{"s3://" + bucket, endpoint, []string{"AWS_ENDPOINT_URL=" + endpoint, "AWS_ACCESS_KEY_ID=test-key-id", "AWS_SECRET_ACCESS_KEY=test-secret"}}
}

// GCS is fake-gcs-server.
func GCS(t testing.TB, wrap Wrapper) Server {
	var fake *fakestorage.Server
	ready := make(chan struct{})
	endpoint := serve(t, wrap, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		<-ready
		fake.HTTPHandler().ServeHTTP(w, r)
	}))
	fake, err := fakestorage.NewServerWithOptions(fakestorage.Options{NoListener: true, ExternalURL: endpoint})
	if err != nil {
		t.Fatal(err)
	}
	fake.CreateBucketWithOpts(fakestorage.CreateBucketOpts{Name: bucket})
	close(ready)
	return Server{"gs://" + bucket, endpoint, []string{"STORAGE_EMULATOR_HOST=" + endpoint}}
}

// Azure is this package's own model of the Blob service, which checks no signature.
func Azure(t testing.TB, wrap Wrapper) Server { return startAzure(t, wrap, nil) }

// AzureWithFolders is [Azure] with a hierarchical namespace, as in Data Lake Storage.
func AzureWithFolders(t testing.TB, wrap Wrapper) Server {
	return startAzure(t, wrap, map[string]bool{})
}

func startAzure(t testing.TB, wrap Wrapper, folders map[string]bool) Server {
	endpoint := serve(t, wrap, &azure{blobs: map[string][]byte{}, blocks: map[string][]byte{}, folders: folders}) + "/" + account
	key := base64.StdEncoding.EncodeToString([]byte("test-secret"))
	return Server{"azblob://" + bucket, endpoint, []string{
		"AZURE_STORAGE_CONNECTION_STRING=DefaultEndpointsProtocol=http;AccountName=" + account + ";AccountKey=" + key + ";BlobEndpoint=" + endpoint,
	}}
}
