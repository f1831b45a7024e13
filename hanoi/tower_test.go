package hanoi_test

import (
	"errors"
	"math"
	"math/big"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/internal/oracle"
)

func must[T comparable](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func toOracleMove(m hanoi.Move) oracle.Move {
	return oracle.Move{Disk: m.Disk, From: int(m.From), To: int(m.To)}
}

func newPosition(pegs int, letters string) hanoi.Position {
	pegOf := make([]hanoi.Peg, len(letters))
	for i := range pegOf {
		pegOf[i] = hanoi.Peg(letters[i] - 'A')
	}
	return must(hanoi.NewPosition(pegs, pegOf...))
}

func TestTowerAgainstRecursion(t *testing.T) {
	t.Parallel()
	for disks := range 12 {
		for pair := range 9 {
			from, to := hanoi.Peg(pair/3), hanoi.Peg(pair%3)
			tower := must(hanoi.NewTower(disks, from, to))
			expected := oracle.SolveTower(disks, int(from), int(to))
			moves := slices.Collect(tower.Moves())
			if tower.Len() != uint64(len(expected)) || len(moves) != len(expected) {
				t.Fatalf("%d disks %v to %v: Len %d, %d moves, expected %d", disks, from, to, tower.Len(), len(moves), len(expected))
			}
			letters := strings.Repeat(from.String(), disks)
			for k := range tower.Len() + 1 {
				if k > 0 {
					m, ok := tower.Move(k)
					if !ok || toOracleMove(m) != expected[k-1] || m != moves[k-1] {
						t.Fatalf("%d disks %v to %v: move %d is %v and %v, expected %v", disks, from, to, k, m, moves[k-1], expected[k-1])
					}
					letters, _ = oracle.ApplyMove(letters, expected[k-1])
				}
				p, _ := tower.Position(k)
				index, ok := tower.Index(p)
				if p != newPosition(3, letters) || !ok || index != k {
					t.Fatalf("%d disks %v to %v: position %d is %v at index %d, expected %s", disks, from, to, k, p, index, letters)
				}
			}
		}
	}
}

func TestTowerIteratesFromAnyIndex(t *testing.T) {
	t.Parallel()
	tower := must(hanoi.NewTower(5, hanoi.C, hanoi.B))
	all := slices.Collect(tower.Moves())
	for k := 1; k <= len(all); k++ {
		backward := slices.Collect(tower.Backward(uint64(k)))
		slices.Reverse(backward)
		if !slices.Equal(backward, all[:k]) || !slices.Equal(slices.Collect(tower.MovesFrom(uint64(k))), all[k-1:]) {
			t.Errorf("wrong moves around %d", k)
		}
		seen := 0
		for range tower.Moves() {
			seen++
			if seen == k {
				break
			}
		}
	}
	largest := must(hanoi.NewTower(64, hanoi.A, hanoi.C))
	actual := len(slices.Collect(largest.MovesFrom(math.MaxUint64 - 9)))
	if actual != 10 {
		t.Errorf("actual %d of the last 10 moves", actual)
	}
}

func TestTowerIndexRejectsPositionsOffPath(t *testing.T) {
	t.Parallel()
	for pair := range 9 {
		tower := must(hanoi.NewTower(6, hanoi.Peg(pair/3), hanoi.Peg(pair%3)))
		var found uint64
		for letters := range oracle.ComputeDistances("AAAAAA", 3) {
			_, ok := tower.Index(newPosition(3, letters))
			if ok {
				found++
			}
		}
		if found != tower.Len()+1 {
			t.Errorf("%d positions are on a way of %d moves", found, tower.Len())
		}
		for _, other := range []hanoi.Position{{}, newPosition(3, "AAAAA"), newPosition(4, "AAAAAA"), newPosition(3, strings.Repeat("A", 262))} {
			k, ok := tower.Index(other)
			if ok {
				t.Errorf("%v of another puzzle has index %d", other, k)
			}
		}
	}
}

func TestTowerEdges(t *testing.T) {
	t.Parallel()
	tower := must(hanoi.NewTower(64, hanoi.A, hanoi.C))
	for k, expected := range map[uint64]hanoi.Move{
		1 << 63:        {Disk: 64, From: hanoi.A, To: hanoi.C},
		math.MaxUint64: {Disk: 1, From: hanoi.B, To: hanoi.C},
	} {
		m, _ := tower.Move(k)
		if m != expected {
			t.Errorf("move %d is %v, expected %v", k, m, expected)
		}
	}
	p, _ := tower.Position(math.MaxUint64)
	if p.String() != strings.Repeat("C", 64) {
		t.Errorf("it ends at %v", p)
	}
	for _, short := range []hanoi.Tower{{}, must(hanoi.NewTower(3, hanoi.A, hanoi.B))} {
		past := short.Len() + 1
		_, zero := short.Move(0)
		_, move := short.Move(past)
		_, reached := short.Position(past)
		start, _ := short.Position(0)
		_, found := short.Index(start)
		if zero || move || reached || !found ||
			slices.Concat(slices.Collect(short.MovesFrom(0)), slices.Collect(short.MovesFrom(past)), slices.Collect(short.Backward(past))) != nil {
			t.Errorf("%v answers out of range", short)
		}
	}
	for _, disks := range []int{-1, 65} {
		_, err := hanoi.NewTower(disks, hanoi.A, hanoi.C)
		if err == nil {
			t.Errorf("%d disks are accepted", disks)
		}
	}
	_, err := hanoi.NewTower(3, hanoi.A, 3)
	if !errors.Is(err, hanoi.ErrNoSuchPeg) {
		t.Errorf("a fourth peg gives %v", err)
	}
}

func TestTowerProperties(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		disks := rapid.IntRange(56, 64).Draw(t, "disks")
		pegs := rapid.Permutation([]hanoi.Peg{hanoi.A, hanoi.B, hanoi.C}).Draw(t, "pegs")
		tower := must(hanoi.NewTower(disks, pegs[0], pegs[1]))
		k := rapid.Uint64Range(1, tower.Len()).Draw(t, "k")
		before, _ := tower.Position(k - 1)
		after, _ := tower.Position(k)
		m, _ := tower.Move(k)
		actual, err := before.Apply(m)
		if err != nil || actual != after {
			t.Fatalf("%v then %v gives %v, %v; expected %v", before, m, actual, err, after)
		}
		index, ok := tower.Index(after)
		if !ok || index != k {
			t.Fatalf("index %d, %v", index, ok)
		}
		general := must(hanoi.NewSolution(disks, 3, pegs[0], pegs[1]))
		p, _ := general.Position(new(big.Int).SetUint64(k))
		if p != after {
			t.Fatalf("a Solution is at %v, the Tower at %v", p, after)
		}
	})
}

func TestTowerDoesNotAllocate(t *testing.T) {
	var sum int
	allocations := testing.AllocsPerRun(10, func() {
		tower, _ := hanoi.NewTower(64, hanoi.A, hanoi.C)
		m, _ := tower.Move(1 << 40)
		p, _ := tower.Position(1<<40 - 1)
		p, _ = p.Apply(m)
		k, _ := tower.Index(p)
		for m := range tower.MovesFrom(^k | 1<<41 - 1 | 1<<40) {
			sum += m.Disk
			break
		}
		for m := range tower.Backward(3) {
			sum += m.Disk
		}
	})
	if allocations != 0 || sum == 0 {
		t.Errorf("%v allocations, sum %d", allocations, sum)
	}
}

func TestMoveIsInlined(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("this needs the go command")
	}
	out, err := exec.Command("go", "build", "-gcflags=-m", ".").CombinedOutput()
	if err != nil || !strings.Contains(string(out), "can inline Tower.Move\n") {
		t.Errorf("Tower.Move is not inlined (%v)", err)
	}
}
