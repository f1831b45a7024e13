package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"example.com/towers/hanoi/stream"
)

func newCountCommand() *cobra.Command {
	var options jobOptions
	cmd := &cobra.Command{
		Use:   "count N",
		Short: "Print the exact number of moves, or of bytes",
		Long: `Print the exact number of moves that solve prints with the same options, without
generating them. With --bytes, print the size of that output instead.`,
		Example: "  towers count 64\n  towers count 3 --from CCA --to AAC\n  towers count 40 --bytes --format csv",
	}
	bytes := cmd.Flags().Bool("bytes", false, "count the bytes that solve prints with the same options")
	return options.bindJobCommand(cmd, func(job stream.Job) error {
		getCount := job.Len
		if *bytes {
			getCount = job.Size
		}
		count, err := getCount()
		if err == nil {
			_, err = fmt.Println(count)
		}
		return err
	})
}
