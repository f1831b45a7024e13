package render_test

import (
	"math/big"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"example.com/towers/cmd/internal/render"
	"example.com/towers/hanoi"
)

func getMiddlePosition(t *testing.T, disks, pegs int) hanoi.Position {
	r, err := hanoi.NewSolution(disks, pegs, hanoi.A, hanoi.C)
	if err != nil {
		t.Fatal(err)
	}
	k := r.Len()
	p, _ := r.Position(k.Quo(k, big.NewInt(7)))
	return p
}

func TestEveryPictureFitsItsScreen(t *testing.T) {
	t.Parallel()
	labels := strings.Split("左,a label that goes on\nand on and on,C,D,E,F,G,H", ",")
	for _, pegs := range []int{3, 8} {
		for _, disks := range []int{0, 1, 5, 12, 13, 64, 100_000} {
			for _, size := range [][2]int{{80, 24}, {40, 10}, {200, 70}} {
				screen := render.Renderer{Width: size[0], Height: size[1], Labels: labels}
				plain := screen.Draw(getMiddlePosition(t, disks, pegs))
				for i, line := range strings.Split(plain, "\n") {
					if ansi.StringWidth(line) > screen.Width || i >= screen.Height || strings.Contains(line, "\x1b") {
						t.Fatalf("%d disks on %v:\n%s", disks, size, plain)
					}
				}
				screen.HasColor = true
				coloured := screen.Draw(getMiddlePosition(t, disks, pegs))
				if ansi.Strip(coloured) != plain || (coloured == plain) != (disks == 0) {
					t.Errorf("%d disks on %v in colour:\n%s", disks, size, coloured)
				}
			}
		}
	}
}

func TestCompactFormListsEveryDisk(t *testing.T) {
	t.Parallel()
	r, _ := hanoi.NewSolution(64, 3, hanoi.A, hanoi.C)
	p, _ := r.Position(big.NewInt(11))
	actual := render.Renderer{Width: 80, Height: 24, Labels: []string{"A", "B", "C"}}.Draw(p)
	expected := "A (62): 64-5 2-1\nB (1):  3\nC (1):  4"
	if actual != expected {
		t.Errorf("actual\n%s\nwant\n%s", actual, expected)
	}
}
