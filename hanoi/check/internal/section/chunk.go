package section

import (
	"slices"
	"strings"
	"unsafe"
)

// MayHaveMarker reports whether text has a word of a marker, or a control character that a [Cleaner] removes.
func MayHaveMarker(text string) bool {
	lowerCase := strings.ToLower(text)
	contains := func(word string) bool { return strings.Contains(lowerCase, word) }
	return slices.ContainsFunc(thinkingTags[:], contains) || slices.ContainsFunc([]string{answerWord, arrayName, boxOpener, "\x1b", "\x00"}, contains)
}

// FindCut returns a size for a chunk at the start of text that splits no marker from its context. text
// must be longer than that context.
func FindCut(text string) int {
	const contextBytes, maxAttempts = 256, 16
	cut := len(text) - contextBytes
	for range maxAttempts {
		if cut < contextBytes {
			break
		}
		if !MayHaveMarker(text[cut-contextBytes : cut+contextBytes]) {
			return cut
		}
		cut -= contextBytes
	}
	// Among so many markers, the end of a line or of a tag is the safest.
	for _, delimiter := range []byte("\n>") {
		if i := strings.LastIndexByte(text, delimiter); i >= 0 {
			return i + 1
		}
	}
	return len(text)
}

// A Cleaner removes colour codes and NUL characters.
type Cleaner struct{ buffer []byte }

// Clean returns the rest of text. That is valid until the next call.
func (c *Cleaner) Clean(text string) string {
	const escape = "\x1b["
	if !strings.Contains(text, escape) && !strings.Contains(text, "\x00") {
		return text
	}
	c.buffer = c.buffer[:0]
	for i := 0; i < len(text); i++ {
		if text[i] == escape[0] && strings.HasPrefix(text[i:], escape) {
			if rest := strings.TrimLeft(text[i+len(escape):], "0123456789;"); rest != "" && rest[0]|' '-'a' < 26 {
				i = len(text) - len(rest)
				continue
			}
		}
		if text[i] != 0 {
			c.buffer = append(c.buffer, text[i])
		}
	}
	return unsafe.String(unsafe.SliceData(c.buffer), len(c.buffer))
}
