package forge_test

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/recount/internal/publish/forge"
	"example.com/recount/internal/publish/forge/forgetest"
)

type fixture struct {
	*forgetest.Server
	waits []time.Duration
}

func start(t *testing.T) *fixture {
	server, stop := forgetest.Start()
	t.Cleanup(stop)
	return &fixture{Server: server}
}

func (f *fixture) options(path, token string) forge.Options {
	return forge.Options{URL: f.URL + path, Token: token, Wait: func(_ context.Context, d time.Duration, _ string) error {
		f.waits = append(f.waits, d)
		return nil
	}}
}

func (f *fixture) gitHub(token string) *forge.GitHub {
	return forge.NewGitHub(f.options("/api/v3/", token), forgetest.Project, forgetest.Number)
}

func TestRateLimitsAreWaitedOut(t *testing.T) {
	date := time.Unix(1_800_000_000, 0).UTC().Format(http.TimeFormat)
	secondary := forgetest.Fault{Status: 403, Body: `{"message": "You have exceeded a secondary rate limit"}`}
	for name, c := range map[string]struct {
		faults []forgetest.Fault
		waits  []time.Duration
		posted bool
	}{
		"429 with Retry-After": {[]forgetest.Fault{{Status: 429, Header: http.Header{"Retry-After": {"7"}}}}, []time.Duration{7 * time.Second}, true},
		"403 with Retry-After": {[]forgetest.Fault{{Status: 403, Header: http.Header{"Retry-After": {"3"}}}}, []time.Duration{3 * time.Second}, true},
		"403 until the reset": {[]forgetest.Fault{{Status: 403, Header: http.Header{"Date": {date},
			"X-Ratelimit-Remaining": {"0"}, "X-Ratelimit-Reset": {"1800000040"}}}}, []time.Duration{41 * time.Second}, true},
		"403 with no time":   {[]forgetest.Fault{secondary, secondary}, []time.Duration{time.Minute, 2 * time.Minute}, true},
		"past the bound":     {[]forgetest.Fault{secondary, secondary, secondary}, []time.Duration{time.Minute, 2 * time.Minute}, false},
		"an hour":            {[]forgetest.Fault{{Status: 429, Header: http.Header{"Retry-After": {"3600"}}}}, nil, false},
		"403 that is denial": {[]forgetest.Fault{{Status: 403, Header: http.Header{"X-Ratelimit-Remaining": {"9"}, "X-Ratelimit-Reset": {"1"}}}}, nil, false},
	} {
		f := start(t)
		for _, fault := range c.faults {
			fault.Method = http.MethodPost
			f.Faults = append(f.Faults, fault)
		}
		err := f.gitHub(forgetest.Token).Create(t.Context(), "text")
		if (err == nil) != c.posted || (len(f.Comments) == 1) != c.posted || !slices.Equal(f.waits, c.waits) {
			t.Errorf("%s: error %v, waits %v, %d comments", name, err, f.waits, len(f.Comments))
		}
	}
}

func TestOnlySafeRequestsAreRepeated(t *testing.T) {
	f := start(t)
	f.Faults = []forgetest.Fault{{Method: "GET", Status: 502}, {Method: "POST", Status: 502, Applied: true}}
	host := f.gitHub(forgetest.Token)
	if pull, err := host.PullRequest(t.Context()); err != nil || pull.Head != f.Head {
		t.Errorf("got %+v, %v", pull, err)
	}
	if err := host.Create(t.Context(), "text"); !errors.Is(err, forge.ErrUncertain) || len(f.Comments) != 1 {
		t.Errorf("got %v and %d comments", err, len(f.Comments))
	}
}

func TestSelf(t *testing.T) {
	for _, self := range []string{"maintainer", "own-app[bot]", "github-actions[bot]"} {
		f := start(t)
		f.Self = self
		if self == "github-actions[bot]" {
			f.Faults = []forgetest.Fault{{Method: "POST", Path: "/graphql", Status: 403}}
		}
		if got, err := f.gitHub(forgetest.Token).Self(t.Context()); got != self || err != nil {
			t.Errorf("got %q, %v; want %q", got, err, self)
		}
	}
}

func TestErrorsAdviseAndKeepSecrets(t *testing.T) {
	f := start(t)
	const secret = "wrong-secret"
	gone, stop := forgetest.Start()
	stop()
	f.Faults = []forgetest.Fault{{Method: "POST", Path: secret, Status: 404, Body: "no_service /services/" + secret}}
	message := forge.SlackMessage{Title: "a"}
	for advice, err := range map[string]error{
		"pull-requests: write": f.gitHub(secret).Create(t.Context(), "a"),
		`scope "api"`:          forge.NewGitLab(f.options("/api/v4", secret), forgetest.Project, forgetest.Number).Create(t.Context(), "a"),
		"SLACK_WEBHOOK_URL":    forge.PostToSlack(t.Context(), f.options("/services/"+secret, ""), message),
		"could not be reached": forge.PostToSlack(t.Context(), forge.Options{URL: gone.URL + "/" + secret}, message),
	} {
		if err == nil || !strings.Contains(err.Error(), advice) || strings.Contains(err.Error(), secret) {
			t.Errorf("want %q and no secret, got %v", advice, err)
		}
	}
}

func TestRedirectsKeepTheTokenAtHome(t *testing.T) {
	f, other := start(t), start(t)
	f.Faults = []forgetest.Fault{{Method: "POST", Status: 307,
		Header: http.Header{"Location": {other.URL + "/api/v4/projects/42/merge_requests/7/notes"}}}}
	err := forge.NewGitLab(f.options("/api/v4", forgetest.Token), forgetest.ProjectID, forgetest.Number).Create(t.Context(), "a")
	if err == nil || len(other.Writes) > 0 {
		t.Errorf("got %v, and the other server got %v", err, other.Writes)
	}
}

func TestSlackKeepsToItsLimits(t *testing.T) {
	f := start(t)
	f.Faults = []forgetest.Fault{{Method: "POST", Status: 429, Header: http.Header{"Retry-After": {"1"}}}, {Method: "POST", Status: 503}}
	err := forge.PostToSlack(t.Context(), f.options(forgetest.SlackPath, ""), forge.SlackMessage{
		Title: strings.Repeat("<!channel> ", 50), Sections: slices.Repeat([]string{strings.Repeat("<@U1> é ", 900)}, 60)})
	if err != nil || len(f.Messages) != 1 || strings.Contains(f.Messages[0], "<") {
		t.Errorf("got %v and %d messages", err, len(f.Messages))
	}
}

func TestParseRemote(t *testing.T) {
	for remote, want := range map[string]string{
		"git@example.com:acme/shop.git":            "example.com acme/shop",
		"https://me:pw@Example.com/a/b/c/":         "example.com a/b/c",
		"ssh://git@example.com:2222/acme/shop.git": "example.com acme/shop",
		"/srv/shop.git":                            " ",
		`C:\shop`:                                  " ",
		"file:///srv/shop":                         " ",
	} {
		if host, project := forge.ParseRemote(remote); host+" "+project != want {
			t.Errorf("%s: got %s %s", remote, host, project)
		}
	}
}

func TestSlackMessageThatMayHaveArrivedIsNotRepeated(t *testing.T) {
	f := start(t)
	f.Faults = []forgetest.Fault{{Method: "POST", Status: 504, Applied: true}}
	err := forge.PostToSlack(t.Context(), f.options(forgetest.SlackPath, ""), forge.SlackMessage{Title: "a"})
	if !errors.Is(err, forge.ErrUncertain) || len(f.Messages) != 1 {
		t.Errorf("got %v and %d messages", err, len(f.Messages))
	}
}
