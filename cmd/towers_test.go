package cmd_test

import (
	"bytes"
	"io"
	"os/exec"
	"strings"
	"testing"
)

func TestBadUsageIsOneLineAndStatus2(t *testing.T) {
	t.Parallel()
	for args, cause := range map[string]string{
		"slove 3":                        "did you mean move or solve?",
		"solve":                          "N is missing",
		"solve 3 4":                      `unexpected argument "4"`,
		"solve -3":                       "-3 is negative",
		"solve three":                    "not a non-negative integer",
		"solve 18446744073709551617":     "limit of 1000000",
		"solve 3 --fast":                 "unknown flag",
		"solve 3 --pegs 2":               "3 to 26",
		"solve 3 --from D":               "not a peg",
		"solve 3 --from=":                "--from is empty",
		"solve 3 --to AB":                "2 disks, not 3",
		"solve 3 --to @missing":          "missing",
		"solve 3 --from [[1,2,3],[],[]]": "a larger disk cannot go on a smaller one",
		"solve 20 --from BAAAAAAAAAAAAAAAAAAA --to C --pegs 5": "exhaustive limit of 12",
		"solve 3 --pegs 2^31":                        "from 3 to 26",
		"check 3 --pattern {from}":                   "needs {to}",
		"solve 10001 --rule cyclic":                  "is 10000 disks",
		"solve 3 --rule AB,AC,BC":                    "cannot be reached",
		"check 3 --rule AB":                          "cannot be reached",
		"solve 3 --rule AB,BD":                       `"BD" is not a move`,
		"solve 3 --pegs 0x4":                         "not a non-negative integer",
		"solve 3 -o moves.gz":                        "| gzip > moves.gz",
		"help nosuch":                                "no help on",
		"completion nosuch":                          "nosuch",
		"batch --op sing":                            "--op is one of",
		"random 3 --count -1":                        "--count",
		"random 16 --pegs 4 --distance 500 --seed 1": "exhaustive limit of 15",
		"solve 3 --labels a,b":                       "3 labels",
		"solve 3 --format xml":                       "has no placeholder",
		"solve 3 --format {form}":                    "unknown placeholder",
		"solve 3 --range 0:2":                        "count from 1",
		"solve 3 --range 1:8":                        "the last move, which is 7",
		"solve 3 --range 5:4":                        "before it starts",
		"solve 3 --range 5":                          "FIRST:LAST",
		"solve 3 --shard 0/2":                        "no shard 0",
		"solve 3 --shard 2":                          "I/K",
		"move 3":                                     "K is missing",
		"move 3 8 --format csv":                      "no move 8",
		"position 3 1 --as song":                     "--as",
		"locate 3 AB":                                "2 disks",
		"check 3 --format {disk}":                    "{from} and {to}",
		"play 3":                                     "needs a terminal",
	} {
		var stderr strings.Builder
		cmd := exec.Command("towers", strings.Fields(args)...)
		cmd.Stderr = &stderr
		out, _ := cmd.Output()
		message := stderr.String()
		namesCause := strings.Count(message, "\n") == 1 && strings.Contains(message, cause)
		if cmd.ProcessState.ExitCode() != 2 || len(out) > 0 || !namesCause {
			t.Errorf("towers %s: %v, output %q, message %q", args, cmd.ProcessState, out, message)
		}
	}
}

func TestAnswersEachQueryBeforeTheNext(t *testing.T) {
	t.Parallel()
	for subcommand, exchange := range map[string][]string{
		"move": {"1\n", "A C\n", "2\r\n", "A B\n"}, "position": {"5\n", "[[1],[2],[3]]\n"}, "locate": {"BBB\n", "never\n", "CAA\n", "1\n"},
		"batch --disks": {"{}\n", `{"count":"7"}` + "\n", "{\n", `{"error":"invalid JSON: the line ends inside the object"}` + "\n", "{}\r", `{"count":"7"}` + "\n", "\n{\"disks\":1}\n", `{"count":"1"}` + "\n"},
	} {
		in, out := startWithOpenInput(t, "towers", strings.Fields(subcommand+" 3 -")...)
		for ; len(exchange) > 0; exchange = exchange[2:] {
			_, err := io.WriteString(in, exchange[0])
			requireNoError(t, err)
			actual, err := out.ReadString('\n')
			if actual != exchange[1] {
				t.Errorf("%s answered %q with %q, %v", subcommand, exchange[0], actual, err)
			}
		}
	}
}

func getOutput(t *testing.T, program string, args ...string) []byte {
	t.Helper()
	out, err := exec.Command(program, args...).Output()
	requireNoError(t, err)
	return out
}

func TestCheckReadsWhatSolvePrints(t *testing.T) {
	t.Parallel()
	for _, format := range []string{"letters", "digits", "rings", "csv", "jsonl"} {
		for _, puzzle := range []string{"14", "9 --from CABBACCAB --to BBACABCCB", "70 --pegs 4 --from B", "14 --labels left,x,\"y,z\"", "30 --pegs 26", "4 --labels from,x,to", "4 --labels 1,22,333", `4 --labels a"b,<=>,2`, "9 --rule cyclic", "6 --pegs 4 --rule adjacent --from ABCDAB"} {
			cmd := exec.Command("towers", strings.Fields("check "+puzzle)...)
			cmd.Stdin = bytes.NewReader(getOutput(t, "towers", strings.Fields("solve --format "+format+" "+puzzle)...))
			report, err := cmd.Output()
			if err != nil || bytes.Contains(report, []byte("skipped")) {
				t.Errorf("%s as %s: %v\n%s", puzzle, format, err, report)
			}
		}
	}
}
