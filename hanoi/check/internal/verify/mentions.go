package verify

import (
	"example.com/towers/hanoi/check/internal/token"
	"example.com/towers/hanoi/internal/tree"
)

// mentions are the pegs and disks that some text may name.
type mentions struct {
	pegs  []tree.Peg // InvalidPeg for one in another naming
	disks []int32
	// hasDirection means that one of the pegs is a source or a target.
	hasDirection bool
}

// maxMentions bounds the memory. No explanation depends on so many.
const maxMentions = 1 << 8

// findMentions finds what the remainder may name. Among words, a number counts only if it is labelled.
func (v *Verifier) findMentions() {
	m, tokens := &v.mentions, v.remainder
	*m = mentions{pegs: m.pegs[:0], disks: m.disks[:0]}
	wordCount, hasPower := 0, false
	for _, t := range tokens {
		if t.Kind == token.Word {
			wordCount++
		}
		hasPower = hasPower || t.Key() == '^'
	}
	isSentence := wordCount > 1
	for i, t := range tokens {
		m.pegs, m.disks = m.pegs[:min(len(m.pegs), maxMentions)], m.disks[:min(len(m.disks), maxMentions)]
		if !t.IsValue() {
			switch t.Keyword() {
			case token.Smallest:
				m.disks = append(m.disks, 1)
			case token.Largest:
				m.disks = append(m.disks, int32(v.DiskCount))
			}
			continue
		}
		following := token.At(tokens, i+1)
		isDirected := t.Role() == token.From || t.Role() == token.To || following.Kind == token.Arrow || following.Kind == token.LeftArrow
		isPeg := false
		if t.IsInteger() {
			isCount := following.Keyword() == token.Steps || following.Keyword() == token.Disks || hasPower
			isPeg = v.mayBePegNumber(t, isDirected) && (t.FollowsPegWord() || !isCount && (!isSentence || isDirected))
			if t.Role() == token.Disk || !isPeg && !isSentence && !isCount && int(t.Code) <= v.DiskCount {
				m.disks = append(m.disks, t.Code)
			}
		} else {
			isPeg = (v.Naming.IsPeg(t) || v.isDefaultPegLetter(t)) && !isArticle(t, i, following)
		}
		if isPeg && t.Role() != token.Disk {
			m.pegs, m.hasDirection = append(m.pegs, v.Naming.ResolvePeg(t)), m.hasDirection || isDirected
		}
	}
}

// mayBePegNumber reports whether t is a peg, or could be one in another naming.
func (v *Verifier) mayBePegNumber(t token.Token, isDirected bool) bool {
	isFirstAmongOtherNames := v.Naming.Kind != token.Number && len(v.mentions.pegs) == 0
	return v.Naming.IsPeg(t) || int(t.Code) <= v.PegCount && (isDirected || isFirstAmongOtherNames)
}

// isDefaultPegLetter reports whether t is a capital that is a peg in the usual naming.
func (v *Verifier) isDefaultPegLetter(t token.Token) bool {
	return t.Kind == token.Letter && !t.IsLowerCase() && int(t.Code) < v.PegCount && !v.list.HasLetterDisks
}

// isArticle reports whether t, at the given index, is more likely the English word "a".
func isArticle(t token.Token, index int, following token.Token) bool {
	isA := t.Kind == token.Letter && t.Code == 0 && (t.IsLowerCase() || index == 0)
	return isA && following.IsASCIIWord() && following.Keyword() != token.To && following.Keyword() != token.From
}
