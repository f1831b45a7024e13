package compressed

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/cespare/xxhash/v2"

	"example.com/towers/hanoi/stream"
)

// A frame builds a zstd frame (RFC 8878) in which each block has some literal bytes and at most one
// match. Such a block needs no entropy coding.
type frame struct {
	bytes       []byte
	literals    []byte // not yet in a block
	contentSize int    // uncompressed bytes so far
}

const (
	windowLog         = 23 // the largest window that every decoder is expected to support
	windowBytes       = 1 << windowLog
	maxBlockTextBytes = 128 << 10
	minMatchLength    = 24 // a shorter match takes more bytes than its literals

	magic          = "\x28\xb5\x2f\xfd"
	sizeAndSumFlag = 0b1100_0100 // an eight-byte size, and a checksum
	headerSize     = len(magic) + 2 + 8
)

// Block types, shifted past the last-block flag.
const rawBlock, compressedBlock, lastBlock = 0 << 1, 2 << 1, 1

func newFrame() *frame {
	header := append([]byte(magic), sizeAndSumFlag, (windowLog-10)<<3)
	return &frame{bytes: append(header, make([]byte, 8)...)} // the size is filled in at the end
}

func (f *frame) countBytes() int { return len(f.bytes) + len(f.literals) }

func appendUint24(dst []byte, value int) []byte {
	return append(dst, byte(value), byte(value>>8), byte(value>>16))
}

func (f *frame) appendLiterals(text []byte) {
	const maxLiteralBytes = maxBlockTextBytes / 2
	f.literals = append(f.literals, text...)
	f.contentSize += len(text)
	for len(f.literals) > maxLiteralBytes {
		f.appendRawBlock(maxLiteralBytes, rawBlock)
	}
}

func (f *frame) appendRawBlock(size, kind int) {
	f.bytes = appendUint24(f.bytes, size<<3|kind)
	f.bytes = append(f.bytes, f.literals[:size]...)
	f.literals = slices.Delete(f.literals, 0, size)
}

// appendMatch repeats size bytes from distance bytes back.
func (f *frame) appendMatch(distance, size int) {
	f.contentSize += size
	for size > 0 {
		part := min(size, maxBlockTextBytes-len(f.literals))
		rest := size - part
		if rest > 0 && rest < minMatchLength {
			part -= minMatchLength
		}
		f.appendCompressedBlock(distance, part)
		f.literals = f.literals[:0]
		size -= part
	}
}

// A length is encoded as a code and extra bits. The first few codes are the lengths themselves, and
// each later code covers as many lengths as its extra bits can count.
var (
	literalLengthCodes = lengthCodes{16, []uint8{1, 1, 1, 1, 2, 2, 3, 3, 4, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16}}
	matchLengthCodes   = lengthCodes{32, []uint8{1, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16}}
)

type lengthCodes struct {
	directCount int
	extra       []uint8
}

func (c lengthCodes) encode(length int) (code byte, extra uint64, width uint8) {
	if length < c.directCount {
		return byte(length), 0, 0
	}
	length -= c.directCount
	i := 0
	for ; length >= 1<<c.extra[i]; i++ {
		length -= 1 << c.extra[i]
	}
	return byte(c.directCount + i), uint64(length), c.extra[i]
}

// appendCompressedBlock writes the pending literals, and then one match.
func (f *frame) appendCompressedBlock(distance, size int) {
	const (
		oneSequence, rleModes = 1, 0b01_01_01_00
		minMatch, repeatCodes = 3, 3
	)
	start, literals := len(f.bytes), len(f.literals)
	b := appendUint24(f.bytes, 0)
	if literals < 32 {
		b = append(b, byte(literals<<3))
	} else {
		b = appendUint24(b, literals<<4|0b1100)
	}
	literalCode, literalBits, literalWidth := literalLengthCodes.encode(literals)
	matchCode, matchBits, matchWidth := matchLengthCodes.encode(size - minMatch)
	offset := uint64(distance + repeatCodes)
	b = append(b, f.literals...)
	b = append(b, oneSequence, rleModes, literalCode, byte(bits.Len64(offset)-1), matchCode)
	// The decoder reads the extra bits backward, from a 1 bit that marks their start. The extra
	// bits of an offset are all but its highest, so that bit serves as the marker.
	for extra := (offset<<matchWidth|matchBits)<<literalWidth | literalBits; extra != 0; extra >>= 8 {
		b = append(b, byte(extra))
	}
	// Fill in the block header.
	appendUint24(b[:start], (len(b)-start-3)<<3|compressedBlock)
	f.bytes = b
}

// finalizeFrame ends the frame with the checksum of its text.
func (f *frame) finalizeFrame(text stream.Job) encodedFrames {
	sum := xxhash.New()
	_, _ = text.WriteTo(sum) // a hash never fails
	f.appendRawBlock(len(f.literals), rawBlock|lastBlock)
	binary.LittleEndian.PutUint64(f.bytes[headerSize-8:], uint64(f.contentSize))
	return encodedFrames{binary.LittleEndian.AppendUint32(f.bytes, uint32(sum.Sum64())), f.contentSize}
}
