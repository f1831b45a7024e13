package grade

import (
	"example.com/towers/hanoi"
	"example.com/towers/hanoi/check/internal/buffer"
	"example.com/towers/hanoi/check/internal/parse"
	"example.com/towers/hanoi/check/internal/token"
)

// The targets of a derived move whose position is invalid. They are letters that are no pegs.
const (
	severalDisksMoved = hanoi.MaxPegs + iota
	unorderedStack
)

func (g *Grader) newPositionCandidate() *candidate {
	link := parse.Link{IsByRole: true, HasSource: true}
	return &candidate{Notation: parse.Notation{Config: g.schemes[0].tokens, Naming: g.positionNaming, Link: link}, derivesMoves: true}
}

// deriveMoves returns the latest tokenization with each position replaced by a clause that has the move
// that leads to it. A position that equals the previous one has none.
func (g *Grader) deriveMoves(start hanoi.Position, isTopFirst bool) *token.Text {
	text, derived := &g.tokenizer.Text, &g.derived
	// A position has replaced more tokens than its move takes, so the memory after the text is already in use.
	const addedTokensPerPosition = 3
	tokens := buffer.Reset(text.Tokens[len(text.Tokens):], len(text.Tokens)+addedTokensPerPosition*text.Positions.Len())
	*derived = token.Text{Source: text.Source, Tokens: tokens, Clauses: buffer.Reset(derived.Clauses, len(text.Clauses)+text.Positions.Len())}
	addClause := func(clause token.Clause, start int) {
		clause.Start, clause.End = int32(start), int32(len(derived.Tokens))
		derived.Clauses = append(derived.Clauses, clause)
	}
	previous := make([]byte, start.Disks())
	for i := range previous {
		previous[i] = byte(start.Peg(i + 1))
	}
	for _, clause := range text.Clauses {
		tokens, moveClause := text.ClauseTokens(&clause), clause
		moveClause.IsHeading = false
		for _, t := range tokens {
			if t.Kind != token.Position {
				continue
			}
			current := text.Positions.Pegs(t)
			if disk, movedCount := findMovedDisk(previous, current); movedCount > 0 {
				target := int(current[disk-1])
				if movedCount > 1 {
					target = severalDisksMoved
				} else if !text.Positions.IsOrdered(t, isTopFirst) {
					target = unorderedStack
				}
				start := len(derived.Tokens)
				derived.Tokens = append(derived.Tokens, t, token.NewValue(token.Number, disk, token.Disk, t.Start),
					token.NewValue(token.Letter, int(previous[disk-1]), token.From, t.Start), token.NewValue(token.Letter, target, token.To, t.Start))
				addClause(moveClause, start)
			}
			previous = current
		}
		start := len(derived.Tokens)
		for _, t := range tokens {
			if t.Kind != token.Position {
				derived.Tokens = append(derived.Tokens, t)
			}
		}
		addClause(clause, start)
	}
	return derived
}

// findMovedDisk returns the smallest disk whose peg differs, and the number of such disks.
func findMovedDisk(previous, current []byte) (disk, count int) {
	for i := len(current) - 1; i >= 0; i-- {
		if previous[i] != current[i] {
			disk, count = i+1, count+1
		}
	}
	return disk, count
}
