package hanoi_test

import (
	"fmt"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"testing"

	"example.com/towers/hanoi"
)

// Each loop covers a batch of queries, so that the harness costs nothing beside
// them, and feeds every part of each answer into sink.
const batch = 1 << 12

var sink uint64

func reportTimePerQuery(b *testing.B, queries int, run func() uint64) {
	for b.Loop() {
		sink += run()
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*queries), "ns/op")
}

func drawKeys() (hanoi.Tower, []uint64) {
	random := rand.New(rand.NewPCG(5, 6))
	keys := make([]uint64, batch)
	for i := range keys {
		keys[i] = random.Uint64()
	}
	return must(hanoi.NewTower(64, hanoi.A, hanoi.C)), keys
}

func BenchmarkMove(b *testing.B) {
	tower, keys := drawKeys()
	b.Run("tower", func(b *testing.B) {
		reportTimePerQuery(b, batch, func() (sum uint64) {
			for _, k := range keys {
				m, _ := tower.Move(k)
				sum += uint64(m.Disk) + uint64(m.From) ^ uint64(m.To)
			}
			return sum
		})
	})
	b.Run("formula", func(b *testing.B) {
		reportTimePerQuery(b, batch, func() (sum uint64) {
			for _, k := range keys {
				sum += uint64(bits.TrailingZeros64(k)+1) + k&(k-1)%3 ^ (k|(k-1)+1)%3
			}
			return sum
		})
	})
}

// computePositionByLoop and computeIndexByLoop follow the recursion down, one disk at a time.
func computePositionByLoop(k uint64) (pegOf [64]hanoi.Peg) {
	from, to, spare := hanoi.A, hanoi.C, hanoi.B
	for i := 63; i >= 0; i-- {
		if k>>i&1 == 0 {
			pegOf[i], to, spare = from, spare, to
		} else {
			pegOf[i], from, spare = to, spare, from
		}
	}
	return pegOf
}

func computeIndexByLoop(pegOf *[64]hanoi.Peg) (k uint64, ok bool) {
	from, to, spare := hanoi.A, hanoi.C, hanoi.B
	for i := 63; i >= 0; i-- {
		switch pegOf[i] {
		case from:
			to, spare = spare, to
		case to:
			k, from, spare = k|1<<i, spare, from
		default:
			return 0, false
		}
	}
	return k, true
}

func BenchmarkPosition(b *testing.B) {
	tower, keys := drawKeys()
	b.Run("tower", func(b *testing.B) {
		reportTimePerQuery(b, batch, func() (sum uint64) {
			for _, k := range keys {
				p, _ := tower.Position(k)
				sum += uint64(p.Peg(7))
			}
			return sum
		})
	})
	b.Run("loop", func(b *testing.B) {
		reportTimePerQuery(b, batch, func() (sum uint64) {
			for _, k := range keys {
				sum += uint64(computePositionByLoop(k)[6])
			}
			return sum
		})
	})
}

func BenchmarkIndex(b *testing.B) {
	tower, keys := drawKeys()
	positions, arrays := make([]hanoi.Position, batch), make([][64]hanoi.Peg, batch)
	for i, k := range keys {
		positions[i], _ = tower.Position(k)
		arrays[i] = computePositionByLoop(k)
	}
	b.Run("tower", func(b *testing.B) {
		reportTimePerQuery(b, batch, func() (sum uint64) {
			for _, p := range positions {
				k, _ := tower.Index(p)
				sum += k
			}
			return sum
		})
	})
	b.Run("loop", func(b *testing.B) {
		reportTimePerQuery(b, batch, func() (sum uint64) {
			for i := range arrays {
				k, _ := computeIndexByLoop(&arrays[i])
				sum += k
			}
			return sum
		})
	})
}

func visitMovesRecursively(disks int, from, to, spare hanoi.Peg, visit func(hanoi.Move)) {
	if disks > 1 {
		visitMovesRecursively(disks-1, from, spare, to, visit)
	}
	visit(hanoi.Move{Disk: disks, From: from, To: to})
	if disks > 1 {
		visitMovesRecursively(disks-1, spare, to, from, visit)
	}
}

func BenchmarkMoves(b *testing.B) {
	const disks = 20
	tower := must(hanoi.NewTower(disks, hanoi.A, hanoi.C))
	b.Run("tower", func(b *testing.B) {
		reportTimePerQuery(b, 1<<disks, func() (sum uint64) {
			for m := range tower.Moves() {
				sum += uint64(m.Disk) + uint64(m.From) ^ uint64(m.To)
			}
			return sum
		})
	})
	b.Run("recursion", func(b *testing.B) {
		reportTimePerQuery(b, 1<<disks, func() (sum uint64) {
			visitMovesRecursively(disks, hanoi.A, hanoi.C, hanoi.B, func(m hanoi.Move) {
				sum += uint64(m.Disk) + uint64(m.From) ^ uint64(m.To)
			})
			return sum
		})
	})
}

// BenchmarkSolution times one lookup together with solving the puzzle.
func BenchmarkSolution(b *testing.B) {
	for _, disks := range []int{64, 1000, 100_000, hanoi.MaxDisks} {
		random := rand.New(rand.NewPCG(7, 8))
		for _, puzzle := range []struct {
			name        string
			start, goal hanoi.Position
		}{
			{"tower", must(hanoi.Stacked(disks, 3, hanoi.A)), must(hanoi.Stacked(disks, 3, hanoi.C))},
			{"arbitrary", drawPosition(random, disks), drawPosition(random, disks)},
			{"4pegs", must(hanoi.Stacked(disks, 4, hanoi.A)), must(hanoi.Stacked(disks, 4, hanoi.C))},
			{"8pegs", must(hanoi.Stacked(disks, 8, hanoi.A)), must(hanoi.Stacked(disks, 8, hanoi.C))},
		} {
			s := must(hanoi.Solve(puzzle.start, puzzle.goal))
			k := drawMove(random, s)
			p, _ := s.Position(k)
			run := func(name string, lookup func(*hanoi.Solution) bool) {
				b.Run(fmt.Sprint(disks, "/", puzzle.name, "/", name), func(b *testing.B) {
					b.ReportAllocs()
					for b.Loop() {
						if !lookup(must(hanoi.Solve(puzzle.start, puzzle.goal))) {
							b.Fatal("no answer")
						}
					}
				})
			}
			run("move", func(s *hanoi.Solution) bool { _, ok := s.Move(k); return ok })
			run("position", func(s *hanoi.Solution) bool { _, ok := s.Position(k); return ok })
			run("index", func(s *hanoi.Solution) bool { _, ok := s.Index(p); return ok })
		}
	}
}

// BenchmarkLookup times lookups in a solution for 40 disks.
func BenchmarkLookup(b *testing.B) {
	for name, rule := range map[string]hanoi.Rule{"classic": {}, "adjacent": hanoi.Adjacent()} {
		s := must(rule.Solve(must(hanoi.Stacked(40, 3, hanoi.A)), must(hanoi.Stacked(40, 3, hanoi.C))))
		random, keys := rand.New(rand.NewPCG(9, 10)), make([]*big.Int, batch)
		for i := range keys {
			keys[i] = drawMove(random, s)
		}
		b.Run(name+"/move", func(b *testing.B) {
			reportTimePerQuery(b, batch, func() (sum uint64) {
				for _, k := range keys {
					m, _ := s.Move(k)
					sum += uint64(m.Disk) + uint64(m.From) ^ uint64(m.To)
				}
				return sum
			})
		})
		b.Run(name+"/position", func(b *testing.B) {
			reportTimePerQuery(b, batch, func() (sum uint64) {
				for _, k := range keys {
					p, _ := s.Position(k)
					sum += uint64(p.Peg(7))
				}
				return sum
			})
		})
	}
}
