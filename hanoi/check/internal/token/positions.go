package token

import (
	"math"
	"slices"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/check/internal/buffer"
)

// Positions holds the contents of the tokens of the kind Position, by their codes.
type Positions struct {
	diskCount int
	pegs      []byte // for each position, the peg of each disk
	orders    []stackOrder
	// For all positions, the number of stacks that are not in order if read from either end.
	notBottomFirstCount, notTopFirstCount int
}

type stackOrder struct{ isBottomFirst, isTopFirst bool }

func (p *Positions) reset(diskCount, sourceBytes int) Positions {
	return Positions{diskCount: diskCount, pegs: buffer.Reset(p.pegs, sourceBytes/2), orders: buffer.Reset(p.orders, sourceBytes/4)}
}

// Len returns the number of positions.
func (p *Positions) Len() int { return len(p.orders) }

// Pegs returns the peg of each disk in the position t, smallest disk first.
func (p *Positions) Pegs(t Token) []byte { return p.pegs[int(t.Code)*p.diskCount:][:p.diskCount] }

// IsTopFirst reports whether more stacks are in order if they are read from the top.
func (p *Positions) IsTopFirst() bool { return p.notBottomFirstCount > p.notTopFirstCount }

// IsOrdered reports whether no disk of the position t is on a smaller one.
func (p *Positions) IsOrdered(t Token, isTopFirst bool) bool {
	if isTopFirst {
		return p.orders[t.Code].isTopFirst
	}
	return p.orders[t.Code].isBottomFirst
}

// add adds the position that run lists, and reports false unless that has every disk once.
func (p *Positions) add(tokens []Token, run []stack) bool {
	const unassigned = math.MaxUint8
	numberCount := 0
	for _, s := range run {
		numberCount += CountKind(tokens[s.disksStart:s.end], Number)
	}
	if numberCount != p.diskCount {
		return false
	}
	pegs := slices.Grow(p.pegs, p.diskCount)[:len(p.pegs)+p.diskCount]
	pegOf := pegs[len(p.pegs):]
	for i := range pegOf {
		pegOf[i] = unassigned
	}
	notBottomFirstCount, notTopFirstCount := 0, 0
	for peg, s := range run {
		previous, hasAscent, hasDescent := int32(0), 0, 0
		for _, t := range tokens[s.disksStart:s.end] {
			switch {
			case t.Kind != Number:
				continue
			case !t.IsCanonical() || t.Code < 1 || int(t.Code) > p.diskCount || pegOf[t.Code-1] != unassigned:
				p.pegs = pegs[:len(p.pegs)]
				return false
			case t.Code < previous:
				hasDescent = 1
			case previous > 0:
				hasAscent = 1
			}
			pegOf[t.Code-1], previous = byte(peg), t.Code
		}
		notBottomFirstCount, notTopFirstCount = notBottomFirstCount+hasAscent, notTopFirstCount+hasDescent
	}
	p.pegs, p.orders = pegs, append(p.orders, stackOrder{notBottomFirstCount == 0, notTopFirstCount == 0})
	p.notBottomFirstCount += notBottomFirstCount
	p.notTopFirstCount += notTopFirstCount
	return true
}

// replacePositions replaces a stack for each peg, on one line or on a line each, by one token if they
// have every disk once. It proceeds from an end of the text that cannot be inside a position.
func (t *Tokenizer) replacePositions(isComplete bool) {
	hasLargestDisk := func(token Token) bool { return token.IsNumber(int32(t.scanner.DiskCount)) }
	if !slices.ContainsFunc(t.Tokens, hasLargestDisk) {
		return
	}
	t.stacks = buffer.Reset(t.stacks, len(t.Tokens)/2)
	for n := range t.Clauses {
		line, start := n, len(t.stacks)
		if isComplete {
			line = len(t.Clauses) - 1 - n
		}
		if t.appendStacks(line); isComplete {
			slices.Reverse(t.stacks[start:])
		}
		t.stacks = append(t.stacks[:0], t.replaceStacks(t.stacks, isComplete)...)
	}
	if t.Positions.Len() > 0 {
		t.removeDeletedTokens()
	}
}

// replaceStacks replaces the positions among stacks, and returns the last few, which may be part of another.
func (t *Tokenizer) replaceStacks(stacks []stack, isReversed bool) (rest []stack) {
	for pegCount := t.scanner.PegCount; len(stacks) >= pegCount; {
		run := append(make([]stack, 0, hanoi.MaxPegs), stacks[:pegCount]...)
		if isReversed {
			slices.Reverse(run)
		}
		if (isOnOneLine(run) || t.fillsConsecutiveLines(run)) && t.Positions.add(t.Tokens, run) {
			t.replaceRun(run)
			stacks = stacks[pegCount:]
		} else {
			stacks = stacks[1:]
		}
	}
	return stacks
}

func isOnOneLine(run []stack) bool {
	const maxTokensBetween = 2
	for i, s := range run[1:] {
		if s.line != run[i].line || s.start-run[i].end > maxTokensBetween {
			return false
		}
	}
	return true
}

// fillsConsecutiveLines reports whether each stack ends its line, but for one token, and each after
// the first follows only marks.
func (t *Tokenizer) fillsConsecutiveLines(run []stack) bool {
	for i, s := range run[1:] {
		if s.line != run[i].line+1 {
			return false
		}
	}
	for i, s := range run {
		line := &t.Clauses[s.line]
		before, after := t.Tokens[line.Start:s.start], t.Tokens[s.end:line.End]
		if len(after)-CountKind(after, deleted) > 1 || i > 0 && CountKind(before, Mark) < len(before) {
			return false
		}
	}
	return true
}

// replaceRun puts the latest position in place of run. Its token has the offset of the last one that
// it replaces, so that the text after the token is the text after the position.
func (t *Tokenizer) replaceRun(run []stack) {
	last := t.Tokens[run[len(run)-1].end-1]
	for _, s := range run {
		for i := s.start; i < s.end; i++ {
			t.Tokens[i].Kind = deleted
		}
	}
	t.Tokens[run[0].start] = Token{int32(t.Positions.Len() - 1), last.Start, attributes{Size: last.Size, Kind: Position}}
}

func (t *Tokenizer) removeDeletedTokens() {
	kept := t.Tokens[:0]
	for i := range t.Clauses {
		line := &t.Clauses[i]
		tokens := t.ClauseTokens(line)
		line.Start = int32(len(kept))
		for _, token := range tokens {
			if token.Kind != deleted {
				kept = append(kept, token)
			}
		}
		line.End = int32(len(kept))
	}
	t.Tokens = kept
}
