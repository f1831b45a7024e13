package token

import (
	"bytes"
	"encoding/hex"
	"unicode"
	"unicode/utf8"
)

// caseBit is set in a lower-case ASCII letter, and clear in its capital.
const caseBit = 'a' - 'A'

func isUpper(c byte) bool { return c-'A' < 26 }
func isLower(c byte) bool { return c-'a' < 26 }
func isLatin(c byte) bool { return isLower(c | caseBit) }
func isDigit(c byte) bool { return c-'0' < 10 }

func isDash(r rune) bool { return r == '-' || r == '=' || r == '–' || r == '—' }

// isSpace includes the ASCII separators of files and records.
func isSpace(r rune) bool { return unicode.IsSpace(r) || '\x1c' <= r && r <= '\x1f' }

// isUnspaced reports whether r is Chinese, Japanese or Korean, where each character is a word.
func isUnspaced(r rune) bool { return '\u3040' <= r && r <= '\u9fff' || '\uac00' <= r && r <= '\ud7af' }

func isWordLetter(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsNumber(r) && !unicode.IsDigit(r)
}

// IsWordCharacter reports whether r is a letter, a numeral or an underscore.
func IsWordCharacter(r rune) bool {
	if r < utf8.RuneSelf {
		return isLatin(byte(r)) || isDigit(byte(r)) || r == '_'
	}
	return unicode.IsLetter(r) || unicode.IsNumber(r)
}

func isNonWord(r rune) bool { return !IsWordCharacter(r) }

func getFirstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func getLastRune(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}

func startsWithDigit(text string) bool {
	return text != "" && (isDigit(text[0]) || text[0] >= utf8.RuneSelf && unicode.IsDigit(getFirstRune(text)))
}

// EscapePrefix starts a JSON escape such as \u00e9.
const EscapePrefix = `\u`

// Unescape replaces each JSON escape in text by its character, in place.
func Unescape(text []byte) []byte {
	const digitCount = 4
	unescaped := text[:0]
	for {
		before, rest, isFound := bytes.Cut(text, []byte(EscapePrefix))
		if unescaped = append(unescaped, before...); !isFound {
			return unescaped
		}
		var code [digitCount / 2]byte
		digits := rest[:min(len(rest), digitCount)]
		if size, _ := hex.Decode(code[:], digits); size == len(code) && !bytes.ContainsAny(digits, "ABCDEF") {
			unescaped, text = utf8.AppendRune(unescaped, rune(code[0])<<8|rune(code[1])), rest[digitCount:]
		} else {
			unescaped, text = append(unescaped, EscapePrefix...), rest
		}
	}
}
