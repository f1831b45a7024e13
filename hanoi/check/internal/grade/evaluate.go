package grade

import (
	"slices"

	"example.com/towers/hanoi/check/internal/parse"
	"example.com/towers/hanoi/check/internal/replay"
	"example.com/towers/hanoi/check/internal/token"
	"example.com/towers/hanoi/check/internal/verify"
)

type verdict uint8

const (
	unreadable verdict = iota
	illegal
	unfinished
	solved
)

// An outcome is the result of one notation.
type outcome struct {
	run
	verdict verdict
	problem problem
	// isList is false if the notation has no move, or a single one that may be chance.
	isList bool
	// reachesGoal means that the list does so at its end, or before further moves.
	reachesGoal bool
	// validCount counts the moves between two different pegs that exist.
	moveCount, validCount int
	firstLine, lastLine   int32
}

// A problem is a record that ends the replay, other than an illegal move.
type problem struct {
	kind   ProblemKind
	record int
}

// evaluate sets the outcome of c, and leaves its reading in g.
func (g *Grader) evaluate(c *candidate) {
	g.tokenize(c.Config)
	text, r := &g.tokenizer.Text, &g.reading
	if c.derivesMoves {
		text = g.deriveMoves(g.puzzle.Start(), text.Positions.IsTopFirst())
	}
	r.Parse(text, c.Notation, nil)
	g.evaluated, c.isEvaluated, c.matches, c.outcome = c, true, r.Matches, outcome{}
	if len(r.Moves) == 0 || g.isStatement() {
		return
	}
	o := &c.outcome
	o.run = g.starts.findBestRun(r, &g.board)
	span, end := verify.NewSpan(r, o.start), len(r.Records)
	if !g.isComplete {
		end, _ = findCommitPoint(r)
		o.endsAtGoal = o.endsAtGoal || o.start+o.legalCount == len(r.Moves) && isNearEnd(r, len(r.Moves)-1)
	}
	g.describeList(o)
	g.verifier.Reset(r, g.puzzle, g.list, span, &g.board)
	o.verdict, o.problem = g.judge(&o.run, end)

	isGuessed := !c.Link.IsByRole
	const minTrustedMoves = 4
	if o.verdict != unreadable && !o.isSolved() && isGuessed && o.legalCount < minTrustedMoves && !g.isPlausibleList(o) {
		o.verdict, o.problem = unreadable, problem{Unexplained, int(r.Moves[min(o.start+o.legalCount, len(r.Moves)-1)])}
	}
	const maxValuesOfOneMove = 4
	switch {
	case g.hasPattern:
		o.isList = o.validCount > 0
	case o.moveCount == 1 && isGuessed:
		o.isList = o.verdict != unreadable && o.validCount > 0 && countValues(text) <= maxValuesOfOneMove
	default:
		o.isList = true
	}
}

// isNearEnd reports whether move k is in the last eighth of the text, so that the list may continue after it.
func isNearEnd(r *parse.Reading, k int) bool {
	return int(r.Tokens(r.Move(k))[0].Start) >= len(r.Text.Source)-len(r.Text.Source)/8
}

func countValues(text *token.Text) (count int) {
	for i := range text.Clauses {
		count += token.Count(text.ClauseTokens(&text.Clauses[i]), token.Token.IsValue)
	}
	return count
}

// isStatement reports whether the only move restates the puzzle, as in "7 moves (A -> C)".
func (g *Grader) isStatement() bool {
	r := &g.reading
	if len(r.Moves) > 1 || r.DiskCount < 2 || g.hasPattern {
		return false
	}
	source, isStartTower := g.puzzle.Start().Tower()
	target, isGoalTower := g.puzzle.Goal().Tower()
	tokens, m := r.Tokens(r.Move(0)), replay.ToPublicMove(r.ResolvePegs(r.Move(0)))
	return isStartTower && isGoalTower && m.From == source && m.To == target && token.CountKind(tokens, token.Word) > 0 && !token.HasRole(tokens, token.Disk)
}

// describeList sets the counts of o, and what the verifier needs to know of its list.
func (g *Grader) describeList(o *outcome) {
	r := &g.reading
	if g.list == nil {
		g.list = new(verify.List)
	}
	g.list.Reset()
	first := r.Clause(r.Move(o.start))
	o.moveCount, o.reachesGoal = len(r.Moves)-o.start, o.isSolved() || o.extra > 0
	o.firstLine, o.lastLine = first.Line, r.Clause(r.Move(len(r.Moves)-1)).Line
	g.list.MoveCount, g.list.TotalMoveCount, g.list.StartsWithHeading = o.moveCount, len(r.Moves), first.IsHeading
	g.list.IsTrusted = o.isSolved() || r.Link.IsByRole
	for k := o.start; k < len(r.Moves); k++ {
		record := r.Move(k)
		if m := r.ResolvePegs(record); m.From != replay.InvalidPeg && m.To != replay.InvalidPeg && m.From != m.To {
			o.validCount++
		}
		g.list.HasLetterDisks = g.list.HasLetterDisks || token.At(r.Tokens(record), record.Disk()).Kind == token.Letter
	}
}

// judge verifies the records before end, or only those up to an illegal move. An accusation is verified
// like a pass.
func (g *Grader) judge(run *run, end int) (verdict, problem) {
	r, stop := &g.reading, run.start+run.legalCount
	v, cutShort := unfinished, problem{}
	switch {
	case run.extra > 0:
		return unreadable, problem{AfterSolution, int(r.Moves[run.extra])}
	case run.isSolved():
		v = solved
	case stop == len(r.Moves):
		cutShort = g.findCutShortEnd()
	default:
		if cutShort = g.findEllipsis(g.getGapStart(stop), int(r.Moves[stop])); cutShort.kind == NoProblem {
			v, end = illegal, min(end, int(r.Moves[stop])+1)
		}
	}
	switch index := g.verifier.FindUnexplained(end); {
	case index < 0:
		return v, cutShort
	case v == unfinished && index == g.findLastText() && r.StartsTemplate(&r.Records[index]):
		if cutShort.kind == NoProblem {
			cutShort = problem{TruncatedMove, index}
		}
		return v, cutShort
	default:
		return unreadable, problem{Unexplained, index}
	}
}

// getGapStart returns the index of the record after the move before move k. The text before the
// first move of a section is no gap.
func (g *Grader) getGapStart(k int) int {
	if k > 0 {
		return int(g.reading.Moves[k-1]) + 1
	}
	return max(g.verifier.First, 0)
}

// findEllipsis returns the first record from start to end that begins with an ellipsis.
func (g *Grader) findEllipsis(start, end int) problem {
	for index := start; index < end; index++ {
		tokens := g.reading.Tokens(&g.reading.Records[index])
		if token.At(tokens, 0).Kind == token.Ellipsis || token.At(tokens, 1).Kind == token.Ellipsis {
			return problem{Ellipsis, index}
		}
	}
	return problem{}
}

// findLastText returns the index of the last record that has tokens, or -1.
func (g *Grader) findLastText() int {
	for index := range slices.Backward(g.reading.Records) {
		if len(g.reading.Tokens(&g.reading.Records[index])) > 0 {
			return index
		}
	}
	return -1
}

// findCutShortEnd returns the sign that a legal list breaks off, if it has one. That decides only the fault.
func (g *Grader) findCutShortEnd() problem {
	r, start := &g.reading, g.getGapStart(len(g.reading.Moves))
	if p := g.findEllipsis(start, len(r.Records)); p.kind != NoProblem {
		return p
	}
	if index := g.findLastText(); index >= start && r.StartsTemplate(&r.Records[index]) {
		// Any single word would pass as the beginning of a template.
		if tokens := token.TrimPunctuation(r.Tokens(&r.Records[index])); len(tokens) > 1 || token.At(tokens, 0).IsValue() {
			return problem{TruncatedMove, index}
		}
	}
	return problem{}
}

// isPlausibleList reports whether the moves are a list, rather than a picture, code or an enumeration in a
// sentence. It matters for a guessed link that soon fails.
func (g *Grader) isPlausibleList(o *outcome) bool {
	const maxWordsOnOneLine = 2
	r := &g.reading
	pairCount, wordCount := 0, 0 // records with two values, and words on the first line
	for i := range r.Records {
		tokens, line := r.Tokens(&r.Records[i]), r.Clause(&r.Records[i]).Line
		if line >= o.firstLine && token.Count(tokens, token.Token.IsValue) > 1 {
			pairCount++
		}
		if line == o.firstLine {
			wordCount += token.CountKind(tokens, token.Word)
		}
	}
	isMostlyValid, isDense := 2*o.validCount > o.moveCount, 4*o.moveCount >= 3*pairCount
	isSentence := o.firstLine == o.lastLine && wordCount > maxWordsOnOneLine
	return isMostlyValid && isDense && !isSentence
}
