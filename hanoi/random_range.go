package hanoi

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
)

// A distanceRange is an inclusive range. max is nil if there is no upper bound.
type distanceRange struct{ min, max *big.Int }

func newDistanceRange(options RandomOptions) distanceRange {
	switch {
	case options.Distance != nil:
		return distanceRange{options.Distance, options.Distance}
	case options.MinDistance == nil:
		return distanceRange{new(big.Int), options.MaxDistance}
	}
	return distanceRange{options.MinDistance, options.MaxDistance}
}

func (r distanceRange) isUnbounded() bool { return r.min.Sign() == 0 && r.max == nil }
func (r distanceRange) isExact() bool     { return r.max != nil && r.min.Cmp(r.max) == 0 }

func (r distanceRange) contains(distance *big.Int) bool {
	return distance.Cmp(r.min) >= 0 && (r.max == nil || distance.Cmp(r.max) <= 0)
}

// containsPuzzle also accepts an unknown distance, if only solved puzzles are excluded.
func (r distanceRange) containsPuzzle(p RandomPuzzle) bool {
	if p.Shortest == nil {
		return r.max == nil && r.min.BitLen() <= 1
	}
	return r.contains(p.Shortest)
}

func (r distanceRange) String() string {
	switch {
	case r.isExact():
		return fmt.Sprint("a distance of ", r.min)
	case r.max == nil:
		return fmt.Sprint("a distance of at least ", r.min)
	}
	return fmt.Sprint("a distance from ", r.min, " to ", r.max)
}

// generateInRange returns a puzzle within g.bounds. It samples uniformly while that succeeds, and
// otherwise draws a distance first.
func (g *puzzleGenerator) generateInRange(ctx context.Context) (RandomPuzzle, error) {
	switch {
	case g.bounds.isUnbounded() || g.options.KeepStart && g.options.KeepGoal:
		return g.generate(ctx)
	case g.bounds.isExact():
		return g.generateAt(ctx, g.bounds.min)
	case g.bounds.max != nil && g.bounds.max.Cmp(g.bounds.min) < 0:
		return RandomPuzzle{}, ErrTooFar
	}
	maxAttempts := 200
	if g.countPositions() > 1<<20 && !g.isClassic() { // a distance then takes milliseconds or more
		maxAttempts = 8
	}
	for i := 0; i < maxAttempts && !g.isRangeRare; i++ {
		if p, err := g.generate(ctx); err != nil || g.bounds.containsPuzzle(p) {
			return p, err
		}
	}
	if !g.isRangeRare {
		g.isRangeRare, g.maxDrawnDistance = true, g.bounds.max
		if g.bounds.max == nil { // min is then among the largest distances
			g.maxDrawnDistance = new(big.Int).Lsh(g.bounds.min, 1)
		}
	}
	distance := drawInteger(g.random, g.bounds.min, g.maxDrawnDistance)
	p, err := g.generateAt(ctx, distance)
	isTooFar := errors.Is(err, ErrTooFar) || errors.Is(err, ErrNoPuzzle) || errors.Is(err, ErrUnsupported)
	if !isTooFar || distance.Cmp(g.bounds.min) == 0 {
		return p, err
	}
	// The distances that occur are consecutive, so min does if any in the range does.
	g.maxDrawnDistance = new(big.Int).Sub(distance, big.NewInt(1))
	return g.generateAt(ctx, g.bounds.min)
}

func (g *puzzleGenerator) generateAt(ctx context.Context, distance *big.Int) (RandomPuzzle, error) {
	if g.distance == nil || g.distance.Cmp(distance) != 0 {
		g.distance, g.validStarts = distance, nil
	}
	return g.generate(ctx)
}

// drawInteger returns an integer from low to high. The extra 64 bits make the bias negligible.
func drawInteger(random *rand.Rand, low, high *big.Int) *big.Int {
	count := new(big.Int).Sub(high, low)
	count.Add(count, big.NewInt(1))
	digits := make([]byte, count.BitLen()/8+9)
	for i := range digits {
		digits[i] = byte(random.Uint32())
	}
	n := new(big.Int).SetBytes(digits)
	return n.Add(n.Mod(n, count), low)
}
