package buckets

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/iotest"

	"github.com/starflow-etl/starflow/internal/data/store"
	"github.com/starflow-etl/starflow/internal/data/store/buckettest"
)

func open(t *testing.T, location string, environ []string) store.Store {
	t.Helper()
	opener := &Opener{Environ: environ, TempDir: t.TempDir()}
	t.Cleanup(func() { must(t, opener.Close()) })
	s, err := opener.Open(t.Context(), location)
	must(t, err)
	return s
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, what string, got, want any) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("%s: got %.200v, want %.200v", what, fmt.Sprint(got), fmt.Sprint(want))
	}
}

// eachStore runs a test on a folder, and on one within each kind of bucket.
func eachStore(t *testing.T, test func(t *testing.T, s store.Store)) {
	t.Run("folder", func(t *testing.T) { test(t, open(t, filepath.Join(t.TempDir(), "table"), nil)) })
	for name, start := range buckettest.Kinds() {
		t.Run(name, func(t *testing.T) {
			server := start(t, nil)
			must(t, open(t, server.URL, server.Environ).Put(t.Context(), "table2/neighbour", strings.NewReader("x")))
			test(t, open(t, server.URL+"/table/", server.Environ))
		})
	}
}

func keys(objects []store.Object, err error) any {
	var shown []string
	for _, object := range objects {
		if object.IsFolder {
			shown = append(shown, object.Key+"/")
		} else {
			shown = append(shown, fmt.Sprint(object.Key, ":", object.Size))
		}
	}
	if err != nil {
		return err
	}
	return shown
}

func text(t *testing.T, s store.Store, key string) string {
	content, err := store.ReadAll(t.Context(), s, key)
	must(t, err)
	return string(content)
}

func TestFilesAreKept(t *testing.T) {
	eachStore(t, func(t *testing.T, s store.Store) {
		ctx := t.Context()
		const odd = "city=S%C3%A3o Paulo+é#1/b.csv"
		expect(t, "nothing", keys(s.List(ctx, "")), "[]")
		for key, content := range map[string]string{"a.csv": "0123456789", odd: "odd", "log/empty": "", "log/deep/c": "c"} {
			must(t, s.Put(ctx, key, strings.NewReader(content)))
		}
		expect(t, "list", keys(s.List(ctx, "")), "[a.csv:10 "+odd+":3 log/deep/c:1 log/empty:0]")
		expect(t, "children", keys(s.Children(ctx, "log")), "[log/deep/ log/empty:0]")
		expect(t, "sub", keys(s.Sub(filepath.Dir(odd)).List(ctx, "")), "[b.csv:3]")
		expect(t, "the store as a file", text(t, s.Sub(odd), ""), "odd")

		part, err := s.Open(ctx, "a.csv", 3, 4)
		must(t, err)
		content, err := io.ReadAll(part)
		must(t, errors.Join(err, part.Close()))
		expect(t, "range", string(content), "3456")

		local, err := s.Local(ctx, odd)
		must(t, err)
		content, err = os.ReadFile(local)
		expect(t, "copy", fmt.Sprint(string(content), err, strings.HasSuffix(filepath.ToSlash(local), odd)), "odd<nil> true")

		moved := filepath.Join(t.TempDir(), "new")
		must(t, errors.Join(os.WriteFile(moved, []byte("new"), 0o600), s.Move(ctx, "a.csv", moved)))
		found, err := s.Stat(ctx, "a.csv")
		expect(t, "replaced", fmt.Sprint(text(t, s, "a.csv"), found.Size, err), "new3 <nil>")

		must(t, errors.Join(s.Delete(ctx, "a.csv"), s.Delete(ctx, "a.csv")))
		must(t, s.Delete(ctx, "log/deep/c"))
		expect(t, "an emptied folder", keys(s.List(ctx, "log")), "[log/empty:0]")
		_, statErr := s.Stat(ctx, "a.csv")
		_, folderErr := s.Stat(ctx, "log")
		_, openErr := s.Open(ctx, "a.csv", 0, -1)
		_, movedErr := os.Stat(moved)
		for _, err := range []error{statErr, folderErr, openErr, movedErr} {
			expect(t, fmt.Sprint(err), errors.Is(err, fs.ErrNotExist), true)
		}
	})
}

func TestALargeFileShowsWholeOrNotAtAll(t *testing.T) {
	large := bytes.Repeat([]byte("0123456789abcdef"), partBytes/16+1000)
	eachStore(t, func(t *testing.T, s store.Store) {
		for _, start := range [][]byte{large[:10], large} {
			err := s.Put(t.Context(), "file", io.MultiReader(bytes.NewReader(start), iotest.ErrReader(errors.New("broken"))))
			expect(t, "failure", fmt.Sprint(err != nil, keys(s.List(t.Context(), ""))), "true []")
		}
		must(t, s.Put(t.Context(), "file", bytes.NewReader(large)))
		expect(t, "content", text(t, s, "file") == string(large), true)
	})
}

func TestOneWriterTakesAKey(t *testing.T) {
	race := func(t *testing.T, s store.Store) {
		var winners sync.Map
		var writers sync.WaitGroup
		for i := range 8 {
			writers.Go(func() {
				if err := s.PutIfAbsent(t.Context(), "log/1.json", strings.NewReader(fmt.Sprint(i))); err == nil {
					winners.Store(fmt.Sprint(i), true)
				} else if !errors.Is(err, fs.ErrExist) {
					t.Error(err)
				}
			})
		}
		writers.Wait()
		var all []any
		winners.Range(func(winner, _ any) bool { all = append(all, winner); return true })
		expect(t, "winners", all, []string{text(t, s, "log/1.json")})
		expect(t, "files", keys(s.List(t.Context(), "")), "[log/1.json:1]")
	}
	eachStore(t, race)
}

func TestAConditionalWriteThatMeetsAnotherIsTriedAgain(t *testing.T) {
	var puts atomic.Int32
	server := buckettest.S3(t, func(w http.ResponseWriter, r *http.Request) bool {
		if r.Method != http.MethodPut || puts.Add(1)%3 == 0 {
			return false
		}
		w.WriteHeader(http.StatusConflict)
		fmt.Fprint(w, "<Error><Code>ConditionalRequestConflict</Code></Error>")
		return true
	})
	s := open(t, server.URL, server.Environ)
	must(t, s.PutIfAbsent(t.Context(), "1.json", strings.NewReader("first")))
	expect(t, "taken", errors.Is(s.PutIfAbsent(t.Context(), "1.json", strings.NewReader("second")), fs.ErrExist), true)
	expect(t, "content", text(t, s, "1.json"), "first")
}

func TestAServerThatIgnoresTheConditionIsRefused(t *testing.T) {
	server := buckettest.S3(t, func(_ http.ResponseWriter, r *http.Request) bool {
		r.Header.Del("If-None-Match")
		return false
	})
	s := open(t, server.URL, server.Environ)
	err := s.PutIfAbsent(t.Context(), "1.json", strings.NewReader("first"))
	expect(t, "refused", strings.Contains(fmt.Sprint(err), "ignores If-None-Match"), true)
	expect(t, "files", keys(s.List(t.Context(), "")), "[]")
}

func TestARefusalIsNotAMissingFile(t *testing.T) {
	for name, start := range buckettest.Kinds() {
		var denied atomic.Bool
		server := start(t, func(w http.ResponseWriter, _ *http.Request) bool {
			if denied.Load() {
				w.WriteHeader(http.StatusForbidden)
			}
			return denied.Load()
		})
		_, err := open(t, server.URL+"-typo/table", server.Environ).List(t.Context(), "")
		expect(t, name, err, "listing "+server.URL+"-typo/table: the bucket does not exist")

		denied.Store(true)
		s := open(t, server.URL, server.Environ)
		_, listErr := s.List(t.Context(), "")
		_, statErr := s.Stat(t.Context(), "a")
		_, openErr := s.Open(t.Context(), "a", 0, -1)
		for _, err := range []error{listErr, statErr, openErr, s.Delete(t.Context(), "a"), s.PutIfAbsent(t.Context(), "a", strings.NewReader("a"))} {
			if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrExist) || !strings.Contains(fmt.Sprint(err), "access is denied") {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}

func TestAzureNamesAreNotRespelled(t *testing.T) {
	var path atomic.Value
	server := buckettest.Azure(t, func(_ http.ResponseWriter, r *http.Request) bool { path.Store(r.URL.Path); return false })
	must(t, open(t, server.URL, server.Environ).Put(t.Context(), "a=x%20y#?/b", strings.NewReader("b")))
	expect(t, "path", path.Load(), "/devaccount/landing/a=x%20y#?/b")
}

func TestAddresses(t *testing.T) {
	for location, want := range map[string]string{
		"s3://b/a/x-??.csv?region=sa-east-1&s3ForcePathStyle=true": "b a/x-??.csv map[region:sa-east-1 use_path_style:true]",
		"gs://b": "b  map[]",
		"abfss://c@acct.dfs.core.windows.net/a/b":  "c a/b map[account:acct]",
		"https://acct.blob.core.windows.net/c/a/b": "c a/b map[account:acct]",
		"az://c/a?storage_account=acct":            "c a map[account:acct]",
		"s3://b/a?regoin=x":                        `did you mean "region"`,
		"s3://b/a?secret_access_key=x":             "may not hold a credential",
		"s3://*/a":                                 "one bucket's name",
		"ftp://b/a":                                "not a kind of bucket",
		"https://example.com/a.csv":                "http node",
	} {
		at, err := parseAddress(location)
		if got := fmt.Sprint(at.bucket, " ", at.key, " ", at.settings); got != want && !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %s, %v", location, got, err)
		}
	}
}
