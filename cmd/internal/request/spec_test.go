package request

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for spec, expected := range map[PuzzleSpec]string{
		{Disks: "2"}: "AA CC any",
		{Disks: "2", Pegs: "4", From: "b", Rule: "cyclic"}:      "BB DD AB,BC,CD,DA",
		{Disks: "3", Labels: "1,2,3", From: "221", To: "BBA"}:   "BBA BBA any",
		{Disks: "3", Format: "digits", From: "2 2 1"}:           "BBA CCC any",
		{Disks: "2", Labels: "l,mid,r", From: "mid,l", To: "L"}: "BA AA any",
		{Disks: "2", Labels: "b,c,d", From: "bd"}:               "AC CC any",
		{Disks: "2", Labels: "b,c,d", From: "bc"}:               "could be labels or peg letters",
		{Disks: "2", Pegs: "10", To: "10"}:                      "could be a peg or a position",
		{Disks: "3", Pegs: "10", To: "10"}:                      "AAA JJJ any",
		{Disks: "4", Pegs: "10", From: "9 4 10 6"}:              "IDJF JJJJ any",
		{Disks: "3", From: "3 2\n\n1"}:                          "could be stacks",
		{Disks: "3", From: strings.Repeat("|", 1000)}:           "1001 stacks",
		{Disks: "2", From: "AAA"}:                               "3 disks, not 2",
		{Disks: "2", To: "1"}:                                   "to: peg numbers could count from 0 or from 1",
		{Disks: "2", Pegs: "2^31"}:                              "pegs: the number must be from 3 to 26",
		{Disks: "2", Rule: "AD"}:                                "rule: ",
		{Disks: "2", Header: "all"}:                             "header: ",
		{Disks: "2", StepColumn: true}:                          "step-column: ",
		{Disks: "x"}:                                            "the number of disks",
	} {
		p, err := spec.Parse()
		actual := fmt.Sprint(err)
		if err == nil {
			actual = fmt.Sprint(p.Start(), p.Goal(), p.Rule())
		}
		if !strings.Contains(actual, expected) {
			t.Errorf("%+v gives %q, expected %q", spec, actual, expected)
		}
	}
}

func TestTrimTitle(t *testing.T) {
	for text, expected := range map[string]string{
		"3\nCAA": "CAA", "Start (3 disks):\r\n[[3,2],[],[1]]": "[[3,2],[],[1]]", "Disks: 3\n2 0 0": "2 0 0",
		"2\n1\n0": "", "3 2\n\n1": "", "7\n2\n0": "", "C\nCAA": "", "[]\n[3,2]\n[]\n[1]": "", "A: 1\nA: 3 2 1": "", "CAA\n[2,0,0]": "",
	} {
		if actual := (PuzzleSpec{}).TrimTitle(text); actual != cmp.Or(expected, text) {
			t.Errorf("TrimTitle(%q) = %q", text, actual)
		}
	}
}

func TestLabelsRoundTrip(t *testing.T) {
	labels := []string{"a\r\nb", `"`, " c,\r", "\n"}
	actual, err := SplitLabels(JoinLabels(labels))
	if !slices.Equal(actual, labels) {
		t.Errorf("actual %q, %v", actual, err)
	}
}
