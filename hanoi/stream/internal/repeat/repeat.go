// Package repeat finds the transfers whose text has occurred before, for a reflink or a zstd match.
package repeat

import "example.com/towers/hanoi/internal/tree"

// An Occurrence is a range of the text, and the cost of storing it in the visitor's own unit.
type Occurrence struct{ Offset, Size, Cost int64 }

// An Action is what a visitor has done with a transfer.
type Action uint8

// The actions.
const (
	Skip    Action = iota // it has accounted for the text, and needs no record of it
	Record                // it has accounted for the text, which later transfers may repeat
	Descend               // it needs the parts, after which the whole is recorded
)

// A Visitor accounts for the text of transfers, in order.
type Visitor[Key comparable] interface {
	// MakeKey returns equal keys for transfers that may share their text. offset is where t starts.
	MakeKey(t tree.Transfer, offset int64) Key
	// Totals returns the size and the cost of all the text so far.
	Totals() (size, cost int64)
	// Visit receives the latest recorded occurrence of t, whose Size is 0 if there is none.
	Visit(t tree.Transfer, earlier Occurrence) Action
}

// A Finder records the transfers of one text.
type Finder[Key comparable] struct {
	visitor     Visitor[Key]
	occurrences map[Key]Occurrence
	// stack has the offset of each open transfer, and the cost before it.
	stack []Occurrence
}

// NewFinder returns a finder that reports to visitor.
func NewFinder[Key comparable](visitor Visitor[Key]) *Finder[Key] {
	return &Finder[Key]{visitor: visitor, occurrences: map[Key]Occurrence{}}
}

// Walk visits the next transfer of the text, and the parts that the visitor needs.
func (f *Finder[Key]) Walk(t tree.Transfer) { t.Walk(f.enterTransfer, f.leaveTransfer) }

func (f *Finder[Key]) enterTransfer(t tree.Transfer) bool {
	offset, cost := f.visitor.Totals()
	action := f.visitor.Visit(t, f.occurrences[f.visitor.MakeKey(t, offset)])
	if action != Skip {
		f.stack = append(f.stack, Occurrence{Offset: offset, Cost: cost})
	}
	if action == Record {
		f.leaveTransfer(t)
	}
	return action == Descend
}

func (f *Finder[Key]) leaveTransfer(t tree.Transfer) {
	start := f.stack[len(f.stack)-1]
	f.stack = f.stack[:len(f.stack)-1]
	size, cost := f.visitor.Totals()
	f.occurrences[f.visitor.MakeKey(t, start.Offset)] = Occurrence{start.Offset, size - start.Offset, cost - start.Cost}
}
