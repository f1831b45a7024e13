package stream

import (
	"math/big"
	"strings"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/internal/template"
)

// Size returns the exact number of bytes that the job writes, without writing.
func (j Job) Size() (*big.Int, error) {
	j, err := j.Normalize()
	if err != nil {
		return nil, err
	}
	size := j.computePrefixSize(j.Last)
	size.Sub(size, j.computePrefixSize(new(big.Int).Sub(j.First, one)))
	return size.Add(size, big.NewInt(int64(len(j.header())))), nil
}

// computePrefixSize returns the size of the first k lines. The fields contribute independently, so
// it adds the literal text and the total size of each field.
func (j Job) computePrefixSize(k *big.Int) *big.Int {
	s, t, size := j.Solution, j.template(), new(big.Int)
	addProduct := func(count *big.Int, bytes int) {
		size.Add(size, new(big.Int).Mul(count, big.NewInt(int64(bytes))))
	}
	minLineBytes, maxLineBytes := t.LineSizeRange()
	diskFields, stepFields := t.Count(template.Disk), t.Count(template.Step)

	addProduct(k, diskFields)
	for power := 10; diskFields > 0 && power <= s.Start().Disks(); power *= 10 {
		count, _ := s.MovesOfLarger(power-1, k)
		addProduct(count, diskFields)
	}
	if stepFields > 0 {
		addProduct(countDigitsUpTo(k), stepFields)
	}
	if minLineBytes == maxLineBytes {
		addProduct(k, minLineBytes)
		return size
	}
	addProduct(k, t.MeasureLine("", ""))
	departures, _ := s.Departures(k)
	position, _ := s.Position(k)
	before, after := s.Start().String(), position.String()
	for peg, label := range t.EscapedLabels() {
		// The arrivals at a peg are its departures plus the disks that it has gained.
		letter := hanoi.Peg(peg).String()
		addProduct(departures[peg], len(label)*(t.Count(template.From)+t.Count(template.To)))
		addProduct(big.NewInt(int64(strings.Count(after, letter)-strings.Count(before, letter))), len(label)*t.Count(template.To))
	}
	return size
}

// countDigitsUpTo returns the total number of digits in 1, 2, ..., k. Each power of ten up to k
// adds one digit to every number from that power on.
func countDigitsUpTo(k *big.Int) *big.Int {
	count, next := new(big.Int), new(big.Int).Add(k, one)
	if k.Sign() == 0 {
		return count
	}
	powerCount := big.NewInt(int64(len(k.String())))
	sumOfPowers := new(big.Int).Exp(big.NewInt(10), powerCount, nil)
	sumOfPowers.Quo(sumOfPowers, big.NewInt(9)) // 1 + 10 + 100 and so on
	count.Mul(next, powerCount)
	return count.Sub(count, sumOfPowers)
}
