package check_test

import (
	"errors"
	"io"
	"strings"
	"sync"
	"testing"
	"testing/iotest"

	"example.com/towers/hanoi/check"
	"example.com/towers/hanoi/internal/oracle"
)

func TestVerdicts(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		text        string
		verdict     check.Verdict
		moves, line int64
		reason      string
	}{
		{"A C\nC B\nA C\nB C", check.Solved, 4, 0, "shortest solution has 3 moves"},
		{"A B\nA C", check.Unfinished, 2, 0, "1 move would remain"},
		{"A B\nA C\nB C\nC A", check.Unfinished, 4, 0, "before the goal"},
		{"1 3\n1 2\n3 2", check.Unfinished, 3, 0, "wrong peg, 2 instead of 3"},
		{"A B\nA", check.Unfinished, 1, 2, "inside a move"},
		{"A B, A C, B", check.Unfinished, 2, 1, "inside a move"},
		{"A -> B\nA ->\n", check.Unfinished, 1, 2, "inside a move"},
		{"1,0,1\n2,0", check.Unreadable, 0, 1, "looks like"},
		{"move disk 1 from A to Bmove disk 2 from A to Cmove disk 1 from B to C", check.Unreadable, 0, 1, "looks like"},
		{"disk,from,to\n1,A,B\n2,A,C\n1,B,C\n2,C", check.Unreadable, 3, 5, "looks like"},
		{"Move disk 1 from peg A to peg B\nMove disk 2 from peg A to p", check.Unfinished, 1, 2, "inside a move"},
		{"Move disk 1 from A to B\nMove di", check.Unfinished, 1, 2, "inside a move"},
		{"moves = [[1, 0, 1],\n[2, 0, 2\n```\nSorry.", check.Unfinished, 2, 0, "before the goal"},
		{"moves = [[1, 0, 1], [", check.Unfinished, 1, 0, "before the goal"},
		{"{\"from\":0,\"to\":1}\n{\"from\":0,\"to\":2", check.Unfinished, 2, 0, "before the goal"},
		{"moves = [[1, 0, 1],\n...,\n[2, 1, 2]]", check.Unfinished, 1, 2, "ellipsis"},
		{"A -> B\n... and so on", check.Unfinished, 1, 2, "ellipsis"},
		{"A B\n\nA B\nA", check.Illegal, 1, 3, "move 2, from A to B: a larger disk"},
		{"B C", check.Illegal, 0, 1, "empty"},
		{"A -> B\nA -> A", check.Illegal, 1, 2, "another peg"},
		{"2 A B", check.Illegal, 0, 1, "not on top"},
		{"1 A B\n2 A C\n2 B C", check.Illegal, 2, 3, "not on top"},
		{"Move disk 3 from A to B", check.Illegal, 0, 1, "no such disk"},
		{"Move disk 1 from A to B\nMove disk 2 from A to C\nMove disk 0 from B to C", check.Illegal, 2, 3, "no such disk"},
		{"Move disk 4294967297 from A to B", check.Illegal, 0, 1, "no such disk"},
		{"[[1, 0, 1], [2, 0, 2], [3, 1, 2]]", check.Illegal, 2, 1, "no such disk"},
		{"A -> B, and then from A to B\nA -> C, and then from B to C", check.Illegal, 1, 1, "larger disk"},
		{"A B\n1 2\nA C\nB C", check.Unreadable, 1, 2, "1 2"},
		{"1 2\n1 3```x```\n2 30\nThat is all.", check.Unreadable, 1, 2, "looks like"},
		{"A -> B\nA -> D", check.Illegal, 1, 2, "no such peg"},
		{"1 2\n1 3\n2 0", check.Illegal, 2, 3, "no such peg"},
		{"[[1, 0, 1], [2, 0, 2], [1, 1, 0], [1, 0, -1]]", check.Illegal, 3, 1, "no such peg"},
		{"Move disk 1 from 1 to 2\nMove disk 2 from 1 to 258", check.Illegal, 1, 2, "no such peg"},
		{"", check.Unreadable, 0, 0, "no moves"},
		{"It takes 3 moves.\n3", check.Unreadable, 0, 2, "no moves"},
		{"A B\nA\nB C", check.Unreadable, 1, 2, `"A"`},
		{"A B\nA ?\nB C", check.Unreadable, 1, 2, `"A ?"`},
		{"A -> B\nA -> banana", check.Unreadable, 1, 2, "banana"},
		{"A -> B\nA -> \a?\nB -> C", check.Unreadable, 1, 2, `\a?" looks like a move`},
		{"A B\nA B oops\nB C", check.Illegal, 1, 2, "larger disk"},
		{"A B\nNow A and B hold one each\nA C\nB C", check.Unreadable, 1, 2, "Now A and B"},
		{"A B\nA C\nB C\nNow go from B to A", check.Unreadable, 3, 4, "Now go"},
		{"Enter n: B A\nA B\nA C\nB C", check.Unreadable, 0, 1, "Enter n"},
		{"B <- A", check.Unfinished, 1, 0, "before the goal"},
		{"A -> B -> C\nA -> C\nB -> C", check.Unreadable, 0, 1, "A -> B -> C"},
		{"disk,from,to\nNaN,0,2\n1,0,1\n2,0,2\n1,1,2", check.Unreadable, 0, 2, "NaN"},
		{"1,0,1\n2,n/a,2\n1,1,2", check.Unreadable, 1, 2, "n/a"},
		{"1 2\n2 3\n1 3", check.Illegal, 2, 3, "larger disk"},
		{"[[null,0,1],[2,0,2],[1,1,2]]", check.Unreadable, 0, 1, "null"},
		{"1 2\n1 2.5\n2 3", check.Illegal, 1, 2, "to 2.5: no such peg"},
		{"A B\nAA C\nB C", check.Unreadable, 1, 2, "AA"},
		{"Move one disk from the top of a peg to another.\nA B\nA C\nB C\n1 solution", check.Optimal, 3, 0, ""},
		{"A B\nA P\nB C", check.Illegal, 1, 2, "to P: no such peg"},
		{"A B\nMove disk 2 to C\nB C", check.Unreadable, 1, 2, "<answer>"},
		{"A B\nMove disk 2 from A to 3\nB C", check.Unreadable, 1, 2, "--pattern"},
		{"A B\nMove disk 2 from A\nB C", check.Unreadable, 1, 2, "looks like"},
		{"Move disk 1 from A to B (so that disk 2 can go from A to B)", check.Unreadable, 1, 1, "looks like"},
		{"Move disk 1 from 1 to 2\nMove disk 2 from peg null to 3\nMove disk 1 from 2 to 3", check.Unreadable, 1, 2, "null"},
		{"A: ring 1 to B\nQ: ring 2 to C\nB: ring 1 to C", check.Unreadable, 0, 1, "looks like"},
		{"moves = [[1, A, B], [2, A], [1, B, C]]", check.Unreadable, 0, 1, "looks like"},
		{"[[1, 2], [1], [1, 3], [2, 3]]", check.Unreadable, 1, 1, "looks like"},
		{"{\"from\":0,\"to\":1}\n{\"from\":0}\n{\"from\":1,\"to\":2}", check.Unreadable, 1, 2, "looks like"},
	} {
		r := two.expectVerdict(t, c.text, c.verdict, c.moves, c.reason)
		if r.Line != c.line {
			t.Errorf("%q: line %d, expected %d", c.text, r.Line, c.line)
		}
	}
	puzzle{start: "BB", goal: "BB", pegs: 3}.expectVerdict(t, "Nothing to do.", check.Optimal, 0, "")
	newTower(0).expectVerdict(t, "Answer: move the disk from A to C", check.Illegal, 0, "empty")
	puzzle{start: "AA", goal: "DD", pegs: 4}.expectVerdict(t, "A B\nA D\nB D", check.Optimal, 3, "")
	puzzle{start: "AA", goal: "EE", pegs: 5}.expectVerdict(t, "A B\nA E\nB E", check.Optimal, 3, "")
	puzzle{start: "BA", goal: "DD", pegs: 4}.expectVerdict(t, "A D\nB D", check.Optimal, 2, "")
	puzzle{start: "BA", goal: "DD", pegs: 4}.expectVerdict(t, "B C", check.Unfinished, 1, "2 moves would remain")
	puzzle{start: strings.Repeat("A", 15) + "B", goal: strings.Repeat("A", 15) + "C", pegs: 4}.expectVerdict(t, "B C", check.Optimal, 1, "")
	puzzle{start: strings.Repeat("A", 20), goal: strings.Repeat("E", 20), pegs: 5}.expectVerdict(t, formatSolution(20, 5, 111), check.Solved, 111, "unknown")
	puzzle{start: strings.Repeat("A", 20), goal: strings.Repeat("D", 20), pegs: 4}.expectVerdict(t, formatSolution(20, 4, 100), check.Unfinished, 100, "189 moves would remain")
}

func TestAnInvalidFirstMoveIsNotDropped(t *testing.T) {
	t.Parallel()
	two.expectVerdict(t, "disk ? from A to B\ndisk 2 from A to C\ndisk 1 from B to A\ndisk 1 from A to B\ndisk 1 from B to C", check.Unreadable, 0, "looks like a move")
}

func TestReadErrorsAreNotVerdicts(t *testing.T) {
	t.Parallel()
	c, _ := three.newChecker()
	_, err := c.Check(io.MultiReader(strings.NewReader("A C\n"), iotest.ErrReader(io.ErrNoProgress)))
	if !errors.Is(err, io.ErrNoProgress) {
		t.Errorf("actual %v", err)
	}
}

func TestConcurrentChecksShareAChecker(t *testing.T) {
	t.Parallel()
	c, _ := newTower(10).newChecker()
	var checks sync.WaitGroup
	for i, pattern := range linePatterns[:16] {
		checks.Go(func() {
			moves := oracle.SolveTower(10, 0, 2)[:1000+i]
			if r, err := c.Check(strings.NewReader(formatMoves(moves, pattern, "\n"))); err != nil || r.Moves != int64(len(moves)) {
				t.Errorf("%q: %d moves, expected %d (%v)", pattern, r.Moves, len(moves), err)
			}
		})
	}
	checks.Wait()
}
