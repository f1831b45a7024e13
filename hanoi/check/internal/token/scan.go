package token

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

func isDigit(c byte) bool  { return c-'0' < 10 }
func isUpper(c byte) bool  { return c-'A' < 26 }
func isLower(c byte) bool  { return c-'a' < 26 }
func isLetter(c byte) bool { return isLower(c | ' ') }

func isOneOf(c byte, characters string) bool { return strings.IndexByte(characters, c) >= 0 }

// byteAt returns 0 outside text.
func byteAt(text string, i int) byte {
	if uint(i) < uint(len(text)) {
		return text[i]
	}
	return 0
}

func (t *Tokenizer) addToken(kind Kind, key uint32, offset, size int, value int32) *Token {
	t.tokens = append(t.tokens, Token{Key: key, Start: int32(offset), End: int32(offset + size), Value: value, Kind: kind, FollowsSpace: t.followsSpace})
	t.followsSpace = false
	return &t.tokens[len(t.tokens)-1]
}

// addValue gives the value the pending role, and absorbs a noun before it.
func (t *Tokenizer) addValue(kind Kind, key uint32, offset, size int, value int32) int {
	noun := t.getLastToken(1)
	followsNoun := noun.Meaning == PegNoun
	if followsNoun {
		t.followsSpace, t.tokens = noun.FollowsSpace, t.tokens[:len(t.tokens)-1]
	}
	added := t.addToken(kind, key, offset, size, value)
	added.Role, added.FollowsNoun, added.IsLowerCase = t.role, followsNoun, isLower(t.text[offset])
	t.role = NoRole
	return size
}

// addSymbol adds a token that is neither a value nor a word.
func (t *Tokenizer) addSymbol(kind Kind, key uint32, offset, size int) int {
	t.addToken(kind, key, offset, size, 0)
	t.role = NoRole
	return size
}

// scanToken consumes a token or ignored text at offset, and returns its size.
func (t *Tokenizer) scanToken(offset int) int {
	c := t.text[offset]
	if c == ' ' {
		t.followsSpace = true
		return 1
	}
	if isLetter(c) || isDigit(c) || c >= utf8.RuneSelf {
		if size := t.scanStacks(offset, true); size > 0 {
			return size
		}
	}
	// A label may be a number too, but not after the word "disk".
	if t.spellings != nil && (t.role != Disk || !isDigit(c)) {
		if size := t.scanLabel(offset); size > 0 {
			return size
		}
	}
	switch {
	case isLetter(c):
		return t.scanWord(offset)
	case isDigit(c) || c == '-' && t.isMinusSign(offset):
		return t.scanNumber(offset)
	case c >= utf8.RuneSelf:
		return t.scanNonASCII(offset)
	}
	return t.scanSymbol(offset)
}

func (t *Tokenizer) scanLabel(offset int) int {
	text := t.text[offset:]
	var found spelling
	for _, s := range t.spellings {
		if len(s.text) < len(found.text) {
			break
		}
		next := byteAt(text, len(s.text))
		isPrefix := isLower(next) && isLetter(s.text[len(s.text)-1]) || isDigit(next) && isDigit(s.text[len(s.text)-1])
		if !isPrefix && len(text) >= len(s.text) && strings.EqualFold(text[:len(s.text)], s.text) {
			if found.text == "" || text[:len(s.text)] == s.text { // labels may differ only in case
				found = s
			}
		}
	}
	// A label such as "from" can also be a key of JSON, or the preposition in "from peg".
	rest := text[len(found.text):]
	if found.text == "" || strings.HasPrefix(rest, `":`) || startsWithPreposition(text) && startsWithPegNoun(rest) && t.getLastToken(1).Meaning != PegNoun {
		return 0
	}
	return t.addValue(Label, LetterKey, offset, len(found.text), found.peg)
}

// isMinusSign distinguishes "-1" from the dash in "1-3" and "A-1".
func (t *Tokenizer) isMinusSign(offset int) bool {
	before, _ := utf8.DecodeLastRuneInString(t.text[:offset])
	followsValue := unicode.IsLetter(before) || unicode.IsDigit(before) || strings.ContainsRune(">)-?!", before)
	return isDigit(byteAt(t.text, offset+1)) && !followsValue
}

// scanNumber reads 2.0 as 2, and saturates a huge number.
func (t *Tokenizer) scanNumber(offset int) int {
	const maxValue = 1 << 30
	text, size, value := t.text[offset:], 0, int64(0)
	isValid := text[0] != '-'
	if !isValid {
		size++
	}
	for ; isDigit(byteAt(text, size)) && (size == 0 || !t.SplitsDigits); size++ {
		value = min(value*10+int64(text[size]-'0'), maxValue)
	}
	if byteAt(text, size) == '.' && isDigit(byteAt(text, size+1)) {
		rest := strings.TrimLeft(text[size+1:], "0123456789")
		if end := len(text) - len(rest); byteAt(rest, 0) != '.' || !isDigit(byteAt(rest, 1)) { // 1.2.3 has no fraction
			isValid, size = isValid && strings.Trim(text[size+1:end], "0") == "", end
		}
	}
	if !isValid {
		value = Invalid
	}
	return t.addValue(Number, NumberKey, offset, size, int32(value))
}
