// Package lookup answers textual queries about a solution, for the commands and for batch rows.
package lookup

import (
	"errors"
	"fmt"
	"math/big"

	"example.com/towers/cmd/internal/message"
	"example.com/towers/hanoi"
	"example.com/towers/hanoi/notation"
)

// A Lookup answers queries about one solution at a time. It is for one goroutine.
type Lookup struct {
	Solution *hanoi.Solution
	Labels   []string
	// K is the move number of the latest query. Reusing it avoids an allocation for each.
	K big.Int
}

// FindMove returns move k.
func (l *Lookup) FindMove(k string) (hanoi.Move, error) {
	if err := notation.ParseNumber(&l.K, k); err != nil {
		return hanoi.Move{}, err
	}
	m, ok := l.Solution.Move(&l.K)
	switch {
	case ok:
		return m, nil
	case l.K.Sign() == 0:
		return m, errors.New("there is no move 0: moves count from 1")
	}
	return m, l.newRangeError("move")
}

// FindPosition returns the position after k moves.
func (l *Lookup) FindPosition(k string) (hanoi.Position, error) {
	if err := notation.ParseNumber(&l.K, k); err != nil {
		return hanoi.Position{}, err
	}
	position, ok := l.Solution.Position(&l.K)
	if !ok {
		return position, l.newRangeError("position")
	}
	return position, nil
}

func (l *Lookup) newRangeError(kind string) error {
	return fmt.Errorf("there is no %s %s: the last is %s", kind, message.AbbreviateNumber(&l.K), message.AbbreviateNumber(l.Solution.Len()))
}

// FindIndex returns the number of moves after which a position is reached, or nil if it never is.
func (l *Lookup) FindIndex(text string) (*big.Int, error) {
	position, err := notation.ParsePositionOfSize(text, l.Solution.Start().Disks(), l.Labels)
	if err != nil {
		return nil, err
	}
	k, _ := l.Solution.Index(position)
	return k, nil
}
