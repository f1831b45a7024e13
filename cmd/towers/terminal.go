package main

import (
	"os"

	"golang.org/x/term"

	"example.com/towers/cmd/internal/render"
	"example.com/towers/cmd/internal/request"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// newPlainRenderer returns the renderer for a file.
func newPlainRenderer(p *request.Puzzle) render.Renderer {
	return render.Renderer{Width: 80, Height: 24, Labels: p.Labels}
}

// newRenderer returns the renderer for standard output, without querying the terminal.
func newRenderer(p *request.Puzzle) render.Renderer {
	renderer := newPlainRenderer(p)
	width, height, err := term.GetSize(int(os.Stdout.Fd()))
	if err == nil && width > 0 && height > 0 {
		renderer.Width, renderer.Height = width, height
	}
	allowsColor := os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	renderer.HasColor = allowsColor && isTerminal(os.Stdout) && enableColor(os.Stdout)
	return renderer
}
