package buckettest

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"html"
	"io"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"
	"time"
)

const account = "devaccount"

// azure holds the block blobs of one container.
type azure struct {
	mu            sync.Mutex
	blobs, blocks map[string][]byte
	// folders is not nil in an account with a hierarchical namespace, where each is a blob that outlasts its files.
	folders map[string]bool
}

func modified() time.Time { return time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC) }

func (a *azure) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	a.mu.Lock()
	defer a.mu.Unlock()
	container, name, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"+account+"/"), "/")
	content, exists := a.blobs[name]
	fail := func(status int, code string) {
		w.Header().Set("x-ms-error-code", code)
		w.WriteHeader(status)
	}
	switch query := r.URL.Query(); {
	case err != nil:
		fail(http.StatusBadRequest, "InvalidInput")
	case container != bucket:
		fail(http.StatusNotFound, "ContainerNotFound")
	case query.Get("comp") == "list":
		a.list(w, query.Get("prefix"), query.Get("delimiter"))
	case query.Get("comp") == "block":
		a.blocks[query.Get("blockid")] = body
		w.WriteHeader(http.StatusCreated)
	case r.Method == http.MethodPut && exists && r.Header.Get("If-None-Match") == "*":
		fail(http.StatusConflict, "BlobAlreadyExists")
	case r.Method == http.MethodPut:
		if a.blobs[name] = body; query.Get("comp") == "blocklist" {
			a.blobs[name] = a.join(body)
		}
		for folder := path.Dir(name); folder != "." && a.folders != nil; folder = path.Dir(folder) {
			a.blobs[folder], a.folders[folder] = nil, true
		}
		w.WriteHeader(http.StatusCreated)
	case !exists:
		fail(http.StatusNotFound, "BlobNotFound")
	case r.Method == http.MethodDelete && a.folders[name]:
		fail(http.StatusBadRequest, "OperationNotSupportedOnDirectory")
	case r.Method == http.MethodDelete:
		delete(a.blobs, name)
		w.WriteHeader(http.StatusAccepted)
	default:
		if a.folders[name] {
			w.Header().Set("x-ms-meta-hdi_isfolder", "true")
		}
		r.Header.Set("Range", r.Header.Get("x-ms-range"))
		w.Header().Set("ETag", `"1"`)
		w.Header().Set("x-ms-creation-time", modified().Format(http.TimeFormat))
		http.ServeContent(w, r, name, modified(), bytes.NewReader(content))
	}
}

func (a *azure) join(list []byte) (content []byte) {
	var blocks struct{ Latest []string }
	_ = xml.Unmarshal(list, &blocks) // the client wrote it
	for _, id := range blocks.Latest {
		content = append(content, a.blocks[id]...)
	}
	return content
}

func (a *azure) list(w http.ResponseWriter, prefix, delimiter string) {
	w.Header().Set("Content-Type", "application/xml")
	fmt.Fprint(w, xml.Header, "<EnumerationResults><Blobs>")
	lastFolder := ""
	for _, name := range slices.Sorted(maps.Keys(a.blobs)) {
		rest, ok := strings.CutPrefix(name, prefix)
		kind := ""
		if a.folders[name] {
			kind = "<ResourceType>directory</ResourceType>"
		}
		switch folder, _, isDeeper := strings.Cut(rest, "/"); {
		case !ok:
		case !isDeeper || delimiter == "":
			fmt.Fprintf(w, "<Blob><Name>%s</Name><Properties><Last-Modified>%s</Last-Modified><Content-Length>%d</Content-Length>%s</Properties></Blob>",
				html.EscapeString(name), modified().Format(http.TimeFormat), len(a.blobs[name]), kind)
		case folder != lastFolder:
			lastFolder = folder
			fmt.Fprintf(w, "<BlobPrefix><Name>%s/</Name></BlobPrefix>", html.EscapeString(prefix+folder))
		}
	}
	fmt.Fprint(w, "</Blobs><NextMarker/></EnumerationResults>")
}
