package sandbox

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// capAddressSpace has the kernel refuse a sudden huge allocation before the watcher could see it.
// The cap is loose, since threads and the runtime reserve addresses that they never use.
// Where it cannot be set, the watcher alone holds the limit.
func capAddressSpace(limit int64) {
	const reserved = 2 << 30
	var pages uint64
	statm, _ := os.ReadFile("/proc/self/statm")
	if _, err := fmt.Sscan(string(statm), &pages); err == nil {
		most := pages*uint64(os.Getpagesize()) + 2*uint64(limit) + reserved
		_ = unix.Setrlimit(unix.RLIMIT_AS, &unix.Rlimit{Cur: most, Max: most})
	}
}
