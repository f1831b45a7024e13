package token

import (
	"slices"
	"strings"

	"example.com/towers/hanoi/notation"
)

// scanStacks adds a token for a position, or for the disks of some named pegs. It returns the size,
// or 0 if the text at offset may be anything else.
func (t *Tokenizer) scanStacks(offset int, isNamed bool) int {
	text := t.text[offset:]
	if isNamed && !t.mayStartNamedStack(text) || !isNamed && !mayStartList(text) {
		return 0
	}
	stacks, size := notation.ScanStacks(text, len(t.labels), t.labels)
	if size == 0 {
		return 0
	}
	text = text[:size]
	hasBrackets := strings.ContainsAny(text[1:], "[(")
	position := t.orderStacks(stacks)
	diskCount, areDistinct, hasZero := countDisks(stacks)
	isComplete := len(stacks) == len(t.labels) && (position != nil || hasBrackets)
	switch {
	case !areDistinct || hasZero && (!isComplete || diskCount != t.diskCount):
		return 0
	case position == nil && stacks[0].Name != "" && t.findPeg(stacks[0].Name) == NoPeg && len(stacks[0].Disks) == 0:
		return 0 // a heading, as in "Initial state:"
	case stacks[0].Name == "":
		// Over several lines, a move could join the stacks that follow it.
		if !isComplete || strings.Contains(text, "\n") && diskCount != t.diskCount {
			return 0
		}
	case !isComplete:
		// A number is the name of a peg only after a noun, since it may be a step.
		name := stacks[0].Name
		isPeg := t.findPeg(name) != NoPeg && !isDigit(name[0]) || isDigit(name[0]) && isLetter(text[0])
		if !isPeg || !hasBrackets && (len(Trim(t.getTokens())) > 0 || len(stacks) > 1+strings.Count(text, "\n")) {
			return 0
		}
	}
	if isComplete && t.position == nil {
		t.position = position
	}
	return t.addSymbol(Stacks, stacksKey, offset, size)
}

// mayStartNamedStack rejects most text faster than the parser, and a peg that belongs to a move.
func (t *Tokenizer) mayStartNamedStack(text string) bool {
	const maxNameBytes = 20
	last := t.getLastToken(1)
	followsMove := last.IsValue() && (last.Role == To || t.getLastToken(2).Kind == RightArrow)
	if t.role == From || t.role == To || t.role == Disk || last.IsValue() && !followsMove || last.Kind == RightArrow || last.Kind == Word {
		return false
	}
	for i := range min(len(text), maxNameBytes) {
		switch text[i] {
		case ':', '=', '>':
			next := byteAt(strings.TrimLeft(text[i+1:], " *"), 0)
			return !isLetter(next) || next == 'e'
		case '\n', ',':
			return false
		}
	}
	return false
}

// mayStartList rejects most text faster than the parser.
func mayStartList(text string) bool {
	rest := strings.TrimLeft(text[1:], " \r\n")
	return text[0] == '{' && strings.Contains(text[:min(len(text), 40)], "[") || isOneOf(byteAt(rest, 0), "0123456789[]()")
}

// countDisks counts the disks other than 0, which programs use for an empty slot.
func countDisks(stacks []notation.Stack) (count int, areDistinct, hasZero bool) {
	disks := make([]int, 0, 32)
	for _, stack := range stacks {
		disks = append(disks, stack.Disks...)
	}
	size := len(disks)
	disks = slices.DeleteFunc(disks, func(disk int) bool { return disk == 0 })
	slices.Sort(disks)
	return len(disks), len(slices.Compact(disks)) == len(disks), len(disks) < size
}

// orderStacks returns the disks by peg, or nil unless stacks has every peg once.
func (t *Tokenizer) orderStacks(stacks []notation.Stack) [][]int {
	if len(stacks) != len(t.labels) {
		return nil
	}
	stacks = slices.Clone(stacks)
	for i, stack := range stacks {
		if peg := t.findPeg(stack.Name); peg != NoPeg {
			stacks[i].Name = t.labels[peg]
		}
	}
	position, _ := notation.OrderStacks(stacks, t.labels) // nil on failure
	return position
}

// findPeg returns the peg with the given label or English name.
func (t *Tokenizer) findPeg(name string) int32 {
	if peg := slices.IndexFunc(t.labels, func(label string) bool { return strings.EqualFold(label, name) }); peg >= 0 {
		return int32(peg)
	}
	_, pegName := lookUpWord([]byte(strings.ToLower(name)))
	return t.namedPegs[pegName]
}

// scanBareStacks adds a token for a line such as "3 2 | | 1". With at most one disk on each peg that
// could be a move, so it is a position only after one that could not.
func (t *Tokenizer) scanBareStacks(line string) int {
	text := strings.TrimLeft(line, " \t")
	if !isOneOf(byteAt(text, 0), "0123456789|-") || strings.Count(text, "|") != len(t.labels)-1 {
		return 0
	}
	stacks, size := notation.ScanStacks(text, len(t.labels), nil)
	if diskCount, areDistinct, _ := countDisks(stacks); size == 0 || stacks[0].Name != "" || diskCount != t.diskCount || !areDistinct {
		return 0
	}
	t.hasBareStacks = t.hasBareStacks || slices.ContainsFunc(stacks, func(s notation.Stack) bool { return len(s.Disks) > 1 })
	if !t.hasBareStacks {
		return 0
	}
	t.position = t.orderStacks(stacks)
	t.addSymbol(Stacks, stacksKey, len(line)-len(text), size)
	return len(line)
}

// scanPegLetters adds a token for a line that is a position with a letter for each disk. With two
// disks that would be indistinguishable from a move.
func (t *Tokenizer) scanPegLetters(line string) int {
	letters := strings.TrimRight(line, " \r\n")
	if t.diskCount < 3 || len(letters) != t.diskCount || strings.Trim(letters, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != "" {
		return 0
	}
	position, err := notation.ParsePosition(letters, len(t.labels))
	if err != nil {
		return 0
	}
	t.position = position.Stacks()
	t.addSymbol(Stacks, stacksKey, 0, len(letters))
	return len(line)
}
