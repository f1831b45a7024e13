// Package tables holds the generated tables and the accessors that know their
// bit layout. Programs should use package hanoi instead.
//
// Both tables describe one infinite sequence of moves on pegs 0, 1 and 2. Its
// first 2^n-1 moves transfer n disks from peg 0 to peg 2 if n is odd, and to peg 1
// if n is even.
package tables

//go:generate go run ../gen

import "math/bits"

// Move returns move k, for k from 1 to 2^Cap-1.
//
// Only the peg that it leaves is stored, in bits 2(k%4) and up of byte k/4. The
// disk is one more than the trailing zeros of k, and a disk always cycles in one
// direction: odd disks advance by two pegs, even disks by one.
func Move(k uint) (disk int, from, to uint8) {
	const nextPeg = "\x00\x01\x02\x00\x01"
	disk = bits.TrailingZeros(k) + 1
	from = sources[k/4] >> (k % 4 * 2) & 3
	return disk, from, nextPeg[int(from)+1+disk&1]
}

// Position returns which of 64 disks are on pegs 1 and 2, bit d-1 for disk d,
// k moves after they stood as a tower on peg start.
//
// Each byte of k determines eight disks. Their pegs repeat every 768 = 3*256
// counts of that byte, so the table's index is k, shifted down to the byte,
// modulo 768. An entry has peg 1's disks at bit 0 and peg 2's at bit 32, so one
// shift moves both.
func Position(k uint64, start uint8) (on1, on2 uint64) {
	high := uint64(start)<<32 | k>>32
	low := high%3<<32 | k&(1<<32-1)
	large, small := lookUpPosition32(high), lookUpPosition32(low)
	return large<<32 | small&(1<<32-1), large&^(1<<32-1) | small>>32
}

func lookUpPosition32(k uint64) uint64 {
	return positions[k>>24%768]<<24 | positions[k>>16%768]<<16 | positions[k>>8%768]<<8 | positions[k%768]
}
