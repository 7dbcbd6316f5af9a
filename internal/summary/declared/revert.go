package declared

import (
	"slices"
	"strconv"
	"strings"

	"example.com/recount/internal/text"
)

var (
	revertPattern = text.LazyRegexp(`(?i)^(?:⏪\S* |:rewind: |\w+(?:\([^)]*\))?: )?(?:revert|reapply)(?:s|ed)?` +
		`(?:\([^)]*\))?!?:? +(.+)$`)
	revertedIDPattern      = text.LazyRegexp(`(?i)(?:reverts (?:commits? )?|^refs: |^)([0-9a-f]{7,64})\b`)
	revertedRequestPattern = text.LazyRegexp(`(?im)^(?:(?:this )?reverts (?:merge request |pull request |pr )?|pr |)` +
		`[\w./-]*[#!](\d+)\.?$`)
	partlyPattern = text.LazyRegexp(`(?i)\b(?:partial(?:ly)?|partly|parts? of|some of)\b`)
)

// revertedSubject returns what a revert's subject says that it takes back.
func revertedSubject(subject string) (quoted string, isRevert bool) {
	match := revertPattern().FindStringSubmatch(withoutCredits(subject))
	if match == nil {
		return "", false
	}
	quoted = match[1]
	if last := strings.LastIndex(quoted, `"`); quoted[0] == '"' && last > 0 {
		quoted = quoted[1:last]
	}
	return quoted, true
}

// revertTargets finds the commit that a revert names, among those before it.
type revertTargets struct {
	byID, bySubject map[string]*commit
	byNumber        map[int]*commit
}

func subjectKey(subject string) string {
	return strings.Join(lettersOf(withoutCredits(subject)), " ")
}

// cancelReverts marks each change that is undone within the range, and its revert.
func (h *history) cancelReverts() {
	earlier := revertTargets{map[string]*commit{}, map[string]*commit{}, map[int]*commit{}}
	targets := map[*commit][]*commit{}
	for _, c := range h.commits {
		if !c.Merge {
			targets[c] = earlier.namedBy(c)
		}
		earlier.byID[c.ID[:min(len(c.ID), shortID)]] = c
		earlier.bySubject[subjectKey(c.Subject)] = c
		if c.number != 0 {
			earlier.byNumber[c.number] = c
		}
	}
	// From the newest, so that a revert that is itself reverted undoes nothing.
	for _, revert := range slices.Backward(h.commits) {
		if revert.isCancelled() {
			continue
		}
		undone := undoneBy(revert, targets[revert])
		for _, c := range undone {
			c.undoneBy = revert
			revert.undoes = undone[0]
		}
	}
}

func (t revertTargets) namedBy(revert *commit) []*commit {
	quoted, isRevert := revertedSubject(revert.Subject)
	remarks := strings.Replace(revert.Subject, `"`+quoted+`"`, "", 1) + "\n" + revert.Body
	if !isRevert || partlyPattern().MatchString(remarks) {
		return nil
	}
	var named []*commit
	ids := revertedIDPattern().FindAllStringSubmatch(quoted+"\n"+revert.Body, -1)
	for _, match := range ids {
		named = append(named, t.byID[match[1][:shortID]])
	}
	for _, match := range revertedRequestPattern().FindAllStringSubmatch(quoted+"\n"+revert.Body, -1) {
		number, _ := strconv.Atoi(match[1])
		named = append(named, t.byNumber[number])
	}
	named = slices.DeleteFunc(named, func(c *commit) bool { return c == nil })
	// A rebase changes ids, so the subject counts even where an id is given.
	if key := subjectKey(quoted); len(named) == 0 && key != "" && t.bySubject[key] != nil {
		return []*commit{t.bySubject[key]}
	}
	return named
}

// undoneBy returns the commits that a revert cancels, a merged request's among them. It
// cancels none if it leaves some of their code alone.
func undoneBy(revert *commit, targets []*commit) []*commit {
	touched := map[string]bool{}
	for _, file := range revert.paths {
		touched[file] = true
	}
	isLeft := func(file string) bool { return !touched[file] && choreOfPath(file) == "" }
	var undone []*commit
	for _, target := range targets {
		if target.isCancelled() || slices.ContainsFunc(target.paths, isLeft) || target.Merge && len(target.members) == 0 {
			return nil
		}
		undone = append(undone, target)
		for _, member := range target.members {
			if !member.isCancelled() {
				undone = append(undone, member)
			}
		}
	}
	return undone
}
