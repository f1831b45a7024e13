package input

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestBufferCountsConsumedLines(t *testing.T) {
	var b Buffer
	b.Reset(iotest.OneByteReader(strings.NewReader("\ufeffA B\r\r[ ],\nA C")))
	if text := b.PeekString(100); text != "A B\n\n[ ],\nA C" {
		t.Fatalf("the text is %q", text)
	}
	b.Consume(2) // a line counts once, however it is consumed
	b.Consume(9)
	if b.Offset != 11 || b.Line != 4 || b.NonBlankLines != 2 || b.Err() != nil {
		t.Errorf("offset %d, line %d, %d non-blank lines, %v", b.Offset, b.Line, b.NonBlankLines, b.Err())
	}
}

func TestReadErrorIsRetained(t *testing.T) {
	var b Buffer
	b.Reset(io.MultiReader(strings.NewReader("A B\n"), iotest.ErrReader(io.ErrClosedPipe)))
	if text := b.PeekString(100); text != "A B\n" || !errors.Is(b.Err(), io.ErrClosedPipe) {
		t.Errorf("%q, %v", text, b.Err())
	}
}
