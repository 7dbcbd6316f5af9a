package openapi

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"example.com/recount/internal/change"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/asset"
)

// comparer is one run of the comparison.
type comparer struct {
	*change.Diff
	before, after map[string]*Description
	changed       map[string]bool
	results       *change.Attacher
}

func compare(ctx context.Context, diff *change.Diff) error {
	c := &comparer{Diff: diff, changed: map[string]bool{}, results: change.NewAttacher(diff)}
	for _, file := range diff.Paths {
		c.changed[file] = true
	}
	if err := c.describeBothSides(); err != nil {
		return err
	}
	for _, file := range slices.Sorted(maps.Keys(c.after)) {
		c.reportReferences(c.after[file])
	}
	for _, v := range pairOperations(c.before, c.after) {
		if err := ctx.Err(); err != nil {
			return err
		}
		c.compareVersions(v)
	}
	c.results.Finish()
	return nil
}

// describeBothSides leaves out a description whose main file does not parse at either side.
func (c *comparer) describeBothSides() error {
	var brokenAtBase, brokenAtHead []string
	var err error
	if c.before, brokenAtBase, err = describeAll(c.Base, c.Types); err != nil {
		return err
	}
	if c.after, brokenAtHead, err = describeAll(c.Head, c.Types); err != nil {
		return err
	}
	// The catalog reports a file that the change breaks.
	for _, file := range brokenAtHead {
		delete(c.before, file)
	}
	for _, file := range brokenAtBase {
		if c.after[file] != nil {
			c.Failures = append(c.Failures, report.Omission{
				Subject: file,
				Reason:  "it does not parse at the base, so what the change breaks in it is not known",
			})
		}
	}
	return nil
}

func describeAll(tree change.Tree, types []string) (map[string]*Description, []string, error) {
	descriptions := map[string]*Description{}
	var broken []string
	for _, assetType := range types {
		files, err := tree.Files(assetType)
		if err != nil {
			return nil, nil, err
		}
		for _, file := range files {
			d, err := describe(tree, file)
			_, isBroken := errors.AsType[*asset.SyntaxError](err)
			switch {
			case err == nil:
				descriptions[file] = d
			case !isBroken:
				return nil, nil, fmt.Errorf("reading %s: %w", file, err)
			case !slices.Contains(broken, file):
				broken = append(broken, file)
			}
		}
	}
	return descriptions, broken, nil
}

// reportReferences tells of what a description refers to and was not read, if the change touches it.
func (c *comparer) reportReferences(d *Description) {
	isTouched := c.changed[d.file]
	for _, file := range slices.Sorted(maps.Keys(d.files)) {
		isTouched = isTouched || c.changed[file]
		if d.files[file] == nil {
			c.Read = append(c.Read, file)
		}
		if broken, isBroken := errors.AsType[*asset.SyntaxError](d.files[file]); isBroken && c.changed[file] {
			c.reportBrokenFile(file, broken)
		}
	}
	if !isTouched {
		return
	}
	wasUnread := map[string]bool{}
	for _, old := range c.before {
		for _, ref := range old.unread {
			wasUnread[ref.text] = true
		}
	}
	listed := map[string]bool{}
	reported := map[reference]bool{}
	for _, ref := range d.unread {
		subject := fmt.Sprintf("%s:%d", ref.file, ref.line)
		omission := report.Omission{Subject: subject, Reason: fmt.Sprintf("%s was not read: %s", ref.text, ref.reason)}
		switch key := (reference{place: ref.place, text: ref.text}); {
		case reported[key]:
		case ref.missing && !wasUnread[ref.text]:
			reported[key] = true
			if !c.reportMissing(ref) {
				c.Failures = append(c.Failures, omission)
			}
		case !listed[ref.text]:
			listed[ref.text] = true
			c.Omissions = append(c.Omissions, omission)
		}
	}
}

func (c *comparer) reportBrokenFile(file string, broken *asset.SyntaxError) {
	isKnown := func(p change.Problem) bool { return p.Path == file }
	if !slices.ContainsFunc(c.Problems, isKnown) {
		c.Problems = append(c.Problems, change.Problem{
			Kind: change.ParseError, Type: "file", Name: file, Path: file, Line: broken.Line,
			Message: "an API description refers to this file, which does not parse: " + broken.Reason,
		})
	}
}

// reportMissing reports false if the reference is in no asset.
func (c *comparer) reportMissing(ref *reference) bool {
	difference := change.Difference{
		ID: operationChanged, Message: "refers to " + ref.text + ", which does not exist",
		Breaking: true, Path: ref.file, Line: ref.line,
	}
	if ref.isSchema {
		difference.ID = referenceBroken
		difference.Field = ref.text
	}
	switch {
	case ref.schema != nil && len(ref.schema.assets) > 0:
		return c.attach(nil, &ref.schema.part, difference)
	case ref.operation != nil:
		return c.attach(nil, &ref.operation.part, difference)
	}
	return false
}

// attach gives a difference to the assets of a part, and reports whether it has any. With no
// old part, the assets keep the change that they have. With no current one, they were removed.
func (c *comparer) attach(old, current *part, difference change.Difference) bool {
	var olds, currents map[string]*asset.Asset
	if old != nil {
		olds = old.assets
	}
	if current != nil {
		currents = current.assets
	}
	attached := false
	for _, assetType := range c.Types {
		if currents[assetType] != nil || current == nil && olds[assetType] != nil {
			c.results.Attach(assetType, olds[assetType], currents[assetType], difference)
			attached = true
		}
	}
	return attached
}
