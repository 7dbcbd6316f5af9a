// Package pages renders the HTML that the server and the static report share.
// Every page carries its style and script, and loads nothing else.
package pages

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"io"
	"strings"
	"sync"
)

//go:embed templates/*.html
var templateFiles embed.FS

var (
	//go:embed assets/base.css
	baseStyle string
	//go:embed assets/report.css
	reportStyle string
	//go:embed assets/dispute.css
	disputeStyle string
	//go:embed assets/page.js
	script string
)

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(Functions()).ParseFS(templateFiles, "templates/*.html"))
})

// Link is a place to go to.
type Link struct {
	Text, URL string
	Current   bool
}

// Frame is a whole document.
type Frame struct {
	Title string
	// Home is where the product's name leads; it may be empty.
	Home string
	// Bar goes at the end of the top bar.
	Bar  template.HTML
	Body []template.HTML
	// NoReport leaves out the notice of what a report cannot see.
	NoReport bool
}

// Write writes the document.
func (f Frame) Write(w io.Writer) error {
	return templates().ExecuteTemplate(w, "frame", struct {
		Frame
		Policy string
		Style  template.CSS
		Script template.JS
	}{f, ContentPolicy(), template.CSS(baseStyle + reportStyle + disputeStyle), template.JS(script)})
}

// ContentPolicy is the Content-Security-Policy of every page. It lets only our
// own script run, so even a bug in escaping could not run another.
func ContentPolicy() string { return contentPolicy() }

var contentPolicy = sync.OnceValue(func() string {
	sum := sha256.Sum256([]byte(script))
	return "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'self'; " +
		"connect-src 'self'; script-src 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
})

// render executes a template. It panics on failure, which can only be a bug in the template.
func render[T any](name string, data T) template.HTML {
	var out strings.Builder
	if err := templates().ExecuteTemplate(&out, name, data); err != nil {
		panic(err)
	}
	return template.HTML(out.String())
}
