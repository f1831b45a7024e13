package draw

import (
	"fmt"
	"io"
	"math"
	"strings"

	"example.com/towers/hanoi"
)

const (
	graphPadding     = 44
	maxLabelledDisks = 3
	shortestColor    = "#f5c969"
)

// A graph is the geometry of the positions of a three-peg puzzle.
type graph struct {
	canvas
	side, edgeLength, nodeRadius float64
	height                       int // so far, with the legend
}

// An edge is a move between two positions.
type edge struct{ from, to hanoi.Position }

// WriteGraph writes the graph of all positions as SVG, with the path on it. The puzzle has three pegs.
func (d Drawing) WriteGraph(w io.Writer) error {
	diskCount := d.Start.Disks()
	g := graph{side: [MaxGraphDisks + 1]float64{300, 300, 360, 500, 620, 620, 620, 900}[diskCount]}
	g.edgeLength = g.side / max(math.Exp2(float64(diskCount))-1, 1)
	if g.nodeRadius = g.edgeLength / 7; diskCount <= maxLabelledDisks {
		g.nodeRadius = 16
	}
	g.height = int(g.side*math.Sqrt(3)/2) + 2*graphPadding + lineHeight
	pathWidth := min(max(g.edgeLength/7, 2), 3.5)
	positions := listPositions(diskCount)

	if d.Shortest != nil {
		style := fmt.Sprintf(`stroke="%s" stroke-width="%.3g" stroke-linecap="round"`, shortestColor, pathWidth*4)
		g.addEdges(listSolutionEdges(d.Shortest), style, func(edge) bool { return false })
		g.addLegend(`<path d="M-9 0H9" `+style+`/>`, "A shortest path (wide band)")
	}
	style := fmt.Sprintf(`stroke="%s" stroke-width="%.3g"`, guideColor, pathWidth/3)
	allowed, isOneWay := d.listAllowedEdges(positions)
	g.addEdges(allowed, style, func(e edge) bool { return isOneWay[e] })
	g.addLegend(`<path d="M-12 0H12" `+style+`/>`, "An allowed move; an arrowhead means one direction only")
	path, marked := d.listPathEdges()
	style = fmt.Sprintf(`stroke="%s" stroke-width="%.3g" stroke-linejoin="round"`, accentColor, pathWidth)
	if diskCount > maxLabelledDisks { // small nodes would break up the path
		g.addNodes(positions)
	}
	g.addEdges(path, style, func(edge) bool { return g.edgeLength > 15 })
	g.addLegend(`<path d="M-12 0H12" `+style+`/>`, "The moves made")
	if diskCount <= maxLabelledDisks {
		g.addNodes(positions)
	}

	g.addMarker(d.Start, "M-1 -1H1V1H-1Z", inkColor, "Start")
	g.addMarker(d.Puzzle.Goal(), "M-1.1 0a1.1 1.1 0 0 0 2.2 0a1.1 1.1 0 0 0 -2.2 0", inkColor, "Goal")
	for _, f := range marked {
		// A diamond, and a cross that leaves its centre free for the label.
		shape := [...]string{NonOptimal: "M0 -1.5L1.5 0L0 1.5L-1.5 0Z", Illegal: "M.7 .7l.7 .7M-.7 .7l-.7 .7M.7 -.7l.7 -.7M-.7 -.7l-.7 -.7"}[f.Mark]
		g.addMarker(f.position, shape, markColors[f.Mark], f.caption+". "+f.Note)
	}
	d.addLabels(&g)
	return d.writeDocument(w, page{int(g.side) + 2*graphPadding, g.height, 1,
		"A graph with a node for each position and an edge for each allowed move. A thick line follows the moves made."}, &g.canvas)
}

func listPositions(diskCount int) []hanoi.Position {
	positions, pegOf := make([]hanoi.Position, int(math.Pow(3, float64(diskCount)))), make([]hanoi.Peg, diskCount)
	for index := range positions {
		for disk, digits := 0, index; disk < diskCount; disk, digits = disk+1, digits/3 {
			pegOf[disk] = hanoi.Peg(digits % 3)
		}
		positions[index], _ = hanoi.NewPosition(3, pegOf...)
	}
	return positions
}

// listAllowedEdges lists a move and its reverse as one edge.
func (d Drawing) listAllowedEdges(positions []hanoi.Position) (edges []edge, isOneWay map[edge]bool) {
	isOneWay = map[edge]bool{}
	for _, from := range positions {
		for _, m := range d.Puzzle.Moves(from) {
			to, _ := from.Apply(m)
			if e := (edge{from, to}); !d.Puzzle.Rule().Allows(m.To, m.From) {
				edges, isOneWay[e] = append(edges, e), true
			} else if m.From < m.To {
				edges = append(edges, e)
			}
		}
	}
	return edges, isOneWay
}

// listPathEdges lists each edge once, however often the steps take it. The marked frames have the
// position before their move.
func (d Drawing) listPathEdges() (edges []edge, marked []frame) {
	isListed, from := map[edge]bool{}, d.Start
	for f := range d.generateFrames {
		e := edge{from, f.position}
		if e.from != e.to && !isListed[e] {
			edges, isListed[e] = append(edges, e), true
		}
		if f.position, from = e.from, e.to; f.Mark != Unmarked {
			marked = append(marked, f)
		}
	}
	return edges, marked
}

func listSolutionEdges(s *hanoi.Solution) (edges []edge) {
	from := s.Start()
	for m := range s.Moves() {
		to, _ := from.Apply(m)
		edges, from = append(edges, edge{from, to}), to
	}
	return edges
}

// locateNode returns the centre of a position's node. Each disk, from the largest, selects one of
// three triangles. Inside it the other two corners swap, which makes the ends of each move adjacent.
func (g *graph) locateNode(p hanoi.Position) point {
	corners := [3]point{{0.5, 0}, {0, math.Sqrt(3) / 2}, {1, math.Sqrt(3) / 2}}
	centre := point{graphPadding, graphPadding}
	for disk := p.Disks(); disk >= 1; disk-- {
		peg, size := p.Peg(disk), math.Ldexp(g.edgeLength, disk-1)
		// The conversions prevent fused multiplication, so the bytes are the same on every processor.
		centre = point{centre.x + float64(corners[peg].x*size), centre.y + float64(corners[peg].y*size)}
		corners[(peg+1)%3], corners[(peg+2)%3] = corners[(peg+2)%3], corners[(peg+1)%3]
	}
	return centre
}

func (g *graph) addEdges(edges []edge, style string, hasArrowhead func(edge) bool) {
	g.addf(`<path fill="none" %s d="`, style)
	for _, e := range edges {
		from, to := g.locateNode(e.from), g.locateNode(e.to)
		g.addf("M%vL%v", from, to)
		if hasArrowhead(e) {
			scale := min(0.16, 6/g.edgeLength)
			dx, dy := float64((to.x-from.x)*scale), float64((to.y-from.y)*scale)
			tip := point{(from.x + to.x + dx) / 2, (from.y + to.y + dy) / 2}
			g.addf("M%vL%vL%v", point{tip.x - dx - dy/1.5, tip.y - dy + dx/1.5}, tip, point{tip.x - dx + dy/1.5, tip.y - dy - dx/1.5})
		}
	}
	g.WriteString("\"/>\n")
}

func (g *graph) addNodes(positions []hanoi.Position) {
	g.addf(`<g fill="#fff" stroke="%s" stroke-width="%.2g">`, inkColor, min(g.nodeRadius/3, 1))
	for _, p := range positions {
		centre := g.locateNode(p)
		g.addf(`<circle cx="%.5g" cy="%.5g" r="%.2g"/>`, centre.x, centre.y, g.nodeRadius)
	}
	g.WriteString("</g>\n")
	for _, p := range positions {
		if centre := g.locateNode(p); p.Disks() <= maxLabelledDisks {
			g.addLines(int(math.Round(centre.x)), int(math.Round(centre.y))+4, "", []string{p.String()})
		}
	}
}

// addMarker adds a shape of unit radius around a node, and to the legend.
func (g *graph) addMarker(p hanoi.Position, shape, color, text string) {
	formatShape := func(radius float64) string {
		return fmt.Sprintf(`<path d="%s" transform="scale(%.3g)" fill="none" stroke="%s" stroke-width="%.3g"/>`, shape, radius, color, 2/radius)
	}
	g.addf("<g transform=\"translate(%v)\">%s</g>\n", g.locateNode(p), formatShape(max(g.nodeRadius+3, 7)))
	g.addLegend(formatShape(5), text)
}

// addLegend adds a row below the graph.
func (g *graph) addLegend(symbol, text string) {
	g.addf("<g transform=\"translate(%d %d)\">%s</g>", graphPadding/2, g.height, symbol)
	g.height = g.addLines(graphPadding, g.height+4, ` text-anchor="start"`, wrapText(text, fontSize, int(g.side)+graphPadding)) + 2
	g.WriteByte('\n')
}

// addLabels names the corners, and explains the letters in the nodes.
func (d Drawing) addLabels(g *graph) {
	var legend []string
	for peg := range hanoi.Peg(3) {
		label := d.Renderer.Label(peg)
		tower, _ := hanoi.Stacked(d.Start.Disks(), 3, peg)
		corner, offset := g.locateNode(tower), [3]point{{0, -30}, {-22, 36}, {22, 36}}[peg]
		anchor := [3]string{"middle", "start", "end"}[peg]
		g.addLines(int(corner.x+offset.x), int(corner.y+offset.y)-3, ` text-anchor="`+anchor+`"`, wrapText("All on "+label, fontSize, int(g.side)/2))
		if label != peg.String() {
			legend = append(legend, fmt.Sprintf(" %v is %s.", peg, label))
		}
	}
	if d.Start.Disks() <= maxLabelledDisks {
		g.addLegend("", "A node lists the peg of each disk, smallest first."+strings.Join(legend, ""))
	}
}
