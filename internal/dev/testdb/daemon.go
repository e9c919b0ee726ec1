package testdb

import (
	"net"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"
)

// daemonFolder returns a folder that a server may use, which [daemon] removes.
func daemonFolder(t testing.TB) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "starflow-daemon-")
	if err == nil {
		err = giveToServer(dir)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func mustWrite(t testing.TB, path, text string) string {
	t.Helper()
	if err := writeForServer(path, text); err != nil {
		t.Fatal(err)
	}
	return path
}

func freePort() (int, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return 0, err
	}
	return listener.Addr().(*net.TCPAddr).Port, listener.Close()
}

// daemon runs a program on a loopback port until the test ends, and returns host:port.
func daemon(t testing.TB, dir, name string, arguments func(port int) []string, environment ...string) string {
	t.Helper()
	program, err := find("", name)
	if err != nil {
		t.Fatalf("%v: run scripts/test, which installs it", err)
	}
	port, err := freePort()
	if err != nil {
		t.Fatal(err)
	}
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	command := serverCommand(dir, "sh", slices.Concat([]string{"-c", watchdog, "sh", dir, "KILL", program}, arguments(port))...)
	if name == "sshd" { // it lets in only its own account, and refuses a locked one such as nobody
		command.SysProcAttr.Credential = nil
	}
	command.Env = environment
	command.Stdout, command.Stderr = log, log
	leash, err := command.StdinPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		leash.Close()
		_ = command.Wait() // it was killed
		if text, _ := os.ReadFile(log.Name()); t.Failed() {
			t.Logf("the log of %s ends:\n%s", name, text[max(0, len(text)-2000):])
		}
	})
	address := "127.0.0.1:" + strconv.Itoa(port)
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if conn, err := net.Dial("tcp", address); err == nil {
			conn.Close()
			return address
		}
	}
	t.Fatalf("%s did not start", name)
	return ""
}
