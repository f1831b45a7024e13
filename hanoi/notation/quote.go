package notation

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Labels are quoted here, and not by encoding/json and encoding/csv, for two reasons. Stored output
// must keep its bytes whatever defaults those packages adopt, and initializing them would slow down
// the start of every program that prints moves. Tests compare the results with both packages.

// quoteJSON returns a label as a JSON string. checkPrintable has excluded other control characters.
func quoteJSON(label string) string {
	const special, escaped = "\"\\\t\n\r", `"\tnr`
	quoted := []byte{'"'}
	for _, r := range label {
		switch i := strings.IndexRune(special, r); {
		case i >= 0:
			quoted = append(quoted, '\\', escaped[i])
		case strings.ContainsRune("<>&\u2028\u2029", r):
			quoted = append(append(quoted, `\u`...), strconv.FormatInt(0x10000|int64(r), 16)[1:]...)
		default:
			quoted = utf8.AppendRune(quoted, r)
		}
	}
	return string(append(quoted, '"'))
}

// quoteCell returns a label as a cell of a table with the given delimiter.
func quoteCell(label, delimiter string) string {
	label = escapeFormula(label)
	first, _ := utf8.DecodeRuneInString(label)
	const postgresEndMarker = `\.`
	if !strings.ContainsAny(label, delimiter+"\"\r\n") && !unicode.IsSpace(first) && label != postgresEndMarker {
		return label
	}
	return `"` + strings.ReplaceAll(label, `"`, `""`) + `"`
}

// escapeFormula returns a label with a leading apostrophe if a spreadsheet would evaluate it as a
// formula. Stored output depends on this rule.
func escapeFormula(cell string) string {
	if len(cell) < 2 || !strings.ContainsAny(cell[:1], "=+-@\t\r") {
		return cell
	}
	if _, err := strconv.ParseFloat(cell, 64); err == nil {
		return cell
	}
	return "'" + cell
}
