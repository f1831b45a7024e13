package oracle

import (
	"flag"

	_ "pgregory.net/rapid" // defines the flag
)

// Every property test compares with the oracle, so this is where they are made repeatable.
// The flag -rapid.seed=0 explores instead.
func init() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}
