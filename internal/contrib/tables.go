package contrib

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

const (
	// fileTokens and partTokens bound the code that is shown for one row.
	fileTokens = 1500
	partTokens = 800
	batchRows  = 12
	// batchTokens keeps batches small enough for a fast model to attend to every row.
	batchTokens = 6000
	// leastPartLines is the least work in a file that is worth a sentence from a model.
	leastPartLines = 5
	// mostFiles and mostParts bound the rows that a model words, the largest first.
	mostFiles = 150
	mostParts = 200
)

// row is one row of the functionality or the contribution table, to be worded.
type row struct {
	file   Path
	weight float64
	// identity is all that the answer depends on.
	identity []string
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
	name, noun string
	fields     []llm.Field
	// most bounds the rows, and tokens the code in each.
	most, tokens int
}

func (n *narrator) describeFiles() {
	work := map[Path]float64{}
	for _, person := range n.Dossiers {
		for _, it := range person.Items {
			work[it.File] += it.Amounts.weight()
		}
	}
	var rows []row
	long := 0
	for i := range n.Team.Files {
		f, blob := &n.Team.Files[i], n.Blobs[i]
		file := Path{f.Repo, f.Path}
		if work[file] == 0 || n.withheld(file) {
			continue
		}
		if f.Bytes > fileTokens*llm.BytesPerToken {
			long++
		}
		code := sync.OnceValues(func() (string, error) { return n.code(file, blob, nil) })
		content := amounts{Credited: float64(f.Lines)}
		rows = append(rows, row{
			file: file, weight: work[file], identity: []string{f.Path, blob},
			heading: fmt.Sprintf("path: %s\nlines: %d, complexity: %d\nfacts: %s\n", n.shown(file), f.Lines, f.Complexity, n.people.mask(f.Functionality)),
			code:    code,
			accept: func(answer rowAnswer) {
				if purpose := n.checkedRow(answer.Purpose, file, content, code); purpose != "" {
					f.Functionality, f.Difficulty = purpose, strings.TrimSuffix(answer.Difficulty+": "+n.checkedRow(answer.Why, file, content, code), ": ")
				}
			},
		})
	}
	if long > 0 {
		n.omit("model", fmt.Sprintf("of %s it was shown only about the first %s tokens of code; the figures cover everything",
			text.Count(long, "long file"), text.Number(fileTokens)))
	}
	n.fill(modelTable{"functionality", "file description", []llm.Field{
		{Name: "purpose", Schema: llm.String("")}, {Name: "difficulty", Schema: llm.Enum("low", "medium", "high")}, {Name: "why", Schema: llm.String("")},
	}, mostFiles, fileTokens}, rows)
}

func (n *narrator) describeContributions() {
	var rows []row
	for i := range n.Team.People {
		own := newVocabulary(&n.Team.People[i], n.Dossiers[i].Items)
		for j, shown := range n.Dossiers[i].Excerpts {
			c := &n.Team.People[i].Files[j]
			file := Path{c.Repo, c.Path}
			if c.amounts().written() < leastPartLines || len(shown.At) == 0 || n.withheld(file) {
				continue
			}
			if n.unfinished[file] {
				n.noteFailure("contribution", 1, errWaiting)
				continue
			}
			purpose := "not on the default branch"
			if place, ok := n.places[file]; ok {
				purpose = n.Team.Files[place].Functionality
			}
			code := sync.OnceValues(func() (string, error) { return n.code(file, shown.Blob, shown.At) })
			rows = append(rows, row{
				file: file, weight: c.amounts().written(), identity: []string{c.Path, shown.Blob, fmt.Sprint(shown.At), purpose},
				heading: fmt.Sprintf("path: %s\npurpose of the file: %s\nfacts: %s\n", n.shown(file), n.people.mask(purpose), n.people.mask(c.Description)),
				code:    code,
				accept: func(answer rowAnswer) {
					switch description := n.checkedRow(answer.Description, file, c.amounts(), code); {
					case description == "":
					case n.terms.foreignIn(description, own, purpose):
						n.drop(1)
					default:
						c.Description = description
					}
				},
			})
		}
	}
	n.fill(modelTable{"contribution", "contribution", []llm.Field{{Name: "description", Schema: llm.String("")}}, mostParts, partTokens}, rows)
}

// checkedRow returns a cell that the model wrote on some work, or "" if it names
// a person or says what the code does not bear out. No row says whose it is, so
// a name can only have come from a string in the code.
func (n *narrator) checkedRow(answer string, file Path, work amounts, code func() (string, error)) string {
	guessed := n.guessesName(answer)
	answer = n.restorePaths(text.Shorten(text.OneLine(answer), 500), file)
	g := newGrounds(work)
	g.addFile(file.Path, work)
	// Most cells pass without the code, which a cached row would have to read again.
	doubted := g.contradicts(answer) || slices.ContainsFunc(termsOf(answer), func(word string) bool { return weighingWords()[word] })
	if doubted {
		shown, err := code()
		if n.noteFailure("table cell", 1, err) {
			return ""
		}
		g.add(g.facts, shown)
	}
	if guessed || pseudonymPattern().MatchString(answer) || doubted && g.contradicts(answer) {
		n.drop(1)
		return ""
	}
	if doubted {
		n.lock.Lock()
		defer n.lock.Unlock()
		n.borneOut[file] = append(n.borneOut[file], slices.DeleteFunc(termsOf(answer), func(word string) bool { return !g.facts[word] })...)
	}
	return answer
}

// code returns a file, or its lines at some places, without comments, secrets or names.
func (n *narrator) code(file Path, blob string, at []int32) (string, error) {
	content, err := n.sources.named(file.Repo).repo.Blob(blob, history.SizeLimit(file.Path))
	if err != nil {
		return "", fmt.Errorf("reading %s: %w", file.Path, err)
	}
	name, content := asScript(file.Path, history.Text(file.Path, content))
	// Each of the two knows comments that the other misses, such as those in a page's scripts.
	if classify.Path(name) != classify.Docs {
		content = syntax.StripComments(content, syntax.Comments(n.ctx, name, content))
	}
	lines := history.WithoutComments(name, content)
	for i, line := range lines {
		lines[i] = text.Printable(line)
	}
	// Secrets go first, since an excerpt, a cut or a pseudonym could disguise one.
	masked := secret.MaskFile(name, strings.Join(lines, "\n"))
	var shown strings.Builder
	skipped := false
	for i, line := range strings.Split(masked, "\n") {
		_, wanted := slices.BinarySearch(at, int32(i))
		switch {
		case strings.TrimSpace(line) == "":
		case at != nil && !wanted:
			skipped = true
		case shown.Len() < 4*fileTokens*llm.BytesPerToken:
			if skipped && shown.Len() > 0 {
				shown.WriteString("...\n")
			}
			shown.WriteString(line + "\n")
			skipped = false
		}
	}
	var short strings.Builder
	for line := range strings.SplitSeq(n.people.mask(shown.String()), "\n") {
		short.WriteString(text.Shorten(line, 200) + "\n")
	}
	return strings.TrimSpace(short.String()), nil
}

// fill words rows from the cache where it can, and the rest in batches.
func (n *narrator) fill(table modelTable, rows []row) {
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(b.weight, a.weight) })
	if len(rows) > table.most {
		n.omit("model", fmt.Sprintf("the %s table is worded by the model for its %d largest rows; the other %d give the facts", table.name, table.most, len(rows)-table.most))
		rows = rows[:table.most]
	}
	fields := append([]llm.Field{{Name: "id", Schema: llm.Integer("")}}, table.fields...)
	request := llm.Request{Fast: true, System: n.system(table.name), Schema: llm.Object(llm.Field{Name: "rows", Schema: llm.Array(llm.Object(fields...))})}
	room := min(batchTokens, n.in.Model.RequestTokens()-request.Tokens()-100)
	store, settings := n.in.Cache, n.in.Model.Settings()
	if n.in.Model.DryRun() {
		store = nil
	}
	key := func(r row) string {
		return cache.Key(append([]string{"2", settings.Provider, settings.Endpoint(), settings.FastModel, request.System}, r.identity...)...)
	}

	type batch struct {
		rows []row
		user string
	}
	var batches []batch
	cached := 0
	for _, r := range rows {
		if stored, ok := store.Get("rows", key(r)); ok {
			if cells := strings.Split(string(stored), "\n"); len(cells) == 5 {
				r.accept(rowAnswer{Purpose: cells[0], Difficulty: cells[1], Why: cells[2], Description: cells[3]})
				cached++
				continue
			}
		}
		code, err := r.code()
		if n.noteFailure(table.noun, 1, err) {
			continue
		}
		shown, _ := fit(r.heading+code, min(table.tokens, room-30))
		if last := len(batches) - 1; last < 0 || len(batches[last].rows) == batchRows || llm.Tokens(batches[last].user+shown)+30 > room {
			batches = append(batches, batch{})
		}
		b := &batches[len(batches)-1]
		b.rows = append(b.rows, r)
		b.user += llm.Data("row", "id: "+strconv.Itoa(len(b.rows))+"\n"+shown) + "\n"
	}
	n.in.Model.CountCached((cached + batchRows - 1) / batchRows)

	n.inParallel(len(batches), func(i int) {
		b, request := batches[i], request
		request.Label, request.User, request.MaxTokens = fmt.Sprintf("%s: %s %d of %d", n.Team.Name, table.name, i+1, len(batches)), b.user, 200+200*len(b.rows)
		var answer struct{ Rows []rowAnswer }
		if err := n.in.Model.AskJSON(n.ctx, request, &answer); err != nil {
			if n.noteFailure(table.noun, len(b.rows), err) {
				n.markUnfinished(b.rows)
			}
			return
		}
		for id, r := range b.rows {
			var own rowAnswer
			if found := slices.IndexFunc(answer.Rows, func(a rowAnswer) bool { return a.ID == id+1 }); found >= 0 {
				own = answer.Rows[found]
			}
			// A row that the model passed over is remembered too, so that a rerun asks nothing.
			store.Put("rows", key(r), fmt.Appendf(nil, "%s\n%s\n%s\n%s\n", text.OneLine(own.Purpose), own.Difficulty, text.OneLine(own.Why), text.OneLine(own.Description)))
			r.accept(own)
		}
	})
}

func (n *narrator) markUnfinished(rows []row) {
	n.lock.Lock()
	defer n.lock.Unlock()
	for _, r := range rows {
		n.unfinished[r.file] = true
	}
}
