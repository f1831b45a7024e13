package parse

import (
	"slices"
	"strings"

	"example.com/towers/hanoi/check/internal/token"
)

// A DiskColumn says where the moves of a list name their disks. It applies to moves that have a source.
type DiskColumn struct {
	column     column
	hasLetters bool
}

// A column is one of the places for a disk, in order of precedence.
type column uint8

const (
	labelledValue column = iota // as in "disk 1"
	letterBefore                // a letter that is no peg, before the pegs
	numberBefore                // the last number before the target
	numberAfter                 // the only number after the pegs, or a labelled one
	columnCount
)

// findCells returns the index of a move's token in each column, or -1.
func (r *Reading) findCells(record *Record) [columnCount]int {
	cells, tokens := [columnCount]int{-1, -1, -1, -1}, r.Tokens(record)
	source, target, laterNumberCount := record.Source(), record.Target(), 0
	for i, t := range tokens {
		switch {
		case t.Kind != token.Number && t.Kind != token.Letter || i == source || i == target || t.IsStepField():
		case i < record.Last():
			if cells[labelledValue] < 0 && t.Role() == token.Disk {
				cells[labelledValue] = i
			}
			if t.Kind == token.Number {
				cells[numberBefore] = i
			} else if cells[letterBefore] < 0 && i < record.First() && !r.Naming.IsPeg(t) {
				cells[letterBefore] = i
			}
		case t.Kind == token.Number:
			if laterNumberCount++; laterNumberCount == 1 {
				cells[numberAfter] = i
			}
		}
	}
	if laterNumberCount > 1 && tokens[cells[numberAfter]].Role() != token.Disk {
		cells[numberAfter] = -1
	}
	return cells
}

// columnStatistics describe the cells of a column in some moves.
type columnStatistics struct {
	count, inRangeCount, labelledCount int
	first                              token.Token
	// These are set by any cell or pair of neighbours, so that the zero value suits an empty column.
	hasNumber, varies, skipsNumber, hasOtherThanOne bool
}

// prepend adds the cell of an earlier move.
func (s *columnStatistics) prepend(t token.Token, text *token.Text, diskCount int) {
	if s.count > 0 {
		s.varies = s.varies || !strings.EqualFold(text.Source[t.Start:t.End()], text.Source[s.first.Start:s.first.End()])
		s.skipsNumber = s.skipsNumber || !t.IsInteger() || !s.first.IsNumber(t.Code+1)
	}
	s.count, s.first = s.count+1, t
	s.hasNumber, s.hasOtherThanOne = s.hasNumber || t.Kind == token.Number, s.hasOtherThanOne || !t.IsNumber(1)
	if disk := parseDisk(t); disk >= 0 && int(disk) <= diskCount {
		s.inRangeCount++
	}
	if t.Role() == token.Disk {
		s.labelledCount++
	}
}

// isDiskColumn reports whether half of the moves have a cell that is labelled as a disk, or that is in
// the range of the disks, and neither counts the steps nor is a constant.
func (s *columnStatistics) isDiskColumn(moveCount int) bool {
	if isConstantWord := s.count > 1 && !s.varies && !s.first.IsInteger(); s.count == 0 || isConstantWord {
		return false
	}
	isCounter := s.count > 1 && !s.skipsNumber
	return 2*s.labelledCount >= moveCount || !isCounter && s.hasOtherThanOne && 2*s.inRangeCount >= moveCount
}

// isTriple reports whether a move is like "[1, 0, 2]".
func (r *Reading) isTriple(record *Record) bool {
	const tokensBeforeSource, tokensBeforeTarget = len("[1,"), len("[1,0,")
	t := r.Tokens(record)[max(record.First()-tokensBeforeSource, 0):record.Last()]
	return len(t) == tokensBeforeTarget && t[0].IsMark("[(") && t[1].Kind == token.Number && t[2].IsMark(",") && t[3].IsValue() && t[4].IsMark(",")
}

// hasOwnDisks reports whether the link or the pattern has the disk, so that no column is needed.
func (r *Reading) hasOwnDisks() bool {
	if r.Pattern != nil {
		return r.Pattern.Disk >= 0
	}
	return !r.Link.HasSource
}

// AppendDiskColumns appends the disk column of the list that begins at each of starts.
func (r *Reading) AppendDiskColumns(columns []DiskColumn, starts []int32) []DiskColumn {
	columns = append(columns, make([]DiskColumn, len(starts))...)
	if r.hasOwnDisks() {
		return columns
	}
	// Each list is a suffix of the moves, so one backward pass serves all.
	var statistics [columnCount]columnStatistics
	areTriples, k := true, len(r.Moves)
	for i, start := range slices.Backward(starts) {
		for ; k > int(start); k-- {
			record := r.Move(k - 1)
			areTriples = areTriples && r.isTriple(record)
			for c, index := range r.findCells(record) {
				if index >= 0 {
					statistics[c].prepend(r.Tokens(record)[index], r.Text, r.DiskCount)
				}
			}
		}
		isDiskColumn := func(s columnStatistics) bool { return s.isDiskColumn(len(r.Moves) - k) }
		c := column(max(slices.IndexFunc(statistics[:], isDiskColumn), 0))
		if areTriples {
			c = numberBefore
		}
		columns[len(columns)-len(starts)+i] = DiskColumn{c, isDiskColumn(statistics[c]) && !statistics[c].hasNumber}
	}
	return columns
}

// AssignDisk sets the disk of a move: from the column, or else from a size such as "smallest".
func (r *Reading) AssignDisk(record *Record, c DiskColumn) {
	if r.hasOwnDisks() {
		return
	}
	tokens := r.Tokens(record)
	if i := r.findCells(record)[c.column]; i >= 0 && (tokens[i].Kind == token.Number || c.hasLetters) {
		record.disk = int32(i)
		return
	}
	lead := tokens[:record.Last()]
	i := slices.IndexFunc(lead, func(t token.Token) bool { return t.Keyword() == token.Smallest || t.Keyword() == token.Largest })
	switch {
	case i < 0:
		record.disk = noDisk
	case token.HasKeyword(lead, token.Ordinal):
		record.disk = unknownSize
	case lead[i].Keyword() == token.Smallest:
		record.disk = smallestDisk
	default:
		record.disk = largestDisk
	}
}

// HasUnreadDisk reports whether a move without a disk has a value in the range of the disks.
func (r *Reading) HasUnreadDisk(record *Record) bool {
	cells := r.findCells(record)
	return record.Disk() < 0 && slices.ContainsFunc(cells[:], func(i int) bool { return i >= 0 && int(parseDisk(r.Tokens(record)[i])) <= r.DiskCount })
}
