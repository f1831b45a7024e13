// Package tree represents a solution of any length in little memory, and provides random access to
// its moves and positions.
//
// # Terms
//
// A transfer moves a stack of consecutive disks from one peg to another. It consists of a few
// parts, which are smaller transfers, recursively down to single moves. That is the tree.
//
// A transfer is classic if it uses three pegs and every move between them is allowed. Closed forms
// describe it, so a lookup never descends into it.
//
// A node lists the parts of any other transfer. It identifies pegs by role (source, target, spare,
// free) and numbers disks relative to the transfer's smallest. Many transfers therefore share a
// node, and a tree of 2^1000 moves needs only thousands.
//
// A path is a complete solution: one transfer, or a sequence of them. An offset is a count of
// completed moves. A position is a string with the peg of each disk, smallest first.
//
// # Outline
//
//   - transfer.go and node.go define the tree, and walk.go traverses it.
//   - classic.go has the closed forms for a classic transfer.
//   - framestewart.go builds the nodes for more than three pegs, and rule.go those for a rule.
//   - threepegs.go and plan.go build the path between any two positions on three pegs.
//   - path.go and seek.go find move k, position k and the index of a position.
//   - move_counts.go counts moves by peg and by disk, which gives the size of the text.
//   - scramble.go samples a position at a given distance.
//
// # Example
//
// Six disks move from A to D on four pegs. The node splits off the three smallest, so the
// transfer has these parts:
//
//	disks 1-3 from A to B, with four pegs     moves 1 to 5
//	disks 4-6 from A to D, classic, spare C   moves 6 to 12
//	disks 1-3 from B to D, with four pegs     moves 13 to 17
//
// The first and the last part share a node. To find move 9, a lookup subtracts the 5 moves of the
// first part, and evaluates the closed form for move 4 of the second: disk 6 from A to D.
package tree
