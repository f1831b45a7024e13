package lines_test

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"example.com/towers/cmd/internal/lines"
)

func scanLines(r io.Reader) (all []string) {
	for s := lines.NewScanner(r, nil); ; {
		text, err := s.Next()
		if errors.Is(err, lines.ErrTooLong) {
			all = append(all, "too long")
		} else if err != nil {
			return all
		}
		for line := range strings.Lines(text) {
			all = append(all, strings.TrimSpace(line[:min(len(line), 9)]))
		}
	}
}

func TestLineEndsAndLimits(t *testing.T) {
	t.Parallel()
	for _, wrap := range []func(io.Reader) io.Reader{iotest.OneByteReader, iotest.DataErrReader} {
		actual := scanLines(wrap(strings.NewReader("\ufeffa\r\n\r\nb\rc\n\nd")))
		if !slices.Equal(actual, []string{"a", "", "b", "c", "", "d"}) {
			t.Errorf("actual %q", actual)
		}
	}
	longest := strings.Repeat("x", lines.MaxLineBytes)
	actual := scanLines(strings.NewReader("a\n" + longest + "\n" + longest + "xyz\nb\n"))
	if !slices.Equal(actual, []string{"a", "xxxxxxxxx", "too long", "b"}) {
		t.Errorf("actual %q", actual)
	}
}
