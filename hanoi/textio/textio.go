// Package textio decodes text as editors and shells save it: with a byte-order mark, and with any
// kind of line ending.
package textio

import (
	"bufio"
	"bytes"
	"errors"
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

// A CRNormalizer makes every line ending LF or CRLF, in text that arrives in pieces. It replaces a lone
// CR by LF, and LF CR by CRLF.
type CRNormalizer struct {
	// EndsLine, if set, reports whether a lone CR after the given text is a line ending.
	EndsLine func(before []byte) bool

	// partner is the byte that would complete the line ending at the end of the previous piece, or 0.
	partner byte
}

// Normalize rewrites the new piece buffer[start:] in place, and returns the updated buffer. A CR at
// the very end is replaced at once, since waiting for the next byte could block.
func (n *CRNormalizer) Normalize(buffer []byte, start int) []byte {
	if start == len(buffer) {
		return buffer
	}
	if n.partner != 0 && buffer[start] == n.partner {
		buffer = slices.Delete(buffer, start, start+1)
	}
	n.partner = 0
	unpairedStart := start // the bytes before it belong to complete line endings
	if first := bytes.IndexByte(buffer[start:], '\r'); first >= 0 {
		for i := start + first; i < len(buffer); i++ {
			switch isLast := i+1 == len(buffer); {
			case buffer[i] != '\r':
			case i > unpairedStart && buffer[i-1] == '\n':
				buffer[i-1], buffer[i], unpairedStart = '\r', '\n', i+1
			case !isLast && buffer[i+1] == '\n':
				unpairedStart = i + 2
			case n.EndsLine == nil || n.EndsLine(buffer[:i]):
				if buffer[i], unpairedStart = '\n', i+1; isLast {
					n.partner = '\n'
				}
			}
		}
	}
	if len(buffer) > unpairedStart && buffer[len(buffer)-1] == '\n' {
		n.partner = '\r'
	}
	return buffer
}

// MarshalText fails, so that a CRNormalizer is not silently saved as {}.
func (CRNormalizer) MarshalText() ([]byte, error) {
	return nil, errors.New("a textio.CRNormalizer cannot be saved")
}
