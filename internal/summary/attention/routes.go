package attention

import (
	"path"
	"slices"
	"strings"
	"sync"

	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/summary/fact"
	"example.com/recount/internal/text"
)

// accessWords tell a guard that decides who gets in from one that logs, caches or loads a record.
var accessWords = wordsOf(`auth authn authz authenticate authenticated authentication authenticator authorize
	authorise authorized authorization unauthenticated oauth oidc jwt token bearer apikey key login logged signed signin
	signature session password mfa otp sudo passport permission permissions perm perms permit role roles policy
	policies acl access admin admins superuser staff owner moderator member user can ability scope scopes secure
	secured security guard guards protect protected restrict restricted deny forbid public anonymous guest verified
	verify csrf xsrf forgery cors helmet throttle throttles throttler ratelimit limiter limit captcha require
	required requires ensure`)

// loaderVerbs start the name of a guard that only fetches something, such as set_user.
var loaderVerbs = []string{"set_", "load_", "find_", "assign_", "track_", "log_"}

// harmlessWords outweigh accessWords, as in require_POST and get_db_session.
var harmlessWords = wordsOf("db database cache logger logging metrics locale swagger methods")

func controlsAccess(guard string) bool {
	isLoader := slices.ContainsFunc(loaderVerbs, func(verb string) bool { return strings.HasPrefix(guard, verb) })
	isSession := strings.Contains(guard, "_session") && strings.HasPrefix(guard, "Depends")
	name, _, _ := strings.Cut(strings.TrimPrefix(guard, "Depends("), "(")
	return accessWords.inName(guard) && !harmlessWords.inName(name) && !isLoader && !isSession
}

func accessGuards(guards []string) []string {
	return slices.DeleteFunc(guards, func(guard string) bool { return !controlsAccess(guard) })
}

// guardChange is one change of guards, with all the routes that it affects.
type guardChange struct {
	opening string
	at      surface.Place
	routes  []string
	isGain  bool
	// bareHandlers are those of the routes that lose a guard and gain none.
	bareHandlers []string
}

func (f *finder) findGuards() {
	var changes []*guardChange
	byOpening := map[string]*guardChange{}
	for _, c := range fact.WithoutTwins(f.Changes.Surfaces.Routes) {
		if c.Before == nil || c.After == nil || IsAside(c.After.File) {
			continue
		}
		lost, gained := fact.GuardChanges(c)
		lost, gained = accessGuards(lost), accessGuards(gained)
		opening := describeGuards(lost, gained)
		if opening == "" {
			continue
		}
		if byOpening[opening] == nil {
			byOpening[opening] = &guardChange{opening: opening, at: c.After.Place, isGain: len(lost) == 0}
			changes = append(changes, byOpening[opening])
		}
		byOpening[opening].routes = append(byOpening[opening].routes, c.After.Name())
		if len(gained) == 0 {
			byOpening[opening].bareHandlers = append(byOpening[opening].bareHandlers, c.After.Handler)
		}
	}
	newChecks := sync.OnceValue(f.newAccessChecks)
	for _, gains := range []bool{false, true} {
		for _, c := range changes {
			if c.isGain == gains {
				sentence := c.opening + describeRoutes(c.routes)
				if len(c.bareHandlers) > 0 {
					sentence += describeSuccessor(c.bareHandlers, newChecks())
				}
				f.add(Security, Guards, c.at, sentence, c.routes...)
			}
		}
	}
}

// newAccessChecks returns the added checks of access, but for those that only move within a file.
func (f *finder) newAccessChecks() []check {
	var all []check
	for _, file := range f.Changes.Files {
		if file.Kind != classify.Source || !f.isProduct(file) {
			continue
		}
		var added []check
		gain := map[string]int{}
		for line := range file.ChangedLines() {
			noun, name := protectionIn(line.Text)
			if noun != accessCheck {
				continue
			}
			gain[name] += weight(line)
			if line.Mark == '+' {
				added = append(added, check{noun, name, f.functionAround(file, line), line, file.Path})
			}
		}
		all = append(all, slices.DeleteFunc(added, func(c check) bool { return gain[c.name] <= 0 })...)
	}
	return all
}

var handlerPart = text.LazyRegexp(`\w+`)

// describeSuccessor names a new check in a function or file that one of the handlers is named after.
func describeSuccessor(handlers []string, checks []check) string {
	isNamed := map[string]bool{}
	for _, part := range handlerPart().FindAllString(strings.Join(handlers, " "), -1) {
		isNamed[part] = true
	}
	for _, c := range checks {
		file := path.Base(c.path)
		for _, place := range []string{c.function, strings.TrimSuffix(file, path.Ext(file))} {
			if isNamed[place] {
				return "; " + fact.Code(place) + " gains the check " + fact.Code(c.name) + ", which may take its place"
			}
		}
	}
	return ""
}

func describeGuards(lost, gained []string) string {
	noun := func(guards []string) string {
		if len(guards) > 1 {
			return "the guards " + fact.CodeList(guards)
		}
		return "the guard " + fact.CodeList(guards)
	}
	switch {
	case len(lost) > 0 && len(gained) > 0:
		return "Replaces " + noun(lost) + " with " + fact.CodeList(gained) + " on "
	case len(lost) > 0:
		return "Removes " + noun(lost) + " from "
	case len(gained) > 0:
		return "Adds " + noun(gained) + " to "
	}
	return ""
}

func describeRoutes(routes []string) string {
	if len(routes) <= 3 {
		return fact.CodeList(routes)
	}
	return text.Count(len(routes), "route") + ": " + fact.CodeList(routes)
}

func (f *finder) findRoutes() {
	for _, c := range fact.WithoutTwins(f.Changes.Surfaces.Routes) {
		if c.Before == nil || IsAside(c.Before.File) {
			continue
		}
		name := c.Before.Name()
		if prefix, isIncluded := strings.CutSuffix(c.Before.Path, "{*}"); isIncluded && c.After == nil {
			f.add(Breaking, Routes, c.Before.Place, "Removes a group of routes under "+fact.Code(prefix), name)
			continue
		}
		if c.After == nil {
			f.add(Breaking, Routes, c.Before.Place, "Removes the route "+fact.Code(name), name)
			continue
		}
		// Where only one side's prefix is known, the address may well be the same.
		isComparable := strings.Contains(name, route.UnknownPrefix) == strings.Contains(c.After.Path, route.UnknownPrefix)
		if fact.IsMoved(c) && isComparable {
			f.add(Breaking, Routes, c.After.Place, "Moves the route "+fact.Code(name)+" to "+fact.Code(c.After.Name()), name)
		}
	}
}
