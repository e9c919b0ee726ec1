package cli

import (
	"bytes"
	"context"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

const root = "../../"

var (
	fenced   = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```$")
	fileName = regexp.MustCompile(`^(?:#|--) (\S*\.\w+)\n`)
	exits    = regexp.MustCompile(`# exits with (\d)$`)
	entering = regexp.MustCompile(`&& cd (\S+)$`)
	runID    = regexp.MustCompile(`\d{8}T\d{6}-[0-9a-f]{8}`)
	varying  = regexp.MustCompile(runID.String() + `|\b[\d.]+m?s\b|127\.0\.0\.1:\d+`)
)

// TestManual follows the README, the tutorial and each guide as a reader does. It saves each block whose first line is
// a file's name, and runs the commands of each console block.
func TestManual(t *testing.T) {
	guides, _ := filepath.Glob(root + "docs/guides/*.md")
	for _, page := range append(guides, root+"README.md", root+"docs/tutorial.md") {
		t.Run(strings.TrimPrefix(page, root), func(t *testing.T) {
			t.Parallel()
			r := &reader{t: t, dir: t.TempDir()}
			if strings.Contains(page, "guides") {
				r.follow(readPage(t, root+"docs/README.md"))
			}
			r.follow(withServers(t, readPage(t, page)))
		})
	}
}

func readPage(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// withServers puts a real store and bastion in the place of those that a page makes up.
func withServers(t *testing.T, page string) string {
	if strings.Contains(page, "tunnel@bastion.example") {
		bastion := testdb.OpenSSH(t)
		page = strings.NewReplacer("tunnel@bastion.example", bastion.Login,
			"/etc/starflow/key", bastion.KeyFile, "/etc/starflow/known_hosts", bastion.KnownHosts).Replace(page)
	}
	if !strings.Contains(page, "10.0.1.5:5432") {
		return page
	}
	address := testdb.NewLogging(t, "postgres").Database(t)
	testdb.Exec(t, address, "CREATE TABLE orders (id integer PRIMARY KEY); INSERT INTO orders VALUES (1)")
	store, err := url.Parse(address)
	if err != nil {
		t.Fatal(err)
	}
	password, _ := store.User.Password()
	user := store.User.Username()
	return strings.NewReplacer("10.0.1.5:5432", store.Host, "till", store.Path[1:], "=etl;", "="+user+";", "//etl:", "//"+user+":",
		"change-me", password).Replace(page)
}

// reader is someone at a shell.
type reader struct {
	t *testing.T
	// lastRun is the id that a command has printed most recently.
	dir, lastRun string
}

func (r *reader) follow(page string) {
	for _, block := range fenced.FindAllStringSubmatch(page, -1) {
		language, text := block[1], block[2]
		if name := fileName.FindStringSubmatch(text); name != nil {
			if err := os.WriteFile(filepath.Join(r.dir, name[1]), []byte(text), 0o644); err != nil {
				r.t.Fatal(err)
			}
		} else if language == "console" {
			for _, step := range strings.Split("\n"+strings.TrimSpace(text), "\n$ ")[1:] {
				command, shown, _ := strings.Cut(step, "\n")
				r.run(command, shown)
			}
		}
	}
}

// run requires the exit status that the command's comment gives, or 0, and the output that is shown.
// It interrupts a server once that has come.
func (r *reader) run(command, shown string) {
	ctx, cancel := context.WithTimeout(r.t.Context(), 2*time.Minute)
	defer cancel()
	line, output := runID.ReplaceAllString(command, r.lastRun), &watched{}
	if server, found := strings.CutSuffix(line, "# until Ctrl-C"); found {
		line = "exec " + server + "--listen 127.0.0.1:0"
		output.changed = func(text string) {
			if shows(text, shown) {
				cancel()
			}
		}
	}
	shell := exec.CommandContext(ctx, "sh", "-c", line)
	shell.Dir, shell.Stdout, shell.Stderr, shell.WaitDelay = r.dir, output, output, time.Minute
	shell.Cancel = func() error { return shell.Process.Signal(os.Interrupt) }
	err := shell.Run()

	got, status := output.text.String(), "0"
	if comment := exits.FindStringSubmatch(command); comment != nil {
		status = comment[1]
	}
	whole := strings.HasPrefix(command, "sqlite3") || strings.HasSuffix(command, "--quiet")
	if strconv.Itoa(shell.ProcessState.ExitCode()) != status || !shows(got, shown) || whole && strings.TrimSpace(got) != shown {
		r.t.Fatalf("$ %s\n%s(%v)\nthe page has status %s, and:\n%s", command, got, err, status, shown)
	}
	if id := runID.FindString(got); id != "" {
		r.lastRun = id
	}
	if folder := entering.FindStringSubmatch(command); folder != nil {
		r.dir = filepath.Join(r.dir, folder[1])
	}
}

// shows reports whether output has the lines that are shown, in order, whatever their spacing, times and ids. A … is any text.
func shows(output, shown string) bool {
	plain := func(line string) string {
		return varying.ReplaceAllString(strings.Join(strings.Fields(line), " "), "#")
	}
	var left []*regexp.Regexp
	for line := range strings.Lines(shown) {
		left = append(left, regexp.MustCompile("^"+strings.ReplaceAll(regexp.QuoteMeta(plain(line)), "…", ".*")+"$"))
	}
	for line := range strings.Lines(output) {
		if len(left) > 0 && left[0].MatchString(plain(line)) {
			left = left[1:]
		}
	}
	return len(left) == 0
}

// watched is a command's output.
type watched struct {
	text    bytes.Buffer
	changed func(text string)
}

func (w *watched) Write(more []byte) (int, error) {
	w.text.Write(more)
	if w.changed != nil {
		w.changed(w.text.String())
	}
	return len(more), nil
}

var (
	link    = regexp.MustCompile(`\]\(([^):#\s]*)(?:#([^)]+))?\)`)
	heading = regexp.MustCompile(`(?m)^#+ (.*)$`)
	unspelt = regexp.MustCompile(`[^\pL\d _-]`)
)

func TestManualLinks(t *testing.T) {
	var pages []string
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/*/*.md", "examples/*/*.md"} {
		found, _ := filepath.Glob(root + pattern)
		pages = append(pages, found...)
	}
	contents := readPage(t, root+"docs/README.md")
	for _, page := range pages {
		if name, inManual := strings.CutPrefix(page, root+"docs/"); inManual && name != "README.md" && !strings.Contains(contents, "("+name+")") {
			t.Errorf("docs/README.md does not list %s", name)
		}
		for _, found := range link.FindAllStringSubmatch(fenced.ReplaceAllString(readPage(t, page), ""), -1) {
			target, anchor := page, found[2]
			if found[1] != "" {
				target = filepath.Join(filepath.Dir(page), found[1])
			}
			if _, err := os.Stat(target); err != nil || anchor != "" && !anchorsOf(readPage(t, target))[anchor] {
				t.Errorf("%s: the link %s leads nowhere", strings.TrimPrefix(page, root), found[0][1:])
			}
		}
	}
}

func anchorsOf(page string) map[string]bool {
	anchors := map[string]bool{}
	for _, found := range heading.FindAllStringSubmatch(fenced.ReplaceAllString(page, ""), -1) {
		anchors[strings.ReplaceAll(unspelt.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-")] = true
	}
	return anchors
}
