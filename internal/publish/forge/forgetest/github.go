package forgetest

import (
	"fmt"
	"net/http"
	"strings"
	"unicode/utf8"
)

const gitHubMaxBody = 65536

// ForkBranch is the branch that the pull request comes from.
const ForkBranch = "fork:cart"

type gitHubPost struct {
	Commit           string `json:"commit_id"`
	Body, Path, Side string
	Line             int
	Event            string
	Comments         []gitHubPost
}

func (s *Server) routeGitHub() {
	const repo = "/api/v3/repos/" + Project
	pull := fmt.Sprintf("%s/pulls/%d", repo, Number)
	issue := fmt.Sprintf("%s/issues/%d", repo, Number)
	for pattern, handler := range map[string]http.HandlerFunc{
		"GET /api/v3/user":                         s.gitHubUser,
		"POST /api/graphql":                        s.gitHubViewer,
		"GET " + repo + "/pulls":                   s.gitHubOpenPulls,
		"GET " + pull:                              s.gitHubGetPull,
		"GET " + issue + "/comments":               s.gitHubList(func(c Comment) bool { return c.Path == "" && !c.Review }),
		"GET " + pull + "/comments":                s.gitHubList(func(c Comment) bool { return c.Path != "" }),
		"GET " + pull + "/reviews":                 s.gitHubList(func(c Comment) bool { return c.Review }),
		"POST " + issue + "/comments":              s.gitHubCreate(false),
		"POST " + pull + "/comments":               s.gitHubCreate(true),
		"POST " + pull + "/reviews":                s.gitHubReview,
		"PATCH " + repo + "/issues/comments/{id}":  s.gitHubEdit(false),
		"PATCH " + repo + "/pulls/comments/{id}":   s.gitHubEdit(true),
		"DELETE " + repo + "/issues/comments/{id}": s.remove,
		"DELETE " + repo + "/pulls/comments/{id}":  s.remove,
	} {
		s.routes.HandleFunc(pattern, handler)
	}
}

func (s *Server) gitHubUser(w http.ResponseWriter, _ *http.Request) {
	if strings.HasSuffix(s.Self, "[bot]") {
		refuse(w, http.StatusForbidden, "Resource not accessible by integration")
		return
	}
	answer(w, http.StatusOK, object{"login": s.Self})
}

func (s *Server) gitHubViewer(w http.ResponseWriter, _ *http.Request) {
	answer(w, http.StatusOK, object{"data": object{"viewer": object{"login": s.Self}}})
}

func (s *Server) gitHubPull() object {
	return object{
		"number":     Number,
		"title":      s.Title,
		"labels":     s.gitHubLabels(),
		"created_at": eventTime(0),
		"html_url":   fmt.Sprintf("%s/%s/pull/%d", s.URL, Project, Number),
		"base":       object{"ref": "main", "sha": s.Base, "repo": object{"full_name": Project}},
		"head":       object{"ref": "cart", "sha": s.Head, "repo": object{"full_name": Project}},
	}
}

func (s *Server) gitHubGetPull(w http.ResponseWriter, _ *http.Request) {
	answer(w, http.StatusOK, s.gitHubPull())
}

func (s *Server) gitHubOpenPulls(w http.ResponseWriter, r *http.Request) {
	pulls := []object{}
	if r.FormValue("head") == ForkBranch {
		pulls = append(pulls, s.gitHubPull())
	}
	answer(w, http.StatusOK, pulls)
}

func (s *Server) gitHubList(wanted func(Comment) bool) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var items []object
		for _, c := range s.Comments {
			if !wanted(c) {
				continue
			}
			user := object{"login": c.Author, "type": "User"}
			if strings.HasSuffix(c.Author, "[bot]") {
				user["type"] = "Bot"
			}
			item := object{"id": c.ID, "user": user, "body": c.Body}
			if c.Path != "" {
				item["path"] = c.Path
				item["line"] = c.Line
			}
			if c.ReplyTo != 0 {
				item["in_reply_to_id"] = c.ReplyTo
			}
			items = append(items, item)
		}
		items, next := page(r, items, 30)
		if next > 0 {
			w.Header().Set("Link", fmt.Sprintf(`<%s%s?page=%d>; rel="next"`, s.URL, r.URL.Path, next))
		}
		answer(w, http.StatusOK, items)
	}
}

// gitHubValidationError says why GitHub would answer 422, or returns "".
func (s *Server) gitHubValidationError(post gitHubPost, inline bool) string {
	switch {
	case post.Body == "":
		return "Body can't be blank"
	case utf8.RuneCountInString(post.Body) > gitHubMaxBody:
		return "Body is too long (maximum is 65536 characters)"
	case inline && (post.Commit != s.Head || post.Side != "RIGHT" || !s.commentable(post.Path, post.Line)):
		return "Line could not be resolved"
	}
	return ""
}

func (s *Server) gitHubCreate(inline bool) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		post := decode[gitHubPost](r)
		if problem := s.gitHubValidationError(post, inline); problem != "" {
			refuse(w, http.StatusUnprocessableEntity, problem)
			return
		}
		id := s.Add(Comment{Author: s.Self, Body: post.Body, Path: post.Path, Line: post.Line})
		answer(w, http.StatusCreated, object{"id": id})
	}
}

func (s *Server) gitHubReview(w http.ResponseWriter, r *http.Request) {
	review := decode[gitHubPost](r)
	for _, post := range review.Comments {
		post.Commit = review.Commit
		if problem := s.gitHubValidationError(review, false) + s.gitHubValidationError(post, true); problem != "" {
			refuse(w, http.StatusUnprocessableEntity, problem)
			return
		}
	}
	if review.Event == "COMMENT" { // or else it stays pending, and nobody sees it
		s.Add(Comment{Author: s.Self, Body: review.Body, Review: true})
		for _, post := range review.Comments {
			s.Add(Comment{Author: s.Self, Body: post.Body, Path: post.Path, Line: post.Line})
		}
	}
	answer(w, http.StatusOK, object{})
}

func (s *Server) gitHubEdit(inline bool) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		i := s.find(r)
		if i < 0 || (s.Comments[i].Path != "") != inline {
			refuse(w, http.StatusNotFound, "Not Found")
			return
		}
		post := decode[gitHubPost](r)
		if problem := s.gitHubValidationError(post, false); problem != "" {
			refuse(w, http.StatusUnprocessableEntity, problem)
			return
		}
		s.Comments[i].Body = post.Body
		answer(w, http.StatusOK, object{})
	}
}
