package textio_test

import (
	"io"
	"strings"
	"testing"

	"example.com/towers/hanoi/textio"
)

func TestBOMReader(t *testing.T) {
	for _, input := range []string{"3\n", "\xef\xbb\xbf3\n", "\xff\xfe3\x00\n\x00", "\xfe\xff\x003\x00\n"} {
		actual, err := io.ReadAll(textio.NewBOMReader(strings.NewReader(input)))
		if string(actual) != "3\n" || err != nil {
			t.Errorf("%q read as %q, %v", input, actual, err)
		}
	}
}

func TestLineEndingsDoNotDependOnPieceBoundaries(t *testing.T) {
	const text = "a\r\nb\rc\r\r\nd\n\r\n\re\n\r\n"
	for boundary := range len(text) {
		var normalizer textio.CRNormalizer
		buffer := normalizer.Normalize([]byte(text[:boundary]), 0)
		buffer = normalizer.Normalize(append(buffer, text[boundary:]...), len(buffer))
		if actual := strings.ReplaceAll(string(buffer), "\r\n", "\n"); actual != "a\nb\nc\n\nd\n\ne\n\n" {
			t.Errorf("split at %d: %q", boundary, actual)
		}
	}
}
