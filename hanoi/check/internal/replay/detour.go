package replay

import (
	"math/big"
	"sort"

	"example.com/towers/hanoi"
)

// A Detour is the first move that is on no shortest path, and an optimal alternative.
type Detour struct {
	Number       int64
	Made, Better hanoi.Move
}

// A history retains a bounded number of moves. recentMoves starts at the first move. Whenever it
// is full it is flushed, and the first flush saves it as initialMoves.
type history struct {
	recentMoves, initialMoves []Move
	// The move count and the position before recentMoves, while the list is on a shortest path.
	recentOffset   int64
	recentPosition hanoi.Position
	hasDeviated    bool // before recentMoves
	detour         *Detour
}

// flushHistoryIfFull keeps enough moves to amortize the distance computation of each flush.
func (r *Replayer) flushHistoryIfFull() {
	const minCapacity = 1 << 16
	if len(r.recentMoves) < minCapacity || len(r.recentMoves) < 2*len(r.Board.diskBelow) {
		return
	}
	isOptimal := false
	if !r.IsStopped && !r.hasDeviated {
		isOptimal, _ = r.isOnShortestPath(r.Board.Position(), r.LegalMoveCount)
	}
	r.flushHistory(isOptimal)
}

func (r *Replayer) flushHistory(isOptimal bool) {
	if r.initialMoves == nil {
		r.initialMoves = append([]Move{}, r.recentMoves...)
	}
	if isOptimal {
		r.recentOffset, r.recentPosition = r.LegalMoveCount, r.Board.Position()
	} else if !r.hasDeviated {
		r.detour, r.hasDeviated = r.FindDetour(), true
	}
	r.recentMoves = r.recentMoves[:0]
}

// isOnShortestPath reports whether a position that took moveCount moves is on a shortest path from
// the start, and whether that is known.
func (r *Replayer) isOnShortestPath(p hanoi.Position, moveCount int64) (isOptimal, isKnown bool) {
	shortest, total := r.ComputeDistance(r.puzzle.Start()), big.NewInt(moveCount)
	if shortest == nil || total.Cmp(shortest) > 0 {
		return false, shortest != nil
	}
	remaining := r.ComputeDistance(p)
	return remaining != nil && total.Add(total, remaining).Cmp(shortest) == 0, remaining != nil
}

// FindDetour returns nil if the legal moves are optimal, or if distances are unknown. A list that
// has left every shortest path never returns to one, so binary search finds the move.
func (r *Replayer) FindDetour() *Detour {
	if r.hasDeviated {
		return r.detour
	}
	legal := r.recentMoves[:r.LegalMoveCount-r.recentOffset]
	var board Board
	getPositionAfter := func(moveCount int) hanoi.Position {
		board.SetPosition(r.puzzle, r.recentPosition)
		board.apply(legal[:moveCount])
		return board.Position()
	}
	areKnown := true
	hasDeviatedAt := func(i int) bool {
		if !areKnown { // every further search could take as long to fail
			return true
		}
		var isOptimal bool
		isOptimal, areKnown = r.isOnShortestPath(getPositionAfter(i+1), r.recentOffset+int64(i)+1)
		return !isOptimal
	}
	// Most puzzles have one shortest solution, so the first move that differs from it is the likeliest.
	i := r.countSolutionMoves(legal)
	if i < len(legal) && !hasDeviatedAt(i) {
		if !hasDeviatedAt(len(legal) - 1) {
			return nil
		}
		i += sort.Search(len(legal)-1-i, func(offset int) bool { return hasDeviatedAt(i + offset) })
	}
	if i == len(legal) || !areKnown {
		return nil
	}
	better, _, _ := r.puzzle.BestMove(r.ctx, getPositionAfter(i)) // the zero Move means that none is known
	return &Detour{r.recentOffset + int64(i) + 1, ToPublicMove(board.Complete(legal[i])), better}
}

// countSolutionMoves returns how many of the list's first moves are those of a shortest solution that is
// known without a search.
func (r *Replayer) countSolutionMoves(legal []Move) (count int) {
	if _, err := r.puzzle.KnownDistance(r.puzzle.Start()); err != nil || r.recentOffset > 0 {
		return 0
	}
	s, err := r.puzzle.Solution(r.ctx)
	if err != nil {
		return 0
	}
	for m := range s.Moves() {
		if count == len(legal) || hanoi.Peg(legal[count].From) != m.From || hanoi.Peg(legal[count].To) != m.To {
			break
		}
		count++
	}
	return count
}

// listInitialMoves returns the retained prefix of the list, and whether it is the whole list.
func (r *Replayer) listInitialMoves() (moves []Move, isComplete bool) {
	moves = r.recentMoves
	if r.initialMoves != nil {
		moves = r.initialMoves
	}
	return moves, int64(len(moves)) == r.TotalMoveCount
}
