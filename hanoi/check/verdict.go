package check

import (
	"fmt"
	"math/big"

	"example.com/towers/hanoi/internal/message"
)

func (l *list) buildResult() Result {
	r := Result{
		Fault: l.failure.fault, Reason: l.failure.reason, Line: l.failure.line, IllegalMove: l.failure.move,
		Moves: l.replayer.LegalMoveCount, Position: l.replayer.Board.Position(),
	}
	l.describeReading(&r)
	switch {
	case l.failure.cause != nil:
		r.Verdict = Illegal
	case r.Fault == CutShort || r.Fault == TooLong:
		r.Verdict = Unfinished
	case r.Fault != "":
		r.Verdict = Unreadable
	case r.Position != l.puzzle.Goal():
		r.Verdict, r.Fault, r.Reason = Unfinished, EndsEarly, "the list ends before the goal"
	default:
		r.Verdict = Solved
	}
	if r.Verdict == Unreadable { // it is not worth a search
		r.Shortest, _ = l.puzzle.KnownDistance(l.puzzle.Start())
	} else {
		r.Shortest = l.replayer.ComputeDistance(l.puzzle.Start())
	}
	switch r.Verdict {
	case Illegal, Unfinished:
		l.diagnose(&r)
	case Solved:
		l.compareWithShortest(&r)
	}
	if l.options.Trace {
		r.Trace = l.completeTrace()
	}
	r.setErr(l.failure.cause)
	return r
}

func (l *list) compareWithShortest(r *Result) {
	switch {
	case r.Shortest == nil:
		r.Reason = "the shortest length is unknown"
	case r.Shortest.Cmp(big.NewInt(r.Moves)) < 0:
		r.Fault, r.Reason = NotShortest, "the shortest solution has "+message.FormatCount(r.Shortest, "move")
		r.Detour = (*Detour)(l.replayer.FindDetour())
	default:
		r.Verdict = Optimal
	}
}

func (l *list) describeReading(r *Result) {
	r.Section, r.FirstLine, r.LastLine = l.section, l.firstLine, l.lastLine
	r.SkippedLines = max(l.in.NonBlankLines-l.gradedLines, 0)
	if r.Fault == NamedPegs {
		r.PegNames = l.pegNames
	}
	if l.firstLine > 0 {
		r.Form, r.PegNames, r.Pegs, r.DisksFromZero = l.form, l.pegNames, l.pegDescription, l.firstDisk == 0
	}
}

// diagnose adds the likely cause of a failure, and the distance from the goal.
func (l *list) diagnose(r *Result) {
	mistake, reason := l.findMistake(r)
	r.Mistake = mistake
	switch {
	case mistake != "" && r.Fault == EndsEarly:
		r.Reason = reason
	case mistake != "":
		r.Reason += "; " + reason
	}
	r.Remaining = l.replayer.ComputeDistance(r.Position)
	r.Detour = (*Detour)(l.replayer.FindDetour())
	if r.Verdict == Unfinished && r.Remaining != nil && r.Remaining.Sign() > 0 {
		r.Reason += "; " + message.FormatCount(r.Remaining, "move") + " would remain"
	}
}

func (l *list) findMistake(r *Result) (mistake Fault, reason string) {
	isComplete := r.Fault == EndsEarly || r.Verdict == Illegal && !l.hasPositions
	if !isComplete {
		return "", ""
	}
	if diskCount := l.replayer.InferDiskCount(); diskCount > 0 {
		return OtherDisks, fmt.Sprintf("the list is a solution for N = %d, not %d", diskCount, r.Position.Disks())
	}
	if r.Verdict == Illegal && l.replayer.HasReversedMoves() {
		return Swapped, "source and target are swapped throughout"
	}
	if r.Verdict == Illegal && l.replayer.HasReversedDisks() {
		return ReversedDisks, "the disks are numbered from the largest, but disk 1 must be the smallest"
	}
	if peg, isWrong := l.replayer.FindWrongGoalPeg(); isWrong && r.Fault == EndsEarly {
		goal, _ := l.puzzle.Goal().Tower()
		return WrongGoal, fmt.Sprintf("the tower ends on the wrong peg, %s instead of %s", l.formatPeg(int(peg)), l.formatPeg(int(goal)))
	}
	return "", ""
}
