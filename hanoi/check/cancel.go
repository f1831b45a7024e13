package check

import (
	"bytes"
	"context"
	"io"
	"slices"
	"strings"
)

// makeCancellable returns a reader whose Read returns once ctx is done.
func makeCancellable(ctx context.Context, r io.Reader) io.Reader {
	switch r.(type) {
	case *bytes.Reader, *bytes.Buffer, *strings.Reader: // these never block
		return r
	}
	if ctx.Done() == nil {
		return r
	}
	return &cancellableReader{ctx: ctx, source: r}
}

// A cancellableReader reads in another goroutine, into its own buffer, since an abandoned Read may
// still write to that later.
type cancellableReader struct {
	ctx    context.Context
	source io.Reader
	buffer []byte
}

func (r *cancellableReader) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	r.buffer = slices.Grow(r.buffer[:0], len(p))[:len(p)]
	var n int
	var err error
	done := make(chan struct{})
	go func() {
		defer close(done)
		n, err = r.source.Read(r.buffer)
	}()
	select {
	case <-done:
		return copy(p, r.buffer[:n]), err
	case <-r.ctx.Done():
		return 0, r.ctx.Err()
	}
}
