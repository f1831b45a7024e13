package check

func DisableFastPath(c *Checker) { c.usesFastPath = false }

func SetLimits(c *Checker, maxBytesWithoutProgress, maxLegalMoves int64) {
	c.maxBytesWithoutProgress, c.maxLegalMoves = maxBytesWithoutProgress, maxLegalMoves
}
