// Package pegnames guesses the names of the pegs in a list that the checker cannot read.
//
// Pegs with names other than the English ones are read only if the user gives them as labels, since
// nothing in a list says which is the goal. The guess only lets the report ask for them.
// It compares lines with equal word counts. In
//
//	kleine Scheibe von links nach mitte
//	große Scheibe von links nach rechts
//	kleine Scheibe von mitte nach rechts
//
// three columns vary. The last two share a word, and have one distinct word for each peg.
package pegnames

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"example.com/towers/hanoi"
)

const minNamedMoves = 3

// maxSampleBytes bounds the work, some of which is quadratic.
const maxSampleBytes = 8 << 10

// Guess returns names for the pegs of p in their likely order, or nil if text seems to have no unknown ones.
func Guess(text string, p *hanoi.Puzzle) (names []string) {
	pegCount, isComplete := p.Start().Pegs(), len(text) <= maxSampleBytes
	text = text[:min(len(text), maxSampleBytes)]
	lines := strings.Split(text, "\n")
	if strings.Count(strings.TrimSpace(text), "\n") < minNamedMoves-1 {
		lines = strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("\n,;", r) })
	}
	if len(lines) < minNamedMoves {
		return nil
	}
	for i, line := range lines {
		lines[i] = norm.NFKC.String(line)
	}
	groups := groupByWordCount(lines, nil)
	if separators := findSeparators(lines); len(separators) > 0 {
		groups = append(groupByWordCount(lines, separators), groups...)
	}
	var moves [][2]string
	for _, group := range groups {
		if found := findNamedMoves(group, pegCount); len(found) > len(moves) {
			moves = found
		}
	}
	unknownCount := 0
	for _, move := range moves {
		for _, name := range move {
			if !slices.Contains(names, name) {
				if names = append(names, name); len(name) > 1 || int(name[0]|' '-'a') >= pegCount {
					unknownCount++
				}
			}
		}
	}
	if unknownCount < 2 { // a single one is more likely a typo
		return nil
	}
	goal := moves[len(moves)-1][1]
	if !isComplete { // the first move determines the goal of a classic list
		goal = names[2-p.Start().Disks()%2]
	}
	source, isStartTower := p.Start().Tower()
	target, isGoalTower := p.Goal().Tower()
	if isStartTower && isGoalTower && source != target && goal != names[0] {
		moveTo := func(name string, peg hanoi.Peg) {
			i := slices.Index(names, name)
			names[i], names[peg] = names[peg], names[i]
		}
		moveTo(names[0], source)
		moveTo(goal, target)
	}
	for i, name := range names {
		names[i] = strings.Clone(name) // text is reused
	}
	return names
}

// groupByWordCount returns the words of each line, grouped by their number.
func groupByWordCount(lines []string, separators map[rune]string) [][][]string {
	const maxWords = 24
	groups := make([][][]string, maxWords+1)
	for _, line := range lines {
		separatorLetters := separators[findFirstUnspaced(line)]
		words := strings.FieldsFunc(line, func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsMark(r) || strings.ContainsRune(separatorLetters, r)
		})
		if len(words) <= maxWords {
			groups[len(words)] = append(groups[len(words)], words)
		}
	}
	return groups
}

// isUnspaced reports whether r is of a script that need not separate its words.
func isUnspaced(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
}

func findFirstUnspaced(line string) rune {
	for _, r := range line {
		if isUnspaced(r) {
			return r
		}
	}
	return 0
}

// findSeparators returns the letters that take the place of spaces in such scripts: those common to
// all lines with one first letter. If that letter is itself part of a name, all lines are compared.
func findSeparators(lines []string) map[rune]string {
	const allLines = -1
	common, counts := map[rune]string{}, map[rune]int{}
	for _, line := range lines {
		first := findFirstUnspaced(line)
		if first == 0 {
			continue
		}
		for _, key := range []rune{first, allLines} {
			if counts[key]++; counts[key] == 1 {
				common[key] = line
			}
			common[key] = strings.Map(func(r rune) rune {
				if isUnspaced(r) && strings.ContainsRune(line, r) {
					return r
				}
				return -1
			}, common[key])
		}
	}
	for first := range common {
		isWording := counts[first] >= minNamedMoves && len(common[first]) > len(string(first))
		if !isWording || common[allLines] != "" {
			common[first] = common[allLines]
		}
	}
	return common
}

// findNamedMoves returns the two columns of a group that look most like sources and targets.
func findNamedMoves(group [][]string, pegCount int) (best [][2]string) {
	if len(group) < minNamedMoves {
		return nil
	}
	var varying []int
	for column, word := range group[0] {
		// A column of pegs has a word that recurs.
		isOther := func(words []string) bool { return words[column] != word }
		if slices.ContainsFunc(group, isOther) && hasRecurringWord(group, column) {
			varying = append(varying, column)
		}
	}
	for i, from := range varying {
		for _, to := range varying[i+1:] {
			if moves := extractMoves(group, from, to, pegCount); len(moves) >= max(minNamedMoves, len(best)+1, len(group)/3) {
				best = moves
			}
		}
	}
	return best
}

func hasRecurringWord(group [][]string, column int) bool {
	for i, words := range group {
		if slices.ContainsFunc(group[:i], func(other []string) bool { return other[column] == words[column] }) {
			return true
		}
	}
	return false
}

// extractMoves takes the most frequent words of two columns for the pegs. It returns nil unless each
// of them recurs, both columns vary, and some peg is both a source and a target.
func extractMoves(group [][]string, from, to, pegCount int) (moves [][2]string) {
	counts, sources, targets := map[string]int{}, map[string]bool{}, map[string]bool{}
	for _, words := range group {
		counts[words[from]]++
		counts[words[to]]++
	}
	pegs := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	pegs = pegs[:min(len(pegs), pegCount)]
	clear(counts)
	for _, words := range group {
		if source, target := words[from], words[to]; source != target && slices.Contains(pegs, source) && slices.Contains(pegs, target) {
			moves, sources[source], targets[target] = append(moves, [2]string{source, target}), true, true
			counts[source]++
			counts[target]++
		}
	}
	allRecur := len(counts) == pegCount && slices.Min(slices.Collect(maps.Values(counts))) > 1
	if !allRecur || min(len(sources), len(targets)) < 2 || len(sources)+len(targets) == pegCount {
		return nil
	}
	return moves
}
