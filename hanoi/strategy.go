package hanoi

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"example.com/towers/hanoi/internal/search"
	"example.com/towers/hanoi/internal/tree"
)

// A strategy is an algorithm that finds a path to the goal. Only this file selects one.
type strategy int

const (
	strategyNone            strategy = iota
	strategyTowerFormula             // one transfer of the whole tower
	strategyThreePegFormula          // gather, move the largest disk, scatter
	strategySearch
)

func (p *Puzzle) selectStrategy(from Position) strategy {
	_, fromTower := from.Tower()
	_, toTower := p.goal.Tower()
	isThreePegs := len(p.adjacency) == 3
	hasTowerFormula := !p.isRestricted || isThreePegs && search.IsStronglyConnected(p.adjacency)
	switch {
	case from == p.goal:
		return strategyNone
	case fromTower && toTower && hasTowerFormula:
		return strategyTowerFormula
	case isThreePegs:
		return strategyThreePegFormula
	}
	return strategySearch
}

// getSolutionFrom is solveFrom, but uses the cached solution if from is the start.
func (p *Puzzle) getSolutionFrom(ctx context.Context, from Position) (*Solution, error) {
	if from == p.start {
		return p.Solution(ctx)
	}
	return p.solveFrom(ctx, from)
}

func (p *Puzzle) solveFrom(ctx context.Context, from Position) (*Solution, error) {
	s := &Solution{start: from, goal: p.goal, rule: p.rule, proved: true}
	var err error
	switch p.selectStrategy(from) {
	case strategyNone:
		return s, nil
	case strategyTowerFormula:
		err = p.solveTower(s)
	case strategyThreePegFormula:
		s.path, err = p.buildThreePegPath(from)
	case strategySearch:
		s.path, err = p.searchPath(ctx, from)
	}
	if err != nil {
		return nil, err
	}
	s.len = *s.path.Len
	return s, nil
}

// trimSolvedDisks returns the pegs of the disks up to the largest that is not on its goal peg.
// Larger disks never need to move.
func (p *Puzzle) trimSolvedDisks(from Position) (start, goal string) {
	start, goal = from.unpack(), p.goal.unpack()
	disks := tree.FindLargestMisplaced(start, goal)
	return start[:disks], goal[:disks]
}

func newRuleLimitError() error {
	return fmt.Errorf("%w: the limit under a rule is %d disks", ErrUnsupported, MaxRuleDisks)
}

// solveTower sets the path of s, whose start and goal are towers.
func (p *Puzzle) solveTower(s *Solution) (err error) {
	disks, from, to := s.start.Disks(), s.start.Peg(1), s.goal.Peg(1)
	if p.isRestricted {
		if disks > MaxRuleDisks {
			return newRuleLimitError()
		}
		s.path = tree.NewTransferPath(p.threePegRule().Tower(disks, tree.Peg(from), tree.Peg(to)))
		return nil
	}
	s.path = tree.NewTransferPath(tree.FrameStewart(disks, len(p.adjacency), tree.Peg(from), tree.Peg(to)))
	s.proved = p.isFrameStewartProved(disks)
	if !s.start.isUnpacked() {
		s.tower, err = NewTower(disks, from, to)
	}
	return err
}

// isFrameStewartProved reports whether the Frame-Stewart solution is known to be shortest. Bousch
// (2014) proved it for four pegs, and the search has confirmed it up to its exhaustive limit. With
// fewer disks than pegs, every disk makes its minimum number of moves.
func (p *Puzzle) isFrameStewartProved(disks int) bool {
	pegs := len(p.adjacency)
	return pegs <= 4 || disks < pegs || disks <= search.MaxExhaustiveDisks(p.adjacency)
}

func (p *Puzzle) threePegRule() (rule tree.Rule) {
	for from := range rule {
		for to := range rule {
			rule[from][to] = p.adjacency[from]>>to&1 != 0
		}
	}
	return rule
}

// checkThreePegs enforces MaxRuleDisks.
func (p *Puzzle) checkThreePegs(start, goal string) error {
	if !p.isRestricted || len(start) <= MaxRuleDisks {
		return nil
	}
	// If goal is unreachable for the largest disks alone, it is unreachable for all disks.
	const prefixDisks = 8
	if p.threePegRule().Distance(start[len(start)-prefixDisks:], goal[len(goal)-prefixDisks:]) == nil {
		return ErrUnreachable
	}
	return newRuleLimitError()
}

func (p *Puzzle) buildThreePegPath(from Position) (tree.Path, error) {
	start, goal := p.trimSolvedDisks(from)
	if err := p.checkThreePegs(start, goal); err != nil {
		return tree.Path{}, err
	}
	path, ok := p.threePegRule().FindShortestPath(start, goal)
	if !ok {
		return tree.Path{}, ErrUnreachable
	}
	return path, nil
}

func (p *Puzzle) computeThreePegDistance(from Position) (*big.Int, error) {
	start, goal := p.trimSolvedDisks(from)
	if err := p.checkThreePegs(start, goal); err != nil {
		return nil, err
	}
	distance := p.threePegRule().Distance(start, goal)
	if distance == nil {
		return nil, ErrUnreachable
	}
	return distance, nil
}

// findProvedSolution returns a shortest solution that passes through from, and the index of from
// in it. It returns nil if finding one would take a search.
func (p *Puzzle) findProvedSolution(from Position) (*Solution, *big.Int) {
	if p.selectStrategy(p.start) == strategyTowerFormula {
		// A formula ignores the context. Above the limits the solution is nil.
		if s, _ := p.Solution(context.Background()); s != nil && s.proved {
			if index, ok := s.Index(from); ok {
				return s, index
			}
		}
	}
	return p.findTowerSolution(p.trimSolvedDisks(from))
}

// findTowerSolution is [Puzzle.findProvedSolution] for the solutions that transfer a tower to the
// goal. The solution omits larger disks. It only applies above the exhaustive search limit, and
// returns nil for fewer disks.
func (p *Puzzle) findTowerSolution(start, goal string) (*Solution, *big.Int) {
	if p.isRestricted || len(start) <= search.MaxExhaustiveDisks(p.adjacency) {
		return nil, nil
	}
	pegs, to := len(p.adjacency), Peg(goal[0])
	fullGoal := p.goal.unpack()
	stacked := len(fullGoal) - len(strings.TrimLeft(fullGoal, goal[:1]))
	if stacked < len(start) {
		return nil, nil
	}
	// The tower is either the misplaced disks alone, or includes the larger disks already on its
	// peg.
	for _, disks := range []int{len(start), stacked} {
		position := makePosition(pegs, []byte(start+fullGoal[len(start):disks]))
		for from := range Peg(pegs) {
			s, err := NewSolution(disks, pegs, from, to)
			if err != nil || !s.proved {
				break
			}
			index, ok := s.Index(position)
			if ok {
				return s, index
			}
		}
	}
	return nil, nil
}

func (p *Puzzle) searchPath(ctx context.Context, from Position) (tree.Path, error) {
	const maxListedMoves = 1 << 20
	start, goal := p.trimSolvedDisks(from)
	s, index := p.findTowerSolution(start, goal)
	if s != nil && new(big.Int).Sub(&s.len, index).Cmp(big.NewInt(maxListedMoves)) <= 0 {
		var moves []tree.Move
		for m := range s.MovesFrom(index.Add(index, big.NewInt(1))) {
			moves = append(moves, tree.NewMove(m.Disk, m.From, m.To))
		}
		return tree.NewMovePath(start, moves), nil
	}
	moves, err := search.Path(ctx, start, goal, p.adjacency)
	if err != nil {
		return tree.Path{}, p.wrapSearchError(err, len(start))
	}
	return tree.NewMovePath(start, moves), nil
}

func (p *Puzzle) searchDistance(ctx context.Context, from Position) (*big.Int, error) {
	start, goal := p.trimSolvedDisks(from)
	distance, err := search.Distance(ctx, start, goal, p.adjacency)
	if err != nil {
		return nil, p.wrapSearchError(err, len(start))
	}
	return big.NewInt(int64(distance)), nil
}

func (p *Puzzle) searchBestMove(ctx context.Context, from Position) (Move, *big.Int, error) {
	start, goal := p.trimSolvedDisks(from)
	s, index := p.findTowerSolution(start, goal)
	if s != nil {
		m, _ := s.Move(new(big.Int).Add(index, big.NewInt(1)))
		return m, index.Sub(&s.len, index), nil
	}
	hint, err := search.BestMove(ctx, start, goal, p.adjacency)
	if err != nil {
		return Move{}, nil, p.wrapSearchError(err, len(start))
	}
	return toPublicMove(hint.Move), big.NewInt(int64(hint.Distance)), nil
}

// wrapSearchError translates the error of a search over diskCount disks.
func (p *Puzzle) wrapSearchError(err error, diskCount int) error {
	if errors.Is(err, search.ErrUnreachable) {
		return ErrUnreachable
	}
	if !errors.Is(err, search.ErrBudgetExceeded) {
		return err
	}
	condition := ""
	if p.isRestricted {
		condition = " under a rule"
	}
	return fmt.Errorf("%w: search budget exceeded: %d disks is above the exhaustive limit of %d for %d pegs%s, and the start is too far from the goal",
		ErrUnsupported, diskCount, search.MaxExhaustiveDisks(p.adjacency), len(p.adjacency), condition)
}
