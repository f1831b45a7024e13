package grade

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"example.com/towers/hanoi/check/internal/counter"
	"example.com/towers/hanoi/check/internal/parse"
	"example.com/towers/hanoi/check/internal/replay"
	"example.com/towers/hanoi/check/internal/token"
)

// How many of the most frequent links are tried: between two pegs, and between a disk and a peg.
const maxPegLinks, maxDiskLinks = 12, 2

// iterateCandidates yields the index of each candidate of gr. It lists them as late as possible, since the
// first is usually the last that is needed.
func (g *Grader) iterateCandidates(gr *group) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 0; gr.maxValidCount > 0; i++ {
			for i == len(gr.candidates) && gr.stage != allListed {
				g.listCandidates(gr)
			}
			if i == len(gr.candidates) || !yield(i) {
				return
			}
		}
	}
}

// A stage is the kind of link that a group lists next.
type stage uint8

const (
	pegsByRole stage = iota
	pegsByWording
	diskAndPeg
	allListed
)

// maxCandidates is the capacity that keeps the candidates of a group at their addresses.
const maxCandidates = 1 + maxPegLinks + 1 + maxDiskLinks

// listCandidates adds the candidates of the group's next stage.
func (g *Grader) listCandidates(gr *group) {
	g.tokenize(gr.tokens)
	gr.candidates = slices.Grow(gr.candidates, maxCandidates-len(gr.candidates))
	add := func(link parse.Link, maxValidCount int) {
		notation := parse.Notation{Config: gr.tokens, Naming: gr.naming, Link: link}
		gr.candidates = append(gr.candidates, candidate{Notation: notation, maxValidCount: min(maxValidCount, gr.maxValidCount)})
	}
	addMostFrequent := func(limit int) {
		links := g.links.Entries
		slices.SortStableFunc(links, func(a, b counter.Entry[parse.Link]) int { return cmp.Compare(b.Count, a.Count) })
		for _, entry := range links[:min(len(links), limit)] {
			add(entry.Key, entry.Count)
		}
	}
	switch {
	case g.hasPattern:
		add(parse.Link{IsByRole: true}, token.Count(g.tokenizer.Tokens, token.Token.IsMatched)/gr.tokens.Pattern.Len())
		gr.stage = allListed
		return
	case gr.stage == pegsByRole:
		if g.countLinks(gr.naming, true, 1); len(g.links.Entries) > 0 {
			add(parse.Link{IsByRole: true, HasSource: true}, gr.maxValidCount)
		}
	case gr.stage == pegsByWording && len(gr.candidates) > 0:
		g.countLinks(gr.naming, true, math.MaxInt)
		addMostFrequent(maxPegLinks)
	case gr.stage == diskAndPeg:
		if g.countLinks(gr.naming, false, math.MaxInt); len(g.links.Entries) > 0 {
			add(parse.Link{IsByRole: true}, gr.maxValidCount)
		}
		addMostFrequent(maxDiskLinks)
	}
	gr.stage++
}

// countLinks counts the link of each pair of values that would be a valid move, with and without the
// token before it. It stops after the clause in which it finds maxLinks distinct ones.
func (g *Grader) countLinks(naming *parse.Naming, hasSource bool, maxLinks int) {
	g.links.Reset()
	text := &g.tokenizer.Text
	for c := 0; c < len(text.Clauses) && len(g.links.Entries) < maxLinks; c++ {
		tokens := text.ClauseTokens(&text.Clauses[c])
		for j, t := range tokens {
			if t.Kind != naming.Kind {
				continue
			}
			target := naming.ResolvePeg(t)
			if target == replay.InvalidPeg {
				continue
			}
			for i, count := j, 0; count < parse.FirstValueCount; count++ {
				if i = naming.FindFirstValue(tokens, j, i, hasSource); i < 0 {
					break
				}
				if source := naming.ResolvePeg(tokens[i]); hasSource && (source == replay.InvalidPeg || source == target) {
					continue
				}
				if between := tokens[i+1 : j]; !spansElements(between) {
					link := parse.Link{Shape: token.ComputeShape(between), Size: uint8(len(between)), HasSource: hasSource}
					g.links.Add(link)
					link.Previous, link.RequiresPrevious = token.At(tokens, i-1).Key(), true
					g.links.Add(link)
				}
			}
		}
	}
}

// spansElements reports whether tokens end one element of an array and start the next.
func spansElements(tokens []token.Token) bool {
	for i := 1; i < len(tokens); i++ {
		if tokens[i].Key() == ',' && tokens[i-1].IsMark("])}") {
			return true
		}
	}
	return false
}
