package hanoi

import (
	"context"
	"sync"
)

// A memo caches the result of a computation. Unlike [sync.OnceValues], it lets waiting callers
// cancel, and it does not cache the result of a cancelled computation.
type memo[T comparable] struct {
	mutex    sync.Mutex
	running  chan struct{} // closed when the running computation ends; nil if none is running
	isCached bool
	value    T
	err      error
}

// get returns the cached result, or calls compute. It fails if ctx is done even when a result is
// cached, so that the outcome does not depend on earlier calls.
func (m *memo[T]) get(ctx context.Context, compute func() (T, error)) (value T, err error) {
	for ctx.Err() == nil {
		m.mutex.Lock()
		isCached, running := m.isCached, m.running
		if !isCached && running == nil {
			m.running = make(chan struct{})
		}
		m.mutex.Unlock()
		switch {
		case isCached:
			return m.value, m.err
		case running == nil:
			value, err = compute()
			m.finish(value, err, err == nil || ctx.Err() == nil)
			return value, err
		}
		select {
		case <-running:
		case <-ctx.Done():
		}
	}
	return value, ctx.Err()
}

func (m *memo[T]) finish(value T, err error, isCached bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.value, m.err, m.isCached = value, err, isCached
	close(m.running)
	m.running = nil
}

// peek returns the cached value, or the zero value.
func (m *memo[T]) peek() T {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return m.value
}
