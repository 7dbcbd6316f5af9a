package forgetest

import (
	"net/http"
	"net/http/cgi"
	"os"
	"os/exec"
	"strings"
)

// serveGit answers git's smart HTTP with git's own server, for any project's name.
func (s *Server) serveGit(w http.ResponseWriter, r *http.Request) {
	if _, password, _ := r.BasicAuth(); (!s.Public || s.GitAsksForLogin) && password != Token {
		w.Header().Set("WWW-Authenticate", `Basic realm="forge"`)
		w.WriteHeader(http.StatusUnauthorized)
		return
	}
	program, err := exec.LookPath("git")
	if err != nil || s.GitDir == "" {
		http.NotFound(w, r)
		return
	}
	project, _, _ := strings.Cut(r.URL.Path, ".git/")
	backend := cgi.Handler{
		Path: program,
		Args: []string{"http-backend"},
		Root: project + ".git",
		Env: []string{
			"GIT_PROJECT_ROOT=" + s.GitDir, "GIT_HTTP_EXPORT_ALL=1",
			"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull,
		},
	}
	backend.ServeHTTP(w, r)
}
