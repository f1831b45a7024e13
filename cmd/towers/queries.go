package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"example.com/towers/cmd/internal/lines"
)

const (
	queriesHelp = "\n\nWith - in place of the queries, it reads one a line from standard input, and\nanswers each before it waits for the next."
	bufferSize  = 64 << 10
)

// A queryHandler appends the answer to a query.
type queryHandler func(dst []byte, query string) ([]byte, error)

// answerAll prints the answer to each query, and stops at the first invalid one.
func answerAll(queries []string, answer queryHandler) (err error) {
	out := bufio.NewWriterSize(os.Stdout, bufferSize)
	for i := 0; i < len(queries) && err == nil; i++ {
		if queries[i] == "-" {
			err = answer.answerLines(out)
		} else {
			err = answer.writeAnswer(out, queries[i])
		}
	}
	return cmp.Or(out.Flush(), err)
}

func (answer queryHandler) writeAnswer(out *bufio.Writer, query string) error {
	text, err := answer(out.AvailableBuffer(), query)
	if err == nil {
		_, err = out.Write(text)
	}
	return err
}

// answerLines answers every line that is not blank, and flushes the answers before it blocks on input.
func (answer queryHandler) answerLines(out *bufio.Writer) error {
	if err := out.Flush(); err != nil {
		return err
	}
	scanner := lines.NewScanner(os.Stdin, nil)
	for number := 1; ; {
		text, err := scanner.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
		for line := range strings.Lines(text) {
			query := strings.TrimSpace(line)
			if query != "" {
				if err := answer.writeAnswer(out, query); err != nil {
					return fmt.Errorf("line %d: %w", number, err)
				}
			}
			number++
		}
		if err := out.Flush(); err != nil {
			return err
		}
	}
}
