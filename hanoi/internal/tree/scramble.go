package tree

import (
	"math/big"
	"math/rand/v2"
	"strings"
)

// SamplePositionAtDistance returns a random position at distance from start, or nil if it finds
// none. In the classic puzzle nil proves that none exists, because a tower is always among the
// farthest positions.
func (r Rule) SamplePositionAtDistance(start string, distance *big.Int, random *rand.Rand) []byte {
	const maxAttempts = 32
	if distance.Sign() == 0 {
		return []byte(start)
	}
	for range maxAttempts {
		largest := min(max(distance.BitLen()-1+random.IntN(4), 1), len(start))
		var goal []byte
		if r == AnyMove {
			goal = buildPositionAtDistance(start, largest, distance, random)
		} else {
			goal = r.findPositionOnPath(start, randomizeSmallDisks(start, largest, random), distance)
		}
		if goal != nil && r.Distance(start, string(goal)).Cmp(distance) == 0 {
			return goal
		}
	}
	for peg := range Peg(3) {
		tower := strings.Repeat(string(rune(peg)), len(start))
		goal := r.findPositionOnPath(start, tower, distance)
		if goal != nil {
			return goal
		}
	}
	return nil
}

// findPositionOnPath returns the position after distance moves of the shortest path from start to
// goal, or nil if that path is shorter.
func (r Rule) findPositionOnPath(start, goal string, distance *big.Int) []byte {
	pathLength := r.Distance(start, goal)
	if pathLength == nil || pathLength.Cmp(distance) < 0 {
		return nil
	}
	if pathLength.Cmp(distance) == 0 {
		return []byte(goal)
	}
	path, _ := r.FindShortestPath(start, goal) // the goal is reachable
	pegOf := []byte(start)
	path.FillPosition(pegOf, NewOffset(distance, 0))
	return pegOf
}

// randomizeSmallDisks returns position with disks 1 to disks on random pegs.
func randomizeSmallDisks(position string, disks int, random *rand.Rand) string {
	pegOf := []byte(position)
	for i := range disks {
		pegOf[i] = Peg(random.IntN(3))
	}
	return string(pegOf)
}

// buildPositionAtDistance returns a classic position in which disk largest has moved once, or nil.
// Each set bit of the remaining distance is a smaller disk that leaves their tower.
func buildPositionAtDistance(start string, largest int, distance *big.Int, random *rand.Rand) []byte {
	if largest == 0 {
		return nil
	}
	drawOtherPeg := func(peg Peg) Peg { return (peg + 1 + Peg(random.IntN(2))) % 3 }
	smaller := largest - 1
	goal := []byte(start)
	goal[smaller] = drawOtherPeg(start[smaller])
	tower := findThirdPeg(start[smaller], goal[smaller])
	remaining := new(big.Int).Sub(distance, computeGatherLength(start[:smaller], newPegTriple(tower, start[smaller])))
	remaining.Sub(remaining, big.NewInt(1))
	if remaining.Sign() < 0 || remaining.BitLen() > smaller {
		return nil
	}
	for i := smaller - 1; i >= 0; i-- {
		goal[i] = tower
		if remaining.Bit(i) == 1 {
			goal[i] = drawOtherPeg(tower)
			tower = findThirdPeg(tower, goal[i])
		}
	}
	return goal
}
