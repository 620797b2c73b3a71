package check

import (
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"github.com/optjob/optjob/policies/admit/manifest"
)

// Formats are the ways to write a report, by name.
var Formats = map[string]func(io.Writer, *Report) error{
	"text":   writeText,
	"json":   writeJSON,
	"junit":  writeJUnit,
	"github": writeGitHub,
}

func writeText(w io.Writer, report *Report) error {
	var out strings.Builder
	for _, result := range report.Results {
		for _, finding := range result.Findings {
			out.WriteString(describe(result, finding))
		}
	}
	for _, warning := range report.Warnings {
		fmt.Fprintf(&out, "%s: %s\n", Warning, printable(warning))
	}
	_, err := fmt.Fprintf(w, "%s%s\n", &out, report.Summary)
	return err
}

// describe writes a finding as compilers do, so that editors can jump to it.
func describe(result Result, finding Finding) string {
	position := manifest.Position{File: finding.File, Line: finding.Line}
	text := printable(join(": ", position.String(), string(finding.Severity), result.subject(), finding.sentence())) + "\n"
	for _, note := range finding.notes() {
		text += "    " + printable(note) + "\n"
	}
	return text
}

// printable spells out what would break a line or steer a terminal.
func printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsPrint(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}

func writeJSON(w io.Writer, report *Report) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(report)
}

var (
	escapeGitHubMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A").Replace
	escapeGitHubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C").Replace
)

// writeGitHub writes workflow commands, which GitHub Actions shows beside the lines of a pull request.
func writeGitHub(w io.Writer, report *Report) error {
	var out strings.Builder
	for _, result := range report.Results {
		for _, finding := range result.Findings {
			fmt.Fprintf(&out, "::%s file=%s", finding.Severity, escapeGitHubProperty(filepath.ToSlash(filepath.Clean(finding.File))))
			if finding.Line > 0 {
				fmt.Fprintf(&out, ",line=%d", finding.Line)
			}
			if subject := result.subject(); subject != "" {
				fmt.Fprintf(&out, ",title=%s", escapeGitHubProperty(printable(subject)))
			}
			message := printable(finding.sentence())
			for _, note := range finding.notes() {
				message += "\n" + printable(note)
			}
			fmt.Fprintf(&out, "::%s\n", escapeGitHubMessage(message))
		}
	}
	for _, warning := range report.Warnings {
		fmt.Fprintf(&out, "::%s::%s\n", Warning, escapeGitHubMessage(printable(warning)))
	}
	_, err := fmt.Fprintf(w, "%s%s\n", &out, report.Summary)
	return err
}
