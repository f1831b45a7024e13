package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"example.com/towers/hanoi"
)

// drawCompact lists each peg's disks from the bottom up, with consecutive ones as a range. If there are
// more pegs than lines, it lists them in columns.
func (r Renderer) drawCompact(p hanoi.Position) string {
	const maxLines, gap = 3, 1
	stacks := p.Stacks()
	columns := (len(stacks)-1)/max(r.Height, 1) + 1
	perColumn := (len(stacks)-1)/columns + 1
	width := (r.Width+gap)/columns - gap
	headings, margin := make([]string, len(stacks)), 0
	for peg, stack := range stacks {
		headings[peg] = fmt.Sprintf("%s (%d):", r.Label(hanoi.Peg(peg)), len(stack))
		margin = max(margin, ansi.StringWidth(headings[peg]))
	}
	var rows []string
	for peg, stack := range stacks {
		lines := r.formatStack(stack, max(width-margin, 1), min(max((r.Height-1)/len(stacks), 1), maxLines))
		head := headings[peg]
		if peg >= perColumn { // with several columns, each peg has one line
			row := &rows[peg%perColumn]
			*row = pad(ansi.Truncate(*row, peg/perColumn*(width+gap)-gap, ""), peg/perColumn*(width+gap))
			*row += ansi.Truncate(pad(head, margin)+lines[0], width, "")
			continue
		}
		for _, line := range lines {
			rows = append(rows, pad(head, margin)+line)
			head = ""
		}
	}
	for i := range rows {
		rows[i] = strings.TrimRight(rows[i], " ")
	}
	return strings.Join(rows, "\n")
}

func pad(text string, width int) string {
	return text + strings.Repeat(" ", max(width-ansi.StringWidth(text), 0))
}

// formatStack returns the lines for one stack. If they exceed width and height, the middle is
// elided.
func (r Renderer) formatStack(stack []int, width, height int) []string {
	spans := groupSpans(stack)
	lines := r.wrapSpans(spans, width, height)
	for keptCount := min(len(spans)-1, width*height/2); lines == nil && keptCount > 0; keptCount-- {
		bottom, top := spans[:keptCount/2], spans[len(spans)-(keptCount+1)/2:]
		lines = r.wrapSpans(slices.Concat(bottom, []span{{}}, top), width, height)
	}
	if lines == nil { // the top disk matters most
		return []string{" ... " + r.FormatDisk(stack[len(stack)-1])}
	}
	return lines
}

// A span is consecutive disks. The zero span represents elided disks.
type span struct{ bottom, top int }

func groupSpans(stack []int) (spans []span) {
	for _, disk := range stack {
		last := len(spans) - 1
		if last >= 0 && spans[last].top == disk+1 {
			spans[last].top = disk
		} else {
			spans = append(spans, span{disk, disk})
		}
	}
	return spans
}

// wrapSpans returns the spans as lines, or nil if they exceed width and height.
func (r Renderer) wrapSpans(spans []span, width, height int) []string {
	lines, used := []string{""}, 0
	for _, span := range spans {
		text := "..."
		if span.top > 0 {
			text = r.FormatDisk(span.bottom)
			if span.top != span.bottom {
				text += "-" + r.FormatDisk(span.top)
			}
			text = r.colorize(span.top, "", text)
		}
		size := 1 + ansi.StringWidth(text)
		used += size
		if used > width {
			lines = append(lines, "")
			used = size
		}
		if len(lines) > height || size > width {
			return nil
		}
		lines[len(lines)-1] += " " + text
	}
	return lines
}
