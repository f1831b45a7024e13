package notation

import (
	"errors"
	"fmt"
	"math/big"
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
// element for each peg.
func ParseLabelledPosition(text string, labels []string) (hanoi.Position, error) {
	if err := checkPegCount(len(labels)); err != nil {
		return hanoi.Position{}, err
	}
	if p, ok := parseCapitals(text, len(labels)); ok {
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
	isPegNumber := isInteger(name) && len(name) == 2 && diskCount != 2
	if findLabel(text, labels) >= 0 {
		name = text
	} else if utf8.RuneCountInString(name) != 1 && !isPegNumber {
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

func parseAnyPosition(text string, labels []string) (hanoi.Position, error) {
	// A single bracketed list is a peg for each disk, not a stack.
	stacks, size := ScanStacks(text, hanoi.MaxPegs+1, labels)
	isPegList := len(stacks) == 1 && stacks[0].Name == "" && strings.Count(text, "[")+strings.Count(text, "(") == 1
	if size == len(text) && len(stacks) > 0 && !isPegList && !isMarshalledEmpty(text) {
		disks, err := OrderStacks(stacks, labels)
		if err != nil {
			return hanoi.Position{}, err
		}
		return hanoi.PositionFromStacks(disks)
	}
	p, err := parsePegList(text, labels)
	if err != nil && strings.Count(text, "[")+strings.Count(text, "(") > 1 {
		err = errors.New("stacks are lists of disk numbers, such as [[3,2],[],[1]]")
	}
	return p, err
}

// isMarshalledEmpty distinguishes "3:", a position without disks, from an empty stack on peg 3.
func isMarshalledEmpty(text string) bool {
	pegCount, hasColon := strings.CutSuffix(text, ":")
	return hasColon && isInteger(pegCount)
}

// parsePegList parses a peg for each disk.
func parsePegList(text string, labels []string) (hanoi.Position, error) {
	if prefix, letters, hasColon := strings.Cut(text, ":"); hasColon && isInteger(prefix) {
		if pegCount, _ := strconv.Atoi(prefix); pegCount != len(labels) {
			return hanoi.Position{}, fmt.Errorf("it is for %d pegs, not %d", pegCount, len(labels))
		}
		text = letters
	}
	// Letters take precedence. If a label is another peg's letter, using labels as a fallback
	// would make the meaning of that letter depend on the rest of the text.
	pegOf, err := resolvePegs(splitPegNames(text, nil), letterLabels[:len(labels)])
	isNumeric := strings.ContainsAny(text, "0123456789")
	if (err != nil || isNumeric) && !hasConflictingLabel(labels) {
		pegOf, err = resolvePegs(splitPegNames(text, labels), labels)
	}
	if err != nil {
		return hanoi.Position{}, err
	}
	return hanoi.NewPosition(len(labels), pegOf...)
}

func hasConflictingLabel(labels []string) bool {
	for peg, label := range labels {
		if asLetter := findPeg(label, letterLabels[:len(labels)]); asLetter >= 0 && asLetter != peg {
			return true
		}
	}
	return false
}

// splitPegNames splits a list at its separators, and then each word that is not a label into its
// characters. In brackets, a number is never split.
func splitPegNames(text string, labels []string) (names []string) {
	isBracketed := len(text) > 1 && findCloser(text[0]) == text[len(text)-1]
	if isBracketed {
		text = text[1 : len(text)-1]
	}
	for word := range strings.FieldsFuncSeq(text, isSeparator) {
		if isBracketed && findLabel(word, labels) < 0 {
			word = strings.TrimSuffix(strings.Trim(word, `"'`), ".0")
		}
		if findLabel(word, labels) >= 0 || isBracketed && isInteger(word) {
			names = append(names, word)
		} else {
			names = append(names, strings.Split(word, "")...)
		}
	}
	return names
}

func isSeparator(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }

// OrderStacks returns the disks of stacks by peg. Unnamed stacks are in peg order, and a peg that
// named stacks omit is empty.
func OrderStacks(stacks []Stack, labels []string) ([][]int, error) {
	disks := make([][]int, len(labels))
	if stacks[0].Name == "" {
		if len(stacks) != len(labels) {
			return nil, fmt.Errorf("it has %s for %d pegs", message.FormatCount(big.NewInt(int64(len(stacks))), "stack"), len(labels))
		}
		for peg, stack := range stacks {
			disks[peg] = stack.Disks
		}
		return disks, nil
	}
	names := make([]string, len(stacks))
	for i, stack := range stacks {
		names[i] = stack.Name
	}
	pegs, err := resolvePegs(names, labels)
	if err != nil {
		return nil, err
	}
	var seen uint32
	for i, peg := range pegs {
		if seen>>peg&1 != 0 {
			return nil, fmt.Errorf("peg %s appears twice", message.Quote(names[i]))
		}
		seen |= 1 << peg
		disks[peg] = stacks[i].Disks
	}
	return disks, nil
}
