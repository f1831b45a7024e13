package notation_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/towers/hanoi"
	_ "example.com/towers/hanoi/internal/oracle" // sets the seed
	"example.com/towers/hanoi/notation"
)

func TestLabelsPrecedeLetters(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ labels, text, expected string }{
		{"S,A,D", `["A","A","A"]`, "BBB"}, {"S,A,D", "S,A,D", "ABC"}, {"S,A,D", "SAD", "ABC"}, {"S,A,D", "3:AAA", "AAA"},
		{"S,A,D", "AAA", "could be labels or peg letters"}, {"A,A',B", `{"A'":[3,2,1]}`, "BBB"}, {"A,A',B", `{A':[3,2,1]}`, "BBB"},
		{"A,B,C", `{"Peg A":[3,2],"peg_c":[1]}`, "CAA"}, {"A,B,C", `{"rod3":[3,2,1]}`, "CCC"}, {"Peg B,x,y", `{"Peg B":[3,2,1]}`, "AAA"},
		{"-1,0,1", "{-1:[3,2,1]}", "AAA"}, {"x,aa,y", "aa,aa,aa", "BBB"}, {"Peg 1,Peg 2,Peg 3", "Peg 3, Peg 1, peg 1", "CAA"},
		{"左,中,右", `{"\u4e2d":[3,2,1]}`, "BBB"}, {"A,B,C", "3 2 | - | 1", "CAA"}, {"A,B,C", "A: -3 2 1", "lists of disk numbers"},
	} {
		p, err := notation.ParseEndpoint(c.text, 3, strings.Split(c.labels, ","))
		if err != nil && !strings.Contains(err.Error(), c.expected) || err == nil && p.String() != c.expected {
			t.Errorf("%+v: %v, %v", c, p, err)
		}
	}
}

func TestEveryFormRoundTrips(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		// A label that is not in quotes cannot have the punctuation of the form around it.
		isPlain := rapid.Bool().Draw(t, "isPlain")
		label := rapid.StringOfN(rapid.RuneFrom([]rune("aABC01 ,:=|'\"\\[]{}-中😀")), 1, 3, -1)
		if isPlain {
			label = rapid.StringMatching(`-?[aABC01中]{1,2}'?( [xy])?`)
		}
		labels := rapid.SliceOfNDistinct(label, 3, 12, rapid.ID).Draw(t, "labels")
		pegOf := rapid.SliceOfN(rapid.Uint8Max(uint8(len(labels)-1)), 1, 12).Draw(t, "pegs")
		pegs, names := make([]hanoi.Peg, len(pegOf)), make([]string, len(pegOf))
		for i, peg := range pegOf {
			pegs[i], names[i] = hanoi.Peg(peg), labels[peg]
		}
		expected, _ := hanoi.NewPosition(len(labels), pegs...)
		named, assignments := map[string][]int{}, []string{}
		for peg, stack := range expected.Stacks() {
			named[labels[peg]] = append([]int{}, stack...)
			assignments = append(assignments, fmt.Sprint(labels[peg], " = ", stack))
		}
		object, _ := json.Marshal(named)
		array, _ := json.MarshalIndent(names, "", " ")
		saved, _ := expected.MarshalText()
		stacks := notation.Stacks(expected)
		forms := []string{stacks, string(object), string(array)}
		if isPlain {
			forms = append(forms, string(saved), stacks[1:len(stacks)-1], strings.NewReplacer("[", "(", "]", ")").Replace(stacks),
				strings.Join(assignments, ", "), strings.Join(names, ","), "["+strings.Join(names, ", ")+"]")
		}
		for _, text := range forms {
			if actual, err := notation.ParseLabelledPosition(text, labels); actual != expected {
				t.Fatalf("%s is %v, %v; expected %v", text, actual, err, expected)
			}
		}
	})
}
