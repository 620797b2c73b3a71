// Search measures how well and how fast the samplers and pruners search, beside Optuna's.
package main

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
)

var commands = map[string]func(flags *flag.FlagSet, args []string) error{
	"quality":      quality,
	"record":       record,
	"record-tasks": recordTasks,
	"report":       printReport,
	"tasks":        printTaskReport,
}

func main() {
	if len(os.Args) < 2 || commands[os.Args[1]] == nil {
		fmt.Fprintf(os.Stderr, "Usage: search COMMAND [flags], where COMMAND is one of %v\n", slices.Sorted(maps.Keys(commands)))
		os.Exit(2)
	}
	if err := commands[os.Args[1]](flag.NewFlagSet(os.Args[1], flag.ExitOnError), os.Args[2:]); err != nil {
		fmt.Fprintln(os.Stderr, "Error:", err)
		os.Exit(1)
	}
}
