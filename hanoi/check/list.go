package check

import (
	"fmt"

	"example.com/towers/hanoi/check/internal/replay"
	"example.com/towers/hanoi/check/internal/section"
	"example.com/towers/hanoi/internal/message"
)

// A list is one attempt at the puzzle: its replay, and what the report says about its text.
type list struct {
	*document
	replayer *replay.Replayer
	failure  failure
	trace    []tracedMove

	offset                 int64
	section                section.Section
	isFenced, hasPositions bool
	firstLine, lastLine    int64
	gradedLines            int64
	form, pegDescription   string
	pegNames               []string
	firstDisk              int

	// These are for choosing among lists.
	isRegular       bool // two consecutive records have the same shape
	followsRecap    bool
	unreadMoveCount int64 // of a list whose pegs have unknown names
}

// A failure is the first thing that went wrong.
type failure struct {
	fault  Fault
	cause  error // of an illegal move
	line   int64
	reason string
}

func (d *document) newList() *list {
	l := &list{document: d, replayer: &d.replayers[0], offset: d.in.Offset, section: d.sections.Section, firstDisk: 1}
	if d.best != nil && d.best.replayer == l.replayer {
		l.replayer = &d.replayers[1]
	}
	l.replayer.Reset(d.ctx, d.puzzle)
	return l
}

func (d *document) newFailedList(fault Fault, line int64, reason string) *list {
	l := d.newList()
	l.fail(fault, line, reason)
	return l
}

// getRank orders lists by their markers. Positions usually illustrate a list of moves.
func (l *list) getRank() int {
	if l.hasPositions {
		return 2 * l.section.Rank()
	}
	return 2*l.section.Rank() + 1
}

func (l *list) countMoves() int64 { return l.replayer.TotalMoveCount + l.unreadMoveCount }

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
	if err := l.replayer.Apply(m, l.firstDisk); err != nil {
		l.failIllegal(err, line, describe())
	} else {
		l.addToTrace(m, line)
	}
	l.recordProgress()
}

func (l *list) failIllegal(err error, line int64, description string) {
	l.fail(findFault(err), line, fmt.Sprintf("move %d%s: %v", l.replayer.LegalMoveCount+1, description, err))
	l.failure.cause = err
}

// recordProgress counts a legal move as progress unless short lists keep restarting.
func (l *list) recordProgress() {
	const minLongList = 1 << 16
	if count := l.replayer.LegalMoveCount; !l.replayer.IsStopped && (count > l.maxLegalCount || count > minLongList) {
		l.maxLegalCount, l.progressOffset = count, l.in.Offset
	}
}

func (l *list) mayRead() bool {
	return l.mayContinue() && l.pastLegalCount+l.replayer.LegalMoveCount <= l.maxLegalMoves
}

func (l *list) formatPeg(peg int) string {
	if l.pegDescription == "labels" {
		return message.Quote(l.pegNames[peg])
	}
	return l.pegNames[peg]
}
