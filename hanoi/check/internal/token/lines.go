package token

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// scanLines makes a clause of each line.
func (t *Tokenizer) scanLines(isSectionStart bool) {
	source, s := t.Source, &t.scanner
	hasComments := strings.Contains(source, "#") || strings.Contains(source, "//")
	for offset, number := 0, int32(0); offset <= len(source); {
		clause := Clause{Start: int32(len(s.tokens)), Line: number, Step: NoStep, IsInTable: t.layout.table.roles != nil}
		start, end := offset, 0
		for range countElementLines(source[offset:], s.JoinsOuterElements) {
			line, next := cutLine(source[offset:])
			if hasComments {
				line = trimComment(line)
			}
			if number == 0 && isSectionStart && next <= len(source) && isJudgeHeader(line, s.DiskCount) {
				line = ""
			}
			tokenCount := len(s.tokens)
			s.scanLine(line, offset)
			if slices.ContainsFunc(s.tokens[tokenCount:], func(t Token) bool { return !t.IsMark(",;[]{}") }) {
				clause.LineCount++
			}
			end, offset, number = offset+len(line), offset+next, number+1
		}
		line := strings.TrimLeftFunc(source[start:end], isSpace)
		clause.IsBlank, clause.IsHeading = isBlankLine(line), looksLikeHeading(line)
		if startsWithBullet(line) {
			clause.Step = Bullet
		}
		t.bracketStacks(source[start:end], int(clause.Start))
		if s.Pattern == nil {
			t.labelColumns(int(clause.Start), clause.Line)
		}
		clause.End = int32(len(s.tokens))
		t.Clauses = append(t.Clauses, clause)
	}
}

// cutLine returns the first line without its ending, and the offset of the next line. After the last
// line, that offset is past the end of text.
func cutLine(text string) (line string, next int) {
	end := strings.IndexByte(text, '\n')
	if end < 0 {
		end = len(text)
	}
	return strings.TrimSuffix(text[:end], "\r"), end + 1
}

// trimComment removes a comment that follows an element of an array.
func trimComment(line string) string {
	for i := range len(line) {
		if line[i] == '#' || strings.HasPrefix(line[i:], "//") {
			if code := strings.TrimRight(line[:i], " \t"); code != "" && strings.IndexByte("],)", code[len(code)-1]) >= 0 {
				return code
			}
		}
	}
	return line
}

// isJudgeHeader reports whether line is the disk count and the move count, as online judges ask
// for. Below three disks it could be a move.
func isJudgeHeader(line string, diskCount int) bool {
	return diskCount > 2 && startsWithDigit(line) && line == fmt.Sprint(diskCount, uint64(math.MaxUint64)>>(64-min(diskCount, 64)))
}

// countElementLines returns the number of lines of the indented JSON element at the start of text,
// or 1 if there is none. With includesOuter, the element need not be indented itself.
func countElementLines(text string, includesOuter bool) int {
	const maxInnerLines = 60
	if text == "" || text[0] != ' ' && text[0] != '\t' && !includesOuter {
		return 1
	}
	line, next := cutLine(text)
	opener := strings.TrimLeft(line, " \t")
	if opener != "[" && opener != "{" {
		return 1
	}
	indent := strings.TrimSuffix(line, opener)
	for innerCount := 0; innerCount <= maxInnerLines && next < len(text); innerCount++ {
		text = text[next:]
		rest, isIndented := strings.CutPrefix(text, indent)
		switch {
		case !isIndented || rest == "":
			return 1
		case innerCount > 0 && (rest[0] == ']' || rest[0] == '}'):
			return innerCount + 2
		case rest[0] != ' ' && rest[0] != '\t':
			return 1
		}
		_, next = cutLine(text)
	}
	return 1
}

// The next three functions take a line without its indentation.

func isBlankLine(line string) bool {
	const minTagNameBytes = 3
	if line == "" || line[0] != '<' {
		return line == "" || strings.HasPrefix(line, "```")
	}
	return strings.TrimLeftFunc(line[measureTag(line, minTagNameBytes):], isSpace) == ""
}

// looksLikeHeading reports whether line is a Markdown heading or a comment, is all bold, or ends in a colon.
func looksLikeHeading(line string) bool {
	switch getFirstRune(line) {
	case '#':
		if strings.HasPrefix(strings.TrimLeft(line, "#"), " ") {
			return true
		}
	case '/':
		if strings.HasPrefix(line, "//") {
			return true
		}
	case '*':
		bold, isOpened := strings.CutPrefix(line, "**")
		bold, isClosed := strings.CutSuffix(strings.TrimRightFunc(bold, isSpace), "**")
		if isOpened && isClosed && !strings.Contains(bold, "*") {
			return true
		}
	}
	punctuation := line[len(strings.TrimRightFunc(line, isNonWord)):]
	return punctuation != "" && strings.ContainsAny(punctuation, ":：")
}

func startsWithBullet(line string) bool {
	return strings.HasPrefix(line, "- ") || strings.HasPrefix(line, "* ") || strings.HasPrefix(line, "+ ") || strings.HasPrefix(line, "• ")
}

// HasLetterPairs reports whether a line of text has only words of two ASCII letters, such as "AC, AB".
func HasLetterPairs(text string) bool {
	for line := range strings.Lines(text) {
		if len(line) > 2 && isLatin(line[0]) && isLatin(line[1]) && isLatin(line[2]) { // the usual case
			continue
		}
		isPairs := false
		for word := range strings.FieldsFuncSeq(line, isNonWord) {
			if isPairs = len(word) == 2 && isLatin(word[0]) && isLatin(word[1]); !isPairs {
				break
			}
		}
		if isPairs {
			return true
		}
	}
	return false
}
