// Package course prints the output of the three course programs.
package course

import (
	"fmt"
	"os"

	"example.com/towers/cmd/internal/exit"
	"example.com/towers/hanoi"
	"example.com/towers/hanoi/notation"
	"example.com/towers/hanoi/stream"
)

// A Program is one of the exercises. Its methods exit on failure.
type Program struct {
	Name   string
	Format string
	Goal   hanoi.Peg
}

// ExitOnError ends the program unless err is nil.
func (p Program) ExitOnError(err error) {
	if err != nil {
		exit.Fail(p.Name, exit.StatusError, err)
	}
}

// WriteStdout writes text to standard output.
func (p Program) WriteStdout(text string) {
	_, err := os.Stdout.WriteString(text)
	p.ExitOnError(err)
}

// PrintSolution prints the moves that transfer a tower from the first peg to the goal.
func (p Program) PrintSolution(diskCount int) {
	if diskCount > hanoi.MaxDisks {
		p.ExitOnError(fmt.Errorf("too many disks: the limit is %d", hanoi.MaxDisks))
	}
	solution, err := hanoi.NewSolution(diskCount, 3, hanoi.A, p.Goal)
	p.ExitOnError(err)
	format, err := notation.NewFormat(p.Format, 3)
	p.ExitOnError(err)
	_, err = stream.Job{Solution: solution, Format: format}.WriteTo(os.Stdout)
	p.ExitOnError(err)
	p.ExitOnError(os.Stdout.Close()) // some file systems report a write error only on close
}

// AppendDigit returns n with one more decimal digit. It saturates just above the disk limit, so
// that no number overflows.
func AppendDigit(n int, digit rune) int { return min(n*10+int(digit-'0'), hanoi.MaxDisks+1) }
