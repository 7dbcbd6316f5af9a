// Package narrate has a model reword a team's report, and checks every statement
// against the evidence. It changes no figure. Whatever the model fails to write,
// or gets wrong, keeps the wording that contrib gave it from the facts.
package narrate

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/recount/internal/config"
	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/pseudonym"
	"example.com/recount/internal/git"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/llm/claim"
	"example.com/recount/internal/text"
)

// opinionTokens bounds the evidence that the second opinion is shown on one person, team or row.
const opinionTokens = 4000

//go:embed prompts
var prompts embed.FS

func prompt(name string) string {
	content, _ := prompts.ReadFile("prompts/" + name + ".txt")
	return string(content)
}

// narrator holds the state of one Run.
type narrator struct {
	*contrib.Result
	ctx    context.Context
	in     contrib.Input
	masker *pseudonym.Masker
	// repos and private hold each repository, and its private lists, by its name.
	repos   map[string]*git.Repo
	private map[string]*config.PrivateFiles
	// fileIndex gives each file's index in Team.Files.
	fileIndex map[contrib.Path]int
	teamTerms *teamTerms

	lock sync.Mutex
	// failed holds, for each kind of text, how often the model failed and why it first did.
	failed map[string]*failure
	// unfinished holds the files whose rows the model has yet to answer. Requests
	// that build on them are held back, or a rerun would pay for those twice.
	unfinished map[contrib.Path]bool
}

// Run rewords result, which analysis.Analyze made from the same input. A failure
// of the model is recorded in result. An error means that result is of no use.
func Run(ctx context.Context, in contrib.Input, result *contrib.Result) error {
	result.Team.Dropped = []claim.Dropped{}
	if in.Model == nil {
		if in.Project+in.Sprint+in.Template+in.Language != "" {
			result.Omit("wording",
				"the project, sprint, template and language shape only what a model writes, and no model was used")
		}
		return nil
	}
	n := newNarrator(ctx, in, result)
	for i, evidence := range result.Evidence.Repos {
		name := result.Team.Repos[i].Name
		repo, err := git.Open(ctx, evidence.Dir)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		defer repo.Close()
		n.repos[name] = repo
		n.private[name] = findPrivateFiles(repo, evidence)
	}
	n.describeFiles()
	n.describeContributions()
	n.writeSummaries()
	n.wordPeriods()
	slices.SortFunc(n.Team.Dropped, func(a, b claim.Dropped) int {
		return cmp.Or(strings.Compare(a.Text, b.Text), strings.Compare(a.Reason, b.Reason))
	})
	n.Team.DroppedClaims = len(n.Team.Dropped)
	for _, noun := range slices.Sorted(maps.Keys(n.failed)) {
		unworded := Unworded(text.Count(n.failed[noun].count, noun), n.failed[noun].err.Error())
		n.Fail(unworded.Subject, unworded.Reason)
	}
	return ctx.Err()
}

func newNarrator(ctx context.Context, in contrib.Input, result *contrib.Result) *narrator {
	var people [][]string
	for _, person := range result.Evidence.People {
		people = append(people, person.Spellings)
	}
	n := &narrator{
		Result:     result,
		ctx:        ctx,
		in:         in,
		masker:     pseudonym.ForTeam(people, in.Roster.Masker()),
		repos:      map[string]*git.Repo{},
		private:    map[string]*config.PrivateFiles{},
		fileIndex:  map[contrib.Path]int{},
		teamTerms:  newTeamTerms(&result.Team),
		failed:     map[string]*failure{},
		unfinished: map[contrib.Path]bool{},
	}
	for i, file := range n.Team.Files {
		n.fileIndex[contrib.Path{Repo: file.Repo, Path: file.Path}] = i
	}
	return n
}

// purposeOf returns what a whole file does, by the functionality table.
func (n *narrator) purposeOf(file contrib.Path) string {
	if i, ok := n.fileIndex[file]; ok {
		return n.Team.Files[i].Functionality
	}
	return "not on the default branch"
}

func pathOf(c *contrib.Contribution) contrib.Path {
	return contrib.Path{Repo: c.Repo, Path: c.Path}
}

// contributionsByFile indexes a person's rows of the contribution table.
func contributionsByFile(person *contrib.Person) map[contrib.Path]contrib.Contribution {
	rows := map[contrib.Path]contrib.Contribution{}
	for _, c := range person.Files {
		rows[pathOf(&c)] = c
	}
	return rows
}

type failure struct {
	count int
	err   error
}

// errWaiting is the failure of a request that was not sent.
var errWaiting = errors.New("what they build on is missing")

// noteFailure records that count things were not worded. It reports whether err is a failure.
func (n *narrator) noteFailure(noun string, count int, err error) bool {
	if err == nil || errors.Is(err, llm.ErrDryRun) {
		return false
	}
	n.lock.Lock()
	defer n.lock.Unlock()
	if n.failed[noun] == nil {
		n.failed[noun] = &failure{err: err}
	}
	n.failed[noun].count += count
	return true
}

func (n *narrator) drop(statements ...claim.Dropped) {
	n.lock.Lock()
	defer n.lock.Unlock()
	n.Team.Dropped = append(n.Team.Dropped, statements...)
}

// check checks statements, each against its own evidence.
func (n *narrator) check(statements ...claim.Statement) ([]claim.Result, error) {
	checker := claim.Checker{Model: n.in.Model, Rules: prompt("opinion"), EvidenceTokens: opinionTokens}
	return checker.Check(n.ctx, statements...)
}

// inParallel runs count tasks. A dry run keeps their order.
func (n *narrator) inParallel(count int, task func(i int)) {
	limit := max(1, n.in.Model.Settings().Concurrency)
	if n.in.Model.DryRun() {
		limit = 1
	}
	var group errgroup.Group
	group.SetLimit(limit)
	for i := 0; i < count && n.ctx.Err() == nil; i++ {
		group.Go(func() error {
			task(i)
			return nil
		})
	}
	_ = group.Wait()
}

func (n *narrator) system(name string) string {
	return prompt(name) + "\nWrite in " + cmp.Or(n.in.Language, "English") + ".\n"
}

// maskedPath is a file's name as the model sees it.
func (n *narrator) maskedPath(file contrib.Path) string {
	if len(n.Team.Repos) > 1 {
		return n.masker.MaskName(text.OneLine(file.Repo + "/" + file.Path))
	}
	return n.masker.MaskName(text.OneLine(file.Path))
}

// restorePaths undoes what masking did to the names of files.
func (n *narrator) restorePaths(answer string, files ...contrib.Path) string {
	for _, file := range files {
		if !pseudonym.Pattern().MatchString(answer) {
			break
		}
		base := file.Path[strings.LastIndexByte(file.Path, '/')+1:]
		unmask := strings.NewReplacer(n.masker.MaskName(file.Path), file.Path, n.masker.MaskName(base), base)
		answer = unmask.Replace(answer)
	}
	return answer
}

// fit cuts content to a number of tokens, at the end of a line where it can.
func fit(content string, tokens int) (string, bool) {
	limit := max(tokens, 0) * llm.BytesPerToken
	if len(content) <= limit {
		return content, true
	}
	content = content[:limit]
	if end := strings.LastIndexByte(content, '\n'); end > limit/2 {
		content = content[:end]
	}
	return strings.ToValidUTF8(content, "") + "\n(cut)", false
}
