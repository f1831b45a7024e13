//go:build unix

package main

import (
	"errors"

	"golang.org/x/sys/unix"
)

// waitForBrokenPipe blocks until the reader of standard output has closed it, and then returns true. It
// returns false if that cannot be detected. A write would detect it too, but only once there is
// something to write.
func waitForBrokenPipe() bool {
	// With no events requested, poll reports only errors and hangups.
	descriptors := []unix.PollFd{{Fd: int32(unix.Stdout)}}
	for {
		if _, err := unix.Poll(descriptors, -1); !errors.Is(err, unix.EINTR) {
			return err == nil && descriptors[0].Revents&(unix.POLLERR|unix.POLLHUP) != 0
		}
	}
}
