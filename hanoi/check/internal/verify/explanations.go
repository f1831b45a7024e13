package verify

import (
	"slices"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/check/internal/parse"
	"example.com/towers/hanoi/check/internal/replay"
	"example.com/towers/hanoi/check/internal/token"
	"example.com/towers/hanoi/internal/tree"
)

// isExplained reports whether the current record, which could be a move, is something else.
func (v *Verifier) isExplained(replayedCount int) bool {
	return v.isSubgoal() || v.recursWithMoves() || v.statesPuzzle() || v.isCommentary() || v.announcesMove(replayedCount) || v.describesState()
}

// isSubgoal reports whether the text is about several disks, as in "Move the top 2 disks to B", or is
// the single move of a plan that has such items.
func (v *Verifier) isSubgoal() bool {
	return v.record.IsOutline || parse.NamesSeveralDisks(v.remainder)
}

// recursWithMoves reports whether half of the moves come with such text, as with "A holds 3 2".
func (v *Verifier) recursWithMoves() bool {
	if v.index > v.High || !v.list.IsTrusted {
		return false
	}
	return v.record.IsMove() && v.shapeRecurs() || v.recurs(v.loadRecurrences().wordings.Count(v.loadWording()))
}

// statesPuzzle reports whether a sentence or a call outside the list names the start peg first, the goal
// peg, and no single disk, as in "hanoi(3, A, C, B)".
func (v *Verifier) statesPuzzle() bool {
	const minSentenceWords = 4
	source, isTower := v.puzzle.Start().Tower()
	if v.isInsideList() || !isTower || v.DiskCount == 0 || token.HasRole(v.remainder, token.Disk) {
		return false
	}
	var seen uint32
	pegCount := 0
	for _, peg := range v.mentions.pegs {
		if peg == replay.InvalidPeg {
			continue
		}
		if seen>>peg&1 != 0 || pegCount == 0 && peg != tree.Peg(source) {
			return false
		}
		seen, pegCount = seen|1<<peg, pegCount+1
	}
	namesGoal, wordCount := seen>>v.puzzle.Goal().Peg(1)&1 != 0, v.countDistinctWords()
	return namesGoal && (wordCount >= minSentenceWords || pegCount > 2 && wordCount > 0)
}

// isCommentary reports whether prose after the list's last paragraph names no move, or only one that
// was made and cannot be made now, as in "The hard part was getting disk 3 from A to C".
func (v *Verifier) isCommentary() bool {
	if v.index <= v.High {
		return false
	}
	m, isProse := &v.mentions, v.CountUnknownWords(v.Tokens(v.record)) > 1
	if m.hasDirection {
		return isProse && token.Count(v.Tokens(v.record), func(t token.Token) bool { return t.Role() == token.To }) == 1 && v.namesPastMove()
	}
	return isProse && !v.namesDiskOnOtherPeg() || len(m.disks) == 0 && v.listsEveryPeg()
}

func (v *Verifier) namesPastMove() bool {
	m, position := &v.mentions, v.currentPosition()
	if len(m.pegs) < 2 || len(m.disks) > 0 && m.disks[0] == 0 {
		return false
	}
	move := replay.Move{From: m.pegs[0], To: m.pegs[1]}
	if len(m.disks) > 0 {
		move.Disk = m.disks[0]
	}
	return v.list.madeMoves[move] && position.Top(hanoi.Peg(move.From)) == 0
}

// namesDiskOnOtherPeg reports whether the text has just one disk and one peg, and that disk is elsewhere.
func (v *Verifier) namesDiskOnOtherPeg() bool {
	m := &v.mentions
	if len(m.disks) != 1 || len(m.pegs) != 1 {
		return false
	}
	disk, position := int(m.disks[0]), v.currentPosition()
	return len(v.list.madeMoves) == 0 || disk < 1 || disk > position.Disks() || tree.Peg(position.Peg(disk)) != m.pegs[0]
}

// listsEveryPeg reports whether the text names the pegs in order, as under a picture.
func (v *Verifier) listsEveryPeg() bool {
	for i, peg := range v.mentions.pegs {
		if int(peg) != i {
			return false
		}
	}
	return len(v.mentions.pegs) == v.PegCount
}

// announcesMove reports whether a heading names the next move, or its disk and target.
func (v *Verifier) announcesMove(replayedCount int) bool {
	moves, m := v.board.TentativeMoves(), &v.mentions
	if !v.Clause(v.record).IsHeading || v.record.IsMove() || replayedCount >= len(moves) {
		return false
	}
	next := moves[replayedCount]
	namesPegs := slices.Equal(m.pegs, []tree.Peg{next.From, next.To}) || slices.Equal(m.pegs, []tree.Peg{next.To})
	return namesPegs && !slices.ContainsFunc(m.disks, func(disk int32) bool { return disk != next.Disk })
}

// describesState reports whether a sentence has a verb such as "is", and no peg with a direction, as in
// "Disk 3 is now on C".
func (v *Verifier) describesState() bool {
	return !v.mentions.hasDirection && token.HasKeyword(v.remainder, token.State) && !token.HasMark(v.remainder, "|") && !v.touchesMove()
}
