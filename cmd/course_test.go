package cmd_test

import (
	"bufio"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// formatRingMoves implements the iterative rule of the exercise literally.
func formatRingMoves(n int) string {
	var towers [3][]int
	for ring := n; ring > 0; ring-- {
		towers[0] = append(towers[0], ring)
	}
	top := func(tower int) int {
		if len(towers[tower]) == 0 {
			return n + 1
		}
		return towers[tower][len(towers[tower])-1]
	}
	direction := 1 // rightward
	if n%2 == 0 {
		direction = 2 // leftward, round a circle of three
	}
	var out strings.Builder
	for lastRing := 0; len(towers[1]) < n; {
		ring, from := n+1, 0
		for tower := range towers {
			if top(tower) < ring && top(tower) != lastRing {
				ring, from = top(tower), tower
			}
		}
		to := (from + direction) % 3
		for top(to) < ring {
			to = (to + direction) % 3
		}
		towers[from], towers[to], lastRing = towers[from][:len(towers[from])-1], append(towers[to], ring), ring
		fmt.Fprintf(&out, "Move ring %d from tower %c to tower %c\n", ring, 'a'+from, 'a'+to)
	}
	return out.String()
}

func TestRingsFollowTheIterativeRule(t *testing.T) {
	t.Parallel()
	for n := range 19 {
		cmd := exec.Command("hanoi_rings")
		cmd.Stdin = strings.NewReader(fmt.Sprint(n))
		actual, err := cmd.Output()
		if err != nil || string(actual) != formatRingMoves(n) {
			t.Errorf("%d rings: %d bytes differ from the rule (%v)", n, len(actual), err)
		}
	}
}

// startWithOpenInput starts a program with its input held open.
func startWithOpenInput(t *testing.T, program string, args ...string) (io.Writer, *bufio.Reader) {
	cmd := exec.CommandContext(t.Context(), program, args...)
	in, err := cmd.StdinPipe()
	requireNoError(t, err)
	out, err := cmd.StdoutPipe()
	requireNoError(t, err)
	requireNoError(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // it is killed by then
	return in, bufio.NewReader(out)
}

func TestCourseProgramsDoNotWaitForTheEndOfInput(t *testing.T) {
	t.Parallel()
	for program, lines := range map[string]int{"hanoi": 2 + 7, "hanoi_rings": 7} {
		in, out := startWithOpenInput(t, program)
		_, err := io.WriteString(in, "3\n")
		requireNoError(t, err)
		actual, err := io.ReadAll(out)
		if err != nil || strings.Count(string(actual), "\n") != lines {
			t.Errorf("%s printed %q, %v", program, actual, err)
		}
	}
}

// Each linked package adds to the startup time, which is most of a small run.
func TestCourseProgramsLinkOnlyWhatTheyUse(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("this needs the go command")
	}
	for _, program := range []string{"hanoi", "hanoi_rings", "hanoi_moves"} {
		allowedModules := []string{"example.com/towers/", "golang.org/x/sys/"}
		if program != "hanoi_moves" { // the others decode their input
			allowedModules = append(allowedModules, "golang.org/x/text/")
		}
		for path := range strings.FieldsSeq(string(getOutput(t, "go", "list", "-deps", "./"+program))) {
			isStandard := !strings.Contains(strings.Split(path, "/")[0], ".")
			isAllowed := slices.ContainsFunc(allowedModules, func(module string) bool { return strings.HasPrefix(path, module) })
			if !isStandard && !isAllowed || path == "encoding/json" || path == "encoding/csv" {
				t.Errorf("%s links %s", program, path)
			}
		}
	}
}
