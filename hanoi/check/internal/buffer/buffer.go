// Package buffer sizes the slices that hold a section. Growing one by steps would take several times its
// final size, whereas capacity that stays unused is never touched and costs no memory.
package buffer

// smallCapacity is the size up to which a slice simply grows.
const smallCapacity = 4 << 10

// Reset returns s emptied, for at most about maxLength elements. A new slice has a margin, so that it
// also serves the next text of about that size.
func Reset[T any](s []T, maxLength int) []T {
	if maxLength > smallCapacity && cap(s) < maxLength {
		return make([]T, 0, maxLength+maxLength/3)
	}
	return s[:0]
}
