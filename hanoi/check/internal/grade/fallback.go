package grade

import (
	"math"
	"slices"
	"strings"

	"example.com/towers/hanoi/check/internal/token"
)

// findFallbackSolution reads three forms that the usual rules take for prose. They can only pass, and
// never accuse a list.
func (g *Grader) findFallbackSolution() *candidate {
	if g.hasPattern {
		return nil
	}
	for _, find := range []func() *candidate{g.findMixedCaseSolution, g.findOuterElementSolution, g.findOneSentenceSolution} {
		if c := find(); c != nil {
			return c
		}
	}
	return nil
}

// findUniformSolution returns a solution in the given scheme whose moves all have a template.
func (g *Grader) findUniformSolution(s scheme) *candidate {
	gr := &group{scheme: s, maxValidCount: math.MaxInt}
	for i := range g.iterateCandidates(gr) {
		c := &gr.candidates[i]
		if c.maxValidCount >= g.minMoveCount && g.isList(c) && c.verdict == solved && isUniform(&g.reading, 0, len(g.reading.Moves)) {
			return c
		}
	}
	return nil
}

// findOuterElementSolution returns a solution that is a sequence of JSON values, each on several lines.
func (g *Grader) findOuterElementSolution() *candidate {
	if !strings.Contains(g.source, "\n}") && !strings.Contains(g.source, "\n]") {
		return nil
	}
	for _, gr := range g.groups {
		if gr.maxValidCount == 0 && gr.tokens != g.schemes[0].tokens {
			continue
		}
		joined := *gr.tokens
		joined.JoinsOuterElements = true
		if c := g.findUniformSolution(scheme{&joined, gr.naming}); c != nil {
			return c
		}
	}
	return nil
}

// findMixedCaseSolution returns a solution whose pegs are letters of both cases, if no other text has such a letter.
func (g *Grader) findMixedCaseSolution() *candidate {
	if g.mixedCase.naming == nil {
		return nil
	}
	g.tokenize(g.mixedCase.tokens)
	isPeg := g.mixedCase.naming.IsPeg
	pegCount := token.Count(g.tokenizer.Tokens, isPeg)
	lowerCaseCount := token.Count(g.tokenizer.Tokens, func(t token.Token) bool { return isPeg(t) && t.IsLowerCase() })
	if lowerCaseCount == 0 || lowerCaseCount == pegCount {
		return nil
	}
	c := g.findUniformSolution(g.mixedCase)
	if c == nil {
		return nil
	}
	pegsPerMove := 1
	if g.reading.Link.HasSource {
		pegsPerMove = 2
	}
	if pegCount != pegsPerMove*len(g.reading.Moves) {
		return nil
	}
	return c
}

// findOneSentenceSolution returns the solution of one move that is all the text, in a script such as Chinese.
// There each character is a word, so any sentence has enough unknown words to be a remark.
func (g *Grader) findOneSentenceSolution() *candidate {
	if g.minMoveCount != 1 {
		return nil
	}
	g.tokenize(g.schemes[0].tokens)
	text := &g.tokenizer.Text
	isWholeText := func(c token.Clause) bool { return int(c.End-c.Start) == len(text.Tokens) }
	isSpacedWord := func(t token.Token) bool { return t.Kind == token.Word && !text.IsUnspaced(t) }
	if !slices.ContainsFunc(text.Clauses, isWholeText) || slices.ContainsFunc(text.Tokens, isSpacedWord) {
		return nil
	}
	for i := range g.groups {
		for j := range g.iterateCandidates(&g.groups[i]) {
			c := g.groups[i].candidates[j]
			if c.KeepsRemarks, c.isEvaluated = true, false; g.isList(&c) && c.verdict == solved {
				return &c
			}
		}
	}
	return nil
}
