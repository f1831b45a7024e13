// Package grade finds the list of moves in a section, and accounts for the rest of its text.
//
// It proposes notations, and evaluates each: it parses the moves, replays them from every possible
// start, and verifies the other text. The replay chooses only the notation and the start. The list runs
// to the end of the section.
//
// In "1 1 2⏎2 1 3⏎1 2 3", two disks are on pegs that count from 0 or from 1, in any two of the columns.
// Only the last two columns, from 1, solve the puzzle. If no notation does, the one with the most
// valid moves is reported.
package grade

// # Outline
//
//	config.go     the namings of the pegs
//	links.go      proposes the links for each naming
//	grade.go      selects the best candidate, and skips those that cannot be
//	evaluate.go   evaluates one candidate
//	starts.go     selects where its list starts
//	positions.go  derives moves from a list of positions
//	fallback.go   reads a few forms that would pass for prose
//	part.go       describes the result for the caller
//	tail.go       continues a long section in the notation of its start

import (
	"cmp"
	"math"
	"slices"

	"example.com/towers/hanoi/check/internal/counter"
	"example.com/towers/hanoi/check/internal/parse"
	"example.com/towers/hanoi/check/internal/replay"
	"example.com/towers/hanoi/check/internal/token"
	"example.com/towers/hanoi/check/internal/verify"
)

// A Grader grades one text at a time, and reuses its memory. The zero Grader needs a call of Reset.
type Grader struct {
	*Config
	source     string
	isComplete bool // the section ends with source
	groups     []group
	links      counter.Counter[parse.Link]

	// These hold the latest tokenization, and the latest evaluation.
	tokenizer token.Tokenizer
	tokenized *token.Config
	derived   token.Text
	evaluated *candidate
	reading   parse.Reading
	list      *verify.List
	verifier  verify.Verifier
	board     replay.Board
	starts    startFinder
}

// A group is the candidates of one scheme. They are listed when they are first needed.
type group struct {
	scheme
	// No candidate has more valid moves, or a move after that line.
	maxValidCount int
	lastLine      int32

	stage      stage
	candidates []candidate
}

// A candidate is a notation, and once it is evaluated, its outcome.
type candidate struct {
	parse.Notation
	maxValidCount int
	// derivesMoves means that the text lists positions.
	derivesMoves bool

	matches     parse.MatchHash
	isEvaluated bool
	outcome
}

// Reset prepares g for a puzzle.
func (g *Grader) Reset(c *Config) {
	if g.Config != c {
		g.Config = c
		g.board.SetPosition(c.puzzle, c.puzzle.Start())
	}
}

// Grade returns the list of a section whose text starts on firstLine, or nil if it has none. If the
// section continues after source, the part ends before the last move, and [Grader.NewTail] continues it.
// The part is valid until the next call of a method of g.
func (g *Grader) Grade(source string, firstLine int64, isComplete bool) *Part {
	g.source, g.isComplete, g.tokenized, g.evaluated = source, isComplete, nil, nil
	g.listGroups()
	positionCount := g.tokenizer.Positions.Len()
	best, followsSolution := g.selectList(-1)
	if !g.hasPattern && positionCount > 1 && !g.hasListOfLength(best, positionCount/2) {
		derived := g.newPositionCandidate()
		if g.evaluate(derived); derived.moveCount > 1 {
			best, followsSolution = derived, false
		}
	}
	if best == nil || best.verdict == unreadable {
		if fallback := g.findFallbackSolution(); fallback != nil {
			best, followsSolution = fallback, false
		}
	}
	if best == nil {
		return nil
	}
	if g.evaluated != best {
		g.evaluate(best)
	}
	if followsSolution {
		best.problem = problem{AfterSolution, int(g.reading.Moves[best.start])}
	}
	return g.newPart(best, firstLine)
}

func (g *Grader) tokenize(config *token.Config) {
	if g.tokenized != config {
		g.tokenizer.Split(g.source, config, nil, g.isComplete)
		g.tokenized, g.evaluated = config, nil
	}
}

// listGroups makes a group of each scheme that applies to the text, and tokenizes it for the first.
func (g *Grader) listGroups() {
	plain := g.schemes[0].tokens
	g.tokenize(plain)
	text, maxMoveCount, lastLine := &g.tokenizer.Text, 0, int32(-1)
	var kindCounts [token.Label + 1]int
	for i := range text.Clauses {
		valueCount := 0
		for _, t := range text.ClauseTokens(&text.Clauses[i]) {
			if t.IsValue() {
				valueCount++
				kindCounts[t.Kind]++
			}
		}
		if valueCount > 1 {
			maxMoveCount, lastLine = maxMoveCount+valueCount/2, text.Clauses[i].Line
		}
	}
	hasPairs := !g.hasPattern && token.HasLetterPairs(g.source)
	g.groups = slices.Grow(g.groups[:0], len(g.schemes))[:len(g.schemes)]
	for i, s := range g.schemes {
		next := group{scheme: s, maxValidCount: math.MaxInt, lastLine: math.MaxInt32, candidates: g.groups[i].candidates[:0]}
		switch {
		case s.tokens == plain:
			next.maxValidCount, next.lastLine = min(maxMoveCount, kindCounts[s.naming.Kind]), lastLine
		case s.naming.Description == englishNames:
			next.maxValidCount = text.PegNameCount
		case s.tokens.SplitsPairs && !hasPairs:
			next.maxValidCount = 0
		}
		g.groups[i] = next
	}
}

// selectList returns the best list after the given line, unless one in another notation follows that.
// followsSolution means that such a later list fails, whereas the earlier one reaches the goal.
func (g *Grader) selectList(afterLine int32) (selected *candidate, followsSolution bool) {
	best := g.findBest(afterLine)
	if best == nil {
		return nil, false
	}
	later, followsSolution := g.selectList(best.lastLine)
	if later == nil {
		return best, false
	}
	return later, followsSolution || later.verdict != solved && best.reachesGoal
}

// findBest returns the candidate with the most support. If afterLine is not negative, it considers only
// readable lists of several moves that start after that line.
func (g *Grader) findBest(afterLine int32) (best *candidate) {
	for i := range g.groups {
		gr := &g.groups[i]
		if gr.lastLine <= afterLine || !g.mayExceed(gr.maxValidCount, best) {
			continue
		}
		for j := range g.iterateCandidates(gr) {
			c := &gr.candidates[j]
			if !g.mayExceed(c.maxValidCount, best) || !c.isEvaluated && !g.isPromising(gr.candidates, j, best) || !g.isList(c) {
				continue
			}
			isEligible := afterLine < 0 || c.firstLine > afterLine && c.verdict != unreadable && c.moveCount > 1
			if isEligible && (best == nil || compareSupport(&c.outcome, &best.outcome) > 0) {
				best = c
			}
			if !g.mayExceed(gr.maxValidCount, best) {
				break
			}
		}
	}
	return best
}

// compareSupport orders outcomes: a solution comes first, and otherwise the one with more valid moves.
func compareSupport(a, b *outcome) int {
	return cmp.Or(
		compareBool(a.verdict == solved, b.verdict == solved), compareBool(a.reachesGoal, b.reachesGoal), cmp.Compare(a.validCount, b.validCount),
		compareBool(a.verdict != unreadable, b.verdict != unreadable), cmp.Compare(a.legalCount, b.legalCount),
	)
}

func compareBool(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// mayExceed reports whether a list with at most maxValidCount valid moves could have more support than best.
func (g *Grader) mayExceed(maxValidCount int, best *candidate) bool {
	switch {
	case best == nil:
		return true
	case best.verdict == solved:
		return maxValidCount > best.validCount
	}
	mayReachGoal := maxValidCount >= g.minMoveCount || !g.isComplete
	return mayReachGoal || !best.reachesGoal && maxValidCount >= best.validCount
}

// isPromising reports whether the matches of candidate i could give it more support than best. They cannot
// if an earlier candidate has the same, and finding them costs much less than an evaluation.
func (g *Grader) isPromising(candidates []candidate, i int, best *candidate) bool {
	c := &candidates[i]
	if best == nil && i == 0 { // it would be evaluated in any case
		return true
	}
	g.tokenize(c.Config)
	c.matches, c.maxValidCount = c.SummarizeMatches(&g.tokenizer.Text)
	hasMatch := c.matches != 0
	hasSameMatches := func(earlier candidate) bool { return earlier.isEvaluated && earlier.matches == c.matches }
	return hasMatch && g.mayExceed(c.maxValidCount, best) && !slices.ContainsFunc(candidates[:i], hasSameMatches)
}

// isList evaluates c if necessary, and reports whether it has found a list.
func (g *Grader) isList(c *candidate) bool {
	if !c.isEvaluated {
		g.evaluate(c)
	}
	return c.isList
}

// hasListOfLength reports whether any candidate has a list of at least moveCount moves.
func (g *Grader) hasListOfLength(best *candidate, moveCount int) bool {
	if best != nil && best.moveCount >= moveCount {
		return true
	}
	for i := range g.groups {
		for j := range g.iterateCandidates(&g.groups[i]) {
			if c := &g.groups[i].candidates[j]; g.isList(c) && c.moveCount >= moveCount {
				return true
			}
		}
	}
	return false
}
