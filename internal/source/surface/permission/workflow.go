package permission

import (
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/source/surface"
)

// openTriggers let a stranger start a run that has the repository's secrets and token.
var openTriggers = []string{
	"pull_request_target", "workflow_run", "issue_comment", "issues", "discussion", "discussion_comment",
	"fork", "watch",
}

// The levels of access that a token has to a scope.
const (
	noAccess = iota
	readAccess
	// defaultAccess is read or write, as the repository's settings say.
	defaultAccess
	writeAccess
)

var accessLevels = map[string]int{
	"read": readAccess, "read-all": readAccess, "write": writeAccess, "write-all": writeAccess,
}

// IsWorkflow reports whether the path is a workflow of GitHub Actions, or of a forge that runs them.
func IsWorkflow(file string) bool {
	folder := "/" + path.Dir(file)
	inFolder := func(forge string) bool { return strings.HasSuffix(folder, "/"+forge+"/workflows") }
	return isYAML(file) && slices.ContainsFunc([]string{".github", ".gitea", ".forgejo"}, inFolder)
}

// workflow is a parsed workflow. The zero value is one that does not exist.
type workflow struct {
	root asset.Value
	// blocks holds the permissions in force for each job: its own, or else the workflow's.
	blocks map[string]asset.Value
	// inherited is the workflow's own block.
	inherited asset.Value
}

func parseWorkflow(file *surface.File) (workflow, error) {
	if file == nil {
		return workflow{}, nil
	}
	document, err := asset.Parse(file.Content, asset.YAML)
	if err != nil {
		return workflow{}, err
	}
	w := workflow{root: document.Root(), blocks: map[string]asset.Value{}}
	w.inherited = w.root.Get("permissions")
	for name, job := range w.root.Get("jobs").Fields() {
		w.blocks[name] = job.Get("permissions")
		if !w.blocks[name].Exists() {
			w.blocks[name] = w.inherited
		}
	}
	return w, nil
}

func compareWorkflows(before, after *surface.File) (old, current []Permission, err error) {
	// If the old version does not parse, all that the new one grants is new.
	was, _ := parseWorkflow(before)
	is, err := parseWorkflow(after)
	if err != nil {
		return nil, nil, err
	}
	old, current = was.triggers(), is.triggers()
	markWidening(old, current)
	remains := map[string]bool{}
	for _, trigger := range current {
		remains[trigger.Value] = true
	}
	for i, trigger := range old {
		old[i].LeftToCallers = remains["workflow_call"] && !remains[trigger.Value]
	}
	return append(old, was.tokenScopes(was)...), append(current, is.tokenScopes(was)...), nil
}

func (w workflow) triggers() []Permission {
	var found []Permission
	add := func(name string, line int) {
		p := grant(Trigger, line, "", "on."+name, name, name)
		if !slices.Contains(openTriggers, name) {
			p.rank = 0
		}
		found = append(found, p)
	}
	on := w.root.Get("on")
	for name, filters := range on.Fields() {
		add(name, filters.Line())
	}
	for _, name := range on.Strings() {
		add(name, on.Line())
	}
	return found
}

// tokenScopes lists each block of permissions. A scope widens if a job that it governs had less
// in the earlier workflow, so to move a scope from the workflow to a job does not.
func (w workflow) tokenScopes(earlier workflow) []Permission {
	history := newAccessHistory(earlier, w)
	var found []Permission
	var inheriting []string
	for name, job := range w.root.Get("jobs").Fields() {
		if own := job.Get("permissions"); own.Exists() {
			found = append(found, history.scopesOf(own, name, []string{name})...)
		} else {
			inheriting = append(inheriting, name)
		}
	}
	if w.inherited.Exists() {
		return append(found, history.scopesOf(w.inherited, "", inheriting)...)
	}
	if len(inheriting) == 0 {
		return found
	}
	const rights = "the repository's default rights"
	p := grant(TokenScope, 1, "", "permissions", "default", rights)
	p.Widens = history.isBelow(inheriting, "*", defaultAccess)
	return append(found, p)
}

// accessHistory tells what a workflow's jobs could do before a change.
type accessHistory struct {
	earlier workflow
	// departed are the blocks of jobs that are gone, one of which a new job may be.
	departed []asset.Value
}

func newAccessHistory(earlier, current workflow) accessHistory {
	history := accessHistory{earlier: earlier}
	seen := map[uint64]bool{}
	for name, block := range earlier.blocks {
		if _, remains := current.blocks[name]; !remains && !seen[block.Hash()] {
			seen[block.Hash()] = true
			history.departed = append(history.departed, block)
		}
	}
	return history
}

func (h accessHistory) scopesOf(block asset.Value, job string, governed []string) []Permission {
	what := "permissions"
	if job != "" {
		what = "jobs." + job + ".permissions"
	}
	var found []Permission
	add := func(what, scope string, access asset.Value, subject string) {
		level := accessLevels[access.Text()]
		if level == noAccess {
			return
		}
		p := grant(TokenScope, access.Line(), job, what, access.Text(), "`"+subject+"`")
		p.Widens = h.isBelow(governed, scope, level)
		found = append(found, p)
	}
	if block.IsScalar() {
		add(what, "*", block, block.Text())
	}
	for scope, access := range block.Fields() {
		add(what+"."+scope, scope, access, scope+": "+access.Text())
	}
	return found
}

// isBelow reports whether any of the jobs had less than this access to the scope.
func (h accessHistory) isBelow(jobs []string, scope string, level int) bool {
	// A new job is measured against what it would have inherited, and the jobs that it may replace.
	ofNewJob := accessTo(h.earlier.inherited, scope)
	for _, block := range h.departed {
		ofNewJob = max(ofNewJob, accessTo(block, scope))
	}
	return slices.ContainsFunc(jobs, func(job string) bool {
		if block, existed := h.earlier.blocks[job]; existed {
			return accessTo(block, scope) < level
		}
		return ofNewJob < level
	})
}

// accessTo returns what a block allows. The scope "*" asks what it allows on every scope.
func accessTo(block asset.Value, scope string) int {
	switch {
	case !block.Exists():
		return defaultAccess
	case block.IsScalar():
		return accessLevels[block.Text()]
	}
	return accessLevels[block.Get(scope).Text()]
}
