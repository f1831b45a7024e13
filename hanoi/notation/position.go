package notation

import (
	"example.com/towers/hanoi"
)

// Stacks returns a position as the disks on each peg, bottom first, such as
// [[3,2],[],[1]]. For one letter a disk, use [hanoi.Position.String].
func Stacks(p hanoi.Position) string {
	// The peg of the next disk is unpredictable, so this never branches on it. It measures each
	// stack, lays out the brackets, and fills each stack from its end. Stacks are indexed by their
	// letter modulo 32.
	var ends [32]int
	letters := p.String()
	for i := range len(letters) {
		ends[letters[i]%32] += countDigits(i+1) + len(",")
	}
	text := append(make([]byte, 0, 256), '[')
	for peg := range p.Pegs() {
		end := &ends[('A'+peg)%32]
		text = append(text, make([]byte, max(*end, 1))...)
		*end = len(text)
		text = append(text, "],"...)
	}
	for i := range len(letters) {
		end := &ends[letters[i]%32]
		at := *end - 1
		for disk := uint32(i + 1); disk > 0; disk /= 10 {
			text[at] = byte('0' + disk%10)
			at--
		}
		text[at] = ','
		*end = at
	}
	// The comma before each bottom disk becomes its stack's opening bracket.
	for peg := range p.Pegs() {
		at := ends[('A'+peg)%32]
		if text[at] == ']' {
			at--
		}
		text[at] = '['
	}
	text[len(text)-1] = ']'
	return string(text)
}

func countDigits(n int) int {
	count := 1
	for ; n >= 10; n /= 10 {
		count++
	}
	return count
}
