package check_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/towers/hanoi/check"
	"example.com/towers/hanoi/internal/oracle"
)

// gradeAsStream grades text with a head of 32 KiB. It fails if the fast path changes the result.
func (p puzzle) gradeAsStream(t *testing.T, text string) check.Result {
	t.Helper()
	c, _ := p.newChecker()
	check.SetHeadBytes(c, 32<<10)
	fast, _ := c.Check(strings.NewReader(text))
	check.DisableFastPath(c)
	if slow, _ := c.Check(strings.NewReader(text)); !reflect.DeepEqual(fast, slow) {
		t.Errorf("%.200q\n%+v, but without the fast path\n%+v", text, fast, slow)
	}
	return fast
}

// Each layout is a prefix, a pattern, a separator and a suffix. Its list of diskCount disks has several chunks.
var streamLayouts = []struct {
	parts     [4]string
	diskCount int
}{
	{[4]string{"", "$F $T", "\n", "\n"}, 17},
	{[4]string{"", "$K. Move disk $D from $X to $Y", "\r\n\r\n", "\n"}, 14},
	{[4]string{"to,disk,from\n", "$T,$D,$F", "\n", "\n"}, 16},
	{[4]string{"moves = [", "[$D, $x, $y]", ", ", "]\n"}, 15},
	{[4]string{"[\n", " {\n  \"from\": \"$F\",\n  \"to\": \"$T\"\n }", ",\n", "\n]\n"}, 13},
	{[4]string{"", "$f -> $t\n[$1] [$2] [$3]", "\n", "\n"}, 13},
	{[4]string{"", "A: $4\nB: $5\nC: $6", "\n", "\n"}, 13},
}

func TestAStreamedListGetsTheSameResult(t *testing.T) {
	t.Parallel()
	for _, layout := range streamLayouts {
		t.Run(layout.parts[1], func(t *testing.T) {
			t.Parallel()
			p, moves := newTower(layout.diskCount), oracle.SolveTower(layout.diskCount, 0, 2)
			records := strings.Split(formatMoves(moves, layout.parts[1], "\x00"), "\x00")
			index := len(moves)*3/4 + 1
			for name, changed := range map[string][]string{
				"correct":     records,
				"illegal":     slices.Delete(slices.Clone(records), index, index+1),
				"unfinished":  records[:index],
				"unexplained": slices.Insert(slices.Clone(records), index, "then maybe from B onward"),
			} {
				text := layout.parts[0] + strings.Join(changed, layout.parts[2]) + layout.parts[3]
				if streamed, whole := p.gradeAsStream(t, text), p.grade(text); !reflect.DeepEqual(streamed, whole) || isPass(whole) != (name == "correct") {
					t.Errorf("the %s list gives\n%+v as a stream, and\n%+v in memory", name, streamed, whole)
				}
			}
		})
	}
}

func TestMarkersAndTextWorkAtAnyOffset(t *testing.T) {
	t.Parallel()
	const diskCount = 14
	moves, prose := oracle.SolveTower(diskCount, 0, 2), strings.Repeat("Let me think about this some more.\n", 12_000)
	format := func(moves []oracle.Move) string { return formatMoves(moves, "disk $D from $F to $T", "\n") + "\n" }
	index := len(moves)*3/4 + 1
	replacer := strings.NewReplacer("<+>", format(moves), "<->", format(slices.Delete(slices.Clone(moves), index, index+1)), "PROSE", prose,
		"<1>", format(moves[:index]), "<2>", format(moves[index:]), "<[]>", formatMoves(moves, "[$D, $x, $y]", ",\n"))
	for shape, expected := range map[string]check.Verdict{
		"PROSE<+>\nPROSE":                           check.Optimal,
		"<1>PROSE<2>":                               check.Optimal,
		"<1>PROSEThen from B.\nPROSE<2>":            check.Unreadable,
		"<+>\nPROSEThen from C to A.\nPROSE":        check.Unreadable,
		"<+>\nPROSEAt last pegs A, B and C.\nPROSE": check.Optimal,
		"<1>At last pegs A, B and C.\nPROSE<2>":     check.Unreadable,
		"<+>\nAnd again:\n<->":                      check.Unreadable,
		"<->\nNo, once more:\n<+>":                  check.Unreadable,
		"<+>\nAB\nAC\n":                             check.Unreadable,
		"<1>...\ndisk 14 from B to C\n":             check.Unfinished,
		"<think><-></think><+>":                     check.Optimal,
		"<+>\n<think><->":                           check.Optimal,
		"<+><answer><-></answer><+>":                check.Illegal,
		"<+><answer>None.</answer>PROSE":            check.Unreadable,
		"<->\nPROSEFinal answer:\n<+>\n\\boxed{4}":  check.Optimal,
		"Answer:\n<+>\nAnswer: that is all":         check.Optimal,
		"<->\\boxed{<+>}<->":                        check.Optimal,
		"<->moves = [\n<[]>]\n<->":                  check.Optimal,
	} {
		if r := newTower(diskCount).gradeAsStream(t, replacer.Replace(shape)); r.Verdict != expected {
			t.Errorf("%q is %s (%s), expected %s", shape, r.Verdict, r.Reason, expected)
		}
	}
}

func TestAMarkerMayCrossAChunkBoundary(t *testing.T) {
	t.Parallel()
	const chunkBytes = 128 << 10
	for _, answer := range []string{"<answer>A B, A C, B C</answer>", "Final answer: A B, A C, B C", "moves = [\n[1, 0, 1], [2, 0, 2], [1, 1, 2]]"} {
		for size := chunkBytes - 300; size < chunkBytes; size += 7 {
			two.expectVerdict(t, "B A\nB A\n"+strings.Repeat(" ", size)+answer+strings.Repeat(" ", 400), check.Optimal, 3, "")
		}
	}
}

func TestRepeatedBreaksTakeLinearTime(t *testing.T) {
	t.Parallel()
	// Every break is a possible start, and every start is legal to the end.
	two.expectVerdict(t, strings.Repeat("A B\nB A\nA C\nC A\nAgain:\n", 40_000), check.Unfinished, 160_000, "")
}
