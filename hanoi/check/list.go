package check

import (
	"fmt"
	"strings"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/check/internal/fastpath"
	"example.com/towers/hanoi/check/internal/grade"
	"example.com/towers/hanoi/check/internal/input"
	"example.com/towers/hanoi/check/internal/replay"
	"example.com/towers/hanoi/internal/message"
)

// A list is the replay of some moves, and what the report says about their text.
type list struct {
	*document
	replayer *replay.Replayer
	failure  failure
	trace    []tracedMove

	section              Section
	hasPositions         bool
	firstLine, lastLine  int64
	gradedLines          int64
	form, pegDescription string
	pegNames             []string
	firstDisk            int
}

// A failure is the first thing that went wrong.
type failure struct {
	fault  Fault
	line   int64
	reason string
	// These are set for an illegal move. move is nil if it has a peg that does not exist.
	cause error
	move  *hanoi.Move
}

func (d *document) newList(r *replay.Replayer) *list {
	r.Reset(d.ctx, d.puzzle)
	return &list{document: d, replayer: r, firstDisk: 1}
}

func (d *document) newFailedList(fault Fault, line int64, reason string) *list {
	l := d.newList(&d.replayer)
	l.fail(fault, line, reason)
	return l
}

// fail stops the replay, unless the list has already failed.
func (l *list) fail(fault Fault, line int64, reason string) {
	if l.failure.fault == "" {
		l.failure = failure{fault: fault, line: line, reason: reason}
		l.replayer.IsStopped = true
	}
}

func (l *list) failTooLong() {
	l.fail(TooLong, l.lastLine, fmt.Sprintf("the text has more than the limit of %d moves", l.maxLegalMoves))
}

// applyMove replays a move. If it is illegal, describe gives its text for the report.
func (l *list) applyMove(m replay.Move, line int64, describe func() string) {
	err := l.replayer.Apply(m, l.firstDisk)
	if err == nil {
		l.addToTrace(m, line)
		return
	}
	l.failIllegal(err, line, describe())
	if m = l.replayer.Board.Complete(m); int(max(m.From, m.To)) < l.puzzle.Start().Pegs() {
		l.failure.move = new(replay.ToPublicMove(m))
		l.failure.move.Disk = max(l.failure.move.Disk, 0)
	}
}

func (l *list) failIllegal(err error, line int64, description string) {
	l.fail(findFault(err), line, fmt.Sprintf("move %d%s: %v", l.replayer.LegalMoveCount+1, description, err))
	l.failure.cause = err
}

// replayPart replays the moves of part up to its problem. Later moves are only counted.
func (l *list) replayPart(part *grade.Part) {
	for k := part.Start; k < part.End; k++ {
		if part.Problem.Kind != grade.NoProblem && part.Problem.Kind != grade.LateStart && k-part.Start == part.Problem.MoveCount {
			l.failAt(part.Problem)
		}
		m, line := part.Resolve(k), part.Line(k)
		if line > l.lastLine {
			l.gradedLines += int64(part.Clause(part.Move(k)).LineCount)
		}
		if l.lastLine = line; m.To == replay.InvalidPeg && !l.replayer.IsStopped && part.FindPositionError(k) != nil {
			l.failIllegal(part.FindPositionError(k), line, "")
		}
		l.applyMove(m, line, func() string { return l.describeMove(part, k) })
	}
	if part.Problem.Kind == grade.LateStart && l.failure.cause != nil {
		l.failure = failure{}
	}
	l.failAt(part.Problem)
}

const endsInsideMove = "the list ends inside a move"

// failAt fails the list if p is a problem.
func (l *list) failAt(p grade.Problem) {
	switch p.Kind {
	case grade.Unexplained:
		advice := "mark the list with <answer>, or give its notation with --pattern"
		if l.options.Pattern != "" {
			advice = "mark the list with <answer>, or correct --pattern"
		}
		l.fail(UnknownText, p.Line, message.Quote(p.Text)+" looks like a move but cannot be understood: "+advice)
	case grade.AfterSolution:
		l.fail(UnknownText, p.Line, message.Quote(p.Text)+" follows a list that reaches the goal: mark the final list with <answer>")
	case grade.LateStart:
		l.fail(UnknownText, p.Line, message.Quote(p.Text)+" may start another list, after a long one that fails: mark the final list with <answer>")
	case grade.Ellipsis:
		l.fail(CutShort, p.Line, "the list is cut short by an ellipsis")
	case grade.TruncatedMove:
		l.fail(CutShort, p.Line, endsInsideMove)
	}
}

// describeMove returns the fields of move k as the list writes them.
func (l *list) describeMove(part *grade.Part, k int) string {
	record := part.Move(k)
	m := l.replayer.Board.Complete(part.Resolve(k))
	getText := func(i int) string {
		return strings.Trim(message.Quote(part.Text.Slice(part.Tokens(record)[i:i+1])), `"`)
	}
	formatPeg := func(i int, peg uint8) string {
		if peg == replay.InvalidPeg || i >= 0 && l.pegDescription == "names" {
			return getText(i)
		}
		return l.formatPeg(int(peg))
	}
	description := ","
	if part.IsDerived(k) {
		description += fmt.Sprint(" disk ", m.Disk)
	} else if record.Disk() >= 0 {
		description += " disk " + getText(record.Disk())
	}
	if position := l.replayer.Board.Position(); !record.HasSource() && m.Disk > 0 && int(m.Disk) <= position.Disks() {
		m.From = uint8(position.Peg(int(m.Disk)))
	}
	if m.From != replay.UnspecifiedPeg {
		description += " from " + formatPeg(record.Source(), m.From)
	}
	return description + " to " + formatPeg(record.Target(), m.To)
}

// describePlainMove is describeMove for a move between pegs that exist.
func (l *list) describePlainMove(m replay.Move) string {
	pegs := fmt.Sprintf("from %s to %s", l.formatPeg(int(m.From)), l.formatPeg(int(m.To)))
	if m.Disk == 0 {
		return ", " + pegs
	}
	return fmt.Sprintf(", disk %d %s", m.Disk, pegs)
}

func (l *list) formatPeg(peg int) string {
	if l.pegDescription == "labels" {
		return message.Quote(l.pegNames[peg])
	}
	return l.pegNames[peg]
}

// recordProgress counts the legal moves since the list had previousCount.
func (l *list) recordProgress(previousCount int64) {
	if count := l.replayer.LegalMoveCount; count > previousCount {
		l.legalCount, l.progressOffset = l.legalCount+count-previousCount, l.in.Offset
	}
}

// replayMatchingLines applies masks to the buffered text, which it extends to minBytes.
func (l *list) replayMatchingLines(in *input.Buffer, masks *fastpath.Masks, minBytes int) fastpath.Run {
	if !l.isTracing() {
		return masks.ReplayMatchingLines(in.Peek(minBytes), l.replayer, nil)
	}
	return masks.ReplayMatchingLines(in.Peek(minBytes), l.replayer, func(m replay.Move, newlines int64) { l.addToTrace(m, in.Line+newlines) })
}

// accountForRun consumes the text of a run, and counts its lines.
func (l *list) accountForRun(in *input.Buffer, run fastpath.Run) {
	if run.LineCount == 0 {
		return
	}
	if l.gradedLines += run.LineCount; in.Line == l.lastLine {
		l.gradedLines--
	}
	in.Discard(run.Size)
	in.CountLines(run.Newlines, run.LineCount, run.EndsLine)
	if l.lastLine = in.Line; run.EndsLine {
		l.lastLine--
	}
}
