package forge

import (
	"fmt"
	"strings"
	"testing"
)

func TestParsePullURL(t *testing.T) {
	const onGitHub = "github https://api.github.com acme/shop 12"
	for address, want := range map[string]string{
		"https://github.com/acme/shop/pull/12":                    onGitHub,
		"http://WWW.GitHub.com/acme/shop/pull/12/files?w=1#r3":    onGitHub,
		"github.com/acme/shop/pull/12.diff":                       onGitHub,
		"https://git.example:8443/acme/shop/pull/12":              "github https://git.example:8443/api/v3 acme/shop 12",
		"https://acme.ghe.com/acme/shop/pull/12":                  "github https://api.acme.ghe.com acme/shop 12",
		"https://gitlab.com/a/b/c/-/merge_requests/3/diffs":       "gitlab https://gitlab.com/api/v4 a/b/c 3",
		"https://git.example:443/a/pull/9/b/merge_requests/3":     "gitlab https://git.example/api/v4 a/pull/9/b 3",
		"https://github.com/acme/shop/issues/12":                  "",
		"https://github.com/acme/shop/pull/12x":                   "",
		"https://github.com/acme/shop/pull/0":                     "",
		"https://github.com/../shop/pull/12":                      "",
		"https://github.com:hunter2@git.example/acme/shop/pull/1": "",
		"ssh://github.com/acme/shop/pull/12":                      "",
	} {
		got := ""
		pull, err := ParsePullURL(address)
		if err == nil {
			got = fmt.Sprint(pull.Forge.Name, " ", pull.API(), " ", pull.Project, " ", pull.Number)
		} else if strings.Contains(err.Error(), "hunter2") {
			t.Errorf("the error quotes a password: %v", err)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", address, got, want)
		}
	}
}

func TestProjectAt(t *testing.T) {
	for _, c := range []struct{ address, api, want string }{
		{"https://github.com/acme/shop/pull/1", "https://api.github.com/", "acme/shop"},
		{"https://GIT.example/acme/shop/pull/1", "https://git.example:443/api/v3", "acme/shop"},
		{"https://git.example/lab/a/b/-/merge_requests/1", "https://git.example/lab/api/v4", "a/b"},
		{"https://git.example/a/b/-/merge_requests/1", "https://git.example/lab/api/v4", ""},
		{"https://github.com/acme/shop/pull/1", "https://git.example/api/v3", ""},
		{"https://github.com.example/acme/shop/pull/1", "https://api.github.com", ""},
		{"http://git.example/acme/shop/pull/1", "https://git.example/api/v3", ""},
		{"https://git.example:8443/acme/shop/pull/1", "https://git.example/api/v3", ""},
	} {
		pull, err := ParsePullURL(c.address)
		if err != nil {
			t.Fatal(err)
		}
		if got, same := pull.ProjectAt(c.api); same != (c.want != "") || same && got != c.want {
			t.Errorf("%s at %s: got %q, %v", c.address, c.api, got, same)
		}
	}
}

func FuzzParsePullURL(f *testing.F) {
	f.Add("https://gitlab.com/a/b/-/merge_requests/3")
	f.Fuzz(func(t *testing.T, address string) {
		if pull, err := ParsePullURL(address); err == nil && (pull.Number <= 0 || !IsProject(pull.Project)) {
			t.Errorf("%q gave %+v", address, pull)
		}
	})
}
