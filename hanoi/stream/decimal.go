package stream

import (
	"encoding/binary"
	"math/big"
	"strconv"
	"sync"
)

var powersOfTen = [...]uint32{1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8}

// A digitTable has the four ASCII digits of each number below 10,000, in little-endian order.
type digitTable [10_000]uint32

var (
	digitTableOnce sync.Once
	fourDigits     digitTable
)

func getDigitTable() *digitTable {
	digitTableOnce.Do(func() {
		var twoDigits [100]uint32
		for n := range uint32(100) {
			twoDigits[n] = '0' + n/10 | ('0'+n%10)<<8
		}
		for n := range fourDigits {
			fourDigits[n] = twoDigits[n/100] | twoDigits[n%100]<<16
		}
	})
	return &fourDigits
}

// packDecimal returns the digitCount ASCII digits of n in little-endian order. digitCount must be
// from 1 to 8.
func packDecimal(n uint32, digitCount int) (digits uint64) {
	for range digitCount {
		digits, n = digits<<8|uint64('0'+n%10), n/10
	}
	return digits
}

func countDigits(n uint32) int {
	count := 1
	for count < len(powersOfTen) && n >= powersOfTen[count] {
		count++
	}
	return count
}

// A stepCounter is the number of the next move, in decimal. Its low digits change with every line
// and are patched into a block. Its high digits change every 10^8 lines, and are part of the block.
type stepCounter struct {
	high string
	low  uint32
}

const (
	maxLowDigits = 8
	lowLimit     = 1e8
	// minPatchedDigits is the width of the narrowest store that patchSteps makes.
	minPatchedDigits = 4
)

func newStepCounter(first *big.Int) stepCounter {
	text := first.String()
	highDigits := max(len(text)-maxLowDigits, 0)
	low, _ := strconv.Atoi(text[highDigits:]) // they are digits
	return stepCounter{text[:highDigits], uint32(low)}
}

func (c *stepCounter) countLowDigits() int {
	if c.high != "" {
		return maxLowDigits
	}
	return countDigits(c.low)
}

// countPatchableLines returns how many lines have the current high digits and digit count, or 0
// if the number is too short to patch.
func (c *stepCounter) countPatchableLines() uint64 {
	digitCount := c.countLowDigits()
	if digitCount < minPatchedDigits {
		return 0
	}
	return uint64(powersOfTen[digitCount] - c.low)
}

func (c *stepCounter) advance(moveCount uint64) {
	sum := uint64(c.low) + moveCount
	c.low = uint32(sum % lowLimit)
	if sum < lowLimit {
		return
	}
	high := []byte(c.high)
	carry := sum / lowLimit
	for i := len(high) - 1; i >= 0 && carry > 0; i-- {
		carry += uint64(high[i] - '0')
		high[i], carry = byte('0'+carry%10), carry/10
	}
	c.high = string(high)
	if carry > 0 {
		c.high = strconv.FormatUint(carry, 10) + c.high
	}
}

func (c *stepCounter) appendTo(dst []byte) []byte {
	digitCount := c.countLowDigits()
	dst = binary.LittleEndian.AppendUint64(append(dst, c.high...), packDecimal(c.low, digitCount))
	return dst[:len(dst)-8+digitCount]
}

// patchSteps stores the low digits of consecutive steps in text, at the given offsets. Their number
// must not exceed countPatchableLines.
func (c *stepCounter) patchSteps(text []byte, offsets []uint32) {
	table, digitCount := getDigitTable(), c.countLowDigits()
	for n := c.low; len(offsets) > 0; {
		// Within a run, only the last four digits change.
		lastFour := table[n%1e4:]
		runLength := min(len(lastFour), len(offsets))
		storeDigits(text, offsets[:runLength], uint32(packDecimal(n, digitCount)), lastFour, digitCount-4)
		offsets, n = offsets[runLength:], n+uint32(runLength)
	}
}
