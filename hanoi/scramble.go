package hanoi

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"

	"example.com/towers/hanoi/internal/search"
)

// ErrTooFar is returned by [Rule.Scramble] if it finds no position at the requested distance.
var ErrTooFar = errors.New("no position is that many moves away")

// Scramble returns a random position whose shortest path from start has exactly distance moves.
// Equal random sources give equal positions on every system. On more than three pegs it takes a
// search over all the disks, with the limits of a [Puzzle]. Neither distance nor random may be nil.
func (r Rule) Scramble(start Position, distance *big.Int, random *rand.Rand) (Position, error) {
	p, _ := NewPuzzle(start, start, r) // the sizes are equal
	return p.scramble(context.Background(), start, distance, random)
}

func (p *Puzzle) scramble(ctx context.Context, start Position, distance *big.Int, random *rand.Rand) (Position, error) {
	var pegOf []byte
	var err error
	isThreePegs := len(p.adjacency) == 3
	switch {
	case distance.Sign() < 0:
		return Position{}, fmt.Errorf("the distance %v is negative", distance)
	case isThreePegs && p.isRestricted && start.Disks() > MaxRuleDisks:
		return Position{}, newRuleLimitError()
	case isThreePegs && (!p.isRestricted || p.exceedsExhaustiveLimit()):
		pegOf = p.threePegRule().SamplePositionAtDistance(start.unpack(), distance, random)
	case distance.IsUint64() && distance.Uint64() <= p.maxSearchDistance():
		// Up to the exhaustive limit, a rule is searched even on three pegs. That samples uniformly
		// among the positions at the distance, and stored seeds depend on it.
		pegOf, err = search.SamplePositionAtDistance(ctx, start.unpack(), p.adjacency, distance.Uint64(), random)
	case p.exceedsExhaustiveLimit():
		err = search.ErrBudgetExceeded
	}
	if err != nil && !errors.Is(err, search.ErrUnreachable) {
		return Position{}, p.wrapSearchError(err, start.Disks())
	}
	if pegOf == nil {
		return Position{}, ErrTooFar
	}
	return makePosition(start.Pegs(), pegOf), nil
}

// exceedsExhaustiveLimit reports whether the disk count is above that of an exhaustive search.
func (p *Puzzle) exceedsExhaustiveLimit() bool {
	return p.goal.Disks() > search.MaxExhaustiveDisks(p.adjacency)
}

// countPositions returns the approximate number of positions.
func (p *Puzzle) countPositions() float64 {
	return math.Pow(float64(p.goal.Pegs()), float64(p.goal.Disks()))
}

// maxSearchDistance returns the largest distance at which a position is searched for. Proving
// that none exists takes minutes in a large puzzle. Without a rule, the largest known distances
// exceed that between two towers by one.
func (p *Puzzle) maxSearchDistance() uint64 {
	const maxFastPositions, margin = 1 << 20, 2
	if p.isRestricted || p.countPositions() <= maxFastPositions {
		return uint64(min(p.countPositions(), math.MaxInt64))
	}
	return search.TowerDistance(min(p.goal.Disks(), search.MaxExhaustiveDisks(p.adjacency)), p.goal.Pegs()) + margin
}
