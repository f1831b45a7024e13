package stream

import (
	"encoding/binary"
	"slices"

	"example.com/towers/hanoi/internal/template"
	"example.com/towers/hanoi/internal/tree"
)

const (
	maxInlineBytes = 64
	// linePadding is how far rendering may write past the end of the text.
	linePadding = maxInlineBytes + 8
)

// A lineTemplate is the line for one pair of pegs and one digit count of the disk. It has zero
// bytes where the disk and the low digits of the step go.
type lineTemplate struct {
	size, firstDiskOffset int32
	firstDiskWord         uint64 // the eight bytes of text at firstDiskOffset
	inlineText            [maxInlineBytes]byte

	text                     []byte
	diskOffsets, stepOffsets []int
}

// A renderer renders transfers line by line. It is for one goroutine.
type renderer struct {
	*engine
	// stepText is what {step} is rendered as: the high digits, and a zero byte for each low digit.
	stepText      string
	stepHighBytes int
	// stepOffsets receives, for each {step} of the template, the offset of its low digits in each line.
	stepOffsets [][]uint32

	lineTemplates []*lineTemplate // by disk digit count, source and target

	// Scratch space for the current transfer.
	pegs  []tree.Peg
	lines []*lineTemplate
	disks []uint64
}

func (e *engine) newRenderer() *renderer {
	pegCount := len(e.template.Labels())
	return &renderer{
		engine:        e,
		stepOffsets:   make([][]uint32, e.template.Count(template.Step)),
		lineTemplates: make([]*lineTemplate, countDigits(uint32(e.job.Solution.Start().Disks()))*pegCount*pegCount),
	}
}

// setStepDigits sets the high digits and the low digit count of {step}.
func (r *renderer) setStepDigits(high string, lowDigitCount int) {
	r.stepText, r.stepHighBytes = high+string(make([]byte, lowDigitCount)), len(high)
	clear(r.lineTemplates)
}

// appendTransfer appends the lines of t. dst must have capacity for maxLineBytes a move, plus
// linePadding.
func (r *renderer) appendTransfer(dst []byte, t tree.Transfer) []byte {
	if cap(dst)-len(dst) < int(t.Len())*r.maxLineBytes+linePadding {
		panic("stream: the buffer is too small for the transfer")
	}
	t.Split(r.hasUniformDisks, func(part tree.Transfer) bool {
		dst = r.appendUniformTransfer(dst, part)
		return true
	})
	return dst
}

// hasUniformDisks reports whether the lines of t for one pair of pegs all have the same layout.
func (r *renderer) hasUniformDisks(t tree.Transfer) bool {
	return !r.hasDisk || uint32(t.Base+t.Height) < powersOfTen[countDigits(uint32(t.Base)+1)]
}

func (r *renderer) appendUniformTransfer(dst []byte, t tree.Transfer) []byte {
	sequence, diskDigits := r.sequences.getSequence(t), 1
	if r.hasDisk {
		diskDigits = countDigits(uint32(t.Base) + 1)
		r.packDisks(t, diskDigits)
	}
	r.selectLines(t, sequence, diskDigits)

	start, filledDiskFields := len(dst), 1
	switch maxSize := r.maxBytesWithoutNumbers + diskDigits*r.diskFieldCount + len(r.stepText)*len(r.stepOffsets); {
	case maxSize <= 8:
		dst = copyLines[[8]byte](dst, sequence.moves, r.lines, r.disks, r.hasUniformLabels)
	case maxSize <= 16:
		dst = copyLines[[16]byte](dst, sequence.moves, r.lines, r.disks, r.hasUniformLabels)
	case maxSize <= 32:
		dst = copyLines[[32]byte](dst, sequence.moves, r.lines, r.disks, r.hasUniformLabels)
	case maxSize <= 48:
		dst = copyLines[[48]byte](dst, sequence.moves, r.lines, r.disks, r.hasUniformLabels)
	case maxSize <= maxInlineBytes:
		dst = copyLines[[maxInlineBytes]byte](dst, sequence.moves, r.lines, r.disks, r.hasUniformLabels)
	default:
		for _, m := range sequence.moves {
			dst = append(dst, r.lines[m.pegPair].text...)
		}
		filledDiskFields = 0
	}
	for field := filledDiskFields; field < len(r.lines[0].diskOffsets); field++ {
		r.fillDiskField(dst[start:cap(dst)], sequence.moves, field)
	}
	for field := range r.stepOffsets {
		r.recordStepOffsets(start, sequence.moves, field)
	}
	return dst
}

// packDisks sets r.disks to the digits of each disk of t.
func (r *renderer) packDisks(t tree.Transfer, digitCount int) {
	disks, increment := slices.Grow(r.disks[:0], int(t.Height))[:t.Height], uint64(1)<<(8*(digitCount-1))
	for i := range disks {
		if disk := uint32(t.Base) + uint32(i) + 1; i == 0 || disk%10 == 0 {
			disks[i] = packDecimal(disk, digitCount)
		} else {
			disks[i] = disks[i-1] + increment // only the last digit changes
		}
	}
	r.disks = disks
}

func (r *renderer) fillDiskField(text []byte, moves []sequenceMove, field int) {
	for _, m := range moves {
		line := r.lines[m.pegPair]
		word := text[line.diskOffsets[field]:]
		binary.LittleEndian.PutUint64(word, binary.LittleEndian.Uint64(word)|r.disks[m.disk])
		text = text[line.size:]
	}
}

func (r *renderer) recordStepOffsets(lineStart int, moves []sequenceMove, field int) {
	offsets, lines := slices.Grow(r.stepOffsets[field], len(moves)), r.lines
	r.stepOffsets[field] = offsets[:len(offsets)+len(moves)]
	offsets = offsets[len(offsets):][:len(moves)]
	if r.hasUniformLabels {
		offset, size := uint32(lineStart+lines[0].stepOffsets[field]), uint32(lines[0].size)
		for i := range offsets {
			offsets[i] = offset
			offset += size
		}
		return
	}
	for i, m := range moves {
		line := lines[m.pegPair]
		offsets[i] = uint32(lineStart + line.stepOffsets[field])
		lineStart += int(line.size)
	}
}

// selectLines sets r.lines to the line template of each peg pair of sequence, for the pegs of t.
func (r *renderer) selectLines(t tree.Transfer, sequence *moveSequence, diskDigits int) {
	pegCount := len(r.template.Labels())
	pegs, templates := t.Roles(r.pegs), r.lineTemplates[(diskDigits-1)*pegCount*pegCount:]
	lines := slices.Grow(r.lines[:0], len(sequence.pegPairs))[:len(sequence.pegPairs)]
	for i, pair := range sequence.pegPairs {
		from, to := pegs[pair[0]], pegs[pair[1]]
		line := &templates[int(from)*pegCount+int(to)]
		if *line == nil {
			*line = r.newLineTemplate(diskDigits, from, to)
		}
		lines[i] = *line
	}
	r.pegs, r.lines = pegs, lines
}

func (r *renderer) newLineTemplate(diskDigits int, from, to tree.Peg) *lineTemplate {
	line := new(lineTemplate)
	text, labels := line.inlineText[:0], r.template.EscapedLabels()
	for _, segment := range r.template.Segments() {
		text = append(text, segment.Literal...)
		switch segment.Field {
		case template.From:
			text = append(text, labels[from]...)
		case template.To:
			text = append(text, labels[to]...)
		case template.Disk:
			line.diskOffsets = append(line.diskOffsets, len(text))
			text = append(text, make([]byte, diskDigits)...)
		case template.Step:
			line.stepOffsets = append(line.stepOffsets, len(text)+r.stepHighBytes)
			text = append(text, r.stepText...)
		}
	}
	line.text, line.size = text, int32(len(text))
	if r.hasDisk {
		var word [8]byte
		copy(word[:], text[line.diskOffsets[0]:])
		line.firstDiskOffset, line.firstDiskWord = int32(line.diskOffsets[0]), binary.LittleEndian.Uint64(word[:])
	}
	return line
}
