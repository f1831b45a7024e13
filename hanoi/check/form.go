package check

import (
	"regexp"
	"slices"
	"strings"

	"example.com/towers/hanoi/check/internal/fastpath"
	"example.com/towers/hanoi/check/internal/record"
	"example.com/towers/hanoi/check/internal/token"
	"example.com/towers/hanoi/internal/template"
)

// listFields returns the fields of rec, with offsets relative to start. isStep selects, by their
// token indexes, the other numbers that count as steps.
func listFields(rec *record.Record, start int, isStep func(int) bool) (fields []fastpath.Field) {
	for i, t := range rec.Tokens {
		field := fastpath.Field{Name: template.Step, Start: int(t.Start) - start, End: int(t.End) - start}
		switch {
		case i == rec.Source:
			field.Name = template.From
		case i == rec.Target:
			field.Name = template.To
		case i == rec.Disk:
			field.Name = template.Disk
		case t.Kind != token.Number || !isStep(i):
			continue
		}
		if field.Start >= 0 {
			fields = append(fields, field)
		}
	}
	slices.SortFunc(fields, func(a, b fastpath.Field) int { return a.Start - b.Start })
	return fields
}

// formatForm returns the template of a record, which can be passed back as a pattern.
func formatForm(c *token.Clause, rec *record.Record) string {
	first, last := rec.PromptEnd, max(rec.CoreEnd-1, rec.Disk)
	for first < rec.CoreStart && (rec.Tokens[first].Kind == token.Punctuation || rec.Tokens[first].Kind == token.Stacks) {
		first++
	}
	for last+1 < len(rec.Tokens) && rec.Tokens[last+1].Kind == token.Word && !rec.Tokens[last+1].FollowsSpace {
		last++
	}
	// Brackets are included in pairs.
	if last+1 < len(rec.Tokens) && rec.Tokens[last+1].IsPunctuation("])}") {
		if slices.ContainsFunc(rec.Tokens[first:last], func(t token.Token) bool { return t.IsPunctuation("[({") }) {
			last++
		} else if first > rec.PromptEnd && rec.Tokens[first-1].IsPunctuation("[({") {
			first, last = first-1, last+1
		}
	}
	tokens := rec.Tokens[first : last+1]
	text := c.GetText(tokens)
	start := int(slices.MinFunc(tokens, func(a, b token.Token) int { return int(a.Start - b.Start) }).Start)
	fields := slices.DeleteFunc(listFields(rec, start, func(int) bool { return true }), func(f fastpath.Field) bool { return f.End > len(text) })
	form := fastpath.Example{Text: text, Fields: fields}.FormatTemplate()
	return strings.Clone(strings.Join(strings.Fields(strings.ToValidUTF8(token.RemoveControls(form), "\ufffd")), " "))
}

var digitRun = regexp.MustCompile(`\d+`)

// addUnreadNumbers adds a step field for each number in the other cells of a table's row.
func addUnreadNumbers(fields []fastpath.Field, row string) []fastpath.Field {
	for _, bounds := range digitRun.FindAllStringIndex(row, -1) {
		if !slices.ContainsFunc(fields, func(f fastpath.Field) bool { return f.Start < bounds[1] && bounds[0] < f.End }) {
			fields = append(fields, fastpath.Field{Name: template.Step, Start: bounds[0], End: bounds[1]})
		}
	}
	slices.SortFunc(fields, func(a, b fastpath.Field) int { return a.Start - b.Start })
	return fields
}
