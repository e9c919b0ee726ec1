package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// lakeProject is a folder in which processes merge into the table t.
type lakeProject struct {
	t   *testing.T
	dir string
}

func (p lakeProject) command(name, flow string) *exec.Cmd {
	if err := os.WriteFile(filepath.Join(p.dir, name+".yaml"), []byte(flow), 0o644); err != nil {
		p.t.Fatal(err)
	}
	command := exec.Command("starflow", "run", name+".yaml")
	command.Dir, command.Env, command.Stderr = p.dir, append(os.Environ(), "TMPDIR="+p.dir), &strings.Builder{}
	return command
}

func (p lakeProject) merge(name, query string) *exec.Cmd {
	return p.command(name, fmt.Sprintf("nodes: [{id: rows, type: sql, query: %q},\n"+
		"  {id: save, type: write, inputs: [rows], format: delta, path: ./t, mode: merge, keys: [id], partition_by: [part]}]", query))
}

func (p lakeProject) check(command *exec.Cmd, err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatalf("%v: %s", err, command.Stderr)
	}
}

// totals gives the table's count of rows and sum of values.
func (p lakeProject) totals() string {
	p.t.Helper()
	read := p.command("read", "input: {format: delta, path: ./t}\ntransformations: [{type: sql, query: 'SELECT count(*), sum(value) FROM input_0'}]\n"+
		"output: {path: out.csv, options: {header: false}}")
	p.check(read, read.Run())
	text, _ := os.ReadFile(filepath.Join(p.dir, "out.csv"))
	return strings.TrimSpace(string(text))
}

func TestProcessesMergeIntoOneTable(t *testing.T) {
	p := lakeProject{t, t.TempDir()}
	var writers []*exec.Cmd
	for i := range 4 { // each has 50 rows of its own, and 50 in common with the next
		writer := p.merge(fmt.Sprint("writer", i), fmt.Sprintf("SELECT range AS id, range %% 2 AS part, 1 AS value FROM range(%d, %d)", i*100, i*100+150))
		p.check(writer, writer.Start())
		writers = append(writers, writer)
	}
	for _, writer := range writers {
		p.check(writer, writer.Wait())
	}
	if got := p.totals(); got != "450,450" {
		t.Errorf("the table has %s", got)
	}
}

// TestKilledMergeLeavesAWholeVersion kills a merge once its first file is in the table's folder.
func TestKilledMergeLeavesAWholeVersion(t *testing.T) {
	p := lakeProject{t, t.TempDir()}
	first := p.merge("flow", "SELECT 0::BIGINT AS id, 0::BIGINT AS part, 1 AS value")
	p.check(first, first.Run())
	const change = "SELECT range AS id, range AS part, 2 AS value FROM range(200)"
	killed := p.merge("flow", change)
	p.check(killed, killed.Start())
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if files, _ := filepath.Glob(filepath.Join(p.dir, "t", "*", "*.parquet")); len(files) > 1 {
			break
		}
	}
	_, _ = killed.Process.Kill(), killed.Wait()
	if got := p.totals(); got != "1,1" && got != "200,400" {
		t.Errorf("the table has %s", got)
	}
	again := p.merge("flow", change)
	p.check(again, again.Run())
	if got := p.totals(); got != "200,400" {
		t.Errorf("after another run, the table has %s", got)
	}
}
