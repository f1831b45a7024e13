package main

import "math/bits"

// computeDistance returns the fewest moves on four pegs, by breadth-first search from both ends.
// A position has two bits for each disk, and a byte that says which end has seen it. The
// end with fewer positions in its latest layer goes next.
func computeDistance(start, goal string) (moves int) {
	var layers [2][]uint32
	seen := make([]byte, 1<<(2*len(start)))
	for end, letters := range []string{start, goal} {
		var position uint32
		for i := range len(letters) {
			position |= uint32(letters[i]-'A') << (2 * i)
		}
		layers[end], seen[position] = []uint32{position}, byte(end+1)
	}
	disks := uint32(0x55555555) & uint32(len(seen)-1)
	var next []uint32
	for start != goal {
		moves++
		end := 0
		if len(layers[1]) < len(layers[0]) {
			end = 1
		}
		next = next[:0]
		for _, position := range layers[end] {
			low, high := position&disks, position>>1&disks
			tops := [4]int{
				bits.TrailingZeros32(disks &^ (low | high)), bits.TrailingZeros32(low &^ high),
				bits.TrailingZeros32(high &^ low), bits.TrailingZeros32(low & high),
			}
			// Between two pegs, just the smaller top disk can move.
			for _, pair := range [6][2]uint32{{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}} {
				moved := position ^ (pair[0]^pair[1])<<min(tops[pair[0]], tops[pair[1]])
				if seen[moved] == 0 {
					seen[moved], next = byte(end+1), append(next, moved)
				} else if seen[moved] != byte(end+1) {
					return moves
				}
			}
		}
		layers[end], next = next, layers[end]
	}
	return 0
}
