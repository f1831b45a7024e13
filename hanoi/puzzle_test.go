package hanoi_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/internal/oracle"
)

func newPuzzle(r hanoi.Rule, pegs int, start, goal string) *hanoi.Puzzle {
	return must(hanoi.NewPuzzle(newPosition(pegs, start), newPosition(pegs, goal), r))
}

// listThreePegRules returns all 64.
func listThreePegRules() (rules []hanoi.Rule) {
	for set := range 64 {
		var moves []string
		for i, move := range []string{"AB", "AC", "BA", "BC", "CA", "CB"} {
			if set>>i&1 == 1 {
				moves = append(moves, move)
			}
		}
		rules = append(rules, newRule(strings.Join(moves, ",")))
	}
	return rules
}

// computeDistancesTo returns the fewest moves to a goal from every position that reaches it.
func computeDistancesTo(r hanoi.Rule, goal string, pegs int) map[string]int {
	return oracle.ComputeDistancesUnderRule(goal, pegs, func(m oracle.Move) bool { return r.Allows(hanoi.Peg(m.To), hanoi.Peg(m.From)) })
}

func newCancelledContext() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return ctx
}

// expectQueryResults compares all that a puzzle says about a position with a plain search.
func expectQueryResults(t *testing.T, p *hanoi.Puzzle, from string, minMoves map[string]int) {
	t.Helper()
	pegs := p.Goal().Pegs()
	expected, reachable := minMoves[from]
	distance, distanceErr := p.Distance(t.Context(), newPosition(pegs, from))
	best, length, moveErr := p.BestMove(t.Context(), newPosition(pegs, from))
	if !reachable {
		if !errors.Is(distanceErr, hanoi.ErrUnreachable) || !errors.Is(moveErr, hanoi.ErrUnreachable) {
			t.Fatalf("%s to %v under %v is out of reach, but: %v, %v", from, p.Goal(), p.Rule(), distanceErr, moveErr)
		}
		return
	}
	err := errors.Join(distanceErr, moveErr)
	if err != nil || distance.Int64() != int64(expected) || length.Int64() != int64(expected) {
		t.Fatalf("%s to %v under %v: %v and %v (%v), expected %d", from, p.Goal(), p.Rule(), distance, length, err, expected)
	}
	after, _ := oracle.ApplyMove(from, toOracleMove(best))
	remaining, ok := minMoves[after]
	if !ok || remaining != max(expected-1, 0) {
		t.Fatalf("%s to %v under %v: %v is not a best move", from, p.Goal(), p.Rule(), best)
	}
	var expectedSteps, actualSteps []string
	for _, m := range oracle.ListLegalMoves(from, pegs) {
		after, _ := oracle.ApplyMove(from, m)
		remaining, ok := minMoves[after]
		if p.Rule().Allows(hanoi.Peg(m.From), hanoi.Peg(m.To)) {
			expectedSteps = append(expectedSteps, fmt.Sprint(m, after, map[bool]*big.Int{true: newBigInt(remaining)}[ok]))
		}
	}
	steps, err := p.Next(t.Context(), newPosition(pegs, from))
	for _, s := range steps {
		actualSteps = append(actualSteps, fmt.Sprint(toOracleMove(s.Move), s.Position.String(), s.Remaining))
	}
	if err != nil || !slices.Equal(actualSteps, expectedSteps) {
		t.Fatalf("the steps from %s under %v are %v (%v), expected %v", from, p.Rule(), actualSteps, err, expectedSteps)
	}
}

func TestRandomThreePegPuzzlesUnderEveryRule(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(11, 12))
	for _, r := range listThreePegRules() {
		for disks := 1; disks <= 6; disks++ {
			goal := drawLetters(random, disks, 3)
			minMoves := computeDistancesTo(r, goal, 3)
			for range 6 {
				start := drawLetters(random, disks, 3)
				p := newPuzzle(r, 3, start, goal)
				expectQueryResults(t, p, start, minMoves)
				s, err := p.Solution(newCancelledContext())
				if err == nil && disks < 6 && replay(t, s) != minMoves[start] {
					t.Fatalf("%s to %s under %v takes %v moves", start, goal, r, s.Len())
				}
			}
		}
	}
}

func TestLargeScrambledPuzzlesUnderRule(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(13, 14))
	for _, disks := range []int{14, 45, 400} {
		for _, r := range []hanoi.Rule{hanoi.Adjacent(), hanoi.Cyclic(3), newRule("AB,BC,CA,BA")} {
			p := must(hanoi.NewPuzzle(drawPosition(random, disks), drawPosition(random, disks), r))
			s := must(p.Solution(newCancelledContext()))
			k := drawMove(random, s)
			m, _ := s.Move(k)
			after, _ := s.Position(k)
			before, _ := s.Position(new(big.Int).Sub(k, newBigInt(1)))
			index, found := s.Index(after)
			remaining := must(p.KnownDistance(after))
			counts, _ := s.Departures(k)
			if must(r.Apply(before, m)) != after || !found || index.Cmp(k) != 0 {
				t.Errorf("lookups disagree for %d disks under %v", disks, r)
			}
			if remaining.Add(remaining, k).Cmp(s.Len()) != 0 || counts[0].Add(counts[0], counts[1]).Add(counts[0], counts[2]).Cmp(k) != 0 {
				t.Errorf("counts disagree for %d disks under %v", disks, r)
			}
		}
	}
}

// The first questions are searched, and the later ones are answered from what those left.
func TestRepeatedQueriesForOneGoal(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(15, 16))
	for _, size := range [][2]int{{4, 7}, {5, 5}, {9, 3}} {
		pegs, disks := size[0], size[1]
		for _, r := range []hanoi.Rule{{}, hanoi.Cyclic(pegs), newRule("AB,BC,CA,AD")} {
			goal := drawLetters(random, disks, pegs)
			start := drawLetters(random, disks, pegs)
			p, minMoves := newPuzzle(r, pegs, start, goal), computeDistancesTo(r, goal, pegs)
			first, _, _ := p.BestMove(t.Context(), p.Start())
			for range 150 {
				expectQueryResults(t, p, drawLetters(random, disks, pegs), minMoves)
			}
			last, _, _ := p.BestMove(t.Context(), p.Start())
			if last != first {
				t.Errorf("the best move from %s was %v, and is now %v", start, first, last)
			}
		}
	}
}

// applyRandomMoves returns the positions within some moves, by plain breadth-first search.
func applyRandomMoves(start string, pegs, moves int) map[string]int {
	found := map[string]int{start: 0}
	for queue := []string{start}; len(queue) > 0 && found[queue[0]] < moves; queue = queue[1:] {
		for _, m := range oracle.ListLegalMoves(queue[0], pegs) {
			next, _ := oracle.ApplyMove(queue[0], m)
			_, seen := found[next]
			if !seen {
				found[next] = found[queue[0]] + 1
				queue = append(queue, next)
			}
		}
	}
	return found
}

func TestClosePositionsAboveExhaustiveLimit(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(17, 18))
	for _, c := range []struct{ pegs, disks, moves int }{{4, 17, 9}, {4, 32, 9}, {4, 200, 8}, {5, 40, 5}, {12, 30, 2}} {
		// The largest disks stand alone, so that they can move within a few moves.
		goal := drawLetters(random, 3, c.pegs) + drawLetters(random, c.disks-5, 2) + "CC"
		minMoves := applyRandomMoves(goal, c.pegs, c.moves)
		large := 0
		for start, expected := range minMoves {
			if start[c.disks-2] == 'C' || large == 20 {
				continue
			}
			large++
			p := newPuzzle(hanoi.Rule{}, c.pegs, start, goal)
			_, length, err := p.BestMove(t.Context(), p.Start())
			s := must(p.Solution(t.Context()))
			if err != nil || length.Int64() != int64(expected) || replay(t, s) != expected {
				t.Fatalf("%s to %s: %v and %v (%v), expected %d", start, goal, length, s.Len(), err, expected)
			}
		}
		if large == 0 {
			t.Errorf("no large disk of %s moves", goal)
		}
	}
	s := must(hanoi.Solve(newPosition(4, "BAACCCCBBBBBAAAAAA"), newPosition(4, "BBBBBBBBBBBBCADCCD")))
	if replay(t, s) != 58 {
		t.Errorf("actual %v moves, expected 58", s.Len())
	}
}

func TestKnownDistanceOnProvedSolution(t *testing.T) {
	t.Parallel()
	tower := newPuzzle(hanoi.Rule{}, 4, strings.Repeat("A", 20), strings.Repeat("D", 20))
	for _, k := range []int{1, 100, 150} {
		from, _ := must(tower.Solution(newCancelledContext())).Position(newBigInt(k))
		own := must(hanoi.NewPuzzle(from, tower.Goal(), hanoi.Rule{}))
		actual := must(tower.KnownDistance(from))
		if actual.Int64() != int64(289-k) || replay(t, must(own.Solution(t.Context()))) != 289-k {
			t.Errorf("after %d moves, %v remain", k, actual)
		}
	}
}

func TestDistanceRejectsConjecturedLength(t *testing.T) {
	t.Parallel()
	everyMove := must(hanoi.NewRule(hanoi.Rule{}.Moves(5)...))
	for disks, proved := range map[int]bool{12: true, 30: false} {
		for _, r := range []hanoi.Rule{{}, everyMove} {
			p := newPuzzle(r, 5, strings.Repeat("A", disks), strings.Repeat("E", disks))
			s := must(p.Solution(newCancelledContext()))
			_, err := p.KnownDistance(p.Start())
			if s.Proved() != proved || errors.Is(err, hanoi.ErrUnsupported) == proved || must(p.Len(newCancelledContext())).Cmp(s.Len()) != 0 {
				t.Errorf("%d disks under %v: proved %v, %v", disks, r, s.Proved(), err)
			}
		}
	}
}

// A countdownContext is a context that ends after it has been looked at some times.
type countdownContext struct {
	context.Context
	lock      sync.Mutex
	remaining int
}

func (c *countdownContext) Err() error {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.remaining--
	if c.remaining < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancelledSearchCanBeRetried(t *testing.T) {
	t.Parallel()
	p := newPuzzle(hanoi.Rule{}, 4, "ACCADDBCDBBD", "BDADBCBBDABB")
	for _, errCalls := range []int{0, 3, 20, 40} {
		_, solutionErr := p.Solution(&countdownContext{Context: t.Context(), remaining: errCalls})
		_, _, moveErr := p.BestMove(&countdownContext{Context: t.Context(), remaining: errCalls}, p.Start())
		if !errors.Is(solutionErr, context.Canceled) || !errors.Is(moveErr, context.Canceled) {
			t.Errorf("after %d looks: %v, %v", errCalls, solutionErr, moveErr)
		}
	}
	var all sync.WaitGroup
	for range 4 {
		all.Go(func() {
			_, length, err := p.BestMove(t.Context(), p.Start())
			if err != nil || length.Int64() != 53 || must(p.Solution(t.Context())).Len().Int64() != 53 {
				t.Errorf("actual %v, %v", length, err)
			}
		})
	}
	all.Wait()
}

func ExamplePuzzle() {
	start, _ := hanoi.Stacked(2, 3, hanoi.A)
	goal, _ := hanoi.Stacked(2, 3, hanoi.C)
	p, _ := hanoi.NewPuzzle(start, goal, hanoi.Rule{})
	steps, _ := p.Next(context.Background(), start)
	for _, step := range steps {
		fmt.Println(step.Move, "leaves", step.Remaining)
	}
	// Output:
	// disk 1 from A to B leaves 2
	// disk 1 from A to C leaves 3
}
