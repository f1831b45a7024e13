package main

type move struct{ disk, from, to int }

// generateSequence returns the first 2^disks-1 moves of the infinite sequence, which
// starts by moving disk 1 from peg 0 to peg 2.
func generateSequence(disks int) []move {
	var moves []move
	var transfer func(disks, from, to int)
	transfer = func(disks, from, to int) {
		if disks == 0 {
			return
		}
		spare := 3 - from - to
		transfer(disks-1, from, spare)
		moves = append(moves, move{disks, from, to})
		transfer(disks-1, spare, to)
	}
	transfer(disks, 0, 1+disks%2)
	return moves
}

// packSources stores the peg that move k leaves in two bits, four moves a byte
// from the low end. There is no move 0, so its bits stay clear.
func packSources(disks int) []byte {
	packed := make([]byte, 1<<disks/4)
	for i, m := range generateSequence(disks) {
		k := i + 1
		packed[k/4] |= byte(m.from) << (k % 4 * 2)
	}
	return packed
}

// A snapshot gives the pegs of eight disks, smallest first.
type snapshot [8]int

// generateSnapshots returns where the eight smallest disks are after each of 0 to 767
// moves. The three runs of 256 start from a tower on peg 0, 1 and 2 in turn.
func generateSnapshots() []snapshot {
	var current snapshot
	all := []snapshot{current}
	for _, m := range generateSequence(10)[:3*256-1] {
		if m.disk <= len(current) {
			current[m.disk-1] = m.to
		}
		all = append(all, current)
	}
	return all
}

// pack sets bit d-1 for disk d on peg 1, and bit 32+d-1 for disk d on peg 2.
func (s snapshot) pack() uint64 {
	var packed uint64
	for i, peg := range s {
		if peg != 0 {
			packed |= 1 << (i + 32*(peg-1))
		}
	}
	return packed
}
