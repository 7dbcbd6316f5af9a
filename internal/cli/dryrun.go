package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"example.com/recount/internal/llm"
	"example.com/recount/internal/text"
)

// previews gathers the requests of a dry run, to print them in a fixed order.
type previews struct {
	lock     sync.Mutex
	requests []preview
}

type preview struct {
	model string
	llm.Request
}

func (p *previews) add(model string, request llm.Request) {
	p.lock.Lock()
	defer p.lock.Unlock()
	p.requests = append(p.requests, preview{model, request})
}

// printPreviews ends a dry run. The requests are its output, so a command
// that is run dry prints no report, posts nothing and writes no file.
func (a *app) printPreviews() error {
	requests := a.previews.requests
	slices.SortFunc(requests, func(a, b preview) int {
		return cmp.Or(cmp.Compare(a.Label, b.Label), cmp.Compare(a.User, b.User))
	})
	var out strings.Builder
	total := 0
	for i, request := range requests {
		total += request.Tokens()
		model := cmp.Or(request.model, "no model set")
		fmt.Fprintf(&out, "=== Request %d of %d: %s (%s, about %s) ===\n",
			i+1, len(requests), request.Label, model, text.Count(request.Tokens(), "token"))
		fmt.Fprintf(&out, "--- system ---\n%s\n", strings.TrimSpace(request.System))
		fmt.Fprintf(&out, "--- user ---\n%s\n", strings.TrimSpace(request.User))
		if request.Schema != nil {
			fmt.Fprintf(&out, "--- answer schema ---\n%s\n", request.Schema)
		}
		out.WriteString("\n")
	}
	fmt.Fprintf(&out, "Dry run: %s, about %s. Nothing was sent.\n",
		text.Count(len(requests), "request"), text.Count(total, "input token"))
	_, err := fmt.Fprint(a.stdout, text.Printable(out.String()))
	return err
}
