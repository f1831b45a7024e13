// Package template represents the line template of a format as segments, so that renderers and
// parsers can inspect its fields. The public type notation.Format converts to a [Template].
package template

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/towers/hanoi/internal/tree"
)

// A Field is the value that a placeholder stands for.
type Field uint8

// The fields. None ends the last segment of a line.
const (
	None Field = iota
	Disk
	From
	To
	Step
)

var fieldNames = [...]string{Disk: "disk", From: "from", To: "to", Step: "step"}

// String returns the name inside the placeholder's braces.
func (f Field) String() string { return fieldNames[f] }

// A Segment is literal text and the field that follows it.
type Segment struct {
	Literal string
	Field   Field
}

// Parse splits text at its placeholders. The last segment has the field None. Braces around
// anything but a word are literal.
func Parse(text string) ([]Segment, error) {
	var segments []Segment
	start := 0
	for i := 0; i < len(text); i++ {
		if text[i] != '{' {
			continue
		}
		rest := text[i+1:]
		after := strings.TrimLeftFunc(rest, isPlaceholderRune)
		name := rest[:len(rest)-len(after)]
		firstWord, _, _ := strings.Cut(name, " ")
		isClosed := strings.HasPrefix(after, "}")
		field := slices.Index(fieldNames[:], name)
		switch {
		case isClosed && field > 0:
			segments = append(segments, Segment{text[start:i], Field(field)})
			i += len(name) + 1
			start = i + 1
		case isClosed && strings.ContainsFunc(name, unicode.IsLetter):
			return nil, fmt.Errorf("unknown placeholder {%s}: use {disk}, {from}, {to} or {step}", name)
		case slices.Index(fieldNames[:], firstWord) > 0:
			return nil, fmt.Errorf("the placeholder {%s has no closing brace", firstWord)
		}
	}
	return append(segments, Segment{Literal: text[start:]}), nil
}

// isPlaceholderRune accepts more than the field names contain, so that a misspelled name is detected.
func isPlaceholderRune(r rune) bool {
	return r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) || r == '_' || r == ' '
}

// Count returns how many of segments end in field.
func Count(segments []Segment, field Field) (count int) {
	for _, segment := range segments {
		if segment.Field == field {
			count++
		}
	}
	return count
}

// A Template formats each move as a line. It is immutable, and so are the slices that it returns.
type Template struct {
	header        string
	segments      []Segment
	labels        []string
	escapedLabels []string
	stepColumn    StepColumn
	fieldCounts   [Step + 1]int
}

// A StepColumn is the text that puts the step first in the header and in the lines of a table.
// It is the zero value for any other format.
type StepColumn struct {
	HeaderPrefix string
	// Literal precedes the step. Separator follows it, and replaces Literal at the start of the line.
	Literal, Separator string
}

// New returns the template that prints segments and a newline. escapedLabels are the labels as a
// line contains them.
func New(header string, segments []Segment, labels, escapedLabels []string, stepColumn StepColumn) *Template {
	segments[len(segments)-1].Literal += "\n"
	return newTemplate(header, segments, labels, escapedLabels, stepColumn)
}

func newTemplate(header string, segments []Segment, labels, escapedLabels []string, stepColumn StepColumn) *Template {
	t := &Template{header: header, segments: segments, labels: labels, escapedLabels: escapedLabels, stepColumn: stepColumn}
	for _, segment := range segments {
		t.fieldCounts[segment.Field]++
	}
	return t
}

// WithStepColumn returns t with the step as its first column, or nil unless t is a table format.
func (t *Template) WithStepColumn() *Template {
	column := t.stepColumn
	if column == (StepColumn{}) {
		return nil
	}
	if t.Count(Step) > 0 {
		return t
	}
	segments := slices.Concat([]Segment{{column.Literal, Step}}, t.segments)
	segments[1].Literal = column.Separator
	return newTemplate(column.HeaderPrefix+t.header, segments, t.labels, t.escapedLabels, column)
}

// Header returns the header line with its newline, or "".
func (t *Template) Header() string { return t.header }

// Segments returns the segments of a line. The last literal ends in a newline.
func (t *Template) Segments() []Segment { return t.segments }

// Labels returns the label of each peg.
func (t *Template) Labels() []string { return t.labels }

// EscapedLabels returns the label of each peg as a line contains it.
func (t *Template) EscapedLabels() []string { return t.escapedLabels }

// Count returns how often field occurs in a line.
func (t *Template) Count(field Field) int { return t.fieldCounts[field] }

// MeasureLine returns the size of a line with the given escaped labels, without its disk and step fields.
func (t *Template) MeasureLine(from, to string) int {
	size := t.Count(From)*len(from) + t.Count(To)*len(to)
	for _, segment := range t.segments {
		size += len(segment.Literal)
	}
	return size
}

// LineSizeRange returns the minimum and the maximum of [Template.MeasureLine].
func (t *Template) LineSizeRange() (minBytes, maxBytes int) {
	compareLength := func(a, b string) int { return len(a) - len(b) }
	shortest, longest := slices.MinFunc(t.escapedLabels, compareLength), slices.MaxFunc(t.escapedLabels, compareLength)
	return t.MeasureLine(shortest, shortest), t.MeasureLine(longest, longest)
}

// String returns the text that [Parse] turns into the segments.
func (t *Template) String() string {
	var text strings.Builder
	for _, segment := range t.segments {
		text.WriteString(segment.Literal)
		if segment.Field != None {
			text.WriteString("{" + segment.Field.String() + "}")
		}
	}
	return strings.TrimSuffix(text.String(), "\n")
}

// AppendMove appends the line of m, with step as the text of {step}.
func (t *Template) AppendMove(dst []byte, m tree.Move, step string) []byte {
	for _, segment := range t.segments {
		dst = append(dst, segment.Literal...)
		switch segment.Field {
		case Disk:
			dst = strconv.AppendInt(dst, int64(m.Disk), 10)
		case From:
			dst = append(dst, t.escapedLabels[m.From]...)
		case To:
			dst = append(dst, t.escapedLabels[m.To]...)
		case Step:
			dst = append(dst, step...)
		}
	}
	return dst
}

// MakeCacheKey returns transfer without its smallest disk, unless the lines have disks.
func (t *Template) MakeCacheKey(transfer tree.Transfer) tree.Transfer {
	if t.Count(Disk) == 0 {
		transfer.Base = 0
	}
	return transfer
}
