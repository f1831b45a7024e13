package hanoi_test

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"errors"
	"maps"
	"math/big"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/internal/oracle"
)

func newRule(moves string) (r hanoi.Rule) {
	if err := r.UnmarshalText([]byte(moves)); err != nil {
		panic(err)
	}
	return r
}

func computeDistances(r hanoi.Rule, start string, pegs int) map[string]int {
	return oracle.ComputeDistancesUnderRule(start, pegs, func(m oracle.Move) bool { return r.Allows(hanoi.Peg(m.From), hanoi.Peg(m.To)) })
}

// expectShortest solves a puzzle, and compares with a plain search.
func expectShortest(t *testing.T, r hanoi.Rule, pegs int, start, goal string, minMoves map[string]int) {
	t.Helper()
	s, err := r.Solve(newPosition(pegs, start), newPosition(pegs, goal))
	expected, reachable := minMoves[goal]
	if !reachable {
		if !errors.Is(err, hanoi.ErrUnreachable) {
			t.Fatalf("%s to %s under %v: %v, but it is unreachable", start, goal, r, err)
		}
	} else if err != nil || replay(t, s) != expected {
		t.Fatalf("%s to %s under %v: %v, expected %d moves", start, goal, r, err, expected)
	}
}

func drawLetters(random *rand.Rand, disks, pegs int) string {
	letters := make([]byte, disks)
	for i := range letters {
		letters[i] = byte('A' + random.IntN(pegs))
	}
	return string(letters)
}

func TestEveryRuleOnThreePegsAgainstSearch(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	for _, r := range listThreePegRules() {
		for disks := range 5 {
			ends := []string{strings.Repeat("A", disks), strings.Repeat("B", disks), strings.Repeat("C", disks), drawLetters(random, disks, 3)}
			for _, start := range ends {
				minMoves := computeDistances(r, start, 3)
				for _, goal := range ends {
					expectShortest(t, r, 3, start, goal, minMoves)
				}
			}
		}
	}
}

func TestRandomPositionsAgainstSearch(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 4))
	for _, size := range [][2]int{{3, 7}, {4, 2}, {4, 6}, {5, 5}, {9, 3}} {
		pegs, disks := size[0], size[1]
		for _, r := range []hanoi.Rule{{}, hanoi.Adjacent(), hanoi.Cyclic(pegs), newRule("AB,BA,AC,CA,AD,DA,EA")} {
			start := drawLetters(random, disks, pegs)
			minMoves := computeDistances(r, start, pegs)
			for range 4 {
				expectShortest(t, r, pegs, start, drawLetters(random, disks, pegs), minMoves)
			}
		}
	}
}

func TestPublishedCounts(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		rule     hanoi.Rule
		pegs     int
		from, to string
		counts   []int64
	}{
		{hanoi.Adjacent(), 3, "A", "C", []int64{2, 8, 26, 80}},
		{hanoi.Cyclic(3), 3, "A", "B", []int64{1, 5, 15, 43}},
		{hanoi.Cyclic(3), 3, "A", "C", []int64{2, 7, 21, 59}},
		{newRule("AB,BC,CA,BA"), 3, "B", "A", []int64{1, 3, 9, 23}},
		{hanoi.Adjacent(), 4, "A", "D", []int64{3, 10, 19, 34, 57}},
		{hanoi.Rule{}, 4, "CADDBCDBBD", "BCBBDABBAC", []int64{27}},
		{hanoi.Rule{}, 4, "ACCADDBCDBBD" + strings.Repeat("B", 100), "BDADBCBBDABB" + strings.Repeat("B", 100), []int64{53}},
		{hanoi.Rule{}, 4, "AADDABACBBBCCB", "BCABBDCBBDCACC", []int64{79}},
	} {
		for i, expected := range c.counts {
			s := must(c.rule.Solve(newPosition(c.pegs, strings.Repeat(c.from, i+1)), newPosition(c.pegs, strings.Repeat(c.to, i+1))))
			actual := replay(t, s)
			if int64(actual) != expected {
				t.Errorf("%v to %v under %v takes %d moves, expected %d", s.Start(), s.Goal(), c.rule, actual, expected)
			}
		}
	}
}

// Under the adjacent rule, the disks count in a reflected ternary code.
func TestLargeTowersUnderRule(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(5, 6))
	for _, disks := range []int{40, 41, 257, 700, hanoi.MaxRuleDisks} {
		start, goal := must(hanoi.Stacked(disks, 3, hanoi.A)), must(hanoi.Stacked(disks, 3, hanoi.C))
		s := must(hanoi.Adjacent().Solve(start, goal))
		k := drawMove(random, s)
		digits, expected, reflected := k.Text(3), make([]byte, disks), false
		for i, digit := range strings.Repeat("0", disks-len(digits)) + digits {
			expected[disks-1-i] = byte('A' + digit - '0')
			if reflected {
				expected[disks-1-i] = byte('C' - (digit - '0'))
			}
			reflected = reflected != (digit == '1')
		}
		larger, _ := s.MovesOfLarger(9, k)
		p, _ := s.Position(k)
		if p.String() != string(expected) || larger.Cmp(new(big.Int).Quo(k, big.NewInt(19683))) != 0 {
			t.Errorf("%d disks: position or tally %v is wrong", disks, k)
		}
		for _, s := range []*hanoi.Solution{s, must(newRule("AB,BC,CA,BA").Solve(goal, start))} {
			k := drawMove(random, s)
			m, _ := s.Move(k)
			p, _ := s.Position(k)
			counts, _ := s.Departures(k)
			index, ok := s.Index(must(p.Apply(m.Reverse())))
			if !ok || index.Sub(k, index).Int64() != 1 || counts[0].Add(counts[0], counts[1]).Add(counts[0], counts[2]).Cmp(k) != 0 {
				t.Errorf("lookups disagree for %d disks under %v", disks, s.Rule())
			}
		}
	}
}

func TestPuzzlesWithoutASolution(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		rule        hanoi.Rule
		pegs, disks int
		from        string
		expected    error
	}{
		{hanoi.Rule{}, 4, 20, "AB", hanoi.ErrUnsupported},
		{newRule("AB,AC,BC,CD"), 4, 20, "AB", hanoi.ErrUnreachable},
		{hanoi.Adjacent(), 3, hanoi.MaxRuleDisks/2 + 1, "AB", hanoi.ErrUnsupported},
		{newRule("AB,AC,BC"), 3, hanoi.MaxRuleDisks + 1, "A", hanoi.ErrUnreachable},
		{hanoi.Adjacent(), 3, hanoi.MaxRuleDisks + 1, "A", hanoi.ErrUnsupported},
		{newRule("AB,AC,BC"), 3, 1000, "A", hanoi.ErrUnreachable},
	} {
		start := newPosition(c.pegs, strings.Repeat(c.from, c.disks))
		_, err := c.rule.Solve(start, must(hanoi.Stacked(start.Disks(), c.pegs, hanoi.C)))
		if !errors.Is(err, c.expected) {
			t.Errorf("%d disks under %v: %v", start.Disks(), c.rule, err)
		}
	}
	_, err := hanoi.Adjacent().Apply(newPosition(3, "A"), hanoi.Move{To: hanoi.C})
	if !errors.Is(err, hanoi.ErrAgainstRule) {
		t.Errorf("a move past a peg gives %v", err)
	}
}

func TestScrambleAgainstSearch(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(7, 8))
	for _, c := range []struct {
		rule        hanoi.Rule
		pegs, disks int
	}{{hanoi.Rule{}, 3, 0}, {hanoi.Rule{}, 3, 2}, {hanoi.Rule{}, 3, 5}, {hanoi.Rule{}, 4, 4}, {hanoi.Cyclic(3), 3, 4}} {
		for range 20 {
			start := drawLetters(random, c.disks, c.pegs)
			minMoves := computeDistances(c.rule, start, c.pegs)
			farthest := slices.Max(slices.Collect(maps.Values(minMoves)))
			for distance := range farthest + 2 {
				p, err := c.rule.Scramble(newPosition(c.pegs, start), newBigInt(distance), random)
				if distance > farthest != errors.Is(err, hanoi.ErrTooFar) || err == nil && minMoves[p.String()] != distance {
					t.Fatalf("%d moves from %s under %v: %v, %v", distance, start, c.rule, p, err)
				}
			}
		}
	}
}

func TestPositionAndRuleRoundTrip(t *testing.T) {
	t.Parallel()
	type game struct {
		Positions []hanoi.Position
		Rules     []hanoi.Rule
		Last      hanoi.Move
	}
	saved := game{[]hanoi.Position{{}, newPosition(3, "CAA"), newPosition(5, "CAA"), newPosition(3, strings.Repeat("BC", 50))}, []hanoi.Rule{{}, hanoi.Cyclic(4), newRule("")}, hanoi.Move{Disk: 1, To: hanoi.C}}
	var fromJSON, fromGob game
	var buffer bytes.Buffer
	text, err := json.Marshal(saved)
	err = errors.Join(err, json.Unmarshal(text, &fromJSON), gob.NewEncoder(&buffer).Encode(saved), gob.NewDecoder(&buffer).Decode(&fromGob))
	if err != nil || !reflect.DeepEqual(fromJSON, saved) || !reflect.DeepEqual(fromGob, saved) {
		t.Errorf("%s loads as %v and %v (%v)", text, fromJSON, fromGob, err)
	}
	if !bytes.Contains(text, []byte(`"5:CAA"`)) || !bytes.Contains(text, []byte(`{"Disk":1,"From":0,"To":2}`)) {
		t.Errorf("it is saved as %s", text)
	}
	for _, bad := range []string{`"CAA"`, `"3:CAD"`, `"2:"`, `{}`} {
		err := json.Unmarshal([]byte(bad), new(hanoi.Position))
		if err == nil {
			t.Errorf("%s loads", bad)
		}
	}
}

func TestRuleMoves(t *testing.T) {
	expected := []hanoi.Move{{From: hanoi.A, To: hanoi.B}, {From: hanoi.B, To: hanoi.A}, {From: hanoi.B, To: hanoi.C}, {From: hanoi.C, To: hanoi.B}}
	actual := hanoi.Adjacent().Moves(3)
	if !slices.Equal(actual, expected) {
		t.Errorf("the adjacent moves are %v", actual)
	}
	for pegs, count := range map[int]int{-1: 0, 4: 4 * 3, 1000: 26 * 25} {
		actual := len(hanoi.Rule{}.Moves(pegs))
		if actual != count {
			t.Errorf("%d pegs have %d moves, not %d", pegs, actual, count)
		}
	}
}
