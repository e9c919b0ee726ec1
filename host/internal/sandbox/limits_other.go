//go:build !linux

package sandbox

// capAddressSpace leaves the memory limit to the watcher.
func capAddressSpace(int64) {}
