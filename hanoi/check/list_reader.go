package check

import (
	"fmt"
	"strings"

	"example.com/towers/hanoi/check/internal/infer"
	"example.com/towers/hanoi/check/internal/record"
	"example.com/towers/hanoi/check/internal/replay"
	"example.com/towers/hanoi/check/internal/token"
	"example.com/towers/hanoi/check/internal/verify"
	"example.com/towers/hanoi/internal/message"
)

// A listReader reads the records of one list by its schema.
type listReader struct {
	*list
	verifier verify.Verifier
	fastPath

	parsedClause      *token.Token // the first token of the clause whose records are cached
	previousShape     token.Shape
	isPreviousHeading bool
	followsGap        bool   // other text or a blank line preceded the previous record
	blankGap          string // that gap, if it is only a few blank lines
	isClosed          bool   // a bracket has closed the list

	provisionalCount int64
	firstProvisional excerpt
	firstAside       excerpt // a record in parentheses after another, which may only be a remark
}

// readList reads the list whose first record is in clause first. The clauses before it touch it.
func (d *document) readList(proposal infer.Proposal, first int) *list {
	schema, l := proposal.Schema, d.newList()
	l.pegNames, l.pegDescription, l.firstDisk, l.hasPositions = schema.Naming.Names, schema.Naming.Description, schema.FirstDisk, schema.HasPositions
	r := listReader{list: l, verifier: verify.Verifier{Puzzle: d.config.Facts, Schema: schema, Replayer: l.replayer}}
	if r.isBanner(first) {
		d.consume(first + 1)
		first = 0
	}
	if proposal.IsAmbiguous {
		l.fail(AmbiguousPegs, d.getLine(first, 0), "the pegs could count from 0 or from 1: say which with --labels")
	}
	for i := range first + 1 {
		l.followsRecap = l.followsRecap || d.best != nil && verify.IsRecap(d.peek(i))
	}
	r.checkText(first, false)
	d.consume(first)
	for r.mayRead() && r.crossGap() {
		r.readRecords()
	}
	r.checkProvisional()
	if !l.replayer.IsStopped && r.verifier.HasInconsistentColumn() {
		l.fail(UnknownText, l.firstLine, "a column of numbers agrees with the moves in most lines, but not in all")
	}
	return l
}

// parse returns the records of clause i. They are valid until the next call.
func (r *listReader) parse(i int) []record.Record {
	c := r.peek(i)
	if len(c.Tokens) == 0 {
		return nil
	}
	if r.parsedClause != &c.Tokens[0] {
		r.records, r.parsedClause = r.verifier.Parse(r.records[:0], c), &c.Tokens[0]
	}
	return r.records
}

// isBanner reports whether the record in clause i only states the puzzle. That is so if it could,
// and the list is legal for longer without it.
func (r *listReader) isBanner(i int) bool {
	records := r.parse(i)
	if len(records) != 1 || r.hasPositions || !r.config.Facts.MayBeBanner(&records[0]) || r.peek(i+1) == nil {
		return false
	}
	board := &r.replayer.Board
	return len(r.parse(i+1)) > 0 && r.tryMoves(board, i+1, maxLookaheadMoves).legalCount >= max(r.tryMoves(board, i, maxLookaheadMoves).legalCount, 1)
}

// readRecords verifies and replays the records of the first clause, and consumes it.
func (r *listReader) readRecords() {
	records := r.parse(0)
	c := r.peek(0)
	isPlain := true
	offset := 0
	for i := range records {
		if rec := &records[i]; i > 0 && r.firstAside.line == 0 && rec.Shape != records[0].Shape && isInParentheses(c.Tokens[:offset+rec.CoreStart]) {
			r.firstAside = r.quoteClause(0, rec.Tokens)
		}
		offset += len(records[i].Tokens) + len(records[i].Stacks)
		isPlain = r.readRecord(c, &records[i]) && isPlain
	}
	last := &records[len(records)-1]
	count := len(last.Tokens)
	r.isClosed = count > 1 && last.Tokens[count-1].IsPunctuation("]") && last.Tokens[count-2].IsPunctuation("])}")
	if isPlain {
		r.learnMasks(c, records)
	}
	linesBefore := r.in.NonBlankLines
	if c.IsPartial {
		r.consumePrefix(int(last.Tokens[count-1].End))
	} else {
		r.consume(1)
	}
	r.gradedLines += r.in.NonBlankLines - linesBefore
	if isPlain {
		r.runFastPath()
	}
}

// readRecord reports whether the record had nothing to verify but its move.
func (r *listReader) readRecord(c *token.Clause, rec *record.Record) bool {
	line := r.in.Line + int64(strings.Count(c.Text[:rec.Tokens[rec.CoreStart].Start], "\n"))
	if r.firstLine == 0 {
		r.start(c, line)
	} else if rec.Shape == r.previousShape {
		r.isRegular = true
	}
	if r.form == "" && rec.IsUsual && !r.hasPositions {
		r.form = formatForm(c, rec)
	}
	r.lastLine = line
	previousShape, followsHeading := r.previousShape, r.isPreviousHeading
	r.previousShape, r.isPreviousHeading = rec.Shape, c.IsEmphasized || c.Type == token.Comment
	if r.hasPositions {
		r.readPosition(c, rec, line)
		return false
	}
	if r.replayer.IsStopped {
		r.applyMove(rec.Move, line, nil)
		return rec.IsUsual && len(rec.Tokens) < 32
	}
	// The same move in another wording is a restatement. Made again, it could not be legal.
	if previous := r.replayer.GetLastMove(); rec.Shape != previousShape && r.replayer.TotalMoveCount > 0 && repeats(rec.Move, previous) {
		if !followsHeading {
			r.handleFinding(verify.Provisional, 0, rec.Tokens)
		}
		return false
	}
	if mayBeTruncated(c, rec) && !r.hasRecordAfter(0) {
		r.fail(CutShort, line, endsInsideMove)
	}
	finding := r.verifier.CheckRecord(rec)
	r.handleFinding(finding, 0, rec.Tokens)
	r.checkBlame(rec)
	r.applyMove(rec.Move, line, func() string { return r.describeMove(c, rec) })
	return finding == verify.Plain && rec.IsUsual && rec.PromptEnd == 0
}

func repeats(m, previous replay.Move) bool {
	return m.To == previous.To && (m.From == previous.From || m.From == replay.UnspecifiedPeg) && (m.Disk == 0 || m.Disk == previous.Disk)
}

func (r *listReader) isLegal(m replay.Move) bool {
	defer r.replayer.Board.Rollback()
	return r.replayer.Board.ApplyTentatively(m)
}

func (r *listReader) start(c *token.Clause, line int64) {
	r.firstLine, r.isFenced = line, c.State.IsFenced
	if c.State.IsInTable() || r.section.IsNamed || r.in.IsLineCounted() {
		r.gradedLines++ // the header, the name, or the start of this line
	}

}

// readPosition replays the move that leads to the position in c.
func (r *listReader) readPosition(c *token.Clause, rec *record.Record, line int64) {
	if r.replayer.IsStopped {
		r.unreadMoveCount++
		return
	}
	m, err := r.replayer.Board.DeriveMove(c.Position, r.verifier.Schema.IsTopFirst)
	if err == nil && m.Disk == 0 {
		// Programs often print the start and the goal once more.
		if r.replayer.TotalMoveCount == 0 || r.replayer.IsSolved() {
			return
		}
		err = replay.ErrNotOneMove
	}
	if err != nil {
		r.failIllegal(err, line, "")
		return
	}
	rec.Move = m
	r.handleFinding(r.verifier.CheckRecord(rec), 0, rec.Tokens)
	r.applyMove(m, line, func() string {
		return fmt.Sprintf(", disk %d from %s to %s", m.Disk, r.formatPeg(int(m.From)), r.formatPeg(int(m.To)))
	})
}

// describeMove returns the fields of a record as the list writes them.
func (r *listReader) describeMove(c *token.Clause, rec *record.Record) string {
	getText := func(i int) string { return strings.Trim(message.Quote(c.GetText(rec.Tokens[i:i+1])), `"`) }
	formatPeg := func(i int, peg uint8) string {
		if peg == replay.InvalidPeg || i != record.None && rec.Tokens[i].Kind == token.Name {
			return getText(i)
		}
		return r.formatPeg(int(peg))
	}
	description := ","
	if rec.Disk != record.None {
		description += " disk " + getText(rec.Disk)
	}
	source := rec.Move.From
	if position := r.replayer.Board.GetPosition(); rec.Source == record.None && rec.Move.Disk > 0 && int(rec.Move.Disk) <= position.Disks() {
		source = uint8(position.Peg(int(rec.Move.Disk)))
	}
	if source != replay.UnspecifiedPeg {
		description += " from " + formatPeg(rec.Source, source)
	}
	return description + " to " + formatPeg(rec.Target, rec.Move.To)
}
