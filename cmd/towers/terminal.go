package main

import (
	"os"

	"golang.org/x/term"

	"example.com/towers/cmd/internal/render"
	"example.com/towers/cmd/internal/request"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// newRenderer returns the renderer for standard output, without querying the terminal.
func newRenderer(p *request.Puzzle) render.Renderer {
	renderer := render.Renderer{Width: 80, Height: 24, Labels: p.Labels}
	width, height, err := term.GetSize(int(os.Stdout.Fd()))
	if err == nil && width > 0 && height > 0 {
		renderer.Width, renderer.Height = width, height
	}
	allowsColor := os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	renderer.HasColor = allowsColor && isTerminal(os.Stdout) && enableColor(os.Stdout)
	return renderer
}
