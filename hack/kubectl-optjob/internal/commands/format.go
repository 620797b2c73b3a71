package commands

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// format is the flag -o, which picks one of a command's writers by name.
type format[Writer any] struct {
	name    string
	writers map[string]Writer
}

func addFormatFlag[Writer any](cmd *cobra.Command, writers map[string]Writer, name string) *format[Writer] {
	f := &format[Writer]{name, writers}
	cmd.Flags().VarP(f, "output", "o", "the output `FORMAT`: "+strings.Join(f.names(), ", "))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("output", cobra.FixedCompletions(f.names(), cobra.ShellCompDirectiveNoFileComp)))
	return f
}

func (f *format[Writer]) writer() Writer  { return f.writers[f.name] }
func (f *format[Writer]) names() []string { return slices.Sorted(maps.Keys(f.writers)) }
func (f *format[Writer]) String() string  { return f.name }
func (f *format[Writer]) Type() string    { return "string" }

func (f *format[Writer]) Set(name string) error {
	if _, known := f.writers[name]; !known {
		return fmt.Errorf("use one of %s", strings.Join(f.names(), ", "))
	}
	f.name = name
	return nil
}
