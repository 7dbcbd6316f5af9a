package check

import (
	"errors"
	"fmt"

	"example.com/recount/internal/bundle"
	"example.com/recount/internal/config"
	"example.com/recount/internal/secret"
)

// errWithheld is why a judgement rule is not run on what no model may read.
var errWithheld = errors.New("is never sent to a model; make the rule deterministic")

// privateFiles holds the private lists of either side of the change.
func (r *run) privateFiles() *config.PrivateFiles {
	if r.private == nil {
		r.private = config.FindPrivateFiles(r.repo, r.span.Base, r.span.Head, r.span.Tip)
		r.private.AddConfig(r.catalog.Config.Folder.Files[config.ConfigFile])
	}
	return r.private
}

// checkAssetMayBeSent fails for an asset in a private list or a file of secrets.
func (r *run) checkAssetMayBeSent(change *bundle.Change) error {
	// Such an asset is only a name and counts of lines.
	if change.Type == config.FileType {
		return nil
	}
	for _, file := range []string{change.Path, change.OldPath} {
		if file != "" && (r.privateFiles().Holds(file) || secret.IsFile(file)) {
			return fmt.Errorf("%s holds secrets or a private list, and %w", file, errWithheld)
		}
	}
	return nil
}

// checkListMayBeSent fails for a list that is made from a private file.
func (r *run) checkListMayBeSent(list config.List) error {
	files := map[string]bool{list.File: true}
	if list.Other != nil {
		files[list.Other.File] = true
	}
	if list.Assets != "" && list.Assets != config.FileType {
		all, err := r.head.Assets(list.Assets)
		if err != nil {
			return err
		}
		for i := range all.Changes {
			files[all.Changes[i].Path] = true
		}
	}
	for file := range files {
		if file != "" && (r.privateFiles().Holds(file) || secret.IsFile(file)) {
			return fmt.Errorf("the list %s is private or secret, and %w", list.Name, errWithheld)
		}
	}
	return nil
}
