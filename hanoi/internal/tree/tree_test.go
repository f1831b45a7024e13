package tree

import (
	"math/big"
	"slices"
	"strings"
	"testing"

	"example.com/towers/hanoi/internal/oracle"
)

var cyclic = Rule{{1: true}, {2: true}, {0: true}}

func decodePosition(letters string) string {
	return strings.Map(func(r rune) rune { return r - 'A' }, letters)
}

func TestPackageDocExample(t *testing.T) {
	parent := FrameStewart(6, 4, 0, 3)
	first, middle, last := parent.Part(0), parent.Part(1), parent.Part(2)
	expected := (ClassicTransfer{3, 3, PegTriple{0, 3, 2}})
	if middle.ClassicTransfer != expected || middle.Node != nil || first.Node != last.Node {
		t.Errorf("the parts are %v, %v and %v", first, middle, last)
	}
	path := NewTransferPath(parent)
	m := path.MoveAfter(Offset{uint64Value: 8})
	if m != (Move{6, 0, 3}) {
		t.Errorf("move 9 is %v", m)
	}
}

func TestPathsMatchReplay(t *testing.T) {
	classic, _ := AnyMove.FindShortestPath(decodePosition("CCBAB"), decodePosition("ABCAC"))
	underARule, _ := cyclic.FindShortestPath(decodePosition("CCBAB"), decodePosition("ABCAC"))
	for _, c := range []struct {
		path        Path
		start, goal string
	}{
		{NewTransferPath(FrameStewart(6, 3, 1, 0)), "BBBBBB", "AAAAAA"},
		{NewTransferPath(FrameStewart(12, 5, 0, 2)), "AAAAAAAAAAAA", "CCCCCCCCCCCC"},
		{NewTransferPath(cyclic.Tower(4, 0, 2)), "AAAA", "CCCC"},
		{classic, "CCBAB", "ABCAC"},
		{underARule, "CCBAB", "ABCAC"},
		{NewMovePath(decodePosition("AA"), []Move{{1, 0, 4}, {2, 0, 3}}), "AA", "ED"},
	} {
		position := c.start
		departures := NewCounts(5)
		offset := uint64(0)
		for part := range c.path.Transfers(Offset{}, 5) {
			for m := range part.Moves() {
				at, pegOf := Offset{uint64Value: offset}, []byte(decodePosition(c.start))
				c.path.FillPosition(pegOf, at)
				if c.path.MoveAfter(at) != m || string(pegOf) != decodePosition(position) || c.path.Locate(string(pegOf)).Uint64() != offset {
					t.Fatalf("from %s, the lookups after %d moves disagree with %s and %v", c.start, offset, position, m)
				}
				actual := c.path.Departures(5, at)
				if !slices.EqualFunc(actual, departures, func(a, b *big.Int) bool { return a.Cmp(b) == 0 }) {
					t.Fatalf("from %s, the first %d moves leave %v, expected %v", c.start, offset, actual, departures)
				}
				position, _ = oracle.ApplyMove(position, oracle.Move{Disk: int(m.Disk), From: int(m.From), To: int(m.To)})
				departures[m.From].Add(departures[m.From], big.NewInt(1))
				offset++
			}
		}
		if position != c.goal || offset != c.path.Len.Uint64() {
			t.Errorf("from %s, %d of %v moves lead to %s", c.start, offset, c.path.Len, position)
		}
	}
}

func TestPrefix(t *testing.T) {
	for _, parent := range []Transfer{FrameStewart(5, 3, 0, 2), FrameStewart(9, 4, 0, 2), cyclic.Tower(3, 0, 2)} {
		all := slices.Collect(parent.Moves())
		for count := 1; count <= len(all); count++ {
			var actual []Move
			parent.Prefix(uint64(count), func(part Transfer) bool {
				actual = slices.AppendSeq(actual, part.Moves())
				return true
			})
			if !slices.Equal(actual, all[:count]) {
				t.Fatalf("the first %d moves of %v are %v", count, parent, actual)
			}
		}
	}
}

func TestOverflowedLengthsMatchBigArithmetic(t *testing.T) {
	var transfers []ClassicTransfer
	expected := new(big.Int)
	for _, height := range []int32{0, 1, 31, 31, 32, 63, 64, 64, 200} {
		transfers = append(transfers, ClassicTransfer{Height: height})
		expected.Add(expected, new(big.Int).Lsh(big.NewInt(1), uint(height)))
		expected.Sub(expected, big.NewInt(1))
	}
	actual := computeClassicLength(transfers...)
	if actual.Cmp(expected) != 0 {
		t.Errorf("classic transfers take %v moves, expected %v", actual, expected)
	}
	adjacent := Rule{{1: true}, {0: true, 2: true}, {1: true}}
	expected.Exp(big.NewInt(3), big.NewInt(300), nil)
	actual = NewTransferPath(adjacent.Tower(300, 0, 2)).Len
	if new(big.Int).Sub(expected, actual).Int64() != 1 {
		t.Errorf("300 disks in a row take %v moves, expected one fewer than %v", actual, expected)
	}
}
