package server

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"net/http"
	"net/url"

	"example.com/recount/internal/course"
	"example.com/recount/internal/course/action"
	"example.com/recount/internal/course/store"
)

// push is what we read of GitHub's and GitLab's push events.
type push struct {
	Repository struct {
		CloneURL string `json:"clone_url"`
		SSHURL   string `json:"ssh_url"`
	} `json:"repository"`
	Project struct {
		HTTPURL string `json:"git_http_url"`
		SSHURL  string `json:"git_ssh_url"`
	} `json:"project"`
}

type webhookResult struct {
	// Run is the run that will take the push in. Ignored says why there is none.
	Run     int    `json:"run,omitzero"`
	Ignored string `json:"ignored,omitzero"`
}

// webhook asks for a run when a team's repository is pushed to. The event only
// picks among the course's own addresses: nothing in it is ever fetched.
func (s *Server) webhook(req *request) error {
	body, event, err := verifiedEvent(req)
	if err != nil {
		return err
	}
	if event != "push" && event != "Push Hook" {
		return writeJSON(req, http.StatusOK, webhookResult{Ignored: "not a push"})
	}
	keys, err := pushedKeys(body)
	if err != nil {
		return err
	}
	teams, err := s.store.Teams(req.ctx, req.course.ID)
	if err != nil {
		return err
	}
	var pushed []string
	for _, team := range teams {
		for _, given := range team.Repos {
			if address, err := course.ParseAddress(given); err == nil && keys[address.Key()] {
				pushed = append(pushed, team.ID)
			}
		}
	}
	if len(pushed) == 0 {
		return writeJSON(req, http.StatusOK, webhookResult{Ignored: "no team of the course has this repository"})
	}
	run, err := s.runner.Request(req.ctx, req.course.ID, store.Pushed, pushed...)
	if err != nil {
		return err
	}
	return writeJSON(req, http.StatusAccepted, webhookResult{Run: run.Number})
}

// verifiedEvent returns the body and the kind of an event that proves knowledge
// of the course's secret: GitHub signs the body with it, and GitLab sends it.
func verifiedEvent(req *request) (body []byte, event string, err error) {
	header := req.r.Header
	secret := req.course.WebhookSecret
	if signature := header.Get("X-Hub-Signature-256"); signature != "" {
		if body, err = req.body(); err != nil {
			return nil, "", err
		}
		mac := hmac.New(sha256.New, []byte(secret))
		mac.Write(body)
		if secretsEqual(signature, "sha256="+hex.EncodeToString(mac.Sum(nil))) {
			return body, header.Get("X-GitHub-Event"), nil
		}
	} else if secretsEqual(header.Get("X-Gitlab-Token"), secret) {
		body, err = req.body()
		return body, header.Get("X-Gitlab-Event"), err
	}
	return nil, "", action.Errorf(http.StatusUnauthorized,
		"the signature is missing or wrong; copy the secret from the course's settings")
}

// pushedKeys returns the keys of the addresses of the repository in a push event.
func pushedKeys(body []byte) (map[string]bool, error) {
	// GitHub's default is a form with the JSON in one field.
	if bytes.HasPrefix(body, []byte("payload=")) {
		fields, _ := url.ParseQuery(string(body))
		body = []byte(fields.Get("payload"))
	}
	var event push
	// Commit messages in the event may be in any encoding.
	err := json.Unmarshal(body, &event, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	if err != nil {
		return nil, action.BadRequest("the event is not a push in JSON: %v", err)
	}
	keys := map[string]bool{}
	addresses := []string{event.Repository.CloneURL, event.Repository.SSHURL, event.Project.HTTPURL, event.Project.SSHURL}
	for _, given := range addresses {
		if address, err := course.ParseAddress(given); err == nil {
			keys[address.Key()] = true
		}
	}
	return keys, nil
}
