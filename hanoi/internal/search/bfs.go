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

func (b *bfs) frontierStart() int { return int(b.layerStarts[len(b.layerStarts)-1]) }

func (b *bfs) frontier() []positionSet { return b.sets[b.frontierStart():b.frontierEnd] }

// getLayer returns a layer before the frontier. No set may have been discarded.
func (b *bfs) getLayer(depth int) []positionSet {
	return b.sets[b.layerStarts[depth]:b.layerStarts[depth+1]]
}

func (b *bfs) estimateBytes() int {
	return b.visited.bytes + cap(b.sets)*setBytes + b.large.estimateBytes()
}

// visit adds the unvisited positions of s to the next layer, which has one set for each block.
func (b *bfs) visit(s positionSet) {
	c := b.visited.find(s.block)
	if c == nil {
		c = b.visited.add(s.block)
	}
	unvisited := s.bits &^ c.visitedBits
	if unvisited == 0 {
		return
	}
	c.visitedBits |= unvisited
	if c.latestSet > b.discardedSetCount+uint32(b.frontierEnd) {
		b.sets[c.latestSet-b.discardedSetCount-1].bits |= unvisited
		return
	}
	if len(b.sets) == cap(b.sets) && len(b.sets) < 1<<20 {
		b.sets = slices.Grow(b.sets, 3*len(b.sets)) // the growth factor of append would copy each set five times
	}
	b.sets = append(b.sets, positionSet{unvisited, s.block})
	c.latestSet = b.discardedSetCount + uint32(len(b.sets))
}

// expandLayer adds a layer. If ctx is done or b is exceeded it returns early, and a later call
// resumes the same layer.
func (b *bfs) expandLayer(ctx context.Context, limit budget) error {
	const setsBetweenChecks = 256
	start := b.frontierStart()
	if b.discardedSetCount > 0 || len(b.sets) > b.maxSets {
		b.sets = append(b.sets[:0], b.sets[start:]...)
		b.layerStarts = append(b.layerStarts[:0], 0)
		b.discardedSetCount += uint32(start)
		b.frontierEnd -= start
		b.expandedCount -= start
	}
	for ; b.expandedCount < b.frontierEnd; b.expandedCount++ {
		if b.expandedCount%setsBetweenChecks == 0 || b.disks > 1000 {
			if err := b.checkBudget(ctx, limit); err != nil {
				return err
			}
		}
		b.neighbours = b.appendSuccessors(b.neighbours[:0], b.sets[b.expandedCount])
		for _, s := range b.neighbours {
			b.visit(s)
		}
		b.work += len(b.neighbours)
	}
	b.layerStarts = append(b.layerStarts, int32(b.frontierEnd))
	b.frontierEnd = len(b.sets)
	b.depth++
	return nil
}

func (b *bfs) checkBudget(ctx context.Context, limit budget) error {
	if b.work > limit.work || b.estimateBytes() > limit.bytes {
		return ErrBudgetExceeded
	}
	return ctx.Err()
}

// intersect returns the positions of s that were visited before the frontier, and those in it.
func (b *bfs) intersect(s positionSet) (earlier, inFrontier uint64) {
	c := b.visited.find(s.block)
	if c == nil || c.visitedBits&s.bits == 0 {
		return 0, 0
	}
	if c.latestSet > b.discardedSetCount+uint32(b.frontierStart()) {
		inFrontier = b.sets[c.latestSet-b.discardedSetCount-1].bits & s.bits
	}
	return c.visitedBits & s.bits &^ inFrontier, inFrontier
}

// traceToStart appends the positions that lead from position, which is at depth, back to the start
// of the search. reversed is the state space with every move reversed.
func (b *bfs) traceToStart(path []positionSet, position positionSet, depth int, reversed *stateSpace) []positionSet {
	for ; depth > 0; depth-- {
		b.neighbours = reversed.appendSuccessors(b.neighbours[:0], position)
		position = findFirstCommon(b.getLayer(depth-1), b.neighbours)
		path = append(path, position)
	}
	return path
}

// findFirstCommon returns the first position of layer that is also in others.
func findFirstCommon(layer, others []positionSet) positionSet {
	for _, s := range layer {
		for _, other := range others {
			if s.block == other.block && s.bits&other.bits != 0 {
				return positionSet{s.bits & other.bits, s.block}.firstPosition()
			}
		}
	}
	return positionSet{}
}
