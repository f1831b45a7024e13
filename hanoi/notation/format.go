// Package notation formats and parses moves, positions, pegs, rules and move numbers.
package notation

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/internal/message"
	"example.com/towers/hanoi/internal/template"
	"example.com/towers/hanoi/internal/tree"
)

// A Format writes each move as a line. It is safe for concurrent use. Only [NewFormat] returns a
// usable one.
type Format template.Template

func (f *Format) asTemplate() *template.Template { return (*template.Template)(f) }

const maxTemplateBytes = 4096

type builtinFormat struct {
	name, header, template string
	getLabel               func(hanoi.Peg) string
	escapeLabel            func(label string) string
	stepColumn             template.StepColumn
}

var builtinFormats = [...]builtinFormat{
	{name: "letters", template: "{from} {to}"},
	{name: "digits", template: "{from} {to}", getLabel: func(p hanoi.Peg) string { return strconv.Itoa(int(p) + 1) }},
	{
		name: "rings", template: "Move ring {disk} from tower {from} to tower {to}",
		getLabel: func(p hanoi.Peg) string { return strings.ToLower(p.String()) },
	},
	{
		name: "csv", header: "disk,from,to\n", template: "{disk},{from},{to}",
		escapeLabel: func(label string) string { return quoteCell(label, ",") },
		stepColumn:  template.StepColumn{HeaderPrefix: "step,", Separator: ","},
	},
	{
		name: "tsv", header: "disk\tfrom\tto\n", template: "{disk}\t{from}\t{to}",
		escapeLabel: func(label string) string { return quoteCell(label, "\t") },
		stepColumn:  template.StepColumn{HeaderPrefix: "step\t", Separator: "\t"},
	},
	{
		name: "jsonl", template: `{"disk":{disk},"from":{from},"to":{to}}`, escapeLabel: quoteJSON,
		stepColumn: template.StepColumn{Literal: `{"step":`, Separator: `,"disk":`},
	},
}

// FormatNames returns the names of the built-in formats.
func FormatNames() []string {
	var names []string
	for _, builtin := range builtinFormats {
		names = append(names, builtin.name)
	}
	return names
}

// NewFormat returns a built-in format by name, or one made from a line template with the
// placeholders {disk}, {from}, {to} and {step}. Braces around anything but a word are literal.
// The labels, if any are given, rename the pegs.
func NewFormat(nameOrTemplate string, pegs int, labels ...string) (*Format, error) {
	if err := checkPegCount(pegs); err != nil {
		return nil, err
	}
	i := slices.IndexFunc(builtinFormats[:], func(b builtinFormat) bool { return strings.EqualFold(b.name, nameOrTemplate) })
	if i < 0 {
		return builtinFormat{template: nameOrTemplate}.buildFormat(pegs, labels)
	}
	isDefault := len(labels) == 0 || builtinFormats[i].getLabel == nil && slices.Equal(labels, letterLabels[:pegs])
	if !isDefault {
		return builtinFormats[i].buildFormat(pegs, labels)
	}
	cached := &builtinCache[i][pegs]
	if cached.Load() == nil {
		format, _ := builtinFormats[i].buildFormat(pegs, nil) // it is valid
		cached.Store(format)
	}
	return cached.Load(), nil
}

// builtinCache has the formats with default labels, by their index and peg count. Building one takes
// longer than most queries.
var builtinCache [len(builtinFormats)][hanoi.MaxPegs + 1]atomic.Pointer[Format]

func (f builtinFormat) buildFormat(pegs int, labels []string) (*Format, error) {
	segments, err := parseTemplate(f.template)
	if err != nil {
		return nil, err
	}
	labels = slices.Clone(labels)
	if len(labels) == 0 {
		if f.getLabel == nil {
			f.getLabel = hanoi.Peg.String
		}
		for peg := range hanoi.Peg(pegs) {
			labels = append(labels, f.getLabel(peg))
		}
	} else if err := checkLabels(labels, pegs); err != nil {
		return nil, err
	}
	escapedLabels := labels
	if f.escapeLabel != nil {
		escapedLabels = make([]string, pegs)
		for peg, label := range labels {
			escapedLabels[peg] = f.escapeLabel(label)
		}
	}
	return (*Format)(template.New(f.header, segments, labels, escapedLabels, f.stepColumn)), nil
}

func parseTemplate(text string) ([]template.Segment, error) {
	if len(text) > maxTemplateBytes {
		return nil, fmt.Errorf("the template has %d bytes; the limit is %d", len(text), maxTemplateBytes)
	}
	if err := checkPrintable("template", text); err != nil {
		return nil, err
	}
	segments, err := template.Parse(text)
	if err == nil && len(segments) == 1 {
		return nil, fmt.Errorf("%s has no placeholder: use %s, or a template such as '{from} -> {to}'",
			message.Quote(text), strings.Join(FormatNames(), ", "))
	}
	return segments, err
}

// WithStepColumn returns the format with the move number as its first column or key, named
// "step". It fails unless f is csv, tsv or jsonl.
func (f *Format) WithStepColumn() (*Format, error) {
	numbered := f.asTemplate().WithStepColumn()
	if numbered == nil {
		return nil, errors.New("a step column needs the format csv, tsv or jsonl; in a template, use {step}")
	}
	return (*Format)(numbered), nil
}

// String returns the template of a line.
func (f *Format) String() string { return f.asTemplate().String() }

// Header returns the line that precedes the moves, or "" if the format has none.
func (f *Format) Header() string { return f.asTemplate().Header() }

// Numbered reports whether the lines have a {step}.
func (f *Format) Numbered() bool { return f.asTemplate().Count(template.Step) > 0 }

// Labels returns the label of each peg.
func (f *Format) Labels() []string { return slices.Clone(f.asTemplate().Labels()) }

// AppendMove appends the line of m, newline included, with step as the text of {step}. It panics
// if m has a peg that the format lacks.
func (f *Format) AppendMove(dst []byte, m hanoi.Move, step string) []byte {
	return f.asTemplate().AppendMove(dst, tree.NewMove(m.Disk, m.From, m.To), step)
}

// MarshalText fails, so that a Format is not silently saved as {}.
func (Format) MarshalText() ([]byte, error) {
	return nil, errors.New("a notation.Format cannot be saved: save the arguments of NewFormat")
}
