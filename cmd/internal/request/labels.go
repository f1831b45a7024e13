package request

import (
	"encoding/csv"
	"strings"
)

// SplitLabels parses the field Labels of a [PuzzleSpec].
func SplitLabels(row string) (labels []string, err error) {
	if row == "" {
		return nil, nil
	}
	// The CSV reader converts CRLF to LF even between quotes. A NUL, which no label may contain,
	// separates the two there.
	const escapedCRLF = "\r\x00\n"
	pieces := strings.Split(row, `"`)
	for i := 1; i < len(pieces); i += 2 {
		pieces[i] = strings.ReplaceAll(pieces[i], "\r\n", escapedCRLF)
	}
	reader := csv.NewReader(strings.NewReader(strings.Join(pieces, `"`)))
	reader.LazyQuotes = true
	reader.TrimLeadingSpace = true
	reader.FieldsPerRecord = -1
	rows, err := reader.ReadAll()
	for _, row := range rows {
		for _, label := range row {
			labels = append(labels, strings.ReplaceAll(label, escapedCRLF, "\r\n"))
		}
	}
	return labels, err
}

// JoinLabels is the inverse of [SplitLabels].
func JoinLabels(labels []string) string {
	quoted := make([]string, len(labels))
	for i, label := range labels {
		quoted[i] = `"` + strings.ReplaceAll(label, `"`, `""`) + `"`
	}
	return strings.Join(quoted, ",")
}
