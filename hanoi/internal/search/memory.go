package search

import (
	"context"
	"encoding/binary"
	"sync"
	"time"
)

// Memory is bounded for the whole process: large searches run one at a time, and distance tables
// are evicted when their total size exceeds maxCacheBytes.

// Semaphores that limit the concurrent searches of each size.
var (
	mediumSearches = make(chan struct{}, 4)
	largeSearches  = make(chan struct{}, 1)
)

// acquire blocks until semaphore has a free slot or ctx is done.
func acquire(ctx context.Context, semaphore chan struct{}) error {
	select {
	case semaphore <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// acquireSearchSlot blocks until the semaphore for the size of s has a free slot or ctx is done.
// Above largeBlocks it may evict every cached table except own, which may be nil.
func acquireSearchSlot(ctx context.Context, s *stateSpace, own *distanceTable) (release func(), err error) {
	const smallBlocks, mediumBlocks, largeBlocks = 1 << 12, 1 << 18, 1 << 22
	blocks := s.countBlocks()
	if blocks <= smallBlocks {
		return func() {}, nil
	}
	semaphore := largeSearches
	if blocks <= mediumBlocks {
		semaphore = mediumSearches
	}
	if err := acquire(ctx, semaphore); err != nil {
		return nil, err
	}
	if blocks > largeBlocks {
		tableCache.evictOthers(own)
	}
	return func() { <-semaphore }, nil
}

const (
	maxCacheBytes   = 256 << 20
	emptyTableBytes = 2 << 10
	idleTimeout     = time.Minute
)

// tableCache holds the tables of recently queried goals.
var tableCache distanceTableCache

type distanceTableCache struct {
	mutex   sync.Mutex
	byKey   map[string]*distanceTable
	bytes   int
	wasUsed bool // since the last call of evictIfIdle
}

// getTable returns the table for goal and adjacency, and whether this call created it.
func (c *distanceTableCache) getTable(goal string, adjacency []uint32) (t *distanceTable, isNew bool) {
	key := append(make([]byte, 0, 64), byte(len(adjacency)))
	for _, to := range adjacency {
		key = binary.AppendUvarint(key, uint64(to))
	}
	key = append(key, goal...)

	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.wasUsed = true
	t = c.byKey[string(key)]
	if t != nil {
		return t, false
	}
	if c.byKey == nil {
		c.byKey = map[string]*distanceTable{}
		time.AfterFunc(idleTimeout, c.evictIfIdle)
	}
	t = &distanceTable{lock: make(chan struct{}, 1), forward: newStateSpace(len(goal), adjacency), key: string(key)}
	c.byKey[t.key] = t
	c.updateSize(t, 0)
	return t, true
}

// resize records the new size of a table.
func (c *distanceTableCache) resize(t *distanceTable, bytes int) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.byKey[t.key] == t {
		c.updateSize(t, bytes)
	}
}

// updateSize records the size of a table, and evicts all others if the total exceeds maxCacheBytes.
// Rebuilding them costs no more than the work that filled the cache.
func (c *distanceTableCache) updateSize(t *distanceTable, bytes int) {
	bytes += emptyTableBytes + len(t.key)
	c.bytes += bytes - t.bytes
	t.bytes = bytes
	if c.bytes > maxCacheBytes {
		c.byKey = map[string]*distanceTable{t.key: t}
		c.bytes = t.bytes
	}
}

// evictOthers evicts every table except kept, if the cache exceeds minEvictionBytes.
func (c *distanceTableCache) evictOthers(kept *distanceTable) {
	const minEvictionBytes = 64 << 20
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.bytes <= minEvictionBytes {
		return
	}
	for key, t := range c.byKey {
		if t != kept {
			delete(c.byKey, key)
			c.bytes -= t.bytes
		}
	}
}

// evictIfIdle empties the cache if there was no query during the last idleTimeout.
func (c *distanceTableCache) evictIfIdle() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.wasUsed {
		c.wasUsed = false
		time.AfterFunc(idleTimeout, c.evictIfIdle)
		return
	}
	c.byKey = nil
	c.bytes = 0
}
