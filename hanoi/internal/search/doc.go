// Package search finds shortest paths on more than three pegs, where there is no formula.
//
// # Terms
//
// A position is a string with the peg of each disk, smallest first. The rule is given as adjacency:
// for each peg, the bit set of the pegs to which a disk may move from it.
//
// A block is the positions, at most 64, that differ only in the smallest few disks. A positionSet
// is a subset of one block, stored as the bits of a word, so a few masks and shifts apply a move to
// up to 64 positions at once.
//
// Layer d of a breadth-first search is the sets at distance d, and its frontier is its last layer.
//
// A puzzle of up to [MaxExhaustiveDisks] is searched exhaustively. A larger one is searched until a
// work budget is exceeded, which suffices if its start and goal are close.
//
// # Outline
//
//   - space.go encodes positions and generates their successors.
//   - bfs.go expands a search by one layer, and visited.go stores the visited positions.
//   - path.go runs a bidirectional search and reconstructs the path.
//   - distance_table.go caches the backward search from a goal, for many queries.
//   - limits.go bounds the work of one search, and memory.go the memory of all.
//   - scramble.go samples a position from a layer.
//
// # Example
//
// On four pegs, a block is the 4*4*4 assignments of disks 1 to 3, and disks on pegs a, b and c
// are bit a + 4b + 16c. Moving disk 1 from A to C adds 2. To apply that move to a set, keep the
// bits in which disk 1 is on A and shift them left by 2. Moving disk 4 from A to C keeps the bits
// in which no small disk is on A or C, and changes the block.
package search
