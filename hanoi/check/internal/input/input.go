// Package input is the first stage of the checker. It decodes a text to UTF-8 with LF or CRLF line
// endings, buffers a bounded window of it, and counts the lines that have been consumed.
package input

import (
	"errors"
	"io"
	"strings"
	"unsafe"

	"example.com/towers/hanoi/textio"
)

// Buffer sizes in bytes. The larger one stays in the CPU cache.
const initialBufferBytes, bufferBytes = 16 << 10, 256 << 10

// A Buffer is a window on a text. The zero Buffer needs a call of Reset.
type Buffer struct {
	// Offset is the number of bytes consumed, and Line the line on which the window starts.
	Offset, Line int64
	// NonBlankLines counts the consumed lines that have more than separators and brackets.
	NonBlankLines int64

	source        io.Reader
	normalizer    textio.CRNormalizer
	data          []byte // data[start:] is the window
	start         int
	err           error // retained, since a terminal reports its end only once
	isLineCounted bool
}

// Reset starts on a new text, and reuses the memory.
func (b *Buffer) Reset(r io.Reader) {
	*b = Buffer{data: b.data[:0], Line: 1}
	if r != nil {
		b.source = textio.NewBOMReader(r)
	}
}

// ResetToString starts on a text that is decoded already, and whose first line has the given number.
func (b *Buffer) ResetToString(text string, line int64) {
	*b = Buffer{data: unsafe.Slice(unsafe.StringData(text), len(text)), Line: line, err: io.EOF} // nothing writes to it after EOF
}

// Err returns the error that ended the input, unless that is [io.EOF].
func (b *Buffer) Err() error {
	if errors.Is(b.err, io.EOF) {
		return nil
	}
	return b.err
}

// Peek returns the window, which has at least size bytes unless the input ends. It invalidates the
// results of earlier calls.
func (b *Buffer) Peek(size int) []byte {
	b.fill(size)
	return b.data[b.start:]
}

// PeekString is [Buffer.Peek] for a string.
func (b *Buffer) PeekString(size int) string {
	b.fill(size)
	return b.windowText()
}

func (b *Buffer) windowText() string {
	return unsafe.String(unsafe.SliceData(b.data), len(b.data))[b.start:]
}

func (b *Buffer) fill(size int) {
	for len(b.data)-b.start < size && b.err == nil {
		if len(b.data) == cap(b.data) {
			window, target := b.data[b.start:], b.data[:0]
			if capacity := max(bufferBytes, size); b.data == nil {
				target = make([]byte, 0, initialBufferBytes)
			} else if cap(target) < capacity {
				target = make([]byte, 0, capacity)
			}
			target = append(target, window...)
			b.data, b.start = target, 0
		}
		end := len(b.data)
		var n int
		n, b.err = b.source.Read(b.data[end:cap(b.data)])
		b.data = b.normalizer.Normalize(b.data[:end+n], end)
	}
}

// Consume removes size bytes from the window, and counts their lines.
func (b *Buffer) Consume(size int) {
	text := b.windowText()[:size]
	b.Discard(size)
	for line := range strings.Lines(text) {
		if !b.isLineCounted && !isBlank(line) {
			b.NonBlankLines++
			b.isLineCounted = true
		}
		if line[len(line)-1] == '\n' {
			b.Line++
			b.isLineCounted = false
		}
	}
}

// Discard removes size bytes from the window. The caller accounts for them with CountLines.
func (b *Buffer) Discard(size int) {
	b.start += size
	b.Offset += int64(size)
}

// CountLines accounts for discarded text that has the given number of newlines, and that continues
// or starts nonBlankLines lines.
func (b *Buffer) CountLines(newlines, nonBlankLines int64, endsLine bool) {
	if b.isLineCounted {
		nonBlankLines--
	}
	b.Line += newlines
	b.NonBlankLines += nonBlankLines
	b.isLineCounted = !endsLine
}

// isBlank reports whether text has only white space, separators and brackets.
func isBlank(text string) bool {
	for i := range len(text) {
		switch text[i] {
		case '\n', ' ', '\t', '\r', ',', ';', '"', '[', ']', '{', '}':
		default:
			return false
		}
	}
	return true
}
