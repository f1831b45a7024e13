package hanoi

import (
	"context"
	"slices"

	"example.com/towers/hanoi/internal/search"
	"example.com/towers/hanoi/internal/tree"
)

// Alternative returns the solution that output of format version 2 contains, or nil if that is s
// itself. Both have the same length.
//
// Version 2 solved scrambled three-peg puzzles under a rule by a search, for up to 13 disks. Later
// versions use a formula, which breaks some ties differently. Alternative repeats that search,
// so that stored output can be verified and continued.
func (s *Solution) Alternative(ctx context.Context) (*Solution, error) {
	p, _ := NewPuzzle(s.start, s.goal, s.rule) // the sizes are equal
	start, goal := p.trimSolvedDisks(s.start)
	wasSearched := p.isRestricted && p.selectStrategy(s.start) == strategyThreePegFormula && len(start) <= search.MaxExhaustiveDisks(p.adjacency)
	if !wasSearched {
		return nil, nil
	}
	moves, err := search.Path(ctx, start, goal, p.adjacency)
	if err != nil {
		return nil, p.wrapSearchError(err, len(start))
	}
	if slices.EqualFunc(slices.Collect(s.Moves()), moves, func(a Move, b tree.Move) bool { return a == toPublicMove(b) }) {
		return nil, nil
	}
	alternative := &Solution{start: s.start, goal: s.goal, rule: s.rule, proved: true, path: tree.NewMovePath(start, moves)}
	alternative.len.Set(&s.len)
	return alternative, nil
}
