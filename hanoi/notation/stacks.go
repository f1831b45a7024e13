package notation

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Stack is the disks of one peg as a text lists them. They are not validated.
type Stack struct {
	Name  string // "" if the text does not name the peg
	Disks []int
}

// ScanStacks parses up to maxStacks stacks at the start of text, and returns them with their size
// in bytes. The size is 0 if there are none. The grammar is
//
//	position = {disk} "|" {disk} {"|" {disk}} | stacks | "[" stacks "]" | "(" stacks ")" | "{" stacks "}"
//	stacks   = list {list} | named {named}
//	list     = "[" {disk} "]" | "(" {disk} ")"
//	named    = [noun] name (":" | "=") (list | {disk})
//
// with optional separators, quotes and Markdown between the elements. A name is one of labels, a
// word or a number. After a noun such as "rod", an arrow can replace the colon. Disks without
// brackets end with their line.
func ScanStacks(text string, maxStacks int, labels []string) (stacks []Stack, size int) {
	if stacks, size = scanStacksBetweenBars(text); size > 0 && len(stacks) <= maxStacks {
		return stacks, size
	}
	s := stackScanner{text: text, labels: labels}
	if closer := findCloser(s.peek()); closer != 0 {
		s.offset++
		s.skipSeparators()
		if s.scanStacks(maxStacks) {
			if s.skipSeparators(); s.peek() == closer {
				return s.stacks, s.offset + 1
			}
		}
		s.offset, s.stacks, s.disks = 0, s.stacks[:0], s.disks[:0]
	}
	if !s.scanStacks(maxStacks) {
		return nil, 0
	}
	return s.stacks, s.offset
}

// scanStacksBetweenBars parses a whole line such as "3 2 | - | 1".
func scanStacksBetweenBars(text string) (stacks []Stack, size int) {
	if text == "" || !isDigit(text[0]) && text[0] != '|' && text[0] != '-' {
		return nil, 0
	}
	rest := strings.TrimLeft(text, "0123456789 ,-|\t")
	line := text[:len(text)-len(rest)]
	if !strings.Contains(line, "|") || rest != "" && rest[0] != '\r' && rest[0] != '\n' {
		return nil, 0
	}
	for cell := range strings.SplitSeq(line, "|") {
		s := stackScanner{text: strings.TrimSpace(cell)}
		if !s.scanBareDisks() || s.offset < len(s.text) {
			return nil, 0
		}
		stacks = append(stacks, Stack{Disks: s.disks})
	}
	return stacks, len(line)
}

type stackScanner struct {
	text   string
	labels []string
	offset int
	stacks []Stack
	disks  []int // backs the Disks of all stacks
}

// findCloser returns the bracket that closes opener, or 0.
func findCloser(opener byte) byte {
	if i := strings.IndexByte("[({", opener); i >= 0 {
		return "])}"[i]
	}
	return 0
}

// peek returns the next byte, or 0 at the end of the text.
func (s *stackScanner) peek() byte {
	if s.offset < len(s.text) {
		return s.text[s.offset]
	}
	return 0
}

func (s *stackScanner) skipWhile(accept func(rune) bool) string {
	rest := s.text[s.offset:]
	size := len(rest) - len(strings.TrimLeftFunc(rest, accept))
	s.offset += size
	return rest[:size]
}

func (s *stackScanner) skipAny(characters string) {
	for s.offset < len(s.text) && strings.IndexByte(characters, s.text[s.offset]) >= 0 {
		s.offset++
	}
}

func (s *stackScanner) skipSeparators() {
	if s.skipAny(", "); s.peek() != '[' && s.peek() != ']' {
		s.skipWhile(func(r rune) bool { return isSeparator(r) || strings.ContainsRune("|-*•`", r) })
	}
}

// scanStacks reports whether it found any. It stops directly after the last one.
func (s *stackScanner) scanStacks(maxStacks int) bool {
	isNamed := findCloser(s.peek()) == 0
	end := s.offset
	for ; len(s.stacks) < maxStacks; s.skipSeparators() {
		name, firstDisk := "", len(s.disks)
		if isNamed {
			if name = s.scanName(); name == "" {
				break
			}
		}
		if !s.scanList() && (!isNamed || !s.scanBareDisks()) {
			break
		}
		if s.stacks == nil {
			s.stacks = make([]Stack, 0, 4)
		}
		s.stacks = append(s.stacks, Stack{name, slices.Clip(s.disks[firstDisk:])})
		end = s.offset
	}
	s.offset = end
	return len(s.stacks) > 0
}

const decorations = " \t\"'*`"

var pegNouns = []string{"peg", "rod", "pole", "tower", "stack", "post", "pillar", "column"}

// scanName parses a name and the colon after it. It returns "" if there is none.
func (s *stackScanner) scanName() string {
	s.skipAny(decorations)
	start := s.offset
	for _, label := range s.labels {
		if end := start + len(label); end <= len(s.text) && strings.EqualFold(s.text[start:end], label) {
			if s.offset = end; s.scanColon(false) {
				return s.text[start:end]
			}
		}
	}
	s.offset = start
	name := s.scanWord()
	if name == "" || s.scanColon(false) {
		return name
	}
	// The first word was a noun, as in "Peg A" or "peg_1".
	isPegNoun := slices.ContainsFunc(pegNouns, func(noun string) bool { return strings.EqualFold(noun, name) })
	noun := name
	s.skipAny(" _")
	if name = s.scanWord(); len(noun) == 1 || isInteger(noun) || isInteger(name) && !isPegNoun || !s.scanColon(isPegNoun) {
		return ""
	}
	return name
}

// scanWord parses a run of digits or of letters.
func (s *stackScanner) scanWord() string {
	if isDigit(s.peek()) {
		return s.skipWhile(unicode.IsDigit)
	}
	return s.skipWhile(unicode.IsLetter)
}

// scanColon reports whether a colon or its equivalent is next, and consumes it only then.
func (s *stackScanner) scanColon(allowsArrow bool) bool {
	start := s.offset
	s.skipAny(decorations)
	if allowsArrow && s.peek() == '-' {
		s.skipAny("-")
	}
	if c := s.peek(); c != ':' && c != '=' && (c != '>' || !allowsArrow) {
		s.offset = start
		return false
	}
	s.offset++
	s.skipAny(" \t*`")
	return true
}

// scanList parses disks in brackets. On failure it consumes nothing.
func (s *stackScanner) scanList() bool {
	start, closer := s.offset, findCloser(s.peek())
	if closer == 0 || closer == '}' {
		return false
	}
	rest, disks := s.text[start+1:], s.disks
	if disks == nil {
		disks = make([]int, 0, min(len(rest)/2, 64))
	}
	for {
		if len(rest) > 1 && rest[0] == ',' && isDigit(rest[1]) { // the usual case
			rest = rest[1:]
		} else if rest != "" && !isDigit(rest[0]) && rest[0] != closer {
			rest = strings.TrimLeftFunc(rest, isSeparator)
		}
		disk, size := parseDisk(rest)
		if size == 0 {
			break
		}
		rest, disks = rest[size:], append(disks, disk)
	}
	if s.offset = len(s.text) - len(rest); len(disks) == len(s.disks) {
		s.skipEmptyMarker()
	}
	if s.peek() != closer {
		s.offset = start
		return false
	}
	s.offset, s.disks = s.offset+1, disks
	return true
}

// scanBareDisks parses disks up to the next name or the end of the line. It reports false if
// other text follows the colon.
func (s *stackScanner) scanBareDisks() bool {
	s.skipEmptyMarker()
	for {
		end, diskCount := s.offset, len(s.disks)
		s.skipAny(", \t")
		start := s.offset
		if s.scanName() != "" {
			s.offset = end
			return true
		}
		if s.offset = start; !s.scanDisk() {
			next, _ := utf8.DecodeRuneInString(s.text[s.offset:])
			s.offset, s.disks = end, s.disks[:diskCount]
			return start == len(s.text) || strings.ContainsRune("\r\n;|)]}.", next)
		}
	}
}

func (s *stackScanner) skipEmptyMarker() {
	for _, marker := range []string{"empty", "Empty", "-", "∅"} {
		if rest, found := strings.CutPrefix(s.text[s.offset:], marker); found && (rest == "" || !isDigit(rest[0])) {
			s.offset += len(marker)
			return
		}
	}
}

func (s *stackScanner) scanDisk() bool {
	disk, size := parseDisk(s.text[s.offset:])
	if size > 0 {
		s.offset, s.disks = s.offset+size, append(s.disks, disk)
	}
	return size > 0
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
