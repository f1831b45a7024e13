package check_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/towers/hanoi/check"
	"example.com/towers/hanoi/internal/responses"
)

func BenchmarkAnswers(b *testing.B) {
	random, size := rand.New(rand.NewPCG(1, 1)), 0
	texts, checkers := make([]string, 2000), make([]*check.Checker, 2000)
	for i := range texts {
		r := responses.Random(random)
		checkers[i], _ = puzzle{start: strings.Repeat(r.From, r.Disks), goal: strings.Repeat(r.To, r.Disks), pegs: r.Pegs}.newChecker()
		texts[i], size = r.Text, size+len(r.Text)
	}
	for b.SetBytes(int64(size)); b.Loop(); {
		for i, text := range texts {
			r, err := checkers[i].Check(strings.NewReader(text))
			if err != nil || r.Verdict == check.Unreadable {
				b.Fatalf("%+v, %v", r, err)
			}
		}
	}
}
