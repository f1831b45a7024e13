package hanoi

import (
	"context"
	"fmt"
	"hash/fnv"
	"math/big"
)

// A uniqueGenerator filters out repeated puzzles. Once sampling yields only repeats, it enumerates
// the rest, so that it fails only if no puzzle is left.
type uniqueGenerator struct {
	*puzzleGenerator
	seen map[puzzleHash]bool

	isEnumerating bool
	origins       []Position     // the starts, or the fixed goal, that are still to be enumerated
	pending       []RandomPuzzle // those of the latest origin
}

// A puzzleHash takes constant memory for any number of disks.
type puzzleHash [16]byte

// maxEnumeratedPositions bounds the memory of an enumeration.
const maxEnumeratedPositions = 1 << 21

func (u *uniqueGenerator) generateUnseen(ctx context.Context) (RandomPuzzle, error) {
	const maxRepeats = 200
	for i := 0; i < maxRepeats && !u.isEnumerating; i++ {
		if p, err := u.generateInRange(ctx); err != nil || u.markSeen(p) {
			return p, err
		}
	}
	if !u.isEnumerating {
		u.isEnumerating = true
		switch {
		case u.options.KeepStart && u.options.KeepGoal:
		case u.options.KeepStart:
			u.origins = []Position{u.start}
		case u.options.KeepGoal:
			u.origins = []Position{u.goal}
		case u.countPositions() > maxEnumeratedPositions:
			return RandomPuzzle{}, u.newEnumerationError()
		default:
			u.origins = u.listAllPositions()
		}
	}
	for {
		for len(u.pending) > 0 {
			if p := removeRandom(u.puzzleGenerator, &u.pending); u.markSeen(p) {
				return p, nil
			}
		}
		if len(u.origins) == 0 {
			return RandomPuzzle{}, fmt.Errorf("%w is left: the number of distinct ones is %d", ErrNoPuzzle, len(u.seen))
		}
		if err := u.enumerateFrom(ctx, removeRandom(u.puzzleGenerator, &u.origins)); err != nil {
			return RandomPuzzle{}, err
		}
	}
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
	visited, frontier := map[Position]bool{origin: true}, []Position{origin}
	for depth := int64(0); len(frontier) > 0 && (u.bounds.max == nil || u.bounds.max.Cmp(big.NewInt(depth)) >= 0); depth++ {
		var next []Position
		for _, position := range frontier {
			if len(visited)*(1+origin.Disks()/packedDisks) > maxEnumeratedPositions {
				return u.newEnumerationError()
			}
			if err := ctx.Err(); err != nil {
				return err
			}
			if distance := big.NewInt(depth); u.bounds.contains(distance) {
				start, goal := origin, position
				if u.options.KeepGoal {
					start, goal = goal, start
				}
				if p := (RandomPuzzle{u.newPuzzle(start, goal), distance}); !u.seen[hashPuzzle(p)] {
					u.pending = append(u.pending, p)
				}
			}
			for _, m := range rules.Moves(position) {
				if successor, _ := position.Apply(m); !visited[successor] { // the move is legal
					visited[successor], next = true, append(next, successor)
				}
			}
		}
		frontier = next
	}
	return nil
}

func (u *uniqueGenerator) newEnumerationError() error {
	return fmt.Errorf("%w was found besides the first %d; there are too many positions to try all", ErrNoPuzzle, len(u.seen))
}
