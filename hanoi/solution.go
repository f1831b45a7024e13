package hanoi

import (
	"iter"
	"math/big"

	"example.com/towers/hanoi/internal/tree"
)

// A Solution is a sequence of moves from a start to a goal. It is a shortest one, except
// that for a large tower on more than four pegs it is the shortest known. A lookup takes
// time linear in the number of disks, and under a rule it grows with their square.
//
// Methods neither retain nor modify the big integers passed to them, which must not be
// nil. The zero Solution has no disks.
type Solution struct {
	start, goal Position
	len         big.Int
	tower       Tower // the same moves with faster lookups, or the zero Tower
	path        tree.Path
	proved      bool
	rule        Rule
}

// Start returns the position before the first move.
func (s *Solution) Start() Position { return s.start }

// Goal returns the position after the last move.
func (s *Solution) Goal() Position { return s.goal }

// Rule returns the rule that the moves obey.
func (s *Solution) Rule() Rule { return s.rule }

// Len returns the number of moves.
func (s *Solution) Len() *big.Int { return new(big.Int).Set(&s.len) }

// Proved reports whether no shorter solution can exist. Where it is false, that is only
// conjectured.
func (s *Solution) Proved() bool { return s.proved || s.len.Sign() == 0 }

func (s *Solution) hasMove(k *big.Int) bool { return k.Sign() > 0 && k.Cmp(&s.len) <= 0 }

// Move returns move k. It reports false unless k is from 1 to s.Len().
func (s *Solution) Move(k *big.Int) (Move, bool) {
	if s.tower.last > 0 && k.IsUint64() {
		return s.tower.Move(k.Uint64())
	}
	if !s.hasMove(k) {
		return Move{}, false
	}
	return toPublicMove(s.path.MoveAfter(tree.NewOffset(k, 1))), true
}

// Position returns the position after k moves. It reports false unless k is
// from 0 to s.Len().
func (s *Solution) Position(k *big.Int) (Position, bool) {
	switch {
	case s.tower.last > 0 && k.IsUint64():
		return s.tower.Position(k.Uint64())
	case k.Cmp(&s.len) == 0:
		return s.goal, true
	case k.Sign() < 0 || k.Cmp(&s.len) > 0:
		return Position{}, false
	}
	pegOf := s.start.appendPegs(make([]byte, 0, packedDisks), 0)
	s.path.FillPosition(pegOf, tree.NewOffset(k, 0))
	return makePosition(s.start.Pegs(), pegOf), true
}

// Index returns the number of moves after which p is reached. It reports false
// if the solution does not pass through p.
func (s *Solution) Index(p Position) (*big.Int, bool) {
	var k *big.Int
	switch {
	case p.Disks() != s.start.Disks() || p.Pegs() != s.start.Pegs():
		return nil, false
	case s.tower.last > 0:
		index, ok := s.tower.Index(p)
		if ok {
			return newBigInt(index), true
		}
		return nil, false
	case s.len.Sign() > 0:
		k = s.path.Locate(p.unpack())
	default:
		k = new(big.Int)
	}
	if k == nil {
		return nil, false
	}
	reached, ok := s.Position(k)
	if !ok || reached != p {
		return nil, false
	}
	return k, true
}

// newBigInt allocates once, whereas new(big.Int).SetUint64 allocates twice.
func newBigInt(value uint64) *big.Int {
	var storage struct {
		big.Int
		words [2]big.Word
	}
	return storage.SetBits(storage.words[:0]).SetUint64(value)
}

// Moves yields every move in order.
func (s *Solution) Moves() iter.Seq[Move] { return s.MovesFrom(big.NewInt(1)) }

// MovesFrom yields moves k, k+1 and so on; nothing if there is no move k.
func (s *Solution) MovesFrom(k *big.Int) iter.Seq[Move] {
	transfers := s.Transfers(k, maxTransferMoves)
	return func(yield func(Move) bool) {
		for t := range transfers {
			for m := range t.Moves() {
				if !yield(m) {
					return
				}
			}
		}
	}
}

// maxTransferMoves fits an int on every system.
const maxTransferMoves = 1 << 30

// Transfers yields the same moves as [Solution.MovesFrom], in runs of at most
// limit moves, or 1 if that is more. A long solution repeats a few such runs.
func (s *Solution) Transfers(k *big.Int, limit int) iter.Seq[Transfer] {
	if !s.hasMove(k) {
		return func(func(Transfer) bool) {}
	}
	transfers := s.path.Transfers(tree.NewOffset(k, 1), uint64(min(max(limit, 1), maxTransferMoves)))
	return func(yield func(Transfer) bool) {
		transfers(func(t tree.Transfer) bool { return yield(Transfer(t)) })
	}
}

// MovesOfLarger returns how many of the first k moves are made by disks larger
// than the given one. It reports false unless k is from 0 to s.Len().
func (s *Solution) MovesOfLarger(disk int, k *big.Int) (*big.Int, bool) {
	last, ok := s.Move(k)
	if !ok {
		return new(big.Int), k.Sign() == 0
	}
	count := s.path.MovesOfLarger(int32(min(max(disk, 0), MaxDisks)), tree.NewOffset(k, 1))
	if last.Disk > disk {
		count.Add(count, big.NewInt(1))
	}
	return count, true
}

// Departures returns how many of the first k moves leave each peg. It reports
// false unless k is from 0 to s.Len().
func (s *Solution) Departures(k *big.Int) ([]*big.Int, bool) {
	last, ok := s.Move(k)
	if !ok {
		return tree.NewCounts(s.start.Pegs()), k.Sign() == 0
	}
	counts := s.path.Departures(s.start.Pegs(), tree.NewOffset(k, 1))
	counts[last.From].Add(counts[last.From], big.NewInt(1))
	return counts, true
}
