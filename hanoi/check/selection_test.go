package check_test

import (
	"strings"
	"testing"

	"example.com/towers/hanoi/check"
	"example.com/towers/hanoi/internal/oracle"
)

func TestWhichSectionIsGraded(t *testing.T) {
	t.Parallel()
	const correct, incorrect = "[[1, 0, 1], [2, 0, 2],\n[1, 1, 2]]\n", "[[2, 0, 1], [2, 0, 1]]\n"
	for _, c := range []struct {
		text           string
		section        check.Section
		first, skipped int64
	}{
		{"Here:\n" + correct, check.EveryLine, 2, 1},
		{"B C\n```\n" + incorrect + "```\n```json\n" + correct + "```\n```\n[[], [], [2, 1]]\n```\nDone", check.FencedBlock, 6, 10},
		{"moves = " + incorrect + "Wait.\nmoves = " + correct + "as moves = [[disk, from, to], ...]", check.NamedList, 3, 3},
		{"moves = [[2, 0, 1], [1,\nmoves = " + correct, check.NamedList, 2, 1},
	} {
		r := two.expectVerdict(t, c.text, check.Optimal, 3, "")
		if r.Section != c.section || r.FirstLine != c.first || r.LastLine != c.first+1 || r.SkippedLines != c.skipped {
			t.Errorf("%q: %+v", c.text, r)
		}
	}
}

func TestADraftsNotationDoesNotBindTheFinalList(t *testing.T) {
	t.Parallel()
	for _, draft := range []string{"1 1 3\n", "moves = [[1, 0, 2]]\n", "```\ndisk,from,to\n1,0,2\n```\n", "to,from\n3,1\n", "| Disk | From | To |\n| 1 | 1 | 3 |\n"} {
		two.expectVerdict(t, draft+"moves = [[1, 2], [1, 3], [2, 3]]", check.Optimal, 3, "")
		if !strings.Contains(draft, "moves") && !strings.Contains(draft, ",from") { // a header stays in force
			two.expectVerdict(t, draft+"```\n1,2\n1,3\n2,3\n```", check.Optimal, 3, "")
		}
	}
}

func TestTheAnswerIsGradedNotTheDraft(t *testing.T) {
	t.Parallel()
	correct, incorrect := formatMoves(oracle.SolveTower(2, 0, 2), "Move disk $D from peg $X to peg $Y", "\n")+"\n", "Move disk 2 from peg 1 to peg 3\n"
	for _, layout := range []string{
		"DRAFT<answer>FINAL</answer>DRAFT", "<answer>DRAFT</answer>No.\n<ANSWER>\nFINAL</answer>", "DRAFT<answer>FINAL", "<answer>FINAL</answer><answer>DRAFT", "[REASONING]DRAFT[/REASONING]FINAL", "DRAFT<scratchpad></scratchpad>FINAL<thinking>DRAFT", "DRAFT## Answer\nFINAL", "```\nDRAFT```\nmoves = [[2, 0, 1]]\n<answer>FINAL</answer>",
		"DRAFT\n## Final Answer\nFINAL", "DRAFT So the final answer is:\nFINAL", "Final answer:\nDRAFT\\boxed{\\text{FINAL}}", "<answer>FINAL</answer>**Final answer:**\nDRAFT",
		"<think>DRAFT<answer>DRAFT</answer></think>FINAL", "```\nDRAFT</think>FINAL", "DRAFT**Answer:**\nFINAL", "FINAL\\boxed{3}",
		"I will use <answer> tags.\nDRAFT<answer>FINAL</answer>", "FINALThat is my final answer.\n",
	} {
		two.expectVerdict(t, strings.NewReplacer("DRAFT", incorrect, "FINAL", correct).Replace(layout), check.Optimal, 3, "")
		two.expectVerdict(t, strings.NewReplacer("DRAFT", correct, "FINAL", incorrect).Replace(layout), check.Illegal, 0, "not on top")
	}
}

func TestThinkingIsNeverGradedAndATagIsFinal(t *testing.T) {
	t.Parallel()
	const correct = "A B\nA C\nB C\n"
	for _, text := range []string{"<think>" + correct + "</think>That takes 3 moves.", "<think>" + correct, correct + "<answer>It cannot be done.</answer>"} {
		two.expectVerdict(t, text, check.Unreadable, 0, "no moves")
	}
}
