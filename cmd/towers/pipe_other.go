//go:build !unix

package main

// waitForBrokenPipe cannot detect it on this system. The next write does.
func waitForBrokenPipe() bool { return false }
