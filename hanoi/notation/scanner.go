package notation

import (
	"encoding/json/jsontext"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A scanner consumes the elements of a position from the start of its text.
type scanner struct {
	text   string
	labels []string // those that can be names without quotes
}

func isSeparator(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }

func isDelimiter(r rune) bool { return isSeparator(r) || strings.ContainsRune("[](){}:=", r) }

// findCloser returns the bracket that closes the first byte of text, or 0.
func findCloser(text string) byte {
	if text != "" {
		if i := strings.IndexByte("[({", text[0]); i >= 0 {
			return "])}"[i]
		}
	}
	return 0
}

// skipSeparators reports whether any text remains.
func (s *scanner) skipSeparators() bool {
	s.text = strings.TrimLeftFunc(s.text, isSeparator)
	return s.text != ""
}

// skipColon consumes a colon or an equals sign, and reports whether there is one.
func (s *scanner) skipColon() bool {
	rest := strings.TrimLeft(s.text, " \t\r\n")
	if rest == "" || rest[0] != ':' && rest[0] != '=' {
		return false
	}
	s.text = rest[1:]
	return true
}

// scanName consumes the longest label that a delimiter follows, or else a string in quotes, or else
// a word. The name is "" if there is none.
func (s *scanner) scanName() (name string, isQuoted bool) {
	size := 0
	for _, label := range s.labels {
		if len(label) > size && len(label) <= len(s.text) && strings.EqualFold(s.text[:len(label)], label) {
			if next, _ := utf8.DecodeRuneInString(s.text[len(label):]); len(label) == len(s.text) || isDelimiter(next) {
				size = len(label)
			}
		}
	}
	if size == 0 {
		if name, ok := s.scanString(); ok {
			return name, true
		}
		if size = strings.IndexFunc(s.text, isDelimiter); size < 0 {
			size = len(s.text)
		}
	}
	name, s.text = s.text[:size], s.text[size:]
	return name, false
}

// scanString consumes a JSON string, or the same in single quotes.
func (s *scanner) scanString() (string, bool) {
	if s.text == "" || s.text[0] != '"' && s.text[0] != '\'' {
		return "", false
	}
	for end := 1; end < len(s.text); end++ {
		switch s.text[end] {
		case '\\':
			end++
		case s.text[0]:
			quoted := s.text[:end+1]
			if s.text[0] == '\'' {
				quoted = `"` + strings.ReplaceAll(strings.ReplaceAll(quoted[1:end], `\'`, `'`), `"`, `\"`) + `"`
			}
			name, err := jsontext.AppendUnquote(nil, quoted)
			if err != nil {
				return "", false
			}
			s.text = s.text[end+1:]
			return string(name), true
		}
	}
	return "", false
}

// parseDisk parses the integer at the start of text, and returns its size or 0. It may end in ".0",
// as data frames write it.
func parseDisk(text string) (disk, size int) {
	const maxDigits = 9
	for ; size < len(text) && isDigit(text[size]); size++ {
		disk = disk*10 + int(text[size]-'0')
	}
	if size == 0 || size > maxDigits {
		return 0, 0
	}
	if rest := text[size:]; len(rest) > 1 && rest[0] == '.' && rest[1] == '0' {
		if rest = strings.TrimLeft(rest[1:], "0"); rest == "" || !isDigit(rest[0]) {
			size = len(text) - len(rest)
		}
	}
	return disk, size
}
