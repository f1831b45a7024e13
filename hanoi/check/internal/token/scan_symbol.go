package token

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// scanOther scans the token that starts with anything but an ASCII letter or digit.
func (s *scanner) scanOther(start int) int {
	r, size := utf8.DecodeRuneInString(s.line[start:])
	end := start + size
	switch r {
	case '-', '=', '–', '—':
		return s.scanDash(r, start, end)
	case '→', '⟶', '⇒', '➔', '➡', '➜', '↦':
		return s.emit(arrow, start, end)
	case '←', '⟵':
		return s.emit(leftArrow, start, end)
	case '…', '⋮':
		return s.emit(newToken(Ellipsis, 0, 0), start, end)
	case '*', '_', '`', '\'', '"', '“', '”', '‘', '’', '$', '\ufe0f': // emphasis, quotes and mathematics
		return end
	case '\\':
		return s.scanCommand(start)
	case '<':
		return s.scanAngleBracket(start)
	case '.':
		if dotsEnd := s.skipBytes(start, func(c byte) bool { return c == '.' }); dotsEnd-start >= len("...") {
			return s.emit(newToken(Ellipsis, 0, 0), start, dotsEnd)
		}
	case '\t':
		if s.isTSV && start > 0 && end < len(s.line) && !isSpace(getLastRune(s.line[:start])) && !isSpace(getFirstRune(s.line[end:])) {
			return s.emit(Token{Code: '|'}, start, end)
		}
	}
	switch {
	case isSpace(r):
		return end
	case r < utf8.RuneSelf:
	case unicode.IsDigit(r):
		return s.scanNumber(start, start)
	case isUnspaced(r):
		return s.emitWord(start, end)
	case isWordLetter(r):
		return s.scanWord(start)
	}
	return s.emit(Token{Code: r}, start, end)
}

var arrow, leftArrow = Token{attributes: attributes{Kind: Arrow, meaning: To}}, Token{attributes: attributes{Kind: LeftArrow, meaning: From}}

// scanDash scans an arrow such as "-->", a negative number, or else the dash r at line[start:end].
func (s *scanner) scanDash(r rune, start, end int) int {
	if start >= s.dashesEnd {
		s.dashesEnd = len(s.line) - len(strings.TrimLeftFunc(s.line[start:], isDash))
		if s.getByte(s.dashesEnd) == '>' {
			return s.emit(arrow, start, s.skipBytes(s.dashesEnd, func(c byte) bool { return c == '>' }))
		}
	}
	previous := getLastRune(s.line[:start])
	isHyphen := IsWordCharacter(previous) || previous == ')' || previous == ']' || previous == '-'
	if r == '-' && !isHyphen && startsWithDigit(s.line[end:]) {
		return s.scanNumber(start, end)
	}
	return s.emit(Token{Code: r}, start, end)
}

// scanAngleBracket scans an arrow such as "<--", skips an HTML tag, or else scans the bracket.
func (s *scanner) scanAngleBracket(start int) int {
	if end := s.skipBytes(start+1, func(c byte) bool { return c == '-' || c == '=' }); end > start+1 && s.getByte(end) != '>' {
		return s.emit(leftArrow, start, end)
	}
	const minNameBytes = 2
	if size := measureTag(s.line[start:], minNameBytes); size > 0 {
		return start + size
	}
	return s.emit(Token{Code: '<'}, start, start+1)
}

// measureTag returns the size of the tag such as "<li>" or "</li>" at the start of text, or 0.
func measureTag(text string, minNameBytes int) int {
	name, isTag := strings.CutPrefix(text, "<")
	name = strings.TrimPrefix(name, "/")
	rest := strings.TrimLeftFunc(name, func(r rune) bool { return 'a' <= r && r <= 'z' })
	if !isTag || len(name)-len(rest) < minNameBytes || !strings.HasPrefix(rest, ">") {
		return 0
	}
	return len(text) - len(rest) + len(">")
}

// scanCommand scans a LaTeX arrow, and skips any other command or delimiter.
func (s *scanner) scanCommand(start int) int {
	if end := s.skipBytes(start+1, isLatin); !IsWordCharacter(getFirstRune(s.line[end:])) {
		switch name := s.line[start+1 : end]; name {
		case "to":
			return s.emit(arrow, start, end)
		case "gets", "leftarrow":
			return s.emit(leftArrow, start, end)
		default:
			if name = strings.TrimPrefix(strings.TrimPrefix(name, "x"), "long"); name == "rightarrow" || name == "Rightarrow" {
				return s.emit(arrow, start, end)
			}
		}
	}
	if strings.IndexByte("[]()", s.getByte(start+1)) >= 0 {
		return start + len(`\[`)
	}
	return s.skipBytes(start+1, isLower)
}
