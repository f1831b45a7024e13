package token

import "math"

// A Key is what two tokens must share to have the same shape: the text of a word or a mark, ignoring
// case, and otherwise the kind. The key of a mark is its character.
type Key int32

// Key returns the key of t.
func (t Token) Key() Key {
	if t.Kind <= Word {
		return Key(t.Code)
	}
	return math.MaxInt32 - Key(t.Kind)
}

// A Shape is a hash of a sequence of keys.
type Shape uint32

// Append returns the shape that has key after those of s.
func (s Shape) Append(key Key) Shape {
	product := (uint64(s)<<32 | uint64(uint32(key)) + 1) * 0x9e3779b97f4a7c15
	return Shape(product>>32 ^ product)
}

// ComputeShape returns the shape of tokens.
func ComputeShape(tokens []Token) (shape Shape) {
	for _, t := range tokens {
		shape = shape.Append(t.Key())
	}
	return shape
}

// A KeySet collects keys, without regard to their order or frequency. It ignores those after the first
// few hundred distinct ones. It needs a call of Reset.
type KeySet struct {
	// slots is a hash table. A slot is empty unless it has the current generation.
	slots [1 << 10]struct {
		key        Key
		generation uint64
	}
	generation uint64
	count      int
	hash       Shape
}

// Reset empties s.
func (s *KeySet) Reset() { s.generation, s.count, s.hash = s.generation+1, 0, 0 }

// Add adds the key of t.
func (s *KeySet) Add(t Token) {
	key := t.Key()
	hash := Shape(0).Append(key)
	for i := hash; s.count < len(s.slots)/2; i++ {
		switch slot := &s.slots[i%Shape(len(s.slots))]; {
		case slot.generation != s.generation:
			slot.key, slot.generation = key, s.generation
			s.count, s.hash = s.count+1, s.hash+hash
			return
		case slot.key == key:
			return
		}
	}
}

// Summarize returns the number of distinct keys, and a hash of them.
func (s *KeySet) Summarize() (count int, hash Shape) { return s.count, s.hash }
