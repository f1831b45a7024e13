package grade

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/check/internal/parse"
	"example.com/towers/hanoi/check/internal/replay"
	"example.com/towers/hanoi/check/internal/token"
	"example.com/towers/hanoi/internal/template"
	"example.com/towers/hanoi/internal/tree"
)

// A Config is the puzzle, and the ways in which a text may name its pegs. It is immutable.
type Config struct {
	puzzle *replay.Puzzle
	// minMoveCount is a lower bound on the length of a solution.
	minMoveCount int
	hasPattern   bool

	// schemes are in order of precedence. The first applies to every text.
	schemes []scheme
	// mixedCase has letters of either case as pegs. Its naming is nil if the pegs cannot be letters.
	mixedCase scheme
	// positionNaming is that of the moves that are derived from positions.
	positionNaming *parse.Naming
}

// A scheme is a naming, and the tokenization that it needs.
type scheme struct {
	tokens *token.Config
	naming *parse.Naming
}

const capitals, smallLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz"

// NewConfig returns the configuration for a puzzle. labels and pattern may be nil.
func NewConfig(puzzle *replay.Puzzle, labels []string, pattern []template.Segment) (*Config, error) {
	start := puzzle.Start()
	c := &Config{puzzle: puzzle, hasPattern: pattern != nil}
	if distance, err := puzzle.KnownDistance(start); err == nil {
		c.minMoveCount = int(min(tree.SaturateInt64(distance), math.MaxInt32))
	}
	plain := &token.Config{DiskCount: start.Disks(), PegCount: start.Pegs()}
	c.positionNaming = parse.NewNaming(token.Letter, strings.Split(capitals[:start.Pegs()], ""), "letters")
	if labels != nil {
		c.positionNaming.Names, c.positionNaming.Description = labels, "labels"
		c.addLabelSchemes(plain, labels)
	} else {
		c.addDefaultSchemes(plain)
	}
	if first := c.schemes[0]; first.naming.Kind == token.Letter {
		c.mixedCase = scheme{plain, new(*first.naming)}
		c.mixedCase.naming.IgnoresCase = true
	}
	if pattern != nil {
		return c, c.applyPattern(pattern)
	}
	return c, nil
}

func (c *Config) addLetterScheme(plain *token.Config, naming *parse.Naming) {
	pairs := *plain
	pairs.SplitsPairs = true
	c.schemes = append(c.schemes, scheme{plain, naming}, scheme{&pairs, naming})
}

func (c *Config) addLabelSchemes(plain *token.Config, labels []string) {
	isNumber := func(label string) bool { return strings.Trim(label, "0123456789") == "" }
	isLetter := func(label string) bool { return len(label) == 1 && strings.ContainsAny(label, capitals+smallLetters) }
	all := func(predicate func(string) bool) bool {
		return !slices.ContainsFunc(labels, func(label string) bool { return !predicate(label) })
	}
	switch {
	case all(isNumber):
		c.schemes = []scheme{{plain, parse.NewNaming(token.Number, labels, "labels")}}
	case all(isLetter):
		letters := strings.Join(labels, "")
		for _, inOneCase := range []string{strings.ToUpper(letters), strings.ToLower(letters)} {
			naming := parse.NewNaming(token.Letter, strings.Split(inOneCase, ""), "labels")
			naming.Names = labels
			c.addLetterScheme(plain, naming)
		}
	default:
		var names []token.PegName
		for peg, label := range labels {
			// A label may be decomposed, or quoted as CSV or JSON requires.
			spellings := []string{label, norm.NFC.String(label), norm.NFD.String(label), strings.ReplaceAll(label, `"`, `""`), strings.ReplaceAll(strings.ReplaceAll(label, `\`, `\\`), `"`, `\"`)}
			for _, spelling := range slices.Compact(spellings) {
				names = append(names, token.PegName{Text: spelling, Peg: peg})
			}
		}
		c.schemes = []scheme{{plain.WithLabels(names), parse.NewNaming(token.Label, labels, "labels")}}
	}
}

func (c *Config) addDefaultSchemes(plain *token.Config) {
	for _, alphabet := range []string{capitals, smallLetters} {
		c.addLetterScheme(plain, parse.NewNaming(token.Letter, strings.Split(alphabet[:plain.PegCount], ""), "letters"))
	}
	for _, first := range []int{1, 0} {
		numbers := make([]string, plain.PegCount)
		for peg := range numbers {
			numbers[peg] = strconv.Itoa(first + peg)
		}
		c.schemes = append(c.schemes, scheme{plain, parse.NewNaming(token.Number, numbers, "numbers from "+numbers[0])})
	}
	if plain.PegCount == 3 {
		c.addLetterScheme(plain, parse.NewNaming(token.Letter, []string{"L", "M", "R"}, "letters"))
		c.schemes = append(c.schemes, scheme{plain.WithLabels(listEnglishNames(c.puzzle.Puzzle)), parse.NewNaming(token.Label, token.SideNames[:], englishNames)})
	}
}

// englishNames describes the naming that has [token.SideNames] and [token.RoleNames].
const englishNames = "names"

// listEnglishNames returns the names of three pegs. They have roles only if the puzzle moves a tower.
func listEnglishNames(p *hanoi.Puzzle) []token.PegName {
	names := make([]token.PegName, 0, 32)
	add := func(spellings string, peg hanoi.Peg) {
		for name := range strings.SplitSeq(spellings, " ") {
			names = append(names, token.PegName{Text: name, Peg: int(peg)})
		}
	}
	for peg, spellings := range token.SideNames {
		add(spellings, hanoi.Peg(peg))
	}
	if pegs, hasRoles := findRolePegs(p); hasRoles {
		for role, spellings := range token.RoleNames {
			add(spellings, pegs[role])
		}
	}
	return names
}

// findRolePegs returns the source, the spare and the target peg of a tower on three pegs.
func findRolePegs(p *hanoi.Puzzle) (pegs [3]hanoi.Peg, hasRoles bool) {
	source, isStartTower := p.Start().Tower()
	target, isGoalTower := p.Goal().Tower()
	return [3]hanoi.Peg{source, 3 - source - target, target}, isStartTower && isGoalTower && source != target
}

// applyPattern compiles the pattern for each kind of peg. A pattern ignores letter case, and splits
// pairs itself, so fewer schemes remain.
func (c *Config) applyPattern(pattern []template.Segment) (err error) {
	c.schemes = slices.DeleteFunc(c.schemes, func(s scheme) bool {
		return s.tokens.SplitsPairs || s.naming.Kind == token.Letter && s.naming.IsLowerCase()
	})
	for i := range c.schemes {
		s := &c.schemes[i]
		s.naming.IgnoresCase = true
		if i > 0 && s.naming.Kind == c.schemes[i-1].naming.Kind {
			s.tokens = c.schemes[i-1].tokens
		} else if s.tokens, err = s.tokens.WithPattern(pattern, s.naming.Kind); err != nil {
			return err
		}
	}
	return nil
}
