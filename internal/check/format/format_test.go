package format_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"example.com/recount/internal/check"
	"example.com/recount/internal/check/format"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/report"
)

const hostileName = "@all <img src=x> ![a](http://example.com/a) | ##[error]x\n::error::y \x1b[31m"

var codeSpan = regexp.MustCompile("`[^`]*`")

// fullReport has something of everything, and an asset with a hostile name.
func fullReport() *check.Report {
	finding := check.Finding{
		Rule:        "owner",
		Handler:     rule.Deterministic,
		Severity:    rule.Important,
		AssetType:   "event",
		Asset:       hostileName,
		Message:     hostileName + ": 100% is not in the directory",
		Path:        "events/a b,c.json",
		Line:        1,
		Fingerprint: "0123",
		Status:      check.StatusNew,
	}
	blocking, existing, waived := finding, finding, finding
	blocking.Blocking = true
	existing.Status = check.StatusExisting
	waived.Status = check.StatusWaived
	waived.Waiver = hostileName
	const traceback = "division by zero\nTraceback (most recent call last):\n  mine.star:2:5: in check"
	rep := &check.Report{
		Header:       report.NewHeader("check"),
		Gate:         check.Fail,
		RuleEdits:    []string{".recount/compiled/spare.star"},
		Findings:     []check.Finding{blocking, existing, waived},
		NotEvaluated: []check.NotEvaluated{{Rule: "mine", Asset: "Waived", Reason: traceback, Failure: true}},
		Waivers:      []check.WaiverNote{{Path: ".recount/waivers.yaml", Line: 2, Message: hostileName, Reason: "@all"}},
		Rules:        []check.RuleInfo{{ID: "owner", Severity: rule.Important, Description: "Owners exist. Ask."}},
	}
	rep.WaiverLabel = hostileName
	rep.Coverage = &check.Coverage{Files: 2, Unread: []check.UnreadFile{{Path: hostileName, Reason: check.UnreadNoRule}}}
	rep.Fail(hostileName, "it does not parse")
	return rep
}

func render(t *testing.T, rep *check.Report, name string) string {
	t.Helper()
	output, err := format.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	if err := output.Write(&out, rep, false); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestEveryFormat(t *testing.T) {
	rep := fullReport()
	var saved check.Report
	if err := json.Unmarshal([]byte(render(t, rep, "json")), &saved); err != nil {
		t.Fatal(err)
	}
	for _, name := range format.Names() {
		out := render(t, rep, name)
		if again := render(t, &saved, name); again != out {
			t.Errorf("%s differs when made from the saved JSON:\n%s\n%s", name, out, again)
		}
		if !strings.Contains(out, "division by zero") || !strings.Contains(out, "is not in the directory") {
			t.Errorf("%s lacks a finding or the rule that failed:\n%s", name, out)
		}
		if strings.Contains(out, "\x1b") || strings.Contains(out, "##[") || strings.Contains(out, "\n::error::y") {
			t.Errorf("%s lets a name act on a terminal or a log:\n%s", name, out)
		}
	}
	for line := range strings.Lines(render(t, rep, "markdown")) {
		bars := strings.Count(line, "|") - strings.Count(line, `\|`)
		breaksRow := strings.HasPrefix(line, "|") && bars != 5
		line = codeSpan.ReplaceAllString(line, "")
		if breaksRow || strings.Contains(line, " <img") || strings.Contains(line, " ![a]") {
			t.Errorf("a name takes effect in %s", line)
		}
	}
	const want = "::error file=events/a b%2Cc.json,line=1,title=IMPORTANT owner::"
	if got := render(t, rep, "github"); !strings.HasPrefix(got, want) || !strings.Contains(got, "100%25") {
		t.Errorf("got %s", got)
	}
}

// sarifSchema is the official one. go-sarif has it only in its source, and its
// own Validate would check a copy of our output with the gaps filled in.
func sarifSchema(t *testing.T) *jsonschema.Schema {
	dir, err := exec.Command("go", "list", "-f", "{{.Dir}}", reflect.TypeFor[sarif.Report]().PkgPath()).Output()
	if err != nil {
		t.Fatal(err)
	}
	source, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "schema.go"))
	if err != nil {
		t.Fatal(err)
	}
	literal := source[bytes.IndexByte(source, '`')+1 : bytes.LastIndexByte(source, '`')]
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(literal))
	compiler := jsonschema.NewCompiler()
	if err := errors.Join(err, compiler.AddResource("sarif.json", document)); err != nil {
		t.Fatal(err)
	}
	compiler.AssertFormat()
	return compiler.MustCompile("sarif.json")
}

func TestSARIFIsValid(t *testing.T) {
	schema := sarifSchema(t)
	for _, rep := range []*check.Report{fullReport(), {}} {
		log, err := jsonschema.UnmarshalJSON(strings.NewReader(render(t, rep, "sarif")))
		if err := errors.Join(err, schema.Validate(log)); err != nil {
			t.Error(err)
		}
	}
}

func TestMarkdownWithinDropsTheLeastSevere(t *testing.T) {
	rep := fullReport()
	for i := range 500 {
		rep.Findings = append(
			rep.Findings, check.Finding{Severity: "MINOR", Status: check.StatusNew, Message: fmt.Sprint("Small thing ", i)},
		)
	}
	got := format.MarkdownWithin(rep, 4000)
	if len(got) > 4000 || len(got) < 3800 || !strings.Contains(got, "IMPORTANT") ||
		!strings.Contains(got, "Left out for lack of room") || !strings.Contains(got, "Not evaluated") {
		t.Errorf("got %d bytes:\n%s", len(got), got)
	}
}
