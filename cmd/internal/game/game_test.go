package game

import (
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"example.com/towers/cmd/internal/render"
	"example.com/towers/hanoi"
	"example.com/towers/hanoi/notation"
)

func newTestModel(t *testing.T, start, goal string, pegs int, rule hanoi.Rule) *Model {
	from, startErr := notation.ParsePosition(start, pegs)
	to, goalErr := notation.ParsePosition(goal, pegs)
	p, puzzleErr := hanoi.NewPuzzle(from, to, rule)
	m, err := New(p, render.Renderer{Width: 80, Height: 24, Labels: strings.Split("ABCDEFGHIJKLMNOPQRSTUVWXYZ"[:pegs], "")})
	if err := errors.Join(startErr, goalErr, puzzleErr, err); err != nil {
		t.Fatal(err)
	}
	m.game.solveTimeout = time.Minute
	if m.game.search != nil {
		send(m, <-m.game.search)
	}
	return m
}

func start(t *testing.T, disks, pegs int) *Model {
	return newTestModel(t, strings.Repeat("A", disks), strings.Repeat(hanoi.Peg(pegs-1).String(), disks), pegs, hanoi.Rule{})
}

// send delivers a message and the frame that comes of it, and returns what is then to run.
func send(m *Model, msg tea.Msg) tea.Cmd {
	_, cmd := m.Update(msg)
	if m.isBusy {
		_, cmd = m.Update(cmd())
	}
	return cmd
}

func newKeyPress(r rune) tea.KeyPressMsg {
	special := map[rune]rune{'<': tea.KeyLeft, '>': tea.KeyRight, '\n': tea.KeyEnter, '\b': tea.KeyBackspace, '\x1b': tea.KeyEscape}
	code, ok := special[r]
	if ok {
		return tea.KeyPressMsg{Code: code}
	}
	return tea.KeyPressMsg{Code: r, Text: string(r)}
}

// press types keys, with < and > for the arrows, and returns the last command.
func press(m *Model, keys string) (cmd tea.Cmd) {
	for _, r := range keys {
		cmd = send(m, newKeyPress(r))
	}
	return cmd
}

func expectShown(t *testing.T, m *Model, text string) {
	t.Helper()
	view := m.View().Content
	if !strings.Contains(view, text) {
		t.Errorf("expected %q in:\n%s", text, view)
	}
}

func TestKeys(t *testing.T) {
	for _, c := range []struct {
		disks, pegs           int
		keys, position, shown string
	}{
		{3, 3, "<", "AAA", "Move 0, 7 left"},
		{3, 3, ">>><", "CBA", "Next: disk 1 from C to B"},
		{3, 3, ">>>>>>>>>", "CCC", "Solved"},
		{3, 3, "a", "AAA", "From A to which peg?"},
		{3, 3, "a\x1bc", "AAA", "From C"},
		{3, 3, "AC12", "CBA", "Move 2, 5 left"},
		{3, 3, "acac", "CAA", "A to C is illegal: a larger disk"},
		{3, 3, "bc", "AAA", "empty"},
		{3, 3, "x", "AAA", "not a peg"},
		{3, 3, "ab", "BAA", "Move 1, 7 left"},
		{3, 3, "ab>>>>>>>", "CCC", "Move 8, 0 left"},
		{3, 3, "abbau", "BAA", "Move 1, 7 left"},
		{3, 3, ">cb><<", "CAA", "Move 1, 6 left"},
		{3, 3, "abg0\n", "AAA", "Move 0, 7 left"},
		{3, 3, ">g55\b\n", "ABC", "Move 5, 2 left"},
		{3, 3, ">g5\nu", "CAA", "Move 1, 6 left"},
		{3, 3, "g8\n", "AAA", "There is no move 8"},
		{3, 3, "g5\x1b", "AAA", "Move 0"},
		{3, 3, "+++-", "AAA", "8/s"},
		{64, 3, "g2^63\n", strings.Repeat("B", 63) + "C", "Move 9223372036854775808, 9223372036854775807 left"},
		{2, 4, "ad>", "BA", "Move 2, 2 left"},
		{17, 4, "ad>", "D" + strings.Repeat("A", 16), "moves left unknown"},
		{2, 4, "addb>", "BD", "Move 3, 1 left"},
		{2, 8, "AG", "GA", "type A then B to move"},
		{3, 3, "", "AAA", "Goal: all disks on C"},
		{3, 3, "ac", "CAA", "Your move."},
		{3, 3, "ach", "CAA", "Next: disk 2 from A to B"},
		{3, 3, "achab", "CBA", "Your move."},
		{3, 3, "abbchabcbachh>bcac", "CCC", "Solved in 8 moves. Fewest possible: 7. Hints used: 2."},
		{3, 3, "?", "AAA", "A disk may go to any peg"},
		{3, 3, "?aac", "CAA", "Move 1"},
		{4, 3, " ", "BAAA", "Moving disks 1 to 3 to B, so that disk 4 can go to C"},
		{4, 3, "g6\n ", "BBBA", "Now disk 4 can go to C"},
		{4, 4, " ", "DAAA", "Moving disks 1 to 3 to B and C, so that disk 4 can go to D"},
		{0, 3, " >ab", "", "Move 0, 0 left"},
	} {
		m := start(t, c.disks, c.pegs)
		press(m, c.keys)
		view := m.View().Content
		if m.game.position.String() != c.position || !strings.Contains(view, c.shown) {
			t.Errorf("%q leads to %v, expected %s and %q:\n%s", c.keys, m.game.position, c.position, c.shown, view)
		}
	}
}

func TestRunning(t *testing.T) {
	m := start(t, 3, 3)
	next := press(m, "++++ ")
	stale := next()
	press(m, "  ")
	send(m, stale)
	if m.game.moveCount.Int64() != 2 {
		t.Errorf("a tick from before the pause made move %v", m.game.moveCount)
	}
	for next = press(m, "  "); next != nil; {
		next = send(m, next())
	}
	if m.game.position.String() != "CCC" || m.game.isRunning {
		t.Errorf("the run ended at %v", m.game.position)
	}
	_, quits := press(m, "q")().(tea.QuitMsg)
	if !quits {
		t.Error("q does not quit")
	}
}

func TestTheViewFollowsAResize(t *testing.T) {
	for _, disks := range []int{5, 12, 64, 1000} {
		m := start(t, disks, 3)
		press(m, "g21\n")
		for _, size := range []tea.WindowSizeMsg{{Width: 80, Height: 24}, {Width: 36, Height: 11}, {Width: 80, Height: 17}} {
			send(m, size)
			view := m.View().Content
			for i, line := range strings.Split(view, "\n") {
				if ansi.StringWidth(line) > size.Width || i >= size.Height || !strings.Contains(view, "q quit") {
					t.Fatalf("%d disks on %v:\n%s", disks, size, view)
				}
			}
		}
	}
}

func TestUnderARule(t *testing.T) {
	m := newTestModel(t, "AA", "CB", 3, hanoi.Cyclic(3))
	expectShown(t, m, "Goal: 2 on B, 1 on C")
	press(m, "ac")
	expectShown(t, m, "A to C is illegal: the rule")
	press(m, "?")
	expectShown(t, m, "A to B, B to C, C to A")
}

func TestPlayContinuesDuringSearch(t *testing.T) {
	m := start(t, 13, 4)
	m.game.solveTimeout = 0
	first := press(m, "abbc") // only one search runs at a time
	if first != nil {
		t.Fatal("a second search has started")
	}
	press(m, "h")
	expectShown(t, m, "Searching")
	for m.game.search != nil {
		send(m, <-m.game.search)
	}
	expectShown(t, m, "Next: disk")
}

func TestQuitPrecedesQueuedKeys(t *testing.T) {
	m := start(t, 3, 3)
	for range 100 {
		m.Update(newKeyPress('>'))
	}
	_, cmd := m.Update(newKeyPress('q'))
	if cmd() != (tea.QuitMsg{}) || m.game.moveCount.Sign() != 0 {
		t.Errorf("q came after %v moves", m.game.moveCount)
	}
}

func TestHelpIsPagedOnASmallScreen(t *testing.T) {
	m := start(t, 3, 3)
	send(m, tea.WindowSizeMsg{Width: 40, Height: 12})
	for _, text := range []string{"Move one disk", "q      quit", "Move 0"} {
		press(m, "?")
		expectShown(t, m, text)
	}
}

func TestEveryPegAndThePromptFitTheScreen(t *testing.T) {
	m := start(t, 30, 26)
	for _, text := range []string{"A (30): 30-1", "M (0):", "Z (0):", "Next: disk 1", "q quit"} {
		expectShown(t, m, text)
	}
	view := m.View().Content
	if strings.Count(view, "\n") >= 24 {
		t.Errorf("the view is too high:\n%s", view)
	}
}

func TestConjecturedScoreIsLabelledKnown(t *testing.T) {
	everyMove, _ := hanoi.NewRule(hanoi.Rule{}.Moves(5)...)
	m := newTestModel(t, strings.Repeat("A", 30), strings.Repeat("E", 30), 5, everyMove)
	press(m, "g271\n")
	expectShown(t, m, "Fewest known: 271")
}

func TestSlowSearchBlocksOnlyUntilSolveTimeout(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		line := timeline{solveTimeout: defaultSolveTimeout}
		startTime := time.Now()
		isFinished := line.waitForSearch(make(chan searchResult))
		if isFinished || time.Since(startTime) != defaultSolveTimeout {
			t.Errorf("returned %v after %v", isFinished, time.Since(startTime))
		}
	})
}

func TestSteppingExplainsTheMove(t *testing.T) {
	m := start(t, 3, 3)
	press(m, ">")
	expectShown(t, m, "Moving disks 1 to 2 to B, so that disk 3 can go to C\nNext: disk 2 from A to B")
}
