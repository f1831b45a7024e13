//go:build !windows

package main

import "os"

// enableColor does nothing, since these terminals always interpret escape sequences.
func enableColor(*os.File) bool { return true }
