package draw

import (
	"io"
	"slices"
)

const (
	animationWidth = 264
	secondsPerSlot = 0.9
	// A frame lasts one slot. These last longer, so that there is time to read them.
	pauseSlotCount = 3
)

// The phases of a move, as fractions of its slot.
const liftEnd, travelEnd, dropEnd = 0.25, 0.6, 0.85

var diskFills = [...]string{"#ffd98a", "#9fd0f5", "#b7e3b0", "#f7b7a3", "#d3c1f0", "#9adfd7"}

// WriteAnimation writes a looping SVG animation. It uses CSS, which unlike a script runs in an
// <img>, and unlike SMIL can respect prefers-reduced-motion.
func (d Drawing) WriteAnimation(w io.Writer) error {
	var c canvas
	b := d.defineBoard(&c, animationWidth)
	frames := slices.Collect(d.generateFrames)
	// slots[i] is the first slot of frames[i], and the last element is their number.
	slots := []int{0}
	for i, f := range frames {
		slotCount := 1
		if f.Mark != Unmarked || i == len(frames)-1 {
			slotCount = pauseSlotCount
		}
		slots = append(slots, slots[i]+slotCount)
	}
	slotCount, captionHeight := slots[len(frames)], b.measureCaptions(frames)+lineHeight/2

	c.addf("<style>\n.animated{animation:%.1fs ease-in-out infinite}\n", float64(slotCount)*secondsPerSlot)
	c.WriteString("@media (prefers-reduced-motion:reduce){.animated{animation:none!important}}\n")
	c.addf("@keyframes captions{to{transform:translateY(%dpx)}}\n", -slotCount*captionHeight)
	for disk := 1; disk <= d.Start.Disks(); disk++ {
		b.addKeyframes(&c, disk, frames, slots)
	}
	c.WriteString("</style>\n<use href=\"#pegs\"/>\n")
	for disk := d.Start.Disks(); disk >= 1; disk-- {
		x, y := b.locateDisk(d.Start, disk)
		c.addf(`<use href="#d%d" class="animated" style="animation-name:disk%[1]d" transform="translate(%d %d)" fill="%s" color="%s"/>`+"\n",
			disk, x, y, diskFills[(disk-1)%len(diskFills)], inkColor)
	}
	// The captions are one column that scrolls in steps behind a viewport.
	c.addf(`<svg y="%d" width="%d" height="%d"><g class="animated" style="animation-name:captions;animation-timing-function:steps(%d)">`+"\n",
		b.height+lineHeight/2, b.width, captionHeight, slotCount)
	for i, f := range frames {
		for slot := slots[i]; slot < slots[i+1]; slot++ {
			b.addCaption(&c, slot*captionHeight, f)
			c.WriteByte('\n')
		}
	}
	c.WriteString("</g></svg>\n")
	return d.writeDocument(w, page{b.width, b.height + captionHeight + lineHeight/2, 2,
		"An animation that loops. Each disk lifts, travels and drops, and a caption names the move."}, &c)
}

// addKeyframes adds the motion of one disk. In an illegal move it stays above its target.
func (b board) addKeyframes(c *canvas, disk int, frames []frame, slots []int) {
	const travelY = clearanceHeight - 1
	addKeyframe := func(time float64, x, y int) {
		c.addf("%.4f%%{transform:translate(%dpx,%dpx)}", 100*time/float64(slots[len(frames)]), x, y)
	}
	c.addf("@keyframes disk%d{", disk)
	x, y := b.locateDisk(frames[0].position, disk)
	addKeyframe(0, x, y)
	for i, f := range frames {
		// A disk that is not on top of the move's source cannot lift.
		if f.Move.Disk != disk || frames[i-1].position.Top(f.Move.From) != disk {
			continue
		}
		start := float64(slots[i])
		addKeyframe(start, x, y)
		addKeyframe(start+liftEnd, x, travelY)
		x, y = b.getPegX(f.Move.To), travelY
		addKeyframe(start+travelEnd, x, y)
		if f.Mark != Illegal {
			x, y = b.locateDisk(f.position, disk)
			addKeyframe(start+dropEnd, x, y)
		}
	}
	addKeyframe(float64(slots[len(frames)]), x, y)
	c.WriteString("}\n")
}
