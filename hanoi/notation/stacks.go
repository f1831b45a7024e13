package notation

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/internal/message"
)

var (
	errInvalidStack = errors.New("stacks are lists of disk numbers, such as [[3,2],[],[1]]")
	errTooManyDisks = fmt.Errorf("it has more than %d disks", hanoi.MaxDisks)
)

// parseStacks parses a stack for each peg, in peg order: "[3,2],[],[1]".
func parseStacks(text string, pegCount int) (hanoi.Position, error) {
	s := scanner{text: text}
	var buffer [hanoi.MaxPegs + 1][]int
	stacks, disks := buffer[:0], make([]int, 0, 64)
	for s.skipSeparators() && len(stacks) <= pegCount {
		start := len(disks)
		var err error
		if disks, err = s.appendList(disks); err != nil {
			return hanoi.Position{}, err
		}
		stacks = append(stacks, disks[start:])
	}
	switch {
	case s.text != "":
		return hanoi.Position{}, fmt.Errorf("it has more than %d stacks", pegCount)
	case len(stacks) != pegCount:
		return hanoi.Position{}, fmt.Errorf("it has %s for %d pegs", message.FormatCount(big.NewInt(int64(len(stacks))), "stack"), pegCount)
	}
	return hanoi.PositionFromStacks(stacks)
}

// parseStacksBetweenBars parses "3 2 | - | 1".
func parseStacksBetweenBars(text string, pegCount int) (hanoi.Position, error) {
	if barCount := strings.Count(text, "|"); barCount != pegCount-1 {
		return hanoi.Position{}, fmt.Errorf("it has %d stacks for %d pegs", barCount+1, pegCount)
	}
	return parseStacks("["+strings.ReplaceAll(text, "|", "][")+"]", pegCount)
}

// parseNamedStacks parses "A: [3,2], C: [1]". A peg that is omitted is empty.
func parseNamedStacks(s scanner, labels []string) (hanoi.Position, error) {
	var names []string
	var stacks [][]int
	var disks []int
	for s.skipSeparators() && len(names) <= len(labels) { // one more proves an error
		name, ok := s.scanKey()
		if !ok {
			return hanoi.Position{}, fmt.Errorf("expected a peg and a colon at %s", message.Quote(s.text))
		}
		start, appendStack := len(disks), s.appendBareDisks
		if s.skipSeparators(); findCloser(s.text) != 0 {
			appendStack = s.appendList
		}
		var err error
		if disks, err = appendStack(disks); err != nil {
			return hanoi.Position{}, err
		}
		names, stacks = append(names, trimPegNoun(name, labels)), append(stacks, disks[start:])
	}
	pegs, err := resolvePegs(names, labels)
	if err != nil {
		return hanoi.Position{}, err
	}
	ordered := make([][]int, len(labels))
	for i, peg := range pegs {
		if slices.Contains(pegs[:i], peg) {
			return hanoi.Position{}, fmt.Errorf("peg %s appears twice", message.Quote(names[i]))
		}
		ordered[peg] = stacks[i]
	}
	return hanoi.PositionFromStacks(ordered)
}

var pegNouns = []string{"peg", "rod", "pole", "tower", "stack", "post", "pillar", "column"}

// trimPegNoun returns the peg of a key such as "Peg A" or "peg_1", unless the key is a label.
func trimPegNoun(key string, labels []string) string {
	for _, noun := range pegNouns {
		if len(key) > len(noun) && strings.EqualFold(key[:len(noun)], noun) && findLabel(key, labels) < 0 {
			if peg := strings.TrimLeft(key[len(noun):], " _"); peg != key[len(noun):] || isInteger(peg) {
				return peg
			}
		}
	}
	return key
}

// scanKey consumes a name and its colon, as in "A:" or "Peg 1 =". On failure it consumes nothing.
func (s *scanner) scanKey() (name string, ok bool) {
	rest := *s
	name, _ = rest.scanName()
	ok = rest.skipColon()
	if !ok && findLabel(name, pegNouns) >= 0 && rest.skipSeparators() {
		name, _ = rest.scanName()
		ok = rest.skipColon()
	}
	if !ok || name == "" {
		return "", false
	}
	*s = rest
	return name, true
}

// appendList consumes disks in brackets, and appends them to disks.
func (s *scanner) appendList(disks []int) ([]int, error) {
	closer := findCloser(s.text)
	if closer == 0 {
		return nil, errInvalidStack
	}
	text, start := s.text[1:], len(disks)
	for {
		// The usual case is one or two digits and a comma.
		if len(text) > 2 && isDigit(text[0]) && len(disks) < hanoi.MaxDisks {
			if text[1] == ',' {
				text, disks = text[2:], append(disks, int(text[0]-'0'))
				continue
			}
			if text[2] == ',' && isDigit(text[1]) {
				text, disks = text[3:], append(disks, int(text[0]-'0')*10+int(text[1]-'0'))
				continue
			}
		}
		if text != "" && !isDigit(text[0]) && text[0] != closer {
			text = strings.TrimLeftFunc(text, isSeparator)
		}
		disk, size := parseDisk(text)
		if size == 0 {
			break
		}
		if len(disks) == hanoi.MaxDisks {
			return nil, errTooManyDisks
		}
		text, disks = text[size:], append(disks, disk)
	}
	if s.text = text; len(disks) == start && text != "" && text[0] != closer {
		s.skipEmptyMarker()
	}
	if s.text == "" || s.text[0] != closer {
		return nil, errInvalidStack
	}
	s.text = s.text[1:]
	return disks, nil
}

// appendBareDisks consumes disks up to the next key, and appends them to disks.
func (s *scanner) appendBareDisks(disks []int) ([]int, error) {
	for s.skipSeparators() {
		next := *s
		if _, isKey := next.scanKey(); isKey {
			break
		}
		if s.skipEmptyMarker() {
			continue
		}
		disk, size := parseDisk(s.text)
		if size == 0 {
			return nil, errInvalidStack
		}
		if len(disks) == hanoi.MaxDisks {
			return nil, errTooManyDisks
		}
		s.text, disks = s.text[size:], append(disks, disk)
	}
	return disks, nil
}

// skipEmptyMarker consumes a word that stands for no disks, and reports whether there is one.
func (s *scanner) skipEmptyMarker() bool {
	rest := scanner{text: s.text}
	if word, _ := rest.scanName(); findLabel(word, []string{"empty", "-", "∅"}) < 0 {
		return false
	}
	rest.skipSeparators()
	s.text = rest.text
	return true
}
