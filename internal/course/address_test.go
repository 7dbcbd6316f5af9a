package course

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/recount/internal/git/gittest"
)

func mustAddress(t testing.TB, given string) Address {
	t.Helper()
	address, err := ParseAddress(given)
	if err != nil {
		t.Fatal(err)
	}
	return address
}

func TestSpellingsOfOneRepositoryShareAKey(t *testing.T) {
	for _, given := range []string{
		"https://github.com/Uni/Shop", " https://GitHub.com:443/uni/shop.git/ ", "git@github.com:Uni/Shop.git",
		"ssh://git@github.com:22/uni/shop", "https://github.com/uni/shop/tree/main?tab=readme#top",
		"https://ana:secret@github.com/uni/shop",
	} {
		address := mustAddress(t, given)
		if address.Key() != "github.com/uni/shop" || !strings.EqualFold(address.WebURL(), "https://github.com/uni/shop") ||
			strings.Contains(address.String(), "secret") {
			t.Errorf("%q has the key %q and the page %q, and shows as %q", given, address.Key(), address.WebURL(), address)
		}
	}
	if got := mustAddress(
		t,
		"https://gitlab.com/uni/2026/shop/-/tree/main",
	).String(); got != "https://gitlab.com/uni/2026/shop" {
		t.Errorf("a GitLab page became %q", got)
	}
}

var refusedAddresses = []string{
	"",
	"--upload-pack=program",
	"-x",
	"ext::program",
	"fd::3",
	"ftp://forge.test/a/b",
	"ssh://-option/a",
	"ssh://-option@forge.test/a",
	"git@-option:a/b",
	"git@forge.test:-option",
	"https://forge.test",
	"https://forge.test/a/../b",
	"https://forge.test/a\nb",
	"https://forge.test/a%0ab",
	`https://forge.test\@other.test/a`,
	"git@forge.test:a@other.test:b",
	"ssh://forge.test/[other.test]/a",
	"https://ana:secret@forge.test:port/a",
	"https://forge.test/" + strings.Repeat("a", MaxAddressLength),
}

func TestWhatIsNoAddressIsRefused(t *testing.T) {
	for _, given := range refusedAddresses {
		if address, err := ParseAddress(given); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%q gave %q, %v", given, address, err)
		}
	}
}

func TestAFolderOnAForgeIsNotItsRepository(t *testing.T) {
	for _, given := range []string{
		"https://ana:secret@github.com/uni/shop/tree/main/red", "https://gitlab.com/uni/2026/shop/-/tree/main/red/api",
	} {
		_, err := ParseAddress(given)
		if err == nil || !strings.Contains(err.Error(), "whole repositories") || strings.Contains(err.Error(), "secret") {
			t.Errorf("%q gave %v", given, err)
		}
	}
}

func FuzzParseAddress(f *testing.F) {
	accepted := []string{"https://a:b@forge.test/a/b.git", "git@forge.test:a/b", "../shop", "file:///a b"}
	for _, given := range append(accepted, refusedAddresses...) {
		f.Add(given)
	}
	f.Fuzz(func(t *testing.T, given string) {
		address, err := ParseAddress(given)
		if err != nil {
			return
		}
		if strings.HasPrefix(address.given, "-") || strings.HasPrefix(address.host, "-") {
			t.Errorf("%q could pass for an option", given)
		}
		// The server stores the shown form, and reads it again at every run.
		if again, err := ParseAddress(
			address.String(),
		); err == nil &&
			(again.host != address.host || again.credentials != "") {
			t.Errorf("%q is shown as %q, which means something else", given, address)
		}
	})
}

func TestPolicy(t *testing.T) {
	inside := gittest.New(t)
	outside := gittest.New(t)
	root, _ := filepath.EvalSymlinks(inside.Dir)
	inside.Write("pointer/.git", "gitdir: "+filepath.Join(outside.Dir, ".git")).Write("plain/file", "")
	if err := os.Symlink(outside.Dir, filepath.Join(root, "link")); err != nil {
		t.Fatal(err)
	}
	policy := &Policy{Hosts: []string{"forge.test", "Other.test:2222"}, Folders: []string{root}}
	for given, allowed := range map[string]bool{
		"https://forge.test/a/b": true, "git@forge.test:a/b": true, "ssh://git@other.test:2222/a": true, root: true,
		"http://forge.test/a/b": false, "git://forge.test/a/b": false, "file://" + root: false,
		"https://forge.test:8443/a/b": false, "https://forge.test.evil.test/a": false,
		"https://forge.test@evil.test/a": false,
		"ssh://other.test/a":             false, "https://ana:secret@forge.test/a": false,
		outside.Dir: false, root + "/../" + filepath.Base(outside.Dir): false,
		root + "/link": false, root + "/pointer": false,
		root + "/plain": false, root + "/missing": false, ".": false,
	} {
		if err := policy.Check(t.Context(), mustAddress(t, given)); (err == nil) != allowed {
			t.Errorf("%s: got %v, want allowed = %t", given, err, allowed)
		}
	}
}
