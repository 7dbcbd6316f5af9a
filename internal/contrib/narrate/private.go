package narrate

import (
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/config"
	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/contrib/measure"
	"example.com/recount/internal/git"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

// findPrivateFiles returns a repository's private lists. They are not cached,
// since an uncommitted config can mark one too.
func findPrivateFiles(repo *git.Repo, evidence contrib.RepoEvidence) *config.PrivateFiles {
	private := config.FindPrivateFiles(repo, evidence.ConfigCommits...)
	// Back to a list's first name, and from there to all its later ones.
	for _, move := range slices.Backward(evidence.Moves) {
		private.Follow(move.From, move.To)
	}
	for _, move := range evidence.Moves {
		private.Follow(move.From, move.To)
	}
	return private
}

// maskedCode returns a file, or those of its lines that at lists, without comments, secrets or names.
func (n *narrator) maskedCode(file contrib.Path, blob string, at []int32) (string, error) {
	content, err := n.repos[file.Repo].Blob(blob, filefilter.SizeLimit(file.Path))
	if err != nil {
		return "", fmt.Errorf("reading %s: %w", file.Path, err)
	}
	name, content := measure.AsScript(file.Path, filefilter.Text(file.Path, content))
	// The parser and the line scanner each know comments that the other misses,
	// such as those in a page's scripts.
	if classify.Path(name) != classify.Docs {
		content = syntax.StripComments(content, syntax.Comments(n.ctx, name, content))
	}
	lines := filefilter.WithoutComments(name, content)
	for i, line := range lines {
		lines[i] = text.Printable(line)
	}
	// Secrets go first, since an excerpt, a cut or a pseudonym could disguise one.
	code := secret.MaskFile(name, strings.Join(lines, "\n"))
	code = n.masker.Mask(selectLines(code, at))
	var short strings.Builder
	for line := range strings.SplitSeq(code, "\n") {
		short.WriteString(text.Shorten(line, 200) + "\n")
	}
	return strings.TrimSpace(short.String()), nil
}

// selectLines returns the lines that at lists, or all if it is nil, with "..."
// for a gap. It drops blank lines, and stops well past what a request can take.
func selectLines(code string, at []int32) string {
	var out strings.Builder
	skipped := false
	for i, line := range strings.Split(code, "\n") {
		_, wanted := slices.BinarySearch(at, int32(i))
		switch {
		case strings.TrimSpace(line) == "":
		case at != nil && !wanted:
			skipped = true
		case out.Len() < 4*fileTokens*llm.BytesPerToken:
			if skipped && out.Len() > 0 {
				out.WriteString("...\n")
			}
			out.WriteString(line + "\n")
			skipped = false
		}
	}
	return out.String()
}

// isPrivate reports whether a model gets no more than a file's name and size.
func (n *narrator) isPrivate(file contrib.Path) bool {
	return secret.IsFile(file.Path) || n.private[file.Repo].Holds(file.Path)
}
