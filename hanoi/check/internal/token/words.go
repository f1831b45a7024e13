package token

import (
	"math"
	"strings"
	"sync"
	"unicode"
)

// A Keyword is the meaning of one of the few words that the checker knows.
type Keyword uint8

// The keywords. From, To and Disk are also the roles of values.
const (
	None Keyword = iota
	From
	To
	Disk
	Disks
	Peg
	Step
	Steps
	Filler // it leaves the role of the preceding label in force
	Smallest
	Largest
	State   // it describes a position
	Ordinal // it qualifies Smallest or Largest
)

var keywordSpellings = [...]string{
	From:     "from off source src",
	To:       "to onto into target destination dest dst",
	Disk:     "disk disc ring piece plate disco disque scheibe schijf диск",
	Disks:    "disks discs rings pieces plates discos disques dischi scheiben schijven диски дисков",
	Peg:      "peg rod pole tower post pillar stack column needle spindle",
	Step:     "step move turn",
	Steps:    "steps moves",
	Filler:   "the no number id",
	Smallest: "smallest small",
	Largest:  "largest biggest large big",
	State:    "is are has have holds contains sits stands remains empty bottom state",
	Ordinal:  "second third fourth next nd rd th",
}

// The English names of three pegs, by their sides and by their roles in the puzzle. The first name
// of each is the one that reports use.
var (
	SideNames = [3]string{"left", "middle mid center centre", "right"}
	RoleNames = [3]string{
		"source src start origin",
		"auxiliary aux spare helper temporary temp tmp buffer via intermediate",
		"destination dest dst target goal end",
	}
)

// A vocabulary is a hash table of the known words. Most of a text is looked up in it, and a map would take
// several times as long.
type vocabulary [1 << 10]definition

type definition struct {
	code      int32 // 0 in an empty slot
	keyword   Keyword
	isPegName bool
}

// find returns the slot of the word with the given code, or an empty one.
func (v *vocabulary) find(code int32) *definition {
	for i := uint32(code); ; i++ {
		if d := &v[i%uint32(len(v))]; d.code == code || d.code == 0 {
			return d
		}
	}
}

var getVocabulary = sync.OnceValue(func() *vocabulary {
	v := new(vocabulary)
	define := func(word string) *definition {
		d := v.find(hashWord(word))
		d.code = hashWord(word)
		return d
	}
	for keyword, spellings := range keywordSpellings {
		for word := range strings.FieldsSeq(spellings) {
			define(word).keyword = Keyword(keyword)
		}
	}
	for word := range strings.FieldsSeq(strings.Join(append(SideNames[:], RoleNames[:]...), " ")) {
		define(word).isPegName = true
	}
	return v
})

// hashWord is FNV-1a of word in lower case. It is negative, so that it differs from every character.
func hashWord(word string) int32 {
	hash := uint32(hashBasis)
	for _, r := range word {
		hash = (hash ^ uint32(unicode.ToLower(r))) * hashPrime
	}
	return int32(hash) | math.MinInt32
}

const hashBasis, hashPrime = 2166136261, 16777619

// The codes of words that have a rule of their own.
var onCode, orCode, emptyCode, moveCode = hashWord("on"), hashWord("or"), hashWord("empty"), hashWord("move")

// isLowerCaseWord reports whether t is the word with the given code, without a capital.
func (t Token) isLowerCaseWord(code int32) bool {
	return t.Kind == Word && t.Code == code && t.IsLowerCase()
}

// newRoleWord returns the word that labels a value with role.
func newRoleWord(role Keyword, start int32) Token {
	word, _, _ := strings.Cut(keywordSpellings[role], " ")
	return Token{hashWord(word), start, attributes{Kind: Word, meaning: role, flags: isLowerCase | isASCII}}
}
