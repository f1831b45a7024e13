package hanoi

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"math/big"
	"slices"
)

// A uniqueGenerator filters out repeated puzzles. Once sampling yields only repeats, it enumerates
// the rest, so that within its limits it fails only if no puzzle is left.
type uniqueGenerator struct {
	*puzzleGenerator
	seen map[puzzleHash]bool

	stage      uniqueStage
	origins    []Position     // the starts, or the fixed goal, that are still to be enumerated
	pending    []RandomPuzzle // those of the latest origin
	visited    map[Position]struct{}
	visitCount int // of all enumerations
}

type uniqueStage uint8

const (
	sampling uniqueStage = iota
	enumerating
	samplingLonger // since the enumeration is past its limits
)

// A puzzleHash takes constant memory for any number of disks.
type puzzleHash [16]byte

// The limits of the enumeration, in positions: from one origin, which bounds the memory, and in all, which
// bounds the time to some seconds.
const maxEnumeratedPositions, maxVisitedPositions = 1 << 21, 1 << 25

var errEnumerationLimit = errors.New("the enumeration is past its limits")

func (u *uniqueGenerator) generateUnseen(ctx context.Context) (RandomPuzzle, error) {
	const maxRepeats = 200
	if u.stage == sampling {
		if p, isFound, err := u.sampleUnseen(ctx, maxRepeats); isFound || err != nil {
			return p, err
		}
		u.startEnumeration()
	}
	if u.stage == enumerating {
		if p, err := u.enumerateUnseen(ctx); !errors.Is(err, errEnumerationLimit) {
			return p, err
		}
		u.stage, u.origins, u.pending, u.visited = samplingLonger, nil, nil, nil
	}
	// Of n equally likely puzzles, so many samples miss the last with a probability of e^-20. Other
	// puzzles take a search for each sample, which is too slow for that.
	sampleCount := maxRepeats
	if u.isClassic() {
		sampleCount += 20 * len(u.seen)
	}
	p, isFound, err := u.sampleUnseen(ctx, sampleCount)
	if !isFound && err == nil {
		err = fmt.Errorf("%w was found besides the first %d, in %d further samples; there are too many positions to try all", ErrNoPuzzle, len(u.seen), sampleCount)
	}
	return p, err
}

func (u *uniqueGenerator) sampleUnseen(ctx context.Context, sampleCount int) (p RandomPuzzle, isFound bool, err error) {
	for range sampleCount {
		if p, err = u.generateInRange(ctx); err != nil || u.markSeen(p) {
			return p, err == nil, err
		}
	}
	return RandomPuzzle{}, false, nil
}

func (u *uniqueGenerator) startEnumeration() {
	u.stage, u.visited = enumerating, map[Position]struct{}{}
	switch {
	case u.options.KeepStart && u.options.KeepGoal:
	case u.options.KeepStart:
		u.origins = []Position{u.start}
	case u.options.KeepGoal:
		u.origins = []Position{u.goal}
	case u.countPositions() > maxEnumeratedPositions:
		u.stage = samplingLonger
	default:
		u.origins = u.listAllPositions()
	}
}

func (u *uniqueGenerator) enumerateUnseen(ctx context.Context) (RandomPuzzle, error) {
	for {
		for len(u.pending) > 0 {
			if p := removeRandom(u.puzzleGenerator, &u.pending); u.markSeen(p) {
				return p, nil
			}
		}
		if len(u.origins) == 0 {
			return RandomPuzzle{}, fmt.Errorf("%w is left: the number of distinct ones is %d", ErrNoPuzzle, len(u.seen))
		}
		if origin := removeRandom(u.puzzleGenerator, &u.origins); u.mayReachMinDistance(origin) {
			if err := u.enumerateFrom(ctx, origin); err != nil {
				return RandomPuzzle{}, err
			}
		}
	}
}

// mayReachMinDistance is false if no position is far enough from origin. In the classic puzzle, a tower is
// among the farthest.
func (u *uniqueGenerator) mayReachMinDistance(origin Position) bool {
	if !u.isClassic() {
		return true
	}
	towers, _ := u.listCandidateStarts()
	return slices.ContainsFunc(towers, func(tower Position) bool {
		distance, _ := u.newPuzzle(origin, tower).KnownDistance(origin) // it has a formula
		return distance.Cmp(u.bounds.min) >= 0
	})
}

func hashPuzzle(p RandomPuzzle) puzzleHash {
	hash := fnv.New128a()
	_, _ = hash.Write(p.goal.appendPegs(p.start.appendPegs(nil, 0), 0)) // a hash never fails
	return puzzleHash(hash.Sum(nil))
}

// markSeen reports whether p is new.
func (u *uniqueGenerator) markSeen(p RandomPuzzle) bool {
	key := hashPuzzle(p)
	isNew := !u.seen[key]
	u.seen[key] = true
	return isNew
}

func removeRandom[T Position | RandomPuzzle](d *puzzleGenerator, items *[]T) T {
	i, last := d.random.IntN(len(*items)), len(*items)-1
	item := (*items)[i]
	(*items)[i], *items = (*items)[last], (*items)[:last]
	return item
}

// enumerateFrom adds the puzzles within bounds that have origin as their start or fixed goal to
// pending, by breadth-first search.
func (u *uniqueGenerator) enumerateFrom(ctx context.Context, origin Position) error {
	rules := u.Puzzle
	if u.options.KeepGoal {
		rules = u.reversePuzzle()
	}
	allowed, frontier := rules.rule.Moves(origin.Pegs()), []Position{origin}
	cost := 1 + origin.Disks()/packedDisks // of a position, in memory and time
	clear(u.visited)
	u.visited[origin] = struct{}{}
	for depth := int64(0); len(frontier) > 0 && (u.bounds.max == nil || u.bounds.max.Cmp(big.NewInt(depth)) >= 0); depth++ {
		var next []Position
		isInRange := u.bounds.contains(big.NewInt(depth))
		for _, position := range frontier {
			if u.visitCount += cost; len(u.visited)*cost > maxEnumeratedPositions || u.visitCount > maxVisitedPositions {
				return errEnumerationLimit
			}
			if err := ctx.Err(); err != nil {
				return err
			}
			if isInRange {
				u.addPending(origin, position, depth)
			}
			for m := range iterateLegalMoves(position, allowed) {
				successor, _ := position.Apply(m) // it is legal
				if _, isVisited := u.visited[successor]; !isVisited {
					u.visited[successor], next = struct{}{}, append(next, successor)
				}
			}
		}
		frontier = next
	}
	return nil
}

func (u *uniqueGenerator) addPending(origin, position Position, distance int64) {
	start, goal := origin, position
	if u.options.KeepGoal {
		start, goal = goal, start
	}
	if p := (RandomPuzzle{u.newPuzzle(start, goal), big.NewInt(distance)}); !u.seen[hashPuzzle(p)] {
		u.pending = append(u.pending, p)
	}
}
