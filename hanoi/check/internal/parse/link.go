package parse

import (
	"slices"

	"example.com/towers/hanoi/check/internal/replay"
	"example.com/towers/hanoi/check/internal/token"
)

// maxLinkTokens is how far apart the two values of a move may be.
const maxLinkTokens = 12

// A Link is what joins the two values of a move: a source and a target, or else a disk and a target.
type Link struct {
	// Shape and Size are those of the tokens between the values.
	Shape token.Shape
	// Previous is the key of the token before the first value, if RequiresPrevious.
	Previous         token.Key
	Size             uint8
	RequiresPrevious bool
	// IsByRole matches by the values' roles instead, in any wording.
	IsByRole  bool
	HasSource bool
}

// FindFirstValue returns the index of the nearest value before tokens[end] that may be the source, or else
// the disk, of the target tokens[j], or -1. Only the two nearest count.
func (n *Naming) FindFirstValue(tokens []token.Token, j, end int, hasSource bool) int {
	for i := end - 1; i >= max(j-maxLinkTokens, 0); i-- {
		if !tokens[i].Kind.IsValue() {
			continue
		}
		if t := tokens[i]; hasSource && n.HasPegType(t) || !hasSource && (t.Role() == token.Disk || t.Kind != n.Kind) {
			return i
		}
	}
	return -1
}

// FirstValueCount is how many values before a target may be linked with it.
const FirstValueCount = 2

// A match is the indexes of a move's tokens. That of a field is -1 if the move lacks it.
type match struct {
	first, last int
	fields
}

type fields struct{ source, target, disk int }

// findMatch returns the first match of the link that lies in tokens[start:].
func (n *Notation) findMatch(tokens []token.Token, start int) (match, bool) {
	if n.Pattern != nil {
		return findPatternMatch(tokens, start, n.Pattern)
	}
	kind := n.Naming.Kind
	for j := start + 1; j < len(tokens); j++ {
		if tokens[j].Kind != kind {
			continue
		}
		if !n.mayEndLink(tokens, j) || !n.Naming.HasPegType(tokens[j]) {
			continue
		}
		for i, count := j, 0; count < FirstValueCount; count++ {
			if i = n.Naming.FindFirstValue(tokens, j, i, n.Link.HasSource); i < start {
				break
			}
			if isMatch, isReversed := n.matchLink(tokens, i, j); isMatch {
				return n.newMatch(i, j, isReversed), true
			}
		}
	}
	return match{}, false
}

// mayEndLink reports whether tokens[j] has the role of a peg, or else follows the link's shape.
func (n *Notation) mayEndLink(tokens []token.Token, j int) bool {
	if n.Link.IsByRole {
		return tokens[j].Role() == token.To || tokens[j].Role() == token.From && n.Link.HasSource
	}
	i := j - int(n.Link.Size) - 1
	return i >= 0 && tokens[i].IsValue() && (!n.Link.RequiresPrevious || token.At(tokens, i-1).Key() == n.Link.Previous) && token.ComputeShape(tokens[i+1:j]) == n.Link.Shape
}

// matchLink tests the values tokens[i] and tokens[j]. A label always decides its value's role. It
// requires mayEndLink.
func (n *Notation) matchLink(tokens []token.Token, i, j int) (isMatch, isReversed bool) {
	link, between := &n.Link, tokens[i+1:j]
	firstRole, lastRole := tokens[i].Role(), tokens[j].Role()
	isReversed = link.HasSource && lastRole == token.From && (firstRole == token.To || tokens[j-1].Kind == token.LeftArrow)
	if link.IsByRole {
		isForward := lastRole == token.To && firstRole != token.To && (!link.HasSource || firstRole != token.Disk)
		isCloserPeg := func(t token.Token) bool { return n.Naming.HasPegType(t) && t.Role() != token.Disk }
		isMatch = (isReversed || isForward) && !slices.ContainsFunc(between, isCloserPeg)
	} else {
		contradictsRoles := lastRole == token.Disk || lastRole == token.From && firstRole != token.From && !isReversed
		isMatch = len(between) == int(link.Size) && !contradictsRoles && !token.HasRole(between, token.From)
	}
	return isMatch, isReversed
}

func (n *Notation) newMatch(i, j int, isReversed bool) match {
	switch {
	case isReversed:
		return match{i, j, fields{source: j, target: i, disk: -1}}
	case n.Link.HasSource:
		return match{i, j, fields{source: i, target: j, disk: -1}}
	}
	return match{i, j, fields{source: -1, target: j, disk: i}}
}

func findPatternMatch(tokens []token.Token, start int, p *token.Pattern) (match, bool) {
	offset := slices.IndexFunc(tokens[start:], token.Token.IsMatched)
	first := start + offset
	m := match{first, first + p.Len() - 1, fields{source: -1, target: first + p.Target, disk: -1}}
	if p.Source >= 0 {
		m.source = first + p.Source
	}
	if p.Disk >= 0 {
		m.disk = first + p.Disk
	}
	return m, offset >= 0
}

// A MatchHash is equal for two links that match the same tokens of a text in the same way.
type MatchHash uint64

func (h MatchHash) add(clause *token.Clause, m match) MatchHash {
	// A link spans a few tokens, so their distances from the target fit a byte.
	location := MatchHash(int(clause.Start)+m.target)<<16 | MatchHash(uint8(m.target-m.first))<<8 | MatchHash(uint8(m.last-m.target))<<1
	if m.source >= 0 {
		location++
	}
	return (h ^ h>>32 + location) * 0x9e3779b97f4a7c15
}

// SummarizeMatches returns the hash of the matches in text, and how many of them are valid moves.
func (n *Notation) SummarizeMatches(text *token.Text) (hash MatchHash, validCount int) {
	for i := range text.Clauses {
		tokens := text.ClauseTokens(&text.Clauses[i])
		for m, isFound := n.findMatch(tokens, 0); isFound; m, isFound = n.findMatch(tokens, m.last+1) {
			hash = hash.add(&text.Clauses[i], m)
			if target := n.Naming.ResolvePeg(tokens[m.target]); target != replay.InvalidPeg {
				if source := n.Naming.ResolvePeg(token.At(tokens, m.source)); m.source < 0 || source != replay.InvalidPeg && source != target {
					validCount++
				}
			}
		}
	}
	return hash, validCount
}
