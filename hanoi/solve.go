package hanoi

import (
	"context"
	"math/big"
)

// Shorthands for a single query to a [Puzzle], without cancellation.

// NewSolution returns the solution that transfers a tower from one peg to another.
func NewSolution(disks, pegs int, from, to Peg) (*Solution, error) {
	start, err := Stacked(disks, pegs, from)
	if err != nil {
		return nil, err
	}
	goal, err := Stacked(disks, pegs, to)
	if err != nil {
		return nil, err
	}
	return Solve(start, goal)
}

// Solve is [Rule.Solve] with every move allowed.
func Solve(start, goal Position) (*Solution, error) { return Rule{}.Solve(start, goal) }

// Solve returns the solution from one position to another, as [Puzzle.Solution] does.
func (r Rule) Solve(start, goal Position) (*Solution, error) {
	p, err := NewPuzzle(start, goal, r)
	if err != nil {
		return nil, err
	}
	return p.Solution(context.Background())
}

// Distance returns the fewest moves from one position to another, as [Puzzle.Distance] does.
func (r Rule) Distance(start, goal Position) (*big.Int, error) {
	p, err := NewPuzzle(start, goal, r)
	if err != nil {
		return nil, err
	}
	return p.Distance(context.Background(), start)
}
