// Hanoi asks for 1 to 10 disks and prints the moves from pole 1 to pole 3.
package main

import (
	"example.com/towers/cmd/internal/course"
	"example.com/towers/cmd/internal/course/prompt"
	"example.com/towers/hanoi"
)

const (
	welcome  = "Welcome to the Towers of Hanoi\n"
	question = "How many disks do you have?\n"
)

func main() {
	program := course.Program{Name: "hanoi", Format: "digits", Goal: hanoi.C}
	input := prompt.Reader{Program: program}
	program.WriteStdout(welcome + question)
	for {
		disks, _, ok := input.ReadNumber()
		if ok && disks >= 1 && disks <= 10 {
			program.PrintSolution(disks)
			return
		}
		program.WriteStdout(question)
	}
}
