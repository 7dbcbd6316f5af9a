package narrate

import (
	"fmt"
	"strings"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/llm/claim"
	"example.com/recount/internal/text"
)

const (
	// fileTokens and contributionTokens bound the code that is shown for one row.
	fileTokens         = 1500
	contributionTokens = 800
	batchRows          = 12
	// batchTokens keeps batches small enough for a fast model to attend to every row.
	batchTokens = 6000
	// minContributionLines is the least work in a file that is worth a sentence from a model.
	minContributionLines = 5
	// maxFileRows and maxContributionRows bound the rows that a model words, the largest first.
	maxFileRows         = 150
	maxContributionRows = 200
)

// row is one row of the functionality or the contribution table, for the model to word.
type row struct {
	file   contrib.Path
	weight float64
	// keyParts is all that the answer depends on, for the cache.
	keyParts []string
	// facts, background and code are what the model sees. The background is not the row's own work.
	facts, background string
	code              func() (string, error)
	subject           subject
	// cells returns the statements of an answer, without their evidence.
	cells func(rowAnswer) []claim.Statement
	// accept takes what passed of each cell. It is not called if nothing of the first did.
	accept func(cells []string, difficulty string)
}

type rowAnswer struct {
	ID                       int
	Purpose, Difficulty, Why string
	Description              string
}

// modelTable says how one table is asked for.
type modelTable struct {
	// name is also that of its prompt, and noun names a row in messages.
	name, noun string
	fields     []llm.Field
	maxRows    int
	// rowTokens bounds what is shown for each row.
	rowTokens int
}

// describeFiles words the functionality table.
func (n *narrator) describeFiles() {
	work := map[contrib.Path]float64{}
	for _, person := range n.Evidence.People {
		for _, item := range person.Items {
			work[item.File] += item.Lines.Weight()
		}
	}
	var rows []row
	long := 0
	for i := range n.Team.Files {
		f := &n.Team.Files[i]
		file := contrib.Path{Repo: f.Repo, Path: f.Path}
		if work[file] == 0 || n.isPrivate(file) {
			continue
		}
		if f.Bytes > fileTokens*llm.BytesPerToken {
			long++
		}
		rows = append(rows, n.fileRow(f, n.Evidence.Blobs[i], work[file]))
	}
	if long > 0 {
		n.Omit("model", fmt.Sprintf(
			"of %s it was shown only about the first %s tokens of code; the figures cover everything",
			text.Count(long, "long file"), text.Number(fileTokens)))
	}
	n.fill(modelTable{
		name: "functionality",
		noun: "file description",
		fields: []llm.Field{
			{Name: "purpose", Schema: llm.String("")},
			{Name: "difficulty", Schema: llm.Enum("low", "medium", "high")},
			{Name: "why", Schema: llm.String("")},
		},
		maxRows:   maxFileRows,
		rowTokens: fileTokens,
	}, rows)
}

func (n *narrator) fileRow(f *contrib.File, blob string, weight float64) row {
	file := contrib.Path{Repo: f.Repo, Path: f.Path}
	return row{
		file:     file,
		weight:   weight,
		keyParts: []string{f.Path, blob},
		facts: fmt.Sprintf("path: %s\nlines: %d, complexity: %d\nfacts: %s\n",
			n.maskedPath(file), f.Lines, f.Complexity, n.masker.Mask(f.Functionality)),
		code:    func() (string, error) { return n.maskedCode(file, blob, nil) },
		subject: subject{files: []contrib.Path{file}},
		cells: func(answer rowAnswer) []claim.Statement {
			return []claim.Statement{{Text: answer.Purpose}, {Text: answer.Why, About: "how hard the file is to write"}}
		},
		accept: func(cells []string, difficulty string) {
			f.Functionality = cells[0]
			f.Difficulty = strings.TrimSuffix(difficulty+": "+cells[1], ": ")
		},
	}
}

// describeContributions words the contribution table.
func (n *narrator) describeContributions() {
	var rows []row
	for i, evidence := range n.Evidence.People {
		person := &n.Team.People[i]
		own := newPersonTerms(person, evidence.Items)
		for j, excerpt := range evidence.Excerpts {
			c := &person.Files[j]
			if c.Lines().Written() < minContributionLines || len(excerpt.At) == 0 || n.isPrivate(pathOf(c)) {
				continue
			}
			if n.unfinished[pathOf(c)] {
				n.noteFailure("contribution", 1, errWaiting)
				continue
			}
			rows = append(rows, n.contributionRow(c, excerpt, own))
		}
	}
	n.fill(modelTable{
		name:      "contribution",
		noun:      "contribution",
		fields:    []llm.Field{{Name: "description", Schema: llm.String("")}},
		maxRows:   maxContributionRows,
		rowTokens: contributionTokens,
	}, rows)
}

func (n *narrator) contributionRow(c *contrib.Contribution, excerpt contrib.Excerpt, own personTerms) row {
	file := pathOf(c)
	purpose := n.purposeOf(file)
	return row{
		file:       file,
		weight:     c.Lines().Written(),
		keyParts:   []string{c.Path, excerpt.Blob, fmt.Sprint(excerpt.At), purpose},
		facts:      fmt.Sprintf("path: %s\nfacts: %s\n", n.maskedPath(file), n.masker.Mask(c.Description)),
		background: fmt.Sprintf("purpose of the file: %s\n", n.masker.Mask(purpose)),
		code:       func() (string, error) { return n.maskedCode(file, excerpt.Blob, excerpt.At) },
		subject:    subject{files: []contrib.Path{file}, own: &own, given: purpose},
		cells:      func(answer rowAnswer) []claim.Statement { return []claim.Statement{{Text: answer.Description}} },
		accept:     func(cells []string, _ string) { c.Description = cells[0] },
	}
}
