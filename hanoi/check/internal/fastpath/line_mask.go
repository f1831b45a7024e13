// Package fastpath replays long lists faster than they can be tokenized. It accepts only text like
// that which the verifier has accepted, and only legal moves, so it never changes a verdict.
//
// A line mask is the text of an accepted move with wildcards for its fields. From "Move disk 3 from
// A to C" it is "Move disk . from . to .", and it matches such lines eight bytes at a time. [Compare]
// is faster still: while a list equals the solver's output, it is compared a block at a time.
package fastpath

import (
	"encoding/binary"
	"slices"
	"strconv"
	"strings"

	"example.com/towers/hanoi/check/internal/replay"
	"example.com/towers/hanoi/internal/template"
	"example.com/towers/hanoi/internal/tree"
)

// An Example is the text of an accepted move, from the end of the previous one.
type Example struct {
	Gap    string // the blank lines before Text
	Text   string
	Fields []Field // in order
	Move   replay.Move
}

// A Field is Example.Text[Start:End].
type Field struct {
	Name       template.Field
	Start, End int
}

// FormatTemplate returns the text with a placeholder for each field. It shares no memory with e.Text.
func (e Example) FormatTemplate() string {
	text, end := make([]byte, 0, maxLineBytes), 0
	for _, f := range e.Fields {
		text = append(append(text, e.Text[end:f.Start]...), '{')
		text, end = append(append(text, f.Name.String()...), '}'), f.End
	}
	return string(append(text, e.Text[end:]...))
}

type lineMask struct {
	words                 []maskWord
	size                  int
	newlines, gapNewlines int64
	endsLine              bool
	move                  replay.Move // has the values of the fields that are not wildcards

	fromOffset, toOffset, diskOffset, diskEnd int
}

const (
	noOffset     = -1
	maxLineBytes = 256
	maxMasks     = 32
)

// A maskWord is eight bytes of a line mask. The bits in mask must equal those of expected, and
// digits has a 6 in each byte that must be a digit.
type maskWord struct{ mask, expected, digits uint64 }

// Masks holds the line masks of one list.
type Masks struct {
	masks     []lineMask
	pegNames  []string
	pegByByte [256]tree.Peg
	firstDisk int32
	moves     [256]replay.Move
}

// Reset empties s for a list with the given peg names, whose smallest disk has the
// number firstDisk.
func (ms *Masks) Reset(pegNames []string, firstDisk int) {
	ms.masks, ms.pegNames, ms.firstDisk = ms.masks[:0], pegNames, int32(firstDisk)
	for c := range ms.pegByByte {
		ms.pegByByte[c] = replay.InvalidPeg
	}
	for peg, name := range pegNames {
		if len(name) == 1 {
			ms.pegByByte[name[0]] = tree.Peg(peg)
		}
	}
}

// Len returns the number of masks.
func (ms *Masks) Len() int { return len(ms.masks) }

// PegNames returns the names that Reset has received.
func (ms *Masks) PegNames() []string { return ms.pegNames }

// Matches reports whether a mask matches exactly text.
func (ms *Masks) Matches(text string) bool {
	var padded [maxLineBytes + 8]byte
	copy(padded[:], text)
	m := ms.findMask(padded[:])
	return m != nil && m.size == len(text)
}

// Add makes a mask from e, unless one matches it already.
func (ms *Masks) Add(e Example) {
	hasPegs := max(e.Move.From, e.Move.To) < replay.UnspecifiedPeg
	if !hasPegs || len(e.Gap+e.Text) > maxLineBytes || strings.Contains(strings.TrimRight(e.Text, " \t\r\n"), "\n") {
		return
	}
	if !ms.Matches(e.Gap + e.Text) {
		ms.masks = slices.Insert(ms.masks[:min(len(ms.masks), maxMasks-1)], 0, ms.newMask(e))
	}
}

func (ms *Masks) newMask(e Example) lineMask {
	text := e.Gap + e.Text
	m := lineMask{
		size: len(text), newlines: int64(strings.Count(text, "\n")), endsLine: strings.HasSuffix(text, "\n"), move: e.Move,
		gapNewlines: int64(strings.Count(e.Gap, "\n")), fromOffset: noOffset, toOffset: noOffset, diskOffset: noOffset,
	}
	var mask, expected, digits [maxLineBytes]byte
	for i := range len(text) {
		mask[i], expected[i] = 0xff, text[i]
	}
	allowAnyPeg := func(f Field, peg tree.Peg) int {
		if f.End != f.Start+1 || ms.pegByByte[text[f.Start]] != peg {
			return noOffset
		}
		mask[f.Start], expected[f.Start] = 0, 0
		return f.Start
	}
	allowAnyDigits := func(f Field) {
		for i := f.Start; i < f.End; i++ {
			mask[i], expected[i], digits[i] = 0xf0, '0', 6
		}
	}
	for _, f := range e.Fields {
		f.Start, f.End = len(e.Gap)+f.Start, len(e.Gap)+f.End
		switch value := text[f.Start:f.End]; {
		case f.Name == template.From:
			m.fromOffset = allowAnyPeg(f, e.Move.From)
		case f.Name == template.To:
			m.toOffset = allowAnyPeg(f, e.Move.To)
		case f.Name == template.Step && strings.Trim(value, "0123456789") == "":
			allowAnyDigits(f)
		case f.Name == template.Disk && len(value) < 9 && value == strconv.Itoa(int(e.Move.Disk-1+ms.firstDisk)):
			allowAnyDigits(f)
			m.diskOffset, m.diskEnd = f.Start, f.End
		}
	}
	m.words = make([]maskWord, (len(text)+7)/8)
	for i := range m.words {
		load := binary.LittleEndian.Uint64
		m.words[i] = maskWord{load(mask[8*i:]), load(expected[8*i:]), load(digits[8*i:])}
	}
	return m
}

// matches uses the fact that a byte from 0x30 to 0x3f is a digit if adding 6 keeps it in that range.
func (w maskWord) matches(text []byte) bool {
	actual := binary.LittleEndian.Uint64(text)
	return ((actual^w.expected)|((actual+w.digits)^w.expected))&w.mask == 0
}

// matches requires text to extend to the end of the last word.
func (m *lineMask) matches(text []byte) bool {
	for i, w := range m.words {
		if !w.matches(text[8*i:]) {
			return false
		}
	}
	return true
}

func (ms *Masks) findMask(text []byte) *lineMask {
	for i := range ms.masks {
		if m := &ms.masks[i]; len(text) >= 8*len(m.words) && m.matches(text) {
			return m
		}
	}
	return nil
}

// A Run describes the text that a fast path has replayed.
type Run struct {
	Size      int
	Newlines  int64
	LineCount int64 // of the lines that have its moves
	EndsLine  bool
}

// ReplayMatchingLines replays the moves at the start of text, up to one that is illegal or matches
// no mask. Unless trace is nil, it receives each move and the number of newlines before it.
func (ms *Masks) ReplayMatchingLines(text []byte, r *replay.Replayer, trace func(m replay.Move, newlines int64)) (run Run) {
	rest := text
	for m := ms.findMask(rest); m != nil; m = ms.findMask(rest) {
		moveCount := r.ApplyLegal(ms.decodeMoves(m, rest))
		if moveCount == 0 {
			break
		}
		for i := 0; trace != nil && i < moveCount; i++ {
			trace(ms.moves[i], run.Newlines+int64(i)*m.newlines+m.gapNewlines)
		}
		rest = rest[moveCount*m.size:]
		run.Newlines += int64(moveCount) * m.newlines
		run.EndsLine = m.endsLine
		if m.endsLine {
			run.LineCount += int64(moveCount)
		}
	}
	if run.Size = len(text) - len(rest); run.Size > 0 && !run.EndsLine {
		run.LineCount++
	}
	return run
}

// decodeMoves returns the next few moves that mask matches.
func (ms *Masks) decodeMoves(mask *lineMask, text []byte) []replay.Move {
	// Local copies stay in registers.
	m, firstWord := mask.move, mask.words[0]
	size, wordBytes := mask.size, 8*len(mask.words)
	from, to, disk, diskEnd := mask.fromOffset, mask.toOffset, mask.diskOffset, mask.diskEnd
	count := 0
	for ; count < len(ms.moves) && len(text) >= wordBytes; count++ {
		if !firstWord.matches(text) || wordBytes > 8 && !mask.matches(text) {
			break
		}
		if from >= 0 {
			m.From = ms.pegByByte[text[from]]
		}
		if to >= 0 {
			m.To = ms.pegByByte[text[to]]
		}
		if disk >= 0 {
			m.Disk = int32(text[disk] - '0')
			for _, c := range text[disk+1 : diskEnd] {
				m.Disk = m.Disk*10 + int32(c-'0')
			}
			if m.Disk += 1 - ms.firstDisk; m.Disk == 0 {
				break
			}
		}
		if m.From == replay.InvalidPeg || m.To == replay.InvalidPeg {
			break
		}
		ms.moves[count] = m
		text = text[size:]
	}
	return ms.moves[:count]
}
