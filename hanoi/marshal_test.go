package hanoi_test

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"testing"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/check"
	"example.com/towers/hanoi/notation"
	"example.com/towers/hanoi/stream"
)

func TestPuzzleSavesAndLoads(t *testing.T) {
	t.Parallel()
	type game struct {
		Puzzle *hanoi.Puzzle
		Random []hanoi.RandomPuzzle
	}
	const expected = `{"Puzzle":"3:CAA 3:BBB AB,BC,CA","Random":["9 3:CAA 3:BBB AB,BC,CA","\u003cnil\u003e 3:CAA 3:BBB AB,BC,CA"]}`
	start, startErr := notation.ParsePosition("CAA", 3)
	goal, goalErr := hanoi.Stacked(3, 3, hanoi.B)
	puzzle, err := hanoi.NewPuzzle(start, goal, hanoi.Cyclic(3))
	saved := game{puzzle, []hanoi.RandomPuzzle{{Puzzle: puzzle, Shortest: big.NewInt(9)}, {Puzzle: puzzle}}}
	var fromJSON, fromGob game
	var buffer bytes.Buffer
	if err := errors.Join(startErr, goalErr, err, json.Unmarshal([]byte(expected), &fromJSON), gob.NewEncoder(&buffer).Encode(saved), gob.NewDecoder(&buffer).Decode(&fromGob)); err != nil {
		t.Fatal(err)
	}
	distance, _ := puzzle.Len(t.Context())
	for _, g := range []game{saved, fromJSON, fromGob} {
		text, err := json.Marshal(g)
		if length, _ := g.Puzzle.Len(t.Context()); string(text) != expected || length.Cmp(distance) != 0 {
			t.Errorf("actual %s, %v, with %v moves", text, err, length)
		}
	}
	for _, text := range []string{`{}`, `""`, `"3:AA 3:CCC any"`, `"3:AAA 3:CCC ABC"`} {
		if json.Unmarshal([]byte(text), new(hanoi.Puzzle)) == nil {
			t.Errorf("%s was loaded", text)
		}
	}
}

func TestUnsavableTypesFail(t *testing.T) {
	t.Parallel()
	for _, value := range []any{
		hanoi.Puzzle{}, hanoi.RandomPuzzle{}, hanoi.Solution{}, hanoi.Tower{}, hanoi.Transfer{}, notation.Format{}, check.Checker{}, stream.Job{},
	} {
		if text, err := json.Marshal(value); err == nil {
			t.Errorf("%T was saved as %s", value, text)
		}
	}
}

func TestMoveLoadsLettersAndIndexes(t *testing.T) {
	t.Parallel()
	var moves []hanoi.Move
	err := json.Unmarshal([]byte(`[{"disk":1,"from":"A","to":"c"},{"Disk":2,"From":0,"To":1},{"from":"C","to":"B"}]`), &moves)
	if actual := fmt.Sprint(moves); actual != "[disk 1 from A to C disk 2 from A to B from C to B]" || err != nil {
		t.Fatalf("actual %s, %v", actual, err)
	}
	if text, _ := json.Marshal(moves[0]); string(text) != `{"Disk":1,"From":0,"To":2}` {
		t.Errorf("saved as %s", text)
	}
	for _, text := range []string{`{"from":"1"}`, `{"from":"left"}`, `{"from":-1}`} {
		if json.Unmarshal([]byte(text), new(hanoi.Move)) == nil {
			t.Errorf("%s was loaded", text)
		}
	}
}

func TestSavedPegCollectionsLoad(t *testing.T) {
	t.Parallel()
	var loaded struct {
		List   []hanoi.Peg
		Counts map[hanoi.Peg]int
	}
	err := json.Unmarshal([]byte(`{"List":"AAI=","Counts":{"1":7}}`), &loaded)
	if actual := fmt.Sprint(loaded); actual != "{[A C] map[B:7]}" || err != nil {
		t.Errorf("actual %s, %v", actual, err)
	}
}
