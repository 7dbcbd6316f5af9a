package narrate

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/llm/claim"
	"example.com/recount/internal/text"
)

// batch is the rows of one request, and their text.
type batch struct {
	rows []row
	// evidence is parallel to rows.
	evidence []*claim.Evidence
	user     string
}

// fill words rows from the cache where it can, and the rest in batches.
func (n *narrator) fill(table modelTable, rows []row) {
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(b.weight, a.weight) })
	if len(rows) > table.maxRows {
		n.Omit("model", fmt.Sprintf(
			"the %s table is worded by the model for its %d largest rows; the other %d give the facts",
			table.name, table.maxRows, len(rows)-table.maxRows))
		rows = rows[:table.maxRows]
	}
	fields := append([]llm.Field{{Name: "id", Schema: llm.Integer("")}}, table.fields...)
	base := llm.Request{
		Fast:   true,
		System: n.system(table.name),
		Schema: llm.Object(llm.Field{Name: "rows", Schema: llm.Array(llm.Object(fields...))}),
	}
	answers := n.newRowCache(base.System)
	var missing []row
	for _, r := range rows {
		// The team may have gained a name since the answer was checked.
		if answer, ok := answers.get(r); ok && !answer.raises(n.objection(r.subject)) {
			n.acceptRow(r, answer)
		} else {
			missing = append(missing, r)
		}
	}
	cached := len(rows) - len(missing)
	n.in.Model.CountCached((cached + batchRows - 1) / batchRows)

	room := min(batchTokens, n.in.Model.RequestTokens()-base.Tokens()-100)
	batches := n.makeBatches(table, missing, room)
	n.inParallel(len(batches), func(i int) {
		request := base
		request.Label = fmt.Sprintf("%s: %s %d of %d", n.Team.Name, table.name, i+1, len(batches))
		request.User = batches[i].user
		request.MaxTokens = 200 + 200*len(batches[i].rows)
		err := n.askRows(request, batches[i], answers)
		if n.noteFailure(table.noun, len(batches[i].rows), err) {
			n.markUnfinished(batches[i].rows)
		}
	})
}

// makeBatches packs rows into batches of at most room tokens.
func (n *narrator) makeBatches(table modelTable, rows []row, room int) []*batch {
	// A row's id and delimiters take about this many tokens.
	const rowOverhead = 30
	var batches []*batch
	var last *batch
	for _, r := range rows {
		code, err := r.code()
		if n.noteFailure(table.noun, 1, err) {
			continue
		}
		heading := r.facts + r.background
		shown, _ := fit(heading+code, min(table.rowTokens, room-rowOverhead))
		if last == nil || len(last.rows) == batchRows || llm.Tokens(last.user+shown)+rowOverhead > room {
			last = &batch{}
			batches = append(batches, last)
		}
		last.rows = append(last.rows, r)
		last.evidence = append(last.evidence, claim.NewEvidence(
			claim.Passage{Kind: claim.Facts, Text: r.facts},
			claim.Passage{Kind: claim.Background, Text: r.background},
			claim.Passage{Kind: claim.Code, Text: strings.TrimPrefix(shown, heading)},
		))
		last.user += llm.Data("row", "id: "+strconv.Itoa(len(last.rows))+"\n"+shown) + "\n"
	}
	return batches
}

// askRows has the model word a batch, and checks each row against its own code.
func (n *narrator) askRows(request llm.Request, b *batch, answers rowCache) error {
	var reply struct{ Rows []rowAnswer }
	if err := n.in.Model.AskJSON(n.ctx, request, &reply); err != nil {
		return err
	}
	checked := make([]checkedRow, len(b.rows))
	var statements []claim.Statement
	for i, r := range b.rows {
		var answer rowAnswer
		if found := slices.IndexFunc(reply.Rows, func(a rowAnswer) bool { return a.ID == i+1 }); found >= 0 {
			answer = reply.Rows[found]
		}
		cells := r.cells(answer)
		checked[i] = checkedRow{Difficulty: answer.Difficulty, Cells: make([]claim.Result, len(cells))}
		for _, cell := range cells {
			cell.Evidence = b.evidence[i]
			cell.Objection = n.objection(r.subject)
			statements = append(statements, cell)
		}
	}
	results, err := n.check(statements...)
	if err != nil {
		return err
	}
	for i, r := range b.rows {
		results = results[copy(checked[i].Cells, results):]
		// A row that the model skipped is remembered too, so that a rerun asks nothing.
		answers.put(r, checked[i])
		n.acceptRow(r, checked[i])
	}
	return nil
}

// checkedRow is what became of the model's answer on one row.
type checkedRow struct {
	Difficulty string
	Cells      []claim.Result
}

// raises reports whether there is an objection to any text that passed.
func (c checkedRow) raises(objection func(string) string) bool {
	return slices.ContainsFunc(c.Cells, func(cell claim.Result) bool { return objection(cell.Text) != "" })
}

func (n *narrator) acceptRow(r row, answer checkedRow) {
	const maxCellLength = 500
	var cells []string
	for _, cell := range answer.Cells {
		n.drop(cell.Dropped...)
		cells = append(cells, text.Shorten(n.restorePaths(cell.Text, r.file), maxCellLength))
	}
	if cells[0] != "" {
		r.accept(cells, answer.Difficulty)
	}
}

func (n *narrator) markUnfinished(rows []row) {
	n.lock.Lock()
	defer n.lock.Unlock()
	for _, r := range rows {
		n.unfinished[r.file] = true
	}
}

// rowCache keeps checked answers row by row, so that one changed file does not cost its whole batch again.
type rowCache struct {
	// store is nil in a dry run, which shows every request.
	store     *cache.Store
	keyPrefix []string
}

func (n *narrator) newRowCache(systemPrompt string) rowCache {
	settings := n.in.Model.Settings()
	c := rowCache{keyPrefix: []string{
		"3", settings.Provider, settings.Endpoint(), settings.FastModel, strconv.FormatBool(settings.Verify), systemPrompt,
	}}
	if !n.in.Model.DryRun() {
		c.store = n.in.Cache
	}
	return c
}

func (c rowCache) key(r row) string {
	return cache.Key(slices.Concat(c.keyPrefix, r.keyParts)...)
}

func (c rowCache) get(r row) (checkedRow, bool) {
	var answer checkedRow
	stored, ok := c.store.Get("rows", c.key(r))
	ok = ok && json.Unmarshal(stored, &answer) == nil
	return answer, ok && len(answer.Cells) == len(r.cells(rowAnswer{}))
}

func (c rowCache) put(r row, answer checkedRow) {
	if data, err := json.Marshal(answer); err == nil {
		c.store.Put("rows", c.key(r), data)
	}
}
