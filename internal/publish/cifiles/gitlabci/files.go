package gitlabci

import (
	"bytes"
	_ "embed"
	"io/fs"
	"text/template"

	"example.com/recount/internal/publish/cifiles"
)

var (
	//go:embed job.yml
	jobTemplate string
	//go:embed main.yml
	mainFileContent string
)

// Files is GitLab's cifiles.Generator: recount's job, and a .gitlab-ci.yml that
// includes it if the project has no pipeline yet.
func Files(source cifiles.Source, project fs.FS) ([]cifiles.File, []string, error) {
	place, err := FindPlace(project)
	if err != nil {
		return nil, nil, err
	}
	values := struct {
		cifiles.Source
		Place
	}{source, place}
	var job bytes.Buffer
	if err := template.Must(template.New("job").Parse(jobTemplate)).Execute(&job, values); err != nil {
		return nil, nil, err
	}
	files := []cifiles.File{{Path: JobFile, Content: job.Bytes()}}
	if !place.HasMainFile && !place.MayUseAutoDevOps {
		files = append(files, cifiles.File{Path: MainFile, Content: []byte(mainFileContent)})
	}
	return files, manualSteps(place), nil
}

// manualSteps are what the user must do for the job to run.
func manualSteps(place Place) []string {
	const include = "`- local: " + JobFile + "`"
	const includeAutoDevOps = "`- template: " + autoDevOps + "`"
	var steps []string
	switch {
	case place.MayUseAutoDevOps:
		steps = append(steps, "Create .gitlab-ci.yml with an `include:` list that holds "+include+
			". If the project uses Auto DevOps, list "+includeAutoDevOps+" too, or the new file will switch it off.")
	case !place.HasMainFile:
		steps = append(steps, "If Auto DevOps is on for this project, .gitlab-ci.yml switches it off. To keep it, "+
			"make that file an `include:` list of "+includeAutoDevOps+" alone, "+
			"delete "+JobFile+" and run this again.")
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
	if place.Stage == LastStage {
		steps = append(steps, "Your pipelines depend on what cannot be read here, so the job is in the stage .post: "+
			"it runs only in a pipeline that has a job of yours.")
	}
	return steps
}
