package compressed

import "io"

// ResumeWithSmallFrames is Resume, but splits a text of some megabytes into many frames.
func (j Job) ResumeWithSmallFrames(w io.Writer, existing io.Reader) (int64, error) {
	return j.resumeWithLimits(w, existing, frameLimits{1 << 20, 1 << 20})
}
