package notation

import (
	"encoding/json/jsontext"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/internal/message"
)

var letterLabels = [hanoi.MaxPegs]string{
	"A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z",
}

// ParsePosition parses a position on the given number of pegs. These are all the same position:
//
//	[[3,2],[],[1]]   [3, 2] [] [1]   ((3, 2), (), (1,))   stacks, bottom first
//	{"C":[1],"A":[3,2],"B":[]}   A = [3, 2], C = [1]      named stacks, in any order
//	CAA   3:CAA   [2,0,0]   [3,1,1]                       a peg for each disk, smallest first
//
// Letter case does not matter, and commas, semicolons and white space are equivalent. Peg numbers
// count from 0 if 0 occurs, and from 1 if the number of pegs does. Otherwise they are ambiguous,
// which is an error.
func ParsePosition(text string, pegs int) (hanoi.Position, error) {
	if err := checkPegCount(pegs); err != nil {
		return hanoi.Position{}, err
	}
	return ParseLabelledPosition(text, letterLabels[:pegs])
}

// ParseLabelledPosition is [ParsePosition] for pegs that can also be named by labels, which has an
// element for each peg. A name is compared with the labels first, and whole. A run such as AAA is an
// error if one of its letters is the label of another peg; 3:AAA is always letters.
func ParseLabelledPosition(text string, labels []string) (hanoi.Position, error) {
	if err := checkPegCount(len(labels)); err != nil {
		return hanoi.Position{}, err
	}
	if p, ok := parseCapitals(text, len(labels)); ok && (slices.Equal(labels, letterLabels[:len(labels)]) || findLabel(text, labels) < 0 && !isAmbiguousRun(text, labels)) {
		return p, nil
	}
	p, err := parseAnyPosition(strings.TrimSpace(text), labels)
	if err != nil {
		return hanoi.Position{}, fmt.Errorf("%s is not a position: %w", message.Quote(text), err)
	}
	return p, nil
}

// ParseEndpoint parses the start or the goal of a puzzle of diskCount disks: a position, or a peg
// that has all the disks.
func ParseEndpoint(text string, diskCount int, labels []string) (hanoi.Position, error) {
	name := strings.TrimSpace(text)
	switch isNumber := isPegNumber(name, len(labels)); {
	case findLabel(text, labels) >= 0:
		name = text
	case isNumber && len(name) == 2 && diskCount == 2:
		return hanoi.Position{}, fmt.Errorf("%s could be a peg or a position: give the peg's letter, or [%c,%c]", message.Quote(name), name[0], name[1])
	case !isNumber && utf8.RuneCountInString(name) != 1:
		return ParsePositionOfSize(text, diskCount, labels)
	}
	pegs, err := resolvePegs([]string{name}, labels)
	if err != nil {
		return hanoi.Position{}, err
	}
	return hanoi.Stacked(diskCount, len(labels), pegs[0])
}

// ParsePositionOfSize is [ParseLabelledPosition], but fails unless there are diskCount disks.
func ParsePositionOfSize(text string, diskCount int, labels []string) (hanoi.Position, error) {
	p, err := ParseLabelledPosition(text, labels)
	if err == nil && p.Disks() != diskCount {
		err = fmt.Errorf("%s has %s, not %d", message.Quote(text), message.FormatCount(big.NewInt(int64(p.Disks())), "disk"), diskCount)
	}
	return p, err
}

// parseCapitals is the fast path for the output of [hanoi.Position.String].
func parseCapitals(text string, pegs int) (p hanoi.Position, ok bool) {
	if text == "" || text[0] == '[' {
		return p, false
	}
	marshalled := append(make([]byte, 0, 80), byte('0'+pegs/10), byte('0'+pegs%10), ':')
	err := p.UnmarshalText(append(marshalled, text...))
	return p, err == nil
}

// parseAnyPosition selects the form of text by its first element.
func parseAnyPosition(text string, labels []string) (hanoi.Position, error) {
	inner, isBracketed := trimBrackets(text)
	if isBracketed && findCloser(inner) != 0 {
		p, err := parseStacks(inner, len(labels))
		// The error stands, unless the bracket is the start of a label.
		if err == nil || !slices.ContainsFunc(labels, func(label string) bool { return findCloser(label) != 0 }) {
			return p, err
		}
	}
	s := scanner{text: text, labels: labels}
	if jsontext.Value(text).IsValid() {
		s.labels = nil
	}
	first := s
	if name, _ := first.scanName(); name != "" { // any bracket at the start is in a label
		isBracketed = false
	} else if isBracketed && !isSeveralLists(text) {
		s.text = inner
	} else if findCloser(text) != 0 {
		return parseStacks(text, len(labels))
	}
	first = s
	key, isNamed := first.scanKey()
	switch letters := strings.TrimSpace(first.text); {
	case isInteger(key) && !isBracketed && isRunOfLetters(letters):
		if key != strconv.Itoa(len(labels)) {
			return hanoi.Position{}, fmt.Errorf("it is for %.9s pegs, not %d", key, len(labels))
		}
		return parsePegList(scanner{text: letters}, false, letterLabels[:len(labels)])
	case isNamed:
		return parseNamedStacks(s, labels)
	case strings.Contains(s.text, "|") && !strings.Contains(strings.Join(labels, ""), "|"):
		return parseStacksBetweenBars(s.text, len(labels))
	}
	return parsePegList(s, isBracketed, labels)
}

// trimBrackets returns the text between a bracket at the start and its counterpart at the end.
func trimBrackets(text string) (inner string, isBracketed bool) {
	if closer := findCloser(text); closer == 0 || closer != text[len(text)-1] {
		return text, false
	}
	return strings.TrimSpace(text[1 : len(text)-1]), true
}

// isSeveralLists reports whether text starts with a list of disks that other text follows.
func isSeveralLists(text string) bool {
	s := scanner{text: text}
	_, err := s.appendList(nil)
	return err == nil && s.skipSeparators()
}

// isRunOfLetters distinguishes "3:CAA" and "3:" from a stack on peg 3.
func isRunOfLetters(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !isSeparator(r) })
}
