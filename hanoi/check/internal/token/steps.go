package token

import (
	"slices"

	"example.com/towers/hanoi/check/internal/counter"
)

// A stepFinder finds the columns of numbers that count lines. A column is the first values of the
// lines that have the same tokens before them.
type stepFinder struct {
	prefixes counter.Counter[Shape]
	columns  []numberColumn // for each entry of prefixes
}

type numberColumn struct {
	previous         int32
	consecutiveCount int
	// hasSpareValue means that every line has four values, one more than a move.
	hasSpareValue bool
}

// findLeadingNumber returns the index of the first value if that is an integer, and otherwise -1.
func findLeadingNumber(tokens []Token) int {
	if i := slices.IndexFunc(tokens, Token.IsValue); i >= 0 && tokens[i].IsInteger() {
		return i
	}
	return -1
}

// findStepColumns returns the prefixes of the columns that count.
func (f *stepFinder) findStepColumns(text *Text) (stepColumns map[Shape]bool) {
	const moveAndStepValues, minLines = 4, 4
	f.prefixes.Reset()
	f.columns = f.columns[:0]
	numberedCount := 0
	for i := range text.Clauses {
		tokens := text.ClauseTokens(&text.Clauses[i])
		first := findLeadingNumber(tokens)
		if first < 0 {
			continue
		}
		numberedCount++
		index := f.prefixes.Add(ComputeShape(tokens[:first]))
		if index == len(f.columns) {
			f.columns = append(f.columns, numberColumn{previous: NoStep, hasSpareValue: true})
		}
		if index >= 0 {
			column := &f.columns[index]
			if tokens[first].Code == column.previous+1 {
				column.consecutiveCount++
			}
			column.previous = tokens[first].Code
			column.hasSpareValue = column.hasSpareValue && Count(tokens, Token.IsValue) == moveAndStepValues
		}
	}
	for i, column := range f.columns {
		entry := f.prefixes.Entries[i]
		isLongEnough := entry.Count >= minLines || column.hasSpareValue && (entry.Count > 1 || numberedCount == 1)
		isMostlyConsecutive := 5*column.consecutiveCount >= 4*(entry.Count-1)
		if isLongEnough && isMostlyConsecutive {
			if stepColumns == nil {
				stepColumns = map[Shape]bool{}
			}
			stepColumns[entry.Key] = true
		}
	}
	return stepColumns
}

// removeStepNumbers removes the number that enumerates a line, with the tokens before it.
func (t *Tokenizer) removeStepNumbers(isSectionStart bool) {
	if isSectionStart {
		t.layout.stepColumns = t.steps.findStepColumns(&t.Text)
	}
	for i := range t.Clauses {
		line := &t.Clauses[i]
		tokens := t.ClauseTokens(line)
		first := findLeadingNumber(tokens)
		if first < 0 || !isStepNumber(tokens, first, t.layout.stepColumns) || slices.ContainsFunc(tokens[:first+1], Token.IsMatched) {
			continue
		}
		line.Step, line.Start = tokens[first].Code, line.Start+int32(first)+1
		if following := At(tokens, first+1); line.Start < line.End && following.Kind == Mark && !following.IsMark("([{") && !following.IsMatched() {
			line.Start++
		}
	}
}

// isStepNumber reports whether tokens[i] is as in "Step 1", as in "1. A B", or in a column that counts.
func isStepNumber(tokens []Token, i int, stepColumns map[Shape]bool) bool {
	prefix, following := tokens[:i], At(tokens, i+1)
	switch len(prefix) - CountKind(prefix, Mark) {
	case 0:
		if following.IsMark(".)") && len(tokens) > i+2 {
			return true
		}
	case 1:
		// The 1 of "Move 1 from A to B" is a disk.
		word := prefix[slices.IndexFunc(prefix, func(t Token) bool { return t.Kind != Mark })]
		if word.Keyword() == Step && (following.IsMark(":.)") || word.Code != moveCode) {
			return true
		}
	}
	return stepColumns != nil && !HasKeyword(prefix, Disk) && !HasKeyword(prefix, Peg) && stepColumns[ComputeShape(prefix)]
}
