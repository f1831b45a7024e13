// Package hanoi looks up moves and positions in solutions of the Tower of Hanoi
// without replaying them.
//
// A [Tower] is the classic puzzle, up to 64 disks on three pegs; its lookups
// take nanoseconds and allocate nothing. A [Solution] is everything else: up to
// [MaxDisks] disks, any start and goal, up to [MaxPegs] pegs, and a [Rule] that
// allows only some moves. Both use the same [Move] and [Position].
//
// A [Puzzle] is a start, a goal and a rule. It finds the Solution, and from any other
// position it gives the distance, the best move and the legal moves.
//
// Disks count from 1, the smallest. Moves count from 1, and position k is the
// one after k moves, so position 0 is the start.
//
// Every value is safe for concurrent use, and only unmarshalling modifies one.
package hanoi
