// Package render formats positions, moves and counts as text for a terminal.
package render

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"

	"example.com/towers/hanoi"
)

// A Renderer has the size, the colour setting and the peg labels of the output.
type Renderer struct {
	Width, Height int
	HasColor      bool
	Labels        []string
	// DisksFromZero prints disk numbers from 0, as a graded list may.
	DisksFromZero bool
	// MaxLabelWidth is the number of columns at which labels are truncated. If it is 0, Width determines it.
	MaxLabelWidth int
}

// FormatDisk returns the number of a disk.
func (r Renderer) FormatDisk(disk int) string {
	if r.DisksFromZero {
		disk--
	}
	return strconv.Itoa(disk)
}

// Draw returns the lines of a picture, without a final newline: the disks as bars
// if they fit, or else a line for each peg.
func (r Renderer) Draw(p hanoi.Position) string {
	column := 2*p.Disks() + 1
	for peg := range p.Pegs() {
		column = max(column, ansi.StringWidth(r.Label(hanoi.Peg(peg))))
	}
	if p.Pegs()*(column+1)-1 > r.Width || p.Disks()+3 > r.Height {
		return r.drawCompact(p)
	}
	stacks := p.Stacks()
	var rows []string
	row := func(cell func(peg int) string) {
		var text strings.Builder
		for peg := range stacks {
			content := cell(peg)
			padding := column - ansi.StringWidth(content)
			text.WriteString(strings.Repeat(" ", padding/2) + content + strings.Repeat(" ", padding-padding/2+1))
		}
		rows = append(rows, strings.TrimRight(text.String(), " "))
	}
	for level := p.Disks(); level >= 0; level-- {
		row(func(peg int) string {
			if level >= len(stacks[peg]) {
				return "|"
			}
			return r.drawBar(stacks[peg][level])
		})
	}
	row(func(int) string { return strings.Repeat("-", column) })
	row(func(peg int) string { return r.Label(hanoi.Peg(peg)) })
	return strings.Join(rows, "\n")
}

// Label returns a peg's label on one line, truncated if it is long.
func (r Renderer) Label(peg hanoi.Peg) string {
	return ansi.Truncate(strings.Join(strings.FieldsFunc(r.Labels[peg], unicode.IsSpace), " "), cmp.Or(r.MaxLabelWidth, min(max(r.Width/4, 4), 20)), "...")
}

func (r Renderer) drawBar(disk int) string {
	number := r.FormatDisk(disk)
	return r.colorize(disk, ";7", strings.Repeat("=", disk+1-len(number))+number+strings.Repeat("=", disk))
}

// colorize assigns neighbouring disks different colours, from the six that every terminal has.
func (r Renderer) colorize(disk int, style, text string) string {
	if !r.HasColor {
		return text
	}
	return fmt.Sprintf("\x1b[3%c%sm%s\x1b[m", "132645"[(disk-1)%6], style, text)
}

// DescribeMove returns a move as text, such as "disk 1 from A to C". It omits an unspecified disk.
func (r Renderer) DescribeMove(m hanoi.Move) string {
	if m.Disk == 0 {
		return fmt.Sprintf("from %s to %s", r.Label(m.From), r.Label(m.To))
	}
	return fmt.Sprintf("disk %s from %s to %s", r.FormatDisk(m.Disk), r.Label(m.From), r.Label(m.To))
}
