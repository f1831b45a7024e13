package check_test

import (
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/check"
	"example.com/towers/hanoi/internal/oracle"
)

func TestRules(t *testing.T) {
	t.Parallel()
	adjacent := two.withOptions(check.Options{Rule: hanoi.Adjacent()})
	adjacent.expectVerdict(t, "AB BC AB CB BA BC AB BC", check.Optimal, 8, "")
	adjacent.expectVerdict(t, "AB BC", check.Unfinished, 2, "6 moves would remain")
	r := adjacent.expectVerdict(t, "A B\nA C", check.Illegal, 1, "rule")
	if r.Fault != check.AgainstRule || r.Remaining.Int64() != 7 {
		t.Errorf("%+v", r)
	}
	oneWay, _ := hanoi.NewRule(hanoi.Move{From: hanoi.A, To: hanoi.C})
	_, err := two.withOptions(check.Options{Rule: oneWay}).newChecker()
	if !errors.Is(err, hanoi.ErrUnreachable) {
		t.Errorf("New = %v", err)
	}
}

func TestAFormatAcceptsOnlyExactLines(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		format, text string
		verdict      check.Verdict
		moves        int64
	}{
		{"letters", "A B\r\nA C\r\nB C", check.Optimal, 3},
		{"letters", "A B\nA C.\nB C\n", check.Unreadable, 1},
		{"letters", "a b\n", check.Unreadable, 0},
		{"letters", "A B\n\nA C\n", check.Unreadable, 1},
		{"letters", "A B\nA \nB", check.Unreadable, 1},
		{"letters", "A B\nA ", check.Unfinished, 1},
		{"letters", "A B\nA C\nB C\nDone\n", check.Unreadable, 3},
		{"digits", "1 2\n1 2\n", check.Illegal, 1},
		{"csv", "disk,from,to\n1,A,B\n2,A,C\n1,B,C\n", check.Optimal, 3},
		{"csv", "1,A,B\n", check.Unreadable, 0},
		{"{step}) {from}{to}", "1) AB\n2) AC\n4) BC\n", check.Unreadable, 2},
	} {
		two.withOptions(check.Options{Format: c.format}).expectVerdict(t, c.text, c.verdict, c.moves, "")
	}
	for _, format := range []string{"{disk} {to}", "{from}\n{to}", "yaml"} {
		_, err := two.withOptions(check.Options{Format: format}).newChecker()
		if err == nil {
			t.Errorf("%q was accepted", format)
		}
	}
}

func TestAPatternReplacesTheProposal(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		pattern, text string
		verdict       check.Verdict
		moves         int64
	}{
		{"[{disk}, {from}, {to}]", "(2, 1, 0) and 0 -> 0 do not count, but [1,0,1] does.\n[2, 0, 2]\n[ 1, 1,\n2 ]", check.Optimal, 3},
		{"[{disk}, {from}, {to}]", "[1, 0, 1] [2, 0, 2] [1, 1, 2]\n\nThen from 2 to 0.", check.Unreadable, 3},
		{"[{disk}, {from}, {to}]", "[1, 0, 1] [2, 0, 2] [1, 1, 2]\nState: [[], [], [2, 1]]", check.Optimal, 3},
		{"[{disk}, {from}, {to}]", "[1, 0, 1]\n[2, 0, 2]\n[1, 1, 2]\n[null, null, 0]", check.Unreadable, 3},
		{"{from} -> {to}", "Step 1:\nB -> A\nStep 2:\nA -> B\nStep 3:\nA -> C\nStep 4:\nB -> C", check.Illegal, 0},
		{"{from} -> {to}", "A -> B\nA -> C\nI would rather not play b -> c here", check.Optimal, 3},
		{"{from} -> {to}", "A -> B/C\nA -> C/B\nB -> C/A", check.Unreadable, 0},
		{"{from} -> {to}", "disk 1: A -> B\ndisk 1: A -> C\ndisk 1: B -> C", check.Illegal, 1},
		{"{from} {to}", "3\n1 2\n1 3\n2 3", check.Optimal, 3},
		{"{step}. {from}{to}", "9. 12\n10. 13\n11. 23", check.Optimal, 3},
		{"{disk}|{from}|{to}", "1|1|2\n2|1|3\n1|2|3", check.Optimal, 3},
		{"[{disk}, {from}, {to}]", "[1, 'A', 'B'], [2, 'A', 'C'], [2, 'B', 'C']", check.Illegal, 2},
		{"[{disk}, {from}, {to}]", "A B\nA C\nB C", check.Unreadable, 0},
		{"[{disk}, {from}, {to}]", "[2, 0, 1]<answer>[1, 1, 2] [2, 1, 3] [1, 2, 3]</answer>", check.Optimal, 3},
		{"{to} kara {from}", "B kara A\nC kara A\nC kara B", check.Optimal, 3},
		{"({disk}, {to})", "(1, 2) (2, 3) (1, 3)", check.Optimal, 3},
		{"{from}{to}", "ab\nad\nac\nbc", check.Illegal, 1},
		{"Round 1: {step}. {from}-{to}", "Round 1: 7. A-B\nRound 2: 8. A-B\nRound 1: 9. A-C", check.Unreadable, 1},
		{"{from}\n{to}", "A\nB\nA\nC\nB\nC\n", check.Optimal, 3},
		{"{disk}{from}{to}", "112\n213\n123\n", check.Optimal, 3},
		{"{from} -> {to}", "A -> B\nA -> C\nB -> C/A", check.Unreadable, 2},
		{"csv", "disk,from,to\n1,A,B\n2,A,C\n1,B,C", check.Optimal, 3},
	} {
		two.withOptions(check.Options{Pattern: c.pattern}).expectVerdict(t, c.text, c.verdict, c.moves, "")
	}
	for _, options := range []check.Options{
		{Pattern: "{from}"}, {Pattern: "{to}"}, {Pattern: "{from} {too}"}, {Pattern: "{from} {to} {to}"}, {Pattern: "csv", Format: "csv"},
	} {
		_, err := two.withOptions(options).newChecker()
		if err == nil {
			t.Errorf("%+v was accepted", options)
		}
	}
}

func TestTheFormFindsTheSameMovesAsAPattern(t *testing.T) {
	t.Parallel()
	for _, pattern := range linePatterns {
		text := formatMoves(oracle.SolveTower(4, 0, 2), pattern, "\n")
		hasPairsBeside := strings.HasPrefix(pattern, "$X $Y\nTower") // which the pattern rightly matches
		form := newTower(4).grade(text).Form
		if utf8.ValidString(pattern) && !hasPairsBeside {
			newTower(4).withOptions(check.Options{Pattern: form}).expectVerdict(t, text, check.Optimal, 15, "")
		}
	}
}
