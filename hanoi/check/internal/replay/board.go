package replay

import (
	"math"
	"slices"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/check/internal/buffer"
	"example.com/towers/hanoi/internal/tree"
)

// A Move is a move as a list states it. Its Disk is 0 if the list names none, and its pegs may be
// UnspecifiedPeg or InvalidPeg.
type Move = tree.Move

// Values in a [Move] that the puzzle lacks.
const (
	UnspecifiedPeg tree.Peg = pegSlots - 2
	InvalidPeg     tree.Peg = pegSlots - 1
	InvalidDisk             = -1
)

// pegSlots covers every peg and those two values. A power of two eliminates bounds checks.
const pegSlots = 32

// bottomSentinel is below every stack, and larger than any disk.
const bottomSentinel = math.MaxInt32

// ToPublicMove converts m to the type of package hanoi.
func ToPublicMove(m Move) hanoi.Move {
	return hanoi.Move{Disk: int(m.Disk), From: hanoi.Peg(m.From), To: hanoi.Peg(m.To)}
}

// A Board applies moves in constant time for any number of disks: each peg is a linked list from
// its top disk down.
type Board struct {
	puzzle    *Puzzle
	top       [pegSlots]int32
	diskBelow []int32 // by disk
	undoLog   []Move
}

// SetPosition puts b in a position of p, and reuses its memory.
func (b *Board) SetPosition(p *Puzzle, position hanoi.Position) {
	*b = Board{puzzle: p, diskBelow: append(b.diskBelow[:0], make([]int32, position.Disks()+1)...), undoLog: b.undoLog[:0]}
	for peg := range position.Pegs() {
		b.top[peg] = bottomSentinel
	}
	for disk := position.Disks(); disk > 0; disk-- {
		top := &b.top[position.Peg(disk)]
		b.diskBelow[disk], *top = *top, int32(disk)
	}
}

// apply makes moves up to the first illegal one, and returns their number.
func (b *Board) apply(moves []Move) int {
	diskBelow, adjacency := b.diskBelow, &b.puzzle.adjacency
	for i, m := range moves {
		from, to := &b.top[m.From%pegSlots], &b.top[m.To%pegSlots]
		disk := *from
		// This comparison also rejects an empty source, and a move to the same peg.
		if disk >= *to {
			return i
		}
		isAllowed := adjacency[m.From%pegSlots]>>(m.To%pegSlots)&1 != 0
		if !isAllowed || m.Disk != 0 && m.Disk != disk {
			return i
		}
		*from, diskBelow[disk], *to = diskBelow[disk], *to, disk
	}
	return len(moves)
}

func (b *Board) undo(moves []Move) {
	for _, m := range slices.Backward(moves) {
		from, to := &b.top[m.From], &b.top[m.To]
		disk := *to
		*to, b.diskBelow[disk], *from = b.diskBelow[disk], *from, disk
	}
}

// Complete returns m with an unspecified source or disk filled in, if the board determines it.
func (b *Board) Complete(m Move) Move {
	if m.From == UnspecifiedPeg {
		if peg := slices.Index(b.top[:], m.Disk); peg >= 0 {
			m.From = tree.Peg(peg)
		}
	} else if disk := b.top[m.From]; m.Disk == 0 && disk != bottomSentinel {
		m.Disk = disk
	}
	return m
}

// ApplyTentatively makes a move that Rollback undoes, and reports whether it is legal.
func (b *Board) ApplyTentatively(m Move) bool {
	moves := [1]Move{b.Complete(m)}
	if b.apply(moves[:]) == 0 {
		return false
	}
	b.undoLog = append(b.undoLog, moves[0])
	return true
}

// Rollback undoes all tentative moves. Its cost is independent of the disk count.
func (b *Board) Rollback() {
	b.undo(b.undoLog)
	b.undoLog = b.undoLog[:0]
}

// ReserveTentative undoes all tentative moves, and prepares for up to moveCount.
func (b *Board) ReserveTentative(moveCount int) {
	b.Rollback()
	b.undoLog = buffer.Reset(b.undoLog, moveCount)
}

// TentativeMoves returns the moves that Rollback would undo, with all their fields.
func (b *Board) TentativeMoves() []Move { return b.undoLog }

// IsAtStart reports whether the board shows the puzzle's start.
func (b *Board) IsAtStart() bool { return b.equals(&b.puzzle.start) }

func (b *Board) equals(other *Board) bool {
	return b.top == other.top && slices.Equal(b.diskBelow, other.diskBelow)
}

// IsAtGoal reports whether the board shows the puzzle's goal.
func (b *Board) IsAtGoal() bool { return b.equals(&b.puzzle.goal) }

// Position returns the position that the board shows.
func (b *Board) Position() hanoi.Position {
	pegOf, pegCount := make([]hanoi.Peg, len(b.diskBelow)-1), b.puzzle.Start().Pegs()
	for peg, disk := range b.top[:pegCount] {
		for ; disk != bottomSentinel; disk = b.diskBelow[disk] {
			pegOf[disk-1] = hanoi.Peg(peg)
		}
	}
	position, _ := hanoi.NewPosition(pegCount, pegOf...) // it came from a valid position
	return position
}
