package search

import (
	"context"
	"slices"
)

// A bfs is a breadth-first search from one position.
type bfs struct {
	*stateSpace
	visited visitedSet
	// sets holds the layers in order, followed by the incomplete next layer. layerStarts has the
	// index of each layer's first set.
	sets          []positionSet
	layerStarts   []int32
	frontierEnd   int
	expandedCount int // the number of sets whose successors have been generated
	depth         int // of the frontier

	// Above maxSets sets, every layer before the frontier is discarded.
	maxSets           int
	discardedSetCount uint32

	work       int // successor sets generated
	neighbours []positionSet
}

const setBytes = 16

func newBFS(s *stateSpace, from positionSet, maxSets int) *bfs {
	w := &bfs{stateSpace: s, visited: newVisitedSet(s), layerStarts: []int32{0}, maxSets: maxSets}
	w.visit(from)
	w.frontierEnd = 1
	return w
}

func (w *bfs) getFrontierStart() int { return int(w.layerStarts[len(w.layerStarts)-1]) }

func (w *bfs) getFrontier() []positionSet { return w.sets[w.getFrontierStart():w.frontierEnd] }

// getLayer returns a layer before the frontier. No set may have been discarded.
func (w *bfs) getLayer(depth int) []positionSet {
	return w.sets[w.layerStarts[depth]:w.layerStarts[depth+1]]
}

func (w *bfs) estimateBytes() int {
	return w.visited.bytes + cap(w.sets)*setBytes + w.large.estimateBytes()
}

// visit adds the unvisited positions of s to the next layer, which has one set for each block.
func (w *bfs) visit(s positionSet) {
	c := w.visited.find(s.block)
	if c == nil {
		c = w.visited.add(s.block)
	}
	unvisited := s.bits &^ c.visitedBits
	if unvisited == 0 {
		return
	}
	c.visitedBits |= unvisited
	if c.latestSet > w.discardedSetCount+uint32(w.frontierEnd) {
		w.sets[c.latestSet-w.discardedSetCount-1].bits |= unvisited
		return
	}
	if len(w.sets) == cap(w.sets) && len(w.sets) < 1<<20 {
		w.sets = slices.Grow(w.sets, 3*len(w.sets)) // the growth factor of append would copy each set five times
	}
	w.sets = append(w.sets, positionSet{unvisited, s.block})
	c.latestSet = w.discardedSetCount + uint32(len(w.sets))
}

// expandLayer adds a layer. If ctx is done or b is exceeded it returns early, and a later call
// resumes the same layer.
func (w *bfs) expandLayer(ctx context.Context, b budget) error {
	const setsBetweenChecks = 256
	start := w.getFrontierStart()
	if w.discardedSetCount > 0 || len(w.sets) > w.maxSets {
		w.sets = append(w.sets[:0], w.sets[start:]...)
		w.layerStarts = append(w.layerStarts[:0], 0)
		w.discardedSetCount += uint32(start)
		w.frontierEnd -= start
		w.expandedCount -= start
	}
	for ; w.expandedCount < w.frontierEnd; w.expandedCount++ {
		if w.expandedCount%setsBetweenChecks == 0 || w.disks > 1000 {
			if err := w.checkBudget(ctx, b); err != nil {
				return err
			}
		}
		w.neighbours = w.appendSuccessors(w.neighbours[:0], w.sets[w.expandedCount])
		for _, s := range w.neighbours {
			w.visit(s)
		}
		w.work += len(w.neighbours)
	}
	w.layerStarts = append(w.layerStarts, int32(w.frontierEnd))
	w.frontierEnd = len(w.sets)
	w.depth++
	return nil
}

func (w *bfs) checkBudget(ctx context.Context, b budget) error {
	if w.work > b.work || w.estimateBytes() > b.bytes {
		return ErrBudgetExceeded
	}
	return ctx.Err()
}

// intersect returns the positions of s that were visited before the frontier, and those in it.
func (w *bfs) intersect(s positionSet) (earlier, inFrontier uint64) {
	c := w.visited.find(s.block)
	if c == nil || c.visitedBits&s.bits == 0 {
		return 0, 0
	}
	if c.latestSet > w.discardedSetCount+uint32(w.getFrontierStart()) {
		inFrontier = w.sets[c.latestSet-w.discardedSetCount-1].bits & s.bits
	}
	return c.visitedBits & s.bits &^ inFrontier, inFrontier
}

// traceToStart appends the positions that lead from position, which is at depth, back to the start
// of the search. reversed is the state space with every move reversed.
func (w *bfs) traceToStart(path []positionSet, position positionSet, depth int, reversed *stateSpace) []positionSet {
	for ; depth > 0; depth-- {
		w.neighbours = reversed.appendSuccessors(w.neighbours[:0], position)
		position = findFirstCommon(w.getLayer(depth-1), w.neighbours)
		path = append(path, position)
	}
	return path
}

// findFirstCommon returns the first position of layer that is also in others.
func findFirstCommon(layer, others []positionSet) positionSet {
	for _, s := range layer {
		for _, other := range others {
			if s.block == other.block && s.bits&other.bits != 0 {
				return positionSet{s.bits & other.bits, s.block}.getFirstPosition()
			}
		}
	}
	return positionSet{}
}
