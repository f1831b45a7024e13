package draw

import (
	"example.com/towers/hanoi"
)

const (
	diskHeight       = 11
	minDiskWidth     = 16
	pegGap           = 6
	maxLabelWidth    = 110 // a longer label is wrapped
	baseHeight       = 3
	pegOverhang      = 3  // of a peg above a full stack
	clearanceHeight  = 13 // above the pegs, for an arrow or a travelling disk
	diskNumberOffset = 2  // from the bottom of a disk to the baseline of its number
)

// A board is the geometry of the pegs and disks. Its origin is the top left corner.
type board struct {
	width, height int
	left, pegSpan int // of the first peg's column, and of each
	baseY         int
	diskWidthStep int
}

// defineBoard defines the pegs as #pegs and each disk as #d1 and so on, centred in at least minWidth.
// A disk's origin is the middle of its bottom, and its number has the current colour.
func (d Drawing) defineBoard(c *canvas, minWidth int) board {
	diskCount, pegCount := d.Start.Disks(), d.Start.Pegs()
	b := board{baseY: clearanceHeight + pegOverhang + max(diskCount, 1)*diskHeight}
	b.diskWidthStep = min(max((minWidth/pegCount-pegGap-minDiskWidth)/max(diskCount-1, 1), 4), 16)
	b.pegSpan = max(b.getDiskWidth(diskCount)+pegGap, minWidth/pegCount)
	for peg := range hanoi.Peg(pegCount) {
		b.pegSpan = max(b.pegSpan, min(measureText(d.Renderer.Label(peg), fontSize), maxLabelWidth)+pegGap)
	}
	b.width = max(pegCount*b.pegSpan, minWidth)
	b.left = (b.width - pegCount*b.pegSpan) / 2
	c.addf(`<defs><g id="pegs"><rect x="%d" y="%d" width="%d" height="%d" rx="1"/>`, b.left, b.baseY, pegCount*b.pegSpan, baseHeight)
	for peg := range hanoi.Peg(pegCount) {
		x := b.getPegX(peg)
		c.addf(`<path d="M%d %dV%d" stroke="%s" stroke-width="3"/>`, x, b.baseY, clearanceHeight, guideColor)
		label := wrapText(d.Renderer.Label(peg), fontSize, b.pegSpan-pegGap)
		b.height = max(b.height, c.addLines(x, b.baseY+baseHeight+fontSize, "", label)-fontSize)
	}
	c.WriteString("</g>\n")
	for disk := 1; disk <= diskCount; disk++ {
		width := b.getDiskWidth(disk)
		c.addf(`<g id="d%d"><rect x="%g" y="%d" width="%d" height="%d" rx="4" stroke="%s" stroke-width=".7"/>`,
			disk, -float64(width)/2, -diskHeight, width, diskHeight, inkColor)
		c.addf(`<text y="%d" font-size="9" fill="currentColor">%s</text></g>`+"\n", -diskNumberOffset, d.Renderer.FormatDisk(disk))
	}
	c.WriteString("</defs>\n")
	return b
}

func (b board) getDiskWidth(disk int) int { return minDiskWidth + (disk-1)*b.diskWidthStep }

func (b board) getPegX(peg hanoi.Peg) int { return b.left + int(peg)*b.pegSpan + b.pegSpan/2 }

// locateDisk returns the origin of a disk in a position.
func (b board) locateDisk(p hanoi.Position, disk int) (x, y int) {
	y = b.baseY
	for larger := disk + 1; larger <= p.Disks(); larger++ {
		if p.Peg(larger) == p.Peg(disk) {
			y -= diskHeight
		}
	}
	return b.getPegX(p.Peg(disk)), y
}

// wrapCaption returns the lines of a frame's caption and of its note.
func (b board) wrapCaption(f frame) (caption, note []string) {
	return wrapText(f.caption, fontSize, b.width+margin), wrapText(f.Note, fontSize, b.width)
}

// measureCaptions returns the height that the longest caption of frames needs.
func (b board) measureCaptions(frames []frame) (height int) {
	for _, f := range frames {
		caption, note := b.wrapCaption(f)
		height = max(height, (len(caption)+len(note))*lineHeight)
	}
	return height
}

// addCaption adds the caption and the note of a frame below y.
func (b board) addCaption(c *canvas, y int, f frame) {
	caption, note := b.wrapCaption(f)
	y = c.addLines(b.width/2, y+fontSize, "", caption)
	c.addLines(b.width/2, y, ` font-style="italic" fill="`+markColors[f.Mark]+`"`, note)
}
