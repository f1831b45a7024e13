// Package message formats users' text and large numbers for errors and reports.
package message

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
)

// Quote formats a user's text: truncated to 60 characters, quoted, and with control characters
// escaped.
func Quote(text string) string {
	const maxRunes = 60
	runeCount := 0
	for i := range text {
		if runeCount == maxRunes {
			return strconv.Quote(text[:i]) + "..."
		}
		runeCount++
	}
	return strconv.Quote(text)
}

// AbbreviateNumber formats k exactly up to 128 bits, and above that in the form "about 1.07e301".
func AbbreviateNumber(k *big.Int) string {
	if k.BitLen() <= 128 {
		return k.String()
	}
	var mantissa big.Float
	exponent := new(big.Float).SetInt(k).MantExp(&mantissa)
	fraction, _ := mantissa.Float64()
	tens, rest := math.Modf(math.Log10(fraction) + float64(exponent)*math.Log10(2))
	return fmt.Sprintf("about %.2fe%.0f", math.Pow(10, rest), tens)
}

// FormatCount returns count and a regular English noun, as in "1 move" and "2 moves".
func FormatCount(count *big.Int, noun string) string {
	if count.BitLen() != 1 {
		noun += "s"
	}
	return AbbreviateNumber(count) + " " + noun
}
