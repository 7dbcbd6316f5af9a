//go:build linux

package main

import (
	"cmp"

	"example.com/recount/internal/change"
)

func init() {
	measures["environment"] = accuracyMeasure{assetType: "setting", answers: settingAnswers(true)}
	measures["settings"] = accuracyMeasure{assetType: "setting", answers: settingAnswers(false)}
	measures["permissions"] = accuracyMeasure{assetType: "permission", answers: permissionAnswers}
}

// settingAnswers words environment variables, or else all other settings, as "added NAME",
// "removed NAME" or "modified NAME to VALUE". A rename is both a removal and an addition, as the cases have it.
func settingAnswers(ofEnvironment bool) func(change.Change) []string {
	return func(c change.Change) []string {
		kind := cmp.Or(c.After.Get("kind").Text(), c.Before.Get("kind").Text())
		if (kind == "environment") != ofEnvironment {
			return nil
		}
		if c.Kind == change.Renamed {
			return []string{"removed " + c.OldName, "added " + c.Name}
		}
		answer := string(c.Kind) + " " + c.Name
		if c.Kind == change.Modified {
			answer += " to " + cmp.Or(c.After.Get("default").Text(), "nothing")
		}
		return []string{answer}
	}
}

// permissionAnswers are only what widens, since that is what a gate stops.
func permissionAnswers(c change.Change) []string {
	if c.After.Get("widens").Text() != "true" {
		return nil
	}
	return []string{c.Name}
}
