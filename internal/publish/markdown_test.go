package publish

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"example.com/recount/internal/change"
	"example.com/recount/internal/check"
	"example.com/recount/internal/report"
	"example.com/recount/internal/summary"
)

// reportsSaying puts s into every text of both reports, as a forged one could.
func reportsSaying(t testing.TB, s string) []*Post {
	header := func(command string) report.Header {
		return report.Header{Schema: 1, Command: command, Omissions: []report.Omission{{Subject: s, Reason: s}}}
	}
	f := finding(s, 1)
	f.Rule = s
	f.Path = s
	f.Message = s
	f.Field = s
	f.Waiver = s
	waived := f
	waived.Status = check.StatusWaived
	waived.Blocking = false
	return []*Post{
		load(t, summary.Report{
			Header: header("summarize"), Head: s, Range: s, Title: s,
			Summary: s, ArchitectureImpact: s, ReviewerComments: s,
			Stats: summary.Stats{FilesChanged: 1},
			Tests: summary.Tests{UntestedAreas: []string{s}},
			Files: []summary.File{{Path: s}},
			Architecture: summary.Architecture{
				Modules: []summary.Module{{Name: s}},
				Imports: []summary.Import{{From: s, To: "b"}},
			},
		}),
		load(t, check.Report{
			Header: header("check"), Head: s, Range: s, Gate: check.Gate(s), RulesFrom: s, RuleEdits: []string{s},
			Findings:     []check.Finding{f, waived},
			NotEvaluated: []check.NotEvaluated{{Rule: s, Asset: s, Reason: s}},
			Waivers:      []check.WaiverNote{{Path: s, Reason: s, Message: s}},
		}),
	}
}

// outsideCode removes escapes and code spans as CommonMark reads them.
func outsideCode(line string) string {
	var out strings.Builder
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '\\' && i+1 < len(line) && strings.IndexByte("\\`<[]/", line[i+1]) >= 0:
			out.WriteByte('_')
			i++
		case c == '`':
			runs := backticks.FindAllStringIndex(line[i:], -1)
			end := runs[0][1]
			for _, run := range runs[1:] {
				if run[1]-run[0] == runs[0][1] {
					end = run[1]
					break
				}
			}
			out.WriteByte('_')
			i += end - 1
		default:
			out.WriteByte(c)
		}
	}
	return out.String()
}

var (
	backticks  = regexp.MustCompile("`+")
	annotation = regexp.MustCompile(`^::(error|warning|notice) `)
	ownMarkup  = regexp.MustCompile(`(?m)\A<!-- recount:[a-z0-9 ]+ -->$|</?(details|summary|sub)>|` +
		"^```mermaid\nflowchart ..\n(  m\\d+(\\(?\\[\"[\\pL\\pN/…#; ]*(<br>[^\"<]*)?\"\\]\\)?| [-=. a-z]+> m\\d+)\n)+```$")
	takesEffect = regexp.MustCompile(`@[\w-]|<[a-zA-Z!/?]|\]\(|!\[|://|(?i:www\.\w)|&#?\w+;|^\s*/`)
)

func assertHarmless(t testing.TB, s string) {
	t.Helper()
	for _, post := range reportsSaying(t, s) {
		bodies := []string{post.Comment(65536)}
		for _, finding := range post.findings {
			bodies = append(bodies, finding.body(stateOpen))
		}
		for _, body := range bodies {
			for line := range strings.Lines(ownMarkup.ReplaceAllString(body, "")) {
				if live := takesEffect.FindString(strings.ReplaceAll(outsideCode(line), `\&`, "_")); live != "" {
					t.Fatalf("with %q, %q takes effect in %q", s, live, line)
				}
			}
		}
		for line := range strings.Lines(post.Annotations()) {
			if !annotation.MatchString(line) || strings.Contains(line, "##[") {
				t.Fatalf("with %q, an annotation is %q", s, line)
			}
		}
	}
}

var markupPieces = []string{
	"@team", "`", "``", "\\", "\n", "\n\n", " ", "<img src=x>", "![a](b)", "/close", "|", "https://example.com/",
	"www.example.com", "&#64;a", "<!-- recount:check -->", "```", "\"]", "::error::", "##[error]", "*", "a", "\r",
}

func TestTextStaysText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var s strings.Builder
		for range 1 + random.IntN(6) {
			s.WriteString(markupPieces[random.IntN(len(markupPieces))])
		}
		assertHarmless(t, s.String())
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(`{"schema": 1, "command": "check", "findings": [{"status": "new", "severity": "x", "asset": "::"}]}`)
	f.Add(`{"schema": 1, "command": "summarize", "stats": {"files_changed": 1}, "files": [{"kind": ""}]}`)
	f.Fuzz(func(t *testing.T, saved string) {
		if post, err := Load([]byte(saved)); err == nil && len(post.Comment(MinLimit)) > MinLimit {
			t.Error("the comment is over its limit")
		}
	})
}

func TestNamesInCodeAreLeftAsTheyAre(t *testing.T) {
	got := disableAutolinks("    - `@scope/a` by @team")
	if got != "    - `@scope/a` by @"+zeroWidthSpace+"team" {
		t.Errorf("got %q", got)
	}
}

func TestOversizeSummarySaysSo(t *testing.T) {
	post := load(t, summary.Report{Header: report.NewHeader("summarize"), Stats: summary.Stats{FilesChanged: 1},
		Summary: "Adds a cart.", ReviewerComments: strings.Repeat("reviewer: a remark\n", 9000)})
	body := post.Comment(65536)
	if len(body) > 65536 || !strings.Contains(body, "Diff Stats") || !strings.Contains(body, "Cut to fit") {
		t.Errorf("got:\n%s", body)
	}
}

func TestDiagram(t *testing.T) {
	module := func(name string, kind change.Kind, added int) summary.Module {
		return summary.Module{Name: name, Change: kind, Stats: summary.Stats{LinesAdded: added}}
	}
	facts := summary.Architecture{Modules: []summary.Module{module("api", change.Modified, 3)}}
	if got := diagram(facts); got != "" {
		t.Errorf("one box was drawn:\n%s", got)
	}
	facts.Modules = append(facts.Modules, module("my_cart", change.Added, 40))
	facts.Imports = []summary.Import{
		{From: "api", To: "my_cart", Change: change.Added},
		{From: "api", To: ".", Change: change.Removed},
	}
	want := "```mermaid\n" + `flowchart LR
  m0["api<br>+3 −0"]
  m1["my#95;cart<br>new, +40"]
  m2(["top folder"])
  m0 == now imports ==> m1
  m0 -. no longer imports .-> m2
` + "```\n"
	if got := diagram(facts); got != want {
		t.Errorf("got:\n%s", got)
	}
	for i := range 20 {
		facts.Modules = append(facts.Modules, module(fmt.Sprint("extra", i), change.Modified, i))
	}
	if got := diagram(facts); !strings.Contains(got, "extra19") || !strings.Contains(got, "Not drawn: 13 more modules") {
		t.Errorf("got:\n%s", got)
	}
}
