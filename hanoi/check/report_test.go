package check_test

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/check"
	"example.com/towers/hanoi/internal/oracle"
)

func TestTheTraceHasTheDistanceAfterEachLegalMove(t *testing.T) {
	t.Parallel()
	r := three.withOptions(check.Options{Trace: true}).grade("Title\nA B\nB C\nA B\nC B\nB C\nA C")
	if r.Verdict != check.Illegal || len(r.Trace) != 5 {
		t.Fatalf("%+v", r)
	}
	distances, position := oracle.ComputeDistances(three.goal, 3), three.start
	for i, step := range r.Trace {
		var isLegal bool
		position, isLegal = oracle.ApplyMove(position, oracle.Move{Disk: step.Move.Disk, From: int(step.Move.From), To: int(step.Move.To)})
		if !isLegal || step.Line != int64(i+2) || step.Remaining.Int64() != int64(distances[position]) {
			t.Errorf("step %d is %+v, expected line %d and distance %d", i, step, i+2, distances[position])
		}
	}
}

func TestRoleNamesFollowThePuzzle(t *testing.T) {
	t.Parallel()
	const text = "source -> spare\nsource -> target\nspare -> target"
	two.expectVerdict(t, text, check.Optimal, 3, "")
	puzzle{start: "CC", goal: "BB", pegs: 3}.expectVerdict(t, text, check.Optimal, 3, "")
	two.expectVerdict(t, "left to middle\nleft to right\nmiddle to right", check.Optimal, 3, "")
	two.expectVerdict(t, "src -> dst\nsrc -> aux\ndst -> aux", check.Unfinished, 3, "wrong peg")
}

func TestDisksNumberedFromTheLargestAreDiagnosed(t *testing.T) {
	t.Parallel()
	if r := two.grade("Move disk 2 from A to B\nMove disk 1 from A to C\nMove disk 2 from B to C"); r.Verdict != check.Illegal || r.Mistake != check.ReversedDisks {
		t.Errorf("%+v", r)
	}
}

func TestCheckContextReturnsWhileAReadBlocks(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		c, _ := three.newChecker()
		r, w := io.Pipe()
		defer func() { _ = w.Close() }()
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		if _, err := c.CheckContext(ctx, r); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("CheckContext = %v", err)
		}
	})
}

func TestTheFastPathTracesTheSameSteps(t *testing.T) {
	t.Parallel()
	moves := oracle.SolveTower(10, 0, 2)
	for _, layout := range [][3]string{{"", "Move disk $D to $T", "\n"}, {"", "[$D, $x, $y]", ", "}, {"", "[$x, $y]", ",\n"}, {"", "$F $T", "\n\n"}, {"letters", "$F $T", "\n"}} {
		p := newTower(10).withOptions(check.Options{Trace: true, Format: layout[0]})
		if r := p.gradeWithAndWithoutFastPath(t, formatMoves(moves, layout[1], layout[2])); len(r.Trace) != len(moves) {
			t.Errorf("%q: %d steps, expected %d", layout[1], len(r.Trace), len(moves))
		}
	}
}

func TestAResultLoadsFromJSON(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"A B\nA C\nB C", "B A\nC A\nC B", "A C\nC B", ""} {
		saved := two.grade(text)
		var loaded check.Result
		data, err := json.Marshal(saved)
		err = errors.Join(err, json.Unmarshal(data, &loaded))
		if err != nil || (saved.Err == nil) != (loaded.Err == nil) || errors.Is(saved.Err, hanoi.ErrEmptyPeg) != errors.Is(loaded.Err, hanoi.ErrEmptyPeg) {
			t.Errorf("%s loads with %v (%v)", data, loaded.Err, err)
		}
		again, _ := json.Marshal(loaded)
		if string(again) != string(data) {
			t.Errorf("%s loads as %s", data, again)
		}
	}
	var old check.Result
	err := json.Unmarshal([]byte(`{"Fault":"ends_early","Err":{}}`), &old)
	if err != nil || !errors.Is(old.Err, check.EndsEarly) {
		t.Errorf("a result that was saved with its Err loads with %v (%v)", old.Err, err)
	}
}

func TestFaultsAndMistakes(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		text           string
		fault, mistake check.Fault
		cause          error
		reason         string
	}{
		{"A B\nA B", check.LargerOnSmaller, "", hanoi.ErrLargerOnSmaller, ""},
		{"A -> B\nA -> D", check.NoSuchPeg, "", hanoi.ErrNoSuchPeg, ""},
		{"disk 7: A B", check.NoSuchDisk, "", nil, ""},
		{"ring 2 goes to C\nring 1 goes to B\nring 2 goes to B", check.NotOnTop, "", hanoi.ErrNotOnTop, "disk 2 from A to C"},
		{"2 1\n3 1\n3 2", check.EmptyPeg, check.Swapped, hanoi.ErrEmptyPeg, "swapped"},
		{formatMoves(oracle.SolveTower(3, 0, 2), "$F $T", "\n"), check.EmptyPeg, check.OtherDisks, nil, "N = 3"},
		{formatMoves(oracle.SolveTower(17, 0, 2), "$F $T", "\n"), check.EmptyPeg, check.OtherDisks, nil, "N = 17"},
		{"A C", check.EndsEarly, check.OtherDisks, nil, "N = 1"},
		{"A C\nA B\nC B", check.EndsEarly, check.WrongGoal, nil, "B instead of C"},
		{"A B\nA", check.CutShort, "", nil, ""},
		{"1. Zieh von links nach oben\n2. Zieh von links nach rechts\n3. Zieh von oben nach rechts", check.NamedPegs, "", nil, "--labels links,oben,rechts"},
		{"X Y\nX Z\nY Z", check.NamedPegs, "", nil, "--labels X,Y,Z"},
		{"Hello", check.NoMoves, "", nil, ""},
	} {
		r := two.grade(c.text)
		if r.Fault != c.fault || r.Mistake != c.mistake || !strings.Contains(r.Reason, c.reason) || strings.Contains(r.Reason, "--labels") != (c.fault == check.NamedPegs) {
			t.Errorf("%.50q: %+v", c.text, r)
		}
		for _, expected := range []error{c.fault, cmp.Or(c.mistake, c.fault), cmp.Or(c.cause, error(c.fault))} {
			if !errors.Is(r.Err, expected) {
				t.Errorf("%.50q: %v does not match %v", c.text, r.Err, expected)
			}
		}
	}
	r := two.grade("Zug 1: A nach B\nZug 2: A nach B")
	if r.Form != "Zug {step}: {from} nach {to}" || r.Remaining.Int64() != 2 {
		t.Errorf("%+v", r)
	}
	c, err := two.withOptions(check.Options{Format: "{to}"}).newChecker()
	if c != nil || err == nil || check.Section(9).String() != "Section(9)" {
		t.Errorf("New = %v, %v", c, err)
	}
}

func TestTheDetourIsTheFirstNonOptimalMove(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ disks, index int }{{3, 0}, {3, 4}, {3, 6}, {18, 70_000}, {18, 200_001}} {
		moves := oracle.SolveTower(c.disks, 0, 2)
		correct, p := moves[c.index], newTower(c.disks)
		position := p.start
		for _, m := range moves[:c.index] {
			position, _ = oracle.ApplyMove(position, m)
		}
		legal := slices.DeleteFunc(oracle.ListLegalMoves(position, 3), func(m oracle.Move) bool { return m == correct })
		incorrect := legal[0]
		moves = slices.Insert(moves, c.index, incorrect, oracle.Move{Disk: incorrect.Disk, From: incorrect.To, To: incorrect.From})
		r := p.gradeWithAndWithoutFastPath(t, formatMoves(moves, "$F $T", "\n"))
		expected := check.Detour{
			Number: int64(c.index + 1),
			Made:   hanoi.Move{Disk: incorrect.Disk, From: hanoi.Peg(incorrect.From), To: hanoi.Peg(incorrect.To)},
			Better: hanoi.Move{Disk: correct.Disk, From: hanoi.Peg(correct.From), To: hanoi.Peg(correct.To)},
		}
		if r.Fault != check.NotShortest || r.Detour == nil || *r.Detour != expected {
			t.Errorf("%v: %+v, expected %+v", c, r.Detour, expected)
		}
	}
}

func TestCheckMovesGradesWithoutText(t *testing.T) {
	t.Parallel()
	c, _ := two.withOptions(check.Options{Trace: true}).newChecker()
	first, second := hanoi.Move{To: hanoi.B}, hanoi.Move{Disk: 2, To: hanoi.C}
	for _, each := range []struct {
		moves []hanoi.Move
		fault check.Fault
	}{
		{[]hanoi.Move{first, second, {From: hanoi.B, To: hanoi.C}}, ""},
		{[]hanoi.Move{first, second}, check.EndsEarly},
		{[]hanoi.Move{first, second, first}, check.EmptyPeg},
		{[]hanoi.Move{first, second, {From: hanoi.B, To: 34}}, check.NoSuchPeg},
		{[]hanoi.Move{first, second, {Disk: 3, From: hanoi.B, To: hanoi.C}}, check.NoSuchDisk},
		{[]hanoi.Move{first, second, {Disk: -1, From: hanoi.B, To: hanoi.C}}, check.NoSuchDisk},
	} {
		r, err := c.CheckMoves(t.Context(), each.moves)
		if err != nil || r.Fault != each.fault || (r.Verdict == check.Illegal) != (r.Line == 3) || r.Trace[0].Move.Disk != 1 || !json.Valid(r.AppendReport(nil, "")) {
			t.Errorf("%v: %+v, %v", each.moves, r, err)
		}
	}
}

func TestNewForPuzzleRejectsAnotherRule(t *testing.T) {
	t.Parallel()
	start, _ := hanoi.Stacked(2, 3, hanoi.A)
	goal, _ := hanoi.Stacked(2, 3, hanoi.C)
	p, _ := hanoi.NewPuzzle(start, goal, hanoi.Adjacent())
	for rule, isValid := range map[hanoi.Rule]bool{{}: true, hanoi.Adjacent(): true, hanoi.Cyclic(3): false} {
		if _, err := check.NewForPuzzle(p, check.Options{Rule: rule}); (err == nil) != isValid {
			t.Errorf("%v: %v", rule, err)
		}
	}
}
