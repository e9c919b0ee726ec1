// Command benchmarks runs Starflow and its peers in turn as whole processes,
// checks that their results agree, and prints what each took. Run it through
// scripts/benchmark, which installs the peers.
package main

import (
	"embed"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

// work holds the flows, the peers' programs and the tables' definitions.
//
//go:embed work
var work embed.FS

// bench is one run of the command. Its methods panic with a failure.
type bench struct {
	// starflow is the binary, and peers holds the environments of the others.
	starflow, peers string
	// data is kept between runs. Every process runs in dir, which is within it.
	data, dir string
	scale     float64
	runs      int

	postgres, mysql *testdb.Durable
	// logging has, by engine, the servers that keep a change log.
	logging map[string]*testdb.Durable
}

type failure struct{ error }

func check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func main() {
	b := &bench{logging: map[string]*testdb.Durable{}}
	flag.StringVar(&b.starflow, "starflow", "", "the `binary` to measure")
	flag.StringVar(&b.peers, "peers", "", "the `folder` of the peers' environments")
	flag.StringVar(&b.data, "data", filepath.Join(os.TempDir(), "starflow-benchmark"), "the `folder` that keeps the tables between runs")
	flag.Float64Var(&b.scale, "scale", 1, "multiplies the rows of every job")
	flag.IntVar(&b.runs, "runs", 5, "how often each contender is timed, after one run that warms the caches")
	flag.Usage = usage
	flag.Parse()
	chosen, ok := choose(flag.Args())
	if !ok || b.starflow == "" || b.peers == "" || b.runs < 1 || b.scale <= 0 {
		usage()
		os.Exit(2)
	}
	if err := b.runAll(chosen); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func usage() {
	fmt.Fprintln(os.Stderr, "usage: scripts/benchmark [OPTION...] [JOB... | all]\n\nWith no job named, those against peers run.")
	for _, j := range slices.Concat(peerJobs, scalingJobs, distantJobs, mirrorJobs, logJobs) {
		fmt.Fprintf(os.Stderr, "  %-15s %s\n", j.name, j.title)
	}
	fmt.Fprintln(os.Stderr)
	flag.PrintDefaults()
}

func choose(names []string) (chosen []job, ok bool) {
	if len(names) == 0 {
		return peerJobs, true
	}
	all := slices.Concat(peerJobs, scalingJobs, distantJobs, mirrorJobs, logJobs)
	if slices.Equal(names, []string{"all"}) {
		return all, true
	}
	for _, name := range names {
		at := slices.IndexFunc(all, func(j job) bool { return j.name == name })
		if at < 0 {
			return nil, false
		}
		chosen = append(chosen, all[at])
	}
	return chosen, true
}

func (b *bench) runAll(jobs []job) (err error) {
	defer func() {
		for _, server := range b.servers() {
			server.Stop()
		}
		if cause := recover(); cause != nil {
			failed, ok := cause.(failure)
			if !ok {
				panic(cause)
			}
			err = failed.error
		}
	}()
	b.starflow, b.peers, b.data = must(filepath.Abs(b.starflow)), must(filepath.Abs(b.peers)), must(filepath.Abs(b.data))
	b.dir = filepath.Join(b.data, fmt.Sprint("work-", b.scale))
	check(os.MkdirAll(b.dir, 0o755))
	for _, file := range must(fs.ReadDir(work, "work")) {
		check(os.WriteFile(b.path(file.Name()), []byte(source(file.Name())), 0o644))
	}
	printHeading()
	for _, j := range jobs {
		if j.measure != nil {
			j.measure(b)
			continue
		}
		contenders := j.setUp(b)
		j.print(contenders, b.race(j, contenders))
	}
	return nil
}

func source(name string) string { return string(must(work.ReadFile("work/" + name))) }

func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }

// rows scales a count.
func (b *bench) rows(count int) int { return max(1, int(float64(count)*b.scale)) }
