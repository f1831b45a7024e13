package template

import (
	"slices"
	"testing"

	"example.com/towers/hanoi/internal/tree"
)

func TestSegmentsDescribeTheLine(t *testing.T) {
	const text = "{} {step}: {from}>{to} ({from})"
	segments, err := Parse(text)
	expected := []Segment{{"{} ", Step}, {": ", From}, {">", To}, {" (", From}, {")", None}}
	if err != nil || !slices.Equal(segments, expected) {
		t.Fatalf("Parse = %v, %v", segments, err)
	}
	labels := []string{"a", "bb", "cccc"}
	template := New("", segments, labels, labels, StepColumn{})
	minBytes, maxBytes := template.LineSizeRange()
	if minBytes != len(template.AppendMove(nil, tree.Move{}, "")) || maxBytes != len(template.AppendMove(nil, tree.Move{From: 2, To: 2}, "")) {
		t.Errorf("LineSizeRange = %d, %d", minBytes, maxBytes)
	}
	if template.String() != text || template.Count(From) != 2 || template.Count(Disk) != 0 || template.WithStepColumn() != nil {
		t.Errorf("the template is %q", template)
	}
}
