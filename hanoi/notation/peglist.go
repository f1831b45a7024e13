package notation

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/internal/message"
)

// parsePegList parses a peg for each disk. A word that names no peg is a run, such as CAA or 200,
// with a character for each disk.
func parsePegList(s scanner, isBracketed bool, labels []string) (hanoi.Position, error) {
	hasSeveralLines := !isBracketed && strings.ContainsAny(s.text, "\r\n")
	var names []string
	for s.skipSeparators() {
		name, isQuoted := s.scanName()
		if name == "" {
			return hanoi.Position{}, fmt.Errorf("expected a peg at %s", message.Quote(s.text))
		}
		if number, size := parseDisk(name); size == len(name) && strings.Contains(name, ".") && findLabel(name, labels) < 0 {
			name = strconv.Itoa(number)
		}
		isWhole := isQuoted || findLabel(name, labels) >= 0 || isPegNumber(name, len(labels)) ||
			isBracketed && isInteger(name) || utf8.RuneCountInString(name) == 1
		switch {
		case len(names) == hanoi.MaxDisks || !isWhole && len(names)+utf8.RuneCountInString(name) > hanoi.MaxDisks:
			return hanoi.Position{}, errTooManyDisks
		case isWhole:
			names = append(names, name)
		case isAmbiguousRun(name, labels):
			return hanoi.Position{}, fmt.Errorf("%s could be labels or peg letters: put commas between labels, or %q before letters",
				message.Quote(name), strconv.Itoa(len(labels))+":")
		default:
			names = slices.AppendSeq(names, strings.SplitSeq(name, ""))
		}
	}
	if hasSeveralLines && isPermutation(names) {
		return hanoi.Position{}, errors.New("its lines could be stacks or a peg for each disk: put each list in brackets")
	}
	pegOf, err := resolvePegs(names, labels)
	if err != nil {
		return hanoi.Position{}, err
	}
	return hanoi.NewPosition(len(labels), pegOf...)
}

// isPegNumber reports whether name is an integer up to pegCount, without leading zeros.
func isPegNumber(name string, pegCount int) bool {
	number, size := parseDisk(name)
	return size > 0 && number <= pegCount && strconv.Itoa(number) == name
}

// isAmbiguousRun reports whether run is all peg letters, of which one is the label of another peg.
func isAmbiguousRun(run string, labels []string) bool {
	hasConflict := false
	for character := range strings.SplitSeq(run, "") {
		asLetter := findPeg(character, letterLabels[:len(labels)])
		if asLetter < 0 {
			return false
		}
		hasConflict = hasConflict || findPeg(character, labels) != asLetter
	}
	return hasConflict
}

// isPermutation reports whether names are the numbers from 1, each once, as the disks of stacks are.
func isPermutation(names []string) bool {
	for number := 1; number <= len(names); number++ {
		if number > hanoi.MaxPegs || !slices.Contains(names, strconv.Itoa(number)) {
			return false
		}
	}
	return true
}
