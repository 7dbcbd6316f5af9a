// Package coursetest gives tests teams' repositories, and a forge on loopback to fetch them from.
package coursetest

import (
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"example.com/recount/internal/git/gittest"
)

// Team makes a repository in which each person has written one file, named
// after the product and them. Each writes half as much as the one before.
func Team(t testing.TB, product string, people ...string) *gittest.Repo {
	t.Helper()
	repo := gittest.New(t)
	for i, name := range people {
		Work(repo, name, fmt.Sprintf("%s_part%d", product, i+1), max(1, 16>>i))
	}
	return repo
}

// Work commits a Python module with that many functions of two lines each.
func Work(repo *gittest.Repo, person, module string, functions int) string {
	var source strings.Builder
	for i := range functions {
		fmt.Fprintf(&source, "def %[1]s_step%[2]d(value):\n    return lookup(\"%[1]s\", value) * %[2]d\n\n", module, i)
	}
	return repo.As(person, Email(person)).Write("app/"+module+".py", source.String()).Commit("Add " + module)
}

// Email is the address under which Work commits.
func Email(person string) string {
	return strings.Map(func(r rune) rune {
		if r < 'a' || r > 'z' {
			return -1
		}
		return r
	}, strings.ToLower(person)) + "@school.test"
}

// Forge serves repositories over https. Under /private/ it wants the password
// Password, and under /moved/ it redirects to the same name under /course/.
type Forge struct {
	// Host is HOST:PORT.
	Host string

	root     string
	lock     sync.Mutex
	listings map[string]int
}

// Password opens a Forge's private repositories.
const Password = "open-sesame"

// NewForge starts a forge, and sets the environment so that git trusts it and
// has none of the user's settings.
func NewForge(t testing.TB) *Forge {
	t.Helper()
	git, err := exec.LookPath("git")
	if err != nil {
		t.Fatal(err)
	}
	forge := &Forge{root: t.TempDir(), listings: map[string]int{}}
	backend := &cgi.Handler{
		Path:   git,
		Stderr: io.Discard,
		Args:   []string{"http-backend"},
		Env:    []string{"GIT_PROJECT_ROOT=" + forge.root, "GIT_HTTP_EXPORT_ALL=1"},
	}
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if rest, moved := strings.CutPrefix(r.URL.RequestURI(), "/moved/"); moved {
			http.Redirect(w, r, "/course/"+rest, http.StatusMovedPermanently)
			return
		}
		if _, password, _ := r.BasicAuth(); strings.HasPrefix(r.URL.Path, "/private/") && password != Password {
			w.Header().Set("WWW-Authenticate", `Basic realm="forge"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		if path, listing := strings.CutSuffix(r.URL.Path, "/info/refs"); listing {
			forge.lock.Lock()
			forge.listings[path[1:]]++
			forge.lock.Unlock()
		}
		backend.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	forge.Host = server.Listener.Addr().String()
	certificate := filepath.Join(t.TempDir(), "forge.pem")
	if err := os.WriteFile(
		certificate,
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}),
		0o600,
	); err != nil {
		t.Fatal(err)
	}
	for name, value := range map[string]string{
		"GIT_SSL_CAINFO": certificate, "GIT_CONFIG_GLOBAL": os.DevNull, "GIT_CONFIG_NOSYSTEM": "1", "GIT_CONFIG_COUNT": "0",
		"HOME": t.TempDir(), "GIT_ASKPASS": "", "SSH_ASKPASS": "", "no_proxy": "*", "NO_PROXY": "*",
	} {
		t.Setenv(name, value)
	}
	return forge
}

// Add serves repo at a path such as course/shop, and returns its URL.
func (f *Forge) Add(t testing.TB, path string, repo *gittest.Repo) string {
	t.Helper()
	link := filepath.Join(f.root, path)
	if err := os.MkdirAll(filepath.Dir(link), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(filepath.Join(repo.Dir, ".git"), link); err != nil {
		t.Fatal(err)
	}
	return "https://" + f.Host + "/" + path
}

// Remove stops serving a path.
func (f *Forge) Remove(t testing.TB, path string) {
	t.Helper()
	if err := os.Remove(filepath.Join(f.root, path)); err != nil {
		t.Fatal(err)
	}
}

// Visits counts the times that git has come for a path.
func (f *Forge) Visits(path string) int {
	f.lock.Lock()
	defer f.lock.Unlock()
	return f.listings[path]
}
