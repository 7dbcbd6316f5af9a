package gitlabci

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

// LastStage exists in every project, and GitLab starts no pipeline for its jobs
// alone. So a job in it can only join a pipeline that the project has anyway.
const LastStage = ".post"

const autoDevOps = "Auto-DevOps.gitlab-ci.yml"

// Place is where recount's job goes.
type Place struct {
	Stage string
	// InRequests and InBranches are the kinds of pipeline that it joins.
	InRequests, InBranches bool
	// IsBlocked says that the workflow rules allow neither kind.
	IsBlocked bool

	// HasMainFile says that the project has a .gitlab-ci.yml.
	HasMainFile bool
	// IsIncluded says that it includes the job's file already.
	IsIncluded bool
	// NameTaken says that it has a job of its own named recount.
	NameTaken bool
	// MayUseAutoDevOps says that there is no .gitlab-ci.yml, but there are files
	// that Auto DevOps builds. Whether that is on is a setting on the server.
	MayUseAutoDevOps bool
}

// globalKeywords are the top-level keys that are not jobs.
var globalKeywords = []string{
	"after_script", "before_script", "cache", "default", "image", "include", "services", "spec", "stages",
	"types", "variables", "workflow",
}

// buildFiles make Auto DevOps start a pipeline.
var buildFiles = []string{
	"Dockerfile", ".buildpacks", ".static", "Gemfile", "Pipfile", "build.gradle", "build.sbt", "composer.json",
	"go.mod", "gradlew", "index.php", "package.json", "pom.xml", "project.clj", "requirements.txt",
	"settings.gradle", "setup.py",
}

// FindPlace reads the project in files.
func FindPlace(files fs.FS) (Place, error) {
	exists := func(name string) bool {
		_, err := fs.Stat(files, name)
		return !errors.Is(err, fs.ErrNotExist)
	}
	if !exists(MainFile) {
		// Auto DevOps has branch pipelines, and the stage "test".
		auto := slices.ContainsFunc(buildFiles, exists)
		return Place{Stage: "test", InRequests: !auto, InBranches: auto, MayUseAutoDevOps: auto}, nil
	}
	c, err := readConfig(files)
	if err != nil {
		return Place{}, fmt.Errorf("cannot tell where recount's job belongs; fix %w", err)
	}
	place := c.choosePipelines()
	if place.Stage == "" {
		place.Stage = c.chooseStage()
	}
	place.HasMainFile = true
	place.IsIncluded = c.seen[JobFile]
	place.NameTaken = c.top[JobName] != nil
	return place, nil
}

// ownJobs are the project's jobs that can start a pipeline.
func (c *config) ownJobs() []mapping {
	var jobs []mapping
	for name, value := range c.top {
		_, isMapping := value.(mapping)
		if !isMapping || name == JobName || strings.HasPrefix(name, ".") || slices.Contains(globalKeywords, name) {
			continue
		}
		job := c.job(name)
		if stage := asString(job["stage"]); stage != ".pre" && stage != LastStage {
			jobs = append(jobs, job)
		}
	}
	return jobs
}

// hasJobs says whether such a pipeline, once allowed, has a job of the project's.
func (c *config) hasJobs(p pipeline) answer {
	if c.allows(p) == no {
		return no
	}
	result := no
	if len(c.unread) > 0 {
		result = maybe
	}
	if len(c.templates) > 0 && (p.variables["CI_COMMIT_BRANCH"] != "" || c.workflowRules() != nil) {
		result = maybe
	}
	if slices.Contains(c.templates, autoDevOps) && p.variables["CI_COMMIT_BRANCH"] != "" {
		result = yes
	}
	for _, job := range c.ownJobs() {
		result = max(result, c.runs(job, p))
	}
	return result
}

// choosePipelines sets Stage only where no other stage is safe.
//
// Where a commit has both kinds of pipeline, the merge request's decides the
// merge. So the job must be in that one if it exists, but must never cause it to
// exist: a pipeline of this job alone would let failing tests merge.
func (c *config) choosePipelines() Place {
	requests := c.hasJobs(requestPipeline)
	branches := c.hasJobs(branchPipeline)
	switch {
	case requests == yes:
		// The workflow may choose between the kinds by something that is not known here.
		return Place{InRequests: true, InBranches: c.allows(requestPipeline) == maybe && branches == yes}
	case requests == maybe:
		return Place{InRequests: true, InBranches: branches != no, Stage: LastStage}
	case branches == yes:
		return Place{InBranches: true}
	case branches == maybe:
		return Place{InBranches: true, Stage: LastStage}
	}
	// Nothing runs before a merge, so there is no pipeline to displace. Tests
	// that are added later go into branch pipelines unless the workflow says otherwise.
	if c.workflowRules() != nil && c.allows(requestPipeline) != no {
		return Place{InRequests: true}
	}
	if c.allows(branchPipeline) != no {
		return Place{InBranches: true}
	}
	return Place{InRequests: true, IsBlocked: true}
}

// chooseStage prefers a stage for tests.
func (c *config) chooseStage() string {
	var stages []string
	for _, stage := range c.list(c.top["stages"]) {
		stages = append(stages, asString(stage))
	}
	if c.top["stages"] == nil {
		if len(c.unread)+len(c.templates) == 0 {
			return "test"
		}
		stages = c.stagesInUse()
	}
	stages = slices.DeleteFunc(stages, func(stage string) bool {
		return stage == "" || stage == ".pre" || stage == LastStage || strings.Contains(stage, "$")
	})
	if slices.Contains(stages, "test") {
		return "test"
	}
	for _, word := range []string{"test", "check", "lint", "verif", "valid", "qual", ""} {
		for _, stage := range stages {
			if strings.Contains(strings.ToLower(stage), word) {
				return stage
			}
		}
	}
	return LastStage
}

// stagesInUse lists the stages that jobs name. They are sure to exist, even if the
// list of stages is in an include that was not read.
func (c *config) stagesInUse() []string {
	var stages []string
	if slices.Contains(c.templates, autoDevOps) {
		stages = append(stages, "test")
	}
	for _, job := range c.ownJobs() {
		if job["stage"] != nil {
			stages = append(stages, asString(job["stage"]))
		} else if job["extends"] == nil && job["script"] != nil {
			stages = append(stages, "test")
		}
	}
	slices.Sort(stages)
	return stages
}
