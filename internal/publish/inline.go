package publish

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/publish/forge"
)

// MaxInline is the most inline comments that a pull request has open at once.
// GitHub lets a token create 80 things a minute.
const MaxInline = 50

// The states of an inline comment, as its marker spells them.
const (
	stateOpen    = "finding"
	stateCleared = "cleared"
)

// inlineFinding is a finding as an inline comment. Its keys are hashes, and are
// stored in the comment's marker.
type inlineFinding struct {
	// key identifies the finding, and ruleKey its rule.
	key, ruleKey string
	// fieldKey identifies the rule on one field of one asset, whatever its value.
	fieldKey string
	path     string
	line     int
	markdown string
	// rank rises with severity.
	rank int
}

// markerKey hashes any text into a word that is safe in a marker.
func markerKey(s string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(s))) }

func (f inlineFinding) body(state string) string {
	marker := fmt.Sprintf("%s%s %s %s %s -->\n", markerPrefix, state, f.key, f.ruleKey, f.fieldKey)
	if state == stateCleared {
		return marker + "✅ **No longer reported.** It read:\n\n" + f.markdown
	}
	return marker + f.markdown
}

// parseInline reads what body wrote. ok is false for any other comment.
func parseInline(body string) (finding inlineFinding, state string, ok bool) {
	firstLine, markdown, _ := strings.Cut(body, "\n")
	marker, hasPrefix := strings.CutPrefix(firstLine, markerPrefix)
	fields := strings.Fields(strings.TrimSuffix(strings.TrimSpace(marker), "-->"))
	if !hasPrefix || len(fields) < 3 {
		return inlineFinding{}, "", false
	}
	state = fields[0]
	if state != stateOpen && state != stateCleared {
		return inlineFinding{}, "", false
	}
	finding = inlineFinding{key: fields[1], ruleKey: fields[2], markdown: markdown}
	if len(fields) > 3 {
		finding.fieldKey = fields[3]
	}
	return finding, state, true
}

// openThreads are the inline comments that stay open.
type openThreads struct {
	count int
	// keys are those of the post's findings that have one.
	keys map[string]bool
	// replaceable have no replies, so at the limit a worse finding may take their place.
	replaceable []rankedComment
}

type rankedComment struct {
	comment forge.Comment
	rank    int
}

// reconcileInline updates or removes our inline comments, then adds the missing ones.
func (s *sender) reconcileInline(ctx context.Context, existing []forge.Comment) error {
	if s.post.Head != s.Head {
		// A report of another commit can neither place a finding nor show one fixed.
		s.outcome.Unplaced = len(s.post.findings)
		return nil
	}
	reported := map[string]inlineFinding{}
	for _, finding := range s.post.findings {
		reported[finding.key] = finding
	}
	uncommented := uncommentedByField(s.post.findings, existing)
	threads := &openThreads{keys: map[string]bool{}}
	for _, comment := range existing {
		old, state, ok := parseInline(comment.Body)
		if !ok {
			continue
		}
		current, stillReported := reported[old.key]
		// A value that changed and is still wrong keeps its thread, resolved or not.
		field := fieldInFile{comment.Path, old.fieldKey}
		if !stillReported && state == stateOpen && len(uncommented[field]) > 0 {
			current = uncommented[field][0]
			uncommented[field] = uncommented[field][1:]
			stillReported = true
		}
		var err error
		switch {
		case stillReported:
			err = s.keepThread(ctx, threads, comment, current, state)
		case state == stateCleared:
			// An earlier run cleared it.
		case s.post.ruleRanFully(old.ruleKey):
			err = s.clearThread(ctx, comment, old)
		default:
			threads.count++ // it may still apply
		}
		if err != nil {
			return err
		}
	}
	return s.addInline(ctx, threads)
}

type fieldInFile struct{ path, fieldKey string }

// uncommentedByField groups the findings that have no comment yet.
func uncommentedByField(findings []inlineFinding, existing []forge.Comment) map[fieldInFile][]inlineFinding {
	commented := map[string]bool{}
	for _, comment := range existing {
		old, _, _ := parseInline(comment.Body)
		commented[old.key] = true
	}
	byField := map[fieldInFile][]inlineFinding{}
	for _, finding := range findings {
		if !commented[finding.key] {
			field := fieldInFile{finding.path, finding.fieldKey}
			byField[field] = append(byField[field], finding)
		}
	}
	return byField
}

// keepThread brings up to date the comment of a finding that is still reported.
func (s *sender) keepThread(
	ctx context.Context, threads *openThreads, comment forge.Comment, finding inlineFinding, state string,
) error {
	isDuplicate := threads.keys[finding.key]
	assetMoved := comment.Path != finding.path
	if isDuplicate || assetMoved {
		if comment.HasReplies {
			return nil
		}
		return s.Client.Delete(ctx, comment)
	}
	threads.keys[finding.key] = true
	threads.count++
	if !comment.HasReplies {
		threads.replaceable = append(threads.replaceable, rankedComment{comment, finding.rank})
	}
	return s.rewrite(ctx, comment, finding, state, stateOpen)
}

// clearThread deletes the comment of a fixed finding. One with replies is marked
// as cleared instead, so that the replies still make sense.
func (s *sender) clearThread(ctx context.Context, comment forge.Comment, finding inlineFinding) error {
	s.outcome.Cleared++
	if comment.HasReplies {
		return s.rewrite(ctx, comment, finding, stateOpen, stateCleared)
	}
	return s.Client.Delete(ctx, comment)
}

// rewrite updates a comment's text, and resolves or reopens it if its state changes.
func (s *sender) rewrite(ctx context.Context, comment forge.Comment, finding inlineFinding, from, to string) error {
	body := finding.body(to)
	if sameText(comment.Body, body) {
		return nil
	}
	if err := s.Client.Update(ctx, comment, body); err != nil {
		return err
	}
	if from == to {
		return nil
	}
	err := s.Client.SetResolved(ctx, comment, to == stateCleared)
	// Resolving takes a higher role than commenting, and the comment tells the state anyway.
	if errors.Is(err, forge.ErrDenied) {
		s.outcome.Unresolved++
		return nil
	}
	return err
}

// addInline comments on the findings that have no thread, up to MaxInline.
func (s *sender) addInline(ctx context.Context, threads *openThreads) error {
	slices.SortStableFunc(threads.replaceable, func(a, b rankedComment) int { return a.rank - b.rank })
	var comments []forge.Inline
	s.outcome.Unplaced = 0
	for _, finding := range s.post.findings {
		oldPath, onAddedLine := s.Changed.find(finding.path, finding.line)
		switch {
		case threads.keys[finding.key] || !onAddedLine:
			continue
		case threads.count < MaxInline:
			threads.count++
		case len(threads.replaceable) > 0 && threads.replaceable[0].rank < finding.rank:
			if err := s.Client.Delete(ctx, threads.replaceable[0].comment); err != nil {
				return err
			}
			threads.replaceable = threads.replaceable[1:]
			s.outcome.Unplaced++ // the finding that lost its comment
		default:
			s.outcome.Unplaced++
			continue
		}
		threads.keys[finding.key] = true
		comment := forge.Inline{Path: finding.path, OldPath: oldPath, Line: finding.line, Body: finding.body(stateOpen)}
		comments = append(comments, comment)
	}
	if len(comments) == 0 {
		return nil
	}
	refused, err := s.Client.CreateInline(ctx, s.Head, comments)
	if err != nil {
		return err
	}
	s.outcome.Added += len(comments) - refused
	s.outcome.Unplaced += refused
	return nil
}
