package stream

const (
	maxChunks           = 512       // half of the kernel's limit for one call
	maxBatchBytes       = 16 << 20  // of one write, and therefore of preallocation
	flushThresholdBytes = 256 << 10 // new text is written while it is still in the CPU cache
	pageSize            = 4096
)

// A queue collects the chunks of a buffer that are to be written next.
type queue struct {
	*buffer
	out         *writer
	enqueuedEnd int // text[enqueuedEnd:] is not yet in chunks
	chunks      [][]byte
	chunkBytes  int
	err         error
}

// reserve ensures capacity for size more bytes of text. It reports whether it reset the buffer,
// which invalidates all slices of the text.
func (q *queue) reserve(size int) bool {
	if len(q.text)-q.enqueuedEnd >= flushThresholdBytes {
		q.flush()
	}
	if q.countAvailable() >= size {
		return false
	}
	q.flush()
	q.reset(size)
	q.enqueuedEnd = 0
	return true
}

// align skips ahead to the given offset within a page. A page must have been reserved for that.
func (q *queue) align(pageOffset int) {
	q.enqueueNewText()
	q.enqueuedEnd += (pageOffset - q.enqueuedEnd) & (pageSize - 1)
	q.text = q.text[:q.enqueuedEnd]
}

// enqueueCachedBlock enqueues a slice of the text again.
func (q *queue) enqueueCachedBlock(block []byte) {
	q.enqueueNewText()
	q.enqueueChunk(block)
}

func (q *queue) enqueueNewText() {
	if chunk := q.text[q.enqueuedEnd:]; len(chunk) > 0 {
		q.enqueuedEnd = len(q.text)
		q.enqueueChunk(chunk)
	}
}

func (q *queue) enqueueChunk(chunk []byte) {
	q.chunks = append(q.chunks, chunk)
	q.chunkBytes += len(chunk)
	if q.chunkBytes >= maxBatchBytes || len(q.chunks) == maxChunks {
		q.flush()
	}
}

// flush writes the queued chunks. After an error it discards them.
func (q *queue) flush() {
	q.enqueueNewText()
	if q.err == nil && q.chunkBytes > 0 {
		q.err = q.out.write(q.chunks, q.isMapped)
	}
	q.chunks = q.chunks[:0]
	q.chunkBytes = 0
}
