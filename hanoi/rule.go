package hanoi

import (
	"errors"
	"fmt"
	"strings"
)

// A Rule says between which pegs a disk may move. The zero Rule allows every move.
// Compare rules with ==.
type Rule struct {
	isRestricted bool
	adjacency    [MaxPegs]uint32 // for each peg, the bit set of allowed targets
}

// ErrAgainstRule is the error for a move that the rule forbids.
var ErrAgainstRule = errors.New("the rule does not allow a move between these pegs in this direction")

// NewRule returns the rule that allows only the given moves. It ignores their Disk.
func NewRule(moves ...Move) (Rule, error) {
	r := Rule{isRestricted: true}
	for _, m := range moves {
		if err := checkPuzzle(0, MaxPegs, m.From, m.To); err != nil {
			return Rule{}, err
		}
		if m.From == m.To {
			return Rule{}, fmt.Errorf("%v to %v: %w", m.From, m.To, ErrSamePeg)
		}
		r.adjacency[m.From] |= 1 << m.To
	}
	return r, nil
}

// Adjacent returns the rule for pegs in a row: a disk moves only to a neighbour.
func Adjacent() Rule {
	r := Rule{isRestricted: true}
	for peg := range r.adjacency {
		r.adjacency[peg] = 0b101 << peg >> 1 & (1<<MaxPegs - 1)
	}
	return r
}

// Cyclic returns the rule for pegs in a circle: a disk moves only to the next, and from
// the last to the first. It panics unless there are 3 to [MaxPegs] of them.
func Cyclic(pegs int) Rule {
	if err := checkPuzzle(0, pegs); err != nil {
		panic(err)
	}
	r := Rule{isRestricted: true}
	for peg := range pegs {
		r.adjacency[peg] = 1 << ((peg + 1) % pegs)
	}
	return r
}

// Allows reports whether a disk may go from one peg to another.
func (r Rule) Allows(from, to Peg) bool {
	if from == to || max(from, to) >= MaxPegs {
		return false
	}
	return !r.isRestricted || r.adjacency[from]>>to&1 != 0
}

// Moves returns the allowed moves among that many pegs, by source and then by target, as
// [NewRule] takes them.
func (r Rule) Moves(pegs int) (moves []Move) {
	count := Peg(min(max(pegs, 0), MaxPegs))
	for from := range count {
		for to := range count {
			if r.Allows(from, to) {
				moves = append(moves, Move{From: from, To: to})
			}
		}
	}
	return moves
}

// Apply is [Position.Apply] under the rule.
func (r Rule) Apply(p Position, m Move) (Position, error) {
	after, err := p.Apply(m)
	if err == nil && !r.Allows(m.From, m.To) {
		return p, ErrAgainstRule
	}
	return after, err
}

// String returns the allowed moves, as in "AB,BC,CA", or "any".
func (r Rule) String() string {
	if !r.isRestricted {
		return "any"
	}
	var moves []string
	for _, m := range r.Moves(MaxPegs) {
		moves = append(moves, m.From.String()+m.To.String())
	}
	return strings.Join(moves, ",")
}

// getAdjacency returns the bit set of allowed targets for each of the first pegs pegs.
func (r *Rule) getAdjacency(pegs int) []uint32 {
	adjacency := make([]uint32, pegs)
	for from := range adjacency {
		adjacency[from] = 1<<pegs - 1 - 1<<from
		if r.isRestricted {
			adjacency[from] &= r.adjacency[from]
		}
	}
	return adjacency
}
