package forgetest

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"unicode/utf8"
)

const gitLabMaxBody = 1_000_000

// ProjectID is the project's number on GitLab.
const ProjectID = "42"

type gitLabPost struct {
	Body     string
	Resolved bool
	Position struct {
		Type    string `json:"position_type"`
		Base    string `json:"base_sha"`
		Start   string `json:"start_sha"`
		Head    string `json:"head_sha"`
		OldPath string `json:"old_path"`
		NewPath string `json:"new_path"`
		NewLine int    `json:"new_line"`
	}
}

func (s *Server) routeGitLab() {
	s.routes.HandleFunc("GET /api/v4/user", func(w http.ResponseWriter, _ *http.Request) {
		answer(w, http.StatusOK, object{"username": s.Self})
	})
	for route, handler := range map[string]http.HandlerFunc{
		"GET ":                                    s.gitLabRequest,
		"GET /discussions":                        s.gitLabDiscussions,
		"POST /notes":                             s.gitLabCreate(false),
		"POST /discussions":                       s.gitLabCreate(true),
		"PUT /notes/{id}":                         s.gitLabEdit,
		"PUT /discussions/{thread}/notes/{id}":    s.gitLabEdit,
		"PUT /discussions/{id}":                   s.gitLabResolve,
		"DELETE /notes/{id}":                      s.remove,
		"DELETE /discussions/{thread}/notes/{id}": s.remove,
	} {
		method, path, _ := strings.Cut(route, " ")
		s.routes.HandleFunc(fmt.Sprintf("%s /api/v4/projects/{project}/merge_requests/%d%s", method, Number, path),
			func(w http.ResponseWriter, r *http.Request) {
				if project := r.PathValue("project"); project != ProjectID && project != Project {
					refuse(w, http.StatusNotFound, "404 Project Not Found")
					return
				}
				handler(w, r)
			})
	}
}

func (s *Server) gitLabRequest(w http.ResponseWriter, _ *http.Request) {
	answer(w, http.StatusOK, object{"iid": Number, "title": s.Title, "target_branch": "main", "sha": s.Head,
		"labels":    s.labels(),
		"web_url":   fmt.Sprintf("%s/%s/-/merge_requests/%d", s.URL, Project, Number),
		"diff_refs": object{"base_sha": s.Base, "start_sha": s.Base, "head_sha": s.Head}})
}

func (s *Server) gitLabDiscussions(w http.ResponseWriter, r *http.Request) {
	threads := []object{{"id": "system", "notes": []object{{"id": 0, "system": true, "body": "added 1 commit"}}}}
	byFirstNote := map[int64]object{}
	for _, c := range s.Comments {
		note := object{"id": c.ID, "author": object{"username": c.Author}, "body": strings.TrimSpace(c.Body)}
		if c.Path != "" {
			note["position"] = object{"new_path": c.Path, "new_line": c.Line}
		}
		if thread := byFirstNote[c.ReplyTo]; thread != nil {
			thread["notes"] = append(thread["notes"].([]object), note)
			continue
		}
		byFirstNote[c.ID] = object{"id": strconv.FormatInt(c.ID, 10), "notes": []object{note}}
		threads = append(threads, byFirstNote[c.ID])
	}
	threads, next := page(r, threads, 20)
	if next > 0 {
		w.Header().Set("X-Next-Page", strconv.Itoa(next))
	}
	answer(w, http.StatusOK, threads)
}

// gitLabAccepts checks a note's size, and runs its quick actions.
func (s *Server) gitLabAccepts(w http.ResponseWriter, body string) bool {
	if body == "" || utf8.RuneCountInString(body) > gitLabMaxBody {
		refuse(w, http.StatusBadRequest, "400 Bad request - Note is blank or too long")
		return false
	}
	for line := range strings.Lines(body) {
		if strings.HasPrefix(line, "/") {
			s.QuickActions = append(s.QuickActions, line)
		}
	}
	return true
}

func (s *Server) gitLabCreate(inline bool) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		post := decode[gitLabPost](r)
		at := post.Position
		hasRefs := at.Base == s.Base && at.Start == s.Base && at.Head == s.Head
		isValid := at.Type == "text" && hasRefs && at.OldPath != "" && s.commentable(at.NewPath, at.NewLine)
		if inline && !isValid {
			refuse(w, http.StatusBadRequest, "400 Bad request - line_code must be a valid line code")
			return
		}
		if !s.gitLabAccepts(w, post.Body) {
			return
		}
		id := s.Add(Comment{Author: s.Self, Body: post.Body, Path: at.NewPath, Line: at.NewLine})
		if inline {
			answer(w, http.StatusCreated, object{"id": strconv.FormatInt(id, 10)}) // a discussion's id is text
		} else {
			answer(w, http.StatusCreated, object{"id": id})
		}
	}
}

func (s *Server) gitLabEdit(w http.ResponseWriter, r *http.Request) {
	i := s.find(r)
	if i < 0 {
		refuse(w, http.StatusNotFound, "404 Not found")
		return
	}
	post := decode[gitLabPost](r)
	if s.gitLabAccepts(w, post.Body) {
		s.Comments[i].Body = post.Body
		answer(w, http.StatusOK, object{})
	}
}

func (s *Server) gitLabResolve(w http.ResponseWriter, r *http.Request) {
	if i := s.find(r); i < 0 {
		refuse(w, http.StatusNotFound, "404 Not found")
	} else {
		s.Comments[i].Resolved = decode[gitLabPost](r).Resolved
		answer(w, http.StatusOK, object{})
	}
}
