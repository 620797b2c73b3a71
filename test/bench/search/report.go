package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// report prints the tables of README.md as Markdown, and last of all each target with its figure.
type report struct {
	seeds              seeds
	contenders         []contender
	optuna             baselines
	python, plot, keep string
	verdicts           [][]string
}

func printReport(flags *flag.FlagSet, args []string) (err error) {
	r := &report{}
	sections := map[string]func() error{
		"standard": r.standard, "usual": r.usual, "small": r.small, "zdt1": r.zdt1, "pruning": r.pruning, "speed": r.speed,
		"pbt": r.pbt, "reinforce": r.reinforce, "repeats": r.repeats,
	}
	names := flags.String("sections", "standard,usual,small,zdt1,pruning,pbt,reinforce,repeats,speed", "what to measure")
	samplers := flags.String("samplers", "random,sobol,tpe,bayesian,cmaes", "which of our samplers to search with")
	flags.StringVar(&r.plot, "plot", "", "where to write the convergence plot, as SVG")
	flags.StringVar(&r.keep, "keep", "", "a directory in which to keep regrets for the next run; delete a sampler's files when it changes")
	python, s := pythonFlag(flags), seedFlags(flags)
	if err := flags.Parse(args); err != nil {
		return err
	}
	r.python, r.seeds = *python, *s
	if r.optuna, err = loadBaselines(); err != nil {
		return err
	}
	for name := range strings.SplitSeq(*samplers, ",") {
		c, err := contenderNamed(name)
		if err != nil {
			return err
		}
		r.contenders = append(r.contenders, c)
	}
	return r.print(sections, *names)
}

// print runs the sections of a list, and then gives the verdicts.
func (r *report) print(sections map[string]func() error, names string) error {
	chosen := strings.Split(names, ",")
	if i := slices.IndexFunc(chosen, func(name string) bool { return sections[name] == nil }); i >= 0 {
		return fmt.Errorf("no section %q: choose from %v", chosen[i], slices.Sorted(maps.Keys(sections)))
	}
	for _, name := range chosen {
		if err := sections[name](); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	printHeader(fmt.Sprintf("Targets, over %d seeds", r.seeds.count), "Measure", "Figure", "Target", "Verdict")
	for _, verdict := range r.verdicts {
		printRow(verdict...)
	}
	return nil
}

// curves searches a problem once for each seed, unless an earlier run kept the outcome.
func (r *report) curves(c contender, p problem, trials, inFlight int) (curves []curve, err error) {
	run := func(seed uint64) (curve, error) { return p.regrets(c.sampler, seed, trials, inFlight) }
	if r.keep == "" {
		return forSeeds(r.seeds, run)
	}
	path := filepath.Join(r.keep, fmt.Sprintf("%s-%s-%d-%d-%d+%d.json", c.name, p.name, trials, inFlight, r.seeds.first, r.seeds.count))
	kept, err := os.ReadFile(path)
	if !errors.Is(err, fs.ErrNotExist) {
		return curves, errors.Join(err, json.Unmarshal(kept, &curves))
	}
	if curves, err = forSeeds(r.seeds, run); err != nil {
		return nil, err
	}
	if kept, err = json.Marshal(curves); err != nil {
		return nil, err
	}
	return curves, errors.Join(os.MkdirAll(r.keep, 0o755), os.WriteFile(path, kept, 0o644))
}

func (r *report) atMost(measure string, value, limit float64) {
	r.verdict(measure, value, figure(limit)+" or less", value <= limit)
}

// beats wants a lead that chance does not explain.
func (r *report) beats(measure string, standardErrors float64) {
	r.verdict(measure+", lead in standard errors", standardErrors, "2 or more", standardErrors >= 2)
}

func (r *report) verdict(measure string, value float64, target string, met bool) {
	verdict := "MISSED"
	if met {
		verdict = "met"
	}
	r.verdicts = append(r.verdicts, []string{measure, figure(value), target, verdict})
}

func figure(x float64) string {
	rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.3g", x), 64)
	return spell(rounded)
}

func printHeader(title string, columns ...string) {
	fmt.Printf("\n%s\n\n", title)
	printRow(columns...)
	fmt.Println(strings.Repeat("|---", len(columns)) + "|")
}

func printRow(cells ...string) { fmt.Println("|", strings.Join(cells, " | "), "|") }
