package tree

import "math/big"

// A length is a move count, or infinity for an unreachable goal.
type length struct {
	moves         big.Int
	isUnreachable bool
}

// set assigns moves plus the sum of others to l. The result is unreachable if an operand is, or if
// allowed is false.
func (l *length) set(allowed bool, moves int64, others ...*length) {
	l.isUnreachable = !allowed
	l.moves.SetInt64(moves)
	for _, other := range others {
		l.isUnreachable = l.isUnreachable || other.isUnreachable
		if !l.isUnreachable {
			l.moves.Add(&l.moves, &other.moves)
		}
	}
}

func (l *length) isLess(other *length) bool {
	return !l.isUnreachable && (other.isUnreachable || l.moves.Cmp(&other.moves) < 0)
}

// towerDistances holds the distance between one position and the tower on each peg.
type towerDistances [3]*length

// distances describes the subproblem of the disks up to some size.
type distances struct {
	gather  towerDistances    // from the start to each tower
	scatter towerDistances    // from each tower to the goal
	towers  [3]towerDistances // from each tower to each
	storage [5][3]length
}

func newDistances() *distances {
	d := new(distances)
	for i, lengths := range []*towerDistances{&d.gather, &d.scatter, &d.towers[0], &d.towers[1], &d.towers[2]} {
		*lengths = towerDistances{&d.storage[i][0], &d.storage[i][1], &d.storage[i][2]}
	}
	return d
}

// toTower returns the distance from each tower to the given one.
func (d *distances) toTower(peg Peg) towerDistances {
	return towerDistances{d.towers[0][peg], d.towers[1][peg], d.towers[2][peg]}
}

// A planner computes distances by dynamic programming, one disk at a time.
type planner struct {
	rule    Rule
	smaller *distances
	twice   length // scratch value, reused to avoid allocation
}

// chooseRoute sets best to the distance with one more disk, which moves between from and to, given
// the gather and scatter distances of the smaller disks. It reports whether that disk moves twice.
func (p *planner) chooseRoute(best *length, from, to Peg, gather, scatter towerDistances) bool {
	spare := findThirdPeg(from, to)
	best.set(p.rule[from][to], 1, gather[spare], scatter[spare])
	p.twice.set(p.rule[from][spare] && p.rule[spare][to], 2, gather[to], p.smaller.towers[to][from], scatter[from])
	if !p.twice.isLess(best) {
		return false
	}
	best.set(true, 0, &p.twice)
	return true
}

// addDisk computes next for one more disk with the given start and goal pegs. It returns, for each
// tower, whether the disk moves twice to join it and to leave it.
func (p *planner) addDisk(next *distances, start, goal Peg) (gathering, scattering [3]bool) {
	d := p.smaller
	for tower := range Peg(3) {
		if tower == start {
			next.gather[tower].set(true, 0, d.gather[tower])
		} else {
			gathering[tower] = p.chooseRoute(next.gather[tower], start, tower, d.gather, d.toTower(tower))
		}
		if tower == goal {
			next.scatter[tower].set(true, 0, d.scatter[tower])
		} else {
			scattering[tower] = p.chooseRoute(next.scatter[tower], tower, goal, d.towers[tower], d.scatter)
		}
	}
	for _, r := range pegTriples {
		p.chooseRoute(next.towers[r.From][r.To], r.From, r.To, d.towers[r.From], d.toTower(r.To))
	}
	return gathering, scattering
}

// computePlan returns the plan between two positions that differ in their largest disk.
func (r Rule) computePlan(start, goal string) (result plan) {
	smaller := len(start) - 1
	p := planner{rule: r, smaller: newDistances()}
	largest := newPegTriple(start[smaller], goal[smaller])
	if r == AnyMove {
		p.smaller.setClassic(start[:smaller], goal[:smaller], largest)
	} else {
		result.gathering = make(choices, smaller)
		result.scattering = make(choices, smaller)
		next := newDistances()
		for i := range smaller {
			result.gathering[i], result.scattering[i] = p.addDisk(next, start[i], goal[i])
			p.smaller, next = next, p.smaller
		}
	}
	var best length
	result.largestTwice = p.chooseRoute(&best, largest.From, largest.To, p.smaller.gather, p.smaller.scatter)
	if !best.isUnreachable {
		result.len = &best.moves
	}
	return result
}

// setClassic sets the distances that a largest disk with pegs r needs, by closed forms in linear
// time. The dynamic program takes quadratic time.
func (d *distances) setClassic(start, goal string, r PegTriple) {
	d.gather[r.Spare].moves = *computeGatherLength(start, newPegTriple(r.Spare, r.To))
	d.gather[r.To].moves = *computeGatherLength(start, newPegTriple(r.To, r.Spare))
	d.scatter[r.Spare].moves = *computeGatherLength(goal, newPegTriple(r.Spare, r.From))
	d.scatter[r.From].moves = *computeGatherLength(goal, r)
	d.towers[r.To][r.From].moves = *computeClassicLength(ClassicTransfer{Height: int32(len(start))})
}
