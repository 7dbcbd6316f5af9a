package gitlabci

import (
	"maps"
	"slices"
	"strings"
)

// pipeline is a kind of pipeline that a push to an ordinary branch can start.
type pipeline struct {
	// keywords are the words for it in "only" and "except".
	keywords []string
	// variables are those whose values are known.
	variables map[string]string
}

// ordinaryBranch stands for a branch that no rule names.
const ordinaryBranch = "some-change"

var (
	requestPipeline = newPipeline([]string{"merge_requests"}, map[string]string{
		"CI_PIPELINE_SOURCE":                  "merge_request_event",
		"CI_COMMIT_BRANCH":                    "",
		"CI_MERGE_REQUEST_ID":                 "1",
		"CI_MERGE_REQUEST_IID":                "1",
		"CI_MERGE_REQUEST_SOURCE_BRANCH_NAME": ordinaryBranch,
	})
	branchPipeline = newPipeline([]string{"branches", "pushes"}, map[string]string{
		"CI_PIPELINE_SOURCE": "push",
		"CI_COMMIT_BRANCH":   ordinaryBranch,
	})
)

// newPipeline describes a branch with an open merge request, since that is when
// a pipeline decides a merge.
func newPipeline(keywords []string, own map[string]string) pipeline {
	variables := map[string]string{
		"CI_COMMIT_REF_NAME":           ordinaryBranch,
		"CI_COMMIT_REF_SLUG":           ordinaryBranch,
		"CI_COMMIT_REF_PROTECTED":      "false",
		"CI_COMMIT_TAG":                "",
		"CI_DEFAULT_BRANCH":            "main",
		"CI_EXTERNAL_PULL_REQUEST_IID": "",
		"CI_OPEN_MERGE_REQUESTS":       "group/project!1",
	}
	maps.Copy(variables, own)
	return pipeline{keywords, variables}
}

// workflowRules is nil if the project has none.
func (c *config) workflowRules() any {
	workflow, _ := c.top["workflow"].(mapping)
	return workflow["rules"]
}

// allows says whether the workflow lets such a pipeline start.
func (c *config) allows(p pipeline) answer {
	if c.workflowRules() == nil {
		return yes
	}
	return c.applyRules(c.workflowRules(), p, "always")
}

// runs says whether a job runs by itself in such a pipeline, once that is allowed.
func (c *config) runs(job mapping, p pipeline) answer {
	when := asString(job["when"])
	if job["rules"] != nil {
		return c.applyRules(job["rules"], p, when)
	}
	if job["extends"] != nil {
		return maybe
	}
	only := job["only"]
	if only == nil && c.workflowRules() == nil {
		only = []any{"branches", "tags"}
	}
	result := runsWhen(when)
	if only != nil {
		refs, others := c.applyPolicy(only, p, yes)
		if fields, _ := only.(mapping); fields != nil && fields["refs"] == nil && c.workflowRules() == nil {
			refs = c.matchRefs([]any{"branches", "tags"}, p)
		}
		result = min(result, refs, others)
	}
	if job["except"] != nil {
		refs, others := c.applyPolicy(job["except"], p, no)
		result = min(result, refs.not(), others.not())
	}
	return result
}

// runsWhen says no for a manual job. A pipeline of such jobs alone does not
// succeed, and adding recount's job must not make it succeed.
func runsWhen(when string) answer {
	return answerOf(when != "never" && when != "manual" && when != "on_failure")
}

// applyRules combines the outcomes of the first rule that matches and of every
// earlier one that may. Unless they agree, the answer is maybe.
func (c *config) applyRules(rules any, p pipeline, defaultWhen string) answer {
	lowest := yes
	highest := no
	for _, item := range c.list(rules) {
		rule, readable := item.(mapping)
		if !readable {
			return maybe
		}
		match := yes
		if rule["if"] != nil {
			match = evaluate(asString(rule["if"]), p.variables)
		}
		if rule["changes"] != nil || rule["exists"] != nil {
			match = min(match, maybe)
		}
		if match == no {
			continue
		}
		outcome := runsWhen(defaultWhen)
		if rule["when"] != nil {
			outcome = runsWhen(asString(rule["when"]))
		}
		lowest = min(lowest, outcome)
		highest = max(highest, outcome)
		if match == yes && lowest == highest {
			return lowest
		}
		if match == yes {
			return maybe
		}
	}
	return min(highest, maybe)
}

// applyPolicy matches an "only" or "except": its refs, and its other keys. For a
// part that the policy leaves out, the answer is absent.
func (c *config) applyPolicy(policy any, p pipeline, absent answer) (refs, others answer) {
	fields, isMapping := policy.(mapping)
	if !isMapping || fields[referenceTag] != nil {
		return c.matchRefs(policy, p), absent
	}
	refs, others = absent, absent
	if fields["refs"] != nil {
		refs = c.matchRefs(fields["refs"], p)
	}
	if fields["variables"] != nil {
		others = no
		for _, expression := range c.list(fields["variables"]) {
			others = max(others, evaluate(asString(expression), p.variables))
		}
	}
	if others == absent && (fields["changes"] != nil || fields["kubernetes"] != nil) {
		others = maybe
	}
	return refs, others
}

func (c *config) matchRefs(refs any, p pipeline) answer {
	result := no
	for _, item := range c.list(refs) {
		ref, _, inOneProject := strings.Cut(asString(item), "@")
		match := answerOf(slices.Contains(p.keywords, ref))
		if ref == "" {
			match = maybe
		} else if strings.HasPrefix(ref, "/") && p.variables["CI_COMMIT_BRANCH"] != "" {
			match = matches(operand{ordinaryBranch, true}, operand{ref, true})
		}
		if inOneProject {
			match = min(match, maybe)
		}
		result = max(result, match)
	}
	return result
}
