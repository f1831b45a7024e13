package main

import (
	"bufio"
	"fmt"
	"math"
	"os"
	"strconv"
)

const bufferSize = 64 << 10

// Write errors are left to the final Flush.
func printWithFmt(out *bufio.Writer, rings bool, disks int, from, to, via byte) {
	if disks == 0 {
		return
	}
	printWithFmt(out, rings, disks-1, from, via, to)
	if rings {
		_, _ = fmt.Fprintf(out, "Move ring %d from tower %c to tower %c\n", disks, 'a'+from, 'a'+to)
	} else {
		_, _ = fmt.Fprintf(out, "%c %c\n", 'A'+from, 'A'+to)
	}
	printWithFmt(out, rings, disks-1, via, to, from)
}

func printSteps(out *bufio.Writer, step *int, disks int, from, to, via byte) {
	if disks == 0 {
		return
	}
	printSteps(out, step, disks-1, from, via, to)
	*step++
	_, _ = fmt.Fprintf(out, "Step %d: Move disk %d from rod %c to rod %c\n", *step, disks, 'A'+from, 'A'+to)
	printSteps(out, step, disks-1, via, to, from)
}

// A printer appends moves to a buffer and writes it when it is full.
type printer struct {
	rings  bool
	buffer []byte
	blocks [3][3][]byte
}

func (p *printer) flush() {
	_, err := os.Stdout.Write(p.buffer)
	exitOnError(err)
	p.buffer = p.buffer[:0]
}

func (p *printer) appendRingMove(disk int, from, to byte) {
	b := strconv.AppendInt(append(p.buffer, "Move ring "...), int64(disk), 10)
	b = append(append(b, " from tower "...), 'a'+from)
	p.buffer = append(append(b, " to tower "...), 'a'+to, '\n')
}

// printRecursively prints disks base+1 to base+height.
func (p *printer) printRecursively(base, height int, from, to, via byte) {
	for ; height > 0; height, from, via = height-1, via, from {
		if height > 1 {
			p.printRecursively(base, height-1, from, via, to)
		}
		if len(p.buffer) >= bufferSize {
			p.flush()
		}
		if p.rings {
			p.appendRingMove(base+height, from, to)
		} else {
			p.buffer = append(p.buffer, 'A'+from, ' ', 'A'+to, '\n')
		}
	}
}

// printMemoized renders each transfer of just under 64 KiB once, and writes it together
// with the move that follows.
func (p *printer) printMemoized(disks int, from, to, via byte) {
	blockDisks := 14
	if p.rings {
		blockDisks = 10
	}
	if disks > blockDisks {
		p.printMemoized(disks-1, from, via, to)
		p.printRecursively(disks-1, 1, from, to, via)
		p.printMemoized(disks-1, via, to, from)
		return
	}
	if p.blocks[from][to] == nil {
		block := printer{rings: p.rings, buffer: make([]byte, 0, bufferSize)}
		block.printRecursively(0, disks, from, to, via)
		p.blocks[from][to] = block.buffer
	}
	p.flush()
	p.buffer = p.blocks[from][to]
}

// computeBestSplits returns how many disks go to an intermediate peg for each size of a four-peg puzzle.
func computeBestSplits(disks int) []int {
	splits, moves := make([]int, disks+1), make([]float64, disks+1)
	for n := 1; n <= disks; n++ {
		moves[n] = math.Inf(1)
		for top := range n {
			total := 2*moves[top] + math.Ldexp(1, n-top) - 1
			if total <= moves[n] {
				moves[n], splits[n] = total, top
			}
		}
	}
	return splits
}

func (p *printer) printFourPegs(splits []int, disks int, from, to, intermediate, via byte) {
	if disks == 0 {
		return
	}
	top := splits[disks]
	p.printFourPegs(splits, top, from, intermediate, to, via)
	p.printRecursively(top, disks-top, from, to, via)
	p.printFourPegs(splits, top, intermediate, to, from, via)
}
