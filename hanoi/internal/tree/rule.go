package tree

import "slices"

// A Rule is the adjacency matrix of the allowed moves among three pegs, by source and target.
type Rule [3][3]bool

// AnyMove is the rule of the classic puzzle.
var AnyMove = Rule{{false, true, true}, {true, false, true}, {true, true, false}}

var pegTriples = [6]PegTriple{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}

// findThirdPeg returns the one of three pegs that is neither p nor q.
func findThirdPeg(p, q Peg) Peg { return 3 ^ p ^ q }

func newPegTriple(from, to Peg) PegTriple { return PegTriple{from, to, findThirdPeg(from, to)} }

// renumber returns the rule with the source, target and spare of pegs renumbered 0, 1 and 2.
func (r Rule) renumber(triple PegTriple) (renumbered Rule) {
	pegs := [3]Peg{triple.From, triple.To, triple.Spare}
	for _, move := range pegTriples {
		renumbered[move.From][move.To] = r[pegs[move.From]][pegs[move.To]]
	}
	return renumbered
}

// A level holds the nodes that transfer a tower of one height under a rule.
type level struct {
	nodes  [3][3]*Node // by source and target
	height int32
	below  *level
}

// buildLevels returns the level of each height from 0 to disks.
//
// A tower's largest disk moves directly to the target if the rule allows it, and otherwise through
// the spare peg. That is optimal (Sapir, 2004). If the rule is not strongly connected, some nodes
// contain forbidden moves, but no shortest path uses those nodes.
func (r Rule) buildLevels(disks int) []level {
	// Storing every length would take quadratic memory, so above lowLevels only every
	// storedLevelInterval-th level does. A lookup derives the others from the nearest stored level.
	const lowLevels, storedLevelInterval = 256, 64
	// Peg triples under which the renumbered rule is equal share a node.
	var renumberedRules [len(pegTriples)]Rule
	var representatives [len(pegTriples)]PegTriple
	for i, triple := range pegTriples {
		renumberedRules[i] = r.renumber(triple)
		representatives[i] = pegTriples[slices.Index(renumberedRules[:], renumberedRules[i])]
	}
	var cache lengthCache
	levels := make([]level, disks+1)
	for height := 1; height <= disks; height++ {
		l := &levels[height]
		l.height = int32(height)
		l.below = &levels[height-1]
		isStored := height <= lowLevels || height%storedLevelInterval == 0
		for i, triple := range pegTriples {
			n := l.nodes[representatives[i].From][representatives[i].To]
			if n == nil {
				n = r.buildNode(triple, l.below)
			}
			if isStored && n.len == LengthOverflow {
				n.exact = cache.getLength(n.newTransfer())
			}
			l.nodes[triple.From][triple.To] = n
		}
	}
	return levels
}

// buildNode returns the node for a tower with one disk more than the level below.
func (r Rule) buildNode(triple PegTriple, below *level) *Node {
	n := newNode(below.height+1, below.height)
	n.below = below
	split := indirectSplit[:]
	if r[triple.From][triple.To] {
		split = directSplit[:]
	}
	pegs := Transfer{PegTriple: triple}.packRolePegs()
	for _, p := range split {
		if p.large {
			n.add(p, nil)
		} else {
			n.add(p, below.nodes[pegs.getPeg(p.from)][pegs.getPeg(p.to)])
		}
	}
	return n
}

// Tower returns the shortest transfer of a tower. The rule must be strongly connected.
func (r Rule) Tower(disks int, from, to Peg) Transfer {
	classic := ClassicTransfer{0, int32(disks), newPegTriple(from, to)}
	return Transfer{ClassicTransfer: classic, Node: r.buildLevels(disks)[disks].nodes[from][to]}
}
