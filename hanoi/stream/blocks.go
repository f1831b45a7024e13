package stream

import (
	"slices"

	"example.com/towers/hanoi/internal/tree"
)

// Sizes in bytes. docs/performance.md gives the reasons.
const (
	patchedBlockBytes  = 32 << 10
	manyPegBlockBytes  = 128 << 10
	maxBlockCacheBytes = 1 << 20
)

// A blockRenderer renders consecutive transfers, with their step numbers. It copies the blocks
// that recur from a cache. It is for one goroutine.
type blockRenderer struct {
	*renderer
	counter       stepCounter
	stepBuffer    []byte
	maxBlockMoves uint64

	// cache has the zero value for a transfer that has occurred once. Its blocks are slices of
	// cachedText and cachedOffsets.
	cache         map[tree.Transfer]cachedBlock
	cachedText    []byte
	cachedOffsets []uint32
}

// A cachedBlock is the text of a transfer without the low digits of its steps.
type cachedBlock struct {
	text        []byte
	stepOffsets []uint32 // for each {step} of the template, one for each line
}

func (e *engine) newBlockRenderer(counter stepCounter) *blockRenderer {
	blockBytes := patchedBlockBytes
	if len(e.template.Labels()) > 4 {
		blockBytes = manyPegBlockBytes
	}
	return &blockRenderer{
		renderer: e.newRenderer(), counter: counter, cache: map[tree.Transfer]cachedBlock{},
		maxBlockMoves: uint64(min(blockBytes/e.typicalLineBytes, maxSequenceMoves)),
	}
}

// appendNext appends the lines of t and advances the counter. dst must have the capacity that
// [renderer.appendTransfer] requires.
func (r *blockRenderer) appendNext(dst []byte, t tree.Transfer) []byte {
	t.Split(r.isBlock, func(block tree.Transfer) bool {
		if block.Len() == 1 {
			dst = r.appendSingleMove(dst, block.Move())
		} else {
			dst = r.appendBlock(dst, block)
		}
		r.counter.advance(block.Len())
		return true
	})
	return dst
}

// isBlock reports whether t, as the next transfer, is rendered in one piece. One whose steps differ
// in their high digits or digit count is split, down to single moves if necessary.
func (r *blockRenderer) isBlock(t tree.Transfer) bool {
	return t.Len() == 1 || t.Len() <= r.maxBlockMoves && (!r.hasStep || t.Len() <= r.counter.countPatchableLines())
}

func (r *blockRenderer) appendSingleMove(dst []byte, m tree.Move) []byte {
	if r.hasStep {
		r.stepBuffer = r.counter.appendTo(r.stepBuffer[:0])
	}
	return r.template.AppendMove(dst, m, string(r.stepBuffer))
}

func (r *blockRenderer) appendBlock(dst []byte, t tree.Transfer) []byte {
	high, lowDigitCount := r.counter.high, r.counter.countLowDigits()
	if r.hasStep && (len(r.stepText) != len(high)+lowDigitCount || r.stepText[:r.stepHighBytes] != high) {
		r.setStepDigits(high, lowDigitCount)
		r.clearCache()
	}
	t = r.simplifyTransfer(t)
	block, hasOccurred := r.cache[t]
	if block.text != nil {
		// The cached text is in the processor's cache, so patching it is faster than patching the copy.
		for offsets := range slices.Chunk(block.stepOffsets, int(t.Len())) {
			r.counter.patchSteps(block.text, offsets)
		}
		return append(dst, block.text...)
	}
	for field := range r.stepOffsets {
		r.stepOffsets[field] = r.stepOffsets[field][:0]
	}
	text := r.appendTransfer(dst[len(dst):], t)
	r.addToCache(t, text, hasOccurred)
	for _, offsets := range r.stepOffsets {
		r.counter.patchSteps(text, offsets)
	}
	return dst[:len(dst)+len(text)]
}

// addToCache stores the block that was just rendered, but only at its second occurrence. With many
// pegs, most blocks never recur while they are cached.
func (r *blockRenderer) addToCache(t tree.Transfer, text []byte, hasOccurred bool) {
	const maxEntries = 256
	size := len(r.cachedText) + len(text) + 4*(len(r.cachedOffsets)+int(t.Len())*len(r.stepOffsets))
	if len(r.cache) == maxEntries || hasOccurred && size > maxBlockCacheBytes {
		r.clearCache()
	}
	var block cachedBlock
	if hasOccurred {
		if r.cachedText == nil && r.estimateMaxBytes(r.moveCount) > 4*maxBlockCacheBytes {
			r.cachedText, r.cachedOffsets = make([]byte, 0, maxBlockCacheBytes), make([]uint32, 0, maxBlockCacheBytes/4)
		}
		textStart, offsetsStart := len(r.cachedText), len(r.cachedOffsets)
		r.cachedText = append(r.cachedText, text...)
		for _, offsets := range r.stepOffsets {
			r.cachedOffsets = append(r.cachedOffsets, offsets...)
		}
		block = cachedBlock{r.cachedText[textStart:], r.cachedOffsets[offsetsStart:]}
	}
	r.cache[t] = block
}

func (r *blockRenderer) clearCache() {
	clear(r.cache)
	r.cachedText, r.cachedOffsets = r.cachedText[:0], r.cachedOffsets[:0]
}
