package draw

import (
	"fmt"
	"math/big"
	"strings"

	"example.com/towers/cmd/internal/message"
	"example.com/towers/hanoi"
	"example.com/towers/hanoi/check"
)

// SetSolution makes the drawing show a solution, from move d.First.
func (d *Drawing) SetSolution(s *hanoi.Solution) {
	d.Title = "Tower of Hanoi"
	d.Subtitle = message.FormatCount(big.NewInt(int64(s.Start().Disks())), "disk") + ", " + message.FormatCount(s.Len(), "move")
	if s.Rule() != (hanoi.Rule{}) {
		var allowed []string
		for _, m := range s.Rule().Moves(s.Start().Pegs()) {
			allowed = append(allowed, d.Renderer.Label(m.From)+" to "+d.Renderer.Label(m.To))
		}
		d.Subtitle += "; only " + strings.Join(allowed, ", ")
	}
	before := new(big.Int).Sub(d.First, big.NewInt(1))
	d.Start, _ = s.Position(before)
	d.Steps = func(yield func(Step) bool) {
		for m := range s.MovesFrom(d.First) {
			if !yield(Step{Move: m}) {
				return
			}
		}
	}
}

// CountSteps returns the number of legal moves of a graded list, plus one for an illegal move.
func CountSteps(r check.Result) int64 {
	if r.Verdict == check.Illegal {
		return r.Moves + 1
	}
	return r.Moves
}

// SetResult makes the drawing show a graded list, from move d.First. The trace must have the legal
// moves up to d.Last.
func (d *Drawing) SetResult(r check.Result) {
	d.Title = fmt.Sprintf("%s, %s", r.Verdict, message.FormatCount(big.NewInt(r.Moves), "legal move"))
	if d.Subtitle = r.Reason; r.Line > 0 {
		d.Subtitle = fmt.Sprintf("line %d: %s", r.Line, r.Reason)
	}
	skippedCount := d.First.Int64() - 1
	d.Start = d.Puzzle.Start()
	for _, step := range r.Trace[:skippedCount] {
		d.Start, _ = d.Start.Apply(step.Move)
	}
	d.Steps = func(yield func(Step) bool) {
		for index := skippedCount; index < d.Last.Int64(); index++ {
			if !yield(d.makeStep(r, index)) {
				return
			}
		}
	}
}

// makeStep returns the move of a graded list at index, from 0.
func (d *Drawing) makeStep(r check.Result, index int64) Step {
	if index == r.Moves {
		step := Step{Mark: Illegal, Note: "Illegal: " + strings.ReplaceAll(string(r.Fault), "_", " ")}
		if r.IllegalMove != nil {
			step.Move = *r.IllegalMove
		}
		return step
	}
	step := Step{Move: r.Trace[index].Move}
	if r.Detour != nil && r.Detour.Number == index+1 {
		step.Mark, step.Note = NonOptimal, "First non-optimal move"
		if r.Detour.Better.Disk > 0 {
			step.Note += "; optimal: " + d.Renderer.DescribeMove(r.Detour.Better)
		}
	}
	return step
}
