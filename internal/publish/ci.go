package publish

import (
	"bytes"
	_ "embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"text/template"

	"example.com/recount/internal/publish/forge"
	"example.com/recount/internal/publish/gitlabci"
)

var (
	//go:embed ci/github.yml
	gitHubWorkflow string
	//go:embed ci/gitlab.yml
	gitLabJob string
	//go:embed ci/gitlab-main.yml
	gitLabMain string
)

// CIFile is a file that makes a forge run recount on every pull request.
type CIFile struct {
	Path    string
	Content []byte
}

// CIFiles returns the files for "github" or "gitlab" that fit the project, and
// the steps that are left to the user. source is the address of recount's
// repository, with an optional "#TAG"; without it, the files hold a placeholder.
func CIFiles(forgeName, source string, project fs.FS) (files []CIFile, steps []string, err error) {
	from, err := parseCISource(source)
	if err != nil {
		return nil, nil, err
	}
	switch forgeName {
	case "github":
		files, steps, err = gitHubFiles(from)
	case "gitlab":
		files, steps, err = gitLabFiles(from, project)
	default:
		err = fmt.Errorf("%q is no forge; it must be github or gitlab", forgeName)
	}
	if err == nil && from.Address == placeholderSource {
		step := "In " + files[0].Path + ", replace OWNER/recount with the repository that you got recount from."
		steps = slices.Insert(steps, 0, step)
	}
	return files, steps, err
}

func gitHubFiles(from ciSource) ([]CIFile, []string, error) {
	action, err := from.action()
	if err != nil {
		return nil, nil, err
	}
	workflow := strings.Replace(gitHubWorkflow, "OWNER/recount@main", action, 1)
	step := "To use a model, set the repository variables LLM_PROVIDER and LLM_MODEL, " +
		"and the provider's key as a secret."
	return []CIFile{{".github/workflows/recount.yml", []byte(workflow)}}, []string{step}, nil
}

func gitLabFiles(from ciSource, project fs.FS) ([]CIFile, []string, error) {
	place, err := gitlabci.FindPlace(project)
	if err != nil {
		return nil, nil, err
	}
	var job bytes.Buffer
	err = template.Must(template.New("job").Parse(gitLabJob)).Execute(&job, struct {
		ciSource
		gitlabci.Place
	}{from, place})
	files := []CIFile{{gitlabci.JobFile, job.Bytes()}}
	if !place.HasMainFile && !place.MayUseAutoDevOps {
		files = append(files, CIFile{gitlabci.MainFile, []byte(gitLabMain)})
	}
	return files, gitLabSteps(place), err
}

func gitLabSteps(place gitlabci.Place) []string {
	const include = "`- local: " + gitlabci.JobFile + "`"
	const autoDevOps = "`- template: Auto-DevOps.gitlab-ci.yml`"
	var steps []string
	switch {
	case place.MayUseAutoDevOps:
		steps = append(steps, "Create .gitlab-ci.yml with an `include:` list that holds "+include+
			". If the project uses Auto DevOps, list "+autoDevOps+" too, or the new file will switch it off.")
	case !place.HasMainFile:
		steps = append(steps, "If Auto DevOps is on for this project, .gitlab-ci.yml switches it off. To keep it, "+
			"make that file an `include:` list of "+autoDevOps+" alone, "+
			"delete "+gitlabci.JobFile+" and run this again.")
	case !place.IsIncluded:
		steps = append(steps, "In .gitlab-ci.yml, add "+include+" to the `include:` list.")
	}
	if place.NameTaken {
		steps = append(steps, "Your pipeline has a job named recount already. Remove it, or GitLab will merge the two.")
	}
	if place.IsBlocked {
		steps = append(steps, "Your `workflow: rules` start no pipeline for a merge request or its branch, "+
			"so recount will not run until they allow merge request pipelines.")
	}
	if place.Stage == gitlabci.LastStage {
		steps = append(steps, "Your pipelines depend on what cannot be read here, so the job is in the stage .post: "+
			"it runs only in a pipeline that has a job of yours.")
	}
	return append(steps, "Add a masked CI/CD variable: "+forge.GitLabTokenAdvice+".")
}
