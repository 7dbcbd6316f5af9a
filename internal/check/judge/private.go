package judge

import (
	"errors"
	"fmt"

	"example.com/recount/internal/config"
	"example.com/recount/internal/secret"
)

// ErrPrivate is why a judgement rule is not run on what no model may read.
var ErrPrivate = errors.New("is never sent to a model; make the rule deterministic")

// isPrivate reports whether a file holds secrets, or a list that is private on
// either side of the change.
func (j *Judge) isPrivate(file string) bool {
	if file == "" {
		return false
	}
	if j.private == nil {
		j.private = config.FindPrivateFiles(j.Repo, j.Range.Base, j.Range.Head, j.Range.Tip)
		j.private.AddConfig(j.Catalog.Config.Folder.Files[config.ConfigFile])
	}
	return j.private.Holds(file) || secret.IsFile(file)
}

// checkAssetMayBeSent fails for an asset in a private list or a file of secrets.
func (j *Judge) checkAssetMayBeSent(rev *review) error {
	c := rev.change
	// Such an asset is only a name and counts of lines.
	if c.Type == config.FileType && !rev.withCode {
		return nil
	}
	for _, file := range []string{c.Path, c.OldPath} {
		if j.isPrivate(file) {
			return fmt.Errorf("%s holds secrets or a private list, and %w", file, ErrPrivate)
		}
	}
	return nil
}

// checkListMayBeSent fails for a list that is made from a private file.
func (j *Judge) checkListMayBeSent(list config.List) error {
	files := map[string]bool{list.File: true}
	if list.Other != nil {
		files[list.Other.File] = true
	}
	if list.Assets != "" && list.Assets != config.FileType {
		all, err := j.Head.Assets(list.Assets)
		if err != nil {
			return err
		}
		for _, a := range all.Assets {
			files[a.Path] = true
		}
	}
	for file := range files {
		if j.isPrivate(file) {
			return fmt.Errorf("the list %s is private or secret, and %w", list.Name, ErrPrivate)
		}
	}
	return nil
}
