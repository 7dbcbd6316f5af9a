package php

import (
	"cmp"
	"slices"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
)

// laravelResourceRoutes are the routes of a resource. A member's path holds its parameter.
var laravelResourceRoutes = []struct {
	action, method, suffix string
	isMember               bool
}{
	{"index", "GET", "", false},
	{"create", "GET", "create", false},
	{"store", "POST", "", false},
	{"show", "GET", "", true},
	{"edit", "GET", "edit", true},
	{"update", "PUT", "", true},
	{"update", "PATCH", "", true},
	{"destroy", "DELETE", "", true},
}

// laravelResourceActions are the actions that each call declares by default.
var laravelResourceActions = map[string][]string{
	"resource":     {"index", "create", "store", "show", "edit", "update", "destroy"},
	"apiResource":  {"index", "store", "show", "update", "destroy"},
	"singleton":    {"show", "edit", "update"},
	"apiSingleton": {"show", "update"},
}

type laravelResource struct {
	// kind is a key of laravelResourceActions.
	kind       string
	name       string
	controller phpValue
	// options holds the calls that follow it, and its array of options in the same form.
	options []phpCall
}

// addResources reports whether the call declares one or more resources.
func (r *laravelReader) addResources(place surface.Place, group laravelGroup, call phpCall, after []phpCall) bool {
	kind, isMany := strings.CutSuffix(call.name, "s")
	if laravelResourceActions[kind] == nil {
		return false
	}
	controller := phpArgument(call.arguments, 1, "controller")
	controller.key = phpArgument(call.arguments, 0, "name").textOrUnknown()
	controllers, options := []phpValue{controller}, phpArgument(call.arguments, 2, "options")
	if isMany {
		controllers = phpArgument(call.arguments, 0, kind+"s").list()
		options = phpArgument(call.arguments, 1, "options")
	}
	for _, option := range options.items {
		name := option.key
		option.key = ""
		after = append(after, phpCall{name: name, arguments: []phpValue{option}})
	}
	for _, controller := range controllers {
		name := cmp.Or(controller.key, route.UnknownPrefix)
		r.addResource(place, group, laravelResource{kind: kind, name: name, controller: controller, options: after})
	}
	return true
}

func (r *laravelReader) addResource(place surface.Place, group laravelGroup, resource laravelResource) {
	group.controller = ""
	controller := group.action(resource.controller).controller
	actions := resource.actions()
	for _, endpoint := range laravelResourceRoutes {
		if slices.Contains(actions, endpoint.action) {
			uri := route.JoinPath(resource.path(endpoint.isMember), endpoint.suffix)
			action := laravelAction{controller, endpoint.action}
			r.add(place, resource.groupFor(endpoint.action, group), endpoint.method, uri, action)
		}
	}
}

func (res laravelResource) option(name string) (phpCall, bool) {
	i := slices.IndexFunc(res.options, func(call phpCall) bool { return call.name == name })
	if i < 0 {
		return phpCall{}, false
	}
	return res.options[i], !phpArgument(res.options[i].arguments, 0, "").source.TextIs("false")
}

func (res laravelResource) actions() []string {
	actions := slices.Clone(laravelResourceActions[res.kind])
	if _, isCreatable := res.option("creatable"); isCreatable {
		actions = append(actions, "store", "destroy")
		if res.kind == "singleton" {
			actions = append(actions, "create")
		}
	}
	if _, isDestroyable := res.option("destroyable"); isDestroyable {
		actions = append(actions, "destroy")
	}
	if only, found := res.option("only"); found {
		actions = phpTexts(only.arguments...)
	}
	except, _ := res.option("except")
	excepted := phpTexts(except.arguments...)
	return slices.DeleteFunc(actions, func(action string) bool { return slices.Contains(excepted, action) })
}

func (res laravelResource) groupFor(action string, group laravelGroup) laravelGroup {
	for _, call := range res.options {
		attribute, isForSome := strings.CutSuffix(call.name, "For")
		if !isForSome && call.name != "prefix" {
			group = group.with(call.name, call.arguments...)
		} else if isForSome && slices.Contains(phpTexts(phpArgument(call.arguments, 0, "methods")), action) {
			group = group.with(attribute, phpArgument(call.arguments, 1, "middleware"))
		}
	}
	return group
}

// path turns "admin/plots.plants" into admin/plots/{plot}/plants, with {plant} for a member.
func (res laravelResource) path(isMember bool) string {
	slash := strings.LastIndex(res.name, "/") + 1
	path, names := res.name[:slash], strings.Split(res.name[slash:], ".")
	if _, isShallow := res.option("shallow"); isShallow && isMember {
		names = names[len(names)-1:]
	}
	hasParameter := isMember && strings.HasSuffix(res.kind, "esource")
	for i, name := range names {
		path = route.JoinPath(path, name)
		if i < len(names)-1 || hasParameter {
			path = route.JoinPath(path, "{"+strings.ReplaceAll(res.parameter(name), "-", "_")+"}")
		}
	}
	return path
}

func (res laravelResource) parameter(name string) string {
	for _, call := range res.options {
		first := phpArgument(call.arguments, 0, call.name)
		if call.name == "parameters" && first.get(name).isText {
			return first.get(name).text
		}
		if call.name == "parameter" && first.text == name {
			return phpArgument(call.arguments, 1, "new").textOrUnknown()
		}
	}
	return laravelSingular(name)
}

// laravelSingular knows regular English plurals. It only names a parameter.
func laravelSingular(name string) string {
	endings := [][2]string{
		{"ies", "y"}, {"sses", "ss"}, {"tuses", "tus"}, {"xes", "x"}, {"ches", "ch"}, {"shes", "sh"},
		{"ss", "ss"}, {"us", "us"}, {"s", ""},
	}
	for _, ending := range endings {
		if stem, found := strings.CutSuffix(name, ending[0]); found {
			return stem + ending[1]
		}
	}
	return name
}
