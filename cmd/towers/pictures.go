package main

// The pictures in the manual. A test fails if one is stale.

//go:generate go run . draw 4 --as animation -o ../../docs/images/animation.svg
//go:generate go run . draw 3 -o ../../docs/images/steps.svg
//go:generate go run . draw 3 ../../docs/images/answer.txt --as graph -o ../../docs/images/graph.svg
