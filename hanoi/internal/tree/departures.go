package tree

import "math/big"

// Each of the three pegs is the source of almost a third of the moves of a classic transfer. The
// move count and the deviation from a third therefore give the count for each peg.

// A departureDeviation holds, for each peg, its departure count minus a third of the move count, in
// sixths of a move. It stays small for any move count.
type departureDeviation [32]int64

// add accounts for a classic transfer of h disks. By induction, floor(2^h/3) of its moves leave the
// spare peg, and h more leave the source than the target.
func (d *departureDeviation) add(r PegTriple, h uint) {
	odd := int64(h % 2)
	d[r.From] += odd + 3*int64(h)
	d[r.To] += odd - 3*int64(h)
	d[r.Spare] -= 2 * odd
}

// addToCounts distributes moves among the pegs of r and adds the result to counts.
func (d *departureDeviation) addToCounts(counts []*big.Int, r PegTriple, moves *big.Int) {
	for _, peg := range []Peg{r.From, r.To, r.Spare} {
		sixths := new(big.Int).Lsh(moves, 1)
		sixths.Add(sixths, big.NewInt(d[peg]))
		counts[peg].Add(counts[peg], sixths.Quo(sixths, big.NewInt(6)))
	}
}

// addDepartures adds the departures of complete classic transfers to counts. All transfers of more
// than one disk must use the same three pegs.
func addDepartures(counts []*big.Int, transfers ...ClassicTransfer) {
	var e departureDeviation
	var multiDisk []ClassicTransfer
	one := big.NewInt(1)
	for _, s := range transfers {
		if s.Height == 1 {
			counts[s.From].Add(counts[s.From], one)
		} else {
			e.add(s.PegTriple, uint(s.Height))
			multiDisk = append(multiDisk, s)
		}
	}
	if multiDisk != nil {
		e.addToCounts(counts, multiDisk[0].PegTriple, computeClassicLength(multiDisk...))
	}
}

// addFirstDepartures adds the departures of the first k moves of s to counts. Bit i of k represents
// a transfer of i disks and the move after it.
func addFirstDepartures(counts []*big.Int, s ClassicTransfer, k *big.Int) {
	if k.Sign() == 0 { // a single move may have no third peg
		return
	}
	var e departureDeviation
	var residue uint
	pegs := s.Permutation()
	for i := k.BitLen() - 1; i >= 0; i-- {
		if k.Bit(i) == 1 {
			e.add(pegs.nextTransfer(residue, uint(i)), uint(i))
			residue = addPowerOfTwo(residue, uint(i))
			e.add(pegs.Move(residue, uint(i)), 1)
		}
	}
	e.addToCounts(counts, s.PegTriple, k)
}
