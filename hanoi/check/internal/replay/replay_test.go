package replay

import (
	"errors"
	"math/rand/v2"
	"testing"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/internal/oracle"
	"example.com/towers/hanoi/internal/tree"
)

func newReplayer(t *testing.T, diskCount, pegCount int) *Replayer {
	start, _ := hanoi.Stacked(diskCount, pegCount, hanoi.A)
	goal, _ := hanoi.Stacked(diskCount, pegCount, hanoi.C)
	puzzle, err := hanoi.NewPuzzle(start, goal, hanoi.Rule{})
	if err != nil {
		t.Fatal(err)
	}
	r := new(Replayer)
	r.Reset(t.Context(), NewPuzzle(puzzle))
	return r
}

func convertMove(m oracle.Move) Move {
	return Move{Disk: int32(m.Disk), From: tree.Peg(m.From), To: tree.Peg(m.To)}
}

func TestBoardAgreesWithTheOracle(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	board, position := &newReplayer(t, 5, 4).Board, "AAAAA"
	for range 20_000 {
		m := oracle.Move{Disk: 1 + random.IntN(5), From: random.IntN(4), To: random.IntN(4)}
		next, isLegal := oracle.ApplyMove(position, m)
		if isLegal {
			position = next
		}
		if board.ApplyTentatively(convertMove(m)) != isLegal || board.Position().String() != position {
			t.Fatalf("after %v the board shows %s, expected %s", m, board.Position(), position)
		}
	}
	if board.Rollback(); board.Position().String() != "AAAAA" {
		t.Errorf("Rollback leaves %s", board.Position())
	}
}

func TestReplayStopsAtTheFirstIllegalMove(t *testing.T) {
	r := newReplayer(t, 2, 3)
	err := errors.Join(r.Apply(Move{To: 1}, 1), r.Apply(Move{To: 1}, 1), r.Apply(Move{To: 2}, 1))
	if !errors.Is(err, hanoi.ErrLargerOnSmaller) || r.LegalMoveCount != 1 || r.TotalMoveCount != 3 || r.Board.Position().String() != "BA" {
		t.Errorf("%d of %d moves lead to %s (%v)", r.LegalMoveCount, r.TotalMoveCount, r.Board.Position(), err)
	}
}

func TestDistancesAndTheDetourOfARandomWalk(t *testing.T) {
	random, distances := rand.New(rand.NewPCG(3, 4)), oracle.ComputeDistances("CCCC", 3)
	for range 50 {
		r, position, firstNonOptimal := newReplayer(t, 4, 3), "AAAA", int64(0)
		var moves []Move
		var expected []int
		for number := int64(1); number <= 12; number++ {
			legal := oracle.ListLegalMoves(position, 3)
			m := legal[random.IntN(len(legal))]
			position, _ = oracle.ApplyMove(position, m)
			if firstNonOptimal == 0 && distances[position] != 15-int(number) {
				firstNonOptimal = number
			}
			moves, expected = append(moves, convertMove(m)), append(expected, distances[position])
		}
		for i, distance := range r.puzzle.ComputeDistances(t.Context(), moves) {
			if distance.Int64() != int64(expected[i]) {
				t.Fatalf("%v: distance %d is %v, expected %d", moves, i, distance, expected[i])
			}
		}
		r.ApplyLegal(moves)
		if detour := r.FindDetour(); detour == nil || detour.Number != firstNonOptimal {
			t.Fatalf("%v: the detour is %v, expected move %d", moves, detour, firstNonOptimal)
		}
	}
}
