package cmd_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"testing"
)

type reply struct {
	ID              int
	Shortest, Count string
	Error           string
	From, To        json.RawMessage
}

func decodeAll(t *testing.T, lines []byte) (all []reply) {
	for line := range bytes.Lines(lines) {
		var r reply
		requireNoError(t, json.Unmarshal(line, &r))
		all = append(all, r)
	}
	return all
}

func runBatch(t *testing.T, rows []byte) []reply {
	cmd := exec.Command("towers", "batch")
	cmd.Stdin = bytes.NewReader(rows)
	out, _ := cmd.Output() // a bad row shows in its reply
	return decodeAll(t, out)
}

func TestBatchAcceptsTheRowsOfRandom(t *testing.T) {
	t.Parallel()
	for args, distance := range map[string]string{
		"20": "", "5 --pegs 5 --labels v,w,x,y,z": "", "4 --rule AB,BC,AC": "", "64 --distance 2^64-1": "18446744073709551615", "64 --distance 2^63+5": "9223372036854775813",
		"64 --from B --distance 1000": "1000", "6 --to C --rule cyclic --distance 99": "99", "6 --pegs 4 --distance 17": "17",
	} {
		rows := getOutput(t, "towers", strings.Fields("random --count 40 --seed 3 "+args)...)
		puzzles, replies, distinct := decodeAll(t, rows), runBatch(t, rows), map[string]bool{}
		for i, p := range puzzles {
			distinct[string(p.From)+string(p.To)] = true
			hasDistance := distance == "" || p.Shortest == distance
			if replies[i].ID != i+1 || replies[i].Count != p.Shortest || !hasDistance {
				t.Fatalf("random %s: row %d is %s moves, and its reply %+v", args, i+1, p.Shortest, replies[i])
			}
		}
		if len(puzzles) != 40 || len(distinct) < 2 {
			t.Errorf("random %s: %d different puzzles of %d", args, len(distinct), len(puzzles))
		}
	}
}

func TestBatchKeepsOrderPastARowThatIsTooLong(t *testing.T) {
	t.Parallel()
	const rows, tooLong = 30_000, 12_345
	var in []byte
	for i := range rows {
		in = fmt.Appendf(in, `{"id":%d,"disks":%d}`, i, i%10)
		if i == tooLong {
			in = append(in, bytes.Repeat([]byte(" "), 16<<20)...)
		}
		in = append(in, '\n')
	}
	replies := runBatch(t, in)
	for i, r := range replies {
		isCorrect := r.ID == i && r.Count == fmt.Sprint(1<<(i%10)-1)
		if i == tooLong {
			isCorrect = strings.Contains(r.Error, "16 MiB")
		}
		if !isCorrect {
			t.Fatalf("reply %d is %+v", i, r)
		}
	}
	if len(replies) != rows {
		t.Errorf("%d replies", len(replies))
	}
}

func TestRandomYieldsEveryPuzzleInARangeOnce(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		options                 string
		count, minimum, maximum int
	}{
		{"2 --distance 1:", 9 * 8, 1, 3},
		{"3 --to C --distance 2:5", 2 + 4 + 2 + 4, 2, 5}, // 2^b positions have a distance with b one bits
		{"2 --pegs 4 --distance :0", 16, 0, 0},
	} {
		args := strings.Fields("random --unique --seed 5 " + c.options)
		distinct := map[string]bool{}
		for _, p := range decodeAll(t, getOutput(t, "towers", append(args, "--count", fmt.Sprint(c.count))...)) {
			distinct[string(p.From)+string(p.To)] = true
			if distance, err := strconv.Atoi(p.Shortest); err != nil || distance < c.minimum || distance > c.maximum {
				t.Errorf("random %s: a distance is %q", c.options, p.Shortest)
			}
		}
		cmd := exec.Command("towers", append(args, "--count", fmt.Sprint(c.count+1))...)
		if err := cmd.Run(); len(distinct) != c.count || cmd.ProcessState.ExitCode() != 1 {
			t.Errorf("random %s: %d distinct puzzles, expected %d; one more gives %v", c.options, len(distinct), c.count, err)
		}
	}
}
