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
	t     *testing.T
	waits []time.Duration
}

func start(t *testing.T) *fixture {
	server, stop := forgetest.Start()
	t.Cleanup(stop)
	return &fixture{Server: server, t: t}
}

func (f *fixture) options(path, token string) forge.Options {
	wait := func(_ context.Context, d time.Duration, _ string) error {
		f.waits = append(f.waits, d)
		return nil
	}
	return forge.Options{URL: f.URL + path, Token: token, Wait: wait}
}

func (f *fixture) connect(on *forge.Forge, token string) forge.Client {
	client, err := on.Connect(f.options(on.APIPath+"/", token), forgetest.Project, forgetest.Number)
	if err != nil {
		f.t.Fatal(err)
	}
	return client
}

// onEachForge runs a test with a new server and a client that may post.
func onEachForge(t *testing.T, name string, test func(*testing.T, *fixture, forge.Client)) {
	for _, on := range forge.All {
		t.Run(on.Name+" "+name, func(t *testing.T) {
			f := start(t)
			test(t, f, f.connect(on, forgetest.Token))
		})
	}
}

func TestRateLimitsAreWaitedOut(t *testing.T) {
	type faults = []forgetest.Fault
	type waits = []time.Duration
	retryAfter := func(status int, seconds string) faults {
		return faults{{Status: status, Header: http.Header{"Retry-After": {seconds}}}}
	}
	quota := func(remaining string) faults {
		return faults{{Status: 403, Header: http.Header{
			"Date":                  {time.Unix(1_800_000_000, 0).UTC().Format(http.TimeFormat)},
			"X-Ratelimit-Remaining": {remaining},
			"X-Ratelimit-Reset":     {"1800000040"},
		}}}
	}
	secondary := forgetest.Fault{Status: 403, Body: `{"message": "You have exceeded a secondary rate limit"}`}
	for name, c := range map[string]struct {
		faults faults
		waits  waits
		posted bool
	}{
		"429 with Retry-After": {retryAfter(429, "7"), waits{7 * time.Second}, true},
		"403 with Retry-After": {retryAfter(403, "3"), waits{3 * time.Second}, true},
		"403 until the reset":  {quota("0"), waits{41 * time.Second}, true},
		"403 with no time":     {faults{secondary, secondary}, waits{time.Minute, 2 * time.Minute}, true},
		"past the bound":       {faults{secondary, secondary, secondary}, waits{time.Minute, 2 * time.Minute}, false},
		"an hour":              {retryAfter(429, "3600"), nil, false},
		"403 that is denial":   {quota("9"), nil, false},
	} {
		onEachForge(t, name, func(t *testing.T, f *fixture, client forge.Client) {
			for _, fault := range c.faults {
				fault.Method = http.MethodPost
				f.Faults = append(f.Faults, fault)
			}
			err := client.Create(t.Context(), "text")
			if (err == nil) != c.posted || (len(f.Comments) == 1) != c.posted || !slices.Equal(f.waits, c.waits) {
				t.Errorf("error %v, waits %v, %d comments", err, f.waits, len(f.Comments))
			}
		})
	}
}

func TestOnlySafeRequestsAreRepeated(t *testing.T) {
	for _, status := range []int{500, 502, 503} {
		onEachForge(t, http.StatusText(status), func(t *testing.T, f *fixture, client forge.Client) {
			f.Faults = []forgetest.Fault{{Method: "GET", Status: status}, {Method: "POST", Status: status, Applied: true}}
			if pull, err := client.PullRequest(t.Context()); err != nil || pull.Head != f.Head {
				t.Errorf("got %+v, %v", pull, err)
			}
			if err := client.Create(t.Context(), "text"); !errors.Is(err, forge.ErrUncertain) || len(f.Comments) != 1 {
				t.Errorf("got %v and %d comments", err, len(f.Comments))
			}
		})
	}
}

func TestAnswerInAnotherFormat(t *testing.T) {
	for _, body := range []string{"", "null", "<html>Sign in</html>"} {
		onEachForge(t, body, func(t *testing.T, f *fixture, client forge.Client) {
			f.Faults = []forgetest.Fault{
				{Method: "GET", Status: 200, Body: body},
				{Method: "POST", Status: 201, Body: body, Applied: true},
			}
			if _, err := client.Comments(t.Context()); err == nil || !strings.Contains(err.Error(), "API's format") {
				t.Errorf("a list that cannot be read gave %v", err)
			}
			if err := client.Create(t.Context(), "text"); err != nil {
				t.Errorf("a comment that was created gave %v", err)
			}
		})
	}
}

func TestPagingHasALimit(t *testing.T) {
	onEachForge(t, "", func(t *testing.T, f *fixture, client forge.Client) {
		next := http.Header{"Link": {"<" + f.URL + `/elsewhere?page=2>; rel="next"`}}
		f.Faults = slices.Repeat([]forgetest.Fault{{Method: "GET", Status: 200, Header: next, Body: "[]"}}, 100)
		if _, err := client.Comments(t.Context()); err == nil || !strings.Contains(err.Error(), "over 10,000") {
			t.Errorf("got %v", err)
		}
	})
}

func TestSelf(t *testing.T) {
	for _, self := range []string{"maintainer", "own-app[bot]", "github-actions[bot]"} {
		f := start(t)
		f.Self = self
		if self == "github-actions[bot]" {
			f.Faults = []forgetest.Fault{{Method: "POST", Path: "/graphql", Status: 403}}
		}
		if got, err := f.connect(forge.GitHub, forgetest.Token).Self(t.Context()); got != self || err != nil {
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
		"pull-requests: write": f.connect(forge.GitHub, secret).Create(t.Context(), "a"),
		`scope "api"`:          f.connect(forge.GitLab, secret).Create(t.Context(), "a"),
		"SLACK_WEBHOOK_URL":    forge.PostToSlack(t.Context(), f.options("/services/"+secret, ""), message),
		"could not be reached": forge.PostToSlack(t.Context(), forge.Options{URL: gone.URL + "/" + secret}, message),
	} {
		if err == nil || !strings.Contains(err.Error(), advice) || strings.Contains(err.Error(), secret) {
			t.Errorf("want %q and no secret, got %v", advice, err)
		}
	}
}

func TestRedirectToAnotherServerIsNotFollowed(t *testing.T) {
	onEachForge(t, "", func(t *testing.T, f *fixture, client forge.Client) {
		other := start(t)
		location := other.URL + "/anywhere"
		f.Faults = []forgetest.Fault{{Method: "POST", Status: 307, Header: http.Header{"Location": {location}}}}
		if err := client.Create(t.Context(), "a"); err == nil || len(other.Writes) > 0 {
			t.Errorf("got %v, and the other server got %v", err, other.Writes)
		}
	})
}

func TestSlackKeepsToItsLimits(t *testing.T) {
	f := start(t)
	f.Faults = []forgetest.Fault{
		{Method: "POST", Status: 429, Header: http.Header{"Retry-After": {"1"}}},
		{Method: "POST", Status: 503},
	}
	err := forge.PostToSlack(t.Context(), f.options(forgetest.SlackPath, ""), forge.SlackMessage{
		Title:    strings.Repeat("<!channel> ", 50),
		Sections: slices.Repeat([]string{strings.Repeat("<@U1> é ", 900)}, 60),
	})
	if err != nil || len(f.Messages) != 1 || strings.Contains(f.Messages[0], "<") {
		t.Errorf("got %v and %d messages", err, len(f.Messages))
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
