package forge

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"log/slog"
	"net/http"
	"strconv"
	"strings"

	gitlab "gitlab.com/gitlab-org/api/client-go/v3"

	"example.com/recount/internal/publish/cifiles"
	"example.com/recount/internal/publish/cifiles/gitlabci"
)

const gitLabTokenAdvice = `GITLAB_TOKEN must be an access token with the scope "api" and at least the role Reporter ` +
	`(CI_JOB_TOKEN cannot post)`

// GitLab is gitlab.com or a self-hosted GitLab. Its projects go by number or by path.
var GitLab = &Forge{
	Name:             "gitlab",
	PublicHost:       "gitlab.com",
	PublicAPI:        "https://gitlab.com/api/v4",
	APIPath:          "/api/v4",
	APIVariable:      "CI_API_V4_URL",
	ProjectVariable:  "CI_PROJECT_ID",
	TokenVariables:   []string{"GITLAB_TOKEN"},
	TokenAdvice:      gitLabTokenAdvice,
	Connect:          connectGitLab,
	JobTokenVariable: "CI_JOB_TOKEN",
	ConnectAsJob:     connectGitLabAsJob,
	JobVariables:     []string{"CI_MERGE_REQUEST_IID", "CI_COMMIT_BRANCH"},
	ReadJob:          readGitLabJob,
	HeadRefFormat:    "merge-requests/%d/head",
	MaxBody:          1_000_000, // GitLab counts characters, which are never more than bytes
	CIFiles:          gitLabFiles,
}

func readGitLabJob(getenv func(name string) string, number int) (Job, error) {
	switch {
	case getenv("CI_MERGE_REQUEST_IID") != "":
		return readMergeRequestPipeline(getenv)
	case getenv("CI_COMMIT_BRANCH") != "":
		return readBranchPipeline(getenv, number)
	}
	return Job{}, nil
}

func readMergeRequestPipeline(getenv func(name string) string) (Job, error) {
	variable := func(name string) string { return getenv("CI_MERGE_REQUEST_" + name) }
	number, err := strconv.Atoi(variable("IID"))
	if err != nil || number <= 0 {
		return Job{}, fmt.Errorf("CI_MERGE_REQUEST_IID is %q; it must be the merge request's number", variable("IID"))
	}
	job := Job{Project: variable("PROJECT_ID")}
	job.PullRequest = PullRequest{
		Number:     number,
		Title:      variable("TITLE"),
		BaseBranch: variable("TARGET_BRANCH_NAME"),
		Base:       cmp.Or(variable("TARGET_BRANCH_SHA"), variable("DIFF_BASE_SHA")),
		// In a merged-results pipeline, CI_COMMIT_SHA is a trial merge.
		Head: cmp.Or(variable("SOURCE_BRANCH_SHA"), getenv("CI_COMMIT_SHA")),
	}
	job.Description = variable("DESCRIPTION")
	job.DescriptionIsCut = variable("DESCRIPTION_IS_TRUNCATED") == "true"
	if labels := variable("LABELS"); labels != "" {
		job.Labels = strings.Split(labels, ",")
	}
	job.BaseIsMergeBase = variable("TARGET_BRANCH_SHA") == ""
	if projectURL := variable("PROJECT_URL"); projectURL != "" {
		job.URL = projectURL + "/-/merge_requests/" + variable("IID")
	}
	job.Restricted = variable("SOURCE_PROJECT_ID") != "" && variable("SOURCE_PROJECT_ID") != job.Project
	// A maintainer can run a fork's pipeline in the target project.
	job.InFork = job.Restricted && getenv("CI_PROJECT_ID") != job.Project
	return job, nil
}

// readBranchPipeline finds the branch's open merge request. A number other than
// 0 picks one of several.
func readBranchPipeline(getenv func(name string) string, number int) (Job, error) {
	head := getenv("CI_COMMIT_SHA")
	open := getenv("CI_OPEN_MERGE_REQUESTS")
	if open == "" {
		return branchJob(getenv("CI_COMMIT_BRANCH"), getenv("CI_DEFAULT_BRANCH"), head), nil
	}
	if number == 0 && strings.Contains(open, ",") {
		return Job{}, fmt.Errorf("this branch has several open merge requests (%s); name one with --pr N", open)
	}
	for reference := range strings.SplitSeq(open, ",") {
		target, digits, _ := strings.Cut(reference, "!")
		found, err := strconv.Atoi(digits)
		if err != nil || found <= 0 {
			return Job{}, fmt.Errorf("CI_OPEN_MERGE_REQUESTS is %q; GitLab writes it as GROUP/NAME!NUMBER", open)
		}
		if number != 0 && number != found {
			continue
		}
		job := Job{PullRequest: PullRequest{Number: found, Head: head}}
		if own := getenv("CI_PROJECT_PATH"); own != "" && own != target {
			job.Project = target
			job.InFork = true
			job.Restricted = true
		}
		return job, nil
	}
	return Job{}, nil
}

type gitLabClient struct {
	api       *gitlab.Client
	transport *transport
	project   string
	number    int64
}

func connectGitLab(options Options, project string, number int) (Client, error) {
	return newGitLabClient(gitlab.AccessTokenAuthSource{Token: options.Token}, options, project, number)
}

func connectGitLabAsJob(options Options, project string, number int) (Client, error) {
	if options.Token == "" {
		return newGitLabClient(gitlab.Unauthenticated{}, options, project, number)
	}
	return newGitLabClient(gitlab.JobTokenAuthSource{Token: options.Token}, options, project, number)
}

func newGitLabClient(auth gitlab.AuthSource, options Options, project string, number int) (Client, error) {
	options.URL = strings.TrimRight(options.URL, "/")
	g := &gitLabClient{
		transport: newTransport("GitLab", gitLabTokenAdvice, options),
		project:   project,
		number:    int64(number),
	}
	var err error
	g.api, err = gitlab.NewAuthSourceClient(auth,
		gitlab.WithURLWarningLogger(slog.New(slog.DiscardHandler)),
		gitlab.WithBaseURL(options.URL),
		gitlab.WithHTTPClient(&http.Client{Transport: g.transport}),
		gitlab.WithoutRetries(),
		gitlab.WithCustomLimiter(noLimiter{}),
	)
	return g, err
}

// noLimiter switches off the library's own pacing, whose waits nobody would see.
type noLimiter struct{}

func (noLimiter) Wait(context.Context) error { return nil }

func (g *gitLabClient) Self(ctx context.Context) (string, error) {
	user, _, err := g.api.Users.CurrentUser(gitlab.WithContext(ctx))
	if err != nil {
		return "", g.transport.readError(err)
	}
	return user.Username, nil
}

func (g *gitLabClient) mergeRequest(ctx context.Context) (*gitlab.MergeRequest, error) {
	request, _, err := g.api.MergeRequests.GetMergeRequest(g.project, g.number, nil, gitlab.WithContext(ctx))
	return request, g.transport.readError(err)
}

func (g *gitLabClient) PullRequest(ctx context.Context) (PullRequest, error) {
	request, err := g.mergeRequest(ctx)
	if err != nil {
		return PullRequest{}, err
	}
	return PullRequest{
		Number:      int(request.IID),
		Title:       request.Title,
		Description: request.Description,
		Labels:      request.Labels,
		URL:         request.WebURL,
		BaseBranch:  request.TargetBranch,
		Base:        cmp.Or(request.DiffRefs.StartSha, request.DiffRefs.BaseSha),
		Head:        cmp.Or(request.SHA, request.DiffRefs.HeadSha),
	}, nil
}

func (g *gitLabClient) Comments(ctx context.Context) ([]Comment, error) {
	discussions, err := gitLabPages(g, func(page gitlab.ListOptions) ([]*gitlab.Discussion, *gitlab.Response, error) {
		options := &gitlab.ListMergeRequestDiscussionsOptions{ListOptions: page}
		return g.api.Discussions.ListMergeRequestDiscussions(g.project, g.number, options, gitlab.WithContext(ctx))
	})
	var comments []Comment
	for _, discussion := range discussions {
		comments = append(comments, gitLabComments(discussion)...)
	}
	return comments, err
}

func gitLabPages[T any](g *gitLabClient, list func(gitlab.ListOptions) ([]T, *gitlab.Response, error)) ([]T, error) {
	return readPages(g.transport, func(page int) ([]T, bool, error) {
		items, response, err := list(gitlab.ListOptions{Page: int64(page), PerPage: pageSize})
		return items, err == nil && (response.NextPage != 0 || response.NextLink != ""), err
	})
}

// gitLabComments leaves out internal notes, which must not reach a comment that
// everybody can read. They still count as replies.
func gitLabComments(discussion *gitlab.Discussion) []Comment {
	var comments []Comment
	for _, note := range discussion.Notes {
		if note.System {
			continue
		}
		if len(comments) > 0 {
			comments[0].HasReplies = true
		}
		if note.Internal {
			continue
		}
		author := note.Author.Username
		comment := Comment{ID: note.ID, Author: author, Bot: isGitLabBot(author), Body: note.Body, thread: discussion.ID}
		if note.Position != nil {
			comment.Path = note.Position.NewPath
			comment.Line = int(note.Position.NewLine)
		}
		comments = append(comments, comment)
	}
	return comments
}

// isGitLabBot recognises the user names that GitLab gives to access tokens.
func isGitLabBot(username string) bool {
	hasTokenPrefix := strings.HasPrefix(username, "project_") || strings.HasPrefix(username, "group_")
	return hasTokenPrefix && strings.Contains(username, "_bot")
}

// Reviews is empty: on GitLab, a review is made of ordinary comments.
func (g *gitLabClient) Reviews(context.Context) ([]Comment, error) { return nil, nil }

func (g *gitLabClient) Create(ctx context.Context, body string) error {
	note := &gitlab.CreateMergeRequestNoteOptions{Body: &body}
	return writeError(g.api.Notes.CreateMergeRequestNote(g.project, g.number, note, gitlab.WithContext(ctx)))
}

func (g *gitLabClient) CreateInline(ctx context.Context, head string, comments []Inline) (int, error) {
	request, err := g.mergeRequest(ctx)
	if err != nil {
		return 0, err
	}
	if request.DiffRefs.HeadSha != head {
		return len(comments), nil
	}
	return createEach(comments, func(c Inline) error {
		position := &gitlab.PositionOptions{
			PositionType: new("text"),
			BaseSHA:      &request.DiffRefs.BaseSha,
			StartSHA:     &request.DiffRefs.StartSha,
			HeadSHA:      &head,
			OldPath:      new(cmp.Or(c.OldPath, c.Path)),
			NewPath:      &c.Path,
			NewLine:      new(int64(c.Line)),
		}
		discussion := &gitlab.CreateMergeRequestDiscussionOptions{Body: &c.Body, Position: position}
		return writeError(g.api.Discussions.CreateMergeRequestDiscussion(
			g.project, g.number, discussion, gitlab.WithContext(ctx)))
	})
}

func (g *gitLabClient) Update(ctx context.Context, comment Comment, body string) error {
	if comment.Path != "" {
		update := &gitlab.UpdateMergeRequestDiscussionNoteOptions{Body: &body}
		return writeError(g.api.Discussions.UpdateMergeRequestDiscussionNote(
			g.project, g.number, comment.thread, comment.ID, update, gitlab.WithContext(ctx)))
	}
	update := &gitlab.UpdateMergeRequestNoteOptions{Body: &body}
	return writeError(g.api.Notes.UpdateMergeRequestNote(
		g.project, g.number, comment.ID, update, gitlab.WithContext(ctx)))
}

func (g *gitLabClient) Delete(ctx context.Context, comment Comment) error {
	if comment.Path != "" {
		return deleteError(g.api.Discussions.DeleteMergeRequestDiscussionNote(
			g.project, g.number, comment.thread, comment.ID, gitlab.WithContext(ctx)))
	}
	return deleteError(g.api.Notes.DeleteMergeRequestNote(g.project, g.number, comment.ID, gitlab.WithContext(ctx)))
}

func (g *gitLabClient) SetResolved(ctx context.Context, comment Comment, resolved bool) error {
	update := &gitlab.ResolveMergeRequestDiscussionOptions{Resolved: &resolved}
	return writeError(g.api.Discussions.ResolveMergeRequestDiscussion(
		g.project, g.number, comment.thread, update, gitlab.WithContext(ctx)))
}

func gitLabFiles(source cifiles.Source, project fs.FS) ([]cifiles.File, []string, error) {
	files, steps, err := gitlabci.Files(source, project)
	return files, append(steps, "Add a masked CI/CD variable: "+gitLabTokenAdvice+"."), err
}
