package search

// A visitedEntry is the search state of one block.
type visitedEntry struct {
	visitedBits uint64
	latestSet   uint32 // 1 + the index of the block's latest set, counted over all layers
	tableIndex  uint32 // 1 + the block's index in a distanceTable, or 0
}

const visitedEntryBytes = 16

// A visitedSet has an entry for each block, in pages that are allocated on first use. Above the
// exhaustive limit the blocks are too many for a page table and are visited sparsely, so small
// pages are kept in a map.
type visitedSet struct {
	densePages  [][]visitedEntry
	pageSize    int // entries in a page of densePages
	sparsePages map[uint64]*[sparsePageSize]visitedEntry
	bytes       int
}

const densePageSize, sparsePageSize = 512, 16

func newVisitedSet(s *stateSpace) visitedSet {
	if s.exceedsExhaustiveLimit() {
		return visitedSet{sparsePages: map[uint64]*[sparsePageSize]visitedEntry{}}
	}
	const sliceBytes = 24
	blocks := int(s.countBlocks())
	pages := (blocks + densePageSize - 1) / densePageSize
	return visitedSet{densePages: make([][]visitedEntry, pages), pageSize: min(blocks, densePageSize), bytes: pages * sliceBytes}
}

// find returns nil if the block's page is not allocated.
func (v *visitedSet) find(block uint64) *visitedEntry {
	if v.sparsePages == nil {
		page := v.densePages[block/densePageSize]
		if page != nil {
			return &page[block%densePageSize]
		}
		return nil
	}
	page := v.sparsePages[block/sparsePageSize]
	if page != nil {
		return &page[block%sparsePageSize]
	}
	return nil
}

// add allocates the page of a block for which find returns nil.
func (v *visitedSet) add(block uint64) *visitedEntry {
	const mapEntryBytes = 32
	if v.sparsePages == nil {
		v.densePages[block/densePageSize] = make([]visitedEntry, v.pageSize)
		v.bytes += v.pageSize * visitedEntryBytes
	} else {
		v.sparsePages[block/sparsePageSize] = new([sparsePageSize]visitedEntry)
		v.bytes += sparsePageSize*visitedEntryBytes + mapEntryBytes
	}
	return v.find(block)
}
