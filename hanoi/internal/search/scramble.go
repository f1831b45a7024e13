package search

import (
	"context"
	"errors"
	"math/bits"
	"math/rand/v2"
)

// SamplePositionAtDistance returns a random position at distance from start, or [ErrUnreachable] if
// there is none. Stored seeds depend on the order of its random draws.
func SamplePositionAtDistance(ctx context.Context, start string, adjacency []uint32, distance uint64, random *rand.Rand) ([]byte, error) {
	s := newStateSpace(len(start), adjacency)
	release, err := acquireSearchSlot(ctx, s, nil)
	if err != nil {
		return nil, err
	}
	defer release()
	from := s.encode(start)
	w := newBFS(s, from, maxRetainedSets)
	mayTryPaths := !s.exceedsExhaustiveLimit()
	for uint64(w.depth) < distance && len(w.frontier()) > 0 {
		if err := w.expandLayer(ctx, s.budget()); err != nil {
			return nil, err
		}
		if w.discardedSetCount > 0 && mayTryPaths {
			// The search has grown large, and a bidirectional one is much smaller.
			pegOf, err := s.sampleOnPaths(ctx, from, distance, random)
			if !errors.Is(err, ErrUnreachable) {
				return pegOf, err
			}
			mayTryPaths = false
		}
	}
	if len(w.frontier()) == 0 {
		return nil, ErrUnreachable
	}
	return s.decode(samplePosition(w.frontier(), random)), nil
}

// samplePosition returns a uniformly random position from sets, which it modifies.
func samplePosition(sets []positionSet, random *rand.Rand) positionSet {
	var count uint64
	for _, s := range sets {
		count += uint64(bits.OnesCount64(s.bits))
	}
	for range random.Uint64N(count) {
		sets[0].bits &= sets[0].bits - 1
		if sets[0].bits == 0 {
			sets = sets[1:]
		}
	}
	return sets[0].firstPosition()
}

// sampleOnPaths returns the position after distance moves of a shortest path. It tries a few random
// goals and then the towers, which are farther away.
func (s *stateSpace) sampleOnPaths(ctx context.Context, from positionSet, distance uint64, random *rand.Rand) ([]byte, error) {
	const randomGoals = 3
	backward := s.reverse()
	goal := make([]byte, s.disks)
	for attempt := range randomGoals + int(s.pegs) {
		for i := range goal {
			if attempt < randomGoals {
				goal[i] = byte(random.Uint32N(s.pegs))
			} else {
				goal[i] = byte(attempt - randomGoals)
			}
		}
		path, err := appendPath(ctx, []positionSet{from}, s.encode(string(goal)), s, backward)
		if uint64(len(path)) > distance {
			return s.decode(path[distance]), nil
		}
		if err != nil && !errors.Is(err, ErrUnreachable) {
			return nil, err
		}
	}
	return nil, ErrUnreachable
}
