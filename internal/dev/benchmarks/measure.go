package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// sample is what one run took, in seconds and in megabytes.
type sample struct{ wall, cpu, serverCPU, memory float64 }

// race runs the contenders in turn, so that a change in the machine's mood meets them all.
func (b *bench) race(j job, contenders []contender) [][]sample {
	samples := make([][]sample, len(contenders))
	agreed := map[int]string{}
	for round := range b.runs + 1 {
		for i, c := range contenders {
			took, digest := b.measure(c)
			if first, seen := agreed[c.size]; !strings.HasPrefix(digest, c.want) || seen && digest != first {
				check(fmt.Errorf("%s: the result of %s sums up as %q; it should start with %q, and the others gave %q", j.name, c.name, digest, c.want, first))
			}
			if agreed[c.size] = digest; round > 0 {
				samples[i] = append(samples[i], took)
			}
		}
	}
	return samples
}

func (b *bench) measure(c contender) (took sample, digest string) {
	if c.reset != nil {
		c.reset()
	}
	before := b.serverCPU()
	stdout, took := b.output(c.command, c.env)
	took.serverCPU = b.serverCPU() - before
	return took, c.digest(stdout)
}

// output runs a program under GNU time. Started from here, it would count this process's memory as its own.
func (b *bench) output(line, env []string) ([]byte, sample) {
	var stdout, stderr bytes.Buffer
	command := exec.Command("time", append([]string{"--format=%M", "--output=peak"}, line...)...)
	command.Dir, command.Env, command.Stdout, command.Stderr = b.dir, append(os.Environ(), env...), &stdout, &stderr
	start := time.Now()
	err := command.Run()
	wall := time.Since(start)
	if err != nil {
		check(fmt.Errorf("%.300s: %w\n%s", strings.Join(line, " "), err, &stderr))
	}
	usage := command.ProcessState.SysUsage().(*syscall.Rusage)
	kibibytes := must(strconv.ParseFloat(strings.TrimSpace(string(must(os.ReadFile(b.path("peak"))))), 64))
	return stdout.Bytes(), sample{wall: wall.Seconds(), cpu: time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds(), memory: kibibytes * 1024 / 1e6}
}

// serverCPU is the time that the servers have used since they started.
func (b *bench) serverCPU() (seconds float64) {
	for _, server := range b.servers() {
		time.Sleep(50 * time.Millisecond) // for sessions that are ending to be counted with their parent
		seconds += treeCPU(strconv.Itoa(server.Process))
	}
	return seconds
}

// treeCPU adds up a process and its descendants, living or waited for.
func treeCPU(root string) float64 {
	const ticksPerSecond = 100
	own, children := map[string]float64{}, map[string][]string{}
	for _, path := range must(filepath.Glob("/proc/[0-9]*/stat")) {
		stat, err := os.ReadFile(path)
		if err != nil {
			continue // it has ended
		}
		// After the program's name come its state and its parent, and later four counts of ticks.
		id, fields := filepath.Base(filepath.Dir(path)), strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
		children[fields[1]] = append(children[fields[1]], id)
		for _, ticks := range fields[11:15] {
			own[id] += must(strconv.ParseFloat(ticks, 64)) / ticksPerSecond
		}
	}
	total := 0.0
	for queue := []string{root}; len(queue) > 0; queue = append(queue[1:], children[queue[0]]...) {
		total += own[queue[0]]
	}
	return total
}
