package replay

import (
	"math/bits"

	"example.com/towers/hanoi"
)

// isCorrectAfter reports whether the list is correct once transform is applied to each move. Of a
// long list it checks only the retained prefix, which must include the illegal move.
func (r *Replayer) isCorrectAfter(transform func(Move) Move) bool {
	var board Board
	board.SetPosition(r.puzzle, r.puzzle.Start())
	moves, isComplete := r.listInitialMoves()
	for _, m := range moves {
		if !board.ApplyTentatively(transform(m)) {
			return false
		}
	}
	return isComplete && board.IsAtGoal() || !isComplete && r.LegalMoveCount < int64(len(moves))
}

// HasReversedMoves reports whether the list is correct with each source and target exchanged.
func (r *Replayer) HasReversedMoves() bool {
	return r.isCorrectAfter(func(m Move) Move { return Move{Disk: m.Disk, From: m.To, To: m.From} })
}

// HasReversedDisks reports whether the list is correct with its disks numbered from the largest,
// starting at 1 or at 0.
func (r *Replayer) HasReversedDisks() bool {
	diskCount := int32(r.puzzle.Start().Disks())
	isCorrectFrom := func(largest int32) bool {
		return r.isCorrectAfter(func(m Move) Move {
			if m.Disk != 0 {
				m.Disk = diskCount + largest - max(m.Disk, 0) // disk 0 is stored as InvalidDisk
			}
			return m
		})
	}
	return isCorrectFrom(1) || isCorrectFrom(0)
}

// InferDiskCount returns the other number of disks for which the list is correct, or 0.
func (r *Replayer) InferDiskCount() int {
	from, isStartTower := r.puzzle.Start().Tower()
	to, isGoalTower := r.puzzle.Goal().Tower()
	if !isStartTower || !isGoalTower {
		return 0
	}
	moves, isComplete := r.listInitialMoves()
	diskCount := 0
	for _, m := range moves {
		if hanoi.Peg(m.To) == to {
			diskCount++
		} else if hanoi.Peg(m.From) == to {
			diskCount--
		}
	}
	if !isComplete { // only the classic solution is recognizable by its length
		if diskCount = bits.Len64(uint64(r.TotalMoveCount)); r.TotalMoveCount != 1<<diskCount-1 {
			return 0
		}
	}
	start, err := hanoi.Stacked(diskCount, r.puzzle.Start().Pegs(), from)
	if err != nil || diskCount == r.puzzle.Start().Disks() {
		return 0
	}
	var board Board
	board.SetPosition(r.puzzle, start)
	if board.apply(moves) < len(moves) { // otherwise all diskCount disks have arrived
		return 0
	}
	return diskCount
}

// FindWrongGoalPeg returns the peg to which the list moves the tower, if that is not the goal's.
func (r *Replayer) FindWrongGoalPeg() (hanoi.Peg, bool) {
	position := r.Board.Position()
	peg, isTower := position.Tower()
	_, isGoalTower := r.puzzle.Goal().Tower()
	return peg, isTower && isGoalTower && position != r.puzzle.Goal() && position != r.puzzle.Start()
}
