package stream

// A buffer holds rendered text. A pipe keeps references to spliced pages for as long as its readers
// like, so text is only ever appended, and memory that may be spliced is never reused.
type buffer struct {
	text        []byte
	minCapacity int
	// isMapped reports whether text is outside the Go heap, which splicing requires.
	isMapped bool
	mapping  mapping
}

func (e *engine) newBuffer(minCapacity int, usesHugePages bool) *buffer {
	return &buffer{minCapacity: minCapacity, isMapped: e.out.canSplice(), mapping: e.newMapping(usesHugePages)}
}

func (b *buffer) countAvailable() int { return cap(b.text) - len(b.text) }

// reset empties the buffer, with capacity for at least size bytes. The earlier text must have been
// written.
func (b *buffer) reset(size int) {
	size = max(size, b.minCapacity)
	if b.isMapped {
		b.text = b.mapping.replacePages(size)
		b.isMapped = b.text != nil
	}
	if cap(b.text) < size {
		b.text = make([]byte, size)
	}
	b.text = b.text[:0]
}

func (b *buffer) release() { b.mapping.unmap() }
