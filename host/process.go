package host

import (
	"bufio"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/host/internal/sandbox"
)

// A program that imports this package becomes a sandbox when it is started as one.
func init() {
	if len(os.Args) == 2 && os.Args[1] == sandbox.Flag {
		sandbox.Serve()
	}
}

// process is a running sandbox.
type process struct {
	cmd     *exec.Cmd
	stdin   io.Writer
	stdout  *bufio.Reader
	stderr  head
	orders  *gob.Encoder
	events  *gob.Decoder
	greeted bool
	// told holds the secrets that it knows, and large the large variables that it has set.
	told  map[string]bool
	large map[string]any
}

func start(worker string) (p *process, err error) {
	if worker == "" {
		if worker, err = os.Executable(); err != nil {
			return nil, err
		}
	}
	p = &process{cmd: exec.Command(worker, sandbox.Flag), told: map[string]bool{}, large: map[string]any{}}
	p.cmd.Env, p.cmd.Stderr, p.cmd.WaitDelay = []string{}, &p.stderr, time.Second
	if p.stdin, err = p.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	stdout, err := p.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	p.stdout = bufio.NewReader(stdout)
	p.orders, p.events = gob.NewEncoder(p.stdin), gob.NewDecoder(p.stdout)
	return p, p.cmd.Start()
}

// submit sends a job and the streams of its inputs.
func (p *process) submit(job sandbox.Job, inputs [][]byte) error {
	for !p.greeted {
		line, err := p.stdout.ReadString('\n')
		if err != nil {
			return errors.New("it is not a program that imports this version of package host")
		}
		p.greeted = strings.HasSuffix(line, sandbox.Greeting)
	}
	var untold []string
	for _, secret := range job.Secrets {
		if !p.told[secret] {
			p.told[secret], untold = true, append(untold, secret)
		}
	}
	job.Secrets = untold
	for _, stream := range inputs {
		job.InputSizes = append(job.InputSizes, int64(len(stream)))
	}
	err := p.orders.Encode(sandbox.Order{Job: &job})
	for _, stream := range inputs {
		if err == nil {
			_, err = p.stdin.Write(stream)
		}
	}
	return err
}

func (p *process) kill() { _ = p.cmd.Process.Kill() } // it fails only if the process has ended

// end kills the process, waits for it and says how it ended.
func (p *process) end() string {
	p.kill()
	status := p.cmd.Wait()
	complaint, _, _ := strings.Cut(strings.TrimSpace(p.stderr.String()), "\n\n")
	return strings.TrimSuffix(fmt.Sprintf("%v: %s", status, complaint), ": ")
}

// head keeps the start of what is written to it.
type head struct{ strings.Builder }

func (h *head) Write(data []byte) (int, error) {
	const kept = 2000
	h.Builder.Write(data[:min(len(data), kept-h.Len())])
	return len(data), nil
}
