// Hanoi_rings asks for a number of rings on standard error and prints the moves
// from tower a to tower b as sentences.
package main

import (
	"fmt"
	"os"

	"example.com/towers/cmd/internal/course"
	"example.com/towers/cmd/internal/course/prompt"
	"example.com/towers/cmd/internal/message"
	"example.com/towers/hanoi"
)

func main() {
	program := course.Program{Name: "hanoi_rings", Format: "rings", Goal: hanoi.B}
	input := prompt.Reader{Program: program}
	for {
		_, _ = os.Stderr.WriteString("How many rings? ") // the moves do not depend on it
		rings, word, ok := input.ReadNumber()
		switch {
		case !ok:
			fmt.Fprintln(os.Stderr, message.Quote(word), "is not a whole number.")
		case rings < 0:
			fmt.Fprintln(os.Stderr, "The number of rings cannot be negative.")
		default:
			program.PrintSolution(rings)
			return
		}
	}
}
