package contrib

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/recount/internal/config"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/text"
)

//go:embed prompts
var prompts embed.FS

func prompt(name string) string {
	content, _ := prompts.ReadFile("prompts/" + name + ".txt")
	return string(content)
}

// narrator has a model reword a finished report. Whatever the model fails to
// do, or gets wrong, stays as the facts put it.
type narrator struct {
	*facts
	ctx     context.Context
	in      Input
	sources sources
	people  *pseudonyms
	// private holds each repository's private lists, by its name.
	private map[string]*config.PrivateFiles
	// places gives each file's place in Team.Files.
	places map[Path]int
	terms  *terms

	lock sync.Mutex
	// failed holds, for each subject, how often the model failed and why it first did.
	failed map[string]*failure
	// unfinished holds the files whose rows are still to be paid for. What builds
	// on them waits too, or a rerun would pay for it twice.
	unfinished map[Path]bool
	// borneOut holds the words of each file's rows that only its code could justify.
	borneOut map[Path][]string
}

type failure struct {
	count int
	err   error
}

func narrate(ctx context.Context, in Input, all sources, known *facts) {
	n := &narrator{
		facts: known, ctx: ctx, in: in, sources: all, terms: newTerms(&known.Team),
		people: newPseudonyms(known.Names, in.Roster), private: findPrivateFiles(all, known.Lineages),
		places: map[Path]int{}, failed: map[string]*failure{}, unfinished: map[Path]bool{}, borneOut: map[Path][]string{},
	}
	for i, file := range n.Team.Files {
		n.places[Path{file.Repo, file.Path}] = i
	}
	n.describeFiles()
	n.describeContributions()
	n.synthesize()
	for _, noun := range sortedKeys(n.failed) {
		n.fail("model", fmt.Sprintf("%s left as the facts give them: %v. A rerun asks only for what is missing",
			text.Count(n.failed[noun].count, noun), n.failed[noun].err))
	}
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

func (n *narrator) drop(statements int) {
	n.lock.Lock()
	defer n.lock.Unlock()
	n.Team.DroppedClaims += statements
}

// inParallel runs count tasks. A dry run keeps their order.
func (n *narrator) inParallel(count int, task func(i int)) {
	var group errgroup.Group
	if group.SetLimit(max(1, n.in.Model.Settings().Concurrency)); n.in.Model.DryRun() {
		group.SetLimit(1)
	}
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

// shown is a file's name as the model sees it.
func (n *narrator) shown(file Path) string {
	if len(n.Team.Repos) > 1 {
		return n.people.maskName(text.OneLine(file.Repo + "/" + file.Path))
	}
	return n.people.maskName(text.OneLine(file.Path))
}

// restorePaths undoes what masking did to the names of files.
func (n *narrator) restorePaths(answer string, files ...Path) string {
	for _, file := range files {
		if pseudonymPattern().MatchString(answer) {
			name := file.Path[strings.LastIndexByte(file.Path, '/')+1:]
			answer = strings.NewReplacer(n.people.maskName(file.Path), file.Path, n.people.maskName(name), name).Replace(answer)
		}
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
