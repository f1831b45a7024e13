package notation

import (
	"errors"
	"io"
	"strings"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/internal/template"
)

var errOtherFormat = errors.New("the line is not in the format")

// ParseMove is the exact inverse of [Format.AppendMove], for a line without its
// newline. Fields that the format lacks are 0. The error is
// [io.ErrUnexpectedEOF] if the line is a proper prefix of a valid one.
func (f *Format) ParseMove(line, step string) (hanoi.Move, error) {
	m := matcher{format: f}
	m.bound[template.Step] = step
	switch {
	case m.match(f.asTemplate().Segments(), line):
		return m.move, nil
	case m.isTruncated:
		return hanoi.Move{}, io.ErrUnexpectedEOF
	}
	return hanoi.Move{}, errOtherFormat
}

// A matcher backtracks, since one label may be a prefix of another. A field is bound at its first
// occurrence and must then repeat, which bounds the search.
type matcher struct {
	format      *Format
	bound       [template.Step + 1]string
	move        hanoi.Move
	isTruncated bool
}

// skip removes the prefix expected from line, and sets isTruncated if line ends inside it.
func (m *matcher) skip(line, expected string) (string, bool) {
	rest, found := strings.CutPrefix(line, expected)
	if !found && strings.HasPrefix(expected, line) {
		m.isTruncated = true
	}
	return rest, found
}

// match reports whether the line is exactly the segments.
func (m *matcher) match(segments []template.Segment, line string) bool {
	p := segments[0]
	if p.Field == template.None {
		rest, ok := m.skip(line, strings.TrimSuffix(p.Literal, "\n"))
		return ok && rest == ""
	}
	line, ok := m.skip(line, p.Literal)
	switch {
	case !ok:
		return false
	case m.bound[p.Field] != "" || p.Field == template.Step:
		return m.matchField(segments, line, m.bound[p.Field])
	case p.Field == template.Disk:
		return m.matchDisk(segments, line)
	}
	peg := &m.move.From
	if p.Field == template.To {
		peg = &m.move.To
	}
	for i, label := range m.format.asTemplate().EscapedLabels() {
		*peg = hanoi.Peg(i)
		if m.matchField(segments, line, label) {
			return true
		}
	}
	return false
}

// matchDisk tries one digit, then two and so on, since a label may be digits too.
func (m *matcher) matchDisk(segments []template.Segment, line string) bool {
	const maxDigits = 9
	if line == "" || line[0] == '0' {
		m.isTruncated = m.isTruncated || line == ""
		return false
	}
	m.move.Disk = 0
	for i := 0; i < min(len(line), maxDigits) && isDigit(line[i]); i++ {
		m.move.Disk = m.move.Disk*10 + int(line[i]-'0')
		if m.matchField(segments, line, line[:i+1]) {
			return true
		}
	}
	return false
}

// matchField reports whether the line matches if the first segment's field has the given text.
func (m *matcher) matchField(segments []template.Segment, line, text string) bool {
	bound := &m.bound[segments[0].Field]
	previous := *bound
	*bound = text
	rest, ok := m.skip(line, text)
	if ok && m.match(segments[1:], rest) {
		return true
	}
	*bound = previous
	return false
}
