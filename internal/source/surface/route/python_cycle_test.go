package route_test

import (
	"testing"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
)

// To resolve the parameter takes its callers, and each of those is a call on the parameter.
func TestAParameterThatDependsOnItselfIsNotFollowedToTheLimit(t *testing.T) {
	files := surface.Files{"app.py": `from flask import Flask
app = Flask(__name__)

def register(target):
    target.add_url_rule("/inner", view_func=home)
    target.register(target)
    target.child.register(target)
    target.other.register(target)

@app.get("/")
def home():
    return ""
`}
	revision := surface.NewRevision(t.Context(), files, nil)
	for _, framework := range route.Affected(nil, revision.File("app.py")) {
		framework.Read(revision, []string{"app.py"})
	}
	for _, gap := range revision.Gaps() {
		if gap.Reason == route.TooComplex {
			t.Errorf("%s", gap.Reason)
		}
	}
}
