package publish

import (
	_ "embed"
	"fmt"
	"strings"

	"example.com/recount/internal/forge"
)

//go:embed ci/github.yml
var gitHubWorkflow string

//go:embed ci/gitlab.yml
var gitLabJob string

// placeholderSource stands for recount's repository until the user names it.
const placeholderSource = "https://github.com/OWNER/recount"

// CIFile is a file that makes a forge run recount on every pull request.
type CIFile struct {
	Path    string
	Content []byte
	// IfPresent is what to tell a user who already has a file at Path.
	IfPresent string
}

// CIFiles returns the files for "github" or "gitlab", and the steps that are
// left to the user. source is the address of recount's repository, with an
// optional "#TAG"; if it is empty, the files hold a placeholder.
func CIFiles(forgeName, source string) (files []CIFile, steps []string, err error) {
	address, ref, _ := strings.Cut(source, "#")
	if ref == "" {
		ref = "main"
	}
	if address == "" {
		address = placeholderSource
	}
	_, project := forge.ParseRemote(address)
	if project == "" || strings.ContainsAny(source, " \t\r\n\"\\$") || strings.Contains(address, "://") && strings.Contains(address, "@") {
		return nil, nil, fmt.Errorf("recount's source must be a repository's address without credentials, such as %s#v1.0.0", placeholderSource)
	}
	const kept = "compare it with the one in docs/pull-requests.md"
	switch forgeName {
	case "github":
		workflow := strings.Replace(gitHubWorkflow, "OWNER/recount@main", project+"@"+ref, 1)
		files = []CIFile{{".github/workflows/recount.yml", []byte(workflow), kept}}
		steps = []string{"To use a model, set the repository variables LLM_PROVIDER and LLM_MODEL, and the provider's key as a secret."}
	case "gitlab":
		job := strings.NewReplacer(placeholderSource, address, `RECOUNT_REF: "main"`, `RECOUNT_REF: "`+ref+`"`).Replace(gitLabJob)
		files = []CIFile{
			{".gitlab/recount.yml", []byte(job), kept},
			{".gitlab-ci.yml", []byte("include:\n  - local: .gitlab/recount.yml\n"), "add `- local: .gitlab/recount.yml` to its `include:` list"},
		}
		steps = []string{"Add a masked CI/CD variable: " + forge.GitLabTokenAdvice + "."}
	default:
		return nil, nil, fmt.Errorf("%q is no forge; it must be github or gitlab", forgeName)
	}
	if source == "" {
		steps = append([]string{"In " + files[0].Path + ", replace OWNER/recount with the repository that you got recount from."}, steps...)
	}
	return files, steps, nil
}
