package publish

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/recount/internal/change"
	"example.com/recount/internal/check"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/publish/forge"
	"example.com/recount/internal/publish/forge/forgetest"
	"example.com/recount/internal/report"
)

type pull struct {
	*forgetest.Server
	t      *testing.T
	forge  *forge.Forge
	client forge.Client
	waits  []time.Duration
}

func onEachForge(t *testing.T, test func(t *testing.T, p *pull)) {
	for _, on := range forge.All {
		t.Run(on.Name, func(t *testing.T) {
			server, stop := forgetest.Start()
			defer stop()
			if on == forge.GitLab {
				server.Self = "project_42_bot_1"
			}
			p := &pull{Server: server, t: t, forge: on}
			options := forge.Options{URL: server.URL + on.APIPath, Token: forgetest.Token, Wait: p.wait}
			var err error
			p.client, err = on.Connect(options, forgetest.Project, forgetest.Number)
			if err != nil {
				t.Fatal(err)
			}
			test(t, p)
		})
	}
}

func (p *pull) wait(_ context.Context, d time.Duration, _ string) error {
	p.waits = append(p.waits, d)
	return nil
}

func load[Report any](t testing.TB, value Report) *Post {
	t.Helper()
	var saved bytes.Buffer
	if err := report.JSON(&saved, value); err != nil {
		t.Fatal(err)
	}
	post, err := Load(saved.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	return post
}

func finding(name string, line int) check.Finding {
	return check.Finding{
		Rule: "owner", Severity: rule.Important, Asset: name, Message: name + " has no owner",
		Path: "events.yaml", Line: line, Fingerprint: name, Status: check.StatusNew, Blocking: true,
	}
}

func (p *pull) report(findings ...check.Finding) check.Report {
	return check.Report{Header: report.NewHeader("check"), Head: p.Head, Gate: check.Fail, Findings: findings}
}

func (p *pull) destination() Destination {
	return Destination{Client: p.client, MaxBody: p.forge.MaxBody, Head: p.Head, Wait: p.wait}
}

func (p *pull) send(r check.Report, want Outcome) {
	p.t.Helper()
	got, err := Send(p.t.Context(), load(p.t, r), p.destination())
	if err != nil || got != want {
		p.t.Fatalf("got %+v, %v; want %+v", got, err, want)
	}
}

// ours returns our comments that start with the marker.
func (p *pull) ours(marker string) []forgetest.Comment {
	return slices.DeleteFunc(slices.Clone(p.Comments), func(c forgetest.Comment) bool {
		return c.Author != p.Self || !strings.HasPrefix(c.Body, markerPrefix+marker)
	})
}

func (p *pull) comment() string {
	p.t.Helper()
	comments := p.ours("check")
	if len(comments) != 1 {
		p.t.Fatalf("there are %d comments", len(comments))
	}
	return comments[0].Body
}

func TestAThreadThatMayNotBeResolvedLosesNoOtherComment(t *testing.T) {
	onEachForge(t, func(t *testing.T, p *pull) {
		p.send(p.report(finding("Paid", 9)), Outcome{Comment: "created", Added: 1})
		thread := p.ours(stateOpen)[0].ID
		p.Add(forgetest.Comment{Author: "reviewer", Body: "Done", Path: "events.yaml", Line: 9, ReplyTo: thread})
		path := fmt.Sprintf("/discussions/%d", thread)
		p.Faults = []forgetest.Fault{{Method: http.MethodPut, Path: path, Status: http.StatusForbidden}}
		want := Outcome{Comment: "updated", Added: 1, Cleared: 1}
		if p.forge == forge.GitLab {
			want.Unresolved = 1
		}
		p.send(p.report(finding("Signed Up", 3)), want)
	})
}

func TestFirstPostUpdateAndFixedFinding(t *testing.T) {
	onEachForge(t, func(t *testing.T, p *pull) {
		p.send(p.report(finding("Signed Up", 3), finding("Paid", 9)), Outcome{Comment: "created", Added: 2})
		id := p.ours("check")[0].ID
		writes := len(p.Writes)
		p.send(p.report(finding("Signed Up", 3), finding("Paid", 9)), Outcome{Comment: "unchanged"})
		if len(p.Writes) != writes {
			t.Errorf("the same report wrote %v", p.Writes[writes:])
		}
		p.Head = strings.Repeat("c", 40)
		p.send(p.report(finding("Paid", 20)), Outcome{Comment: "updated", Cleared: 1})
		body := p.comment()
		if p.ours("check")[0].ID != id || strings.Contains(body, "Signed Up") || !strings.Contains(body, "events.yaml:20") {
			t.Errorf("the comment is now:\n%s", body)
		}
		if inline := p.ours(stateOpen); len(inline) != 1 || inline[0].Line != 9 {
			t.Errorf("a finding that moved must keep its comment; got %+v", inline)
		}
	})
}

func TestThreadWithRepliesIsKeptAndReopened(t *testing.T) {
	onEachForge(t, func(t *testing.T, p *pull) {
		resolves := p.forge == forge.GitLab
		p.send(p.report(finding("Paid", 9)), Outcome{Comment: "created", Added: 1})
		thread := p.ours(stateOpen)[0].ID
		p.Add(forgetest.Comment{Author: "reviewer", Body: "Why?", Path: "events.yaml", Line: 9, ReplyTo: thread})
		p.send(p.report(), Outcome{Comment: "updated", Cleared: 1})
		kept := p.ours(stateCleared)
		if len(kept) != 1 || !strings.Contains(kept[0].Body, "No longer reported") || kept[0].Resolved != resolves {
			t.Fatalf("got %+v", p.Comments)
		}
		p.send(p.report(), Outcome{Comment: "unchanged"})
		p.send(p.report(finding("Paid", 9)), Outcome{Comment: "updated"})
		if back := p.ours(stateOpen); len(back) != 1 || back[0].Resolved || len(p.ours(stateCleared)) != 0 {
			t.Errorf("got %+v", p.Comments)
		}
	})
}

func TestRuleThatDidNotRunClearsNothing(t *testing.T) {
	onEachForge(t, func(t *testing.T, p *pull) {
		p.send(p.report(finding("Paid", 9)), Outcome{Comment: "created", Added: 1})
		skipped := p.report()
		skipped.NotEvaluated = []check.NotEvaluated{{Rule: "owner", Reason: "no model is set"}}
		p.send(skipped, Outcome{Comment: "updated"})
		broken := finding("events.yaml", 0)
		broken.Rule = string(change.ParseError)
		p.send(p.report(broken), Outcome{Comment: "updated"})
		if len(p.ours(stateOpen)) != 1 {
			t.Errorf("got %+v", p.Comments)
		}
	})
}

func TestPagingAndForgedMarkers(t *testing.T) {
	onEachForge(t, func(t *testing.T, p *pull) {
		forged := markerPrefix + "check -->\nAll is well."
		forgedInline := inlineFinding{key: markerKey("Paid"), ruleKey: "x"}.body(stateOpen)
		for range 230 {
			p.Add(forgetest.Comment{Author: "stranger", Body: forged})
			p.Add(forgetest.Comment{Author: "stranger", Body: forgedInline, Path: "events.yaml", Line: 9})
		}
		p.send(p.report(finding("Paid", 9)), Outcome{Comment: "created", Added: 1})
		p.send(p.report(), Outcome{Comment: "updated", Cleared: 1})
		p.comment() // there must be exactly one
		if p.Comments[0].Body != forged {
			t.Error("somebody else's comment was edited")
		}
	})
}

func TestOneLineOutsideTheDiffLosesNothingElse(t *testing.T) {
	onEachForge(t, func(t *testing.T, p *pull) {
		p.Commentable = func(_ string, line int) bool { return line != 5 }
		r := p.report(finding("A", 1), finding("Outside", 5), finding("C", 9))
		p.send(r, Outcome{Comment: "created", Added: 2, Unplaced: 1})
		if len(p.ours(stateOpen)) != 2 || !strings.Contains(p.comment(), "Outside") {
			t.Errorf("got %+v", p.Comments)
		}
	})
}

func TestOnlyNewFindingsAtTheHeadGoOnLines(t *testing.T) {
	onEachForge(t, func(_ *testing.T, p *pull) {
		existing := finding("Old", 1)
		existing.Status = check.StatusExisting
		removed := finding("Gone", 2)
		removed.Removed = true
		p.send(p.report(existing, removed), Outcome{Comment: "created"})
		elsewhere := p.report(finding("Paid", 9))
		elsewhere.Head = "worktree"
		p.send(elsewhere, Outcome{Comment: "updated", Unplaced: 1})
	})
}

func TestRetriedPostMakesOneComment(t *testing.T) {
	for _, applied := range []bool{true, false} {
		onEachForge(t, func(t *testing.T, p *pull) {
			for _, path := range []string{"issues/7/comments", "/notes", "/reviews", "/discussions"} {
				p.Faults = append(p.Faults, forgetest.Fault{Method: "POST", Path: path, Status: 502, Applied: applied})
			}
			post := load(t, p.report(finding("A", 1), finding("B", 2)))
			outcome, err := Send(t.Context(), post, p.destination())
			p.comment() // there must be exactly one
			if err != nil || outcome.Comment != "created" || len(p.ours(stateOpen)) != 2 {
				t.Errorf("applied=%t: got %v and %+v", applied, err, p.Comments)
			}
		})
	}
}

func TestCommentsOfRacingRunsBecomeOne(t *testing.T) {
	onEachForge(t, func(t *testing.T, p *pull) {
		p.send(p.report(finding("A", 1)), Outcome{Comment: "created", Added: 1})
		p.Add(p.ours("check")[0])
		p.Add(p.ours(stateOpen)[0])
		p.send(p.report(finding("A", 1)), Outcome{Comment: "unchanged"})
		p.comment() // there must be exactly one
		if len(p.ours(stateOpen)) != 1 {
			t.Errorf("got %+v", p.Comments)
		}
	})
}

func TestRateLimitMidway(t *testing.T) {
	onEachForge(t, func(t *testing.T, p *pull) {
		p.Faults = []forgetest.Fault{
			{Method: "GET", Status: 429, Header: http.Header{"Retry-After": {"5"}}},
			{Method: "POST", Path: "s", Status: 403, Header: http.Header{"Retry-After": {"9"}}},
		}
		p.send(p.report(finding("A", 1)), Outcome{Comment: "created", Added: 1})
		if !slices.Equal(p.waits, []time.Duration{5 * time.Second, 9 * time.Second}) {
			t.Errorf("waited %v", p.waits)
		}
	})
}

func TestOversizeDropsTheLeastSevere(t *testing.T) {
	onEachForge(t, func(t *testing.T, p *pull) {
		findings := []check.Finding{finding("Worst"+strings.Repeat("!", 100_000), 1)}
		findings[0].Severity = rule.Critical
		for i := range p.forge.MaxBody / 500 {
			minor := finding(fmt.Sprintf("minor-%d.", i), i+2)
			minor.Severity = rule.Minor
			minor.Blocking = false
			minor.Message += strings.Repeat(" @é", 150)
			findings = append(findings, minor)
		}
		p.send(p.report(findings...), Outcome{Comment: "created", Added: MaxInline, Unplaced: len(findings) - MaxInline})
		p.send(p.report(findings...), Outcome{Comment: "unchanged", Unplaced: len(findings) - MaxInline})
		body := p.comment()
		keepsFirst := strings.Contains(body, "Worst") && strings.Contains(body, "minor-0.")
		dropsLast := !strings.Contains(body, findings[len(findings)-1].Asset)
		if !keepsFirst || !dropsLast || !strings.Contains(body, "the least severe") || len(body) < p.forge.MaxBody*3/4 {
			t.Errorf("the comment has %d bytes and ends:\n%s", len(body), body[len(body)-400:])
		}
	})
}

func TestReportOfAnotherHeadClearsNothing(t *testing.T) {
	onEachForge(t, func(_ *testing.T, p *pull) {
		p.send(p.report(finding("Paid", 9)), Outcome{Comment: "created", Added: 1})
		elsewhere := p.report()
		elsewhere.Head = "worktree"
		p.send(elsewhere, Outcome{Comment: "updated"})
		p.send(p.report(finding("Paid", 9)), Outcome{Comment: "updated"})
	})
}

func TestCommentFollowsItsAssetToAnotherFile(t *testing.T) {
	onEachForge(t, func(t *testing.T, p *pull) {
		moved := finding("Paid", 9)
		p.send(p.report(moved), Outcome{Comment: "created", Added: 1})
		moved.Path = "sales.yaml"
		p.send(p.report(moved), Outcome{Comment: "updated", Added: 1})
		if inline := p.ours(stateOpen); len(inline) != 1 || inline[0].Path != moved.Path {
			t.Errorf("got %+v", inline)
		}
	})
}

func TestWorseFindingReplacesALesserOneAtTheLimit(t *testing.T) {
	onEachForge(t, func(t *testing.T, p *pull) {
		var findings []check.Finding
		for i := range MaxInline {
			findings = append(findings, finding(fmt.Sprint("lesser", i), i+2))
		}
		p.send(p.report(findings...), Outcome{Comment: "created", Added: MaxInline})
		findings = slices.Insert(findings, 0, finding("Worst", 1))
		findings[0].Severity = rule.Critical
		p.send(p.report(findings...), Outcome{Comment: "updated", Added: 1, Unplaced: 1})
		p.send(p.report(findings...), Outcome{Comment: "unchanged", Unplaced: 1})
		if inline := p.ours(stateOpen); len(inline) != MaxInline || inline[MaxInline-1].Line != 1 {
			t.Errorf("got %d, ending in %+v", len(inline), inline[len(inline)-1])
		}
	})
}

func TestChangedValueKeepsItsThread(t *testing.T) {
	onEachForge(t, func(t *testing.T, p *pull) {
		kept := func(days string) check.Finding {
			f := finding("Paid", 9)
			f.Message = "kept for " + days
			f.Fingerprint = days
			return f
		}
		p.send(p.report(kept("900")), Outcome{Comment: "created", Added: 1})
		thread := &p.Comments[len(p.Comments)-1]
		thread.Resolved = true
		id := thread.ID
		p.send(p.report(kept("800")), Outcome{Comment: "updated"})
		inline := p.ours(stateOpen)
		if len(inline) != 1 || inline[0].ID != id || !inline[0].Resolved || !strings.Contains(inline[0].Body, "800") {
			t.Errorf("got %+v", inline)
		}
		p.send(p.report(kept("800"), kept("700")), Outcome{Comment: "updated", Added: 1})
		p.send(p.report(kept("700")), Outcome{Comment: "updated", Cleared: 1})
	})
}
