package token

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A scanner splits lines into tokens.
type scanner struct {
	*Config
	vocabulary *vocabulary
	tokens     []Token
	// isTSV makes a tab between two cells the mark "|".
	isTSV        bool
	pegNameCount int
	hasZero      bool

	line       string
	lineOffset int
	// dashesEnd is the end of the latest run of dashes that is no arrow, so that it is scanned once.
	dashesEnd int
}

// scanLine appends the tokens of a line that starts at the given offset.
func (s *scanner) scanLine(line string, offset int) {
	s.line, s.lineOffset, s.dashesEnd = line, offset, 0
	for i := 0; i < len(line); {
		if s.labels != nil {
			if end := s.scanLabel(i); end > i {
				i = end
				continue
			}
		}
		switch c := line[i]; {
		case c == ' ':
			i++
		case isLatin(c):
			i = s.scanLatin(i)
		case isDigit(c):
			i = s.scanNumber(i, i)
		case c == ',' || c == '[' || c == ']': // the most frequent marks
			i = s.emit(Token{Code: int32(c)}, i, i+1)
		default:
			i = s.scanOther(i)
		}
	}
}

// emit appends the token line[start:end], and returns end.
func (s *scanner) emit(t Token, start, end int) int {
	t.Start, t.Size = int32(s.lineOffset+start), uint8(min(end-start, math.MaxUint8))
	s.tokens = append(s.tokens, t)
	return end
}

// getByte returns line[i], or 0 if i is out of range.
func (s *scanner) getByte(i int) byte {
	if uint(i) < uint(len(s.line)) {
		return s.line[i]
	}
	return 0
}

// skipBytes returns the end of the run of bytes from i on that satisfy the predicate.
func (s *scanner) skipBytes(i int, predicate func(byte) bool) int {
	for i < len(s.line) && predicate(s.line[i]) {
		i++
	}
	return i
}

// scanLabel scans the longest label that touches no Latin letter. It returns start if there is none.
func (s *scanner) scanLabel(start int) int {
	if isLatin(s.getByte(start - 1)) {
		return start
	}
	c := s.line[start]
	for _, label := range s.labels {
		if c < utf8.RuneSelf && c|caseBit != label.Text[0]|caseBit {
			continue
		}
		if size, isFound := matchLowerCase(s.line[start:], label.Text); isFound && !isLatin(s.getByte(start+size)) {
			return s.emit(newToken(Label, int32(label.Peg), 0), start, start+size)
		}
	}
	return start
}

// matchLowerCase returns the size of the prefix of text whose lower case is expected.
func matchLowerCase(text, expected string) (size int, isFound bool) {
	for _, e := range expected {
		r, runeSize := utf8.DecodeRuneInString(text[size:])
		if runeSize == 0 || unicode.ToLower(r) != e {
			return 0, false
		}
		size += runeSize
	}
	return size, true
}

// scanLatin scans a letter or a word that starts with an ASCII letter.
func (s *scanner) scanLatin(start int) int {
	c, rest := s.line[start], s.line[start+1:]
	switch {
	case len(rest) > 1 && isLower(rest[0]) && isLower(c) && !s.SplitsPairs: // the usual case
	case !startsWithLatin(rest) || isUpper(c) && startsGluedWord(rest):
		return s.emitLetter(start)
	case s.SplitsPairs && s.isLetterPair(start):
		return s.emitLetter(s.emitLetter(start))
	case isUpper(c) && isUpper(rest[0]):
		end := s.skipBytes(start, isUpper)
		if isLower(s.getByte(end)) { // the last capital starts the next word
			end--
		}
		return s.emitWord(start, end)
	}
	return s.scanWord(start)
}

func startsWithLatin(text string) bool {
	if text == "" || text[0] < utf8.RuneSelf {
		return text != "" && isLatin(text[0])
	}
	r, _ := utf8.DecodeRuneInString(text)
	return 'À' <= r && r <= 'ɏ' || 'Ḁ' <= r && r <= 'ỿ'
}

// startsGluedWord reports whether text, which follows a capital, is a word of its own, as in "AtoC"
// and "CMove".
func startsGluedWord(text string) bool {
	if rest, isTo := strings.CutPrefix(strings.TrimPrefix(text, "on"), "to"); isTo {
		return rest == "" || !isLower(rest[0])
	}
	return len(text) > 2 && isUpper(text[0]) && isLower(text[1]) && isLower(text[2])
}

// isLetterPair reports whether two letters stand between spaces, commas or the ends of the line.
func (s *scanner) isLetterPair(start int) bool {
	isDelimiter := func(c byte) bool { return c == 0 || c == ' ' || c == ',' }
	return isLatin(s.getByte(start+1)) && isDelimiter(s.getByte(start-1)) && isDelimiter(s.getByte(start+2))
}

func (s *scanner) emitLetter(start int) int {
	return s.emit(newLetter(s.line[start]), start, start+1)
}

func newLetter(c byte) Token {
	if isLower(c) {
		return newToken(Letter, int32(c-'a'), isLowerCase)
	}
	return newToken(Letter, int32(c-'A'), 0)
}

// scanWord scans a letter of any script, and the letters after it up to an ASCII capital.
func (s *scanner) scanWord(start int) int {
	_, size := utf8.DecodeRuneInString(s.line[start:])
	end := s.skipBytes(start+size, isLower)
	for end < len(s.line) && s.line[end] >= utf8.RuneSelf {
		r, size := utf8.DecodeRuneInString(s.line[end:])
		if !isWordLetter(r) || isUnspaced(r) {
			break
		}
		end = s.skipBytes(end+size, isLower)
	}
	return s.emitWord(start, end)
}

func (s *scanner) emitWord(start, end int) int {
	// This loop is hashWord for ASCII, which is several times as fast.
	hash, anyBits, allBits := uint32(hashBasis), byte(0), byte(0xff)
	for _, c := range []byte(s.line[start:end]) {
		hash, anyBits, allBits = (hash^uint32(c|caseBit))*hashPrime, anyBits|c, allBits&c
	}
	t := newToken(Word, int32(hash)|math.MinInt32, isASCII)
	if anyBits >= utf8.RuneSelf {
		t.Code, t.flags = hashWord(s.line[start:end]), 0
	} else if allBits&caseBit != 0 {
		t.flags |= isLowerCase
	}
	definition := s.vocabulary.find(t.Code)
	if t.meaning = definition.keyword; definition.isPegName {
		s.pegNameCount++
	}
	return s.emit(t, start, end)
}

// largeNumber is added to the last nine digits of a longer number. Its code is then neither a disk
// nor a peg, and consecutive numbers still have consecutive codes.
const largeNumber = 1_000_000_000

// scanNumber scans a number whose digits begin at digitsStart. A minus sign may precede them.
func (s *scanner) scanNumber(start, digitsStart int) int {
	end, value := s.scanDigits(digitsStart)
	t := newToken(Number, value, 0)
	if start < digitsStart {
		t.Code = NotInteger
	} else if s.getByte(end) == '.' && startsWithDigit(s.line[end+1:]) {
		end, _ = s.scanDigits(end + 1)
		t.Code = NotInteger
	} else if first := s.line[start]; isDigit(first) && (first != '0' || end == start+1) {
		t.flags, s.hasZero = isCanonical, s.hasZero || first == '0'
	}
	return s.emit(t, start, end)
}

// scanDigits scans the digits of any script.
func (s *scanner) scanDigits(start int) (end int, code int32) {
	var value int64
	for end = start; end < len(s.line); {
		r, size := rune(s.line[end]), 1
		if !isDigit(byte(r)) {
			if r < utf8.RuneSelf || !startsWithDigit(s.line[end:]) {
				break
			}
			r, size = utf8.DecodeRuneInString(s.line[end:])
		}
		if value = 10*value + int64(parseDigit(r)); value >= largeNumber {
			value = largeNumber + value%largeNumber
		}
		end += size
	}
	return end, int32(value)
}

// parseDigit uses the fact that Unicode has the digits of each script in order, in runs of ten.
func parseDigit(r rune) rune {
	if r < utf8.RuneSelf {
		return r - '0'
	}
	zero := r
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return (r - zero) % 10
}

// ScanValue returns the token of text, which must be one value of the given kind.
func ScanValue(kind Kind, text string) Token {
	switch kind {
	case Letter:
		return newLetter(text[0])
	case Number:
		s := scanner{line: text}
		s.scanNumber(0, 0)
		return s.tokens[0]
	}
	return newToken(kind, 0, 0)
}
