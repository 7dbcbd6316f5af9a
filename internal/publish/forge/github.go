package forge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

// GitHubTokenAdvice says what posting to GitHub needs.
const GitHubTokenAdvice = `GITHUB_TOKEN must be a token with the permission "pull-requests: write"`

// GitHub is a pull request on github.com or GitHub Enterprise.
type GitHub struct {
	client
	repository string // its address
	number     int
}

// NewGitHub takes the repository as "owner/name".
func NewGitHub(options Options, repository string, number int) *GitHub {
	options.URL = strings.TrimRight(options.URL, "/")
	header := http.Header{"Accept": {"application/vnd.github+json"}, "Authorization": {"Bearer " + options.Token}}
	return &GitHub{
		client:     client{Options: options, service: "GitHub", header: header, advice: GitHubTokenAdvice, secrets: []string{options.Token}},
		repository: options.URL + "/repos/" + repository,
		number:     number,
	}
}

type gitHubUser struct {
	Login string `json:"login"`
	Type  string `json:"type"`
}

type gitHubBranch struct {
	Ref  string `json:"ref"`
	SHA  string `json:"sha"`
	Repo struct {
		FullName string `json:"full_name"`
	} `json:"repo"`
}

type gitHubPull struct {
	Number int          `json:"number"`
	Title  string       `json:"title"`
	URL    string       `json:"html_url"`
	User   gitHubUser   `json:"user"`
	Base   gitHubBranch `json:"base"`
	Head   gitHubBranch `json:"head"`
}

func (p gitHubPull) convert() PullRequest {
	return PullRequest{Number: p.Number, Title: p.Title, URL: p.URL, BaseBranch: p.Base.Ref, Base: p.Base.SHA, Head: p.Head.SHA}
}

type gitHubComment struct {
	ID        int64      `json:"id"`
	User      gitHubUser `json:"user"`
	Body      string     `json:"body"`
	Path      string     `json:"path"`
	Line      int        `json:"line"`
	InReplyTo int64      `json:"in_reply_to_id"`
}

func (g *GitHub) pull() string { return fmt.Sprintf("%s/pulls/%d", g.repository, g.number) }

func (g *GitHub) conversation() string {
	return fmt.Sprintf("%s/issues/%d/comments", g.repository, g.number)
}

func (g *GitHub) address(comment Comment) string {
	if comment.Path != "" {
		return fmt.Sprintf("%s/pulls/comments/%d", g.repository, comment.ID)
	}
	return fmt.Sprintf("%s/issues/comments/%d", g.repository, comment.ID)
}

// GitHubMaxBody is GitHub's limit in characters, which are never more than bytes.
const GitHubMaxBody = 65536

// MaxBody implements Host.
func (g *GitHub) MaxBody() int { return GitHubMaxBody }

// Self implements Host. The tokens of apps, a workflow's among them, may not
// ask the REST interface who they are.
func (g *GitHub) Self(ctx context.Context) (string, error) {
	user, _, err := get[gitHubUser](ctx, &g.client, g.URL+"/user")
	if !errors.Is(err, ErrDenied) {
		return user.Login, err
	}
	var answer struct {
		Data struct{ Viewer gitHubUser }
	}
	reply, err := g.send(ctx, http.MethodPost, strings.TrimSuffix(g.URL, "/v3")+"/graphql", []byte(`{"query": "{viewer {login}}"}`))
	if errors.Is(err, ErrUncertain) {
		// A guess could miss an app's comment, and so make a second one.
		return "", err
	}
	if err == nil && json.Unmarshal(reply.body, &answer) == nil && answer.Data.Viewer.Login != "" {
		return strings.TrimSuffix(answer.Data.Viewer.Login, "[bot]") + "[bot]", nil
	}
	return "github-actions[bot]", nil
}

// PullRequest implements Host.
func (g *GitHub) PullRequest(ctx context.Context) (PullRequest, error) {
	pull, _, err := get[gitHubPull](ctx, &g.client, g.pull())
	return pull.convert(), err
}

// FindOpen points g at the open pull request from a branch, given as
// "owner:branch", and reports whether there is one. One whose head is that
// commit is preferred, since a branch can be proposed to several bases.
func (g *GitHub) FindOpen(ctx context.Context, branch, head string) (bool, error) {
	pulls, _, err := get[[]gitHubPull](ctx, &g.client, g.repository+"/pulls?state=open&head="+url.QueryEscape(branch))
	for i, pull := range pulls {
		if i == 0 || pull.Head.SHA == head {
			g.number = pull.Number
		}
	}
	return len(pulls) > 0, err
}

// Comments implements Host.
func (g *GitHub) Comments(ctx context.Context) ([]Comment, error) {
	general, err := list[gitHubComment](ctx, &g.client, g.conversation())
	if err != nil {
		return nil, err
	}
	inline, err := list[gitHubComment](ctx, &g.client, g.pull()+"/comments")
	return convertGitHubComments(append(general, inline...)), err
}

// Reviews implements Host.
func (g *GitHub) Reviews(ctx context.Context) ([]Comment, error) {
	reviews, err := list[gitHubComment](ctx, &g.client, g.pull()+"/reviews")
	return convertGitHubComments(reviews), err
}

func convertGitHubComments(all []gitHubComment) []Comment {
	answered := map[int64]bool{}
	for _, c := range all {
		answered[c.InReplyTo] = true
	}
	comments := make([]Comment, len(all))
	for i, c := range all {
		comments[i] = Comment{ID: c.ID, Author: c.User.Login, Bot: c.User.Type == "Bot", Body: c.Body,
			Path: c.Path, Line: c.Line, Answered: c.Path != "" && answered[c.ID]}
	}
	return comments
}

// Create implements Host.
func (g *GitHub) Create(ctx context.Context, body string) error {
	return write(ctx, &g.client, http.MethodPost, g.conversation(), commentBody{body})
}

type gitHubInline struct {
	Commit string `json:"commit_id,omitempty"`
	Path   string `json:"path"`
	Line   int    `json:"line"`
	Side   string `json:"side"`
	Body   string `json:"body"`
}

// reviewBody opens the review that holds inline comments; GitHub wants one.
const reviewBody = "<!-- recount:review -->\nrecount commented on changed lines."

// CreateInline implements Host. One review makes one notification, but a single
// bad line fails it whole; then the comments go one by one.
func (g *GitHub) CreateInline(ctx context.Context, head string, comments []Inline) (int, error) {
	review := struct {
		Commit   string         `json:"commit_id"`
		Body     string         `json:"body"`
		Event    string         `json:"event"`
		Comments []gitHubInline `json:"comments"`
	}{Commit: head, Body: reviewBody, Event: "COMMENT"}
	for _, c := range comments {
		review.Comments = append(review.Comments, gitHubInline{Path: c.Path, Line: c.Line, Side: "RIGHT", Body: c.Body})
	}
	if err := write(ctx, &g.client, http.MethodPost, g.pull()+"/reviews", review); !errors.Is(err, ErrRejected) {
		return 0, err
	}
	return createEach(comments, func(c Inline) error {
		return write(ctx, &g.client, http.MethodPost, g.pull()+"/comments", gitHubInline{head, c.Path, c.Line, "RIGHT", c.Body})
	})
}

// Update implements Host.
func (g *GitHub) Update(ctx context.Context, comment Comment, body string) error {
	return write(ctx, &g.client, http.MethodPatch, g.address(comment), commentBody{body})
}

// Delete implements Host.
func (g *GitHub) Delete(ctx context.Context, comment Comment) error {
	_, err := g.send(ctx, http.MethodDelete, g.address(comment), nil)
	return unlessGone(err)
}

// SetResolved implements Host. GitHub leaves resolving to the people in the thread.
func (g *GitHub) SetResolved(context.Context, Comment, bool) error { return nil }
