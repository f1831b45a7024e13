package search

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"example.com/towers/hanoi/internal/tree"
)

// maxRetainedSets bounds the memory for the layers of a search. It also decides which of several
// shortest paths a large search finds, so stored output depends on it.
var maxRetainedSets = 3 << 20

// Path returns a shortest path, the same on every run. The positions differ in their largest
// disk.
func Path(ctx context.Context, start, goal string, adjacency []uint32) ([]tree.Move, error) {
	if err := checkFeasibility(ctx, start, goal, adjacency); err != nil {
		return nil, err
	}
	forward := newStateSpace(len(start), adjacency)
	release, err := acquireSearchSlot(ctx, forward, nil)
	if err != nil {
		return nil, err
	}
	defer release()
	positions, err := appendPath(ctx, []positionSet{forward.encode(start)}, forward.encode(goal), forward, forward.reverse())
	if err != nil {
		return nil, err
	}
	moves := make([]tree.Move, len(positions)-1)
	for i := range moves {
		moves[i] = forward.findMove(positions[i], positions[i+1])
	}
	return moves, nil
}

// appendPath appends the positions of a shortest path from the last element of path to goal.
func appendPath(ctx context.Context, path []positionSet, goal positionSet, forward, backward *stateSpace) ([]positionSet, error) {
	last := len(path) - 1
	if path[last] == goal {
		return path, nil
	}
	forwardSearch := newBFS(forward, path[last], maxRetainedSets)
	backwardSearch := newBFS(backward, goal, maxRetainedSets)
	middle, backwardDepth, err := findMeetingPoint(ctx, forwardSearch, backwardSearch)
	if err != nil {
		return nil, err
	}
	if forwardSearch.discardedSetCount > 0 || backwardSearch.discardedSetCount > 0 {
		// The layers were discarded, but each half is a much smaller search.
		path, err = appendPath(ctx, path, middle, forward, backward)
		if err != nil {
			return nil, err
		}
		return appendPath(ctx, path, goal, forward, backward)
	}
	path = forwardSearch.traceToStart(append(path[:last], middle), middle, forwardSearch.depth, backward)
	slices.Reverse(path[last:])
	return backwardSearch.traceToStart(path, middle, backwardDepth, forward), nil
}

// findMeetingPoint expands both searches in lockstep until they intersect. It returns a position of
// the forward frontier that is on a shortest path, and its depth in the backward search.
func findMeetingPoint(ctx context.Context, forwardSearch, backwardSearch *bfs) (middle positionSet, backwardDepth int, err error) {
	const minParallelSets = 256 // sets in a layer
	b := forwardSearch.budget()
	for len(forwardSearch.frontier()) > 0 && len(backwardSearch.frontier()) > 0 {
		var workers sync.WaitGroup
		var backwardErr error
		if len(backwardSearch.frontier()) < minParallelSets {
			backwardErr = backwardSearch.expandLayer(ctx, b)
		} else {
			workers.Go(func() { backwardErr = backwardSearch.expandLayer(ctx, b) })
		}
		forwardErr := forwardSearch.expandLayer(ctx, b)
		workers.Wait()
		if err := cmp.Or(forwardErr, backwardErr); err != nil {
			return positionSet{}, 0, err
		}
		for i, s := range forwardSearch.frontier() {
			if i%(1<<12) == 0 && ctx.Err() != nil {
				return positionSet{}, 0, ctx.Err()
			}
			earlier, inFrontier := backwardSearch.intersect(s)
			if earlier != 0 {
				return positionSet{earlier, s.block}.firstPosition(), backwardSearch.depth - 1, nil
			}
			if middle.bits == 0 {
				middle = positionSet{inFrontier, s.block}.firstPosition()
			}
		}
		if middle.bits != 0 {
			return middle, backwardSearch.depth, nil
		}
	}
	return positionSet{}, 0, ErrUnreachable
}
