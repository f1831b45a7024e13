package notation

import (
	"fmt"
	"strings"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/internal/message"
)

// ParseRule reads "adjacent", "cyclic", "any", or a list of the allowed moves, such as
// "AB,BC,CA" or "left->right,right->left". There is a label for each peg.
func ParseRule(text string, labels []string) (hanoi.Rule, error) {
	if err := checkPegCount(len(labels)); err != nil {
		return hanoi.Rule{}, err
	}
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "any":
		return hanoi.Rule{}, nil
	case "adjacent":
		return hanoi.Adjacent(), nil
	case "cyclic":
		return hanoi.Cyclic(len(labels)), nil
	}
	var moves []hanoi.Move
	for move := range strings.SplitSeq(strings.ReplaceAll(text, ";", ","), ",") {
		m, ok := parsePegPair(strings.TrimSpace(move), labels)
		if !ok {
			return hanoi.Rule{}, fmt.Errorf("%s is not a move between two of the pegs %s: a rule is adjacent, cyclic, or a list such as AB,BC,CA",
				message.Quote(move), message.Quote(strings.Join(labels, ", ")))
		}
		moves = append(moves, m)
	}
	return hanoi.NewRule(moves...)
}

// parsePegPair parses two pegs, adjacent or around an arrow. It reports false unless exactly one
// split is valid.
func parsePegPair(text string, labels []string) (m hanoi.Move, ok bool) {
	const maxPairBytes = 256
	for cut := 1; cut < min(len(text), maxPairBytes); cut++ {
		from, err := ParsePeg(text[:cut], labels)
		if err != nil {
			continue
		}
		for _, arrow := range []string{"", "-", ">", "->", "→"} {
			rest, hasArrow := strings.CutPrefix(strings.TrimSpace(text[cut:]), arrow)
			to, err := ParsePeg(rest, labels)
			if !hasArrow || err != nil {
				continue
			}
			found := hanoi.Move{From: from, To: to}
			if ok && m != found {
				return m, false
			}
			m, ok = found, true
		}
	}
	return m, ok
}
