package request

import (
	"strings"
	"unicode"

	"example.com/towers/hanoi/notation"
)

// TrimTitle returns the text of a position file without its first line, if that is no part of a
// position on the spec's pegs.
func (s PuzzleSpec) TrimTitle(text string) string {
	format, _, err := s.parseFormat()
	end := strings.IndexAny(text, "\r\n")
	if err != nil || end < 0 { // Parse reports the error
		return text
	}
	title, rest, labels := strings.TrimSpace(text[:end]), strings.TrimSpace(text[end:]), format.Labels()
	if _, err := notation.ParseLabelledPosition(text, labels); err == nil || !isTitle(title, rest, labels) {
		return text
	}
	return rest
}

// isTitle reports whether line differs in kind from a position, and from the rest of its file.
func isTitle(line, rest string, labels []string) bool {
	if strings.IndexAny(line, "[({") == 0 {
		return false
	}
	if colon := strings.IndexAny(line, ":="); colon >= 0 {
		if _, err := notation.ParsePeg(line[:colon], labels); err == nil {
			return false
		}
	}
	if !strings.ContainsFunc(line, unicode.IsLetter) && strings.ContainsFunc(line, unicode.IsDigit) { // perhaps the number of disks
		return strings.IndexFunc(rest, unicode.IsDigit) != 0 && !strings.ContainsFunc(line, func(r rune) bool { return !unicode.IsDigit(r) })
	}
	_, err := notation.ParseLabelledPosition(line, labels)
	return err != nil
}
