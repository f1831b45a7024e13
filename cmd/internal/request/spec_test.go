package request

import (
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
		{Disks: "2", Labels: "b,c,d", From: "bd"}:               "from: ",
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

func TestLabelsRoundTrip(t *testing.T) {
	labels := []string{"a\r\nb", `"`, " c,\r", "\n"}
	actual, err := SplitLabels(JoinLabels(labels))
	if !slices.Equal(actual, labels) {
		t.Errorf("actual %q, %v", actual, err)
	}
}
