package publish

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/recount/internal/diff"
	"example.com/recount/internal/git"
	"example.com/recount/internal/publish/forge"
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
	// fieldKey stands for the rule on one field of one asset, whatever its value.
	fieldKey string
	path     string
	line     int
	markdown string
	// rank rises with severity.
	rank int
}

// keyOf makes any text fit to stand in a marker.
func keyOf(s string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(s))) }

func (n note) body(state string) string {
	marker := fmt.Sprintf("%s%s %s %s %s -->\n", markerPrefix, state, n.key, n.ruleKey, n.fieldKey)
	if state == cleared {
		return marker + "✅ **No longer reported.** It read:\n\n" + n.markdown
	}
	return marker + n.markdown
}

func parseNote(body string) (n note, state string, ok bool) {
	marker, rest, _ := strings.Cut(body, "\n")
	marker, marked := strings.CutPrefix(marker, markerPrefix)
	fields := strings.Fields(strings.TrimSuffix(strings.TrimSpace(marker), "-->"))
	if !marked || len(fields) < 3 || fields[0] != open && fields[0] != cleared {
		return note{}, "", false
	}
	if n = (note{key: fields[1], ruleKey: fields[2], markdown: rest}); len(fields) > 3 {
		n.fieldKey = fields[3]
	}
	return n, fields[0], true
}

// openThreads are the inline comments that stay.
type openThreads struct {
	count int
	keys  map[string]bool
	// spare are those without replies, which may give way to a worse finding.
	spare []spareThread
}

type spareThread struct {
	comment forge.Comment
	rank    int
}

func (s *sending) reconcileNotes(ctx context.Context, existing []forge.Comment) error {
	if s.post.Head != s.Head {
		// Neither its lines nor its silence say anything about the pull request.
		s.outcome.Unplaced = len(s.post.notes)
		return nil
	}
	wanted := map[string]note{}
	for _, n := range s.post.notes {
		wanted[n.key] = n
	}
	threads, successors := openThreads{keys: map[string]bool{}}, uncommented(s.post.notes, existing)
	for _, comment := range existing {
		old, state, ours := parseNote(comment.Body)
		current, stillReported := wanted[old.key]
		// A value that changed and is still wrong keeps its thread, resolved or not.
		if at := (field{comment.Path, old.fieldKey}); !stillReported && state == open && len(successors[at]) > 0 {
			current, stillReported, successors[at] = successors[at][0], true, successors[at][1:]
		}
		var err error
		switch {
		case !ours:
		case stillReported && (threads.keys[current.key] || comment.Path != current.path):
			// A duplicate, or left behind in a file that the asset has moved from.
			if !comment.Answered {
				err = s.Host.Delete(ctx, comment)
			}
		case stillReported:
			threads.keys[current.key] = true
			threads.count++
			if !comment.Answered {
				threads.spare = append(threads.spare, spareThread{comment, current.rank})
			}
			err = s.rewrite(ctx, comment, current, state, open)
		case state == cleared:
		case !s.post.judged(old.ruleKey):
			threads.count++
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
	return s.addNotes(ctx, threads)
}

type field struct{ path, key string }

// uncommented groups the notes that have no comment yet by the field they are about.
func uncommented(notes []note, existing []forge.Comment) map[field][]note {
	commented := map[string]bool{}
	for _, comment := range existing {
		old, _, _ := parseNote(comment.Body)
		commented[old.key] = true
	}
	byField := map[field][]note{}
	for _, n := range notes {
		if at := (field{n.path, n.fieldKey}); !commented[n.key] {
			byField[at] = append(byField[at], n)
		}
	}
	return byField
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

func (s *sending) addNotes(ctx context.Context, threads openThreads) error {
	slices.SortStableFunc(threads.spare, func(a, b spareThread) int { return a.rank - b.rank })
	var comments []forge.Inline
	s.outcome.Unplaced = 0
	for _, n := range s.post.notes {
		oldPath, changed := s.Changed.find(n.path, n.line)
		switch {
		case threads.keys[n.key] || !changed:
			continue
		case threads.count < MaxInline:
			threads.count++
		case len(threads.spare) > 0 && threads.spare[0].rank < n.rank:
			if err := s.Host.Delete(ctx, threads.spare[0].comment); err != nil {
				return err
			}
			threads.spare = threads.spare[1:]
			s.outcome.Unplaced++
		default:
			s.outcome.Unplaced++
			continue
		}
		threads.keys[n.key] = true
		comments = append(comments, forge.Inline{Path: n.path, OldPath: oldPath, Line: n.line, Body: n.body(open)})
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
