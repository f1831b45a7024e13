package main

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// limitThreads lowers GOMAXPROCS to what ulimit -v allows. The Go runtime reserves most of a GiB of
// address space. With cgo, each thread reserves a stack and a malloc arena too, and the process dies
// if it cannot.
func limitThreads() {
	const reservedBytes, bytesPerProcessor = 1 << 30, 256 << 20
	var limit unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_AS, &limit) != nil {
		return
	}
	if affordable := 1 + (max(limit.Cur, reservedBytes)-reservedBytes)/bytesPerProcessor; affordable < uint64(runtime.GOMAXPROCS(0)) {
		runtime.GOMAXPROCS(int(affordable))
	}
}
