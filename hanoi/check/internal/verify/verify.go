// Package verify decides whether a reading accounts for all the text of a list. Inference is
// heuristic and is not trusted: a list passes only if this package accepts every clause in it and
// next to it, and the replay accepts every move.
//
// It is an allowlist, with these rules:
//
//  1. A value that the text labels as a disk, a source or a target has that role. Templates cannot
//     match it otherwise, and here one that the record does not use must restate its move.
//  2. A number that varies, and that agrees with the disk or a peg in most records, must agree in all.
//  3. Text that has the literal tokens of a record is a move, whatever its values are.
//  4. Other text that names a peg, and a second peg or a disk, must be a position, a restatement of
//     an adjacent move, a heading, a subgoal of several disks, or a statement of the puzzle.
//
// The caller applies the fifth rule, that the last list is the answer.
package verify

import (
	"math/big"
	"slices"

	"example.com/towers/hanoi/check/internal/record"
	"example.com/towers/hanoi/check/internal/replay"
	"example.com/towers/hanoi/check/internal/token"
	"example.com/towers/hanoi/internal/tree"
)

// A Puzzle is what the verifier knows about the puzzle. It is immutable.
type Puzzle struct {
	DiskCount, PegCount int
	// Source and Target are token.NoPeg unless a tower is to be moved.
	Source, Target int32
	// Shortest is the length of a shortest solution, or -1 if that takes a search or is large.
	Shortest int32
}

// NewPuzzle returns the description of p.
func NewPuzzle(p *replay.Puzzle) *Puzzle {
	puzzle := &Puzzle{DiskCount: p.Start().Disks(), PegCount: p.Start().Pegs(), Shortest: -1}
	puzzle.Source, _, puzzle.Target = token.FindRolePegs(p.Start(), p.Goal())
	if puzzle.DiskCount <= maxCheckedDisks {
		if shortest, _ := p.KnownDistance(p.Start()); shortest != nil && shortest.Cmp(big.NewInt(1<<30)) < 0 {
			puzzle.Shortest = int32(shortest.Int64())
		}
	}
	return puzzle
}

// A Finding is the verifier's judgement of some text.
type Finding uint8

// The findings, from best to worst.
const (
	// Plain is a record that has nothing to verify but its move.
	Plain Finding = iota
	Accepted
	// Provisional text could be a move, but is explained if the list has such text throughout.
	// See [Verifier.IsHabit].
	Provisional
	Rejected
)

// A Verifier checks one list.
type Verifier struct {
	*Puzzle
	Schema *record.Schema
	// Replayer is at the position before the text that is checked.
	Replayer *replay.Replayer

	columns []columnAgreement
}

// IsHabit reports whether provisionalCount lines are explained as a habit of the list's author.
func (v *Verifier) IsHabit(provisionalCount int64) bool {
	return 2*provisionalCount >= v.Replayer.LegalMoveCount && (provisionalCount > 1 || v.Replayer.LegalMoveCount == 1)
}

// Parse appends the records of c, except those that are remarks although they match a template.
func (v *Verifier) Parse(records []record.Record, c *token.Clause) []record.Record {
	first := len(records)
	if records = v.Schema.Parse(records, c); !v.HasMove(c, records[first:]) {
		return records[:first]
	}
	return records
}

// HasMove reports whether any of the records of c is not a remark. All of them are then replayed, so
// that none is dropped.
func (v *Verifier) HasMove(c *token.Clause, records []record.Record) bool {
	for i := range records {
		if v.Schema.IsPattern || v.Schema.HasPositions || !v.isRemark(c, &records[i]) {
			return true
		}
	}
	return false
}

func (v *Verifier) isRemark(c *token.Clause, r *record.Record) bool {
	if r.IsUsual && !slices.ContainsFunc(r.Tokens, func(t token.Token) bool { return t.Meaning == token.PluralDisks || t.Meaning == token.PegNoun }) {
		return false // it cannot be a subgoal
	}
	start := r.FindSentenceStart()
	for i := start; i < r.CoreStart && r.IsUsual; i++ {
		if r.Tokens[i].IsPunctuation(":?") { // as in "Number of disks: A -> C"
			start = i + 1
		}
	}
	switch {
	case isSubgoal(r.Tokens[start:r.CoreEnd]):
		return true
	case r.IsUsual:
		return false
	}
	// With letters, the template may have matched "via B to C".
	hasPuzzlePegs := int32(r.Move.To) == v.Target && (int32(r.Move.From) == v.Source || v.Schema.Naming.Kind != token.Number)
	return v.isHeading(c) || isSubgoal(r.Tokens) && r.Disk == record.None || hasPuzzlePegs && v.StatesPuzzle(r.Tokens) && !v.differsInOneWord(r)
}

// CheckRecord verifies the tokens of r that are not its move.
func (v *Verifier) CheckRecord(r *record.Record) Finding {
	if v.Schema.IsPattern {
		return Plain
	}
	m := v.Replayer.Board.Complete(r.Move)
	if v.Schema.HasPositions {
		return v.checkSentences(slices.Concat(r.Tokens[:r.CoreStart], r.Tokens[r.CoreEnd:]), m)
	}
	if v.isDamagedRecord(r) || v.continuesChain(r) || r.Source == record.None && hasMeaning(r.Tokens[r.CoreStart:r.CoreEnd], token.FromWord) {
		return Rejected
	}
	if r.Stacks != nil && !v.listsDisksAround(r.Stacks, m) {
		return Rejected
	}
	finding := Plain
	if v.countColumns(r, m) || r.Stacks != nil {
		finding = Accepted
	}
	// What remains is the text around the template, without the disk and the columns.
	for _, bounds := range [2][2]int{{0, r.CoreStart}, {r.CoreEnd, len(r.Tokens)}} {
		for i := bounds[0]; i < bounds[1]; i++ {
			if t := &r.Tokens[i]; i != r.Disk && t.Role != token.Step && t.IsValue() || t.Meaning == token.Smallest || t.Meaning == token.Largest {
				finding = max(finding, v.checkFrame(r, bounds[0], bounds[1], m))
				break
			}
		}
	}
	if finding == Plain && slices.ContainsFunc(r.Tokens, func(t token.Token) bool { return t.Kind == token.Stacks || t.Kind == token.Ellipsis }) {
		return Accepted
	}
	return finding
}

// checkFrame verifies r.Tokens[start:end], which is before or after the template.
func (v *Verifier) checkFrame(r *record.Record, start, end int, m replay.Move) Finding {
	frame := make([]token.Token, 0, 16)
	finding := Plain
	for i := start; i < end; i++ {
		t := r.Tokens[i]
		isColumn := t.Kind == token.Number && t.Role == token.NoRole && !t.FollowsNoun && start == 0 && r.IsUsual && i >= r.PromptEnd
		// After the pegs, the disk may also belong to a second move.
		if i == r.Disk && start == 0 || isColumn {
			continue
		}
		if t.IsValue() && t.Role != token.Step {
			finding = Accepted
		}
		isSize := t.Meaning == token.Smallest || t.Meaning == token.Largest
		if isSize && end == r.CoreStart && i >= r.FindSentenceStart() && (i == 0 || r.Tokens[i-1].Meaning != token.Ordinal) {
			if finding = Accepted; m.Disk != v.resolveSize(t.Meaning) {
				return Rejected
			}
			continue
		}
		frame = append(frame, t)
	}
	// Without a source field, any other peg may be the source.
	if r.Source == record.None && v.namesOtherPeg(frame, m.From) {
		return Rejected
	}
	if v.checkSentences(frame, m) == Rejected {
		return Rejected
	}
	return finding
}

// namesOtherPeg reports whether tokens have a value that is, or stands for, another peg than peg.
func (v *Verifier) namesOtherPeg(tokens []token.Token, peg tree.Peg) bool {
	for i := range tokens {
		if t := &tokens[i]; t.Kind == token.Letter && v.Schema.Naming.Kind == token.Letter && (!t.IsLowerCase || !token.MayBeWord(tokens, i)) && v.Schema.Naming.Resolve(t) != peg {
			return true
		}
	}
	pegs, _ := v.findMentions(tokens)
	return slices.ContainsFunc(pegs, func(p mention) bool { return p.peg != peg })
}

// checkSentences verifies text on the line of move m.
func (v *Verifier) checkSentences(tokens []token.Token, m replay.Move) Finding {
	for sentence := range splitSentences(tokens) {
		if v.mayBeMove(sentence) && !isSubgoal(sentence) && !v.restates(sentence, m) && !isAside(sentence) && !v.showsPositionAround(sentence, m) {
			return Rejected
		}
	}
	return Accepted
}

// continuesChain reports whether the template's link leads on to a third peg, as in "A -> B -> C".
func (v *Verifier) continuesChain(r *record.Record) bool {
	if r.Source == record.None || r.CoreEnd-r.CoreStart != 3 || r.CoreEnd+1 >= len(r.Tokens) || r.CoreEnd+1 == r.Disk {
		return false
	}
	link, nextLink, third := &r.Tokens[r.CoreStart+1], &r.Tokens[r.CoreEnd], &r.Tokens[r.CoreEnd+1]
	isNumberColumn := third.Kind == token.Number && link.Kind == token.Punctuation
	return link.Key == nextLink.Key && third.Key == r.Tokens[r.Target].Key && !isNumberColumn && !token.MayBeWord(r.Tokens, r.CoreEnd+1)
}

// A Context is where text without a record stands.
type Context struct {
	// IsInside is false for text before the first move or after the last.
	IsInside bool
	// Next is the move after the text. Its target is replay.InvalidPeg if there is none.
	Next replay.Move
	// FollowsPicture means that the previous clause is part of a drawing.
	FollowsPicture bool
}

// CheckText verifies a clause that has no record, and that is inside the list or touches it.
func (v *Verifier) CheckText(c *token.Clause, context Context) Finding {
	if len(c.Tokens) == 0 || v.isComment(c) {
		return Accepted
	}
	similarity := v.compareWithExamples(c.Tokens, context.IsInside)
	if v.Schema.IsPattern && similarity != damaged {
		return Accepted
	}
	finding := Accepted
	switch {
	case similarity == damaged && !v.showsPosition(c.Tokens):
		return Rejected
	case similarity != different, context.IsInside && v.hasPeg(c.Tokens) && v.IsTruncatedRecord(c.Tokens):
		finding = Provisional
	}
	next, previous := v.Replayer.Board.Complete(context.Next), v.Replayer.GetLastMove()
	for sentence := range splitSentences(c.Tokens) {
		switch {
		case !v.mayBeMove(sentence), isSubgoal(sentence), v.listsPegs(sentence, context.FollowsPicture), v.restates(sentence, next), v.statesSource(sentence, next):
		case v.isHeading(c) && context.Next.To != replay.InvalidPeg:
		case !context.IsInside && v.StatesPuzzle(sentence):
		case v.restates(sentence, previous) && !v.describesMotion(sentence): // as in "Disk 3 is now on C"
		case !context.IsInside && v.showsWholePosition(sentence):
		case context.FollowsPicture && v.showsPosition(sentence):
		case v.restates(sentence, previous), v.showsPosition(sentence):
			finding = Provisional
		default:
			return Rejected
		}
	}
	return finding
}
