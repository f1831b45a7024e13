package tree

import (
	"iter"
	"math"
	"math/big"
)

// Walk traverses t depth first, in move order. If enter returns true for a transfer, Walk visits
// its parts and then calls leave.
func (t Transfer) Walk(enter func(Transfer) bool, leave func(Transfer)) {
	type visit struct {
		Transfer
		next int // part
	}
	var entered []visit
	for {
		if enter(t) {
			entered = append(entered, visit{Transfer: t})
		}
		for len(entered) > 0 && entered[len(entered)-1].next == entered[len(entered)-1].PartCount() {
			leave(entered[len(entered)-1].Transfer)
			entered = entered[:len(entered)-1]
		}
		if len(entered) == 0 {
			return
		}
		parent := &entered[len(entered)-1]
		t = parent.Part(parent.next)
		parent.next++
	}
}

// transferType matches every type that is defined as Transfer, such as hanoi.Transfer.
type transferType interface {
	~struct {
		ClassicTransfer
		Free uint32
		Node *Node
	}
}

// LimitMoves yields the first moves of transfers.
func LimitMoves[T transferType](transfers iter.Seq[T], moves uint64) iter.Seq[Transfer] {
	return func(yield func(Transfer) bool) {
		remaining := moves
		for next := range transfers {
			t := Transfer(next)
			if t.Len() >= remaining {
				t.Prefix(remaining, yield)
				return
			}
			remaining -= t.Len()
			if !yield(t) {
				return
			}
		}
	}
}

// SaturateInt64 returns min(n, math.MaxInt64). No run can write 2^63 moves or bytes, so larger
// counts are equivalent to that one.
func SaturateInt64(n *big.Int) int64 {
	if n.IsInt64() {
		return n.Int64()
	}
	return math.MaxInt64
}
