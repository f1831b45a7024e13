package game

import (
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"example.com/towers/cmd/internal/message"
	"example.com/towers/hanoi"
	"example.com/towers/hanoi/notation"
)

// renderView draws the position between the goal and the keys.
func (g *game) renderView() string {
	wrap := func(text string) string { return ansi.Wrap(text, g.renderer.Width, "") }
	if g.helpPage > 0 {
		pages := g.paginateHelp()
		return pages[min(g.helpPage, len(pages))-1]
	}
	goal := ansi.Truncate("Goal: "+g.describeGoal(), g.renderer.Width, "... (? for all)")
	above, below := goal+"\n"+wrap(g.formatStatus()), wrap(g.formatPrompt())+"\n"+g.formatKeys()
	area := g.renderer
	area.Height -= strings.Count(above+below, "\n") + 2
	pegs := area.Draw(g.position)
	gap := "\n"
	if strings.Count(pegs, "\n")+3 <= area.Height {
		gap = "\n\n"
	}
	return above + gap + pegs + gap + below
}

func (g *game) describeGoal() string {
	const maxDisks = 100
	peg, ok := g.puzzle.Goal().Tower()
	if ok {
		return "all disks on " + g.renderer.Label(peg)
	}
	var stacks []string
	for peg, stack := range g.puzzle.Goal().Stacks() {
		disks := strings.Trim(fmt.Sprint(stack[:min(len(stack), maxDisks)]), "[]")
		if len(stack) > maxDisks {
			disks += " ..."
		}
		if disks != "" {
			stacks = append(stacks, disks+" on "+g.renderer.Label(hanoi.Peg(peg)))
		}
	}
	return strings.Join(stacks, ", ")
}

func (g *game) formatStatus() string {
	remaining, state := "moves left unknown", "paused"
	moves := g.countRemainingMoves()
	if moves != nil {
		remaining = message.AbbreviateNumber(moves) + " left"
	} else if g.isSearching() {
		remaining = "searching"
	}
	if g.isRunning {
		state = "running"
	}
	speed := message.AbbreviateNumber(new(big.Int).Lsh(one, uint(g.speed)))
	return fmt.Sprintf("Move %s, %s (%s, %s/s)", message.AbbreviateNumber(g.moveCount), remaining, state, speed)
}

func (g *game) formatPrompt() string {
	hint := ""
	showsNext := g.showsHint || !g.hasPlayerMoved
	next, ok := g.nextMove()
	if ok && showsNext {
		hint = "Next: " + g.renderer.DescribeMove(next)
	}
	switch {
	case g.isPrompting:
		return "Go to move (enter, esc): " + ansi.TruncateLeft(g.typed, len(g.typed)-40, "...") + "_"
	case g.notice != "":
		return g.notice
	case g.hasSourcePeg:
		return "From " + g.renderer.Label(g.sourcePeg) + " to which peg?"
	case g.position == g.puzzle.Goal():
		return g.formatScore()
	case errors.Is(g.solveErr, hanoi.ErrUnreachable):
		return "The goal cannot be reached from here."
	case g.solveErr != nil:
		return "No solution is known from here: play on, or undo."
	case g.isSearching() && (showsNext || g.isRunning):
		return "Searching for a shortest path. You can play meanwhile."
	case g.isRunning:
		return g.describeSubgoal()
	case g.hasStepped && ok:
		return strings.TrimSpace(g.describeSubgoal() + "\n" + hint)
	case hint == "":
		return "Your move."
	}
	return hint
}

func (g *game) formatScore() string {
	score := "Solved in " + message.FormatCount(g.moveCount, "move") + "."
	if g.original != nil {
		score += fmt.Sprintf(" Fewest %s: %s.", g.describeOptimality(), message.AbbreviateNumber(g.original.Len()))
	}
	if g.hasPlayerMoved {
		score += fmt.Sprintf(" Hints used: %d.", g.hintCount)
	}
	return score
}

func (g *game) describeOptimality() string {
	if g.original.Proved() {
		return "possible"
	}
	return "known"
}

// examplePegs returns the keys of some allowed move.
func (g *game) examplePegs() (from, to string) {
	key := func(peg hanoi.Peg) string {
		label := g.renderer.Labels[peg]
		same, err := notation.ParsePeg(peg.String(), g.renderer.Labels)
		if len(label) > 1 && err == nil && same == peg {
			return peg.String()
		}
		return label
	}
	allowed := g.puzzle.Rule().Moves(g.puzzle.Start().Pegs())
	if allowed != nil {
		return key(allowed[0].From), key(allowed[0].To)
	}
	return key(hanoi.A), key(hanoi.B)
}

func (g *game) formatKeys() string {
	from, to := g.examplePegs()
	lines := []string{""}
	for _, key := range []string{"type " + from + " then " + to + " to move", "h hint", "u undo", "space run", "? help", "q quit"} {
		switch last := &lines[len(lines)-1]; {
		case *last == "":
			*last = key
		case ansi.StringWidth(*last+key)+3 <= g.renderer.Width:
			*last += " · " + key
		default:
			lines = append(lines, key)
		}
	}
	return strings.Join(lines, "\n")
}
