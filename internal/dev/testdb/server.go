package testdb

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"time"
)

const password = "throwaway"

// server is one kind of database server, started at most once in a process.
type server struct {
	name, setting string
	// binSetting, if set, is the variable that must name the folder of its programs.
	binSetting string
	// urlFormat takes the password and the port.
	urlFormat string
	// stopSignal ends the server at once, with no wait for its clients.
	stopSignal string
	// prepare fills a folder that has no data yet, and returns the server's command line but for its port.
	prepare func(bin, dir string, durable bool) ([]string, error)
	// options are added to its command line.
	options []string
	// home, if set, is a folder that outlasts the server, which is then as durable as a real one.
	home string

	once    sync.Once
	address string
	err     error
	stop    func()
	process int
}

var (
	postgresServer = &server{name: "PostgreSQL", setting: "STARFLOW_TEST_POSTGRES", stopSignal: "QUIT",
		urlFormat: "postgres://postgres:%s@127.0.0.1:%d/postgres", prepare: preparePostgres}
	mysqlServer = &server{name: "MariaDB or MySQL", setting: "STARFLOW_TEST_MYSQL", stopSignal: "KILL",
		urlFormat: "mysql://root:%s@127.0.0.1:%d/mysql", prepare: prepareMySQL}
	oldPostgresServer = &server{name: "the oldest PostgreSQL", setting: "STARFLOW_TEST_OLD_POSTGRES", binSetting: "STARFLOW_TEST_OLD_POSTGRES_BIN",
		stopSignal: "QUIT", urlFormat: postgresServer.urlFormat, prepare: preparePostgres}
	oldMySQLServer = &server{name: "the oldest MySQL", setting: "STARFLOW_TEST_OLD_MYSQL", binSetting: "STARFLOW_TEST_OLD_MYSQL_BIN",
		stopSignal: "KILL", urlFormat: mysqlServer.urlFormat, prepare: prepareMySQL,
		options: []string{"--log-bin=log", "--server-id=1", "--sync-binlog=0", "--binlog-format=STATEMENT", "--gtid-mode=ON", "--enforce-gtid-consistency=ON"}}
	managedMySQLServer = &server{name: "a MySQL that requires keys", setting: "STARFLOW_TEST_MANAGED_MYSQL",
		stopSignal: "KILL", urlFormat: mysqlServer.urlFormat, prepare: prepareMySQL,
		options: []string{"--loose-sql-require-primary-key=ON", "--loose-innodb-force-primary-key=ON"}}
)

// Start starts the servers that no setting names, and returns the settings, as
// NAME=value, that let other processes use them all.
func Start() ([]string, error) {
	var started sync.WaitGroup
	started.Go(func() { _, _ = mysqlServer.url() }) // its result is read below
	postgres, postgresErr := postgresServer.url()
	started.Wait()
	mysql, mysqlErr := mysqlServer.url()
	return []string{postgresServer.setting + "=" + postgres, mysqlServer.setting + "=" + mysql}, errors.Join(postgresErr, mysqlErr)
}

// Stop ends the servers that this process started. They end with the process in any case.
func Stop() {
	for _, s := range []*server{postgresServer, mysqlServer, oldPostgresServer, oldMySQLServer, managedMySQLServer} {
		if s.stop != nil {
			s.stop()
		}
	}
}

func (s *server) url() (string, error) {
	s.once.Do(func() {
		if s.address = os.Getenv(s.setting); s.address != "" {
			return
		}
		// Another process can take the port between our choosing and the server's binding it.
		for range 3 {
			if s.err = s.start(); !errors.Is(s.err, errExited) {
				break
			}
		}
		if s.err != nil {
			s.err = fmt.Errorf("starting %s: %w\nrun scripts/test, which installs it", s.name, s.err)
		}
		if s.err != nil && s.setting != "" {
			s.err = fmt.Errorf("%w, or set %s to an administrator's URL", s.err, s.setting)
		}
	})
	return s.address, s.err
}

var errExited = errors.New("the server ended")

// watchdog runs a server until its own input closes, which happens however the
// test process ends, and then removes a folder, if one is named.
const watchdog = `
dir=$1 signal=$2; shift 2
exec 3<&0
"$@" & server=$!
(read -r _ <&3; kill -s "$signal" "$server") & reader=$!
wait "$server"
kill "$reader" 2>/dev/null
[ -z "$dir" ] || rm -rf "$dir"`

func (s *server) start() (err error) {
	if s.binSetting != "" && os.Getenv(s.binSetting) == "" {
		return fmt.Errorf("%s is not set", s.binSetting)
	}
	var scratch string
	if s.home == "" {
		scratch, err = os.MkdirTemp("", "starflow-db-")
	} else {
		err = os.MkdirAll(s.home, 0o755)
	}
	if err != nil {
		return err
	}
	dir := cmp.Or(s.home, scratch)
	command, port, err := s.command(dir, scratch)
	if err != nil {
		return errors.Join(err, os.RemoveAll(scratch))
	}
	log, err := os.Create(filepath.Join(dir, "log"))
	if err != nil {
		return err
	}
	defer log.Close()
	command.Stdout, command.Stderr = log, log
	leash, err := command.StdinPipe()
	if err != nil {
		return err
	}
	if err := command.Start(); err != nil {
		return err
	}
	s.process = command.Process.Pid
	exited := make(chan struct{})
	go func() {
		_ = command.Wait() // the log says why
		close(exited)
	}()
	s.stop = func() {
		leash.Close()
		<-exited
	}
	s.address = fmt.Sprintf(s.urlFormat, password, port)
	for deadline := time.After(2 * time.Minute); execOnce(s.address, "SELECT 1") != nil; {
		select {
		case <-exited:
			text, _ := io.ReadAll(io.NewSectionReader(log, 0, 1<<14))
			return fmt.Errorf("%w:\n%s", errExited, text)
		case <-deadline:
			return errors.New("the server did not answer in two minutes")
		case <-time.After(50 * time.Millisecond):
		}
	}
	return nil
}

func (s *server) command(dir, scratch string) (*exec.Cmd, int, error) {
	if err := giveToServer(dir); err != nil {
		return nil, 0, err
	}
	line, err := s.prepare(os.Getenv(s.binSetting), dir, s.home != "")
	if err != nil {
		return nil, 0, err
	}
	port, err := freePort()
	if err != nil {
		return nil, 0, err
	}
	arguments := slices.Concat([]string{"-c", watchdog, "sh", scratch, s.stopSignal}, line, s.options, []string{"--port=" + strconv.Itoa(port)})
	return serverCommand(dir, "sh", arguments...), port, nil
}

func preparePostgres(bin, dir string, durable bool) ([]string, error) {
	data, passwordFile := filepath.Join(dir, "data"), filepath.Join(dir, "password")
	if err := writeForServer(passwordFile, password); err != nil {
		return nil, err
	}
	if !exists(data) {
		method := "scram-sha-256"
		if bin != "" { // version 9.6 lacks it
			method = "md5"
		}
		if err := run(bin, dir, "initdb", "--pgdata", data, "--username=postgres", "--pwfile", passwordFile,
			"--auth="+method, "--encoding=UTF8", "--locale=C", "-N"); err != nil {
			return nil, err
		}
	}
	program, err := find(bin, "postgres")
	line := []string{program, "-D", data, "--listen_addresses=127.0.0.1", "--unix_socket_directories=", "--max_connections=400",
		"--timezone=America/Sao_Paulo", "--log_min_messages=fatal", "--log_min_error_statement=panic"}
	if !durable {
		line = append(line, "--fsync=off", "--synchronous_commit=off", "--full_page_writes=off")
	}
	return line, err
}

// prepareMySQL takes MariaDB or MySQL: Debian has only the one, and conda-forge the other.
func prepareMySQL(bin, dir string, durable bool) ([]string, error) {
	program, err := find(bin, "mariadbd", "mysqld")
	if err != nil {
		return nil, err
	}
	data := filepath.Join(dir, "data")
	options := []string{"--no-defaults", "--datadir=" + data, "--tmpdir=" + dir, "--skip-name-resolve"}
	if !durable {
		options = append(options, "--innodb-flush-log-at-trx-commit=0", "--innodb-doublewrite=0", "--innodb-flush-method=nosync", "--loose-debug-no-sync")
	}
	if bin != "" { // conda-forge's 5.7 does not find its own messages
		options = append(options, "--lc-messages-dir="+filepath.Join(bin, "../share/mysql"))
	}
	switch {
	case exists(data):
	case filepath.Base(program) == "mariadbd":
		err = run(bin, dir, "mariadb-install-db", slices.Concat(options, []string{"--auth-root-authentication-method=normal", "--skip-test-db"})...)
	default:
		err = run(bin, dir, "mysqld", slices.Concat(options, []string{"--initialize-insecure"})...)
	}
	if err != nil {
		return nil, err
	}
	setup := filepath.Join(dir, "setup.sql")
	err = writeForServer(setup, "DROP USER IF EXISTS root@'127.0.0.1';\n"+
		"CREATE USER root@'127.0.0.1' IDENTIFIED BY '"+password+"';\n"+
		"GRANT ALL ON *.* TO root@'127.0.0.1' WITH GRANT OPTION;\n"+
		"ALTER USER root@localhost IDENTIFIED BY '"+password+"';\n")
	return slices.Concat([]string{program}, options, []string{"--bind-address=127.0.0.1", "--socket=" + filepath.Join(dir, "socket"),
		"--init-file=" + setup, "--max-connections=500", "--character-set-server=utf8mb4", "--default-time-zone=-03:00",
		"--skip-log-bin", "--loose-mysqlx=0"}), err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func writeForServer(path, text string) error {
	return errors.Join(os.WriteFile(path, []byte(text), 0o600), giveToServer(path))
}

func run(bin, dir, name string, arguments ...string) error {
	program, err := find(bin, name)
	if err != nil {
		return err
	}
	if output, err := serverCommand(dir, program, arguments...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", name, err, output)
	}
	return nil
}

// find looks for a program, by any of its names, in bin. Where that is "", it
// looks in the folders of STARFLOW_TEST_BIN, on PATH, and where Debian puts it.
func find(bin string, names ...string) (string, error) {
	debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin") // the pattern is valid
	slices.Reverse(debian)
	dirs := slices.Concat(filepath.SplitList(os.Getenv("STARFLOW_TEST_BIN")), filepath.SplitList(os.Getenv("PATH")), debian, []string{"/usr/sbin"})
	if bin != "" {
		dirs = []string{bin}
	}
	for _, dir := range dirs {
		for _, name := range names {
			if program, err := exec.LookPath(filepath.Join(dir, name)); err == nil {
				return filepath.Abs(program)
			}
		}
	}
	return "", fmt.Errorf("%s is not installed", names[0])
}
