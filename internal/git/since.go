package git

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// SinceRange returns what reached HEAD's branch from a moment on. It follows
// first parents, so work counts from when it was merged, whenever it was written.
func (r *Repo) SinceRange(since time.Time) (Range, error) {
	head, err := r.Resolve("HEAD")
	if err != nil {
		return Range{}, err
	}
	before := "--min-age=" + strconv.FormatInt(max(since.Unix()-1, 0), 10)
	out, err := r.run("rev-list", "--first-parent", "--max-count=1", before, head, "--")
	if err != nil {
		return Range{}, err
	}
	base := strings.TrimSpace(string(out))
	when := strings.TrimSuffix(since.Format("2006-01-02 15:04"), " 00:00")
	span := Range{Base: base, Tip: base, Head: head, HeadName: head, HeadCommit: head}
	span.Label = fmt.Sprintf("since %s (%s..%s)", when, Short(base), Short(head))
	if base != "" {
		return span, nil
	}
	if r.Shallow {
		return Range{}, errors.New("this shallow clone does not reach back to " + when + "; " + Unshallow)
	}
	span.Base = r.EmptyTree()
	span.Label = fmt.Sprintf("since %s (the whole history, to %s)", when, Short(head))
	return span, nil
}
