package message

import (
	"math/big"
	"strings"
	"testing"
)

func TestFormatting(t *testing.T) {
	power := func(exponent uint) *big.Int { return new(big.Int).Lsh(big.NewInt(1), exponent) }
	for actual, expected := range map[string]string{
		AbbreviateNumber(power(64)):    "18446744073709551616",
		AbbreviateNumber(power(1000)):  "about 1.07e301",
		FormatCount(power(0), "move"):  "1 move",
		FormatCount(power(1), "move"):  "2 moves",
		Quote("a\x1b"):                 `"a\x1b"`,
		Quote(strings.Repeat("é", 61)): `"` + strings.Repeat("é", 60) + `"...`,
	} {
		if actual != expected {
			t.Errorf("actual %q, expected %q", actual, expected)
		}
	}
}
