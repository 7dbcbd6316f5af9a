package history

import (
	"strings"
	"sync"

	"example.com/recount/internal/classify"
)

// language says how to tell comments from code. Every version of every file
// goes through this, which a real parser would be twenty times too slow for.
type language struct {
	class Class
	// lineComments run to the end of the line. One that starts with # or " must
	// stand first or after a space, unless tightHash is set.
	lineComments []string
	tightHash    bool
	spans        []span
	// quotes open strings that end on the same line.
	quotes string
	// tags makes lines that look like elements markup.
	tags bool
	// embeds says that <script> and <style> switch the language.
	embeds   bool
	notebook bool

	// opens marks the bytes with which any of the above may start.
	opens [256]bool
}

// span is a comment or string that may run over several lines.
type span struct {
	open, close string
	kind        spanKind
}

type spanKind uint8

const (
	commentSpan spanKind = iota
	stringSpan
	// A docSpan is a comment where it stands as a statement, and else a string.
	docSpan
	// A marginSpan is a comment that opens only at the start of a line.
	marginSpan
)

type languageTable struct {
	byName               map[string]*language
	script, style, prose *language
	plain                *language
}

var languages = sync.OnceValue(func() *languageTable {
	table := &languageTable{byName: map[string]*language{}}
	define := func(names string, l language) *language {
		for _, opening := range l.lineComments {
			l.opens[opening[0]] = true
		}
		for _, s := range l.spans {
			l.opens[s.open[0]] = true
		}
		for _, quote := range []byte(l.quotes) {
			l.opens[quote] = true
		}
		if l.class == Blank {
			l.class = Logic
		}
		for name := range strings.SplitSeq(names, ",") {
			table.byName[name] = &l
		}
		return &l
	}
	slashes, hash, dashes := []string{"//"}, []string{"#"}, []string{"--"}
	block, html := span{"/*", "*/", commentSpan}, span{"<!--", "-->", commentSpan}
	backtick, triple := span{"`", "`", stringSpan}, span{`"""`, `"""`, stringSpan}
	docstrings := []span{{`"""`, `"""`, docSpan}, {"'''", "'''", docSpan}}
	templates := []span{
		html, {"{#", "#}", commentSpan}, {"{% comment", "endcomment %}", commentSpan}, {"<%#", "%>", commentSpan},
		{"<%--", "--%>", commentSpan}, {"{{!", "}}", commentSpan}, {"{{/*", "*/}}", commentSpan}, {"@*", "*@", commentSpan},
	}
	const both = `"'`

	define("Python,Starlark,GDScript", language{lineComments: hash, tightHash: true, spans: docstrings, quotes: both})
	define("Jupyter Notebook", language{lineComments: hash, tightHash: true, spans: docstrings, quotes: both, notebook: true})
	define("JavaScript,TSX", language{lineComments: slashes, spans: []span{{"{/*", "*/}", commentSpan}, block, backtick}, quotes: both, tags: true})
	table.script = define("TypeScript", language{lineComments: slashes, spans: []span{block, backtick}, quotes: both})
	define("Go", language{lineComments: slashes, spans: []span{block, backtick}, quotes: both})
	define("C,C++,Objective-C,Rust,Zig,Solidity,Protocol Buffers,Prisma,JSON", language{lineComments: slashes, spans: []span{block}, quotes: both})
	define("Java,Kotlin,C#,Swift,Scala,Groovy,Dart", language{lineComments: slashes, spans: []span{block, triple}, quotes: both})
	define("PHP", language{lineComments: []string{"//", "# "}, spans: []span{block, html}, quotes: both, tags: true})
	define("HCL", language{lineComments: []string{"//", "#"}, spans: []span{block}, quotes: `"`})
	define("Ruby,Crystal", language{lineComments: hash, spans: []span{{"=begin", "=end", marginSpan}}, quotes: both})
	define("Perl", language{lineComments: hash, spans: []span{{"=pod", "=cut", marginSpan}, {"=head", "=cut", marginSpan}}, quotes: both})
	define("Elixir", language{lineComments: hash, spans: []span{{`@doc """`, `"""`, commentSpan}, {`@moduledoc """`, `"""`, commentSpan}, triple}, quotes: both})
	define("Julia,GraphQL", language{lineComments: hash, spans: []span{{"#=", "=#", commentSpan}, docstrings[0]}, quotes: `"`})
	define("PowerShell", language{lineComments: hash, spans: []span{{"<#", "#>", commentSpan}}, quotes: both})
	define("SQL", language{lineComments: dashes, spans: []span{block, {"{#", "#}", commentSpan}}, quotes: both})
	define("Lua", language{lineComments: dashes, spans: []span{{"--[[", "]]", commentSpan}}, quotes: both})
	define("Haskell,Elm", language{lineComments: dashes, spans: []span{{"{-", "-}", commentSpan}}, quotes: `"`})
	define("OCaml,F#", language{lineComments: slashes, spans: []span{{"(*", "*)", commentSpan}}, quotes: `"`})
	define("Erlang", language{lineComments: []string{"%"}, quotes: `"`})
	define("Clojure", language{lineComments: []string{";"}, quotes: `"`})
	define("INI", language{lineComments: []string{";", "#"}, quotes: `"`})
	define("Visual Basic", language{lineComments: []string{"'"}, quotes: `"`})
	define("Vim script", language{lineComments: []string{`" `}, quotes: `'`})
	define("Batch", language{lineComments: []string{"REM ", "rem ", "::"}, quotes: `"`})
	table.style = define("CSS", language{class: Style, spans: []span{block}, quotes: both})
	define("Sass,Less", language{class: Style, lineComments: slashes, spans: []span{block}, quotes: both})
	define("HTML,Template,Vue,Svelte,Astro", language{class: Markup, spans: templates, embeds: true})
	define("XML", language{class: Markup, spans: []span{html}})
	table.prose = define("Markdown", language{class: Docs, spans: []span{html}})
	define("Shell,R,YAML,TOML,Dockerfile,Makefile,Rego,Gherkin,Robot Framework,CoffeeScript", language{lineComments: hash, quotes: both})
	table.plain = define("", language{lineComments: []string{"#", "// "}, spans: []span{{"/* ", "*/", marginSpan}}, quotes: both})
	return table
})

// KindOf is classify.Path, except that a text file among templates, such as the
// body of an email, is part of the product and not its documentation.
func KindOf(file string) classify.Kind {
	kind := classify.Path(file)
	if kind == classify.Docs && strings.HasSuffix(file, ".txt") && strings.Contains("/"+file, "/templates/") {
		return classify.Source
	}
	return kind
}

func languageOf(file string) *language {
	table := languages()
	if KindOf(file) == classify.Docs {
		return table.prose
	}
	if strings.HasSuffix(file, ".txt") && KindOf(file) == classify.Source {
		return table.byName["Template"]
	}
	if known := table.byName[classify.Language(file)]; known != nil {
		return known
	}
	return table.plain
}
