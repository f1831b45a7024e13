// Package oracle solves the puzzle slowly and plainly, for tests to compare
// with. It shares no code with the solver.
package oracle

import (
	"slices"
	"strings"
)

// A Move has a disk from 1 and pegs from 0.
type Move struct{ Disk, From, To int }

// SolveTower returns the textbook recursive solution on three pegs.
func SolveTower(disks, from, to int) []Move {
	if disks == 0 || from == to {
		return nil
	}
	via := 3 - from - to
	return slices.Concat(SolveTower(disks-1, from, via), []Move{{disks, from, to}}, SolveTower(disks-1, via, to))
}

// ApplyMove returns the position after a move and whether the move is legal. A
// position has a peg's letter for each disk, smallest first.
func ApplyMove(position string, m Move) (string, bool) {
	from, to := string(rune('A'+m.From)), string(rune('A'+m.To))
	isOnTop := m.Disk >= 1 && strings.Index(position, from) == m.Disk-1
	if from == to || !isOnTop || strings.Contains(position[:m.Disk], to) {
		return position, false
	}
	return position[:m.Disk-1] + to + position[m.Disk:], true
}

// ListLegalMoves returns the moves that can be made in a position.
func ListLegalMoves(position string, pegs int) []Move {
	var moves []Move
	for from := range pegs {
		for to := range pegs {
			m := Move{strings.IndexByte(position, byte('A'+from)) + 1, from, to}
			_, ok := ApplyMove(position, m)
			if ok {
				moves = append(moves, m)
			}
		}
	}
	return moves
}

// ComputeDistances returns the fewest moves to every position, by breadth-first search.
func ComputeDistances(start string, pegs int) map[string]int {
	return ComputeDistancesUnderRule(start, pegs, func(Move) bool { return true })
}

// ComputeDistancesUnderRule makes only the allowed moves, and leaves out what they do not reach.
func ComputeDistancesUnderRule(start string, pegs int, allowed func(Move) bool) map[string]int {
	distances := map[string]int{start: 0}
	for queue := []string{start}; len(queue) > 0; queue = queue[1:] {
		for _, m := range ListLegalMoves(queue[0], pegs) {
			next, _ := ApplyMove(queue[0], m)
			_, seen := distances[next]
			if !seen && allowed(m) {
				distances[next] = distances[queue[0]] + 1
				queue = append(queue, next)
			}
		}
	}
	return distances
}
