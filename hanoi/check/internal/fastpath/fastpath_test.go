package fastpath

import (
	"strings"
	"testing"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/check/internal/input"
	"example.com/towers/hanoi/check/internal/replay"
	"example.com/towers/hanoi/internal/template"
)

var (
	pegNames = []string{"A", "B", "C"}
	example  = Example{
		Text: "disk 1: A to C\n", Move: replay.Move{Disk: 1, To: 2},
		Fields: []Field{{template.Disk, 5, 6}, {template.From, 8, 9}, {template.To, 13, 14}},
	}
)

// forEachThirdLine calls test with a new replayer, a text, and how many of its lines are legal moves.
func forEachThirdLine(t *testing.T, test func(r *replay.Replayer, text string, expected int64)) {
	start, _ := hanoi.Stacked(3, 3, hanoi.A)
	goal, _ := hanoi.Stacked(3, 3, hanoi.C)
	puzzle, _ := hanoi.NewPuzzle(start, goal, hanoi.Rule{})
	for line, expected := range map[string]int64{
		"disk 1: C to B\n": 3, "disk 2: C to B\n": 2, "disk 0: C to B\n": 2, "disk ?: C to B\n": 2,
		"disk 1: C to D\n": 2, "disk 1: C to B; B to A\n": 2, "disc 1: C to B\n": 2,
	} {
		var r replay.Replayer
		r.Reset(t.Context(), replay.NewPuzzle(puzzle))
		test(&r, "disk 1: A to C\ndisk 2: A to B\n"+line+"That is all.", expected)
	}
}

func TestMasksStopAtAnyOtherLine(t *testing.T) {
	var masks Masks
	masks.Reset(pegNames, 1)
	masks.Add(example)
	forEachThirdLine(t, func(r *replay.Replayer, text string, expected int64) {
		run := masks.ReplayMatchingLines([]byte(text), r, nil)
		if r.LegalMoveCount != expected || r.IsStopped || run.Newlines != expected || run.Size != int(expected)*len(example.Text) {
			t.Errorf("%q: %d moves in %+v, expected %d", text, r.LegalMoveCount, run, expected)
		}
	})
}

func TestCompareStopsAtTheFirstDifferentLine(t *testing.T) {
	forEachThirdLine(t, func(r *replay.Replayer, text string, expected int64) {
		var in input.Buffer
		in.Reset(strings.NewReader(text))
		run := Compare(&in, InferFormat(example, pegNames), r)
		// It may leave the lines of its last block to the masks.
		if r.LegalMoveCount > expected || run.LineCount != r.LegalMoveCount || in.Offset != run.LineCount*int64(len(example.Text)) {
			t.Errorf("%q: %d moves in %d bytes, expected at most %d", text, r.LegalMoveCount, in.Offset, expected)
		}
	})
}

func TestCompareReplaysTheWholeSolution(t *testing.T) {
	start, _ := hanoi.Stacked(1, 3, hanoi.A)
	goal, _ := hanoi.Stacked(1, 3, hanoi.C)
	puzzle, _ := hanoi.NewPuzzle(start, goal, hanoi.Rule{})
	var r replay.Replayer
	r.Reset(t.Context(), replay.NewPuzzle(puzzle))
	var in input.Buffer
	in.Reset(strings.NewReader(example.Text))
	if run := Compare(&in, InferFormat(example, pegNames), &r); run.LineCount != 1 || !r.IsSolved() {
		t.Errorf("%+v leads to %s", run, r.Board.Position())
	}
}
