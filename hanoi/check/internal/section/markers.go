package section

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/towers/hanoi/check/internal/token"
)

const boxOpener, arrayName, answerWord = `\boxed{`, "moves", "answer"

// Thinking is between tags such as <think> and </think>, or [think] and [/think].
var thinkingTags = [...]string{"thinking", "think", "reasoning", "scratchpad"}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

// findAll yields the offset of each occurrence of c. A marker is found fastest by its rarest byte.
func findAll(text string, c byte) iter.Seq[int] {
	return func(yield func(int) bool) {
		for offset := 0; ; offset++ {
			i := strings.IndexByte(text[offset:], c)
			if offset += i; i < 0 || !yield(offset) {
				return
			}
		}
	}
}

// parseTag returns the text after the bracket at the start of text and any slash, and whether it has a slash.
func parseTag(text string) (rest string, isClosing bool) { return strings.CutPrefix(text[1:], "/") }

// findThinkingTags returns the offset after the last closing tag, or 0, and that of the first opening tag
// after it, or -1.
func findThinkingTags(text string) (thinkingEnd, thinkingStart int) {
	var starts []int
	for _, bracket := range []byte("<[") {
		for start := range findAll(text, bracket) {
			rest, isClosing := parseTag(text[start:])
			if rest == "" || rest[0] < 'A' { // as in an array
				continue
			}
			for _, name := range thinkingTags {
				switch {
				case !hasPrefixFold(rest, name) || len(rest) == len(name) || rest[len(name)] != '>' && rest[len(name)] != ']':
				case isClosing:
					thinkingEnd = max(thinkingEnd, len(text)-len(rest)+len(name)+1)
				default:
					starts = append(starts, start)
				}
			}
		}
	}
	if starts = slices.DeleteFunc(starts, func(start int) bool { return start < thinkingEnd }); len(starts) == 0 {
		return thinkingEnd, -1
	}
	return thinkingEnd, slices.Min(starts)
}

// An answer is the text after an <answer> tag. isContinued means that the tag is in an earlier chunk.
type answer struct {
	start, end           int
	isFound, isContinued bool
}

// findAnswers returns the last answer in text[start:] that is closed, and the one that is open at its end.
func findAnswers(text string, start int, isOpen bool) (closed, open answer) {
	const name = answerWord + ">"
	open = answer{start, len(text), isOpen, true}
	for offset := range findAll(text[start:], '<') {
		switch rest, isClosing := parseTag(text[start+offset:]); {
		case !hasPrefixFold(rest, name):
		case !isClosing:
			open = answer{len(text) - len(rest) + len(name), len(text), true, false}
		case open.isFound:
			closed, open.isFound = open, false
			closed.end = start + offset
		}
	}
	return closed, open
}

func isNonWord(r rune) bool { return !token.IsWordCharacter(r) }

func endsInWord(text string) bool {
	r, _ := utf8.DecodeLastRuneInString(text)
	return token.IsWordCharacter(r)
}

// findLastHeading returns the offset after the last "final answer", "answer:", or "answer" that is alone
// on its line, or -1.
func findLastHeading(text string) int {
	const final = "final "
	last := -1
	for _, w := range []byte("wW") {
		for offset := range findAll(text, w) {
			start := offset - len("ans")
			if start < 0 || !hasPrefixFold(text[start:], answerWord) {
				continue
			}
			if end := start + len(answerWord); start >= len(final) && hasPrefixFold(text[start-len(final):], final) {
				last = max(last, end)
			} else if size := measureHeading(text[:start], text[end:]); size >= 0 {
				last = max(last, end+size)
			}
		}
	}
	return last
}

// measureHeading returns how much of the text after the word "answer" belongs to its heading, or -1 if
// the word is no heading.
func measureHeading(before, after string) int {
	const maxRunesBeforeColon = 3
	leading := before[len(strings.TrimRightFunc(before, isNonWord)):]
	trailing := after[:len(after)-len(strings.TrimLeftFunc(after, isNonWord))]
	// A heading that is alone takes the following lines of punctuation too.
	aloneSize := strings.LastIndexByte(trailing, '\n')
	if trailing == after {
		aloneSize = len(after)
	}
	if startsLine := leading == before || strings.Contains(leading, "\n"); !startsLine {
		aloneSize = -1
	}
	isDecorated := leading != "" && (leading == before || strings.Contains(leading[:len(leading)-1], "\n"))
	if endsInWord(before) || isDecorated && aloneSize >= 0 {
		return aloneSize
	}
	size, runeCount := aloneSize, 0
	for i, r := range trailing {
		if runeCount > maxRunesBeforeColon {
			break
		}
		if runeCount++; r == ':' {
			size = i + len(":")
		}
	}
	return size
}

// findLastBox returns the offset after the last \boxed{, or -1.
func findLastBox(text string) int {
	last := -1
	for offset := range findAll(text, boxOpener[0]) {
		if strings.HasPrefix(text[offset:], boxOpener) {
			last = offset + len(boxOpener)
		}
	}
	return last
}

// findLastArray returns the offset after the bracket of the last "moves = [" that a move follows, or -1.
func findLastArray(text string) int {
	const maxLookaheadBytes = 4 << 10
	offset, commentEnd := -1, 0
	for sign := range findAll(text, '=') {
		before, hasName := strings.CutSuffix(strings.TrimRightFunc(text[:sign], unicode.IsSpace), arrayName)
		rest, hasBracket := strings.CutPrefix(trimSpace(text[sign+1:]), "[")
		// A name within the comments of an array that has no element starts none either.
		if !hasName || !hasBracket || endsInWord(before) || sign < commentEnd && strings.HasPrefix(trimSpace(rest), "#") {
			continue
		}
		lookahead := rest[:min(len(rest), maxLookaheadBytes)]
		if isFound, size := findElement(lookahead); isFound {
			offset = len(text) - len(rest)
		} else {
			commentEnd = len(text) - len(rest) + size
		}
	}
	return offset
}

func trimSpace(text string) string { return strings.TrimLeftFunc(text, unicode.IsSpace) }

// findElement reports whether an element follows after any comments or within them, and how many bytes
// precede it. An empty list, or a legend such as "[disk, from, to]", has none.
func findElement(text string) (isFound bool, offset int) {
	rest := trimSpace(text)
	for ; strings.HasPrefix(rest, "#"); rest = trimSpace(rest) {
		for ; rest != "" && rest[0] != '\n'; rest = rest[1:] {
			if isElement(rest) {
				return true, len(text) - len(rest)
			}
		}
	}
	return isElement(rest), len(text) - len(rest)
}

// isElement reports whether text starts with a bracket and a value of one character.
func isElement(text string) bool {
	if text == "" || text[0] != '[' && text[0] != '(' {
		return false
	}
	if text = trimSpace(text[1:]); text != "" && (text[0] == '"' || text[0] == '\'') {
		text = text[1:]
	}
	value, size := utf8.DecodeRuneInString(text)
	next, nextSize := utf8.DecodeRuneInString(text[size:])
	return token.IsWordCharacter(value) && nextSize > 0 && isNonWord(next)
}
