package check_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/towers/hanoi/check"
	"example.com/towers/hanoi/internal/oracle"
)

// A wording is a pattern for formatMoves, and others that its readers would take for moves too.
type wording struct {
	pattern  string
	variants []string
}

var (
	sentenceVariants = []string{"Shift disk $D from $F to $T", "After that, disk $D goes from $F to $T.", "Put disk $D on $T", "$F -> $T"}
	pairVariants     = []string{"$F --> $T", "from $F to $T", "($F; $T)"}
	wordings         = []wording{
		{"Disk $D: $F → $T", sentenceVariants},
		{"Step $K: move disk $D from rod $F to rod $T.", sentenceVariants},
		{"Move disk $D from tower $X to tower $Y", []string{"Lastly move disc $D from tower $X to tower $Y", "tower $X -> tower $Y"}},
		{"Sposta il disco $D da $F a $T", []string{"Poi sposta il disco $D da $F a $T", "Sposta da $F verso $T"}},
		{"$F gives disk $D to $T", []string{"$F hands disk $D to $T", "$F gives one to $T"}},
		{"$F,$T", pairVariants},
		{"$K) $F $T", pairVariants},
		{"| $K | $D | $F | $T |", []string{"$D $F -> $T", "[$D $F $T]"}},
		{"from=$X to=$Y disk=$D", []string{"from=$X to=$Y", "src=$X dst=$Y disk=$D"}},
		{`{"from": "$F", "to": "$T"},`, []string{`{"src": "$F", "dst": "$T"},`, `["$F", "$T"],`}},
	}
	invalidValues = []string{"??", "None", "Z", "17", "1.5", "-2"}
)

// A mutator makes one mistake at a time in the solution of a classic puzzle.
type mutator struct {
	*rand.Rand
	wording
	moves []oracle.Move
}

func (m mutator) formatLines(moves []oracle.Move, pattern string) []string {
	return strings.Split(formatMoves(moves, pattern, "\n"), "\n")
}

// formatExtraMove returns a move, for insertion at index, that restates no neighbour and not the puzzle.
func (m mutator) formatExtraMove(index int, pattern string) string {
	neighbours := append(slices.Clone(m.moves[max(index-1, 0):min(index+1, len(m.moves))]), oracle.Move{From: 0, To: 2})
	for {
		pegs := m.Perm(3)
		extra := oracle.Move{Disk: 1 + m.IntN(3), From: pegs[0], To: pegs[1]}
		if !slices.ContainsFunc(neighbours, func(n oracle.Move) bool {
			return n.To == extra.To && (n.From == extra.From || n.Disk == extra.Disk)
		}) {
			return formatMoves([]oracle.Move{extra}, pattern, "")
		}
	}
}

func (m mutator) invalidateField() string {
	fields := slices.DeleteFunc([]string{"$D", "$F", "$T", "$X", "$Y"}, func(f string) bool { return !strings.Contains(m.pattern, f) })
	return strings.Replace(m.pattern, fields[m.IntN(len(fields))], invalidValues[m.IntN(len(invalidValues))], 1)
}

// mutate returns incorrect lists by the kind of their mistake.
func (m mutator) mutate() map[string][]string {
	lines, index := m.formatLines(m.moves, m.pattern), m.IntN(len(m.moves))
	replaceLine := func(line string) []string { return slices.Replace(slices.Clone(lines), index, index+1, line) }
	variant, changed := m.variants[m.IntN(len(m.variants))], slices.Clone(m.moves)
	changed[index].From = changed[index].To
	mutations := map[string][]string{
		"an incorrect field":              m.formatLines(changed, m.pattern),
		"an invalid field":                replaceLine(m.formatLines(m.moves, m.invalidateField())[index]),
		"an invalid last move":            append(slices.Clone(lines), m.formatExtraMove(len(lines), m.invalidateField())),
		"a second move on a line":         replaceLine(lines[index] + "; " + m.formatExtraMove(index+1, variant)),
		"an incorrect list after a draft": slices.Concat(lines, []string{"", "Correction:"}, m.formatLines(changed, wordings[m.IntN(len(wordings))].pattern)),
	}
	for _, i := range []int{0, index, len(lines)} {
		mutations[fmt.Sprint("an extra move at index ", i)] = slices.Insert(slices.Clone(lines), i, m.formatExtraMove(i, variant))
	}
	return mutations
}

func TestNoMutationOfACorrectListPasses(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(27, 1))
	for _, w := range wordings {
		for range 60 {
			diskCount := 3 + random.IntN(3)
			m, p := mutator{random, w, oracle.SolveTower(diskCount, 0, 2)}, newTower(diskCount)
			p.expectVerdict(t, "The solution:\n"+formatMoves(m.moves, w.pattern, "\n")+"\nDone.", check.Optimal, int64(len(m.moves)), "")
			for kind, lines := range m.mutate() {
				if text := strings.Join(lines, "\n"); isPass(p.gradeWithAndWithoutFastPath(t, text)) {
					t.Fatalf("a list with %s passes:\n%s", kind, text)
				}
			}
		}
	}
}
