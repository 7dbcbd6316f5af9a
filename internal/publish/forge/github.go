package forge

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/google/go-github/v93/github"

	"example.com/recount/internal/publish/cifiles"
	"example.com/recount/internal/userfile"
)

const gitHubTokenAdvice = `GITHUB_TOKEN must be a token with the permission "pull-requests: write"`

// GitHub is github.com or GitHub Enterprise.
var GitHub = &Forge{
	Name:            "github",
	PublicHost:      "github.com",
	PublicAPI:       "https://api.github.com",
	APIPath:         "/api/v3",
	APIVariable:     "GITHUB_API_URL",
	ProjectVariable: "GITHUB_REPOSITORY",
	TokenVariables:  []string{"GITHUB_TOKEN", "GH_TOKEN"},
	TokenAdvice:     gitHubTokenAdvice,
	Connect:         connectGitHub,
	JobVariables:    []string{GitHubEventVariable},
	ReadJob:         readGitHubJob,
	UsesActions:     true,
	HeadRefFormat:   "pull/%d/head",
	MaxBody:         65536, // GitHub counts characters, which are never more than bytes
	CIFiles:         gitHubFiles,

	CommentsArePublic: true,
}

// GitHubEventVariable names the file that describes the event which started a job.
const GitHubEventVariable = "GITHUB_EVENT_PATH"

const maxGitHubEventBytes = 32 << 20

// gitHubEvent holds what recount reads of every kind of event. It does not use the
// library's types, so that an odd value in some other field cannot fail a job.
type gitHubEvent struct {
	Pull struct {
		Number int    `json:"number"`
		Title  string `json:"title"`
		Body   string `json:"body"`
		Labels []struct{ Name string }
		URL    string `json:"html_url"`
		User   struct{ Login string }
		Base   gitHubEventBranch
		Head   gitHubEventBranch
	} `json:"pull_request"`
	Issue struct {
		Number int       `json:"number"`
		Pull   *struct{} `json:"pull_request"`
	} `json:"issue"`
	Run struct {
		Event      string                                 `json:"event"`
		Head       string                                 `json:"head_sha"`
		Branch     string                                 `json:"head_branch"`
		Repository struct{ Owner struct{ Login string } } `json:"head_repository"`
	} `json:"workflow_run"`
	MergeGroup *struct {
		Base    string `json:"base_sha"`
		BaseRef string `json:"base_ref"`
		Head    string `json:"head_sha"`
		HeadRef string `json:"head_ref"`
	} `json:"merge_group"`
	// A push has these.
	Ref        string `json:"ref"`
	After      string `json:"after"`
	Repository struct {
		DefaultBranch string `json:"default_branch"`
	} `json:"repository"`
}

type gitHubEventBranch struct {
	Ref  string `json:"ref"`
	SHA  string `json:"sha"`
	Repo struct {
		FullName string `json:"full_name"`
	} `json:"repo"`
}

func readGitHubJob(getenv func(name string) string, _ int) (Job, error) {
	path := getenv(GitHubEventVariable)
	if path == "" {
		return Job{}, nil
	}
	data, err := userfile.Read(GitHubEventVariable, path, maxGitHubEventBytes)
	if err != nil {
		return Job{}, err
	}
	var event gitHubEvent
	if err := json.Unmarshal(data, &event, tolerantJSON); err != nil {
		return Job{}, userfile.Error(GitHubEventVariable, path, fmt.Errorf("not a GitHub event: %w", err))
	}
	return event.job(), nil
}

func (e gitHubEvent) job() Job {
	pushedBranch, isBranch := strings.CutPrefix(e.Ref, "refs/heads/")
	switch {
	case e.MergeGroup != nil:
		change := PullRequest{
			BaseBranch: strings.TrimPrefix(e.MergeGroup.BaseRef, "refs/heads/"),
			Base:       e.MergeGroup.Base,
			Head:       e.MergeGroup.Head,
		}
		return Job{PullRequest: change, NoPullRequest: true, QueuedNumber: queuedNumber(e.MergeGroup.HeadRef)}
	case e.Issue.Pull != nil:
		return Job{PullRequest: PullRequest{Number: e.Issue.Number}}
	case e.Run.Head != "":
		return Job{
			PullRequest:     PullRequest{Head: e.Run.Head},
			Branch:          e.Run.Repository.Owner.Login + ":" + e.Run.Branch,
			AfterOtherEvent: e.Run.Event != "" && !strings.HasPrefix(e.Run.Event, "pull_request"),
		}
	case isBranch && e.After != "":
		return branchJob(pushedBranch, e.Repository.DefaultBranch, e.After)
	}
	fromFork := e.Pull.Head.Repo.FullName != e.Pull.Base.Repo.FullName
	fromDependabot := e.Pull.User.Login == "dependabot[bot]"
	pull := PullRequest{
		Number:      e.Pull.Number,
		Title:       e.Pull.Title,
		Description: e.Pull.Body,
		URL:         e.Pull.URL,
		BaseBranch:  e.Pull.Base.Ref,
		Base:        e.Pull.Base.SHA,
		Head:        e.Pull.Head.SHA,
	}
	for _, label := range e.Pull.Labels {
		pull.Labels = append(pull.Labels, label.Name)
	}
	return Job{PullRequest: pull, Restricted: fromFork || fromDependabot}
}

type gitHubClient struct {
	api         *github.Client
	transport   *transport
	owner, repo string
	number      int
}

func connectGitHub(options Options, project string, number int) (Client, error) {
	options.URL = strings.TrimRight(options.URL, "/")
	g := &gitHubClient{transport: newTransport("GitHub", gitHubTokenAdvice, options), number: number}
	g.owner, g.repo, _ = strings.Cut(project, "/")
	settings := []github.ClientOptionsFunc{
		github.WithURLs(new(options.URL+"/"), nil),
		github.WithTransport(g.transport),
		github.WithDisableRateLimitCheck(),
	}
	if options.Token != "" {
		settings = append(settings, github.WithAuthToken(options.Token))
	}
	var err error
	g.api, err = github.NewClient(settings...)
	return g, err
}

// Self falls back on GraphQL, because the REST API does not tell an app's token,
// such as a workflow's, who it is.
func (g *gitHubClient) Self(ctx context.Context) (string, error) {
	user, _, err := g.api.Users.Get(ctx, "")
	if !errors.Is(err, ErrDenied) {
		return user.GetLogin(), g.transport.readError(err)
	}
	address := strings.TrimSuffix(g.transport.apiURL, "/v3") + "/graphql"
	request, err := g.api.NewRequest(ctx, http.MethodPost, address, map[string]string{"query": "{viewer {login}}"})
	if err != nil {
		return "", err
	}
	var answer struct {
		Data struct{ Viewer struct{ Login string } }
	}
	_, err = g.api.Do(request, &answer)
	switch {
	case errors.Is(err, ErrUncertain):
		// A wrong guess would miss an app's comment, and so make a second one.
		return "", withoutURL(err)
	case err != nil || answer.Data.Viewer.Login == "":
		return "github-actions[bot]", nil
	}
	return strings.TrimSuffix(answer.Data.Viewer.Login, "[bot]") + "[bot]", nil
}

func (g *gitHubClient) PullRequest(ctx context.Context) (PullRequest, error) {
	pull, _, err := g.api.PullRequests.Get(ctx, g.owner, g.repo, g.number)
	var labels []string
	if pull != nil {
		for _, label := range pull.Labels {
			labels = append(labels, label.GetName())
		}
	}
	return PullRequest{
		Number:      pull.GetNumber(),
		Title:       pull.GetTitle(),
		Description: pull.GetBody(),
		Labels:      labels,
		URL:         pull.GetHTMLURL(),
		BaseBranch:  pull.GetBase().GetRef(),
		Base:        pull.GetBase().GetSHA(),
		Head:        pull.GetHead().GetSHA(),
	}, g.transport.readError(err)
}

func (g *gitHubClient) FindOpen(ctx context.Context, branch, head string) (bool, error) {
	filter := &github.PullRequestListOptions{State: "open", Head: branch}
	pulls, _, err := g.api.PullRequests.List(ctx, g.owner, g.repo, filter)
	for i, pull := range pulls {
		if i == 0 || pull.GetHead().GetSHA() == head {
			g.number = pull.GetNumber()
		}
	}
	return len(pulls) > 0, g.transport.readError(err)
}

func (g *gitHubClient) Comments(ctx context.Context) ([]Comment, error) {
	general, err := gitHubPages(g, func(page github.ListOptions) ([]*github.IssueComment, *github.Response, error) {
		options := &github.IssueListCommentsOptions{ListOptions: page}
		return g.api.Issues.ListComments(ctx, g.owner, g.repo, g.number, options)
	})
	if err != nil {
		return nil, err
	}
	var comments []Comment
	for _, c := range general {
		comments = append(comments, newGitHubComment(c.GetID(), c.GetUser(), c.GetBody()))
	}
	inline, err := g.inlineComments(ctx)
	return append(comments, inline...), err
}

func (g *gitHubClient) inlineComments(ctx context.Context) ([]Comment, error) {
	all, err := gitHubPages(g, func(page github.ListOptions) ([]*github.PullRequestComment, *github.Response, error) {
		options := &github.PullRequestListCommentsOptions{ListOptions: page}
		return g.api.PullRequests.ListComments(ctx, g.owner, g.repo, g.number, options)
	})
	hasReplies := map[int64]bool{}
	for _, c := range all {
		hasReplies[c.GetInReplyTo()] = true
	}
	var comments []Comment
	for _, c := range all {
		comment := newGitHubComment(c.GetID(), c.GetUser(), c.GetBody())
		comment.Path = c.GetPath()
		comment.Line = c.GetLine()
		comment.HasReplies = hasReplies[c.GetID()]
		comments = append(comments, comment)
	}
	return comments, err
}

func (g *gitHubClient) Reviews(ctx context.Context) ([]Comment, error) {
	all, err := gitHubPages(g, func(page github.ListOptions) ([]*github.PullRequestReview, *github.Response, error) {
		return g.api.PullRequests.ListReviews(ctx, g.owner, g.repo, g.number, &page)
	})
	var comments []Comment
	for _, review := range all {
		comments = append(comments, newGitHubComment(review.GetID(), review.GetUser(), review.GetBody()))
	}
	return comments, err
}

func gitHubPages[T any](g *gitHubClient, list func(github.ListOptions) ([]T, *github.Response, error)) ([]T, error) {
	return readPages(g.transport, func(page int) ([]T, bool, error) {
		items, response, err := list(github.ListOptions{Page: page, PerPage: pageSize})
		return items, err == nil && response.NextPage != 0, err
	})
}

func newGitHubComment(id int64, author *github.User, body string) Comment {
	return Comment{ID: id, Author: author.GetLogin(), Bot: author.GetType() == "Bot", Body: body}
}

func (g *gitHubClient) Create(ctx context.Context, body string) error {
	comment := github.IssueCommentRequest{Body: body}
	return writeError(g.api.Issues.CreateComment(ctx, g.owner, g.repo, g.number, comment))
}

// gitHubReviewBody opens the review that holds inline comments. GitHub requires one.
const gitHubReviewBody = "<!-- recount:review -->\nrecount commented on changed lines."

// CreateInline sends one review, which makes one notification. A single bad line
// fails the whole review, and then the comments are sent one by one.
func (g *gitHubClient) CreateInline(ctx context.Context, head string, comments []Inline) (int, error) {
	side := new("RIGHT")
	review := &github.PullRequestReviewRequest{CommitID: &head, Body: new(gitHubReviewBody), Event: new("COMMENT")}
	for _, c := range comments {
		draft := &github.DraftReviewComment{Path: &c.Path, Line: &c.Line, Side: side, Body: &c.Body}
		review.Comments = append(review.Comments, draft)
	}
	err := writeError(g.api.PullRequests.CreateReview(ctx, g.owner, g.repo, g.number, review))
	if !errors.Is(err, ErrRejected) {
		return 0, err
	}
	return createEach(comments, func(c Inline) error {
		comment := github.CreatePullRequestCommentRequest{
			CommitID: head, Path: c.Path, Line: &c.Line, Side: side, Body: c.Body,
		}
		return writeError(g.api.PullRequests.CreateComment(ctx, g.owner, g.repo, g.number, comment))
	})
}

func (g *gitHubClient) Update(ctx context.Context, comment Comment, body string) error {
	if comment.Path != "" {
		update := github.UpdatePullRequestCommentRequest{Body: body}
		return writeError(g.api.PullRequests.UpdateComment(ctx, g.owner, g.repo, comment.ID, update))
	}
	update := github.IssueCommentRequest{Body: body}
	return writeError(g.api.Issues.UpdateComment(ctx, g.owner, g.repo, comment.ID, update))
}

func (g *gitHubClient) Delete(ctx context.Context, comment Comment) error {
	if comment.Path != "" {
		return deleteError(g.api.PullRequests.DeleteComment(ctx, g.owner, g.repo, comment.ID))
	}
	return deleteError(g.api.Issues.DeleteComment(ctx, g.owner, g.repo, comment.ID))
}

// SetResolved does nothing: GitHub's REST API cannot resolve a thread.
func (g *gitHubClient) SetResolved(context.Context, Comment, bool) error { return nil }

//go:embed github.yml
var gitHubWorkflow string

func gitHubFiles(source cifiles.Source, _ fs.FS) ([]cifiles.File, []string, error) {
	host := source.Remote.Hostname()
	project := source.Remote.Project()
	if !slices.Contains([]string{"github.com", "www.github.com", "ssh.github.com"}, host) {
		return nil, nil, fmt.Errorf("--ci-source is on %s, but a workflow can name an action only on github.com, "+
			"where %s may be somebody else's; push a copy of recount to github.com, and name that", host, project)
	}
	if !IsProject(project) || strings.Count(project, "/") != 1 {
		return nil, nil, fmt.Errorf("--ci-source must name a repository, as in %s#v1.0.0", cifiles.PlaceholderSource)
	}
	workflow := strings.Replace(gitHubWorkflow, "OWNER/recount@main", project+"@"+source.Ref, 1)
	file := cifiles.File{Path: ".github/workflows/recount.yml", Content: []byte(workflow)}
	step := "To use a model, set the repository variables LLM_PROVIDER and LLM_MODEL, " +
		"and the provider's key as a secret."
	return []cifiles.File{file}, []string{step}, nil
}
