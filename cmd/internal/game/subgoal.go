package game

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"example.com/towers/hanoi"
)

// A subgoal is the next move of the largest disk that will move. The moves before it clear its
// path.
type subgoal struct {
	solution   *hanoi.Solution
	start, end *big.Int // it applies from move count start until move end is made
	text       string
}

// describeSubgoal returns a caption for the current level of the recursion.
func (g *game) describeSubgoal() string {
	k, s := g.toSolutionIndex(g.moveCount), g.solution
	p := g.subgoal
	if p.solution != s || k.Cmp(p.start) < 0 || k.Cmp(p.end) >= 0 {
		g.subgoal = g.findSubgoal(k)
	}
	next, _ := g.nextMove()
	if new(big.Int).Sub(g.subgoal.end, k).Cmp(one) == 0 {
		return fmt.Sprintf("Now disk %d can go to %s", next.Disk, g.renderer.Label(next.To))
	}
	return g.subgoal.text
}

func (g *game) findSubgoal(k *big.Int) subgoal {
	// The bisection computes a position for each bit of the lookahead, which is slow for many
	// disks.
	s, lookaheadBits := g.solution, 64
	if g.puzzle.Start().Disks() > 1000 {
		lookaheadBits = 4
	}
	low, high := k, new(big.Int).Lsh(one, uint(lookaheadBits))
	if high.Add(high, k).Cmp(s.Len()) > 0 {
		high = s.Len()
	}
	later, _ := s.Position(high)
	disk := later.Disks()
	for disk > 1 && later.Peg(disk) == g.position.Peg(disk) {
		disk--
	}
	// On a shortest path, the largest disk that moves does not return to a peg.
	for new(big.Int).Sub(high, low).Cmp(one) > 0 {
		middle := new(big.Int).Add(low, high)
		middle.Rsh(middle, 1)
		p, _ := s.Position(middle)
		if p.Peg(disk) == g.position.Peg(disk) {
			low = middle
		} else {
			high, later = middle, p
		}
	}
	var pegs []string
	for smaller := 1; smaller < disk; smaller++ {
		label := g.renderer.Label(later.Peg(smaller))
		if !slices.Contains(pegs, label) {
			pegs = append(pegs, label)
		}
	}
	slices.Sort(pegs)
	disks := fmt.Sprintf("disks 1 to %d", disk-1)
	if disk == 2 {
		disks = "disk 1"
	}
	return subgoal{s, k, high, fmt.Sprintf("Moving %s to %s, so that disk %d can go to %s", disks, joinWithAnd(pegs), disk, g.renderer.Label(later.Peg(disk)))}
}

func joinWithAnd(items []string) string {
	last := len(items) - 1
	if last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}
