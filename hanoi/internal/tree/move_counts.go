package tree

import (
	"cmp"
	"maps"
	"math/big"
	"slices"
)

// MovesOfLarger returns how many of the first offset moves move a disk larger than disk.
func (p *Path) MovesOfLarger(disk int32, offset Offset) *big.Int {
	h := p.splitPrefix(offset)
	smallDisks := func(s ClassicTransfer) int32 { return min(max(disk-s.Base, 0), s.Height) }
	// In a classic transfer, the moves of the large disks form a classic transfer of their own.
	large := func(s ClassicTransfer) ClassicTransfer { return ClassicTransfer{Height: s.Height - smallDisks(s)} }
	finished := make([]ClassicTransfer, len(h.classic))
	for i, s := range h.classic {
		finished[i] = large(s)
	}
	count := computeClassicLength(finished...)
	count.Add(count, new(big.Int).Rsh(h.offset, uint(smallDisks(h.current))))
	moveCounter{
		variant: func(t Transfer) int32 { return smallDisks(t.ClassicTransfer) },
		slots:   func(Transfer) []Peg { return []Peg{0} },
		classic: func(counts []*big.Int, s ClassicTransfer) { counts[0].Add(counts[0], computeClassicLength(large(s))) },
	}.addAll([]*big.Int{count}, h.others)
	return count
}

// Departures returns how many of the first offset moves leave each peg.
func (p *Path) Departures(pegs int, offset Offset) []*big.Int {
	h := p.splitPrefix(offset)
	counts := NewCounts(pegs)
	addFirstDepartures(counts, h.current, h.offset)
	addDepartures(counts, h.classic...)
	moveCounter{
		variant: func(Transfer) int32 { return 0 },
		slots:   func(t Transfer) []Peg { return t.Roles(nil) },
		classic: func(counts []*big.Int, s ClassicTransfer) { addDepartures(counts, s) },
	}.addAll(counts, h.others)
	return counts
}

// A pathPrefix is the first moves of a path: complete transfers, and a prefix of one more.
type pathPrefix struct {
	classic []ClassicTransfer
	others  []Transfer
	current ClassicTransfer
	offset  *big.Int // within current
}

func (p *Path) splitPrefix(offset Offset) (h pathPrefix) {
	t, i, offset := p.findTransfer(offset)
	s := p.sequence
	switch {
	case s == nil:
	case s.levels == nil:
		h.classic = s.transfers[:i]
	default:
		for _, classic := range s.transfers[:i] {
			h.others = append(h.others, s.newTransfer(classic))
		}
	}
	h.current, offset = t.seek(offset, func(parent Transfer, part int) {
		for i := range part {
			h.others = append(h.others, parent.Part(i))
		}
	})
	h.offset = offset.toBig()
	return h
}

// NewCounts returns size counts of 0.
func NewCounts(size int) []*big.Int {
	counts := make([]*big.Int, size)
	for i := range counts {
		counts[i] = new(big.Int)
	}
	return counts
}

// A moveCounter accumulates move counts over transfers, memoized by node.
type moveCounter struct {
	variant func(Transfer) int32 // distinguishes transfers of one node whose counts differ
	slots   func(Transfer) []Peg // maps a transfer's counts to indexes in its parent's
	classic func(counts []*big.Int, s ClassicTransfer)
	cache   map[countsKey][]*big.Int
}

type countsKey struct {
	node    *Node
	variant int32
}

// addAll adds the counts of the transfers, which it sorts.
func (c moveCounter) addAll(counts []*big.Int, transfers []Transfer) {
	c.cache = map[countsKey][]*big.Int{}
	slices.SortFunc(transfers, func(a, b Transfer) int { return cmp.Compare(a.Height, b.Height) })
	var reached *level
	for _, t := range transfers {
		if t.Node != nil && t.Node.below != nil {
			c.countLevels(reached, t.Node.below)
			reached = t.Node.below
		}
		c.add(counts, t)
	}
}

// countLevels fills the cache for the levels after from up to to, and evicts each level once the
// next is complete. Keeping all of them would take quadratic memory.
func (c moveCounter) countLevels(from, to *level) {
	if to == from || to.height == 0 {
		return
	}
	c.countLevels(from, to.below)
	for _, r := range pegTriples {
		c.getCounts(to.nodes[r.From][r.To].newTransfer())
	}
	maps.DeleteFunc(c.cache, func(k countsKey, _ []*big.Int) bool { return k.node.height < to.height })
}

func (c moveCounter) add(counts []*big.Int, t Transfer) {
	if t.Node == nil {
		c.classic(counts, t.ClassicTransfer)
		return
	}
	transferCounts := c.getCounts(t)
	for i, slot := range c.slots(t) {
		counts[slot].Add(counts[slot], transferCounts[i])
	}
}

// getCounts returns the counts of t, with its pegs numbered by role.
func (c moveCounter) getCounts(t Transfer) []*big.Int {
	key := countsKey{t.Node, c.variant(t)}
	if c.cache[key] == nil {
		normalized := t.Normalize()
		normalized.Base = t.Base
		counts := NewCounts(len(c.slots(t)))
		for i := range t.PartCount() {
			c.add(counts, normalized.Part(i))
		}
		c.cache[key] = counts
	}
	return c.cache[key]
}
