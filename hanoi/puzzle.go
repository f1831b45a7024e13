package hanoi

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"slices"

	"example.com/towers/hanoi/internal/search"
)

// MaxRuleDisks is the largest number of disks that can move under a rule, on three pegs.
const MaxRuleDisks = 10_000

// Errors for a puzzle that gets no solution, for [errors.Is].
var (
	ErrUnsupported = errors.New("the puzzle is too large")
	ErrUnreachable = errors.New("the goal cannot be reached under the rule")
)

// ErrNeedsSearch is returned by [Puzzle.KnownDistance] if no formula gives the distance.
var ErrNeedsSearch = errors.New("the distance takes a search")

// A Puzzle is a start, a goal and a rule. It computes the distance and the best move from any
// position. A usable one comes from [NewPuzzle], or is loaded: it saves as text such as
// "3:AAA 3:CCC any" through encoding/json, gob and the like.
//
// Formulas cover three pegs, and towers on more pegs without a rule. Every other puzzle takes a
// search, of up to some seconds and 1 GiB. The search always succeeds for 15 disks on four pegs, 12
// on five and fewer on more, or at most 13 under a rule; large disks that are already on their goal
// pegs do not count. With more disks it succeeds if the goal is close, which on four pegs includes
// every distance up to 60. Otherwise the error is [ErrUnsupported].
//
// A search returns the context's error as soon as the context is done. A formula ignores the
// context. [Puzzle.KnownDistance] never searches.
//
// Searches for one goal and rule share a cache, even between puzzles. The cache is bounded for the
// whole process, and is freed after at most two idle minutes.
type Puzzle struct {
	definition

	solution memo[*Solution]
	length   memo[*big.Int] // of the solution, if it takes a search
}

// A definition is the part of a [Puzzle] that is saved. It has no locks, so its methods can have
// value receivers, and a Puzzle is saved whether or not it is addressable.
type definition struct {
	start, goal  Position
	rule         Rule
	adjacency    []uint32 // for each peg, the bit set of allowed targets
	isRestricted bool     // some move is forbidden
}

// NewPuzzle returns a puzzle without solving it. It fails if the positions differ in their
// numbers of disks or pegs.
func NewPuzzle(start, goal Position, rule Rule) (*Puzzle, error) {
	p := &Puzzle{definition: definition{start: start, goal: goal, rule: rule, adjacency: rule.getAdjacency(goal.Pegs())}}
	p.isRestricted = search.IsRestricted(p.adjacency)
	if err := p.checkSize(start); err != nil {
		return nil, err
	}
	return p, nil
}

func (p *Puzzle) checkSize(start Position) error {
	if start.Disks() != p.goal.Disks() || start.Pegs() != p.goal.Pegs() {
		return fmt.Errorf("the start has %d disks on %d pegs, but the goal has %d on %d",
			start.Disks(), start.Pegs(), p.goal.Disks(), p.goal.Pegs())
	}
	return nil
}

// Start returns the position before the first move.
func (p *Puzzle) Start() Position { return p.start }

// Goal returns the position to reach.
func (p *Puzzle) Goal() Position { return p.goal }

// Rule returns the rule that the moves obey.
func (p *Puzzle) Rule() Rule { return p.rule }

// Solution returns the moves from the start to the goal, the same on every run. They are the
// fewest possible if [Solution.Proved] says so, and otherwise the fewest known.
func (p *Puzzle) Solution(ctx context.Context) (*Solution, error) {
	if p.selectStrategy(p.start) != strategySearch {
		ctx = context.Background()
	}
	return p.solution.get(ctx, func() (*Solution, error) { return p.solveFrom(ctx, p.start) })
}

// Len returns the length of [Puzzle.Solution]. It is faster, since it builds no path.
func (p *Puzzle) Len(ctx context.Context) (*big.Int, error) {
	if p.selectStrategy(p.start) != strategyTowerFormula {
		return p.Distance(ctx, p.start)
	}
	s, err := p.Solution(ctx)
	if err != nil {
		return nil, err
	}
	return s.Len(), nil
}

// Distance returns the length of a shortest path from a position to the goal. It returns only a
// proved length, so for a large tower on more than four pegs the error is [ErrUnsupported].
func (p *Puzzle) Distance(ctx context.Context, from Position) (*big.Int, error) {
	distance, err := p.KnownDistance(from)
	if !errors.Is(err, ErrNeedsSearch) {
		return distance, err
	}
	if from != p.start {
		if s := p.solution.peek(); s != nil && s.proved && ctx.Err() == nil {
			if index, ok := s.Index(from); ok {
				return index.Sub(&s.len, index), nil
			}
		}
		return p.searchDistance(ctx, from)
	}
	length, err := p.length.get(ctx, func() (*big.Int, error) {
		if s := p.solution.peek(); s != nil {
			return s.Len(), nil
		}
		return p.searchDistance(ctx, from)
	})
	if err != nil {
		return nil, err
	}
	return new(big.Int).Set(length), nil
}

// KnownDistance is [Puzzle.Distance] by formula only. If the distance takes a search, the error
// is [ErrNeedsSearch], regardless of earlier searches.
func (p *Puzzle) KnownDistance(from Position) (*big.Int, error) {
	if err := p.checkSize(from); err != nil {
		return nil, err
	}
	switch p.selectStrategy(from) {
	case strategyNone:
		return new(big.Int), nil
	case strategyThreePegFormula:
		return p.computeThreePegDistance(from)
	case strategyTowerFormula:
		s, err := p.getSolutionFrom(context.Background(), from) // a formula ignores the context
		if err != nil {
			return nil, err
		}
		if !s.proved {
			return nil, fmt.Errorf("%w: the minimum move count for %d disks on %d pegs is only conjectured", ErrUnsupported, from.Disks(), from.Pegs())
		}
		return s.Len(), nil
	}
	if s, index := p.findProvedSolution(from); s != nil {
		return index.Sub(&s.len, index), nil
	}
	return nil, ErrNeedsSearch
}

// BestMove returns the first move of a solution from a position, and that solution's length,
// which is what [Puzzle.Len] would give from there. At the goal the move is the zero Move.
// Of several equally good moves, it need not be the one that [Puzzle.Solution] makes.
func (p *Puzzle) BestMove(ctx context.Context, from Position) (Move, *big.Int, error) {
	if err := p.checkSize(from); err != nil {
		return Move{}, nil, err
	}
	if p.selectStrategy(from) == strategySearch {
		return p.searchBestMove(ctx, from)
	}
	s, err := p.getSolutionFrom(ctx, from)
	if err != nil {
		return Move{}, nil, err
	}
	m, _ := s.Move(big.NewInt(1))
	return m, s.Len(), nil
}

// Solvable returns [ErrUnreachable] if the goal is unreachable under the rule. That is impossible
// for a strongly connected rule. For any other it computes [Puzzle.Len], and returns its error.
func (p *Puzzle) Solvable(ctx context.Context) error {
	if search.IsStronglyConnected(p.adjacency) {
		return nil
	}
	_, err := p.Len(ctx)
	return err
}

// Moves returns the moves that are legal in a position, by source and then by target.
func (p *Puzzle) Moves(from Position) []Move {
	return slices.Collect(iterateLegalMoves(from, p.rule.Moves(from.Pegs())))
}

// iterateLegalMoves yields those of the allowed moves that are legal in a position, with their disks.
func iterateLegalMoves(from Position, allowed []Move) iter.Seq[Move] {
	return func(yield func(Move) bool) {
		var tops [MaxPegs]int
		for peg := range Peg(from.Pegs()) {
			tops[peg] = from.Top(peg)
		}
		for _, m := range allowed {
			m.Disk = tops[m.From]
			fits := tops[m.To] == 0 || tops[m.To] > m.Disk
			if m.Disk > 0 && fits && !yield(m) {
				return
			}
		}
	}
}

// A Step is a legal move and where it leads.
type Step struct {
	Move     Move
	Position Position
	// Remaining is the fewest moves from Position to the goal. It is nil if that is unknown,
	// or if the goal is then unreachable.
	Remaining *big.Int
}

// Next returns a step for each of [Puzzle.Moves].
func (p *Puzzle) Next(ctx context.Context, from Position) ([]Step, error) {
	if err := p.checkSize(from); err != nil {
		return nil, err
	}
	getDistance := func(after Position) (*big.Int, error) { return p.Distance(ctx, after) }
	var steps []Step
	for _, m := range p.Moves(from) {
		after, _ := from.Apply(m) // it is legal
		remaining, err := getDistance(after)
		if err != nil && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if errors.Is(err, ErrUnsupported) {
			getDistance = p.KnownDistance // every other search would also exceed its budget
		}
		steps = append(steps, Step{m, after, remaining})
	}
	return steps, nil
}
