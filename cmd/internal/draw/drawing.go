// Package draw renders a solution or a graded move list as SVG or text.
package draw

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"math/big"

	"example.com/towers/cmd/internal/render"
	"example.com/towers/hanoi"
)

// The limits of the SVG pictures. Text has none.
const (
	MaxMoves      = 1024 // of a sheet or an animation
	MaxDisks      = 64   // of a sheet or an animation
	MaxGraphDisks = 7
)

// A Drawing is a sequence of moves with the text that describes it.
type Drawing struct {
	Puzzle          *hanoi.Puzzle
	Renderer        render.Renderer
	Title, Subtitle string
	// First and Last select the moves, from 1 and inclusive. Last is First-1 if there are none.
	First, Last *big.Int
	// Start is the position before move First, and Steps are the moves from there on.
	Start hanoi.Position
	Steps iter.Seq[Step]
	// Shortest is a path for a graph to show beside the steps, or nil.
	Shortest *hanoi.Solution
}

// A Mark says what is wrong with a move.
type Mark uint8

// The marks.
const (
	Unmarked Mark = iota
	NonOptimal
	Illegal
)

// A Step is a move. That of an illegal step is zero if it cannot be drawn.
type Step struct {
	Move hanoi.Move
	Mark Mark
	Note string // explains Mark
}

// A frame is a step and the position after it. An illegal step does not change the position.
type frame struct {
	Step
	position hanoi.Position
	caption  string
}

// generateFrames yields the start, and then a frame for each selected step.
func (d Drawing) generateFrames(yield func(frame) bool) {
	one := big.NewInt(1)
	number := new(big.Int).Sub(d.First, one)
	f := frame{position: d.Start, caption: "Start"}
	if number.Sign() > 0 {
		f.caption = "After move " + number.String()
	}
	if !yield(f) {
		return
	}
	for f.Step = range d.Steps {
		if number.Add(number, one).Cmp(d.Last) > 0 {
			return
		}
		if f.Mark != Illegal {
			f.position, _ = f.position.Apply(f.Move) // the step is legal
		}
		if f.caption = "Move " + number.String(); f.Move != (hanoi.Move{}) {
			f.caption += ": " + d.Renderer.DescribeMove(f.Move)
		}
		if !yield(f) {
			return
		}
	}
}

// WriteText streams the captioned pictures for a terminal.
func (d Drawing) WriteText(w io.Writer) error {
	out := bufio.NewWriterSize(w, 64<<10) // Flush returns its first error
	_, _ = fmt.Fprintf(out, "%s\n%s\n", d.Title, d.Subtitle)
	for f := range d.generateFrames {
		if f.Note != "" {
			f.caption += "\n" + f.Note
		}
		if _, err := fmt.Fprintf(out, "\n%s\n%s\n", f.caption, d.Renderer.Draw(f.position)); err != nil {
			return err
		}
	}
	return out.Flush()
}
