package hanoi

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math/big"
	"strconv"
)

// AppendText appends the number of pegs, a colon and [Position.String], as in "3:CAA".
// That is how a Position is saved as JSON, XML and the like.
func (p Position) AppendText(dst []byte) ([]byte, error) {
	dst = strconv.AppendInt(dst, int64(p.Pegs()), 10)
	dst = append(dst, ':')
	return p.appendPegs(dst, 'A'), nil
}

// MarshalText returns what [Position.AppendText] appends.
func (p Position) MarshalText() ([]byte, error) { return p.AppendText(nil) }

// UnmarshalText reads what [Position.MarshalText] returns.
func (p *Position) UnmarshalText(text []byte) error {
	const highBits = 0x80 * lowBits
	count, letters, found := bytes.Cut(text, []byte(":"))
	pegs, err := strconv.Atoi(string(count))
	if !found || err != nil {
		return errInvalidPositionText
	}
	if err := checkPuzzle(len(letters), pegs); err != nil {
		return err
	}
	// Validate eight letters at a time: a letter before A or after the last peg sets the high bit
	// of its byte.
	var invalidBits uint64
	pegOf := append(make([]byte, 0, packedDisks+8), letters...)
	pegOf = append(pegOf, "AAAAAAAA"...) // padding for the last word
	for i := 0; i < len(letters); i += 8 {
		eight := binary.LittleEndian.Uint64(pegOf[i:]) - 'A'*lowBits
		invalidBits |= eight | (eight + uint64(0x80-pegs)*lowBits)
		binary.LittleEndian.PutUint64(pegOf[i:], eight)
	}
	if invalidBits&highBits != 0 {
		return errInvalidPositionText
	}
	*p = makePosition(pegs, pegOf[:len(letters)])
	return nil
}

var errInvalidPositionText = errors.New(`invalid position text: expected the peg count and a peg letter for each disk, such as "3:CAA"`)

// MarshalBinary is [Position.MarshalText], for encoding/gob.
func (p Position) MarshalBinary() ([]byte, error) { return p.MarshalText() }

// UnmarshalBinary is [Position.UnmarshalText], for encoding/gob.
func (p *Position) UnmarshalBinary(data []byte) error { return p.UnmarshalText(data) }

// MarshalText returns [Rule.String].
func (r Rule) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads what [Rule.MarshalText] returns.
func (r *Rule) UnmarshalText(text []byte) error {
	if string(text) == (Rule{}).String() {
		*r = Rule{}
		return nil
	}
	var moves []Move
	for move := range bytes.FieldsFuncSeq(text, func(c rune) bool { return c == ',' }) {
		if len(move) != 2 {
			return fmt.Errorf("invalid rule text %.40q: expected pairs of peg letters, such as \"AB,BC,CA\"", text)
		}
		moves = append(moves, Move{From: Peg(move[0] - 'A'), To: Peg(move[1] - 'A')})
	}
	rule, err := NewRule(moves...)
	if err == nil {
		*r = rule
	}
	return err
}

// MarshalBinary is [Rule.MarshalText], for encoding/gob.
func (r Rule) MarshalBinary() ([]byte, error) { return r.MarshalText() }

// UnmarshalBinary is [Rule.UnmarshalText], for encoding/gob.
func (r *Rule) UnmarshalBinary(data []byte) error { return r.UnmarshalText(data) }

// UnmarshalJSON reads a peg's index, which is how a Peg is saved, or its letter as a string. A [Move]
// therefore also loads from {"disk":1,"from":"A","to":"C"}.
func (p *Peg) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	if len(data) == 3 && data[0] == '"' && data[1]|' '-'a' < MaxPegs {
		*p = Peg(data[1] | ' ' - 'a')
		return nil
	}
	index, err := strconv.ParseUint(string(data), 10, 8)
	if err != nil {
		return fmt.Errorf(`invalid peg %.40q: expected an index, or a letter such as "A"`, data)
	}
	*p = Peg(index)
	return nil
}

// MarshalText returns the start, the goal and the rule, as in "3:AAA 3:CCC any".
func (d definition) MarshalText() ([]byte, error) {
	if d.adjacency == nil {
		return nil, errors.New("the zero hanoi.Puzzle cannot be saved")
	}
	start, _ := d.start.MarshalText()
	goal, _ := d.goal.MarshalText()
	return fmt.Appendf(nil, "%s %s %v", start, goal, d.rule), nil
}

// UnmarshalText reads the start, the goal and the rule, as in "3:AAA 3:CCC any". It must not run
// concurrently with another method of p.
func (p *Puzzle) UnmarshalText(text []byte) error {
	fields := bytes.SplitN(text, []byte(" "), 3)
	if len(fields) != 3 {
		return fmt.Errorf(`invalid puzzle text %.40q: expected a start, a goal and a rule, such as "3:AAA 3:CCC any"`, text)
	}
	var d definition
	if err := cmp.Or(d.start.UnmarshalText(fields[0]), d.goal.UnmarshalText(fields[1]), d.rule.UnmarshalText(fields[2])); err != nil {
		return err
	}
	loaded, err := NewPuzzle(d.start, d.goal, d.rule)
	if err == nil {
		*p = Puzzle{definition: loaded.definition}
	}
	return err
}

// MarshalBinary is MarshalText, for encoding/gob.
func (d definition) MarshalBinary() ([]byte, error) { return d.MarshalText() }

// UnmarshalBinary is [Puzzle.UnmarshalText], for encoding/gob.
func (p *Puzzle) UnmarshalBinary(data []byte) error { return p.UnmarshalText(data) }

// MarshalText returns Shortest, which is <nil> if it is unknown, a space, and the text of the puzzle.
func (r RandomPuzzle) MarshalText() ([]byte, error) {
	puzzle, err := cmp.Or(r.Puzzle, new(Puzzle)).MarshalText()
	return fmt.Appendf(nil, "%v %s", r.Shortest, puzzle), err
}

// UnmarshalText reads what [RandomPuzzle.MarshalText] returns.
func (r *RandomPuzzle) UnmarshalText(text []byte) error {
	shortest, puzzle, _ := bytes.Cut(text, []byte(" "))
	loaded := RandomPuzzle{Puzzle: new(Puzzle)}
	err := loaded.Puzzle.UnmarshalText(puzzle)
	if err == nil && string(shortest) != "<nil>" {
		loaded.Shortest = new(big.Int)
		err = loaded.Shortest.UnmarshalText(shortest)
	}
	if err == nil {
		*r = loaded
	}
	return err
}

// MarshalBinary is [RandomPuzzle.MarshalText], for encoding/gob.
func (r RandomPuzzle) MarshalBinary() ([]byte, error) { return r.MarshalText() }

// UnmarshalBinary is [RandomPuzzle.UnmarshalText], for encoding/gob.
func (r *RandomPuzzle) UnmarshalBinary(data []byte) error { return r.UnmarshalText(data) }

// MarshalText fails, so that a Solution is not silently saved as {}.
func (Solution) MarshalText() ([]byte, error) {
	return nil, errors.New("a hanoi.Solution cannot be saved: save its Puzzle")
}

// MarshalText fails, so that a Tower is not silently saved as {}.
func (Tower) MarshalText() ([]byte, error) {
	return nil, errors.New("a hanoi.Tower cannot be saved: save the arguments of NewTower")
}

// MarshalText fails, since a Transfer refers to the tree of its solution.
func (Transfer) MarshalText() ([]byte, error) {
	return nil, errors.New("a hanoi.Transfer cannot be saved: save its moves")
}
