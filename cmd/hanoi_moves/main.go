// Hanoi_moves prints the moves that transfer N disks from peg A to peg C.
//
//	hanoi_moves N
package main

import (
	"os"
	"strings"

	"example.com/towers/cmd/internal/course"
	"example.com/towers/hanoi"
)

func main() {
	program := course.Program{Name: "hanoi_moves", Format: "letters", Goal: hanoi.C}
	if len(os.Args) != 2 {
		program.WriteStdout("wrong number of arguments\n")
		return
	}
	program.PrintSolution(parseDiskCount(os.Args[1]))
}

// parseDiskCount parses text as C's atoi does, except that a negative number is 0 and
// a large one does not wrap.
func parseDiskCount(text string) (disks int) {
	for _, c := range strings.TrimPrefix(strings.TrimLeft(text, " \t\n\v\f\r"), "+") {
		if c < '0' || c > '9' {
			break
		}
		disks = course.AppendDigit(disks, c)
	}
	return disks
}
