package search

import (
	"errors"
	"flag"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/towers/hanoi/internal/oracle"
)

func newCompleteAdjacency(pegs int) (adjacency []uint32) {
	for peg := range pegs {
		adjacency = append(adjacency, 1<<pegs-1-1<<peg)
	}
	return adjacency
}

func decodePosition(letters string) string {
	return strings.Map(func(r rune) rune { return r - 'A' }, letters)
}

func TestSearchWithDiscardedLayers(t *testing.T) {
	defer func(sets int) { maxRetainedSets = sets }(maxRetainedSets)
	maxRetainedSets = 10
	position := "CADDBCDBBD"
	moves, err := Path(t.Context(), decodePosition(position), decodePosition("BCBBDABBAC"), newCompleteAdjacency(4))
	for _, m := range moves {
		position, _ = oracle.ApplyMove(position, oracle.Move{Disk: int(m.Disk), From: int(m.From), To: int(m.To)})
	}
	if len(moves) != 27 || position != "BCBBDABBAC" {
		t.Errorf("%d moves lead to %s (%v)", len(moves), position, err)
	}
	tower := decodePosition("AAAAAAA")
	for distance := range 26 {
		goal, _ := SamplePositionAtDistance(t.Context(), tower, newCompleteAdjacency(4), uint64(distance), rand.New(rand.NewPCG(1, 1)))
		moves, _ := Path(t.Context(), tower, string(goal), newCompleteAdjacency(4))
		if len(moves) != distance {
			t.Errorf("%v is %d moves from a tower, not %d", goal, len(moves), distance)
		}
	}
}

func TestBudgetExceeded(t *testing.T) {
	defer func(b budget) { boundedSearchBudget = b }(boundedSearchBudget)
	boundedSearchBudget.work = 1000
	start, goal := decodePosition("BAACCCCBBBBBAAAAAA"), decodePosition("BBBBBBBBBBBBCADCCD")
	_, pathErr := Path(t.Context(), start, goal, newCompleteAdjacency(4))
	_, moveErr := BestMove(t.Context(), start, goal, newCompleteAdjacency(4))
	if !errors.Is(pathErr, ErrBudgetExceeded) || !errors.Is(moveErr, ErrBudgetExceeded) {
		t.Errorf("a large puzzle gives %v and %v", pathErr, moveErr)
	}
	hint, err := BestMove(t.Context(), decodePosition("ACCADDBCDBBD"), decodePosition("BDADBCBBDABB"), newCompleteAdjacency(4))
	if hint.Distance != 53 {
		t.Errorf("a puzzle within the limit gives %v, %v", hint, err)
	}
}

func TestDistanceLowerBound(t *testing.T) {
	const start = "ABACCA"
	tightest := uint64(0)
	for goal, distance := range oracle.ComputeDistances(start, 4) {
		lowerBound := computeDistanceLowerBound(decodePosition(start), decodePosition(goal), 4, len(start))
		if lowerBound > uint64(distance) {
			t.Fatalf("%s is %d moves away, not at least %d", goal, distance, lowerBound)
		}
		tightest = max(tightest, lowerBound)
	}
	if tightest < 10 {
		t.Errorf("the bound is never more than %d", tightest)
	}
}

func TestTablesAreEvictedWhenLargeOrIdle(t *testing.T) {
	var cache distanceTableCache
	first, _ := cache.getTable(decodePosition("AB"), newCompleteAdjacency(4))
	second, _ := cache.getTable(decodePosition("AC"), newCompleteAdjacency(4))
	again, isNew := cache.getTable(decodePosition("AB"), newCompleteAdjacency(4))
	if again != first || isNew {
		t.Error("a guide is not shared")
	}
	cache.resize(second, maxCacheBytes)
	if len(cache.byKey) != 1 || cache.bytes != second.bytes {
		t.Errorf("%d guides take %d bytes", len(cache.byKey), cache.bytes)
	}
	cache.evictIfIdle()
	cache.evictIfIdle()
	if cache.byKey != nil {
		t.Error("idle guides are kept")
	}
}

var allSizes = flag.Bool("all-sizes", false, "search every size within the limits, which takes minutes")

// With fewer disks than pegs, every disk but the largest moves twice, and none can move less.
func TestFrameStewartIsShortestWithinTheLimits(t *testing.T) {
	for pegs := 5; pegs <= MaxExhaustiveDisks(newCompleteAdjacency(pegs)); pegs++ {
		for disks := pegs; disks <= MaxExhaustiveDisks(newCompleteAdjacency(pegs)) && (disks <= 7 || *allSizes); disks++ {
			moves, _ := Path(t.Context(), strings.Repeat("\x00", disks), strings.Repeat("\x01", disks), newCompleteAdjacency(pegs))
			expected := TowerDistance(disks, pegs)
			if uint64(len(moves)) != expected {
				t.Errorf("%d disks on %d pegs take %d moves, not %d", disks, pegs, len(moves), expected)
			}
		}
	}
}
