// Package exit ends a command with the conventions of shell tools.
package exit

import (
	"errors"
	"os"
	"runtime"
	"strconv"
	"strings"
	"syscall"
)

// Exit statuses other than success.
const (
	StatusNegative   = 1 // a negative answer
	StatusError      = 2 // bad usage, or an I/O failure
	statusBrokenPipe = 128 + 13
)

// Fail prints err on standard error and exits. A broken pipe only means that the reader needs no
// more output, so it exits silently, with the status that a shell reports for SIGPIPE.
func Fail(program string, status int, err error) {
	if isBrokenPipe(err) {
		os.Exit(statusBrokenPipe)
	}
	PrintError(program, err)
	os.Exit(status)
}

func isBrokenPipe(err error) bool {
	const brokenPipe, noData, notConnected = 109, 232, 233 // on Windows
	code, _ := errors.AsType[syscall.Errno](err)
	isWindowsCode := code == brokenPipe || code == noData || code == notConnected
	return code == syscall.EPIPE || runtime.GOOS == "windows" && isWindowsCode
}

// PrintError writes err as one line on standard error.
func PrintError(program string, err error) {
	_, _ = os.Stderr.WriteString(program + ": " + EscapeControlCharacters(err.Error()) + "\n") // there is no other channel
}

// EscapeControlCharacters escapes the characters that a terminal would interpret, which a file name
// may contain.
func EscapeControlCharacters(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		if strconv.IsGraphic(r) {
			escaped.WriteRune(r)
		} else {
			escaped.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return escaped.String()
}
