package hanoi

import (
	"fmt"
	"strconv"
)

// The largest puzzle has 1,000,000 disks and 26 pegs.
const (
	MaxDisks = 1_000_000
	MaxPegs  = 26
)

// A Peg is a peg's index, from 0.
type Peg uint8

// The pegs of the classic puzzle. Further ones are Peg(3) and up.
const (
	A Peg = iota
	B
	C
)

// String returns the peg's letter.
func (p Peg) String() string {
	if p >= MaxPegs {
		return "Peg(" + strconv.Itoa(int(p)) + ")"
	}
	return "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[p : p+1]
}

// A Move takes a disk from the top of one peg to the top of another. Disk is 0 if it is
// unspecified, and the zero Move is no legal move.
type Move struct {
	Disk     int
	From, To Peg
}

// Reverse returns the move that undoes m.
func (m Move) Reverse() Move { return Move{m.Disk, m.To, m.From} }

// String describes the move, as in "disk 1 from A to C", or "from A to C" if Disk is 0.
func (m Move) String() string {
	pegs := "from " + m.From.String() + " to " + m.To.String()
	if m.Disk == 0 {
		return pegs
	}
	return "disk " + strconv.Itoa(m.Disk) + " " + pegs
}

// checkPuzzle returns an error if disks or pegs is out of range, or if a peg in used does not
// exist.
func checkPuzzle(disks, pegs int, used ...Peg) error {
	if disks < 0 || disks > MaxDisks {
		return fmt.Errorf("the number of disks must be from 0 to %d, not %d", MaxDisks, disks)
	}
	if pegs < 3 || pegs > MaxPegs {
		return fmt.Errorf("the number of pegs must be from 3 to %d, not %d", MaxPegs, pegs)
	}
	for _, peg := range used {
		if int(peg) >= pegs {
			return fmt.Errorf("%w: %v is after the last peg, %v", ErrNoSuchPeg, peg, Peg(pegs-1))
		}
	}
	return nil
}
