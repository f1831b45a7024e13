package token

import (
	"iter"
	"slices"
	"strings"
)

// A table is the header in force. Its roles are nil outside a table.
type table struct {
	roles     []Keyword // of each column
	separator int32
}

// Roles of a header's cell besides None, From, To, Disk and Step.
const (
	stackColumn = Ordinal + 1 + iota // it names a peg, so the column has that peg's disks
	valueColumn                      // it has a value, so the line is no header
)

// A tableChange records the table that was in force before a line.
type tableChange struct {
	line     int32
	previous table
}

func (t *Tokenizer) setTable(next table, line int32) {
	// Alternating headers must not take memory without bound. Only the latest changes are needed.
	const maxChanges = 1 << 12
	if len(t.tables) == maxChanges {
		t.tables = slices.Delete(t.tables, 0, maxChanges/2)
	}
	t.tables = append(t.tables, tableChange{line, t.layout.table})
	t.layout.table = next
}

// hasTSVHeader reports whether a line is names between tabs, among them "from" and "to".
func hasTSVHeader(text string) bool {
	if !strings.Contains(text, "\t") {
		return false
	}
	isOther := func(r rune) bool { return r > 'z' || !isLatin(byte(r)) && r != '_' && r != '\t' }
	for line := range strings.Lines(text) {
		if line, _ = cutLine(line); strings.Contains(line, "\t") && !strings.ContainsFunc(line, isOther) {
			if names := strings.Split(strings.ToLower(line), "\t"); slices.Contains(names, "from") && slices.Contains(names, "to") {
				return true
			}
		}
	}
	return false
}

// labelColumns rewrites the latest line, whose tokens begin at start. A header is removed, and each
// cell of a row gets the keyword of its column.
func (t *Tokenizer) labelColumns(start int, line int32) {
	s, current := &t.scanner, t.layout.table
	tokens := s.tokens[start:]
	if current.roles == nil {
		i := slices.IndexFunc(tokens, func(t Token) bool { return t.IsMark("|,;") })
		if i < 0 {
			return
		}
		current.separator = tokens[i].Code
	}
	if roles := t.parseHeader(tokens, current.separator); roles != nil {
		t.setTable(table{roles, current.separator}, line)
		s.tokens = s.tokens[:start]
		return
	}
	switch {
	case current.roles == nil || len(tokens) == 0:
	case !slices.ContainsFunc(tokens, func(t Token) bool { return t.Key() == Key(current.separator) }):
		t.setTable(table{}, line)
	case slices.ContainsFunc(tokens, Token.IsValue):
		t.scratch = append(t.scratch[:0], tokens...)
		s.tokens = current.appendRow(s.tokens[:start], t.scratch)
	}
}

func splitCells(tokens []Token, separator int32) iter.Seq[[]Token] {
	return func(yield func([]Token) bool) {
		start := 0
		for i := 0; i <= len(tokens); i++ {
			if i == len(tokens) || tokens[i].Key() == Key(separator) {
				if !yield(tokens[start:i]) {
					return
				}
				start = i + 1
			}
		}
	}
}

// parseHeader returns the role of each column, or nil if tokens are no header.
func (t *Tokenizer) parseHeader(tokens []Token, separator int32) []Keyword {
	const maxColumns = 1 << 10
	roles := make([]Keyword, 0, 16)
	var counts [valueColumn]int
	hasStackBeforeTarget := false
	for cell := range splitCells(tokens, separator) {
		role := t.parseHeaderCell(cell)
		if role == valueColumn || len(roles) == maxColumns {
			return nil
		}
		hasStackBeforeTarget = hasStackBeforeTarget || role == stackColumn && counts[To] == 0
		counts[role]++
		roles = append(roles, role)
	}
	hasPegs := counts[From] == 1 && counts[To] == 1 && !hasStackBeforeTarget
	isMarkdown := separator == '|' && counts[Disk]+counts[Step] > 0
	if !hasPegs && !isMarkdown {
		return nil
	}
	if isLegend := separator == ',' && HasMark(tokens, "([:"); isLegend { // such as "[disk, from, to]"
		return nil
	}
	return slices.Clone(roles)
}

func (t *Tokenizer) parseHeaderCell(cell []Token) Keyword {
	const maxCellTokens = 3
	if len(cell) > maxCellTokens {
		return None
	}
	if slices.ContainsFunc(cell, func(t Token) bool { return t.Kind == Number || t.Kind == Letter }) {
		if len(cell) == 1 && cell[0].Kind == Letter || len(cell) == 2 && t.getHeaderKeyword(cell[0]) == Peg {
			return stackColumn
		}
		return valueColumn
	}
	for _, token := range cell {
		if keyword := t.getHeaderKeyword(token); keyword == From || keyword == To || keyword == Disk || keyword == Step {
			return keyword
		}
	}
	return None
}

// getHeaderKeyword also knows "#", and labels such as "source" that are keywords too.
func (t *Tokenizer) getHeaderKeyword(token Token) Keyword {
	switch {
	case token.Kind == Word:
		return token.Keyword()
	case token.Kind == Label:
		return t.scanner.vocabulary.find(hashWord(t.Source[token.Start:token.End()])).keyword
	case token.IsMark("#"):
		return Step
	}
	return None
}

// appendRow appends the cells of row that may matter, with their labels.
func (t table) appendRow(dst, row []Token) []Token {
	hasTarget, column, offset := slices.Contains(t.roles, To), 0, row[0].Start
	for cell := range splitCells(row, t.separator) {
		role, end := None, offset
		if column < len(t.roles) {
			role = t.roles[column]
		}
		if len(cell) > 0 {
			offset, end = cell[0].Start, int32(cell[len(cell)-1].End())
		}
		hasText := slices.ContainsFunc(cell, func(t Token) bool { return t.Kind != Number && t.Kind != Mark })
		switch {
		case role == stackColumn && !hasTarget:
			dst = append(dst, newMark('[', offset))
			dst = append(dst, slices.DeleteFunc(cell, func(t Token) bool { return t.Kind != Number })...)
			dst = append(dst, newMark(']', end))
		case role == From || role == To || role == Disk:
			dst = append(append(append(dst, newRoleWord(role, offset)), cell...), newMark('|', end))
		case role != stackColumn && hasText || role == None && !hasTarget:
			dst = append(append(dst, cell...), newMark('|', end))
		}
		column, offset = column+1, end
	}
	return dst
}
