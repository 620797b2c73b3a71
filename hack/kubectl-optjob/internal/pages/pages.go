// Package pages writes jobs as HTML: the report that stands alone, and the live pages that are made of the same parts.
// It reads no cluster and no clock.
package pages

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"strings"
	"sync"
)

var (
	//go:embed *.html
	layouts embed.FS
	//go:embed page.css
	style string
	//go:embed page.js
	script string

	templates = sync.OnceValue(func() *template.Template { return template.Must(template.ParseFS(layouts, "*.html")) })
)

func execute(w io.Writer, name string, data any) error {
	// A template writes in very small pieces.
	var text bytes.Buffer
	if err := templates().ExecuteTemplate(&text, name, data); err != nil {
		return err
	}
	_, err := text.WriteTo(w)
	return err
}

// policy is a Content-Security-Policy that allows one inline style sheet, one inline script, and nothing else.
func policy(style, script string) string {
	return fmt.Sprintf("default-src 'none'; style-src %s; script-src %s; base-uri 'none'; form-action 'none'", digest(style), digest(script))
}

// digest names an inline text in a Content-Security-Policy. A browser drops the carriage returns of a Windows checkout first.
func digest(text string) string {
	sum := sha256.Sum256([]byte(strings.ReplaceAll(text, "\r\n", "\n")))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
