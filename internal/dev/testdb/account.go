package testdb

import (
	"os"
	"os/exec"
	"syscall"
)

// nobody is the account that runs the servers when the tests run as root, which PostgreSQL refuses.
const nobody = 65534

func giveToServer(path string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	return os.Chown(path, nobody, nobody)
}

// serverCommand runs a program in a process group of its own, so that Ctrl-C
// reaches the tests and leaves the watchdog to clean up.
func serverCommand(dir, program string, arguments ...string) *exec.Cmd {
	command := exec.Command(program, arguments...)
	command.Dir = dir
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if os.Geteuid() == 0 {
		command.SysProcAttr.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
	}
	return command
}
