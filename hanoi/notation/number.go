package notation

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/internal/message"
)

// No solution has 2^maxBits moves, and rejecting larger numbers bounds the parsing time.
const maxBits = hanoi.MaxDisks + 64

var (
	errSyntax   = errors.New("is not a non-negative integer such as 1000000, 1,000,000, 1_000_000, \"2^40\" or \"2^64-1\"")
	errTooLarge = errors.New("is above the limit of 2^1000064")
)

// ParseNumber sets k to a move number of any size: decimal digits, which may be
// grouped by commas or underscores, or a power with an optional offset, as in
// 2^64-1. A leading zero changes nothing. k must not be nil.
func ParseNumber(k *big.Int, text string) error {
	small, err := strconv.ParseUint(text, 10, 64)
	if err == nil {
		k.SetUint64(small)
		return nil
	}
	if err := parseExpression(k, text); err != nil {
		return fmt.Errorf("%s %w", message.Quote(text), err)
	}
	return nil
}

func isDigit(c byte) bool { return c-'0' < 10 }

func parseExpression(k *big.Int, text string) error {
	base, rest, isPower := strings.Cut(text, "^")
	err := parseDecimal(k, base)
	if err != nil || !isPower {
		return err
	}
	var exponent, offset big.Int
	sign := strings.IndexAny(rest, "+-")
	if sign >= 0 {
		if err := parseDecimal(&offset, rest[sign+1:]); err != nil {
			return err
		}
		if rest[sign] == '-' {
			offset.Neg(&offset)
		}
		rest = rest[:sign]
	}
	if err := parseDecimal(&exponent, rest); err != nil {
		return err
	}
	baseValue, _ := k.Float64()
	baseBits := min(math.Log2(baseValue), float64(k.BitLen())) // a huge base is an infinite float
	times, _ := exponent.Float64()
	if times > maxBits || times*baseBits > maxBits {
		return errTooLarge
	}
	k.Exp(k, &exponent, nil)
	k.Add(k, &offset)
	if k.Sign() < 0 {
		return errors.New("is negative")
	}
	return nil
}

func parseDecimal(k *big.Int, text string) error {
	text = strings.TrimSpace(text)
	separator := "_"
	if strings.Contains(text, ",") {
		separator = ","
	}
	groups := strings.Split(text, separator)
	for i, group := range groups {
		// Commas must group by threes: 1,5 could be a fraction or a list.
		misgrouped := separator == "," && (len(group) > 3 || i > 0 && len(group) < 3)
		if group == "" || misgrouped || strings.Trim(group, "0123456789") != "" {
			return errSyntax
		}
	}
	digits := strings.TrimLeft(strings.Join(groups, ""), "0")
	if float64(len(digits)) > maxBits*math.Ln2/math.Ln10 {
		return errTooLarge
	}
	k.SetString("0"+digits, 10)
	return nil
}

// AppendNumber appends k in decimal. Below 2^64 it is several times as fast as [big.Int.Append].
func AppendNumber(dst []byte, k *big.Int) []byte {
	if k.IsUint64() {
		return strconv.AppendUint(dst, k.Uint64(), 10)
	}
	return k.Append(dst, 10)
}
