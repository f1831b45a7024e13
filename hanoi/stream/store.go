package stream

import (
	"encoding/binary"
	"unsafe"
)

// These are the inner loops of rendering. Bounds checks would double their time, so they use
// pointers, and each states the condition that its caller must establish.

func addOffset(text []byte, offset int) unsafe.Pointer {
	return unsafe.Add(unsafe.Pointer(unsafe.SliceData(text)), offset)
}

// storeDigits stores firstFour at each offset of text, and then an element of lastFour at gap bytes
// after it. With gap below 4 the stores overlap. All of them must be within text.
func storeDigits(text []byte, offsets []uint32, firstFour uint32, lastFour []uint32, gap int) {
	first, last := addOffset(text, 0), addOffset(text, gap)
	lastFour = lastFour[:len(offsets)]
	if gap == 4 {
		for i, offset := range offsets {
			storeWord(unsafe.Add(first, offset), uint64(firstFour)|uint64(lastFour[i])<<32)
		}
		return
	}
	for i, offset := range offsets {
		binary.LittleEndian.PutUint32((*[4]byte)(unsafe.Add(first, offset))[:], firstFour)
		binary.LittleEndian.PutUint32((*[4]byte)(unsafe.Add(last, offset))[:], lastFour[i])
	}
}

// A lineWidth is a copy size that the compiler turns into a few vector moves.
type lineWidth interface {
	[8]byte | [16]byte | [32]byte | [48]byte | [maxInlineBytes]byte
}

// copyLines appends the line of each move, with its first disk field filled in. It copies a whole
// Width for each, and the next line overwrites the excess. isUniform means that all lines have one
// layout, so that no store address depends on a load, which nearly doubles the speed.
//
// No line may be longer than Width, dst must have capacity for every line plus linePadding, and
// the moves must be valid indexes into lines and disks.
func copyLines[Width lineWidth](dst []byte, moves []sequenceMove, lines []*lineTemplate, disks []uint64, isUniform bool) []byte {
	out, end := addOffset(dst, 0), len(dst)
	size, diskOffset := int(lines[0].size), lines[0].firstDiskOffset
	lineTable, diskTable := unsafe.Pointer(&lines[0]), unsafe.Pointer(unsafe.SliceData(disks))
	switch {
	case disks == nil && isUniform:
		for _, m := range moves {
			*(*Width)(unsafe.Add(out, end)) = *(*Width)(unsafe.Pointer(&loadLine(lineTable, m).inlineText))
			end += size
		}
	case disks == nil:
		for _, m := range moves {
			line := loadLine(lineTable, m)
			start := unsafe.Add(out, end)
			end += int(line.size)
			*(*Width)(start) = *(*Width)(unsafe.Pointer(&line.inlineText))
		}
	case isUniform:
		for _, m := range moves {
			line, start := loadLine(lineTable, m), unsafe.Add(out, end)
			word := line.firstDiskWord | loadDisk(diskTable, m)
			*(*Width)(start) = *(*Width)(unsafe.Pointer(&line.inlineText))
			storeWord(unsafe.Add(start, diskOffset), word)
			end += size
		}
	default:
		for _, m := range moves {
			line, start := loadLine(lineTable, m), unsafe.Add(out, end)
			word, diskStart := line.firstDiskWord|loadDisk(diskTable, m), unsafe.Add(start, line.firstDiskOffset)
			end += int(line.size)
			*(*Width)(start) = *(*Width)(unsafe.Pointer(&line.inlineText))
			storeWord(diskStart, word)
		}
	}
	return dst[:end]
}

func loadLine(table unsafe.Pointer, m sequenceMove) *lineTemplate {
	return *(**lineTemplate)(unsafe.Add(table, uintptr(m.pegPair)*unsafe.Sizeof(table)))
}

func loadDisk(table unsafe.Pointer, m sequenceMove) uint64 {
	return *(*uint64)(unsafe.Add(table, uintptr(m.disk)*8))
}

func storeWord(address unsafe.Pointer, word uint64) {
	binary.LittleEndian.PutUint64((*[8]byte)(address)[:], word)
}
