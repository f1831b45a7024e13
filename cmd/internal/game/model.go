// Package game is the Bubble Tea model of "towers play".
package game

import (
	tea "charm.land/bubbletea/v2"

	"example.com/towers/cmd/internal/render"
	"example.com/towers/hanoi"
)

// A Model forwards messages to the game and shows its latest frame. With a million disks a key
// takes milliseconds, so the game runs as a command, and quitting never waits for it.
type Model struct {
	game   *game // while busy is set, only that command may touch it
	isBusy bool
	queue  []tea.Msg
	frame  frame
}

// A frame is the game after some messages.
type frame struct {
	text string
	next tea.Cmd
}

// New returns a paused game at the start of p. It fails if p proves unsolvable within
// defaultSolveTimeout.
func New(p *hanoi.Puzzle, renderer render.Renderer) (*Model, error) {
	g := &game{timeline: newTimeline(p), renderer: renderer, speed: 1}
	first := g.handleMessages(nil)
	if g.solveErr != nil {
		return nil, g.solveErr
	}
	return &Model{game: g, frame: first}, nil
}

// Init waits for the first solution, if that takes a search.
func (m *Model) Init() tea.Cmd { return m.frame.next }

// Update handles a message.
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var next tea.Cmd
	switch msg := msg.(type) {
	case frame:
		m.frame = msg
		m.isBusy = false
		next = msg.next
	case tea.KeyPressMsg:
		switch msg.String() {
		case "ctrl+c", "q":
			return m, tea.Quit
		case "ctrl+z":
			return m, tea.Suspend
		}
		m.queue = append(m.queue, msg)
	case tea.WindowSizeMsg, tea.PasteMsg, tick, searchResult:
		m.queue = append(m.queue, msg)
	}
	if m.isBusy || len(m.queue) == 0 {
		return m, next
	}
	messages := m.queue
	m.isBusy, m.queue = true, nil
	return m, tea.Batch(next, func() tea.Msg { return m.game.handleMessages(messages) })
}

// View shows the latest frame.
func (m *Model) View() tea.View {
	view := tea.NewView(m.frame.text)
	view.AltScreen = true
	return view
}
