package tables

import (
	"math/big"
	"math/bits"
	"math/rand/v2"
	"testing"
)

func TestMoveAgainstTheFormula(t *testing.T) {
	t.Parallel()
	for k := uint(1); k < 1<<Cap; k++ {
		disk, from, to := Move(k)
		if disk != bits.TrailingZeros(k)+1 || uint(from) != k&(k-1)%3 || uint(to) != (k|(k-1)+1)%3 {
			t.Fatalf("move %d is disk %d from %d to %d", k, disk, from, to)
		}
	}
	size := len(sources) * 8
	if size > 3<<Cap {
		t.Errorf("the table takes %d bits, over 3 a move", size)
	}
}

// computePositionByCounting counts how often each disk has moved round its circle.
func computePositionByCounting(k uint64, start uint8) (on1, on2 uint64) {
	for i := range uint(64) {
		moved := new(big.Int).Lsh(big.NewInt(1), i)
		moved.Add(moved, new(big.Int).SetUint64(k)).Rsh(moved, i+1)
		peg := (uint64(start) + moved.Uint64()%3*uint64(2-i%2)) % 3
		on1 |= peg & 1 << i
		on2 |= peg >> 1 << i
	}
	return on1, on2
}

func TestPositionAgainstCounting(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	for i := range uint64(768) {
		for _, k := range []uint64{i, ^i, random.Uint64()} {
			start := uint8(i % 3)
			if k == i {
				start = 0 // these visit every entry
			}
			on1, on2 := Position(k, start)
			expected1, expected2 := computePositionByCounting(k, start)
			if on1 != expected1 || on2 != expected2 {
				t.Fatalf("position %d from peg %d is %x %x, expected %x %x", k, start, on1, on2, expected1, expected2)
			}
		}
	}
}
