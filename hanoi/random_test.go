package hanoi_test

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/towers/hanoi"
)

// samplePuzzles returns the first few random puzzles, or those before an error.
func samplePuzzles(t *testing.T, r hanoi.Rule, disks, pegs int, options hanoi.RandomOptions) (sampled []hanoi.RandomPuzzle, err error) {
	model := newPuzzle(r, pegs, strings.Repeat("A", disks), strings.Repeat("C", disks))
	for p, err := range model.Random(t.Context(), rand.New(rand.NewPCG(1, 0)), options) {
		if err != nil || len(sampled) == 12 {
			return sampled, err
		}
		sampled = append(sampled, p)
	}
	return sampled, nil
}

func TestRandomPuzzlesMatchOptions(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		rule        hanoi.Rule
		disks, pegs int
		options     hanoi.RandomOptions
	}{
		{hanoi.Rule{}, 5, 3, hanoi.RandomOptions{}},
		{hanoi.Rule{}, 5, 3, hanoi.RandomOptions{Distance: newBigInt(31)}},
		{hanoi.Rule{}, 5, 4, hanoi.RandomOptions{KeepStart: true, Distance: newBigInt(9)}},
		{hanoi.Cyclic(3), 5, 3, hanoi.RandomOptions{KeepGoal: true, Distance: newBigInt(117)}},
		{hanoi.Cyclic(3), 30, 3, hanoi.RandomOptions{Distance: newBigInt(500)}},
		{hanoi.Rule{}, 20, 4, hanoi.RandomOptions{Distance: newBigInt(7)}},
		{newRule("AB,BC,AC"), 9, 3, hanoi.RandomOptions{}},
		{newRule("AB,BC,AC"), 30, 3, hanoi.RandomOptions{KeepGoal: true}},
		{newRule("AB,BC,CA,AD"), 14, 4, hanoi.RandomOptions{}},
	} {
		sampled, err := samplePuzzles(t, c.rule, c.disks, c.pegs, c.options)
		if err != nil {
			t.Fatalf("%+v: %v", c, err)
		}
		distinct := map[[2]hanoi.Position]bool{}
		for _, p := range sampled {
			distinct[[2]hanoi.Position{p.Start(), p.Goal()}] = true
			length := newBigInt(replay(t, must(p.Solution(t.Context()))))
			hasDistance := c.options.Distance == nil || c.options.Distance.Cmp(length) == 0
			keepsStart := !c.options.KeepStart || p.Start().String() == strings.Repeat("A", c.disks)
			keepsGoal := !c.options.KeepGoal || p.Goal().String() == strings.Repeat("C", c.disks)
			matchesOptions := hasDistance && keepsStart && keepsGoal
			if !matchesOptions || p.Shortest.Cmp(length) != 0 {
				t.Fatalf("%+v: %v to %v takes %v moves, and is said to take %v", c, p.Start(), p.Goal(), length, p.Shortest)
			}
		}
		if len(distinct) < 2 {
			t.Errorf("%+v: the puzzles are all alike", c)
		}
	}
}

func TestRandomRejectsImpossibleDistance(t *testing.T) {
	t.Parallel()
	for _, c := range [][3]int{{3, 3, 8}, {4, 4, 10}, {15, 4, 200}} {
		_, err := samplePuzzles(t, hanoi.Rule{}, c[0], c[1], hanoi.RandomOptions{Distance: newBigInt(c[2])})
		if !errors.Is(err, hanoi.ErrNoPuzzle) {
			t.Errorf("%v: %v", c, err)
		}
	}
}

// A tower has 2^k positions at a distance with k set bits. They are too far away to enumerate.
func TestUniqueFindsEveryDistantPuzzle(t *testing.T) {
	t.Parallel()
	model := newPuzzle(hanoi.Rule{}, 3, strings.Repeat("A", 200), strings.Repeat("C", 200))
	options := hanoi.RandomOptions{KeepStart: true, Distance: newBigInt(1<<30 + 511), Unique: true}
	goals := map[hanoi.Position]bool{}
	for p, err := range model.Random(t.Context(), rand.New(rand.NewPCG(1, 0)), options) {
		if err == nil {
			goals[p.Goal()] = true
		} else if !errors.Is(err, hanoi.ErrNoPuzzle) || len(goals) != 1<<10 {
			t.Errorf("%v after %d puzzles", err, len(goals))
		}
	}
}
