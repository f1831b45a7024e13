package replay

import (
	"context"
	"errors"
	"math/big"

	"example.com/towers/hanoi"
)

// ComputeDistances returns the distance to the goal after each of moves, which must be legal from
// the start. An unknown distance is nil.
//
// A move reduces the distance by at most one. If it falls by k over k moves, it is therefore known
// after each of them, and only the other intervals are bisected.
func (p *Puzzle) ComputeDistances(ctx context.Context, moves []Move) []*big.Int {
	var board Board
	board.SetPosition(p, p.Start())
	distances, storage := make([]*big.Int, len(moves)+1), make([]big.Int, len(moves)+1)
	appliedCount, maySearch := 0, true
	compute := func(index int) {
		if index > appliedCount {
			board.apply(moves[appliedCount:index])
		} else {
			board.undo(moves[index:appliedCount])
		}
		appliedCount = index
		if !maySearch {
			distances[index], _ = p.KnownDistance(board.Position())
			return
		}
		var err error
		distances[index], err = p.Distance(ctx, board.Position())
		maySearch = err == nil || errors.Is(err, hanoi.ErrUnreachable) // each failure can take seconds
	}
	var fill func(low, high int)
	fill = func(low, high int) {
		if high-low < 2 {
			return
		}
		if distances[low] != nil && distances[high] != nil && new(big.Int).Sub(distances[low], distances[high]).Cmp(big.NewInt(int64(high-low))) == 0 {
			one := big.NewInt(1)
			for i := low + 1; i < high; i++ {
				distances[i] = storage[i].Sub(distances[i-1], one)
			}
			return
		}
		middle := (low + high) / 2
		compute(middle)
		fill(low, middle)
		fill(middle, high)
	}
	compute(0)
	compute(len(moves))
	fill(0, len(moves))
	return distances[1:]
}
