package publish

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"strings"

	"example.com/recount/internal/diff"
	"example.com/recount/internal/forge"
	"example.com/recount/internal/git"
)

// MaxInline is the most inline comments that a pull request has open at once.
// GitHub lets a token create 80 things a minute.
const MaxInline = 50

// The states of an inline comment, as its marker spells them.
const (
	open    = "finding"
	cleared = "cleared"
)

// note is a finding as an inline comment.
type note struct {
	// key and ruleKey stand for the fingerprint and the rule.
	key, ruleKey string
	path         string
	line         int
	markdown     string
}

// keyOf makes any text fit to stand in a marker.
func keyOf(s string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(s))) }

func (n note) body(state string) string {
	marker := fmt.Sprintf("%s%s %s %s -->\n", markerPrefix, state, n.key, n.ruleKey)
	if state == cleared {
		return marker + "✅ **No longer reported.** It read:\n\n" + n.markdown
	}
	return marker + n.markdown
}

func parseNote(body string) (n note, state string, ok bool) {
	marker, rest, _ := strings.Cut(body, "\n")
	marker, marked := strings.CutPrefix(marker, markerPrefix)
	fields := strings.Fields(marker)
	if !marked || len(fields) < 4 || fields[0] != open && fields[0] != cleared {
		return note{}, "", false
	}
	return note{key: fields[1], ruleKey: fields[2], markdown: rest}, fields[0], true
}

func (s *sending) reconcileNotes(ctx context.Context, existing []forge.Comment) error {
	wanted := map[string]note{}
	for _, n := range s.post.notes {
		wanted[n.key] = n
	}
	present, standing := map[string]bool{}, 0
	for _, comment := range existing {
		old, state, ours := parseNote(comment.Body)
		current, stillReported := wanted[old.key]
		var err error
		switch {
		case !ours:
		case present[old.key] && !comment.Answered:
			err = s.Host.Delete(ctx, comment)
		case stillReported:
			present[old.key] = true
			standing++
			err = s.rewrite(ctx, comment, current, state, open)
		case state == cleared:
		case !s.post.judged(old.ruleKey):
			standing++
		case comment.Answered: // deleting it would orphan people's replies
			s.outcome.Cleared++
			err = s.rewrite(ctx, comment, old, state, cleared)
		default:
			s.outcome.Cleared++
			err = s.Host.Delete(ctx, comment)
		}
		if err != nil {
			return err
		}
	}
	return s.addNotes(ctx, present, MaxInline-standing)
}

func (s *sending) rewrite(ctx context.Context, comment forge.Comment, n note, from, to string) error {
	if sameText(comment.Body, n.body(to)) {
		return nil
	}
	if err := s.Host.Update(ctx, comment, n.body(to)); err != nil || from == to {
		return err
	}
	return s.Host.SetResolved(ctx, comment, to == cleared)
}

func (s *sending) addNotes(ctx context.Context, present map[string]bool, room int) error {
	var comments []forge.Inline
	s.outcome.Unplaced = 0
	for _, n := range s.post.notes {
		oldPath, changed := s.Changed.find(n.path, n.line)
		switch {
		case present[n.key] || !changed:
		case len(comments) >= room || s.post.Head != s.Head:
			s.outcome.Unplaced++
		default:
			present[n.key] = true
			comments = append(comments, forge.Inline{Path: n.path, OldPath: oldPath, Line: n.line, Body: n.body(open)})
		}
	}
	if len(comments) == 0 {
		return nil
	}
	refused, err := s.Host.CreateInline(ctx, s.Head, comments)
	if err == nil {
		s.outcome.Added += len(comments) - refused
		s.outcome.Unplaced += refused
	}
	return err
}

// ChangedLines knows which of a post's lines a change added.
type ChangedLines struct {
	// oldPaths has an entry for each such line: its file's name before a
	// rename, or "".
	oldPaths map[place]string
}

type place struct {
	path string
	line int
}

// ReadChangedLines looks for the post's lines in the diff from base to head.
func ReadChangedLines(repo *git.Repo, base, head string, post *Post) (*ChangedLines, error) {
	changed := &ChangedLines{oldPaths: map[place]string{}}
	wanted := map[place]bool{}
	for _, n := range post.notes {
		wanted[place{n.path, n.line}] = true
	}
	if len(wanted) == 0 {
		return changed, nil
	}
	var data []byte
	err := repo.Patch(base, head, func(r io.Reader) (err error) {
		data, err = diff.ReadAll(r)
		return err
	})
	if err != nil || len(data) == 0 {
		return changed, err
	}
	patch, err := diff.Parse(data, nil)
	if err != nil {
		return nil, err
	}
	for _, file := range patch.Files {
		for _, hunk := range file.Hunks {
			at := place{file.Path, hunk.NewStart}
			for mark := range hunk.Lines() {
				if mark == '+' && wanted[at] {
					changed.oldPaths[at] = file.OldPath
				}
				if mark != '-' {
					at.line++
				}
			}
		}
	}
	return changed, nil
}

func (c *ChangedLines) find(path string, line int) (oldPath string, changed bool) {
	if c == nil {
		return "", path != "" && line > 0
	}
	oldPath, changed = c.oldPaths[place{path, line}]
	return oldPath, changed
}
