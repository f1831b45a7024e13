package hanoi_test

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/internal/oracle"
)

func newBigInt(k int) *big.Int { return big.NewInt(int64(k)) }

// replay plays s by the oracle's rules, checks every lookup on the way, and
// returns the number of moves.
func replay(t *testing.T, s *hanoi.Solution) int {
	t.Helper()
	pegs, letters := s.Start().Pegs(), s.Start().String()
	moves := slices.Collect(s.Moves())
	departures, larger := make([]int64, pegs), int64(0)
	small := len(letters) / 2
	for k := 0; k <= len(moves); k++ {
		if k > 0 {
			m, legal := moves[k-1], false
			letters, legal = oracle.ApplyMove(letters, toOracleMove(m))
			actual, _ := s.Move(newBigInt(k))
			if !legal || actual != m || !s.Rule().Allows(m.From, m.To) {
				t.Fatalf("%v to %v: move %d is %v and %v, legal %v", s.Start(), s.Goal(), k, m, actual, legal)
			}
			departures[m.From]++
			if m.Disk > small {
				larger++
			}
		}
		p, _ := s.Position(newBigInt(k))
		index, ok := s.Index(p)
		if p != newPosition(pegs, letters) || !ok || index.Int64() != int64(k) {
			t.Fatalf("%v to %v: position %d is %v at index %v, expected %s", s.Start(), s.Goal(), k, p, index, letters)
		}
		counts, _ := s.Departures(newBigInt(k))
		count, _ := s.MovesOfLarger(small, newBigInt(k))
		if count.Int64() != larger || !slices.EqualFunc(counts, departures, func(a *big.Int, b int64) bool { return a.Int64() == b }) {
			t.Fatalf("%v to %v: tallies at %d are %v %v, expected %v %v", s.Start(), s.Goal(), k, counts, count, departures, larger)
		}
	}
	if letters != s.Goal().String() || s.Len().Int64() != int64(len(moves)) {
		t.Fatalf("%v to %v: ends at %s after %d moves of %v", s.Start(), s.Goal(), letters, len(moves), s.Len())
	}
	return len(moves)
}

func TestEveryPairOfPositionsAgainstSearch(t *testing.T) {
	t.Parallel()
	for disks := range 6 {
		for start := range oracle.ComputeDistances(strings.Repeat("A", disks), 3) {
			for goal, expected := range oracle.ComputeDistances(start, 3) {
				s := must(hanoi.Solve(newPosition(3, start), newPosition(3, goal)))
				if disks < 5 {
					replay(t, s)
				}
				letters, index := start, 0
				for m := range s.Moves() {
					letters, _ = oracle.ApplyMove(letters, toOracleMove(m))
					index++
				}
				if letters != goal || index != expected || s.Len().Int64() != int64(expected) {
					t.Fatalf("%s to %s: %d moves of %v reach %s, expected %d", start, goal, index, s.Len(), letters, expected)
				}
			}
		}
	}
}

func TestMorePegsAgainstSearch(t *testing.T) {
	t.Parallel()
	for pegs, maximum := range map[int]int{4: 7, 5: 6} {
		for disks := range maximum + 1 {
			s := must(hanoi.NewSolution(disks, pegs, hanoi.B, hanoi.A))
			distances := oracle.ComputeDistances(s.Start().String(), pegs)
			actual, expected := replay(t, s), distances[s.Goal().String()]
			if actual != expected {
				t.Errorf("%d disks on %d pegs take %d moves, expected %d", disks, pegs, actual, expected)
			}
		}
	}
}

func TestIndexRejectsPositionsOffPath(t *testing.T) {
	t.Parallel()
	for _, s := range []*hanoi.Solution{
		must(hanoi.NewSolution(5, 4, hanoi.A, hanoi.C)),
		must(hanoi.NewSolution(5, 3, hanoi.B, hanoi.B)),
		must(hanoi.Solve(newPosition(3, "CCBCA"), newPosition(3, "AABAC"))),
	} {
		var found int64
		for letters := range oracle.ComputeDistances("AAAAA", s.Start().Pegs()) {
			_, ok := s.Index(newPosition(s.Start().Pegs(), letters))
			if ok {
				found++
			}
		}
		if found != s.Len().Int64()+1 {
			t.Errorf("%d positions are on a way of %v moves", found, s.Len())
		}
	}
}

func TestMorePegsAgainstEverySplit(t *testing.T) {
	t.Parallel()
	var best [hanoi.MaxPegs + 1][61]int64
	for pegs := 3; pegs <= hanoi.MaxPegs; pegs++ {
		for disks := 1; disks < len(best[pegs]); disks++ {
			minMoves := int64(1)<<disks - 1
			for top := 1; pegs > 3 && top < disks; top++ {
				minMoves = min(minMoves, 2*best[pegs][top]+best[pegs-1][disks-top])
			}
			best[pegs][disks] = minMoves
			s := must(hanoi.NewSolution(disks, pegs, hanoi.Peg(pegs-1), hanoi.B))
			if s.Len().Int64() != minMoves {
				t.Fatalf("%d disks on %d pegs take %v moves, expected %d", disks, pegs, s.Len(), minMoves)
			}
			if disks%20 == 0 && minMoves < 2000 {
				replay(t, s)
			}
		}
	}
	for disks, expected := range map[int]int64{28: 769, 64: 18433} {
		actual := must(hanoi.NewSolution(disks, 4, hanoi.A, 3)).Len()
		if actual.Int64() != expected {
			t.Errorf("%d disks on 4 pegs take %v moves, expected %d", disks, actual, expected)
		}
	}
}

func TestTransfersAboveTableCap(t *testing.T) {
	t.Parallel()
	s := must(hanoi.NewSolution(18, 3, hanoi.C, hanoi.B))
	expected := oracle.SolveTower(18, 2, 1)
	for _, limit := range []int{0, 6, 7, 1 << 30} {
		for _, first := range []int{1, 2, 65535, 65536, 65537, len(expected)} {
			var actual []oracle.Move
			for transfer := range s.Transfers(newBigInt(first), limit) {
				if transfer.Len() > max(limit, 1) {
					t.Fatalf("%d moves under a limit of %d", transfer.Len(), limit)
				}
				for m := range transfer.Moves() {
					actual = append(actual, toOracleMove(m))
				}
			}
			if !slices.Equal(actual, expected[first-1:]) {
				t.Errorf("wrong moves from %d under a limit of %d", first, limit)
			}
		}
	}
}

func drawPosition(random *rand.Rand, disks int) hanoi.Position {
	pegOf := make([]hanoi.Peg, disks)
	for i := range pegOf {
		pegOf[i] = hanoi.Peg(random.IntN(3))
	}
	return must(hanoi.NewPosition(3, pegOf...))
}

// drawMove returns a move number of s.
func drawMove(random *rand.Rand, s *hanoi.Solution) *big.Int {
	digits := make([]byte, s.Len().BitLen()/8+8)
	for i := range digits {
		digits[i] = byte(random.Uint32())
	}
	k := new(big.Int).SetBytes(digits)
	return k.Add(k.Mod(k, s.Len()), newBigInt(1))
}

func TestSolutionProperties(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		disks := rapid.OneOf(rapid.IntRange(60, 70), rapid.IntRange(100, 3000)).Draw(t, "disks")
		s := must(hanoi.Solve(drawPosition(random, disks), drawPosition(random, disks)))
		if rapid.Bool().Draw(t, "towers") {
			s = must(hanoi.NewSolution(disks, rapid.IntRange(3, hanoi.MaxPegs).Draw(t, "pegs"), hanoi.C, hanoi.A))
		}
		k := drawMove(random, s)
		// Round down to just before a long carry.
		low := uint(rapid.IntRange(0, 130).Draw(t, "carry"))
		if k.BitLen() > int(low)+2 {
			k.Lsh(k.Rsh(k, low), low).Sub(k, newBigInt(3))
		}
		p, _ := s.Position(new(big.Int).Sub(k, newBigInt(1)))
		steps := 0
		for m := range s.MovesFrom(k) {
			p = must(p.Apply(m))
			looked, _ := s.Move(k)
			reached, _ := s.Position(k)
			index, ok := s.Index(p)
			if looked != m || reached != p || !ok || index.Cmp(k) != 0 {
				t.Fatalf("lookups disagree with play at move %v", k)
			}
			steps++
			if steps == 6 {
				break
			}
			k.Add(k, newBigInt(1))
		}
	})
}

func TestLargestPuzzles(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 4))
	for _, s := range []*hanoi.Solution{
		must(hanoi.Solve(drawPosition(random, hanoi.MaxDisks), drawPosition(random, hanoi.MaxDisks))),
		must(hanoi.NewSolution(hanoi.MaxDisks, 4, hanoi.A, hanoi.B)),
		must(hanoi.NewSolution(hanoi.MaxDisks, hanoi.MaxPegs, hanoi.A, hanoi.B)),
	} {
		k := drawMove(random, s)
		m, _ := s.Move(k)
		p, _ := s.Position(k)
		index, ok := s.Index(must(p.Apply(m.Reverse())))
		end, _ := s.Position(s.Len())
		if !ok || index.Sub(k, index).Int64() != 1 || end != s.Goal() {
			t.Errorf("lookups disagree on %d pegs", p.Pegs())
		}
	}
}

func TestSolutionEdges(t *testing.T) {
	t.Parallel()
	for _, s := range []*hanoi.Solution{{}, must(hanoi.NewSolution(3, 4, hanoi.A, hanoi.C))} {
		replay(t, s)
		for _, k := range []*big.Int{newBigInt(-1), new(big.Int).Add(s.Len(), newBigInt(1))} {
			_, move := s.Move(k)
			_, reached := s.Position(k)
			_, remaining := s.Departures(k)
			_, larger := s.MovesOfLarger(1, k)
			if move || reached || remaining || larger || slices.Collect(s.MovesFrom(k)) != nil {
				t.Errorf("%v is in range of %v moves", k, s.Len())
			}
		}
	}
	_, err := hanoi.Solve(newPosition(3, "AB"), newPosition(3, "A"))
	if err == nil {
		t.Error("positions of two puzzles are accepted")
	}
	for _, size := range [][2]int{{-1, 3}, {hanoi.MaxDisks + 1, 3}, {1, 2}, {1, hanoi.MaxPegs + 1}} {
		_, err := hanoi.NewSolution(size[0], size[1], hanoi.A, hanoi.B)
		if err == nil {
			t.Errorf("%d disks on %d pegs are accepted", size[0], size[1])
		}
	}
}
