package hanoi

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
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
