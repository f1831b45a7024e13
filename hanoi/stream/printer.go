package stream

import (
	"math/big"

	"example.com/towers/hanoi/internal/tree"
)

// Sizes in bytes. docs/performance.md gives the reasons.
const (
	minBlockBytes       = 16 << 10
	maxBlockBytes       = 240 << 10
	minCachedBytes      = 1 << 10          // a smaller block is faster to render again than to enqueue
	maxBufferBytes      = 8<<20 - pageSize // with what a mapping adds, four huge pages
	minHugePageJobBytes = 32 << 20
)

// bufferPadding is the extra capacity for each block: pageSize for alignment, plus the overrun of
// fixed-width copies.
const bufferPadding = pageSize + linePadding

// A blockKey is a transfer, and optionally the single move after it. Without disk numbers there
// are very few such moves, and with its move a classic block fills whole pages, which the kernel
// copies fastest.
type blockKey struct{ transfer, nextMove tree.Transfer }

// A printer renders each long block once, and enqueues the same bytes for every occurrence.
type printer struct {
	queue
	renderer        *renderer
	cache           map[blockKey][]byte // slices of the buffer; nil if no block repeats
	followsLong     bool
	blockPageOffset int // of the latest long block
}

// printBlocks writes header, and moveCount moves from move first on.
func (e *engine) printBlocks(header string, first *big.Int, moveCount uint64) error {
	size := e.estimateMaxBytes(moveCount)
	// Rendering the blocks should be a small part of even a short job.
	blockBytes := min(max(size/512, minBlockBytes), maxBlockBytes)
	bufferBytes := min(size+len(header)+e.maxLineBytes+bufferPadding, maxBufferBytes)
	if e.job.Solution.Start().Pegs() == 3 {
		bufferBytes = min(bufferBytes, 8*blockBytes+16*pageSize)
	}
	if !e.hasDisk {
		blockBytes /= 2 // with the move after it, a transfer has two variants
	}
	p := printer{buffer: e.newBuffer(bufferBytes, size >= minHugePageJobBytes), out: e.out, renderer: e.newRenderer()}
	defer p.release()
	if size <= smallJobBytes {
		blockBytes = size
	} else {
		p.cache = map[blockKey][]byte{}
	}
	p.reserve(len(header))
	p.text = append(p.text, header...)

	var pending blockKey
	for t := range e.iterateTransfers(first, moveCount, min(blockBytes/e.typicalLineBytes, maxSequenceMoves)) {
		t = e.simplifyTransfer(t)
		acceptsNextMove := pending.transfer.Len() > 1 && pending.nextMove.Len() == 0 && !e.hasDisk
		if acceptsNextMove && t.Len() == 1 {
			pending.nextMove = t
			continue
		}
		p.addBlock(pending)
		pending = blockKey{transfer: t}
		if p.err != nil {
			break
		}
	}
	p.addBlock(pending)
	p.flush()
	return p.err
}

func (p *printer) addBlock(key blockKey) {
	moveCount := int(key.transfer.Len() + key.nextMove.Len())
	if moveCount == 0 {
		return
	}
	typicalBytes := moveCount * p.renderer.typicalLineBytes
	isLong := p.cache != nil && typicalBytes >= minCachedBytes
	// After a cached block even a short one is a separate chunk, and the reader copies old text
	// faster than text that was just written.
	isCacheable := isLong || p.followsLong
	p.followsLong = isLong
	if isCacheable {
		if text, isCached := p.cache[key]; isCached {
			p.enqueueCachedBlock(text)
			return
		}
	}
	if wasReset := p.reserve(moveCount*p.renderer.maxLineBytes + bufferPadding); wasReset {
		clear(p.cache)
	}
	if isLong && typicalBytes >= pageSize {
		p.align(p.nextPageOffset(typicalBytes))
	}
	start := len(p.text)
	p.text = p.renderer.appendTransfer(p.text, key.transfer)
	if key.nextMove.Len() > 0 {
		p.text = p.renderer.appendTransfer(p.text, key.nextMove)
	}
	if isCacheable {
		p.cache[key] = p.text[start:]
	}
}

// nextPageOffset returns the offset within a page at which the next block should start.
//
// A block of whole pages starts at 0, so that the kernel copies page to page. For any other block,
// the reader's offset drifts relative to the block's. Some processors copy ten times slower while
// the destination is 1 to 31 bytes after the source, modulo the page size. Blocks with equal
// offsets would all be in that state at once, so each starts nine cache lines after the previous.
func (p *printer) nextPageOffset(blockBytes int) int {
	const increment = 9 * 64
	if p.renderer.hasFixedWidth && blockBytes%pageSize == 0 {
		return 0
	}
	p.blockPageOffset = (p.blockPageOffset + increment) % pageSize
	return p.blockPageOffset
}
