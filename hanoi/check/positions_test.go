package check_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/towers/hanoi/check"
	"example.com/towers/hanoi/internal/oracle"
)

func TestAListOfPositionsIsGraded(t *testing.T) {
	t.Parallel()
	for _, layout := range [][2]string{
		{"[[$1], [$2], [$3]]", "\n"}, {"[[$1], [$2], [$3]]", ", "}, {"A: [$1]  B: [$2]  C: [$3]", "\n"}, {"Step $K: [$1] [$2] [$3]", "\n"},
		{"A: $4\nB: $5\nC: $6", "\n\n"}, {"Peg 1: [$1]\nPeg 2: [$2]\nPeg 3: [$3]", "\n-----\n"}, {"$4 | $5 | $6", "\n"}, {"Next state:\nA=[$1] B=[$2] C=[$3]", "\n"}, {"{'A': [$1], 'B': [$2], 'C': [$3]}", "\n"},
	} {
		for _, diskCount := range []int{3, 9} {
			moves, p := oracle.SolveTower(diskCount, 0, 2), newTower(diskCount)
			positions := strings.Split(formatMoves(moves, layout[0], "\x00"), "\x00")
			p.expectVerdict(t, strings.Join(positions, layout[1]), check.Optimal, int64(len(moves)), "")
			p.expectVerdict(t, strings.Join(positions[:5], layout[1]), check.Unfinished, 5, "")
			r := p.expectVerdict(t, strings.Join(slices.Delete(positions, 3, 4), layout[1]), check.Illegal, 3, "")
			if r.Fault != check.NotOneMove {
				t.Errorf("%q: the fault of a skipped position is %q", layout[0], r.Fault)
			}
		}
	}
	two.expectVerdict(t, "[2,1] [] []\n[2] [1] []\n[] [1] [2]\n[] [] [2,1]", check.Optimal, 3, "")
	two.expectVerdict(t, "[2,1] [] []\n[2] [1] []\n[] [1,2] []\n[2] [1] []\n[] [1] [2]", check.Illegal, 1, "larger disk")
}
