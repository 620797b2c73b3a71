package main

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"gonum.org/v1/gonum/stat"
)

// quality prints one sampler's regrets beside Optuna's, for whoever is changing that sampler.
func quality(flags *flag.FlagSet, args []string) error {
	name := flags.String("sampler", "tpe", "our sampler")
	names := flags.String("problems", "standard", "problems, or the groups standard, tuning and hard")
	inFlights := countsFlag(flags, "inflight", []int{1, 8}, "trials in flight")
	trials := countsFlag(flags, "trials", []int{25, 50, 100}, "when to report; the largest is the search's budget")
	s := seedFlags(flags)
	if err := flags.Parse(args); err != nil {
		return err
	}
	c, err := contenderNamed(*name)
	if err != nil {
		return err
	}
	problems, err := problemsNamed(strings.Split(*names, ","))
	if err != nil {
		return err
	}
	optuna, err := loadBaselines()
	if err != nil {
		return err
	}
	for _, inFlight := range *inFlights {
		table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
		fmt.Fprintf(table, "%s, %d in flight", c.name, inFlight)
		for _, n := range *trials {
			fmt.Fprintf(table, "\t| ours@%d\tOptuna\tratio", n)
		}
		fmt.Fprintln(table, "\t| against")
		ratios := map[int][]float64{}
		for _, p := range problems {
			curves, err := forSeeds(*s, func(seed uint64) (curve, error) {
				return p.regrets(c.sampler, seed, slices.Max(*trials), inFlight)
			})
			if err != nil {
				return err
			}
			fmt.Fprint(table, p.name)
			against := "nothing"
			for _, n := range *trials {
				ours := medianRegret(after(n, curves))
				if peer, theirs, ok := optuna.first(c.peers, p.name, inFlight, n); ok {
					against, ratios[n] = peer, append(ratios[n], ours/theirs)
					fmt.Fprintf(table, "\t| %.3g\t%.3g\t%.3g", ours, theirs, ours/theirs)
				} else {
					fmt.Fprintf(table, "\t| %.3g\t-\t-", ours)
				}
			}
			fmt.Fprintln(table, "\t|", against)
		}
		fmt.Fprint(table, "geometric mean")
		for _, n := range *trials {
			mean := "-"
			if len(ratios[n]) == len(problems) {
				mean = fmt.Sprintf("%.3g", stat.GeometricMean(ratios[n], nil))
			}
			fmt.Fprintf(table, "\t|\t\t%s", mean)
		}
		fmt.Fprint(table, "\t|\n\n")
		if err := table.Flush(); err != nil {
			return err
		}
	}
	return nil
}

func seedFlags(flags *flag.FlagSet) *seeds {
	s := &seeds{count: 20}
	flags.Func("seeds", "how many seeds to run (default 20)", func(text string) (err error) {
		s.count, err = parseCount(text)
		return err
	})
	flags.IntVar(&s.first, "first-seed", 0, "the first seed")
	return s
}

func countsFlag(flags *flag.FlagSet, name string, counts []int, usage string) *[]int {
	flags.Func(name, fmt.Sprintf("%s, separated by commas (default %v)", usage, counts), func(text string) error {
		counts = nil
		for field := range strings.SplitSeq(text, ",") {
			n, err := parseCount(field)
			if err != nil {
				return err
			}
			counts = append(counts, n)
		}
		slices.Sort(counts)
		counts = slices.Compact(counts)
		return nil
	})
	return &counts
}

func parseCount(text string) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 {
		return 0, fmt.Errorf("%q is not a whole number above 0", text)
	}
	return n, nil
}
