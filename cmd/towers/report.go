package main

import (
	"fmt"
	"math/big"
	"strings"

	"example.com/towers/cmd/internal/exit"
	"example.com/towers/cmd/internal/message"
	"example.com/towers/cmd/internal/render"
	"example.com/towers/hanoi/check"
)

// formatReport returns the verdict as text for people, with a picture of the position where a list
// fails.
func formatReport(path string, r check.Result, renderer render.Renderer) string {
	var text strings.Builder
	if path != "-" {
		text.WriteString(exit.EscapeControlCharacters(path) + ": ")
	}
	fmt.Fprintf(&text, "%s, %s\n", r.Verdict, message.FormatCount(big.NewInt(r.Moves), "legal move"))
	if r.Line > 0 {
		fmt.Fprintf(&text, "  line %d: %s\n", r.Line, r.Reason)
	} else if r.Reason != "" {
		fmt.Fprintf(&text, "  %s\n", r.Reason)
	}
	renderer = adoptNotation(renderer, r)
	if d := r.Detour; d != nil {
		fmt.Fprintf(&text, "  first non-optimal move: %d (%s)", d.Number, renderer.DescribeMove(d.Made))
		if d.Better.Disk > 0 {
			fmt.Fprintf(&text, "; optimal: %s", renderer.DescribeMove(d.Better))
		}
		text.WriteString("\n")
	}
	if r.Verdict == check.Illegal && r.Remaining != nil {
		fmt.Fprintf(&text, "  the position before the illegal move is %s from the goal\n", message.FormatCount(r.Remaining, "move"))
	}
	if notes := describeReading(r); notes != nil {
		fmt.Fprintf(&text, "  %s\n", strings.Join(notes, "; "))
	}
	hasStoppedEarly := r.Verdict == check.Unfinished || r.Verdict == check.Unreadable && r.Moves > 0
	if r.Verdict == check.Illegal || hasStoppedEarly {
		fmt.Fprintf(&text, "\n%s\n\n", renderer.Draw(r.Position))
	}
	return text.String()
}

// adoptNotation returns a renderer that names pegs and disks as the graded list does.
func adoptNotation(renderer render.Renderer, r check.Result) render.Renderer {
	if r.PegNames != nil && r.Fault != check.NamedPegs {
		renderer.Labels = r.PegNames
	}
	renderer.DisksFromZero = r.DisksFromZero
	return renderer
}

func describeReading(r check.Result) (notes []string) {
	if r.FirstLine > 0 {
		section := [...]string{"", "from a fenced block, ", "the last moves = [...] list, ", "the marked answer, "}[r.Section]
		notes = append(notes, fmt.Sprintf("graded %slines %d to %d", section, r.FirstLine, r.LastLine))
	}
	if r.Form != "" {
		notes = append(notes, "read as "+message.Quote(r.Form), "pegs are "+r.Pegs)
	}
	if r.DisksFromZero {
		notes = append(notes, "disks count from 0")
	}
	if r.SkippedLines > 0 {
		notes = append(notes, "skipped "+message.FormatCount(big.NewInt(r.SkippedLines), "line"))
	}
	return notes
}
