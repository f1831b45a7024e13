// Package prompt reads numbers from standard input for the interactive course programs. It is
// separate from package course, so that hanoi_moves does not link a text decoder.
package prompt

import (
	"bufio"
	"errors"
	"io"
	"os"
	"unicode"

	"example.com/towers/cmd/internal/course"
	"example.com/towers/cmd/internal/exit"
	"example.com/towers/hanoi/textio"
)

// A Reader reads the input of a program. Its methods exit on failure.
type Reader struct {
	Program course.Program

	input *bufio.Reader
	atEOF bool // a terminal reports the end of input only once
}

// ReadNumber reads the next word, and reports whether it is an integer. It truncates a long word.
func (r *Reader) ReadNumber() (n int, word string, ok bool) {
	const maxWordRunes = 80
	var prefix []rune
	sign, hasDigit, hasOther := 1, false, false
	for c := r.skipSpace(); !unicode.IsSpace(c); c = r.readRune() {
		switch {
		case '0' <= c && c <= '9':
			n = course.AppendDigit(n, c)
			hasDigit = true
		case c == '-' && prefix == nil:
			sign = -1
		case c != '+' || prefix != nil:
			hasOther = true
		}
		if len(prefix) < maxWordRunes {
			prefix = append(prefix, c)
		}
	}
	return sign * n, string(prefix), hasDigit && !hasOther
}

// skipSpace returns the first character after white space, and exits if there is none.
func (r *Reader) skipSpace() rune {
	for !r.atEOF {
		if c := r.readRune(); !unicode.IsSpace(c) {
			return c
		}
	}
	exit.Fail(r.Program.Name, exit.StatusNegative, errors.New("the input ended without a usable number"))
	return 0
}

// readRune returns the next character, or a space at the end of the input.
func (r *Reader) readRune() rune {
	if r.input == nil {
		r.input = bufio.NewReader(textio.NewBOMReader(os.Stdin))
	}
	c, _, err := r.input.ReadRune()
	if errors.Is(err, io.EOF) {
		r.atEOF = true
		return ' '
	}
	r.Program.ExitOnError(err)
	return c
}
