package game

import (
	"cmp"
	"fmt"
	"math/big"
	"strings"
	"time"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"example.com/towers/cmd/internal/message"
	"example.com/towers/cmd/internal/render"
	"example.com/towers/hanoi"
	"example.com/towers/hanoi/notation"
)

// A game shows a solution and takes the player's moves.
type game struct {
	timeline
	renderer render.Renderer
	notice   string
	helpPage int // from 1 while the help is shown; otherwise 0
	commands []tea.Cmd

	hasPlayerMoved bool // the player has made a move, so the next move is hidden
	showsHint      bool
	hasStepped     bool // the last command stepped through the solution
	hintCount      int

	speed     int // 2^speed moves a second
	isRunning bool
	runID     tick // ticks of earlier runs are ignored
	subgoal   subgoal

	hasSourcePeg bool // the first of two peg keys has been pressed
	sourcePeg    hanoi.Peg

	isPrompting bool // a move number is being typed
	typed       string
	// beforeJump is the move count that u restores after a jump, until the next command.
	beforeJump *big.Int
	// pendingTarget is the move count to go to once the search returns a solution.
	pendingTarget *big.Int
}

type tick int

// Above 2^maxTickSpeed moves a second, each tick makes several moves.
const maxTickSpeed = 5

// handleMessages processes messages, and renders one frame.
func (g *game) handleMessages(messages []tea.Msg) frame {
	for _, msg := range messages {
		switch msg := msg.(type) {
		case tea.WindowSizeMsg:
			g.renderer.Width, g.renderer.Height = msg.Width, msg.Height
		case searchResult:
			g.applySearchResult(msg)
		case tick:
			if g.isRunning && msg == g.runID {
				g.advance()
			}
		case tea.PasteMsg:
			if g.isPrompting {
				g.typed += strings.Map(dropUnprintable, msg.Content)
			}
		case tea.KeyPressMsg:
			g.handleKey(msg)
		}
	}
	g.syncSolution()
	next := tea.Batch(g.commands...)
	g.commands = nil
	return frame{g.renderView(), next}
}

// syncSolution starts a search if one is needed, and goes to pendingTarget if it can.
func (g *game) syncSolution() {
	started := g.solve()
	if started {
		search := g.search
		g.commands = append(g.commands, func() tea.Msg { return <-search })
	}
	if g.pendingTarget == nil {
		return
	}
	arrived := g.goTo(g.pendingTarget)
	if arrived || !g.isSearching() {
		g.pendingTarget = nil
	}
}

// jumpToMove goes to the position after moves. It reports whether that position exists or may exist.
func (g *game) jumpToMove(moves *big.Int) bool {
	g.discardBranchesAfter(moves)
	g.pendingTarget = moves
	g.syncSolution()
	return g.pendingTarget != nil || g.moveCount.Cmp(moves) == 0
}

func (g *game) stepByMoves(by *big.Int) {
	g.jumpToMove(new(big.Int).Add(cmp.Or(g.pendingTarget, g.moveCount), by))
}

func dropUnprintable(r rune) rune {
	if !unicode.IsPrint(r) {
		return -1
	}
	return r
}

// advance makes the moves of one tick and schedules the next tick.
func (g *game) advance() {
	g.syncSolution()
	moves, remaining := new(big.Int).Lsh(one, uint(max(g.speed-maxTickSpeed, 0))), g.countRemainingMoves()
	switch {
	case remaining == nil:
		g.isRunning = g.isSearching()
	case moves.Cmp(remaining) < 0:
		g.stepByMoves(moves)
	default:
		g.isRunning = false
		g.stepByMoves(remaining)
	}
	run := g.runID
	if g.isRunning {
		g.commands = append(g.commands, tea.Tick(time.Second>>min(g.speed, maxTickSpeed), func(time.Time) tea.Msg { return run }))
	}
}

func (g *game) handleKey(key tea.KeyPressMsg) {
	name := key.String()
	switch {
	case g.helpPage > 0:
		g.helpPage = (g.helpPage + 1) % (len(g.paginateHelp()) + 1)
	case g.isPrompting:
		g.editMoveNumber(key)
	case name == "+" || name == "=":
		if g.speed < maxTickSpeed || g.original != nil && g.speed < g.original.Len().BitLen() {
			g.speed++
		}
	case name == "-" || name == "_":
		g.speed = max(g.speed-1, 0)
	default:
		g.handleCommand(key)
	}
}

// handleCommand handles the keys that cancel the current action.
func (g *game) handleCommand(key tea.KeyPressMsg) {
	wasRunning, hadSourcePeg, showedHint, beforeJump := g.isRunning, g.hasSourcePeg, g.showsHint, g.beforeJump
	g.isRunning, g.hasSourcePeg, g.showsHint, g.beforeJump, g.notice = false, false, false, nil, ""
	// A move by the solver counts as a hint, unless it was already shown as one.
	countHint := func() {
		if g.hasPlayerMoved && !showedHint && g.position != g.puzzle.Goal() {
			g.hintCount++
		}
	}
	name := key.String()
	g.hasStepped = name == "right" || name == "down"
	switch name {
	case "?":
		g.helpPage, g.showsHint = 1, showedHint
	case "h":
		countHint()
		g.showsHint = true
	case "space":
		g.isRunning = !wasRunning
		if g.isRunning {
			countHint()
			g.runID++
			g.advance()
		}
	case "right", "down":
		countHint()
		g.stepByMoves(one)
	case "u", "left", "up":
		if name == "u" && beforeJump != nil {
			g.jumpToMove(beforeJump)
		} else if !hadSourcePeg {
			g.stepByMoves(big.NewInt(-1))
		}
	case "g":
		g.isPrompting, g.typed = true, ""
	default:
		g.selectPeg(key.Text, hadSourcePeg)
		g.showsHint = showedHint && g.hasSourcePeg
	}
}

// selectPeg handles a peg key: its letter, its number from 1, or a one-letter label.
func (g *game) selectPeg(key string, second bool) {
	peg, err := notation.ParsePeg(key, g.renderer.Labels)
	if err != nil && len(key) == 1 && int(key[0]-'1') < min(g.position.Pegs(), 9) {
		peg, err = hanoi.Peg(key[0]-'1'), nil
	}
	switch {
	case key == "":
	case err != nil:
		g.notice = err.Error() + "; ? shows the keys"
	case !second:
		g.hasSourcePeg, g.sourcePeg = true, peg
	default:
		err := g.playMove(g.sourcePeg, peg)
		if err != nil {
			g.notice = fmt.Sprintf("%s to %s is illegal: %v", g.renderer.Label(g.sourcePeg), g.renderer.Label(peg), err)
		} else {
			g.hasPlayerMoved, g.pendingTarget = true, nil
		}
	}
}

// editMoveNumber handles a key while a move number is being typed.
func (g *game) editMoveNumber(key tea.KeyPressMsg) {
	switch key.String() {
	case "esc":
		g.isPrompting = false
	case "backspace":
		typed := []rune(g.typed)
		g.typed = string(typed[:max(len(typed)-1, 0)])
	case "enter":
		g.isPrompting = false
		g.jumpToTyped()
	default:
		g.typed += key.Text
	}
}

func (g *game) jumpToTyped() {
	k := new(big.Int)
	err := notation.ParseNumber(k, g.typed)
	if err != nil {
		g.notice = err.Error()
		return
	}
	before, branches := g.moveCount, len(g.branches)
	exists := g.jumpToMove(k)
	if !exists {
		g.notice = "There is no move " + message.AbbreviateNumber(k)
		return
	}
	if len(g.branches) < branches { // the player's moves were discarded, so this cannot be undone
		return
	}
	g.beforeJump = before
	if g.hasPlayerMoved && k.Cmp(before) > 0 {
		g.hintCount++
	}
}
