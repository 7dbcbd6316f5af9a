package forgetest

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Event is a push to the pull request, or a change of its labels.
type Event struct {
	// Kind is "label", "unlabel", "force-push", or anything else for an ordinary push.
	Kind string
	// User is named for a GitHub role, such as "maintain".
	User string
	// Value is the label, or the new head.
	Value string
}

func (e Event) isPush() bool { return e.Kind != "label" && e.Kind != "unlabel" }

// gitLabLevels stand for GitHub's roles. A user's id is the level.
var gitLabLevels = map[string]int{"triage": 20, "write": 30, "maintain": 40, "admin": 50}

// eventTime puts events a minute apart.
func eventTime(index int) string {
	return time.Date(2026, 3, 2, 9, index, 0, 0, time.UTC).Format(time.RFC3339)
}

func (s *Server) routeHistory() {
	const repo = "GET /api/v3/repos/" + Project
	const project = "GET /api/v4/projects/{project}"
	request := fmt.Sprintf("%s/merge_requests/%d", project, Number)
	s.routes.HandleFunc(fmt.Sprintf("%s/issues/%d/events", repo, Number), s.gitHubEvents)
	s.routes.HandleFunc(repo+"/actions/runs", s.gitHubRuns)
	s.routes.HandleFunc(repo+"/collaborators/{user}/permission", gitHubPermission)
	s.routes.HandleFunc(request+"/resource_label_events", s.gitLabLabelEvents)
	s.routes.HandleFunc(request+"/versions", s.gitLabVersions)
	s.routes.HandleFunc(project+"/members/all/{id}", func(w http.ResponseWriter, r *http.Request) {
		level, _ := strconv.Atoi(r.PathValue("id"))
		answer(w, http.StatusOK, object{"access_level": level})
	})
}

func (s *Server) labels() []string {
	labels := []string{}
	for _, event := range s.History {
		labels = slices.DeleteFunc(labels, func(label string) bool { return label == event.Value })
		if event.Kind == "label" {
			labels = append(labels, event.Value)
		}
	}
	return labels
}

func (s *Server) gitHubLabels() []object {
	var labels []object
	for _, name := range s.labels() {
		labels = append(labels, object{"name": name})
	}
	return labels
}

func (s *Server) gitHubEvents(w http.ResponseWriter, _ *http.Request) {
	names := map[string]string{"label": "labeled", "unlabel": "unlabeled", "force-push": "head_ref_force_pushed"}
	var events []object
	for i, event := range s.History {
		actor := object{"login": event.User, "type": "User"}
		if strings.HasSuffix(event.User, "[bot]") {
			actor["type"] = "Bot"
		}
		if name := names[event.Kind]; name != "" {
			label := object{"name": event.Value}
			events = append(events, object{"event": name, "actor": actor, "label": label, "created_at": eventTime(i)})
		}
	}
	answer(w, http.StatusOK, events)
}

func (s *Server) gitHubRuns(w http.ResponseWriter, r *http.Request) {
	var runs []object
	for i, event := range s.History {
		if event.isPush() && event.Value == r.FormValue("head_sha") {
			runs = append(runs, object{
				"head_sha": event.Value, "head_branch": "cart", "head_repository": object{"full_name": Project},
				"created_at": eventTime(i),
			})
		}
	}
	answer(w, http.StatusOK, object{"workflow_runs": runs})
}

func gitHubPermission(w http.ResponseWriter, r *http.Request) {
	permissions := map[string]string{"triage": "read", "write": "write", "maintain": "write", "admin": "admin"}
	role := r.PathValue("user")
	answer(w, http.StatusOK, object{"permission": permissions[role], "role_name": role})
}

func (s *Server) gitLabLabelEvents(w http.ResponseWriter, _ *http.Request) {
	actions := map[string]string{"label": "add", "unlabel": "remove"}
	var events []object
	for i, event := range s.History {
		if !event.isPush() {
			events = append(events, object{
				"id": i + 1, "action": actions[event.Kind], "label": object{"name": event.Value},
				"user": object{"id": gitLabLevels[event.User], "username": event.User}, "created_at": eventTime(i),
			})
		}
	}
	answer(w, http.StatusOK, events)
}

func (s *Server) gitLabVersions(w http.ResponseWriter, _ *http.Request) {
	var versions []object
	for i, event := range slices.Backward(s.History) {
		if event.isPush() {
			versions = append(versions, object{"id": i + 1, "head_commit_sha": event.Value, "created_at": eventTime(i)})
		}
	}
	answer(w, http.StatusOK, versions)
}
