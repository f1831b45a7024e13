package check

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/towers/hanoi/check/internal/fastpath"
	"example.com/towers/hanoi/check/internal/infer"
	"example.com/towers/hanoi/check/internal/record"
	"example.com/towers/hanoi/check/internal/replay"
	"example.com/towers/hanoi/check/internal/token"
	"example.com/towers/hanoi/check/internal/verify"
)

// A document is one text being checked. It reads the lists in order, and keeps the one to grade.
type document struct {
	*Checker
	ctx context.Context
	clauseQueue
	inferrer infer.Inferrer

	best *list // nil until a list is found
	// One replayer belongs to best, and the other to the list being read.
	replayers [2]replay.Replayer
	// These are reused by each list.
	records    []record.Record
	maskMemory *fastpath.Masks

	followsRecap   bool // text since the last list announces a summary
	hasNUL         bool
	progressOffset int64 // where a legal list last grew
	maxLegalCount  int64 // of any list
	pastLegalCount int64 // of all finished lists
}

func (d *document) reset(ctx context.Context, c *Checker, r io.Reader) {
	*d = document{Checker: c, ctx: ctx, clauseQueue: d.clauseQueue, inferrer: d.inferrer, replayers: d.replayers, records: d.records, maskMemory: d.maskMemory}
	d.in.Reset(r)
	d.sections.Reset(&d.in)
	d.tokenizer.Reset(c.config.Tokens)
	d.inferrer.Reset(c.config)
	d.clear()
}

const binaryReason = "the input is binary, or UTF-16 without a byte-order mark"

// read returns the list to grade.
func (d *document) read() *list {
	const zstdMagic = "\x28\xb5\x2f\xfd"
	switch start := d.in.PeekString(len(zstdMagic)); {
	case d.format != nil:
		return d.readStrictly()
	case strings.HasPrefix(start, zstdMagic):
		return d.newFailedList(Binary, 1, "the input is compressed: decompress it, or give its file a name that ends in .zst")
	case strings.Contains(start[:min(len(start), 2)], "\x00"):
		return d.newFailedList(Binary, 1, binaryReason)
	}
	for hasSection := true; hasSection && d.mayContinue(); {
		if d.sections.IsSkipped() {
			d.skipSection()
		} else {
			d.readSection()
		}
		hasSection = d.mayContinue() && d.sections.Next()
		d.clear()
		d.tokenizer.State = token.State{IsFenced: d.tokenizer.IsFenced}
		if d.best != nil && (d.best.offset < d.sections.MinOffset || d.best.section.Rank() < d.sections.MinRank) {
			d.best = nil
		}
	}
	l := d.best
	switch {
	case l != nil:
	case d.hasNUL:
		l = d.newFailedList(Binary, 1, binaryReason)
	case d.puzzle.Start() == d.puzzle.Goal():
		l = d.newList()
	default:
		l = d.newFailedList(NoMoves, 0, "no moves were found")
	}
	if d.hasStalled() {
		l.fail(UnknownText, d.in.Line, fmt.Sprintf("the text continues for %d MiB without a further legal move", d.maxBytesWithoutProgress>>20))
	} else if d.pastLegalCount > d.maxLegalMoves {
		l.failTooLong()
	}
	return l
}

func (d *document) hasStalled() bool { return d.in.Offset-d.progressOffset > d.maxBytesWithoutProgress }

func (d *document) mayContinue() bool {
	return !d.hasStalled() && d.pastLegalCount <= d.maxLegalMoves && (d.best != nil || !d.hasNUL) && d.ctx.Err() == nil
}

func (d *document) skipSection() {
	for isLast := false; !isLast && d.mayContinue(); {
		var text string
		text, isLast = d.sections.Peek(d.in.Offset, token.LookaheadBytes)
		d.in.Consume(len(text))
	}
}

func (d *document) readSection() {
	for d.mayContinue() && d.peek(0) != nil {
		if d.readUniformList() {
			continue
		}
		sample := d.peekSample(fullSampleSize)
		isComplete := d.isAtEnd && len(sample) == len(d.getQueued())
		proposal, namedList, isFound := d.propose(sample, isComplete)
		if !isFound {
			// The last clauses may be the start of a list, or touch one.
			count := len(sample)
			if !isComplete && namedList == nil {
				count -= min(count/2, 16)
			}
			d.hasNUL = d.hasNUL || d.best == nil && slices.ContainsFunc(sample, func(c token.Clause) bool { return strings.Count(c.Text, "\x00") > 1 })
			d.skipClauses(count)
			if namedList != nil {
				d.selectList(namedList)
			}
			continue
		}
		start := findParagraphStart(sample, proposal.FirstClause)
		d.skipClauses(start)
		if start > len(sample)/2 && !isComplete {
			continue // the sample had too little of the list
		}
		d.selectList(d.readList(proposal, proposal.FirstClause-start))
	}
}

// readUniformList reads the next list if a short sample shows its schema beyond doubt.
func (d *document) readUniformList() bool {
	sample := d.peekSample(shortSampleSize)
	if len(sample) < shortSampleSize || len(sample) > 2*shortSampleSize {
		return false
	}
	p, isFound := d.inferrer.Infer(sample)
	if !isFound || p.IsAmbiguous || !p.HasSeveralDisks || p.LegalCount < shortSampleSize || p.RecordCount > p.LegalCount || len(p.Schema.Examples) > 1 {
		return false
	}
	start := findParagraphStart(sample, p.FirstClause)
	d.skipClauses(start)
	d.selectList(d.readList(p, p.FirstClause-start))
	return true
}

// propose returns the schema of the list in sample. If its pegs have unknown names, it returns a
// failed list instead.
func (d *document) propose(sample []token.Clause, isComplete bool) (proposal infer.Proposal, namedList *list, isFound bool) {
	proposal, isFound = d.inferrer.Infer(sample)
	if isFound && !proposal.IsWeak() && proposal.LegalCount > 1 {
		return proposal, nil, true
	}
	size := 0
	for i := range sample {
		size += len(sample[i].Text)
	}
	// A weak reading may have taken other values for moves.
	names, moveCount := d.config.FindPegNames(d.in.PeekString(0)[:size], isComplete)
	if names != nil && (!isFound || !proposal.IsMarked || proposal.LegalCount < 2 && moveCount > 2*proposal.RecordCount) {
		l := d.newFailedList(NamedPegs, 0, "the pegs have names: add --labels "+strings.Join(names, ",")+", listed in the puzzle's order (this order is a guess)")
		l.pegNames, l.unreadMoveCount, l.isRegular = names, int64(moveCount), true
		return proposal, l, false
	}
	if positions, count := d.inferrer.ProposePositions(sample); count > 0 && (!isFound || count > 2*proposal.RecordCount+1) {
		return positions, nil, true
	}
	return proposal, nil, isFound
}

// findParagraphStart returns the index of the first clause that touches the list at sample[first].
func findParagraphStart(sample []token.Clause, first int) int {
	for ; first > 0; first-- {
		if c := &sample[first-1]; c.Type != token.Plain || len(token.Trim(c.Tokens)) == 0 || c.Tokens[len(c.Tokens)-1].IsPunctuation(":") {
			break
		}
	}
	return first
}

func (d *document) skipClauses(count int) {
	for i := 0; i < count && d.best != nil && !d.followsRecap; i++ {
		d.followsRecap = verify.IsRecap(d.peek(i))
	}
	d.consume(count)
}

// selectList applies the rule that the last list is the answer, unless a marker says otherwise. An
// earlier list never passes in place of a later one that differs.
func (d *document) selectList(l *list) {
	best, followsRecap := d.best, d.followsRecap || l.followsRecap
	d.followsRecap = false
	d.pastLegalCount += l.replayer.LegalMoveCount
	switch {
	case best == nil || l.getRank() > best.getRank() || best.offset < d.sections.TagOffset:
		d.best = l
		return
	case best.failure.fault == UnknownText && l.firstLine <= best.lastLine+1 && !l.replayer.IsSolved():
		best.lastLine = max(best.lastLine, l.lastLine) // l is the rest of best, in another wording
		return
	case l.failure.fault == NamedPegs && best.failure.fault == NamedPegs:
		return
	}
	// A short list is a plan or a summary more often than a new attempt.
	isShort := 2*l.countMoves() <= best.countMoves() && !l.replayer.IsSolved()
	isRestatement := l.failure.fault != NamedPegs && l.replayer.Restates(best.replayer)
	switch {
	case !l.isRegular && !l.replayer.IsSolved() && (best.isRegular || isShort): // a phrase in prose
	case l.getRank() == best.getRank() && !isShort && (l.isRegular || l.replayer.IsSolved() || !best.replayer.IsSolved()):
		d.best = l
	case isRestatement && (isShort && followsRecap || l.replayer.IsSolved()), isShort && l.hasPositions:
	case best.replayer.IsSolved():
		best.fail(UnknownText, l.firstLine, "a later list of moves differs from the one that reaches the goal: mark the answer with <answer>")
	}
}
