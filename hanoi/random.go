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

// generate returns a puzzle at d.distance.
func (d *puzzleGenerator) generate(ctx context.Context) (RandomPuzzle, error) {
	start, goal := d.start, d.goal
	err := ctx.Err()
	switch {
	case err != nil:
	case d.options.KeepStart && d.options.KeepGoal:
		return d.useFixedPuzzle(ctx)
	case d.distance == nil:
		return d.sampleUniformly(ctx)
	case d.options.KeepStart:
		goal, err = d.scramble(ctx, start, d.distance, d.random)
	case d.options.KeepGoal:
		start, err = d.reversePuzzle().scramble(ctx, goal, d.distance, d.random)
	default:
		start, goal, err = d.sampleAtDistance(ctx)
	}
	if err != nil {
		return RandomPuzzle{}, err
	}
	return RandomPuzzle{d.newPuzzle(start, goal), new(big.Int).Set(d.distance)}, nil
}

func (d *puzzleGenerator) newPuzzle(start, goal Position) *Puzzle {
	return &Puzzle{start: start, goal: goal, rule: d.rule, adjacency: d.adjacency, isRestricted: d.isRestricted}
}

// reversePuzzle returns the puzzle with every move reversed.
func (d *puzzleGenerator) reversePuzzle() *Puzzle {
	moves := d.rule.Moves(d.goal.Pegs())
	for i, m := range moves {
		moves[i] = m.Reverse()
	}
	rule, _ := NewRule(moves...)             // the pegs are valid
	p, _ := NewPuzzle(d.goal, d.start, rule) // the sizes are equal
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
func (d *puzzleGenerator) useFixedPuzzle(ctx context.Context) (RandomPuzzle, error) {
	if d.bounds.isUnbounded() {
		return computeShortestLength(ctx, d.Puzzle)
	}
	shortest, err := d.Distance(ctx, d.start)
	if err == nil && !d.bounds.contains(shortest) {
		err = fmt.Errorf("%w with this start and goal has %v: theirs is %v", ErrNoPuzzle, d.bounds, shortest)
	}
	return RandomPuzzle{d.Puzzle, shortest}, err
}

// sampleUniformly samples puzzles until one is solvable.
func (d *puzzleGenerator) sampleUniformly(ctx context.Context) (RandomPuzzle, error) {
	const maxAttempts = 10_000
	for i := 0; i < maxAttempts && !d.usesRandomWalk; i++ {
		start, goal := d.start, d.goal
		if !d.options.KeepStart {
			start = d.samplePosition()
		}
		if !d.options.KeepGoal {
			goal = d.samplePosition()
		}
		p := d.newPuzzle(start, goal)
		misplaced, _ := p.trimSolvedDisks(start)
		if p.selectStrategy(start) == strategySearch && len(misplaced) > search.MaxExhaustiveDisks(p.adjacency) {
			return RandomPuzzle{Puzzle: p}, nil // nearly every search would exceed its budget, after seconds
		}
		sampled, err := computeShortestLength(ctx, p)
		if !errors.Is(err, ErrUnreachable) {
			return sampled, err
		}
	}
	d.usesRandomWalk = true
	return computeShortestLength(ctx, d.sampleByRandomWalk())
}

func (d *puzzleGenerator) samplePosition() Position {
	pegOf := make([]byte, d.goal.Disks())
	for i := range pegOf {
		pegOf[i] = byte(d.random.IntN(d.goal.Pegs()))
	}
	return makePosition(d.goal.Pegs(), pegOf)
}

// sampleByRandomWalk returns a puzzle whose start and goal are a random walk apart.
func (d *puzzleGenerator) sampleByRandomWalk() *Puzzle {
	const maxAttempts = 100 // for a start that has a legal move
	if d.options.KeepGoal {
		return d.newPuzzle(d.reversePuzzle().applyRandomWalk(d.goal, d.random), d.goal)
	}
	start := d.start
	for i := 0; i < maxAttempts && !d.options.KeepStart; i++ {
		start = d.samplePosition()
		if d.Moves(start) != nil {
			break
		}
	}
	return d.newPuzzle(start, d.applyRandomWalk(start, d.random))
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
func (d *puzzleGenerator) sampleAtDistance(ctx context.Context) (start, goal Position, err error) {
	const maxAttempts = 4
	// A failing search is slow, so once validStarts is known, only those are used.
	for i := 0; i < maxAttempts && (d.validStarts == nil || d.isClassic()); i++ {
		start = d.samplePosition()
		goal, err = d.scramble(ctx, start, d.distance, d.random)
		if !errors.Is(err, ErrTooFar) {
			return start, goal, err
		}
	}
	if d.validStarts == nil {
		if err := d.findValidStarts(ctx); err != nil {
			return start, goal, err
		}
	}
	start = d.validStarts[d.random.IntN(len(d.validStarts))]
	goal, err = d.scramble(ctx, start, d.distance, d.random)
	return start, goal, err
}

func (d *puzzleGenerator) findValidStarts(ctx context.Context) error {
	starts, isExhaustive := d.listCandidateStarts()
	for _, start := range starts {
		_, err := d.scramble(ctx, start, d.distance, d.random)
		if err == nil {
			d.validStarts = append(d.validStarts, start)
		} else if !errors.Is(err, ErrTooFar) {
			return err
		}
	}
	switch {
	case d.validStarts != nil:
		return nil
	case isExhaustive:
		return ErrTooFar
	}
	return fmt.Errorf("%w with %v was found; there are too many starts to try all", ErrNoPuzzle, d.bounds)
}

// listCandidateStarts returns starts that may have distant positions, and whether they include one
// with the maximum distance. In the classic puzzle the towers do. Otherwise only the set of all
// positions is certain to.
func (d *puzzleGenerator) listCandidateStarts() (starts []Position, isExhaustive bool) {
	const maxPositions = 5000
	disks, pegs := d.goal.Disks(), d.goal.Pegs()
	if d.isClassic() || d.countPositions() > maxPositions {
		for peg := range Peg(pegs) {
			tower, _ := Stacked(disks, pegs, peg) // the size is valid
			starts = append(starts, tower)
		}
		return starts, d.isClassic()
	}
	return d.listAllPositions(), true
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

func (d *puzzleGenerator) isClassic() bool { return len(d.adjacency) == 3 && !d.isRestricted }
