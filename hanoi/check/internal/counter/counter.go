// Package counter counts keys in bounded memory, and remembers the order in which they first occur.
package counter

const (
	// maxLinearKeys is the size up to which a linear search is faster than a map.
	maxLinearKeys = 24
	// maxKeys bounds the memory. A key that first occurs after so many others is not counted.
	maxKeys = 1 << 14
)

// An Entry is a key and its count.
type Entry[K comparable] struct {
	Key   K
	Count int
}

// A Counter counts keys. The zero Counter is empty.
type Counter[K comparable] struct {
	// Entries are in order of first occurrence.
	Entries []Entry[K]
	indexes map[K]int
}

// Reset empties c, and reuses its memory.
func (c *Counter[K]) Reset() {
	c.Entries = c.Entries[:0]
	clear(c.indexes)
}

func (c *Counter[K]) findIndex(key K) int {
	if len(c.Entries) > maxLinearKeys {
		return c.indexes[key] - 1
	}
	for i := range c.Entries {
		if c.Entries[i].Key == key {
			return i
		}
	}
	return -1
}

// Add counts one occurrence of key. It returns the index of its entry, or -1 if c is full.
func (c *Counter[K]) Add(key K) int {
	if i := c.findIndex(key); i >= 0 {
		c.Entries[i].Count++
		return i
	}
	if len(c.Entries) == maxKeys {
		return -1
	}
	c.Entries = append(c.Entries, Entry[K]{key, 1})
	if len(c.Entries) > maxLinearKeys {
		if c.indexes == nil {
			c.indexes = map[K]int{}
		}
		for i := len(c.indexes); i < len(c.Entries); i++ {
			c.indexes[c.Entries[i].Key] = i + 1
		}
	}
	return len(c.Entries) - 1
}

// Count returns how often key has occurred.
func (c *Counter[K]) Count(key K) int {
	if i := c.findIndex(key); i >= 0 {
		return c.Entries[i].Count
	}
	return 0
}
