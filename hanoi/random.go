package hanoi

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/big"
	"math/rand/v2"

	"example.com/towers/hanoi/internal/search"
)

// ErrNoPuzzle is returned by [Puzzle.Random] if it finds no puzzle that satisfies the options.
var ErrNoPuzzle = errors.New("no puzzle")

// RandomOptions constrains the puzzles that [Puzzle.Random] generates.
type RandomOptions struct {
	// KeepStart and KeepGoal take that position from the puzzle. Otherwise it is random.
	KeepStart, KeepGoal bool
	// Distance, unless it is nil, is the length of the shortest solution.
	Distance *big.Int
	// MinDistance and MaxDistance, unless they are nil, bound that length. Distance overrides them.
	MinDistance, MaxDistance *big.Int
	// Unique never yields a puzzle twice. Once none is left, the error is [ErrNoPuzzle].
	Unique bool
}

// A RandomPuzzle is a solvable puzzle and its distance.
type RandomPuzzle struct {
	*Puzzle
	// Shortest is the length of a shortest solution. It is nil if that is only conjectured, or if
	// the positions are sampled for more disks than the exhaustive search limit.
	Shortest *big.Int
}

// Random yields puzzles of the same size and rule as p, indefinitely or until an error. Equal
// random sources give equal puzzles on every system.
//
// Without a distance, an unspecified start or goal is uniformly random among the solvable puzzles.
// Under some rules those are too rare for rejection sampling, and it is then the result of a random
// walk from the other position.
func (p *Puzzle) Random(ctx context.Context, random *rand.Rand, options RandomOptions) iter.Seq2[RandomPuzzle, error] {
	return func(yield func(RandomPuzzle, error) bool) {
		d := puzzleGenerator{Puzzle: p, options: options, random: random, bounds: newDistanceRange(options)}
		d.usesRandomWalk = p.exceedsExhaustiveLimit() && !search.IsStronglyConnected(p.adjacency)
		generate := d.generateInRange
		if options.Unique {
			generate = (&uniqueGenerator{puzzleGenerator: &d, seen: map[puzzleHash]bool{}}).generateUnseen
		}
		for {
			next, err := generate(ctx)
			if errors.Is(err, ErrTooFar) {
				err = fmt.Errorf("%w has %v", ErrNoPuzzle, d.bounds)
			}
			if !yield(next, err) || err != nil {
				return
			}
		}
	}
}

// A puzzleGenerator generates random puzzles. Stored seeds depend on the order of its random draws.
type puzzleGenerator struct {
	*Puzzle
	options          RandomOptions
	random           *rand.Rand
	usesRandomWalk   bool // uniformly random puzzles are almost never solvable
	bounds           distanceRange
	distance         *big.Int   // of the puzzle being generated; nil for any
	isRangeRare      bool       // uniformly random puzzles are almost never within bounds
	maxDrawnDistance *big.Int   // no larger distance is drawn from bounds
	validStarts      []Position // starts that are known to have a goal at the distance
}

// generate returns a puzzle at g.distance.
func (g *puzzleGenerator) generate(ctx context.Context) (RandomPuzzle, error) {
	start, goal := g.start, g.goal
	err := ctx.Err()
	switch {
	case err != nil:
	case g.options.KeepStart && g.options.KeepGoal:
		return g.useFixedPuzzle(ctx)
	case g.distance == nil:
		return g.sampleUniformly(ctx)
	case g.options.KeepStart:
		goal, err = g.scramble(ctx, start, g.distance, g.random)
	case g.options.KeepGoal:
		start, err = g.reversePuzzle().scramble(ctx, goal, g.distance, g.random)
	default:
		start, goal, err = g.sampleAtDistance(ctx)
	}
	if err != nil {
		return RandomPuzzle{}, err
	}
	return RandomPuzzle{g.newPuzzle(start, goal), new(big.Int).Set(g.distance)}, nil
}

func (g *puzzleGenerator) newPuzzle(start, goal Position) *Puzzle {
	return &Puzzle{definition: definition{start, goal, g.rule, g.adjacency, g.isRestricted}}
}

// reversePuzzle returns the puzzle with every move reversed.
func (g *puzzleGenerator) reversePuzzle() *Puzzle {
	moves := g.rule.Moves(g.goal.Pegs())
	for i, m := range moves {
		moves[i] = m.Reverse()
	}
	rule, _ := NewRule(moves...)             // the pegs are valid
	p, _ := NewPuzzle(g.goal, g.start, rule) // the sizes are equal
	return p
}

// computeShortestLength returns p with its distance, if that can be computed.
func computeShortestLength(ctx context.Context, p *Puzzle) (RandomPuzzle, error) {
	shortest, err := p.Distance(ctx, p.start)
	if errors.Is(err, ErrUnsupported) {
		err = nil
	}
	return RandomPuzzle{p, shortest}, err
}

// useFixedPuzzle returns the puzzle itself, if it has the requested distance.
func (g *puzzleGenerator) useFixedPuzzle(ctx context.Context) (RandomPuzzle, error) {
	if g.bounds.isUnbounded() {
		return computeShortestLength(ctx, g.Puzzle)
	}
	shortest, err := g.Distance(ctx, g.start)
	if err == nil && !g.bounds.contains(shortest) {
		err = fmt.Errorf("%w with this start and goal has %v: theirs is %v", ErrNoPuzzle, g.bounds, shortest)
	}
	return RandomPuzzle{g.Puzzle, shortest}, err
}

// sampleUniformly samples puzzles until one is solvable.
func (g *puzzleGenerator) sampleUniformly(ctx context.Context) (RandomPuzzle, error) {
	const maxAttempts = 10_000
	for i := 0; i < maxAttempts && !g.usesRandomWalk; i++ {
		start, goal := g.start, g.goal
		if !g.options.KeepStart {
			start = g.samplePosition()
		}
		if !g.options.KeepGoal {
			goal = g.samplePosition()
		}
		p := g.newPuzzle(start, goal)
		misplaced, _ := p.trimSolvedDisks(start)
		if p.selectStrategy(start) == strategySearch && len(misplaced) > search.MaxExhaustiveDisks(p.adjacency) {
			return RandomPuzzle{Puzzle: p}, nil // nearly every search would exceed its budget, after seconds
		}
		sampled, err := computeShortestLength(ctx, p)
		if !errors.Is(err, ErrUnreachable) {
			return sampled, err
		}
	}
	g.usesRandomWalk = true
	return computeShortestLength(ctx, g.sampleByRandomWalk())
}

func (g *puzzleGenerator) samplePosition() Position {
	pegOf := make([]byte, g.goal.Disks())
	for i := range pegOf {
		pegOf[i] = byte(g.random.IntN(g.goal.Pegs()))
	}
	return makePosition(g.goal.Pegs(), pegOf)
}

// sampleByRandomWalk returns a puzzle whose start and goal are a random walk apart.
func (g *puzzleGenerator) sampleByRandomWalk() *Puzzle {
	const maxAttempts = 100 // for a start that has a legal move
	if g.options.KeepGoal {
		return g.newPuzzle(g.reversePuzzle().applyRandomWalk(g.goal, g.random), g.goal)
	}
	start := g.start
	for i := 0; i < maxAttempts && !g.options.KeepStart; i++ {
		start = g.samplePosition()
		if g.Moves(start) != nil {
			break
		}
	}
	return g.newPuzzle(start, g.applyRandomWalk(start, g.random))
}

// applyRandomWalk makes random moves, few enough for a search to find the distance.
func (p *Puzzle) applyRandomWalk(from Position, random *rand.Rand) Position {
	const maxMoves = 60
	for range 1 + random.IntN(maxMoves) {
		moves := p.Moves(from)
		if moves == nil {
			break
		}
		from, _ = from.Apply(moves[random.IntN(len(moves))]) // it is legal
	}
	return from
}

// sampleAtDistance tries random starts, and then the starts with the most distant positions.
func (g *puzzleGenerator) sampleAtDistance(ctx context.Context) (start, goal Position, err error) {
	const maxAttempts = 4
	// A failing search is slow, so once validStarts is known, only those are used.
	for i := 0; i < maxAttempts && (g.validStarts == nil || g.isClassic()); i++ {
		start = g.samplePosition()
		goal, err = g.scramble(ctx, start, g.distance, g.random)
		if !errors.Is(err, ErrTooFar) {
			return start, goal, err
		}
	}
	if g.validStarts == nil {
		if err := g.findValidStarts(ctx); err != nil {
			return start, goal, err
		}
	}
	start = g.validStarts[g.random.IntN(len(g.validStarts))]
	goal, err = g.scramble(ctx, start, g.distance, g.random)
	return start, goal, err
}

func (g *puzzleGenerator) findValidStarts(ctx context.Context) error {
	starts, isExhaustive := g.listCandidateStarts()
	for _, start := range starts {
		_, err := g.scramble(ctx, start, g.distance, g.random)
		if err == nil {
			g.validStarts = append(g.validStarts, start)
		} else if !errors.Is(err, ErrTooFar) {
			return err
		}
	}
	switch {
	case g.validStarts != nil:
		return nil
	case isExhaustive:
		return ErrTooFar
	}
	return fmt.Errorf("%w with %v was found; there are too many starts to try all", ErrNoPuzzle, g.bounds)
}

// listCandidateStarts returns starts that may have distant positions, and whether they include one
// with the maximum distance. In the classic puzzle the towers do. Otherwise only the set of all
// positions is certain to.
func (g *puzzleGenerator) listCandidateStarts() (starts []Position, isExhaustive bool) {
	const maxPositions = 5000
	disks, pegs := g.goal.Disks(), g.goal.Pegs()
	if g.isClassic() || g.countPositions() > maxPositions {
		for peg := range Peg(pegs) {
			tower, _ := Stacked(disks, pegs, peg) // the size is valid
			starts = append(starts, tower)
		}
		return starts, g.isClassic()
	}
	return g.listAllPositions(), true
}

func (p *Puzzle) listAllPositions() (positions []Position) {
	pegOf, pegs := make([]byte, p.goal.Disks()), p.goal.Pegs()
	for digits := range int(math.Round(p.countPositions())) {
		for i := range pegOf {
			pegOf[i] = byte(digits % pegs)
			digits /= pegs
		}
		positions = append(positions, makePosition(pegs, pegOf))
	}
	return positions
}

func (g *puzzleGenerator) isClassic() bool { return len(g.adjacency) == 3 && !g.isRestricted }
