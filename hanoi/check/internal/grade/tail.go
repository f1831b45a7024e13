package grade

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"example.com/towers/hanoi/check/internal/parse"
	"example.com/towers/hanoi/check/internal/replay"
	"example.com/towers/hanoi/check/internal/token"
	"example.com/towers/hanoi/check/internal/verify"
)

// maxPendingBytes is how much text may wait for the next move before it is verified without it.
const maxPendingBytes = 256 << 10

// A Tail grades the rest of a long section, with the notation, the start and the recurrences that its
// first part has fixed.
type Tail struct {
	notation                 parse.Notation
	derivesMoves, isTopFirst bool
	layout                   *token.Layout
	templates                *parse.Templates
	list                     *verify.List
	column                   parse.DiskColumn
	firstDisk                int
	recurringBreaks          []parse.Gap

	// These describe the text since the last move, if it was too long to wait for the next.
	followsLongGap, isAfterParagraph bool
	// What is unexplained in that text depends on whether the list continues.
	problemIfContinued, problemIfEnded Problem
}

// NewTail returns the continuation of part, which the latest call of Grade has returned.
func (g *Grader) NewTail(part *Part) *Tail {
	c := g.evaluated
	g.verifier.Retain()
	part.recurringBreaks = part.ListRecurringBreaks()
	t := &Tail{
		notation: c.Notation, derivesMoves: c.derivesMoves, isTopFirst: g.tokenizer.Positions.IsTopFirst(),
		layout: g.tokenizer.LayoutAfter(part.Clause(part.Move(part.End - 1)).Line), templates: part.Templates.Retain(), list: g.list,
		column: c.column, firstDisk: c.firstDisk, recurringBreaks: part.recurringBreaks,
	}
	g.list = nil
	return t
}

// TrimIncomplete returns text without a line, or else a field, that may continue after it.
func TrimIncomplete(text string) string {
	tailStart := max(len(text)-maxPendingBytes, 0)
	for _, delimiter := range []byte("\n, ") {
		if i := strings.LastIndexByte(text[tailStart:], delimiter); i >= 0 {
			return text[:tailStart+i]
		}
	}
	return text
}

// GradeTail returns the next part of a list, which r has replayed up to source. Unless isLast, the part
// may leave some of source for the next call. It is valid until the next call of a method of g.
func (g *Grader) GradeTail(t *Tail, source string, firstLine int64, isLast bool, r *replay.Replayer) *Part {
	text := source
	if !isLast {
		text = TrimIncomplete(source)
	}
	reading := g.parseTail(t, text, isLast, &r.Board)
	p := &Part{Reading: reading, End: len(reading.Moves), Size: len(text), FirstDisk: t.firstDisk, firstLine: firstLine, recurringBreaks: t.recurringBreaks}
	end, isLongGap := len(reading.Records), false
	switch commitIndex, commitOffset := findCommitPoint(reading); {
	case isLast:
	case len(text)-commitOffset < maxPendingBytes:
		p.End, p.Size, end = max(p.End-1, 0), commitOffset, commitIndex
	default:
		end, isLongGap = g.recordAfterMoves(), true
		p.Size = len(source) - len(strings.TrimPrefix(source[len(text):], "\n"))
	}
	if p.Size == 0 && !isLast {
		return p
	}
	if r.IsStopped {
		p.Problem = g.findLateStart(t, p, 0)
	} else {
		g.verifyTail(t, p, end, isLast, isLongGap, &r.Board)
	}
	lastLine := int32(math.MaxInt32)
	if !isLast && !isLongGap {
		lastLine = reading.Clause(reading.Move(p.End - 1)).Line
	}
	t.layout, t.followsLongGap = g.tokenizer.LayoutAfter(lastLine), isLongGap
	return p
}

func (g *Grader) parseTail(t *Tail, source string, isLast bool, board *replay.Board) *parse.Reading {
	g.tokenized, g.evaluated = nil, nil
	g.tokenizer.Split(source, t.notation.Config, t.layout, isLast)
	text, r := &g.tokenizer.Text, &g.reading
	if t.derivesMoves {
		text = g.deriveMoves(board.Position(), t.isTopFirst)
	}
	r.Parse(text, t.notation, t.templates)
	for k := range r.Moves {
		r.AssignDisk(r.Move(k), t.column)
	}
	return r
}

func (g *Grader) recordAfterMoves() int {
	if moves := g.reading.Moves; len(moves) > 0 {
		return int(moves[len(moves)-1]) + 1
	}
	return 0
}

// mayStartList reports whether move k follows a break that does not recur.
func (t *Tail) mayStartList(r *parse.Reading, k int) bool {
	gap := r.DescribeGap(k)
	return k == 0 && t.followsLongGap || gap.IsBreak && !slices.Contains(t.recurringBreaks, gap)
}

// verifyTail sets the problem of p, whose records end at the given index.
func (g *Grader) verifyTail(t *Tail, p *Part, end int, isLast, isLongGap bool, board *replay.Board) {
	defer board.Rollback()
	r, replayed := p.Reading, run{}
	for k := range r.Moves {
		if k < p.End && t.mayStartList(r, k) && board.IsAtGoal() {
			p.Problem = p.describeProblem(problem{AfterSolution, int(r.Moves[k])}, k)
			return
		}
		if !board.ApplyTentatively(p.Resolve(k)) {
			break
		}
		replayed.legalCount++
	}
	replayed.endsAtGoal = replayed.legalCount == len(r.Moves) && board.IsAtGoal()
	span := verify.Span{First: -1, Last: g.recordAfterMoves() - 1, High: -1}
	if len(r.Moves) > 0 || !t.isAfterParagraph {
		span.High = verify.FindParagraphEnd(r, span.Last)
	}
	g.verifier.Reset(r, g.puzzle, t.list, span, board)
	verdict, found := g.judge(&replayed, end)
	if found.record < end {
		p.Problem = p.describeProblem(found, replayed.legalCount)
	}
	switch {
	case len(r.Moves) > 0:
		p.Problem = cmp.Or(t.problemIfContinued, p.Problem)
		t.problemIfContinued, t.problemIfEnded, t.isAfterParagraph = Problem{}, Problem{}, false
	case isLast:
		p.Problem = cmp.Or(t.problemIfEnded, p.Problem)
	}
	p.IsSolved = verdict == solved && p.Problem.Kind == NoProblem
	if verdict == illegal && replayed.legalCount < p.End {
		p.Problem = cmp.Or(p.Problem, g.findLateStart(t, p, replayed.legalCount))
	}
	if isLongGap {
		g.verifyLongGap(t, p)
	}
	g.verifier.Retain()
}

// verifyLongGap verifies the text after the last move of p both as the end of the list and as a part of it.
func (g *Grader) verifyLongGap(t *Tail, p *Part) {
	v := &g.verifier
	findProblem := func(earlier Problem) Problem {
		if earlier.Kind != NoProblem {
			return earlier
		}
		if index := v.FindUnexplained(len(p.Records)); index >= 0 {
			return p.describeProblem(problem{Unexplained, index}, 0)
		}
		return Problem{}
	}
	t.problemIfEnded, t.isAfterParagraph = findProblem(t.problemIfEnded), v.High+1 < len(p.Records)
	v.Last, v.High = len(p.Records), len(p.Records)
	t.problemIfContinued = findProblem(t.problemIfContinued)
}

// findLateStart returns the start of a list that follows a failed one, at move first or later. That may be
// a correction, so the failure is no verdict on the answer.
func (g *Grader) findLateStart(t *Tail, p *Part, first int) Problem {
	// So many legal moves from the start are no coincidence.
	const minLegalMoves = 16
	for k := first; k < p.End && !t.derivesMoves; k++ {
		if !t.mayStartList(p.Reading, k) {
			continue
		}
		g.board.Rollback()
		for i := k; i < len(p.Moves) && g.board.ApplyTentatively(p.Resolve(i)); i++ {
			if i-k+1 == minLegalMoves || g.board.IsAtGoal() {
				return p.describeProblem(problem{LateStart, int(p.Moves[k])}, first)
			}
		}
	}
	return Problem{}
}
