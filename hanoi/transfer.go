package hanoi

import (
	"iter"

	"example.com/towers/hanoi/internal/tree"
)

// A Transfer is a run of moves that takes a stack of consecutive disks from
// one peg to another. A single move is a transfer of one disk. Every solution is
// made of transfers, and equal ones have equal moves, so a printer can render
// each once. [Solution.Transfers] yields them. The zero Transfer has no moves.
type Transfer tree.Transfer

// Len returns the number of moves.
func (t Transfer) Len() int { return int(tree.Transfer(t).Len()) }

// Moves yields the moves in order, decoded from the move table.
func (t Transfer) Moves() iter.Seq[Move] {
	return func(yield func(Move) bool) {
		for m := range tree.Transfer(t).Moves() {
			if !yield(toPublicMove(m)) {
				return
			}
		}
	}
}

func toPublicMove(m tree.Move) Move { return Move{int(m.Disk), Peg(m.From), Peg(m.To)} }
