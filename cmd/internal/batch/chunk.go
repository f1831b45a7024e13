package batch

import (
	"context"
	"io"
	"sync"
	"time"
)

// A chunk is consecutive rows for one worker, or an error in place of a row.
type chunk struct {
	rows string
	err  error

	mutex      sync.Mutex
	replies    []byte // finished, but not yet written
	isComplete bool

	// The worker sends on flushRequests when replies is large, and closes it after the last row.
	flushRequests chan struct{}
	written       chan struct{} // closed once all replies are written
	memoryGate    chan struct{} // closed once large rows may start; nil if they may start at once
}

func (c *chunk) waitForMemoryGate(ctx context.Context) {
	if c.memoryGate != nil {
		select {
		case <-c.memoryGate:
		case <-ctx.Done():
		}
	}
}

// publish makes replies available for writing, and returns a buffer for the next ones. Above
// largeRowBytes it blocks until this chunk is being written.
func (c *chunk) publish(ctx context.Context, replies []byte, isLast bool) (buffer []byte) {
	c.mutex.Lock()
	if len(c.replies) == 0 && len(replies) > largeRowBytes {
		c.replies = replies
	} else {
		c.replies, buffer = append(c.replies, replies...), replies[:0]
	}
	isLarge := len(c.replies) > largeRowBytes
	c.isComplete = isLast
	c.mutex.Unlock()
	if isLast {
		close(c.flushRequests)
	} else if isLarge {
		select {
		case c.flushRequests <- struct{}{}:
		case <-ctx.Done():
		}
	}
	if cap(buffer) > largeRowBytes {
		return nil
	}
	return buffer
}

// writeReplies writes the replies as they are published, until the chunk is complete.
func (c *chunk) writeReplies(ctx context.Context, out io.Writer, timer *time.Timer) error {
	for isComplete := false; !isComplete; {
		timer.Reset(flushInterval)
		select {
		case <-c.flushRequests:
		case <-timer.C:
		case <-ctx.Done():
		}
		c.mutex.Lock()
		replies := c.replies
		c.replies, isComplete = nil, c.isComplete
		c.mutex.Unlock()
		if ctx.Err() != nil { // the replies may be errors that the cancellation caused
			return context.Cause(ctx)
		}
		if len(replies) > 0 {
			if _, err := out.Write(replies); err != nil {
				return err
			}
		}
	}
	close(c.written)
	return nil
}
