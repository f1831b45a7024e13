package parse

import (
	"example.com/towers/hanoi/check/internal/buffer"
	"example.com/towers/hanoi/check/internal/token"
)

// A Gap is the lines between two moves.
type Gap struct {
	// IsBreak means that it has a blank line, a heading or a rule.
	IsBreak bool
	HasText bool
	Wording token.Shape // of its words and marks, in any order
}

// A listBreak is the gap before a move.
type listBreak struct {
	move int32
	Gap
}

// DescribeGap returns the gap before move k. That of move 0 is all the lines before it.
func (r *Reading) DescribeGap(k int) (gap Gap) {
	start, previousLine := int32(0), int32(-1)
	if k > 0 {
		start, previousLine = r.Moves[k-1]+1, r.Clause(r.Move(k-1)).Line
	}
	if start == r.Moves[k] {
		return gap
	}
	r.keys.Reset()
	for i := start; i < r.Moves[k]; i++ {
		clause, tokens := r.Clause(&r.Records[i]), r.Tokens(&r.Records[i])
		if clause.Line == previousLine || clause.Line == r.Clause(r.Move(k)).Line {
			continue
		}
		gap.IsBreak = gap.IsBreak || clause.IsBlank || clause.IsHeading || isRule(tokens)
		for _, t := range tokens {
			if t.Kind == token.Word || t.Kind == token.Mark && t.Code != '<' {
				r.keys.Add(t)
			}
		}
	}
	keyCount, wording := r.keys.Summarize()
	gap.HasText, gap.Wording = keyCount > 0, wording
	return gap
}

// isRule reports whether tokens have an equals sign, or start with three hyphens.
func isRule(tokens []token.Token) bool {
	return token.HasMark(tokens, "=") || token.At(tokens, 0).IsMark("-") && token.At(tokens, 1).IsMark("-") && token.At(tokens, 2).IsMark("-")
}

// findBreak returns the gap before move k if it is a break without consecutive steps around it.
func (r *Reading) findBreak(k int) (gap Gap, isFound bool) {
	previousStep, step := r.Clause(r.Move(k-1)).Step, r.Clause(r.Move(k)).Step
	if previousStep > 0 && step == previousStep+1 {
		return gap, false
	}
	gap = r.DescribeGap(k)
	return gap, gap.IsBreak
}

// AppendStarts appends the numbers of the moves that may start a list: the first, and each after a
// break that does not recur.
func (r *Reading) AppendStarts(starts []int32) []int32 {
	r.gaps.Reset()
	r.breaks = buffer.Reset(r.breaks, len(r.Moves))
	for k := 1; k < len(r.Moves); k++ {
		if gap, isFound := r.findBreak(k); isFound {
			r.gaps.Add(gap)
			r.breaks = append(r.breaks, listBreak{int32(k), gap})
		}
	}
	starts = append(starts, 0)
	for _, b := range r.breaks {
		// A single move before a blank line is no draft.
		if (b.HasText || b.move > 1) && !r.gapRecurs(b.Gap) {
			starts = append(starts, b.move)
		}
	}
	return starts
}

// gapRecurs reports whether a third of the gaps equal gap.
func (r *Reading) gapRecurs(gap Gap) bool {
	count := r.gaps.Count(gap)
	return count > 1 && 3*count >= len(r.Moves)-1
}

// ListRecurringBreaks returns the breaks that belong to the layout of the list.
func (r *Reading) ListRecurringBreaks() (breaks []Gap) {
	r.gaps.Reset()
	for k := 1; k < len(r.Moves); k++ {
		if gap := r.DescribeGap(k); gap.IsBreak {
			r.gaps.Add(gap)
		}
	}
	for _, entry := range r.gaps.Entries {
		if r.gapRecurs(entry.Key) {
			breaks = append(breaks, entry.Key)
		}
	}
	return breaks
}
