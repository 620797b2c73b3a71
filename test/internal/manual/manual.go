// Package manual gives tests the pages of the manual and their code blocks, so that they run what a reader would.
package manual

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
)

// Pages returns each page under docs, the README, the changelog, and the READMEs beside the tools and tests, by its path from the root of the checkout.
func Pages(root string) (map[string]string, error) {
	pages, checkout := map[string]string{}, os.DirFS(root)
	read := func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".md" {
			return err
		}
		text, err := fs.ReadFile(checkout, name)
		pages[name] = string(text)
		return err
	}
	if err := errors.Join(read("README.md", nil, nil), read("CHANGELOG.md", nil, nil)); err != nil {
		return nil, err
	}
	return pages, errors.Join(fs.WalkDir(checkout, "docs", read), fs.WalkDir(checkout, "hack", read), fs.WalkDir(checkout, "test", read))
}

// Block is a fenced block. Its Name comes from a comment on the line above it, such as <!-- test: backup -->.
type Block struct {
	Name, Language, Text string
	Line                 int
}

var fenced = regexp.MustCompile("(?ms)^(?:<!-- test: ([a-z-]+) -->\n)?```([a-z]*)\n(.*?)^```")

// Blocks returns the fenced blocks of a page.
func Blocks(page string) (blocks []Block) {
	for _, at := range fenced.FindAllStringSubmatchIndex(page, -1) {
		block := Block{Language: page[at[4]:at[5]], Text: page[at[6]:at[7]], Line: strings.Count(page[:at[6]], "\n")}
		if at[2] >= 0 {
			block.Name = page[at[2]:at[3]]
		}
		blocks = append(blocks, block)
	}
	return blocks
}

// Named returns the text of the one block of that name, on whichever page it stands.
func Named(root, name string) (string, error) {
	pages, err := Pages(root)
	if err != nil {
		return "", err
	}
	var found []string
	for _, page := range pages {
		for _, block := range Blocks(page) {
			if block.Name == name {
				found = append(found, block.Text)
			}
		}
	}
	if len(found) != 1 {
		return "", fmt.Errorf("the manual has %d blocks named %s", len(found), name)
	}
	return found[0], nil
}
