package token

import (
	"slices"
	"strings"
)

// A table has a header that gives its columns their roles. Under
//
//	to;step;from;disk
//
// the row "C;1;A;1" has the tokens of "disk 1 from A to C". The header accounts for other columns.
type table struct {
	columns   []Role
	delimiter byte // ' ' for white space
}

type cell struct{ start, end int }

// splitRow splits line at the first delimiter that it has outside quotes.
func splitRow(line string) (cells []cell, delimiter byte) {
	line = strings.TrimRight(line, "\r\n")
	for _, delimiter = range []byte("|\t;, ") {
		if strings.IndexByte(line, delimiter) < 0 {
			continue
		}
		cells = make([]cell, 0, 8)
		start, isQuoted := 0, false
		for i := 0; i <= len(line); i++ {
			switch {
			case byteAt(line, i) == '"':
				isQuoted = !isQuoted
			case i == len(line) || !isQuoted && line[i] == delimiter:
				if delimiter != ' ' || i > start {
					cells = append(cells, cell{start, i})
				}
				start = i + 1
			}
		}
		if len(cells) > 1 {
			break
		}
	}
	return cells, delimiter
}

// parseColumnName returns the role of a name of one or two words, such as "from_peg". isPegName is
// true if the name could also be a peg, as "source" can.
func parseColumnName(name string) (role Role, isPegName bool) {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return strings.ContainsRune(" \t\"*_#", r) })
	if len(words) > 2 || slices.ContainsFunc(words, func(word string) bool { return len(word) < 2 || !isLetter(word[len(word)-1]) }) {
		return NoRole, false
	}
	for _, word := range words {
		if meaning, name := lookUpWord([]byte(word)); meaning >= FromWord && meaning <= StepWord {
			return From + Role(meaning-FromWord), name != 0
		}
	}
	return NoRole, false
}

// parseHeader starts a table if line names one source and one target column.
func (t *Tokenizer) parseHeader(line string) bool {
	if !mayBeHeader(line) {
		return false
	}
	cells, delimiter := splitRow(line)
	var columns []Role
	var counts [Step + 1]int
	hasPegName := false
	for _, c := range cells {
		role, isPegName := parseColumnName(line[c.start:c.end])
		columns, hasPegName = append(columns, role), hasPegName || isPegName || t.spellings != nil && t.findPeg(line[c.start:c.end]) != NoPeg
		counts[role]++
	}
	// "source,target" alone may be a move.
	if counts[From] != 1 || counts[To] != 1 || delimiter == ' ' && counts[NoRole] > 0 || hasPegName && counts[Disk]+counts[Step] == 0 {
		return false
	}
	t.table = &table{columns, delimiter}
	return true
}

// mayBeHeader quickly rejects lines without words, and sentences with numbers.
func mayBeHeader(line string) bool {
	var hasWord, hasDigit, hasDelimiter bool
	for i := range len(line) {
		c := line[i]
		hasWord = hasWord || isLetter(c) && isLetter(byteAt(line, i+1))
		hasDigit = hasDigit || isDigit(c)
		hasDelimiter = hasDelimiter || c == ',' || c == ';' || c == '|' || c == '\t'
		if c == '{' || c == '>' {
			return false
		}
	}
	return hasWord && (hasDelimiter || !hasDigit)
}

var rowLabels = []struct {
	role    Role
	meaning Meaning
}{{Disk, DiskWord}, {From, FromWord}, {To, ToWord}}

// scanRow tokenizes line if it is a row of the current table. Any other line ends the table.
func (t *Tokenizer) scanRow(line string) bool {
	if t.table == nil || t.IsMidLine {
		return false
	}
	cells, delimiter := splitRow(line)
	columns := t.table.columns
	if delimiter != t.table.delimiter || len(cells) <= max(slices.Index(columns, From), slices.Index(columns, To)) {
		t.table = nil
		return false
	}
	if strings.Trim(line, "|\t;,\" -:=\r\n") == "" {
		return true // the rule under the header, or an empty row
	}
	text := t.text
	for _, label := range rowLabels {
		if i := slices.Index(columns, label.role); i >= 0 {
			c := cells[min(i, len(cells)-1)]
			if i >= len(cells) {
				c.start = c.end
			}
			t.followsSpace = true
			t.addToken(Word, 1<<29|uint32(label.role), c.start, 0, 0).Meaning = label.meaning
			t.text, t.role, t.followsSpace, t.splitsPairs = text[:c.end], label.role, true, false
			for offset := c.start; offset < c.end; {
				offset += t.scanToken(offset)
			}
		}
	}
	t.text = text
	return true
}

// IsInTable reports whether a header is in force.
func (s State) IsInTable() bool { return s.table != nil }
