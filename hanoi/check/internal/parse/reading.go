// Package parse finds the moves of one notation in a tokenized section. Nothing here depends on
// whether a move is legal.
//
// A notation is a [Naming] and a [Link]. With capitals as pegs, and "to" between the two, the line
//
//	Move disk 1 from A to C, then disk 2 from A to B.
//
// is two records, each with a move. The shapes that most moves have are the list's templates. A match
// outside them may be a remark, which is not replayed.
package parse

import (
	"slices"

	"example.com/towers/hanoi/check/internal/buffer"
	"example.com/towers/hanoi/check/internal/counter"
	"example.com/towers/hanoi/check/internal/token"
)

// A Notation says how a text writes its moves.
type Notation struct {
	*token.Config
	Naming *Naming
	// Link is unused if the Config has a pattern.
	Link Link
	// KeepsRemarks makes every match a move, as a pattern does.
	KeepsRemarks bool
}

// A Reading is the records of a text in one notation.
type Reading struct {
	Notation
	Text    *token.Text
	Records []Record
	// Moves has the indexes of the records that have a move.
	Moves     []int32
	Templates *Templates
	Matches   MatchHash

	// openingEnd is the index after the first match of a single disk. Up to there a template may
	// follow a prompt.
	openingEnd     int
	isContinuation bool
	gaps           counter.Counter[Gap]
	breaks         []listBreak
	keys           token.KeySet
}

// Parse reads text, and reuses the memory of r. templates is nil at the start of a section, and
// otherwise what the start has determined.
func (r *Reading) Parse(text *token.Text, notation Notation, templates *Templates) {
	r.Notation, r.Text, r.Matches, r.openingEnd, r.isContinuation = notation, text, 0, 0, templates != nil
	maxRecords := len(text.Clauses) + len(text.Tokens)/2
	r.Records, r.Moves = buffer.Reset(r.Records, maxRecords), buffer.Reset(r.Moves, maxRecords)
	for i := range text.Clauses {
		r.appendRecords(i)
	}
	if templates == nil {
		r.findTemplates()
	} else {
		r.Templates = templates
	}
	r.markOutlines()
	if r.Pattern == nil && !r.KeepsRemarks {
		r.removeRemarks()
	}
}

// IsContinuation reports whether the text follows an earlier part of its section.
func (r *Reading) IsContinuation() bool { return r.isContinuation }

// Move returns the record of move k, from 0.
func (r *Reading) Move(k int) *Record { return &r.Records[r.Moves[k]] }

// markOutlines finds the middle item of a plan: several disks, one disk, and several disks again.
func (r *Reading) markOutlines() {
	isSubgoalItem := func(record *Record) bool {
		return r.Clause(record).Step != token.NoStep && NamesSeveralDisks(r.Tokens(record))
	}
	for i := 1; i+1 < len(r.Records); i++ {
		r.Records[i].IsOutline = isSubgoalItem(&r.Records[i-1]) && isSubgoalItem(&r.Records[i+1])
	}
}

// removeRemarks takes the move from each match that is no part of the list. The verifier must then
// explain its text.
func (r *Reading) removeRemarks() {
	matches := r.Moves
	r.Moves = matches[:0]
	for k, index := range matches {
		record := &r.Records[index]
		if record.IsOutline || k+1 < len(matches) && r.isHeadingOf(record, &r.Records[matches[k+1]]) || r.isRemark(int(index)) {
			record.removeMove()
		} else {
			r.Moves = append(r.Moves, index)
		}
	}
}

// isHeadingOf reports whether record is a heading that announces the following move.
func (r *Reading) isHeadingOf(record, following *Record) bool {
	return r.Clause(record).IsHeading && !r.Clause(following).IsHeading && r.ResolvePegs(record) == r.ResolvePegs(following)
}

// isRemark reports whether a match outside the templates is prose, a subgoal or a heading.
func (r *Reading) isRemark(index int) bool {
	record := &r.Records[index]
	tokens, clause := r.Tokens(record), r.Clause(record)
	// A single match is its own template, which shows nothing.
	if r.HasTemplate(index, 1) && (r.Templates.matchCount > 1 || token.HasRole(tokens, token.Disk)) {
		return false
	}
	lead, maxUnknownWords := tokens[:record.Last()], 1
	if token.HasKeyword(lead, token.Disk) {
		maxUnknownWords++
	}
	isProse := r.CountUnknownWords(tokens) > maxUnknownWords
	return (isProse || clause.IsHeading) && clause.Step == token.NoStep || NamesSeveralDisks(lead)
}

// CountUnknownWords returns how many of tokens are neither keywords nor in the wording of the moves.
func (r *Reading) CountUnknownWords(tokens []token.Token) int {
	return token.Count(tokens, r.IsUnknownWord)
}

// IsUnknownWord reports whether t is a word that is no keyword, and in no shape that recurs.
func (r *Reading) IsUnknownWord(t token.Token) bool {
	if t.Kind != token.Word || t.Keyword() != token.None {
		return false
	}
	_, isKnown := slices.BinarySearch(r.Templates.knownWords, t.Key())
	return !isKnown
}

// HasZero reports whether the text of any move has the number 0, so that disks may count from there.
func (r *Reading) HasZero() bool {
	return r.Text.HasZero && slices.ContainsFunc(r.Moves, func(index int32) bool {
		return slices.ContainsFunc(r.Tokens(&r.Records[index]), func(t token.Token) bool { return t.IsNumber(0) })
	})
}
