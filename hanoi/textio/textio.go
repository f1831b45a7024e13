// Package textio decodes text as editors and shells save it: with a byte-order mark, and with any
// kind of line ending.
package textio

import (
	"bufio"
	"bytes"
	"io"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewBOMReader returns r as UTF-8, decoded by its byte-order mark if it has one. It blocks until
// the first byte of r arrives.
func NewBOMReader(r io.Reader) io.Reader {
	buffered := bufio.NewReaderSize(r, 16) // larger reads bypass this buffer
	first, err := buffered.Peek(1)
	if err != nil {
		return errorReader{err} // a terminal reports the end of input only once
	}
	// BOMOverride waits for three bytes, which would block a prompt on "3\n".
	if first[0] < utf8.RuneSelf {
		return buffered
	}
	return transform.NewReader(buffered, unicode.BOMOverride(transform.Nop))
}

type errorReader struct{ err error }

func (r errorReader) Read([]byte) (int, error) { return 0, r.err }

// A CRNormalizer replaces each CR that is not part of a CRLF by LF, in text that arrives in pieces.
type CRNormalizer struct {
	// EndsLine, if set, reports whether a lone CR after the given text is a line ending.
	EndsLine func(before []byte) bool

	followsCR bool // the previous piece ended in a CR, which was replaced
}

// Normalize rewrites the new piece buffer[start:] in place, and returns the updated buffer. A CR at
// the very end is replaced at once, since waiting for the next byte could block.
func (n *CRNormalizer) Normalize(buffer []byte, start int) []byte {
	if start == len(buffer) {
		return buffer
	}
	if n.followsCR && buffer[start] == '\n' {
		buffer = slices.Delete(buffer, start, start+1)
	}
	n.followsCR = false
	first := bytes.IndexByte(buffer[start:], '\r')
	if first < 0 {
		return buffer
	}
	for i := start + first; i < len(buffer); i++ {
		isLast := i+1 == len(buffer)
		isLoneCR := buffer[i] == '\r' && (isLast || buffer[i+1] != '\n')
		if isLoneCR && (n.EndsLine == nil || n.EndsLine(buffer[:i])) {
			buffer[i], n.followsCR = '\n', isLast
		}
	}
	return buffer
}
