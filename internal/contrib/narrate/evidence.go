package narrate

import (
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/pseudonym"
	"example.com/recount/internal/git"
	"example.com/recount/internal/llm/claim"
	"example.com/recount/internal/text"
)

const (
	commitsPerFile = 2
	// maxCodeFiles bounds the files whose code a summary is checked against.
	maxCodeFiles = 12
)

// evidence is the work of a person or a team.
type evidence struct {
	// text is what the writer of a summary is given.
	text strings.Builder
	// passages holds the same lines, each with how far it can be trusted.
	passages []claim.Passage
	// files are those that it names.
	files []contrib.Path
	// code says where the work can be read. Only the checker is given it.
	code []codeExcerpt
}

type codeExcerpt struct {
	file contrib.Path
	contrib.Excerpt
}

// add adds a line under a heading, which is a file's path or "".
func (e *evidence) add(kind claim.Kind, heading, line string) {
	e.text.WriteString(line + "\n")
	last := len(e.passages) - 1
	if last < 0 || e.passages[last].Kind != kind || e.passages[last].Heading != heading {
		e.passages = append(e.passages, claim.Passage{Kind: kind, Heading: heading})
		last++
	}
	e.passages[last].Text += strings.TrimSpace(line) + "\n"
}

// addFile starts the lines on a file, and returns their heading.
func (e *evidence) addFile(file contrib.Path, maskedPath string) string {
	e.files = append(e.files, file)
	e.text.WriteString("  file: " + maskedPath + "\n")
	return "file: " + maskedPath
}

// personEvidence writes out the largest work of one of Team.People.
func (n *narrator) personEvidence(i int) *evidence {
	const filesPerFeature = 8
	person := &n.Team.People[i]
	items := n.Evidence.People[i].Items
	rows := contributionsByFile(person)
	e := &evidence{}
	total := contrib.Total(items)
	e.add(claim.Facts, "", "person: "+pseudonym.Name(i+1))
	e.add(claim.Facts, "", fmt.Sprintf("all their work: %s, %s", contrib.SizeOf(total), total.Describe()))
	described := map[contrib.Path]bool{}
	groups := contrib.ByFeature(items)
	for _, group := range groups[:min(len(groups), contrib.MaxFeatureClaims)] {
		sum := contrib.Total(group)
		feature := n.masker.MaskName(group[0].Feature)
		e.add(claim.Facts, "", fmt.Sprintf("\nfeature: %s (%s: %s)", feature, contrib.SizeOf(sum), sum.Describe()))
		for _, item := range group[:min(len(group), filesPerFeature)] {
			heading := e.addFile(item.File, n.maskedPath(item.File))
			e.add(claim.Facts, heading, "    size: "+item.Lines.Describe())
			// A row describes all their work in a file, which may serve several features.
			c := rows[item.File]
			mainPart := item.Lines.Written() >= max(minContributionLines, c.Lines().Written()/2)
			if mainPart && !described[item.File] && !n.isPrivate(item.File) {
				described[item.File] = true
				n.addContribution(e, heading, c)
			}
			for _, commit := range item.Commits[:min(len(item.Commits), commitsPerFile)] {
				subject := text.Shorten(n.masker.Mask(commit.Subject), 100)
				e.add(claim.Messages, heading, "    commit: "+git.Short(commit.ID)+" "+subject)
			}
		}
	}
	for j, excerpt := range n.Evidence.People[i].Excerpts {
		if len(excerpt.At) > 0 {
			e.code = append(e.code, codeExcerpt{pathOf(&person.Files[j]), excerpt})
		}
	}
	return e
}

func (n *narrator) addContribution(e *evidence, heading string, c contrib.Contribution) {
	e.add(claim.Facts, heading, "    their part: "+n.masker.Mask(c.Description))
	if complexity := c.SoleComplexity(); complexity > 0 {
		e.add(claim.Facts, heading, fmt.Sprintf("    complexity of the functions that they wrote alone: %d", complexity))
	}
	i, ok := n.fileIndex[pathOf(&c)]
	if !ok {
		return
	}
	file := n.Team.Files[i]
	if c.LinesOwned >= file.Lines && c.CreditedLines >= float64(file.Lines)/2 {
		e.add(claim.Facts, heading, "    the whole file, all theirs: "+n.masker.Mask(file.Functionality))
	} else {
		e.add(claim.Background, heading, "    the whole file, by anybody: "+n.masker.Mask(file.Functionality))
	}
}

// teamEvidence writes out the largest features. It names nobody.
func (n *narrator) teamEvidence() *evidence {
	const maxFeatures, filesPerFeature = 20, 3
	byFeature := map[string]contrib.LineCounts{}
	for _, person := range n.Evidence.People {
		for _, item := range person.Items {
			sum := byFeature[item.Feature]
			sum.Add(item.Lines)
			byFeature[item.Feature] = sum
		}
	}
	e := &evidence{}
	for _, feature := range n.Team.Features[:min(len(n.Team.Features), maxFeatures)] {
		e.add(claim.Facts, "", fmt.Sprintf("feature: %s (%s: %s)",
			n.masker.MaskName(feature.Name), feature.Size, byFeature[feature.Name].Describe()))
		for _, file := range feature.Files[:min(len(feature.Files), filesPerFeature)] {
			purpose := n.purposeOf(file)
			if n.isPrivate(file) {
				purpose = "not shown"
			}
			heading := e.addFile(file, n.maskedPath(file))
			e.add(claim.Facts, heading, "    "+n.masker.Mask(purpose))
		}
	}
	for i, file := range n.Team.Files {
		path := contrib.Path{Repo: file.Repo, Path: file.Path}
		e.code = append(e.code, codeExcerpt{path, contrib.Excerpt{Blob: n.Evidence.Blobs[i]}})
	}
	return e
}

// forChecking adds the code of the first files to the evidence, and the project's and sprint's texts.
func (n *narrator) forChecking(e *evidence, background string) *claim.Evidence {
	passages := slices.Clone(e.passages)
	read := map[contrib.Path]bool{}
	for _, file := range e.files {
		i := slices.IndexFunc(e.code, func(c codeExcerpt) bool { return c.file == file })
		if i < 0 || read[file] || len(read) == maxCodeFiles || n.isPrivate(file) {
			continue
		}
		read[file] = true
		code, err := n.maskedCode(file, e.code[i].Blob, e.code[i].At)
		if !n.noteFailure("excerpt", 1, err) {
			passages = append(passages, claim.Passage{Kind: claim.Code, Heading: "file: " + n.maskedPath(file), Text: code})
		}
	}
	return claim.NewEvidence(append(passages, claim.Passage{Kind: claim.Background, Text: background})...)
}
