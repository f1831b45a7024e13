package draw

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Colours differ in lightness too, and each mark also has a shape or a text of its own.
const (
	inkColor     = "#1b2430"
	accentColor  = "#174ea6"
	warningColor = "#8a4b00"
	errorColor   = "#b3151b"
	guideColor   = "#8f99a6"
)

var markColors = [...]string{Unmarked: accentColor, NonOptimal: warningColor, Illegal: errorColor}

// Sizes in SVG user units.
const (
	margin        = 8
	fontSize      = 11
	titleFontSize = 15
	lineHeight    = 13
)

// A canvas accumulates the elements of an SVG picture.
type canvas struct{ bytes.Buffer }

// addf adds markup. Users' text must go through addLines instead.
func (c *canvas) addf(format string, args ...any) { fmt.Fprintf(&c.Buffer, format, args...) }

type point struct{ x, y float64 }

func (p point) String() string { return fmt.Sprintf("%.5g %.5g", p.x, p.y) }

func escapeText(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder never fails
	return escaped.String()
}

// measureText estimates the width of text. The font is the reader's, so the estimate is generous.
func measureText(text string, size int) int { return (ansi.StringWidth(text)*size*58 + 99) / 100 }

// wrapText splits text into lines of at most the given width.
func wrapText(text string, size, width int) []string {
	switch {
	case text == "":
		return nil
	case measureText(text, size) <= width:
		return []string{text}
	}
	return strings.Split(ansi.Wrap(text, width*100/(size*58), ""), "\n")
}

// addLines adds lines with the first baseline at y, and returns the next baseline.
func (c *canvas) addLines(x, y int, attributes string, lines []string) int {
	for _, line := range lines {
		c.addf(`<text x="%d" y="%d"%s>%s</text>`, x, y, attributes, escapeText(line))
		y += lineHeight
	}
	return y
}

// A page is the size and the description of a picture's body.
type page struct {
	width, height int
	scale         float64
	description   string
}

// writeDocument writes the headings and body as SVG. The background is opaque, so the picture reads
// the same on a light and a dark page.
func (d Drawing) writeDocument(w io.Writer, p page, body *canvas) error {
	var headings canvas
	width, y := p.width+2*margin, margin
	for _, line := range wrapText(d.Title, titleFontSize+2, p.width) { // bold is wider
		y += titleFontSize + 2
		headings.addLines(width/2, y-3, fmt.Sprintf(` font-size="%d" font-weight="bold"`, titleFontSize), []string{line})
	}
	y = headings.addLines(width/2, y+lineHeight, "", wrapText(d.Subtitle, fontSize, p.width)) - lineHeight/2
	height := y + p.height + margin
	_, err := fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" role="img" width="%.0f" height="%.0f" viewBox="0 0 %d %d" `+
		`font-family="Helvetica,Arial,sans-serif" font-size="%d" text-anchor="middle" fill="%s">
<title>%s</title>
<desc>%s</desc>
<rect width="%[3]d" height="%[4]d" rx="6" fill="#fff"/>
%[9]s
<g transform="translate(%d %d)">
%s</g>
</svg>
`, float64(width)*p.scale, float64(height)*p.scale, width, height, fontSize, inkColor,
		escapeText(d.Title), escapeText(p.description+" "+d.Subtitle), headings.Bytes(), margin, y, body.Bytes())
	return err
}
