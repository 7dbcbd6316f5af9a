package lang

import (
	"slices"
	"strings"
	"testing"
)

func TestLookup(t *testing.T) {
	for _, c := range []struct{ path, of, forComments string }{
		{"src/a.PY", "Python", "Python"},
		{"a.hpp", "C++", "C++"},
		{"Dockerfile.dev", "Dockerfile", "Dockerfile"},
		{"dockerfile.py", "Python", "Python"},
		{"web/Gemfile", "Ruby", "Ruby"},
		{"a.m", "Objective-C", "MATLAB"},
		{"a.f90", "", "Fortran"},
		{"a.xyz", "", ""},
		{"a.go/.py", "", ""},
	} {
		if got := Of(c.path).Name; got != c.of {
			t.Errorf("Of(%q) = %q, want %q", c.path, got, c.of)
		}
		if got := ForComments(c.path).Name; got != c.forComments {
			t.Errorf("ForComments(%q) = %q, want %q", c.path, got, c.forComments)
		}
	}
}

func TestRecordsAreConsistent(t *testing.T) {
	for _, language := range slices.Concat(programmingLanguages, otherLanguages) {
		if Named(language.Name) != language {
			t.Errorf("two records are named %s", language.Name)
		}
		if language.Programming != slices.Contains(programmingLanguages, language) {
			t.Errorf("%s is in the wrong list", language.Name)
		}
		for _, extension := range language.Extensions {
			if Of("a."+strings.ToUpper(extension)) != language {
				t.Errorf("%s: the extension %q is taken, or not in lower case", language.Name, extension)
			}
		}
	}
	for _, language := range All() {
		if language.Syntax.LineComments == nil && language.Syntax.Blocks == nil {
			t.Errorf("%s has no comments", language.Name)
		}
		if (Named(language.Rival) == Unknown) != (language.IsRival == nil) {
			t.Errorf("%s needs both a known Rival and IsRival, or neither", language.Name)
		}
	}
}
