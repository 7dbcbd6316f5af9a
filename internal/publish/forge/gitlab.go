package forge

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

// GitLabTokenAdvice says what posting to GitLab needs.
const GitLabTokenAdvice = `GITLAB_TOKEN must be an access token with the scope "api" and at least the role Reporter (CI_JOB_TOKEN cannot post)`

// GitLab is a merge request on gitlab.com or a self-hosted GitLab.
type GitLab struct {
	client
	request string // its address
}

// NewGitLab takes the project as its number or as "group/name".
func NewGitLab(options Options, project string, number int) *GitLab {
	options.URL = strings.TrimRight(options.URL, "/")
	return &GitLab{
		client: client{Options: options, service: "GitLab", header: http.Header{"Private-Token": {options.Token}},
			advice: GitLabTokenAdvice, secrets: []string{options.Token}},
		request: fmt.Sprintf("%s/projects/%s/merge_requests/%d", options.URL, url.PathEscape(project), number),
	}
}

// NewGitLabForJob takes a pipeline's CI_JOB_TOKEN, or no token at all. Either
// can only read the merge request.
func NewGitLabForJob(options Options, project string, number int) *GitLab {
	g := NewGitLab(options, project, number)
	g.header = http.Header{}
	if options.Token != "" {
		g.header.Set("Job-Token", options.Token)
	}
	return g
}

type gitLabUser struct {
	Username string `json:"username"`
}

// isBot goes by the names that GitLab gives to access tokens.
func (u gitLabUser) isBot() bool {
	return strings.Contains(u.Username, "_bot") && (strings.HasPrefix(u.Username, "project_") || strings.HasPrefix(u.Username, "group_"))
}

type gitLabRefs struct {
	Base  string `json:"base_sha"`
	Start string `json:"start_sha"`
	Head  string `json:"head_sha"`
}

type gitLabRequest struct {
	Number int        `json:"iid"`
	Title  string     `json:"title"`
	URL    string     `json:"web_url"`
	Target string     `json:"target_branch"`
	Head   string     `json:"sha"`
	Refs   gitLabRefs `json:"diff_refs"`
}

type gitLabPosition struct {
	gitLabRefs
	Type    string `json:"position_type"`
	OldPath string `json:"old_path"`
	NewPath string `json:"new_path"`
	NewLine int    `json:"new_line"`
}

type gitLabDiscussion struct {
	ID    string `json:"id"`
	Notes []struct {
		ID       int64          `json:"id"`
		Body     string         `json:"body"`
		Author   gitLabUser     `json:"author"`
		System   bool           `json:"system"`
		Internal bool           `json:"internal"`
		Position gitLabPosition `json:"position"`
	} `json:"notes"`
}

// GitLabMaxBody is GitLab's limit in characters.
const GitLabMaxBody = 1_000_000

// MaxBody implements Host.
func (g *GitLab) MaxBody() int { return GitLabMaxBody }

// Self implements Host.
func (g *GitLab) Self(ctx context.Context) (string, error) {
	user, _, err := get[gitLabUser](ctx, &g.client, g.URL+"/user")
	return user.Username, err
}

// PullRequest implements Host.
func (g *GitLab) PullRequest(ctx context.Context) (PullRequest, error) {
	r, _, err := get[gitLabRequest](ctx, &g.client, g.request)
	return PullRequest{Number: r.Number, Title: r.Title, URL: r.URL, BaseBranch: r.Target,
		Base: cmp.Or(r.Refs.Start, r.Refs.Base), Head: cmp.Or(r.Head, r.Refs.Head)}, err
}

// Comments implements Host. It leaves out internal notes, which must not reach
// a comment that everybody can read.
func (g *GitLab) Comments(ctx context.Context) ([]Comment, error) {
	discussions, err := list[gitLabDiscussion](ctx, &g.client, g.request+"/discussions")
	var comments []Comment
	for _, discussion := range discussions {
		first := len(comments)
		for _, note := range discussion.Notes {
			if note.System {
				continue
			}
			if len(comments) > first {
				comments[first].Answered = true
			}
			if !note.Internal {
				comments = append(comments, Comment{ID: note.ID, Author: note.Author.Username, Bot: note.Author.isBot(), Body: note.Body,
					Path: note.Position.NewPath, Line: note.Position.NewLine, thread: discussion.ID})
			}
		}
	}
	return comments, err
}

// Reviews implements Host. On GitLab a review is made of ordinary comments.
func (g *GitLab) Reviews(context.Context) ([]Comment, error) { return nil, nil }

// Create implements Host.
func (g *GitLab) Create(ctx context.Context, body string) error {
	return write(ctx, &g.client, http.MethodPost, g.request+"/notes", commentBody{body})
}

// CreateInline implements Host.
func (g *GitLab) CreateInline(ctx context.Context, head string, comments []Inline) (int, error) {
	request, _, err := get[gitLabRequest](ctx, &g.client, g.request)
	if err != nil {
		return 0, err
	}
	if request.Refs.Head != head {
		return len(comments), nil
	}
	return createEach(comments, func(c Inline) error {
		return write(ctx, &g.client, http.MethodPost, g.request+"/discussions", struct {
			Body     string         `json:"body"`
			Position gitLabPosition `json:"position"`
		}{c.Body, gitLabPosition{request.Refs, "text", cmp.Or(c.OldPath, c.Path), c.Path, c.Line}})
	})
}

func (g *GitLab) thread(comment Comment) string {
	return g.request + "/discussions/" + url.PathEscape(comment.thread)
}

func (g *GitLab) address(comment Comment) string {
	if comment.Path != "" {
		return fmt.Sprintf("%s/notes/%d", g.thread(comment), comment.ID)
	}
	return fmt.Sprintf("%s/notes/%d", g.request, comment.ID)
}

// Update implements Host.
func (g *GitLab) Update(ctx context.Context, comment Comment, body string) error {
	return write(ctx, &g.client, http.MethodPut, g.address(comment), commentBody{body})
}

// Delete implements Host.
func (g *GitLab) Delete(ctx context.Context, comment Comment) error {
	_, err := g.send(ctx, http.MethodDelete, g.address(comment), nil)
	return unlessGone(err)
}

// SetResolved implements Host.
func (g *GitLab) SetResolved(ctx context.Context, comment Comment, resolved bool) error {
	return write(ctx, &g.client, http.MethodPut, g.thread(comment), struct {
		Resolved bool `json:"resolved"`
	}{resolved})
}
