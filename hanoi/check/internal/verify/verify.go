// Package verify accounts for the text around and between the moves of a list. From the paragraph of
// the first move to the end of the section, all text that could be a move must be replayed or explained.
//
// Text could be a move if it has a peg with a direction, a peg and a second value, or the wording of a
// template. After the list A B, A C, B C, "All disks are on C" has one peg and no direction, so it needs
// no explanation. "Then C to A" has none of the six in explanations.go, so the list is unreadable.
package verify

import (
	"slices"

	"example.com/towers/hanoi/check/internal/parse"
	"example.com/towers/hanoi/check/internal/replay"
	"example.com/towers/hanoi/check/internal/token"
)

// A Span locates a list among the records of its reading, by their indexes.
type Span struct {
	// First and Last are the list's moves at either end. They are out of range if those are in
	// other parts of a long section.
	First, Last int
	// Low and High are the outer ends of the paragraphs that have those moves.
	Low, High int
}

// NewSpan returns the span of the list that begins with the given move.
func NewSpan(r *parse.Reading, start int) Span {
	first, last, limit := int(r.Moves[start]), int(r.Moves[len(r.Moves)-1]), 0
	if start > 0 {
		limit = int(r.Moves[start-1]) + 1
	}
	low := first
	for ; low > limit && r.Pattern == nil; low-- { // what precedes the first match of a pattern is free text
		if clause := r.Clause(&r.Records[low-1]); clause.IsBlank || clause.IsHeading {
			break
		}
	}
	return Span{first, last, low, FindParagraphEnd(r, last)}
}

// FindParagraphEnd returns the index of the last record before the first blank line after index.
func FindParagraphEnd(r *parse.Reading, index int) int {
	for index+1 < len(r.Records) && !r.Clause(&r.Records[index+1]).IsBlank {
		index++
	}
	return index
}

// A Verifier verifies one list at a time.
type Verifier struct {
	*parse.Reading
	Span
	puzzle *replay.Puzzle
	list   *List
	// board shows the position after the legal moves, and has those of this reading as tentative moves.
	board *replay.Board

	// These describe the current record.
	index     int
	record    *parse.Record
	remainder []token.Token // its tokens besides the move
	mentions  mentions
	keys      token.KeySet
}

// Reset prepares v for a list of r, or for a part of one.
func (v *Verifier) Reset(r *parse.Reading, puzzle *replay.Puzzle, list *List, span Span, board *replay.Board) {
	v.Reading, v.Span, v.puzzle, v.list, v.board = r, span, puzzle, list, board
	list.hasPosition = false
}

// FindUnexplained returns the index of the first record before end that is not explained, or -1.
func (v *Verifier) FindUnexplained(end int) int {
	replayedCount := 0
	for index := v.Low; index < end; index++ {
		if v.Records[index].IsMove() {
			replayedCount++
		}
		if !v.isAccountedFor(index, replayedCount) {
			return index
		}
	}
	return -1
}

// selectRecord makes the record with the given index the current one.
func (v *Verifier) selectRecord(index int) {
	v.index, v.record = index, &v.Records[index]
	tokens := v.Tokens(v.record)
	if !v.record.IsMove() {
		v.remainder = tokens
	} else {
		v.remainder = v.list.appendRemainder(tokens, v.record, v.isFirstPatternMatch())
	}
	v.findMentions()
}

func (v *Verifier) isFirstPatternMatch() bool { return v.Pattern != nil && v.index == v.First }

// isAccountedFor reports whether a record is a whole move, could be none, or is explained.
// replayedCount is the number of moves up to and including it.
func (v *Verifier) isAccountedFor(index, replayedCount int) bool {
	if len(v.Tokens(&v.Records[index])) == 0 {
		return true
	}
	v.selectRecord(index)
	if v.record.IsMove() && (len(v.Tokens(v.record)) > maxMoveTokens || v.lacksDisk() || v.hasUnreadSource()) || !v.record.IsMove() && v.isDamagedMove() {
		return false
	}
	return !v.mayBeMove() || v.isExplained(replayedCount)
}

// lacksDisk reports whether a move outside the templates lacks a field that the others have.
func (v *Verifier) lacksDisk() bool {
	if v.record.HasDisk() || v.HasTemplate(v.index, 1) || v.Pattern != nil {
		return false
	}
	numberCount := token.CountKind(v.Tokens(v.record), token.Number)
	hasFewerNumbers := len(v.Templates.All) > 0 && !slices.ContainsFunc(v.Templates.All, func(t parse.Template) bool { return t.NumberCount <= numberCount })
	return hasFewerNumbers || 2*v.loadRecurrences().diskCount >= v.list.MoveCount
}

// hasUnreadSource reports whether a move that was read as a disk and a target names another peg too.
func (v *Verifier) hasUnreadSource() bool {
	if v.record.HasSource() || v.isFirstPatternMatch() {
		return false
	}
	for i, t := range v.Tokens(v.record) {
		isRead := i == v.record.Disk() || i == v.record.Target() || t.Role() == token.Disk || t.IsMatched()
		if !isRead && (t.Keyword() == token.From || v.Naming.HasPegType(t)) {
			return true
		}
	}
	return false
}

// isDamagedMove reports whether text without a move has the wording of one, whatever its values.
func (v *Verifier) isDamagedMove() bool {
	if v.record.IsOutline || v.index > v.High && len(v.mentions.pegs) == 0 {
		return false
	}
	isHeading := v.Clause(v.record).IsHeading
	if v.HasTemplate(v.index, 1) {
		return !isHeading
	}
	if isHeading && !v.list.StartsWithHeading {
		return false
	}
	resemblesMove := v.isFragment() || slices.ContainsFunc(v.Templates.All, v.resemblesTemplate)
	return resemblesMove && !v.isSubgoal() && !v.shapeRecurs()
}

// isFragment reports whether the record is hardly more than a lettered peg, between two moves.
func (v *Verifier) isFragment() bool {
	return v.isInsideList() && len(v.mentions.pegs) == 1 && v.Naming.Kind != token.Number && v.countDistinctWords() < 2
}

func (v *Verifier) isInsideList() bool { return v.First <= v.index && v.index <= v.Last }

// resemblesTemplate reports whether the record has a value and all the template's literals in order,
// and is hardly longer.
func (v *Verifier) resemblesTemplate(template parse.Template) bool {
	const maxExtraTokens = 3
	tokens, literals := v.remainder, template.Literals
	valueCount := token.Count(tokens, token.Token.IsValue)
	if valueCount == 0 || len(tokens) < 2 || len(tokens) > template.Size+maxExtraTokens {
		return false
	}
	if len(literals) == 0 {
		// Among bare values, a word beside one number may be a remark such as "Total 3".
		isOneNumber := valueCount == 1 && token.CountKind(tokens, token.Number) == 1
		return !slices.ContainsFunc(tokens, token.Token.IsWordOrArrow) || len(tokens) == template.Size && !isOneNumber
	}
	for _, t := range tokens {
		if len(literals) > 0 && t.Key() == literals[0] {
			literals = literals[1:]
		}
	}
	return len(literals) == 0
}

// mayBeMove reports whether the remainder has a peg with a direction, a peg and a second value, or a
// value that touches the record's move.
func (v *Verifier) mayBeMove() bool {
	m := &v.mentions
	return m.hasDirection || len(m.pegs) > 0 && len(m.pegs)+len(m.disks) > 1 || v.touchesMove()
}

// touchesMove reports whether a move outside the templates has another value right after it, as in
// "C/A", or the fragment of a move before it.
func (v *Verifier) touchesMove() bool {
	const maxTokensAfter, minProseWords = 2, 3
	record := v.record
	if !record.IsMove() || v.HasTemplate(v.index, min(2, v.list.TotalMoveCount)) {
		return false
	}
	tokens := v.Tokens(record)
	hasValue := func(start, end int) bool {
		for i := start; i < min(end, len(tokens)); i++ {
			isSubject := tokens[i].Kind == token.Letter && token.At(tokens, i+1).Keyword() == token.State // as in "A is empty"
			if tokens[i].IsValue() && i != record.Disk() && !isSubject {
				return true
			}
		}
		return false
	}
	if hasValue(record.Last()+1, record.Last()+1+maxTokensAfter) {
		return true
	}
	unknownCount, _ := v.summarizeKeys(tokens[:record.First()], v.IsUnknownWord)
	return unknownCount < minProseWords && !v.isFirstPatternMatch() && hasValue(0, record.First())
}

// summarizeKeys returns the number and a hash of the distinct tokens that satisfy the predicate.
func (v *Verifier) summarizeKeys(tokens []token.Token, predicate func(token.Token) bool) (count int, hash token.Shape) {
	v.keys.Reset()
	for _, t := range tokens {
		if predicate(t) {
			v.keys.Add(t)
		}
	}
	return v.keys.Summarize()
}

func (v *Verifier) countDistinctWords() int {
	count, _ := v.summarizeKeys(v.remainder, token.Token.IsWordOrArrow)
	return count
}
