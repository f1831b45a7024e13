// Package lines reads input a line at a time, with or without a byte-order mark, and never waits
// for more than the next line.
package lines

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"example.com/towers/hanoi/textio"
)

// MaxLineBytes is the limit on a line, in bytes. It is about twice the largest position.
const MaxLineBytes = 16 << 20

// ErrTooLong is returned in place of a line that exceeds MaxLineBytes.
var ErrTooLong = fmt.Errorf("the line is longer than %d MiB", MaxLineBytes>>20)

const readSize, longLineBytes = 128 << 10, 1 << 20

// A Scanner returns all the complete lines that have arrived. They end in LF or CRLF.
type Scanner struct {
	source     io.Reader
	normalizer textio.CRNormalizer
	buffer     []byte
	skipping   bool // within a line that is too long
	err        error
}

// NewScanner blocks until the first byte of r arrives. For endsLine, see [textio.CRNormalizer].
func NewScanner(r io.Reader, endsLine func(before []byte) bool) *Scanner {
	return &Scanner{source: textio.NewBOMReader(r), normalizer: textio.CRNormalizer{EndsLine: endsLine}}
}

// Next blocks until at least one line is complete. After [ErrTooLong] it continues with the next
// line; any other error, including [io.EOF], is final.
func (s *Scanner) Next() (string, error) {
	for searched := 0; ; s.read() {
		if s.skipping {
			_, rest, found := bytes.Cut(s.buffer, []byte("\n"))
			s.buffer = append(s.buffer[:0], rest...)
			s.skipping = !found
		}
		last := bytes.LastIndexByte(s.buffer[searched:], '\n')
		if last >= 0 {
			return s.consumeText(searched + last + 1), nil
		}
		searched = len(s.buffer)
		switch {
		case searched > MaxLineBytes:
			s.buffer = s.buffer[:0]
			s.skipping = true
			return "", ErrTooLong
		case searched > 0 && errors.Is(s.err, io.EOF):
			return s.consumeText(searched), nil
		case s.err != nil:
			return "", s.err
		}
	}
}

func (s *Scanner) consumeText(size int) string {
	text := string(s.buffer[:size])
	s.buffer = append(s.buffer[:0], s.buffer[size:]...)
	return text
}

func (s *Scanner) read() {
	start := len(s.buffer)
	// Growing a long line by steps would take several times its size, whereas unused capacity is never touched.
	if maxCapacity := MaxLineBytes + readSize; start > longLineBytes && cap(s.buffer) < maxCapacity {
		s.buffer = append(make([]byte, 0, maxCapacity), s.buffer...)
	}
	s.buffer = slices.Grow(s.buffer, readSize)
	var n int
	n, s.err = s.source.Read(s.buffer[start:min(start+readSize, MaxLineBytes+1)])
	s.buffer = s.normalizer.Normalize(s.buffer[:start+n], start)
}
