package correction

import (
	"errors"
	"fmt"
	"strings"

	"example.com/recount/internal/config"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// MaxBytes is the size of the largest file of corrections.
const MaxBytes = 1 << 20

var keys = []string{"commit", "path", "team", "repo", "credit", "confirm", "include", "reason", "by"}

// Read reads a file of corrections. Its error names every mistake, each with its line.
func Read(name string, data []byte) ([]Correction, error) {
	form := config.Folder{Files: map[string][]byte{name: text.Decode(data)}}.Open(name)
	if form.Err() == nil && !config.IsSet(form.Root) {
		return nil, fmt.Errorf("%s is empty; for no corrections, write version: 1 in it", name)
	}
	if form.Root.Kind() == asset.Map {
		// A later version may have other keys, which are then no mistakes.
		form.Version()
	}
	if err := mistakes(form, name); err != nil {
		return nil, err
	}
	form.Map(form.Root, "the file", "version", "corrections")
	var all []Correction
	for _, item := range form.List(form.Root, "corrections") {
		if !form.Map(item, "a correction", keys...) {
			continue
		}
		c := readCorrection(form, item)
		c.Place = fmt.Sprintf("%s:%d", name, item.Line())
		all = append(all, c)
	}
	if err := mistakes(form, name); err != nil {
		return nil, err
	}
	return all, nil
}

// mistakes returns the form's errors under the file's own name, since it is not in recount's folder.
func mistakes(form *config.Form, name string) error {
	err := form.Err()
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, each := range joined.Unwrap() {
			if mistake, ok := errors.AsType[*config.Error](each); ok {
				mistake.File = name
			}
		}
	}
	return err
}

func readCorrection(form *config.Form, item asset.Value) Correction {
	// A key that was left blank must not widen the correction.
	word := func(key string) string {
		value := strings.TrimSpace(form.Text(item, key))
		if field := item.Get(key); value == "" && field.Exists() && (field.IsScalar() || !config.IsSet(field)) {
			form.Fail(item, "%s is empty; fill it in, or remove it", key)
		}
		return value
	}
	c := Correction{
		Commit:  word("commit"),
		Path:    word("path"),
		Team:    word("team"),
		Repo:    word("repo"),
		Credit:  form.Texts(item, "credit"),
		Confirm: form.Bool(item, "confirm", false),
		Include: form.Bool(item, "include", false),
		Reason:  strings.TrimSpace(form.Text(item, "reason")),
		By:      strings.TrimSpace(form.Text(item, "by")),
	}
	hasCredit := config.IsSet(item.Get("credit"))
	c.Confirm = c.Confirm || c.Include && !hasCredit
	switch {
	case !hasCredit && !c.Confirm:
		form.Fail(item, "say who gets the credit: credit: [an address], credit: [] for nobody, or confirm: true")
	case hasCredit && c.Confirm && len(c.Credit) == 0:
		form.Fail(item, "credit: [] and confirm: true contradict each other; remove one")
	}
	if err := c.Check(); err != nil {
		form.Fail(item, "%v", err)
	}
	return c
}
