package draw

import (
	"io"
	"slices"

	"example.com/towers/hanoi"
)

// With these sizes, the 32 positions of five disks fit on a page of A4 or Letter.
const (
	sheetWidth    = 704
	minPanelWidth = sheetWidth/4 - margin
	restingFill   = "#dbe6f6"
)

// WriteSheet writes an SVG sheet with the position after each move.
func (d Drawing) WriteSheet(w io.Writer) error {
	var c canvas
	b := d.defineBoard(&c, minPanelWidth)
	frames := slices.Collect(d.generateFrames)
	panelWidth := b.width + margin
	columnCount := min(max(sheetWidth/panelWidth, 2), len(frames))
	p := page{width: columnCount * panelWidth, scale: 1,
		description: "The position after each move, row by row. The disk that moved is dark, and an arrow shows its move."}
	for row := range slices.Chunk(frames, columnCount) {
		height := b.height + b.measureCaptions(row)
		for column, f := range row {
			c.addf(`<g transform="translate(%d %d)">`, column*panelWidth+margin/2, p.height+margin/2)
			b.addPanel(&c, f, height)
			c.WriteString("</g>\n")
		}
		p.height += height + margin
	}
	return d.writeDocument(w, p, &c)
}

func (b board) addPanel(c *canvas, f frame, height int) {
	color := markColors[f.Mark]
	if border := [...]string{NonOptimal: `stroke-dasharray="5 3"`, Illegal: `stroke-width="2"`}[f.Mark]; border != "" {
		c.addf(`<rect x="-3" y="-3" width="%d" height="%d" rx="4" fill="none" stroke="%s" %s/>`, b.width+6, height+6, color, border)
	}
	c.addf(`<use href="#pegs"/><g fill="%s" color="%s">`, restingFill, inkColor)
	for peg, stack := range f.position.Stacks() {
		for level, disk := range stack {
			style := ""
			if disk == f.Move.Disk {
				style = ` fill="` + color + `" color="#fff"`
			}
			c.addf(`<use href="#d%d" x="%d" y="%d"%s/>`, disk, b.getPegX(hanoi.Peg(peg)), b.baseY-level*diskHeight, style)
		}
	}
	c.WriteString("</g>")
	if f.Move.From != f.Move.To {
		b.addArrow(c, f.Step)
	}
	b.addCaption(c, b.height, f)
}

// addArrow adds an arrow above the pegs, which is crossed out for an illegal move.
func (b board) addArrow(c *canvas, s Step) {
	from, to := b.getPegX(s.Move.From), b.getPegX(s.Move.To)
	c.addf(`<path d="M%d 11Q%[1]d 3 %d 3T%d 11m-4 -4l4 4l3 -5`, from, (from+to)/2, to)
	if s.Mark == Illegal {
		c.addf("M%d -1l8 8m0 -8l-8 8", (from+to)/2-4)
	}
	c.addf(`" fill="none" stroke="%s" stroke-width="1.2"/>`, markColors[s.Mark])
}
