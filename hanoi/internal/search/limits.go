package search

import (
	"context"
	"errors"
	"math"
	"strings"

	"example.com/towers/hanoi/internal/tree"
)

// Errors of a search, besides those of its context.
var (
	ErrUnreachable    = errors.New("the goal is unreachable")
	ErrBudgetExceeded = errors.New("search budget exceeded")
)

// MaxExhaustiveDisks returns the largest disk count that is searched exhaustively, in under 1 GiB.
func MaxExhaustiveDisks(adjacency []uint32) int {
	const maxBlocks = 1 << 24
	pegs := len(adjacency)
	small, _ := countDisksThatFit(pegs, math.MaxInt, 64)
	middle, _ := countDisksThatFit(pegs, math.MaxInt, maxBlocks)
	switch {
	case !IsRestricted(adjacency):
		return small + middle
	case pegs > 5:
		return small + middle - 1 // under a rule the search visits most positions, which would take a minute
	default:
		return min(small+middle, 13) // a path may be 3^disks moves long
	}
}

// IsRestricted reports whether some move is forbidden.
func IsRestricted(adjacency []uint32) bool {
	for from, to := range adjacency {
		if to|1<<from != 1<<len(adjacency)-1 {
			return true
		}
	}
	return false
}

// IsStronglyConnected reports whether a disk can reach every peg from every other. If so, every
// position is reachable from every other.
func IsStronglyConnected(adjacency []uint32) bool {
	for from := range adjacency {
		reached := uint32(1) << from
		for range adjacency {
			for peg, next := range adjacency {
				reached |= next * (reached >> peg & 1)
			}
		}
		if reached != 1<<len(adjacency)-1 {
			return false
		}
	}
	return true
}

func (s *stateSpace) exceedsExhaustiveLimit() bool { return s.disks > MaxExhaustiveDisks(s.adjacency) }

// countBlocks returns the number of blocks, or math.MaxUint64 above the exhaustive limit.
func (s *stateSpace) countBlocks() uint64 {
	if s.exceedsExhaustiveLimit() {
		return math.MaxUint64
	}
	_, count := countDisksThatFit(int(s.pegs), s.middle, math.MaxUint32)
	return count
}

// A budget bounds one breadth-first search. work counts generated successor sets.
type budget struct{ work, bytes int }

// boundedSearchBudget is a few seconds of work. It is over ten times what depth 30 needs on four
// pegs, even from starts that were chosen to maximize the frontier.
var boundedSearchBudget = budget{work: 32 << 20, bytes: 300 << 20}

func (s *stateSpace) budget() budget {
	if s.exceedsExhaustiveLimit() {
		return boundedSearchBudget
	}
	return budget{math.MaxInt, math.MaxInt}
}

// TowerDistance returns the Frame-Stewart move count for a tower.
func TowerDistance(disks, pegs int) uint64 { return tree.FrameStewart(disks, pegs, 0, 1).Len() }

// checkFeasibility returns an error for a search that is certain to fail, without running it.
func checkFeasibility(ctx context.Context, start, goal string, adjacency []uint32) error {
	limit := MaxExhaustiveDisks(adjacency)
	prefixDisks := limit / 2
	if len(start) > prefixDisks && !IsStronglyConnected(adjacency) {
		// If goal is unreachable for the largest limit/2 disks alone, it is unreachable for all
		// disks.
		if _, err := Path(ctx, start[len(start)-prefixDisks:], goal[len(goal)-prefixDisks:], adjacency); err != nil {
			return err
		}
	}
	// The budget never suffices for a distance above that of a tower at the exhaustive limit.
	if len(start) > limit && computeDistanceLowerBound(start, goal, len(adjacency), limit+2) > TowerDistance(limit, len(adjacency)) {
		return ErrBudgetExceeded
	}
	return ctx.Err()
}

// computeDistanceLowerBound returns a lower bound on the distance. A misplaced disk must be
// uncovered, moved and covered again, and uncovering the bottom of a stack takes at least half the
// moves of transferring it. Stack heights are capped at maxDisks.
func computeDistanceLowerBound(start, goal string, pegs, maxDisks int) (lowerBound uint64) {
	countUncoveringMoves := func(pegOf string, disk int) uint64 {
		height := strings.Count(pegOf[:disk], pegOf[disk-1:disk])
		return TowerDistance(min(height, maxDisks), pegs) / 2
	}
	// The largest misplaced disks give the highest bounds.
	for range 2 * pegs {
		disk := tree.FindLargestMisplaced(start, goal)
		if disk == 0 {
			break
		}
		lowerBound = max(lowerBound, countUncoveringMoves(start, disk)+1+countUncoveringMoves(goal, disk))
		start, goal = start[:disk-1], goal[:disk-1]
	}
	return lowerBound
}
