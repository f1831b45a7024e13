package token

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/towers/hanoi/check/internal/buffer"
	"example.com/towers/hanoi/internal/template"
)

// A Pattern is the user's template of a move, for one kind of peg name.
type Pattern struct {
	// Source, Target and Disk are the indexes of those fields among the tokens of a match, or -1.
	Source, Target, Disk int

	elements                           []element
	pegKind                            Kind
	spansLines, hasBar, hasGluedFields bool
}

// An element matches one token.
type element struct {
	field   template.Field // None for a literal
	literal Token
	isGlued bool // the field is directly beside another, so it takes one character
}

// Len returns the number of tokens in a match.
func (p *Pattern) Len() int { return len(p.elements) }

// WithPattern returns c with a pattern whose pegs are tokens of the given kind.
func (c Config) WithPattern(segments []template.Segment, pegKind Kind) (*Config, error) {
	count := func(field template.Field) int { return template.Count(segments, field) }
	switch {
	case count(template.To) == 0 || count(template.From)+count(template.Disk) == 0:
		return nil, errors.New("the pattern needs {to}, and {from} or {disk}")
	case max(count(template.To), count(template.From), count(template.Disk)) > 1:
		return nil, errors.New("the pattern may have {disk}, {from} and {to} only once each")
	}
	p := &Pattern{pegKind: pegKind}
	s := scanner{Config: &c, vocabulary: getVocabulary()}
	for i, segment := range segments {
		literal := segment.Literal
		if segment.Field == template.None {
			literal = strings.TrimSuffix(literal, "\n")
		}
		s.tokens = s.tokens[:0]
		s.scanLine(literal, 0)
		for _, t := range s.tokens {
			p.elements = append(p.elements, element{literal: t})
		}
		// Bare values on adjacent lines are no match, unless the pattern has a line break.
		p.spansLines = p.spansLines || strings.Trim(literal, " \t") != ""
		p.hasBar = p.hasBar || strings.Contains(literal, "|")
		if segment.Field != template.None {
			isGlued := i > 0 && literal == ""
			if isGlued {
				p.elements[len(p.elements)-1].isGlued, p.hasGluedFields = true, true
			}
			p.elements = append(p.elements, element{field: segment.Field, isGlued: isGlued})
		}
	}
	if p.Len() > math.MaxUint8 {
		return nil, fmt.Errorf("the pattern has %d words and signs; the limit is %d", p.Len(), math.MaxUint8)
	}
	find := func(field template.Field) int {
		return slices.IndexFunc(p.elements, func(e element) bool { return e.field == field })
	}
	p.Source, p.Target, p.Disk = find(template.From), find(template.To), find(template.Disk)
	c.Pattern = p
	return &c, nil
}

// markMatches flags the tokens of each match, and joins the lines that a match spans.
func (t *Tokenizer) markMatches(p *Pattern) {
	tokens, lines := t.Tokens, t.Clauses
	t.Tokens, t.Clauses = tokens[:0], lines[:0]
	if p.hasGluedFields { // a match can then have more tokens than its text
		t.Tokens, t.spare = buffer.Reset(t.spare, len(t.Source)), tokens
	}
	i := 0
	for _, line := range lines {
		lineEnd, limit := int(line.End), len(tokens)
		if !p.spansLines {
			limit = lineEnd
		}
		if i > int(line.Start) {
			t.Clauses[len(t.Clauses)-1].LineCount += line.LineCount
		} else {
			line.Start = int32(len(t.Tokens))
			t.Clauses = append(t.Clauses, line)
		}
		for i < lineEnd {
			if size := t.matchPattern(p, tokens[i:limit]); size > 0 {
				t.Tokens, i = append(t.Tokens, t.scratch...), i+size
			} else {
				t.Tokens, i = append(t.Tokens, tokens[i]), i+1
			}
		}
		t.Clauses[len(t.Clauses)-1].End = int32(len(t.Tokens))
	}
}

// matchPattern returns how many of tokens match p, or 0. It leaves the match in t.scratch.
func (t *Tokenizer) matchPattern(p *Pattern, tokens []Token) (size int) {
	t.scratch = t.scratch[:0]
	usedBytes := 0 // of tokens[size], by glued fields
	for _, e := range p.elements {
		if size == len(tokens) || usedBytes > 0 && !e.isGlued {
			return 0
		}
		next := tokens[size]
		if e.isGlued && next.Kind != Label && next.Size > 1 {
			next, usedBytes = t.sliceCharacter(next, usedBytes), (usedBytes+1)%int(next.Size)
		}
		if !e.matches(next, p.pegKind) || e.field != template.None && t.isAlternative(next) {
			return 0
		}
		if next.flags |= isMatched; e.field == template.Step {
			next.flags |= isStepField
		}
		if t.scratch = append(t.scratch, next); usedBytes == 0 {
			size++
		}
	}
	if usedBytes > 0 {
		return 0
	}
	return size
}

// sliceCharacter returns byte i of whole as a letter or a number, or else the zero Token.
func (t *Tokenizer) sliceCharacter(whole Token, i int) (part Token) {
	switch c := t.Source[int(whole.Start)+i]; {
	case isLatin(c):
		part = newLetter(c)
	case isDigit(c):
		part, t.HasZero = newToken(Number, int32(c-'0'), isCanonical), t.HasZero || c == '0'
	}
	part.Start, part.Size = whole.Start+int32(i), 1
	return part
}

// isAlternative reports whether field is only part of a field such as "C/A". A slash of the pattern
// itself is allowed.
func (t *Tokenizer) isAlternative(field Token) bool {
	before, after := t.Source[:field.Start], t.Source[field.End():]
	hasSlash := strings.HasPrefix(after, "/") && IsWordCharacter(getFirstRune(after[1:])) ||
		strings.HasSuffix(before, "/") && IsWordCharacter(getLastRune(before[:len(before)-1]))
	return hasSlash && !slices.ContainsFunc(t.scanner.Pattern.elements, func(e element) bool { return e.literal.IsMark("/") })
}

func (e element) matches(t Token, pegKind Kind) bool {
	switch e.field {
	case template.None:
		return t.Kind == e.literal.Kind && t.Code == e.literal.Code
	case template.Step:
		return t.Kind == Number
	case template.Disk:
		return t.Kind == Number || t.Kind == Letter
	}
	return t.Kind == pegKind
}
