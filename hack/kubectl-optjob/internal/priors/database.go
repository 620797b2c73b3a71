package priors

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
)

var (
	databaseURL = regexp.MustCompile(`^(sqlite|mysql|postgresql)(\+\w+)?://`)
	journal     = regexp.MustCompile(`^\{"op_code": ?\d`)
)

// RefuseDatabase says how to export an Optuna study, if that is what a file or a URL holds.
func RefuseDatabase(origin string) error {
	const export = `export its study with optuna.load_study(study_name=NAME, storage=%s).trials_dataframe().to_csv("trials.csv"), and pass that file`
	if databaseURL.MatchString(origin) {
		// The URL may hold a password.
		return fmt.Errorf("that is the URL of a database; "+export, "URL")
	}
	// Looking into a pipe would take its start away.
	if info, err := os.Stat(origin); err != nil || !info.Mode().IsRegular() {
		return nil //nolint:nilerr // Whoever reads it reports that.
	}
	file, err := os.Open(origin)
	if err != nil {
		return err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, 16))
	switch {
	case strings.HasPrefix(string(start), "SQLite format 3"):
		return fmt.Errorf("%s is a database; if it is Optuna's, "+export, origin, fmt.Sprintf("%q", "sqlite:///"+origin))
	case journal.Match(start):
		return fmt.Errorf("%s is a journal of Optuna's; "+export, origin, fmt.Sprintf("optuna.storages.JournalStorage(optuna.storages.journal.JournalFileBackend(%q))", origin))
	default:
		return err
	}
}
