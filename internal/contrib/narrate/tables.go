package narrate

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/pseudonym"
	"example.com/recount/internal/llm"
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
	// heading and code are what the model sees.
	heading string
	code    func() (string, error)
	// accept takes the answer, which is empty if the model gave none.
	accept func(rowAnswer)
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
	code := sync.OnceValues(func() (string, error) { return n.maskedCode(file, blob, nil) })
	lines := contrib.LineCounts{Credited: float64(f.Lines)}
	return row{
		file:     file,
		weight:   weight,
		keyParts: []string{f.Path, blob},
		heading: fmt.Sprintf("path: %s\nlines: %d, complexity: %d\nfacts: %s\n",
			n.maskedPath(file), f.Lines, f.Complexity, n.masker.Mask(f.Functionality)),
		code: code,
		accept: func(answer rowAnswer) {
			purpose := n.checkCell(answer.Purpose, file, lines, code)
			if purpose == "" {
				return
			}
			why := n.checkCell(answer.Why, file, lines, code)
			f.Functionality = purpose
			f.Difficulty = strings.TrimSuffix(answer.Difficulty+": "+why, ": ")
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
	code := sync.OnceValues(func() (string, error) { return n.maskedCode(file, excerpt.Blob, excerpt.At) })
	return row{
		file:     file,
		weight:   c.Lines().Written(),
		keyParts: []string{c.Path, excerpt.Blob, fmt.Sprint(excerpt.At), purpose},
		heading: fmt.Sprintf("path: %s\npurpose of the file: %s\nfacts: %s\n",
			n.maskedPath(file), n.masker.Mask(purpose), n.masker.Mask(c.Description)),
		code: code,
		accept: func(answer rowAnswer) {
			description := n.checkCell(answer.Description, file, c.Lines(), code)
			switch {
			case description == "":
			case n.teamTerms.namesOthersWork(description, own, purpose):
				n.drop(1)
			default:
				c.Description = description
			}
		},
	}
}

// checkCell returns a cell that the model wrote on some work, or "" if it names
// a person or says what the code does not support. No row says whose it is, so
// a name can only have come from a string in the code.
func (n *narrator) checkCell(
	answer string, file contrib.Path, work contrib.LineCounts, code func() (string, error),
) string {
	guessed := n.guessesName(answer)
	answer = n.restorePaths(text.Shorten(text.OneLine(answer), 500), file)
	index := newEvidenceIndex(work)
	index.addFile(file.Path, work)
	// Most cells pass without the code, which a cached row would have to read again.
	needsCode := index.contradicts(answer) || slices.ContainsFunc(termsOf(answer), evaluativeWords.Has)
	if needsCode {
		shown, err := code()
		if n.noteFailure("table cell", 1, err) {
			return ""
		}
		index.add(index.codeWords, shown)
	}
	if guessed || pseudonym.Pattern().MatchString(answer) || needsCode && index.contradicts(answer) {
		n.drop(1)
		return ""
	}
	if needsCode {
		confirmed := slices.DeleteFunc(termsOf(answer), func(word string) bool { return !index.codeWords[word] })
		n.lock.Lock()
		defer n.lock.Unlock()
		n.confirmedWords[file] = append(n.confirmedWords[file], confirmed...)
	}
	return answer
}
