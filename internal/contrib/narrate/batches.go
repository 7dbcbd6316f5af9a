package narrate

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/text"
)

// batch is the rows of one request, and their text.
type batch struct {
	rows []row
	user string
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
		if answer, ok := answers.get(r); ok {
			r.accept(answer)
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
		err := n.askRows(request, batches[i].rows, answers)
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
		shown, _ := fit(r.heading+code, min(table.rowTokens, room-rowOverhead))
		if last == nil || len(last.rows) == batchRows || llm.Tokens(last.user+shown)+rowOverhead > room {
			last = &batch{}
			batches = append(batches, last)
		}
		last.rows = append(last.rows, r)
		last.user += llm.Data("row", "id: "+strconv.Itoa(len(last.rows))+"\n"+shown) + "\n"
	}
	return batches
}

func (n *narrator) askRows(request llm.Request, rows []row, answers rowCache) error {
	var reply struct{ Rows []rowAnswer }
	if err := n.in.Model.AskJSON(n.ctx, request, &reply); err != nil {
		return err
	}
	for i, r := range rows {
		var answer rowAnswer
		if found := slices.IndexFunc(reply.Rows, func(a rowAnswer) bool { return a.ID == i+1 }); found >= 0 {
			answer = reply.Rows[found]
		}
		// A row that the model skipped is remembered too, so that a rerun asks nothing.
		answers.put(r, answer)
		r.accept(answer)
	}
	return nil
}

func (n *narrator) markUnfinished(rows []row) {
	n.lock.Lock()
	defer n.lock.Unlock()
	for _, r := range rows {
		n.unfinished[r.file] = true
	}
}

// rowCache keeps answers row by row, so that one changed file does not cost its whole batch again.
type rowCache struct {
	// store is nil in a dry run, which shows every request.
	store     *cache.Store
	keyPrefix []string
}

func (n *narrator) newRowCache(systemPrompt string) rowCache {
	settings := n.in.Model.Settings()
	c := rowCache{keyPrefix: []string{"2", settings.Provider, settings.Endpoint(), settings.FastModel, systemPrompt}}
	if !n.in.Model.DryRun() {
		c.store = n.in.Cache
	}
	return c
}

func (c rowCache) key(r row) string {
	return cache.Key(slices.Concat(c.keyPrefix, r.keyParts)...)
}

func (c rowCache) get(r row) (rowAnswer, bool) {
	stored, ok := c.store.Get("rows", c.key(r))
	cells := strings.Split(string(stored), "\n")
	if !ok || len(cells) != 5 {
		return rowAnswer{}, false
	}
	return rowAnswer{Purpose: cells[0], Difficulty: cells[1], Why: cells[2], Description: cells[3]}, true
}

func (c rowCache) put(r row, answer rowAnswer) {
	c.store.Put("rows", c.key(r), fmt.Appendf(nil, "%s\n%s\n%s\n%s\n",
		text.OneLine(answer.Purpose), answer.Difficulty, text.OneLine(answer.Why), text.OneLine(answer.Description)))
}
