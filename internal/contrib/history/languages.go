package history

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"sync"

	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/source/classify"
)

// language says how to tell comments from code. Every version of every file
// goes through this, which a real parser would be twenty times too slow for.
type language struct {
	class Class
	// lineComments run to the end of the line. Other than // and --, they must
	// stand first or after a space, unless tight is set.
	lineComments []string
	tight        bool
	// hashIsCode, if set, decides on a # from the code before it and the byte after it.
	hashIsCode func(before []byte, next byte) bool
	spans      []span
	// quotes open strings that end on the same line.
	quotes string
	// transposes says that a quote right after a value opens no string.
	transposes bool
	// tags makes lines that look like elements markup.
	tags bool
	// embeds says that <script> and <style> switch the language.
	embeds   bool
	notebook bool
	// rival shares this language's extension, and isRival tells them apart.
	rival   *language
	isRival func(content []byte) bool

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
	// byName holds classify's names, and extensions that overrule them.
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

	define("Python,Starlark,GDScript", language{lineComments: hash, tight: true, spans: docstrings, quotes: both})
	define("Jupyter Notebook", language{lineComments: hash, tight: true, spans: docstrings, quotes: both, notebook: true})
	define("JavaScript,TSX", language{lineComments: slashes, spans: []span{{"{/*", "*/}", commentSpan}, block, backtick}, quotes: both, tags: true})
	table.script = define("TypeScript", language{lineComments: slashes, spans: []span{block, backtick}, quotes: both})
	define("Go", language{lineComments: slashes, spans: []span{block, backtick}, quotes: both})
	define("C,C++,Objective-C,Rust,Zig,Solidity,Protocol Buffers,Prisma,JSON,.cu,.glsl,.hlsl,.shader,.pde", language{lineComments: slashes, spans: []span{block}, quotes: both})
	define("Java,Kotlin,C#,Swift,Scala,Groovy,Dart", language{lineComments: slashes, spans: []span{block, triple}, quotes: both})
	define("PHP", language{lineComments: []string{"//", "# "}, spans: []span{block, html}, quotes: both, tags: true})
	define("HCL", language{lineComments: []string{"//", "#"}, spans: []span{block}, quotes: `"`})
	define("Ruby,Crystal", language{lineComments: hash, spans: []span{{"=begin", "=end", marginSpan}}, quotes: both})
	define("Perl", language{lineComments: hash, spans: []span{{"=pod", "=cut", marginSpan}, {"=head", "=cut", marginSpan}}, quotes: both})
	define("Elixir", language{lineComments: hash, spans: []span{{`@doc """`, `"""`, commentSpan}, {`@moduledoc """`, `"""`, commentSpan}, triple}, quotes: both})
	define("Julia,GraphQL", language{lineComments: hash, spans: []span{{"#=", "=#", commentSpan}, docstrings[0]}, quotes: `"`})
	define("PowerShell", language{lineComments: hash, spans: []span{{"<#", "#>", commentSpan}}, quotes: both})
	define("SQL", language{lineComments: []string{"--", "#"}, hashIsCode: isSQLHash, spans: []span{block, {"{#", "#}", commentSpan}}, quotes: both})
	define("Lua", language{lineComments: dashes, spans: []span{{"--[[", "]]", commentSpan}}, quotes: both})
	define("Haskell,Elm", language{lineComments: dashes, spans: []span{{"{-", "-}", commentSpan}}, quotes: `"`})
	define("OCaml,F#", language{lineComments: slashes, spans: []span{{"(*", "*)", commentSpan}}, quotes: `"`})
	define(".vhd,.vhdl,.adb,.ads", language{lineComments: dashes, spans: []span{block}, quotes: `"`})
	define(".v,.sv,.svh", language{lineComments: slashes, spans: []span{block}, quotes: `"`})
	define(".asm,.s,.nasm", language{lineComments: []string{";", "#", "//", "@ "}, tight: true, hashIsCode: isAssemblyHash, spans: []span{block}, quotes: both})
	define(".rkt,.scm,.ss,.lisp,.lsp,.el", language{lineComments: []string{";"}, tight: true, spans: []span{{"#|", "|#", commentSpan}}, quotes: `"`})
	define(".f90,.f95,.f03,.f08", language{lineComments: []string{"!"}, tight: true, quotes: both})
	define(".f,.for,.f77", language{lineComments: []string{"!"}, tight: true, spans: []span{{"C", "\n", marginSpan}, {"c", "\n", marginSpan}, {"*", "\n", marginSpan}}, quotes: both})
	define(".pas,.dpr", language{lineComments: slashes, spans: []span{{"{", "}", commentSpan}, {"(*", "*)", commentSpan}}, quotes: `'`})
	matlab := define(".m", language{lineComments: []string{"%", "#"}, tight: true, spans: []span{{"%{", "%}", commentSpan}}, quotes: both, transposes: true})
	matlab.rival, matlab.isRival = table.byName["Objective-C"], func(content []byte) bool {
		return containsAny(content, "#import", "#include", "@interface", "@implementation")
	}
	prolog := define(".pl,.prolog", language{lineComments: []string{"%"}, tight: true, spans: []span{block}, quotes: both})
	prolog.rival, prolog.isRival = table.byName["Perl"], func(content []byte) bool {
		return containsAny(content, "bin/perl", "env perl", "use strict", "my $") || containsAny(content, "$", ";\n") && !containsAny(content, ":-")
	}
	define("Erlang", language{lineComments: []string{"%"}, quotes: `"`})
	define("Clojure", language{lineComments: []string{";"}, quotes: `"`})
	define("INI", language{lineComments: []string{";", "#"}, quotes: `"`})
	define("Visual Basic", language{lineComments: []string{"'"}, quotes: `"`})
	define("Vim script", language{lineComments: []string{`" `}, quotes: `'`})
	define("Batch", language{lineComments: []string{"REM ", "rem ", "::"}, quotes: `"`})
	table.style = define("CSS", language{class: Style, spans: []span{block}, quotes: both})
	define("Sass,Less", language{class: Style, lineComments: slashes, spans: []span{block}, quotes: both})
	define("HTML,Template,Vue,Svelte,Astro", language{class: Markup, spans: templates, embeds: true})
	scriptlets := []span{{"<% /*", "%>", commentSpan}, {"<%/*", "%>", commentSpan}, {"<% //", "\n", commentSpan}, {"<%//", "\n", commentSpan}, block}
	define(".ejs,.jsp,.pug", language{class: Markup, lineComments: slashes, spans: slices.Concat(templates, scriptlets), quotes: `"`, embeds: true})
	define("XML", language{class: Markup, spans: []span{html}})
	table.prose = define("Markdown", language{class: Docs, spans: []span{html}})
	define("Shell,R,YAML,TOML,Dockerfile,Makefile,Rego,Gherkin,Robot Framework,CoffeeScript", language{lineComments: hash, quotes: both})
	table.plain = define("", language{lineComments: []string{"#", "// "}, spans: []span{{"/* ", "*/", marginSpan}}, quotes: both})
	return table
})

// isSQLHash spares PostgreSQL's operators and T-SQL's temporary tables, which MySQL would take for comments.
func isSQLHash(before []byte, next byte) bool {
	return len(before) > 0 && strings.IndexByte(";,(", before[len(before)-1]) < 0 && next > ' '
}

// isAssemblyHash spares immediate values.
func isAssemblyHash(before []byte, next byte) bool {
	return len(before) > 0 && next > ' ' && (before[len(before)-1] == ',' || byteRoles[next] != wordByte && byteRoles[next] != capitalByte || isDigit(next))
}

func containsAny(content []byte, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return bytes.Contains(content, []byte(part)) })
}

// dialect returns the language of one version of a file.
func (l *language) dialect(content []byte) *language {
	if l.rival != nil && l.isRival(content) {
		return l.rival
	}
	return l
}

func languageOf(file string) *language {
	table := languages()
	if filefilter.KindOf(file) == classify.Docs {
		return table.prose
	}
	if strings.HasSuffix(file, ".txt") && filefilter.KindOf(file) == classify.Source {
		return table.byName["Template"]
	}
	if extension := strings.ToLower(path.Ext(file)); extension != "" && table.byName[extension] != nil {
		return table.byName[extension]
	}
	if known := table.byName[classify.Language(file)]; known != nil {
		return known
	}
	return table.plain
}
