package change

import (
	"slices"
	"strings"

	"example.com/recount/internal/config"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/asset"
)

// Proposal is what a change's author says of it, as in a pull request.
type Proposal struct {
	Title, Description string
	Labels             []string
}

// NewChangeset describes a change as a whole, given the changes to its files. Its
// title and description come from the commits, which are oldest first.
func NewChangeset(commits []diff.Commit, files []Change) Change {
	var commitValues []asset.Value
	for _, commit := range commits {
		commitValues = append(commitValues, asset.NewMap(
			asset.Field{Key: "sha", Value: asset.NewString(commit.ID)},
			asset.Field{Key: "subject", Value: asset.NewString(commit.Subject)},
			asset.Field{Key: "body", Value: asset.NewString(commit.Body)},
			asset.Field{Key: "merge", Value: asset.NewBool(commit.Merge)},
		))
	}
	var paths []string
	for _, file := range files {
		paths = append(paths, file.Path)
		if file.OldPath != "" {
			paths = append(paths, file.OldPath)
		}
	}
	slices.Sort(paths)
	c := New(config.ChangesetType, nil, &asset.Asset{Name: config.ChangesetType, Definition: asset.NewMap(
		asset.Field{Key: "commits", Value: asset.NewList(commitValues...)},
		asset.Field{Key: "files", Value: stringList(slices.Compact(paths))},
	)})
	c.Kind = Modified
	c.Files = files
	c.SetProposal(proposalOf(commits))
	return c
}

// IsChangeset reports whether this is the one asset that stands for the whole change.
func (c *Change) IsChangeset() bool {
	return c.Type == config.ChangesetType && c.IsBuiltIn()
}

// SetProposal sets a changeset's title, description and labels.
func (c *Change) SetProposal(proposal Proposal) {
	c.After = c.After.
		With("title", asset.NewString(proposal.Title)).
		With("description", asset.NewString(proposal.Description)).
		With("labels", stringList(proposal.Labels))
	c.New.Definition = c.After
}

// proposalOf takes the first commit's subject for the title, and the rest of the
// messages for the description. Merges count only if there is nothing else.
func proposalOf(commits []diff.Commit) Proposal {
	own := slices.DeleteFunc(slices.Clone(commits), func(commit diff.Commit) bool { return commit.Merge })
	if len(own) == 0 {
		own = commits
	}
	if len(own) == 0 {
		return Proposal{}
	}
	paragraphs := []string{own[0].Body}
	for _, commit := range own[1:] {
		paragraphs = append(paragraphs, commit.Subject, commit.Body)
	}
	paragraphs = slices.DeleteFunc(paragraphs, func(paragraph string) bool { return paragraph == "" })
	return Proposal{Title: own[0].Subject, Description: strings.Join(paragraphs, "\n\n")}
}

func stringList(texts []string) asset.Value {
	items := make([]asset.Value, len(texts))
	for i, item := range texts {
		items[i] = asset.NewString(item)
	}
	return asset.NewList(items...)
}
