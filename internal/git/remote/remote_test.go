package remote

import (
	"errors"
	"net/url"
	"testing"
)

func TestParse(t *testing.T) {
	cases := []struct{ address, hostname, project, page string }{
		{"git@example.com:acme/shop.git", "example.com", "acme/shop", "https://example.com/acme/shop"},
		{"example.com:/acme/shop", "example.com", "acme/shop", "https://example.com/acme/shop"},
		{"git@work:acme/shop.git", "work", "acme/shop", ""},
		{"https://me:pw@Example.com/a/b/c/", "example.com", "a/b/c", "https://Example.com/a/b/c"},
		{"http://example.com:8080/a/b.git?token=x", "example.com", "a/b", "http://example.com:8080/a/b"},
		{"ssh://git@example.com:2222/a/b.git", "example.com", "a/b", "https://example.com/a/b"},
		{"git://example.com/a/b", "example.com", "a/b", "https://example.com/a/b"},
		{"ftp://example.com/a/b", "example.com", "a/b", ""},
		{"/srv/shop.git", "", "", ""},
		{"./a:b", "", "", ""},
		{`C:\shop`, "", "", ""},
		{"file:///srv/shop", "", "", ""},
		{"", "", "", ""},
	}
	for _, c := range cases {
		got, err := Parse(c.address)
		if err != nil || got.Hostname() != c.hostname || got.Project() != c.project || got.WebURL() != c.page {
			t.Errorf("%q: got %q, %q, %q, %v", c.address, got.Hostname(), got.Project(), got.WebURL(), err)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	cases := map[string]error{
		"ext::program":                     ErrHelper,
		"https://me:pw@example.com:port/a": ErrMalformed,
	}
	for address, want := range cases {
		if got, err := Parse(address); !errors.Is(err, want) || got != (Address{}) {
			t.Errorf("%q: got %+v, %v", address, got, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("https://me:pw@example.com/a/b.git")
	f.Add("me@work@example.com:a/b")
	f.Fuzz(func(t *testing.T, given string) {
		address, _ := Parse(given)
		if page, err := url.Parse(address.WebURL()); err == nil && page.User != nil {
			t.Errorf("the page of %q holds credentials", given)
		}
	})
}
