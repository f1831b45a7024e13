package parse

import (
	"math"
	"slices"

	"example.com/towers/hanoi/check/internal/replay"
	"example.com/towers/hanoi/check/internal/token"
)

// A Record is a clause, or a part of one, that has at most one move. It is small, since a section
// may have half a million.
type Record struct {
	Shape token.Shape // of its tokens, without punctuation at either end

	clause     int32
	start, end int32 // indexes into Text.Tokens
	// These index the record's own tokens.
	first int32 // the first linked value, or -1 without a move
	disk  int32 // the disk, or one of the constants below
	// These are relative to first.
	last, source, target uint8

	// IsOutline means that it is the single move between two items about several disks.
	IsOutline bool
}

// Values of Record.disk that are no index.
const (
	noDisk = -1 - iota
	smallestDisk
	largestDisk
	unknownSize // such as "the second largest"
)

const noSource = math.MaxUint8

// IsMove reports whether the record has a move to replay.
func (r *Record) IsMove() bool { return r.first >= 0 }

// HasSource reports whether the record's move names its source.
func (r *Record) HasSource() bool { return r.source != noSource }

// HasDisk reports whether the record's move names its disk, by a value or by a size.
func (r *Record) HasDisk() bool { return r.disk != noDisk }

// The next five methods return indexes into the tokens of a move.

// First returns the index of the first linked value.
func (r *Record) First() int { return int(r.first) }

// Last returns the index of the last linked value.
func (r *Record) Last() int { return int(r.first) + int(r.last) }

// Target returns the index of the target.
func (r *Record) Target() int { return int(r.first) + int(r.target) }

// Source returns the index of the source, or -1.
func (r *Record) Source() int {
	if !r.HasSource() {
		return -1
	}
	return int(r.first) + int(r.source)
}

// Disk returns the index of the disk, or -1.
func (r *Record) Disk() int { return max(int(r.disk), -1) }

func (r *Record) removeMove() { r.first, r.last, r.disk = -1, 0, noDisk }

// Tokens returns the tokens of record.
func (r *Reading) Tokens(record *Record) []token.Token { return r.Text.Tokens[record.start:record.end] }

// Clause returns the clause that record is part of.
func (r *Reading) Clause(record *Record) *token.Clause { return &r.Text.Clauses[record.clause] }

// appendRecords cuts a clause with several matches after the bracket or separator that follows each.
func (r *Reading) appendRecords(clauseIndex int) {
	clause := &r.Text.Clauses[clauseIndex]
	tokens, start := r.Text.ClauseTokens(clause), 0
	newRecord := func(end int) Record {
		return Record{
			Shape:  token.ComputeShape(token.TrimPunctuation(tokens[start:end])),
			clause: int32(clauseIndex), start: clause.Start + int32(start), end: clause.Start + int32(end), first: -1, disk: noDisk,
		}
	}
	// A line may have half a million moves, so each is added as soon as the next is known.
	var pending match
	matchCount := 0
	addPending := func(end int) {
		record := newRecord(end)
		record.first, record.last = int32(pending.first-start), uint8(pending.last-pending.first)
		record.source, record.target = noSource, uint8(pending.target-pending.first)
		if pending.source >= 0 {
			record.source = uint8(pending.source - pending.first)
		}
		if pending.disk >= 0 {
			record.disk = int32(pending.disk - start)
		}
		r.Moves, r.Records, start = append(r.Moves, int32(len(r.Records))), append(r.Records, record), end
	}
	for m, isFound := r.findMatch(tokens, 0); isFound; m, isFound = r.findMatch(tokens, m.last+1) {
		if matchCount > 0 {
			addPending(pending.last + 1 + measureTerminator(tokens[pending.last+1:m.first], 0))
		}
		pending, matchCount, r.Matches = m, matchCount+1, r.Matches.add(clause, m)
	}
	if rest := tokens[min(pending.last+1, len(tokens)):]; matchCount > 1 {
		addPending(pending.last + 1 + measureTerminator(rest, len(rest)))
	} else if matchCount == 1 {
		addPending(len(tokens))
	}
	if start < len(tokens) || matchCount == 0 {
		r.Records = append(r.Records, newRecord(len(tokens)))
	}
}

// measureTerminator returns how many of tokens, which follow a move, belong to its record: those up
// to a closing bracket or a semicolon, or else up to a comma, or else defaultCount.
func measureTerminator(tokens []token.Token, defaultCount int) int {
	for _, terminators := range [...]string{")]};", ","} {
		if i := slices.IndexFunc(tokens, func(t token.Token) bool { return t.IsMark(terminators) }); i >= 0 {
			return i + 1
		}
	}
	return defaultCount
}

// ResolvePegs returns the move of record without its disk.
func (r *Reading) ResolvePegs(record *Record) replay.Move {
	tokens := r.Tokens(record)
	m := replay.Move{From: replay.UnspecifiedPeg, To: r.Naming.ResolvePeg(tokens[record.Target()])}
	if record.HasSource() {
		m.From = r.Naming.ResolvePeg(tokens[record.Source()])
	}
	return m
}

// ResolveMove returns the move of record, in a list whose smallest disk has the number firstDisk.
func (r *Reading) ResolveMove(record *Record, firstDisk int) replay.Move {
	m := r.ResolvePegs(record)
	switch record.disk {
	case noDisk, unknownSize:
	case smallestDisk:
		m.Disk = 1
	case largestDisk:
		m.Disk = int32(r.DiskCount)
	default:
		number := parseDisk(r.Tokens(record)[record.disk])
		if m.Disk = number + 1 - int32(firstDisk); number < 0 || m.Disk < 1 {
			m.Disk = replay.InvalidDisk
		}
	}
	return m
}

// parseDisk returns the number of a disk, where the letter A is 1, or else -1.
func parseDisk(t token.Token) int32 {
	switch t.Kind {
	case token.Number:
		return t.Code
	case token.Letter:
		return t.Code + 1
	}
	return -1
}

// NamesSeveralDisks reports whether the last object in tokens is several disks or a whole tower,
// rather than one disk.
func NamesSeveralDisks(tokens []token.Token) bool {
	const maxTokensToSource = 4
	for i, t := range slices.Backward(tokens) {
		switch t.Keyword() {
		case token.Disk:
			return false
		case token.Disks:
			return true
		case token.Peg: // as in "move the tower from A", but not "tower A"
			if !token.At(tokens, i+1).IsValue() && token.HasKeyword(tokens[i+1:min(i+1+maxTokensToSource, len(tokens))], token.From) {
				return true
			}
		}
	}
	return false
}
