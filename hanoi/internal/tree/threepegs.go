package tree

import (
	"math/big"
	"slices"
)

// On three pegs, a disk can move only while all the smaller ones form a tower on the third.
// So the shortest path between two positions has three stages:
//
//  1. The smaller disks gather in a tower.
//  2. The largest misplaced disk goes to its peg.
//  3. The smaller disks scatter from a tower to their pegs.
//
// In each stage, a disk that has to change pegs moves either once, or twice by way of the
// third peg. Moving it twice takes one more transfer of the smaller disks, but it lets them
// gather elsewhere, and a rule may leave no other choice.

// A plan records which disks move twice. In the classic puzzle only the largest can.
type plan struct {
	len                   *big.Int // nil if the goal is unreachable
	largestTwice          bool
	gathering, scattering choices
}

// choices records whether each disk moves twice, indexed by disk and by the peg of the tower that
// it joins or leaves. Nil means that none does.
type choices [][3]bool

// FindLargestMisplaced returns the largest disk whose peg differs between start and goal, or 0.
// Under any rule, larger disks never need to move.
func FindLargestMisplaced(start, goal string) int {
	disks := len(start)
	for disks > 0 && start[disks-1] == goal[disks-1] {
		disks--
	}
	return disks
}

// Distance returns the length of a shortest path, or nil if goal is unreachable.
func (r Rule) Distance(start, goal string) *big.Int {
	disks := FindLargestMisplaced(start, goal)
	if disks == 0 {
		return new(big.Int)
	}
	return r.computePlan(start[:disks], goal[:disks]).len
}

// FindShortestPath returns the path between two different positions, or false if goal is
// unreachable.
func (r Rule) FindShortestPath(start, goal string) (Path, bool) {
	disks := FindLargestMisplaced(start, goal)
	p := r.computePlan(start[:disks], goal[:disks])
	if p.len == nil {
		return Path{}, false
	}
	smaller := int32(disks - 1)
	largest := newPegTriple(start[smaller], goal[smaller])
	gather, scatter := largest.Spare, largest.Spare
	if p.largestTwice {
		gather, scatter = largest.To, largest.From
	}

	// Gathering is scattering in reverse.
	transfers := appendScattering(make([]ClassicTransfer, 0, 4*disks), start[:smaller], gather, p.gathering)
	slices.Reverse(transfers)
	for i := range transfers {
		transfers[i].From, transfers[i].To = transfers[i].To, transfers[i].From
	}
	transfers = appendDiskMoves(transfers, smaller, largest, p.largestTwice)
	transfers = appendScattering(transfers, goal[:smaller], scatter, p.scattering)

	s := &sequence{transfers: transfers, start: start[:disks], rule: &r}
	if r != AnyMove {
		s.levels = r.buildLevels(int(smaller))
	}
	return s.toPath(p.len), true
}

// appendScattering appends the transfers from a tower to position pegOf, largest disk first.
func appendScattering(transfers []ClassicTransfer, pegOf string, tower Peg, twice choices) []ClassicTransfer {
	for smaller := int32(len(pegOf)) - 1; smaller >= 0; smaller-- {
		if pegOf[smaller] == tower {
			continue
		}
		pegs := newPegTriple(tower, pegOf[smaller])
		if twice != nil && twice[smaller][tower] {
			transfers = appendTower(transfers, smaller, tower, pegs.To)
			transfers = appendDiskMoves(transfers, smaller, pegs, true)
			continue
		}
		transfers = appendTower(transfers, smaller, tower, pegs.Spare)
		transfers = append(transfers, ClassicTransfer{smaller, 1, pegs})
		tower = pegs.Spare
	}
	return transfers
}

// appendDiskMoves appends the moves of disk smaller+1 between pegs. If it moves once, the smaller
// disks stay on the spare peg. If it moves twice, they go from its target to its source between the
// two moves.
func appendDiskMoves(transfers []ClassicTransfer, smaller int32, pegs PegTriple, twice bool) []ClassicTransfer {
	if !twice {
		return append(transfers, ClassicTransfer{smaller, 1, pegs})
	}
	transfers = append(transfers, ClassicTransfer{smaller, 1, newPegTriple(pegs.From, pegs.Spare)})
	transfers = appendTower(transfers, smaller, pegs.To, pegs.From)
	return append(transfers, ClassicTransfer{smaller, 1, newPegTriple(pegs.Spare, pegs.To)})
}

func appendTower(transfers []ClassicTransfer, height int32, from, to Peg) []ClassicTransfer {
	if height == 0 {
		return transfers
	}
	return append(transfers, ClassicTransfer{0, height, newPegTriple(from, to)})
}
