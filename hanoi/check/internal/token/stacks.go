package token

import (
	"slices"
	"strings"
)

// A stack is text that could list the disks of one peg. Its forms are
//
//	[3, 2]    A: [3, 2]    Peg 1 (3 2)    Peg A: 3, 2    Rod A -> 3 2    B = empty    [1] 3 2
type stack struct {
	line       int32 // index into Text.Clauses
	start, end int32 // indexes into Text.Tokens
	disksStart int32 // the numbers from here to end are the disks
}

// A stackScanner finds the stacks of one line.
type stackScanner struct{ tokens []Token }

// appendStacks appends the stacks of the line with the given index.
func (t *Tokenizer) appendStacks(index int) {
	line := &t.Clauses[index]
	s := stackScanner{t.ClauseTokens(line)}
	if !slices.ContainsFunc(s.tokens, func(t Token) bool { return t.Kind == Mark }) && !s.isColon(arrowIndex) {
		return
	}
	for i := 0; i < len(s.tokens); {
		disksStart, end := s.scanStack(i)
		if end == 0 {
			i++
			continue
		}
		t.stacks = append(t.stacks, stack{int32(index), line.Start + int32(i), line.Start + int32(end), line.Start + int32(disksStart)})
		i = end
	}
}

// scanStack returns where the disks of the stack at start begin, and its end. The end is 0 if there is none.
func (s stackScanner) scanStack(start int) (disksStart, end int) {
	if s.isMark(start, ',') { // the usual case
		return 0, 0
	}
	afterWord := s.skipWord(start)
	nameEnd := s.scanName(afterWord)
	// These are where a list may open: after "Peg A:", "Peg A" or "Peg 1", or at once.
	var openers [4]int
	count := 0
	addOpener := func(i int) { openers[count], count = i, count+1 }
	if nameEnd > 0 && s.isColonOrEquals(s.skipWord(nameEnd)) {
		addOpener(s.skipWord(nameEnd) + 1)
	}
	if kind := At(s.tokens, afterWord).Kind; kind == Letter || kind == Label {
		addOpener(s.skipWord(afterWord + 1))
	} else if kind == Number && afterWord > start {
		addOpener(afterWord + 1)
	}
	addOpener(start)
	for _, opener := range openers[:count] {
		if end := s.scanList(opener); end > 0 {
			return opener, end
		}
	}
	if nameEnd > 0 && s.isColonOrEquals(nameEnd) {
		return nameEnd, s.scanBareDisks(nameEnd + 1)
	}
	const indexTokens = len("[1]")
	if start == 0 && s.isMark(0, '[') && s.isNumber(1) && s.isMark(2, ']') && CountKind(s.tokens, Number) == 1+len(s.tokens)-indexTokens {
		return indexTokens, len(s.tokens)
	}
	return 0, 0
}

func (s stackScanner) isNumber(i int) bool { return At(s.tokens, i).Kind == Number }

func (s stackScanner) isMark(i int, character Key) bool { return At(s.tokens, i).Key() == character }

// arrowIndex is where an arrow stands for a colon, as in "Rod A -> 3 2".
const arrowIndex = 2

func (s stackScanner) isColon(i int) bool {
	return s.isMark(i, ':') || i == arrowIndex && At(s.tokens, i).Kind == Arrow && s.tokens[0].Keyword() == Peg
}

func (s stackScanner) isColonOrEquals(i int) bool { return s.isColon(i) || s.isMark(i, '=') }

func (s stackScanner) skipWord(i int) int {
	if t := At(s.tokens, i); t.Kind == Word && !t.isLowerCaseWord(emptyCode) || t.Kind == LeftArrow || t.Kind == Ellipsis {
		return i + 1
	}
	return i
}

// scanName returns the end of a value, or of a value in brackets before a colon, or 0.
func (s stackScanner) scanName(i int) int {
	switch {
	case At(s.tokens, i).IsValue():
		return i + 1
	case s.isMark(i, '[') && At(s.tokens, i+1).IsValue() && s.isMark(i+2, ']') && s.isColonOrEquals(i+3):
		return i + 3
	}
	return 0
}

// scanList returns the end of numbers in brackets that are no name or index, or 0.
func (s stackScanner) scanList(i int) int {
	if !s.isMark(i, '[') && !s.isMark(i, '(') {
		return 0
	}
	for i++; s.isNumber(i); {
		if i++; s.isMark(i, ',') {
			i++
		}
	}
	if !s.isMark(i, ']') && !s.isMark(i, ')') || s.isNumber(i+1) || s.isColon(i+1) {
		return 0
	}
	return i + 1
}

// scanBareDisks returns the end of the numbers before the next name, and of a sign for an empty peg.
func (s stackScanner) scanBareDisks(i int) int {
	for s.isNumber(i) && !s.isColonOrEquals(i+1) {
		if i++; s.isMark(i, ',') && s.isNumber(i+1) {
			i++
		}
	}
	if s.isMark(i, '-') || At(s.tokens, i).isLowerCaseWord(emptyCode) {
		i++
	}
	return i
}

// bracketStacks rewrites the latest line with brackets if it is a position such as "3 2 | | 1". Its
// tokens begin at start. A row of a table of moves may look the same, and is left alone.
func (t *Tokenizer) bracketStacks(line string, start int) {
	s := &t.scanner
	tokens := s.tokens[start:]
	if len(tokens) != s.DiskCount+s.PegCount-1 || strings.Count(line, "|") != s.PegCount-1 || strings.Trim(line, "0123456789 |") != "" {
		return
	}
	if slices.Contains(t.layout.table.roles, To) || s.Pattern != nil && s.Pattern.hasBar {
		return
	}
	seen := append(make([]bool, 0, 64), make([]bool, s.DiskCount)...)
	for _, token := range tokens {
		if token.Kind != Mark {
			if !token.IsInteger() || token.Code < 1 || int(token.Code) > s.DiskCount || seen[token.Code-1] {
				return
			}
			seen[token.Code-1] = true
		}
	}
	t.scratch = append(t.scratch[:0], tokens...)
	s.tokens = append(s.tokens[:start], newMark('[', tokens[0].Start))
	for _, token := range t.scratch {
		if token.Kind == Mark {
			s.tokens = append(s.tokens, newMark(']', token.Start))
			token = newMark('[', token.Start)
		}
		s.tokens = append(s.tokens, token)
	}
	s.tokens = append(s.tokens, newMark(']', int32(t.scratch[len(t.scratch)-1].End())))
}
