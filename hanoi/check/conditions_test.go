package check_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"example.com/towers/hanoi/check"
)

// Each text is a generated one whose outcome changes if some condition of a rule is removed. The expected
// outcomes come from an independent implementation of the rules, so they include the known errors.
func TestEachConditionDecidesAText(t *testing.T) {
	t.Parallel()
	rows, err := os.ReadFile("testdata/conditions.jsonl")
	if err != nil || len(rows) == 0 {
		t.Fatal("no rows:", err)
	}
	for row := range strings.Lines(string(rows)) {
		var expected struct {
			Disks   int
			Verdict check.Verdict
			Moves   int64
			Text    string
		}
		if err := json.Unmarshal([]byte(row), &expected); err != nil {
			t.Fatal(err)
		}
		r := newTower(expected.Disks).grade(expected.Text)
		if r.Verdict != expected.Verdict || r.Verdict != check.Unreadable && r.Moves != expected.Moves {
			t.Errorf("%s after %d moves (%s), expected %s", r.Verdict, r.Moves, r.Reason, row)
		}
	}
}
