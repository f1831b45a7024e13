package check_test

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/check"
	"example.com/towers/hanoi/internal/oracle"
	"example.com/towers/hanoi/notation"
)

// A puzzle's start and goal have a letter for each disk.
type puzzle struct {
	start, goal string
	pegs        int
	check.Options
}

var two, three = newTower(2), newTower(3)

func newTower(disks int) puzzle {
	return puzzle{start: strings.Repeat("A", disks), goal: strings.Repeat("C", disks), pegs: 3}
}

func (p puzzle) withOptions(options check.Options) puzzle {
	p.Options = options
	return p
}

func (p puzzle) newChecker() (*check.Checker, error) {
	start, badStart := notation.ParsePosition(p.start, p.pegs)
	goal, badGoal := notation.ParsePosition(p.goal, p.pegs)
	c, err := check.New(start, goal, p.Options)
	return c, errors.Join(badStart, badGoal, err)
}

func (p puzzle) gradeReader(r io.Reader) check.Result {
	c, err := p.newChecker()
	if err != nil {
		panic(err)
	}
	result, err := c.Check(r)
	if err != nil {
		panic(err)
	}
	return result
}

func (p puzzle) grade(text string) check.Result { return p.gradeReader(strings.NewReader(text)) }

func (p puzzle) expectVerdict(t *testing.T, text string, verdict check.Verdict, moves int64, reason string) check.Result {
	t.Helper()
	r := p.grade(text)
	if r.Verdict != verdict || r.Moves != moves || !strings.Contains(r.Reason, reason) {
		t.Errorf("%.300q\nactual %s after %d moves, line %d: %s\nexpected %s after %d moves: %s", text, r.Verdict, r.Moves, r.Line, r.Reason, verdict, moves, reason)
	}
	return r
}

// formatMoves writes moves by a pattern. Its placeholders follow a $: K is the step, D the disk, F and T
// the pegs as letters, f and t in lower case, X and Y as numbers from 1, and x and y from 0. 1, 2 and 3
// are the disks on a peg after the move, with commas, and 4, 5 and 6 the same with spaces.
func formatMoves(moves []oracle.Move, pattern, separator string) string {
	pegOfDisk := map[int]int{}
	for _, m := range slices.Backward(moves) {
		pegOfDisk[m.Disk] = m.From
	}
	lines, parts := make([]string, len(moves)), strings.Split(pattern, "$")
	for i, m := range moves {
		pegOfDisk[m.Disk] = m.To
		line := []byte(parts[0])
		for _, part := range parts[1:] {
			if field := strings.IndexByte("FTft", part[0]); field >= 0 {
				line = append(line, byte([]int{'A' + m.From, 'A' + m.To, 'a' + m.From, 'a' + m.To}[field]))
			} else if field := strings.IndexByte("KDXYxy", part[0]); field >= 0 {
				line = strconv.AppendInt(line, int64([]int{i + 1, m.Disk, m.From + 1, m.To + 1, m.From, m.To}[field]), 10)
			} else {
				var disks []string
				for disk := len(pegOfDisk); disk > 0; disk-- {
					if pegOfDisk[disk] == int(part[0]-'1')%3 {
						disks = append(disks, strconv.Itoa(disk))
					}
				}
				line = append(line, strings.Join(disks, []string{", ", " "}[(part[0]-'1')/3])...)
			}
			line = append(line, part[1:]...)
		}
		lines[i] = string(line)
	}
	return strings.Join(lines, separator)
}

// formatSolution returns the first moves of a tower from the first peg to the last.
func formatSolution(disks, pegs, moves int) string {
	s, _ := hanoi.NewSolution(disks, pegs, hanoi.A, hanoi.Peg(pegs-1))
	var text strings.Builder
	for _, m := range slices.Collect(s.Moves())[:moves] {
		fmt.Fprintln(&text, m.From, m.To)
	}
	return text.String()
}
