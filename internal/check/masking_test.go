package check_test

import (
	"strings"
	"testing"

	"example.com/recount/internal/check"
	"example.com/recount/internal/check/format"
)

func TestNoFormatOrRequestHoldsASecret(t *testing.T) {
	const rules = `checks:
  - {id: quotes, handler: deterministic, asset_type: [event, symbol], severity: IMPORTANT,
     finding: "{name}: {all} {cut} {password} {signature} {other}"}
  - {id: fails, handler: deterministic, asset_type: event, severity: IMPORTANT, finding: "{name}"}
  - {id: vague, handler: ai, asset_type: [event, symbol], severity: IMPORTANT,
     trigger: It is vague., finding: "{name} has {password}"}
`
	p := newJudgedProject(t, rules, files{
		".recount/compiled/quotes.star": "def check(change, ctx):\n" +
			"    if change.after.get('password') == 'plum' + 'harbour':\n" +
			"        return [{'all': str(change.after), 'other': ctx.assets('event')['Vault']['password'], " +
			"'cut': change.after['url'].split(':')[2]}]\n" +
			"    return [{}]\n",
		".recount/compiled/fails.star": "def check(change, ctx):\n    return int(change.after['password'])\n",
		"events/c.yaml":                "Vault: {password: dustyviolin}",
		waiversFile:                    waiverFor("quotes", "Login", ""),
	})
	p.write(files{
		"events/b.yaml": "Login: {password: plumharbour, url: 'postgres://app:quietotter@db/app', note: Signs in.}",
		"db.py":         "def connect(host, password=\"slowmarble\"):\n    return host\n",
	})
	server := answering(t, claim("Login", "vague", "Signs in", ""))
	report := p.check(workingTree, check.Options{Model: server.Client(t, nil)})
	if got := outline(report); !strings.Contains(got, "waived quotes Login") || !strings.Contains(got, "new vague Login") {
		t.Errorf("got %s", got)
	}
	var out strings.Builder
	for _, name := range format.Names() {
		output, err := format.Find(name)
		if err == nil {
			err = output.Write(&out, report, false)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if !strings.Contains(out.String(), "postgres://app:") {
		t.Error("the script did not see the real password")
	}
	for _, request := range server.Requests() {
		out.WriteString(request.Body)
	}
	for _, secret := range []string{"plumharbour", "quietotter", "slowmarble", "dustyviolin"} {
		if before, _, found := strings.Cut(out.String(), secret); found {
			t.Errorf("%s follows %q", secret, before[max(0, len(before)-120):])
		}
	}
}

func TestAListThatTheChangeMakesPrivateIsNotSent(t *testing.T) {
	const rules = `checks: [{id: odd, handler: ai, asset_type: event, severity: IMPORTANT, reference: [entities], ` +
		`trigger: It is odd., finding: "{name}"}]`
	for _, list := range []string{"{file: entities.txt", "{assets: event"} {
		p := newJudgedProject(t, rules, nil)
		p.commit(files{
			configPath: strings.Replace(projectConfig, list, list+", private: true", 1), rulesPath: ownerRule,
			"entities.txt": "Hidden\n", "events/b.yaml": "Hidden: {}",
		})
		server := answering(t)
		got := outline(p.check(lastCommit, check.Options{Model: server.Client(t, nil)}))
		if got != "incomplete; skipped odd Hidden" || len(server.Requests()) > 0 {
			t.Errorf("%s: got %s after %d requests", list, got, len(server.Requests()))
		}
	}
}
