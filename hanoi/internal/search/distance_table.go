package search

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/bits"

	"example.com/towers/hanoi/internal/tree"
)

// A distanceTable answers queries about one goal. It keeps the backward search from that goal, and
// the distance of each position that it has visited. A query about another position runs a forward
// search until it meets the table.
//
// The backward search may do as much work as all forward searches together, and proportionally more
// as queries accumulate. A few queries therefore cost about as much as separate searches, and after
// many a query is a lookup.
type distanceTable struct {
	lock        chan struct{} // a cancellable mutex, held during a query
	forward     *stateSpace
	backward    *bfs
	distances   [][]uint16 // by block and bit: the distance plus 1, or 0
	queryCount  int
	forwardWork int  // the total work of the forward searches
	isFull      bool // the backward search has reached its budget

	// Guarded by the mutex of the distanceTableCache.
	key   string
	bytes int
}

// A Hint is the distance to the goal, and the first move of a shortest path.
type Hint struct {
	Distance int
	Move     tree.Move
}

// Distance returns the fewest moves between two positions that differ in their largest disk.
func Distance(ctx context.Context, start, goal string, adjacency []uint32) (int, error) {
	t, isNew := tableCache.getTable(goal, adjacency)
	if isNew { // for a single query, a bidirectional search is faster
		moves, err := Path(ctx, start, goal, adjacency)
		return len(moves), err
	}
	hint, err := t.query(ctx, start, goal)
	return hint.Distance, err
}

// BestMove is [Distance] with the first move. Ties go to the smallest disk and then the lowest
// target peg, so the result does not depend on earlier queries.
func BestMove(ctx context.Context, start, goal string, adjacency []uint32) (Hint, error) {
	t, _ := tableCache.getTable(goal, adjacency)
	return t.query(ctx, start, goal)
}

func (t *distanceTable) query(ctx context.Context, start, goal string) (Hint, error) {
	adjacency := t.forward.adjacency
	if err := checkFeasibility(ctx, start, goal, adjacency); err != nil {
		return Hint{}, err
	}
	hint, err := t.queryLocked(ctx, start, goal)
	if !errors.Is(err, ErrBudgetExceeded) || t.forward.exceedsExhaustiveLimit() {
		return hint, err
	}
	// A table takes more memory than a bidirectional search, which has no budget at this disk
	// count.
	moves, err := Path(ctx, start, goal, adjacency)
	if err != nil {
		return Hint{}, err
	}
	return Hint{len(moves), moves[0]}, nil
}

func (t *distanceTable) queryLocked(ctx context.Context, start, goal string) (Hint, error) {
	if err := acquire(ctx, t.lock); err != nil {
		return Hint{}, err
	}
	defer func() { <-t.lock }()
	if t.backward == nil {
		t.backward = newBFS(t.forward.reverse(), t.forward.encode(goal), 0)
		t.recordFrontier()
	}
	t.queryCount++
	from := t.forward.encode(start)
	var buffer [32]positionSet
	nearest, distance := t.findNearest(t.forward.appendSuccessors(buffer[:0], from))
	if nearest != nil {
		return Hint{1 + distance, t.chooseFirstMove(from, nearest)}, nil
	}
	release, err := acquireSearchSlot(ctx, t.forward, t)
	if err != nil {
		return Hint{}, err
	}
	defer release()
	defer func() { tableCache.resize(t, t.backward.estimateBytes()+t.countDistanceBytes()) }()
	return t.search(ctx, from)
}

// search expands the forward or the backward search until the forward frontier meets the table.
func (t *distanceTable) search(ctx context.Context, from positionSet) (Hint, error) {
	forwardSearch := newBFS(t.forward, from, math.MaxInt)
	for len(forwardSearch.frontier()) > 0 && len(t.backward.frontier()) > 0 {
		var err error
		isBackwardBehind := t.backward.work/(1+t.queryCount/16) < t.forwardWork
		if isBackwardBehind && !t.isFull && forwardSearch.depth > 0 {
			err = t.expandBackward(ctx)
		} else {
			before := forwardSearch.work
			err = forwardSearch.expandLayer(ctx, boundedSearchBudget)
			t.forwardWork += forwardSearch.work - before
		}
		if err != nil {
			return Hint{}, err
		}
		nearest, distance := t.findNearest(forwardSearch.frontier())
		if nearest != nil {
			first, err := traceToFirstLayer(ctx, forwardSearch, nearest, t.backward.stateSpace)
			if err != nil {
				return Hint{}, err
			}
			return Hint{forwardSearch.depth + distance, t.chooseFirstMove(from, first)}, nil
		}
	}
	return Hint{}, ErrUnreachable
}

// expandBackward adds a layer to the backward search, or sets isFull.
func (t *distanceTable) expandBackward(ctx context.Context) error {
	b := t.forward.budget()
	b.bytes = boundedSearchBudget.bytes - t.countDistanceBytes()
	err := t.backward.expandLayer(ctx, b)
	t.isFull = errors.Is(err, ErrBudgetExceeded) || t.backward.depth == math.MaxUint16-1
	if err == nil {
		t.recordFrontier()
	}
	if t.isFull {
		return nil
	}
	return err
}

func (t *distanceTable) recordFrontier() {
	for _, s := range t.backward.frontier() {
		c := t.backward.visited.find(s.block)
		if c.tableIndex == 0 {
			t.distances = append(t.distances, make([]uint16, t.forward.blockSize))
			c.tableIndex = uint32(len(t.distances))
		}
		distances := t.distances[c.tableIndex-1]
		for remaining := s.bits; remaining != 0; remaining &= remaining - 1 {
			distances[bits.TrailingZeros64(remaining)] = uint16(t.backward.depth + 1)
		}
	}
}

func (t *distanceTable) countDistanceBytes() int {
	const sliceBytes = 24
	return len(t.distances) * (sliceBytes + 2*int(t.forward.blockSize))
}

// findNearest returns the positions in sets with the lowest distance in the table, and that
// distance. It returns nil if the table has none of them.
func (t *distanceTable) findNearest(sets []positionSet) (nearest []positionSet, distance int) {
	lowest := uint16(math.MaxUint16)
	for _, s := range sets {
		c := t.backward.visited.find(s.block)
		if c == nil || c.tableIndex == 0 {
			continue
		}
		for s.bits &= c.visitedBits; s.bits != 0; s.bits &= s.bits - 1 {
			entry := t.distances[c.tableIndex-1][bits.TrailingZeros64(s.bits)]
			if entry == 0 || entry > lowest {
				continue
			}
			if entry < lowest {
				nearest = nearest[:0]
			}
			lowest = entry
			nearest = append(nearest, s.firstPosition())
		}
	}
	return nearest, int(lowest) - 1
}

// traceToFirstLayer returns every position in layer 1 of a search that leads to one of the frontier
// positions in reached.
func traceToFirstLayer(ctx context.Context, forwardSearch *bfs, reached []positionSet, backward *stateSpace) ([]positionSet, error) {
	for depth := forwardSearch.depth - 1; depth > 0 && ctx.Err() == nil; depth-- {
		before := map[uint64]uint64{}
		for _, s := range reached {
			forwardSearch.neighbours = backward.appendSuccessors(forwardSearch.neighbours[:0], s)
			for _, neighbour := range forwardSearch.neighbours {
				before[neighbour.block] |= neighbour.bits
			}
		}
		reached = reached[:0]
		for _, s := range forwardSearch.getLayer(depth) {
			shared := s.bits & before[s.block]
			if shared != 0 {
				reached = append(reached, positionSet{shared, s.block})
			}
		}
	}
	return reached, ctx.Err()
}

// chooseFirstMove returns the move from a position to one of neighbours, preferring the smallest
// disk and then the lowest target peg.
func (t *distanceTable) chooseFirstMove(from positionSet, neighbours []positionSet) (first tree.Move) {
	for _, s := range neighbours {
		for ; s.bits != 0; s.bits &= s.bits - 1 {
			m := t.forward.findMove(from, s)
			if first.Disk == 0 || cmp.Or(cmp.Compare(m.Disk, first.Disk), cmp.Compare(m.To, first.To)) < 0 {
				first = m
			}
		}
	}
	return first
}
