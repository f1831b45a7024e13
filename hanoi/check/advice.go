package check

import (
	"strings"

	"example.com/towers/hanoi/check/internal/grade"
	"example.com/towers/hanoi/check/internal/pegnames"
	"example.com/towers/hanoi/check/internal/token"
	"example.com/towers/hanoi/internal/message"
)

// This file says what helps with a text that has no readable list.

// maxSampleBytes is how much of a section the advice is based on.
const maxSampleBytes = 64 << 10

// newEmptyList returns the list of a section without moves, whose text starts on firstLine.
func (d *document) newEmptyList(text string, firstLine int64) *list {
	switch {
	case d.hasNUL:
		return d.newFailedList(Binary, 1, "the input is binary, or UTF-16 without a byte-order mark")
	case d.puzzle.Start() == d.puzzle.Goal():
		return d.newList(&d.replayer)
	}
	line, index := findTypicalLine(text[max(len(text)-maxSampleBytes, 0):])
	if line == "" {
		return d.newFailedList(NoMoves, 0, "no moves were found: the answer is empty")
	}
	advice := "if it has moves, give their notation with --pattern"
	if d.options.Pattern != "" {
		advice = "nothing matches --pattern"
	}
	number := firstLine + int64(strings.Count(text[:max(len(text)-maxSampleBytes, 0)], "\n")+index)
	l := d.newFailedList(NoMoves, number, "no moves were found in text such as "+message.Quote(line)+": "+advice)
	d.suggestLabels(l, text, firstLine)
	return l
}

// findTypicalLine returns the most frequent line that has a word, and its index. Of equally frequent ones it
// takes the last, which in a traceback is the error.
func findTypicalLine(text string) (typical string, typicalIndex int) {
	counts, index := map[string]int{}, 0
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); strings.ContainsFunc(line, token.IsWordCharacter) || typical == "" {
			if counts[line]++; counts[line] >= counts[typical] || !strings.ContainsFunc(typical, token.IsWordCharacter) {
				typical, typicalIndex = line, index
			}
		}
		index++
	}
	return typical, typicalIndex
}

// suggestLabels changes the failure of l if text has a readable list once its pegs' names are labels.
func (d *document) suggestLabels(l *list, text string, firstLine int64) {
	if d.options.Labels != nil {
		return
	}
	labels := pegnames.Guess(text, d.puzzle.Puzzle)
	if labels == nil {
		return
	}
	config, _ := grade.NewConfig(d.puzzle, labels, d.pattern) // the pattern is valid
	d.grader.Reset(config)
	defer d.grader.Reset(d.config)
	isComplete := len(text) <= maxSampleBytes
	if !isComplete {
		text = grade.TrimIncomplete(text[:maxSampleBytes])
	}
	part := d.grader.Grade(text, firstLine, isComplete)
	// The guess is in order only for a tower. Words that merely vary then fail at once.
	const minMoves = 2
	_, isTower := d.puzzle.Start().Tower()
	if part == nil || !part.IsReadable() || part.End-part.Start < minMoves || isTower && part.LegalCount < minMoves {
		return
	}
	first := part.DescribeStart(grade.Unexplained)
	l.failure.fault, l.failure.line, l.pegNames, l.firstLine, l.lastLine = NamedPegs, first.Line, labels, 0, 0
	l.failure.reason = "the pegs have names, as in " + message.Quote(first.Text) + ": add --labels " + strings.Join(labels, ",") + ", listed in the puzzle's order (this order is a guess)"
}
