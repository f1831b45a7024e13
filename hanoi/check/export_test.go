package check

func DisableFastPath(c *Checker) { c.usesFastPath = false }

func SetHeadBytes(c *Checker, size int) { c.maxHeadBytes = size }

func SetLimits(c *Checker, maxBytesWithoutProgress, maxLegalMoves int64) {
	c.maxBytesWithoutProgress, c.maxLegalMoves = maxBytesWithoutProgress, maxLegalMoves
}
