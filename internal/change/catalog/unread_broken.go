package catalog

import (
	"bytes"
	"errors"

	"example.com/recount/internal/git"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

const lfsPointerStart = "version https://git-lfs."

// reportIfUnreadable reports a file that seems to be the catalog's and cannot be looked into.
// One that was so before the change does not block.
func (s *unreadSearch) reportIfUnreadable(c *catalogSource, old, file git.Entry) (reported bool, err error) {
	what, err := s.whyUnreadable(c, file)
	if what == "" {
		return false, err
	}
	before := ""
	if old.IsFile() && !c.Covers(file.Path) {
		before, err = s.whyUnreadable(c, old)
	}
	s.report(c, file.Path, 1, c.explainOpaque(what, "commit it as a file that the source reads"), before == what)
	return true, err
}

// whyUnreadable describes a file near the catalog that seems to be one of its
// files and cannot be looked into, or returns "".
func (s *unreadSearch) whyUnreadable(c *catalogSource, file git.Entry) (string, error) {
	if c.Covers(file.Path) {
		// A file with entries is no pointer, and need not be read again.
		if document, err := s.parse(c, file, true); err != nil || document != nil && document.Root().Len() > 0 {
			return "", err
		}
	}
	content, err := s.reader.repo.Blob(file.ID, maxDistantBytes)
	if errors.Is(err, git.ErrTooLarge) {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	isNamedLikeOne := c.coversOtherSpelling(file.Path)
	if isNamedLikeOne && bytes.HasPrefix(content, []byte(lfsPointerStart)) {
		return "a Git LFS pointer, whose file is not read", nil
	}
	// A broken file that a glob matches is reported as such.
	if c.Covers(file.Path) {
		return "", nil
	}
	document, err := s.parse(c, file, true)
	if document != nil || err != nil {
		return "", err
	}
	appears, hasKey := c.Select.KeyAppearsIn(string(text.Decode(content)))
	isYAMLOrJSON := documentKeyOf(file, &asset.Source{}).format != ""
	if !appears && (hasKey || !isNamedLikeOne || !isYAMLOrJSON) {
		return "", nil
	}
	return "a file that no glob matches, and that is not valid " + string(asset.FormatOf(file.Path, content)), nil
}
