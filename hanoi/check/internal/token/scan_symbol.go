package token

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

func (t *Tokenizer) scanNonASCII(offset int) int {
	text := t.text[offset:]
	r, size := utf8.DecodeRuneInString(text)
	if r >= '！' && r <= '～' { // full-width forms
		r, _ = utf8.DecodeRuneInString(norm.NFKC.String(text[:size]))
	}
	switch {
	case measureAccented(text) > 0:
		return t.scanWord(offset)
	case unicode.IsSpace(r) || unicode.In(r, unicode.Cf, unicode.Variation_Selector):
		t.followsSpace = true
		return size
	case r < utf8.RuneSelf && isDigit(byte(r)):
		return t.addValue(Number, NumberKey, offset, size, r-'0')
	case r < utf8.RuneSelf && isLetter(byte(r)):
		return t.addValue(Letter, LetterKey, offset, size, r|' '-'a')
	case strings.ContainsRune("→⟶⇒⟹➔➜➝➞➡↦>", r):
		return t.addSymbol(RightArrow, rightArrowKey, offset, size)
	case strings.ContainsRune("←⟵⇐", r):
		return t.addSymbol(LeftArrow, leftArrowKey, offset, size)
	case strings.ContainsRune("…⋮⋯", r):
		return t.addSymbol(Ellipsis, ellipsisKey, offset, size)
	case !unicode.IsLetter(r):
		return t.addPunctuation(offset, size, r)
	}
	// In other scripts, a word is a run of letters. A label ends it, since some have no spaces.
	key := uint32(2166136261)
	for size = 0; r >= utf8.RuneSelf && r < '！' && (unicode.IsLetter(r) || unicode.IsMark(r)) || size == 0; {
		key = (key ^ uint32(unicode.ToLower(r))) * 16777619
		_, runeSize := utf8.DecodeRuneInString(text[size:])
		size += runeSize
		if r, _ = utf8.DecodeRuneInString(text[size:]); t.spellings != nil && r >= '\u2e80' {
			break
		}
	}
	t.addToken(Word, key|1<<31, offset, size, 0)
	t.updateRole(Opaque)
	return size
}

func (t *Tokenizer) addPunctuation(offset, size int, r rune) int {
	isBullet := len(t.getTokens()) == 0
	t.addToken(Punctuation, uint32(r)|1<<30, offset, size, r)
	if !isBullet && !strings.ContainsRune("#:=.-([{<", r) {
		t.role = NoRole
	}
	return size
}

var (
	colorCode = regexp.MustCompile(`^\x1b\[[0-9;]*[A-Za-z]`)
	htmlTag   = regexp.MustCompile(`^</?[a-z]{2,10} ?/?>`)
	latexWord = regexp.MustCompile(`^\\[A-Za-z]+`)
)

func (t *Tokenizer) scanSymbol(offset int) int {
	text := t.text[offset:]
	shaft := len(text) - len(strings.TrimLeft(text[1:], "-=")) // the first character and the dashes after it
	switch c := text[0]; {
	case isOneOf(c, "\t\r\n\v\f\x00"):
		t.followsSpace = true
		return 1
	case isOneOf(c, "*_`\"'$"):
		return 1
	case c == '\x1b' && colorCode.MatchString(text):
		return len(colorCode.FindString(text))
	case c == '<' && htmlTag.MatchString(text) && !isLetter(byteAt(t.text, offset-2)):
		return len(htmlTag.FindString(text))
	case c == '<' && shaft > 1 && byteAt(text, shaft) != '>':
		return t.addSymbol(LeftArrow, leftArrowKey, offset, shaft)
	case c == '>' && len(t.getTokens()) > 0:
		return t.addSymbol(RightArrow, rightArrowKey, offset, 1)
	case c == '-' || c == '=':
		if head := strings.TrimPrefix(text[shaft:], " "); strings.HasPrefix(head, ">") {
			return t.addSymbol(RightArrow, rightArrowKey, offset, len(text)-len(head)+1)
		} else if strings.HasPrefix(head, `\u003e`) {
			return t.addSymbol(RightArrow, rightArrowKey, offset, len(text)-len(head)+len(`\u003e`))
		}
		if c == '=' && isDigit(byteAt(text, shaft)) {
			shaft = 1 // a dash is the sign of the number
		}
		return t.addPunctuation(offset, shaft, rune(c))
	case strings.HasPrefix(text, "..."):
		return t.addSymbol(Ellipsis, ellipsisKey, offset, len(text)-len(strings.TrimLeft(text, ".")))
	case c == '\\':
		return t.scanLaTeX(offset)
	case c == '#' || c == '/':
		if size := t.measureComment(text); size > 0 {
			return size
		}
	}
	return t.addPunctuation(offset, 1, rune(text[0]))
}

func (t *Tokenizer) scanLaTeX(offset int) int {
	switch command := latexWord.FindString(t.text[offset:]); {
	case command == `\to` || strings.HasSuffix(command, "ightarrow"):
		return t.addSymbol(RightArrow, rightArrowKey, offset, len(command))
	case strings.HasSuffix(command, "eftarrow"):
		return t.addSymbol(LeftArrow, leftArrowKey, offset, len(command))
	case strings.HasSuffix(command, "dots"):
		return t.addSymbol(Ellipsis, ellipsisKey, offset, len(command))
	case strings.HasPrefix(command, `\n`): // a newline in a JSON string
		return t.addPunctuation(offset, 2, ';')
	default:
		return max(len(command), 1)
	}
}

// measureComment returns the size of the comment that text starts with, or 0. A # or // starts one
// after an element of an array, or between spaces after other text. Elsewhere it may be a number sign.
func (t *Tokenizer) measureComment(text string) int {
	if end := strings.Index(text, "*/"); strings.HasPrefix(text, "/*") && end > 1 {
		return end + len("*/")
	}
	rest, isComment := strings.CutPrefix(text, "//")
	if text[0] == '#' {
		rest, isComment = text[1:], true
	}
	last := t.getLastToken(1)
	followsElement := last.IsPunctuation("])") && t.getLastToken(2).Role != Step || last.IsPunctuation(",") && (t.followsSpace || t.getLastToken(2).IsPunctuation("])"))
	isBetweenSpaces := (last.IsValue() || last.IsPunctuation(".[")) && t.followsSpace && strings.HasPrefix(rest, " ")
	if !isComment || !followsElement && !isBetweenSpaces {
		return 0
	}
	comment, _, _ := strings.Cut(text, "\n")
	return len(comment)
}

// RemoveControls returns text without colour codes, and with a space for any other control character.
func RemoveControls(text string) string {
	if strings.Contains(text, "\x1b") {
		text = regexp.MustCompile(colorCode.String()[1:]).ReplaceAllString(text, "")
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
