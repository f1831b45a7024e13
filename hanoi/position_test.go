package hanoi_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/internal/oracle"
)

func TestApplyAgainstTheRules(t *testing.T) {
	t.Parallel()
	for pegs := 3; pegs <= 4; pegs++ {
		for letters := range oracle.ComputeDistances("AAAA", pegs) {
			for i := range 5 * pegs * pegs {
				m := hanoi.Move{Disk: 1 + i%5, From: hanoi.Peg(i / 5 % pegs), To: hanoi.Peg(i / 5 / pegs)}
				expected, legal := oracle.ApplyMove(letters, toOracleMove(m))
				actual, err := newPosition(pegs, letters).Apply(m)
				if actual != newPosition(pegs, expected) || (err == nil) != legal {
					t.Fatalf("%s then %v gives %v, %v; expected %s", letters, m, actual, err, expected)
				}
			}
		}
	}
}

func TestApplyErrors(t *testing.T) {
	t.Parallel()
	for _, larger := range []int{0, 62, 63} {
		p := newPosition(3, "BA"+strings.Repeat("A", larger))
		for m, expected := range map[hanoi.Move]error{
			{Disk: 1, From: hanoi.C, To: hanoi.A}: hanoi.ErrEmptyPeg,
			{Disk: 1, From: hanoi.A, To: hanoi.C}: hanoi.ErrNotOnTop,
			{Disk: 2, From: hanoi.A, To: hanoi.B}: hanoi.ErrLargerOnSmaller,
			{Disk: 2, From: hanoi.A, To: hanoi.A}: hanoi.ErrSamePeg,
			{Disk: 2, From: hanoi.A, To: 3}:       hanoi.ErrNoSuchPeg,
			{From: hanoi.A, To: hanoi.C}:          nil,
		} {
			_, err := p.Apply(m)
			if !errors.Is(err, expected) {
				t.Errorf("%v then %v: actual %v, expected %v", p, m, err, expected)
			}
		}
	}
}

func TestPositionAccessors(t *testing.T) {
	t.Parallel()
	for p, expected := range map[hanoi.Position]string{
		{}:                    "0 3 [[] [] []] 0 true",
		newPosition(3, "CAA"): "3 3 [[3 2] [] [1]] 2 false",
		newPosition(4, "DD"):  "2 4 [[] [] [] [2 1]] 0 true",
	} {
		_, tower := p.Tower()
		actual := fmt.Sprint(p.Disks(), p.Pegs(), p.Stacks(), p.Top(hanoi.A), tower)
		if actual != expected {
			t.Errorf("%v: actual %s, expected %s", p, actual, expected)
		}
	}
}

func TestPositionFromStacks(t *testing.T) {
	t.Parallel()
	if p, err := hanoi.PositionFromStacks([][]int{{3, 2}, nil, {1}}); err != nil || p.String() != "CAA" || p.Pegs() != 3 {
		t.Errorf("PositionFromStacks = %v, %v", p, err)
	}
	for _, stacks := range [][][]int{{{1, 2}, {}, {}}, {{2, 1}, {1}, {}}, {{3, 1}, {}, {}}, {{0}, {}, {}}, {{1}, {}}} {
		if p, err := hanoi.PositionFromStacks(stacks); err == nil {
			t.Errorf("%v was accepted as %v", stacks, p)
		}
	}
}
