package check

import (
	"slices"
	"strings"
	"unicode"

	"example.com/towers/hanoi/check/internal/fastpath"
	"example.com/towers/hanoi/check/internal/grade"
	"example.com/towers/hanoi/check/internal/token"
	"example.com/towers/hanoi/internal/template"
)

// describeNotation sets what the report says about how the list is written. head is its first part.
func (l *list) describeNotation(s *candidate, head *grade.Part) {
	l.firstLine, l.firstDisk, l.hasPositions = head.Line(head.Start), head.FirstDisk, head.IsDerived(head.Start)
	l.pegNames, l.pegDescription = head.ListPegNames(), head.Naming.Description
	switch {
	case s.IsArray:
		l.section = NamedList
	case isInFence(head.Text.Source[:getMoveOffset(head, head.Start)]):
		l.section = FencedBlock
	case s.IsMarked:
		l.section = MarkedAnswer
	}
	if head.Clause(head.Move(head.Start)).IsInTable || s.IsArray && l.firstLine > s.Line {
		l.gradedLines++ // the header, or the array's name
	}
	for k := head.Start; k < head.End && l.form == "" && !l.hasPositions; k++ {
		if head.Templates.HasShape(head.Move(k).Shape, 1) || k+1 == head.End {
			l.form = formatForm(head, k)
		}
	}
}

// isInFence reports whether the end of text is in a Markdown code block.
func isInFence(text string) (isInside bool) {
	for line := range strings.Lines(text) {
		isInside = isInside != strings.HasPrefix(strings.TrimLeft(line, " \t"), "```")
	}
	return isInside
}

// listFields returns the fields of move k in source[start:end], in order, with offsets relative to start.
// isStep selects the other numbers, by their offsets, that are fields too. It returns nil if a field is outside.
func listFields(part *grade.Part, k, start, end int, isStep func(offset int) bool) (fields []fastpath.Field) {
	record, source := part.Move(k), part.Text.Source
	for name, i := range [...]int{template.None: -1, template.Disk: record.Disk(), template.From: record.Source(), template.To: record.Target()} {
		if i >= 0 {
			t := part.Tokens(record)[i]
			if int(t.Start) < start || t.End() > end {
				return nil
			}
			fields = append(fields, fastpath.Field{Name: template.Field(name), Start: int(t.Start) - start, End: t.End() - start})
		}
	}
	for offset := start; offset < end; offset++ {
		if source[offset]-'0' > 9 {
			continue
		}
		size := len(source[offset:end]) - len(strings.TrimLeft(source[offset:end], "0123456789"))
		number := fastpath.Field{Name: template.Step, Start: offset - start, End: offset - start + size}
		overlaps := func(f fastpath.Field) bool { return f.Start < number.End && number.Start < f.End }
		if isStep(offset) && !slices.ContainsFunc(fields, overlaps) {
			fields = append(fields, number)
		}
		offset += size
	}
	slices.SortFunc(fields, func(a, b fastpath.Field) int { return a.Start - b.Start })
	return fields
}

// formatForm returns the template of move k, which can be passed back as a pattern.
func formatForm(part *grade.Part, k int) string {
	const maxLeadTokens = 16
	record := part.Move(k)
	tokens := part.Tokens(record)
	first, last := record.First(), max(record.Last(), record.Disk())
	for first > max(record.First()-maxLeadTokens, 0) && tokens[first-1].Kind != token.Position && !tokens[first-1].IsMark("?") {
		first--
	}
	for tokens[first].IsPunctuation() && first < record.First() {
		first++
	}
	// Brackets are included in pairs.
	if token.At(tokens, last+1).IsMark("])}") {
		if token.HasMark(tokens[first:last], "[({") {
			last++
		} else if token.At(tokens, first-1).IsMark("[({") {
			first, last = first-1, last+1
		}
	}
	source, start, end := part.Text.Source, int(tokens[first].Start), tokens[last].End()
	// The step is no token, but a pattern without it might take it for a field.
	if clause := part.Clause(record); (clause.Step >= 0 || clause.IsInTable) && (k == 0 || part.Line(k-1) < part.Line(k)) {
		start = strings.LastIndexByte(source[:start], '\n') + 1
		start = min(len(source)-len(strings.TrimLeftFunc(source[start:], func(r rune) bool { return !token.IsWordCharacter(r) })), int(tokens[first].Start))
	}
	fields := listFields(part, k, start, end, func(int) bool { return true })
	form := fastpath.Example{Text: source[start:end], Fields: fields}.FormatTemplate()
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(form, "\ufffd"), isSeparator), " ")
}
