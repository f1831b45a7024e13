package main

import (
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"example.com/towers/cmd/internal/exit"
)

// reportInterruption handles SIGINT and SIGTERM until stop is called. The handler says that
// partPath can be continued, and then lets the signal terminate the process.
func reportInterruption(partPath string) (stop func()) {
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		if !signal.Ignored(s) {
			signal.Notify(signals, s)
		}
	}
	go func() {
		s := <-signals
		signal.Stop(signals)
		if isTerminal(os.Stderr) {
			fmt.Fprintln(os.Stderr) // end the progress bar's line
		}
		exit.PrintError(program, fmt.Errorf("interrupted; the same command continues %s", partPath))
		// A shell exits a loop only if the process is terminated by the signal itself.
		self, err := os.FindProcess(os.Getpid())
		if err == nil && self.Signal(s) == nil {
			time.Sleep(time.Second)
		}
		os.Exit(exit.StatusError)
	}()
	return func() { signal.Stop(signals) }
}
