package notation

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/internal/message"
)

// ParsePeg parses one of labels, in any letter case, or else a peg's letter. labels has an element
// for each peg.
func ParsePeg(text string, labels []string) (hanoi.Peg, error) {
	if len(labels) == 0 {
		return 0, errors.New("labels is empty: it needs an element for each peg")
	}
	peg := findPeg(text, labels)
	if peg < 0 {
		return 0, fmt.Errorf("%s is not a peg: the pegs are %s", message.Quote(strings.TrimSpace(text)), message.Quote(strings.Join(labels, ", ")))
	}
	return hanoi.Peg(peg), nil
}

// findPeg returns the index of the peg with the given label or letter, or -1.
func findPeg(text string, labels []string) int {
	if peg := findLabel(text, labels); peg >= 0 {
		return peg
	}
	if text = strings.TrimSpace(text); len(text) == 1 && int(text[0]|' '-'a') < len(labels) {
		return int(text[0] | ' ' - 'a')
	}
	return -1
}

// findLabel returns the index of text in labels, or -1. An exact match takes precedence.
func findLabel(text string, labels []string) int {
	if peg := slices.Index(labels, text); peg >= 0 {
		return peg
	}
	text = strings.TrimSpace(text)
	return slices.IndexFunc(labels, func(label string) bool { return strings.EqualFold(label, text) })
}

// resolvePegs parses names, which are all labels or letters, or else all peg numbers.
func resolvePegs(names, labels []string) ([]hanoi.Peg, error) {
	hasNumericLabel := slices.ContainsFunc(labels, isInteger)
	if len(names) > 0 && isInteger(names[0]) && !hasNumericLabel {
		return resolvePegNumbers(names, len(labels))
	}
	pegs := make([]hanoi.Peg, len(names))
	for i, name := range names {
		peg, err := ParsePeg(name, labels)
		if err != nil {
			return nil, err
		}
		pegs[i] = peg
	}
	return pegs, nil
}

// resolvePegNumbers infers the numbering base: it is 0 if 0 occurs, and 1 if pegCount does.
func resolvePegNumbers(names []string, pegCount int) ([]hanoi.Peg, error) {
	pegs := make([]hanoi.Peg, len(names))
	for i, name := range names {
		number, err := strconv.ParseUint(name, 10, 8)
		if err != nil || int(number) > pegCount {
			return nil, fmt.Errorf("%s is not a peg number for %d pegs", message.Quote(name), pegCount)
		}
		pegs[i] = hanoi.Peg(number)
	}
	isFromZero, isFromOne := slices.Contains(pegs, 0), slices.Contains(pegs, hanoi.Peg(pegCount))
	switch {
	case isFromZero && isFromOne:
		return nil, fmt.Errorf("the peg numbers include both 0 and %d, but there are %[1]d pegs", pegCount)
	case !isFromZero && !isFromOne:
		return nil, fmt.Errorf("peg numbers could count from 0 or from 1: add --labels %s or --labels %s",
			formatPegNumbers(0, pegCount), formatPegNumbers(1, pegCount))
	case isFromOne:
		for i := range pegs {
			pegs[i]--
		}
	}
	return pegs, nil
}

func formatPegNumbers(base, pegCount int) string {
	numbers := make([]string, pegCount)
	for peg := range numbers {
		numbers[peg] = strconv.Itoa(base + peg)
	}
	return strings.Join(numbers, ",")
}

func isInteger(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func checkLabels(labels []string, pegs int) error {
	if len(labels) != pegs {
		return fmt.Errorf("%d pegs need %d labels, not %d", pegs, pegs, len(labels))
	}
	for i, label := range labels {
		if label == "" {
			return fmt.Errorf("label %d is empty", i+1)
		}
		if slices.Contains(labels[:i], label) {
			return fmt.Errorf("two pegs have the label %s", message.Quote(label))
		}
		if err := checkPrintable("label", label); err != nil {
			return err
		}
	}
	return nil
}

// checkPrintable rejects invalid UTF-8, and control characters that a terminal would interpret.
func checkPrintable(kind, text string) error {
	if !utf8.ValidString(text) {
		return fmt.Errorf("the %s %s is not UTF-8", kind, message.Quote(text))
	}
	isForbidden := func(r rune) bool { return unicode.IsControl(r) && !strings.ContainsRune("\t\n\r", r) }
	if strings.ContainsFunc(text, isForbidden) {
		return fmt.Errorf("the %s %s has a control character", kind, message.Quote(text))
	}
	return nil
}

func checkPegCount(pegs int) error {
	_, err := hanoi.Stacked(0, pegs, hanoi.A)
	return err
}
