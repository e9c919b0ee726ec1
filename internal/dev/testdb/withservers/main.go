// Command withservers runs a command with one PostgreSQL and one MariaDB server
// for all its tests, and stops them when it ends.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"

	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

func main() {
	err := run(os.Args[1:])
	testdb.Stop()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		os.Exit(max(1, exit.ExitCode()))
	} else if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(line []string) error {
	if len(line) == 0 {
		return errors.New("usage: withservers COMMAND [ARGUMENT...]")
	}
	settings, err := testdb.Start()
	if err != nil {
		return err
	}
	command := exec.Command(line[0], line[1:]...)
	command.Env = append(os.Environ(), settings...)
	command.Stdin, command.Stdout, command.Stderr = os.Stdin, os.Stdout, os.Stderr
	return command.Run()
}
