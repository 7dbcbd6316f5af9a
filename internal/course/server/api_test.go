package server

import (
	"archive/zip"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v4"

	"example.com/recount/internal/course/action"
	"example.com/recount/internal/course/coursetest"
	"example.com/recount/internal/course/store"
)

var description = sync.OnceValue(func() (document map[string]any) {
	must(0, yaml.Unmarshal(openAPI, &document))
	return document
})

// member follows names down a JSON document, and is nil where one is missing.
func member(value any, names ...string) map[string]any {
	object, _ := value.(map[string]any)
	for _, name := range names {
		object, _ = object[name].(map[string]any)
	}
	return object
}

// checkDescribed holds an answer of the API against openapi.yaml.
func checkDescribed(t *testing.T, method string, got response) {
	t.Helper()
	for path := range member(description(), "paths") {
		pattern := regexp.MustCompile(`\{\w+\}`).ReplaceAllString(path, "[^/]+")
		if !regexp.MustCompile("^"+pattern+"$").MatchString(got.path) || got.status == http.StatusMethodNotAllowed {
			continue
		}
		place := []string{"paths", path, strings.ToLower(method), "responses", strconv.Itoa(got.status)}
		if got.status >= 400 {
			place[4] = "default"
		}
		described := member(description(), place...)
		if described == nil {
			t.Errorf("openapi.yaml lacks %v", place)
		}
		if reference, ok := described["$ref"].(string); ok {
			place = strings.Split(reference, "/")[1:]
		}
		if place = append(place, "content", "application/json", "schema"); member(description(), place...) == nil {
			return
		}
		pointer := "openapi.json#"
		for _, name := range place {
			pointer += "/" + url.PathEscape(strings.ReplaceAll(name, "/", "~1"))
		}
		compiler := jsonschema.NewCompiler()
		must(0, compiler.AddResource("openapi.json", description()))
		if err := must(compiler.Compile(pointer)).Validate(decode[any](got.body)); err != nil {
			t.Errorf("%s %s: %v", method, path, err)
		}
	}
}

func TestTheDescriptionHasEveryRoute(t *testing.T) {
	served := []string{"POST /hooks/{course}"}
	described := []string{}
	for _, route := range append(new(Server).apiRoutes(), new(Server).ownAPIRoutes()...) {
		served = append(served, strings.NewReplacer("...", "", "{reported}", "{team}").Replace(route.pattern))
	}
	for path, item := range member(description(), "paths") {
		for method := range member(item) {
			if method != "parameters" {
				described = append(described, strings.ToUpper(method)+" "+path)
			}
		}
	}
	slices.Sort(served)
	slices.Sort(described)
	expect(t, "routes", strings.Join(described, "\n"), strings.Join(served, "\n"))
}

func TestAPIFromCourseToReport(t *testing.T) {
	s := newSite(t)
	c := s.sampleCourse()
	expectText(t, s.api(200, "GET", "/openapi.json", ""), `"openapi": "3.1.0"`)
	expect(t, "the first report", s.people(c.path, "1", "Owls"), "Ana Lima 32, Bo Chen 16")

	s.api(200, "PATCH", c.path, `{"sprint": "Lend books", "exclude": ["**/*part2.py"], "weekly": true}`)
	expectText(t, s.api(200, "GET", c.path, ""), `"name": "Spring"`, "Lend books", `"refresh_hours": 24`)
	expectText(t, s.api(200, "PUT", c.path+"/roster", "name;team\nAna Lima;Owls\nEd Idle;Owls\n"), `"rows": 2`)
	expectText(t, s.api(400, "PUT", c.path+"/roster", "colour\nblue\n"), "the roster")
	batsJSON := fmt.Sprintf(`{"name": "Bats", "repos": ["https://%s/course/gone"]}`, s.forge.Host)
	bats := decode[linkedTeam](s.api(201, "POST", c.path+"/teams", batsJSON))
	run := s.runCourse(c.path)
	expect(t, "complete", run.Complete, false)
	expect(t, "the second report", s.people(c.path, "latest", "Owls"), "Ana Lima 32, Bo Chen 0, Ed Idle 0")
	expect(t, "the first report, kept", s.people(c.path, "1", "Owls"), "Ana Lima 32, Bo Chen 16")
	expectText(t, s.api(200, "GET", c.path+"/runs?before=2", ""), `"number": 1`)
	expectText(t, s.api(200, "GET", c.path+"/runs/2", ""), `"teams_total": 3`)
	expectText(t, s.api(200, "GET", c.path+"/runs/2/files/teams/owls.html", ""), "Week by week")

	archive := s.api(200, "GET", c.path+"/runs/latest/files/report.zip", "")
	var names []string
	for _, file := range must(zip.NewReader(strings.NewReader(archive), int64(len(archive)))).File {
		names = append(names, file.Name)
	}
	expect(t, "the archive", strings.Join(names, " "),
		"contribution.csv functionality.csv index.html people.csv report.json report.md teams/foxes.html teams/owls.html")

	expectText(t, s.api(200, "PATCH", c.path+"/teams/"+bats.ID, `{"name": "Moles"}`), "course/gone", bats.URL)
	s.api(204, "DELETE", c.path+"/teams/"+bats.ID, "")
	s.api(404, "GET", c.path+"/teams/"+bats.ID, "")
	s.api(204, "DELETE", c.path+"/roster", "")
	s.api(204, "DELETE", c.path, "")
	expectText(t, s.api(200, "GET", "/courses", ""), `"courses": []`)
	expect(t, "a deleted course's link", s.get(http.DefaultClient, c.owls.URL).status, 404)
}

func TestAPIRefusesBadInputAndKeepsWhatItHad(t *testing.T) {
	s := newSite(t)
	path := "/courses/" + decode[store.Course](s.api(201, "POST", "/courses", `{"name": "Spring"}`)).ID
	expectText(t, s.api(400, "POST", path+"/runs", ""), "no teams")
	good := "https://" + s.forge.Host + "/course/a"
	s.api(201, "POST", path+"/teams", `{"name": "Owls", "repos": ["`+good+`"]}`)
	before := s.api(200, "GET", path, "") + s.api(200, "GET", path+"/teams", "")
	for _, c := range []struct {
		status                    int
		method, path, body, words string
	}{
		{400, "PATCH", "", `{"since": "03/04"}`, "is ambiguous"},
		{400, "PATCH", "", `{"sprnt": "x"}`, `sprnt`},
		{400, "PATCH", "", `{"weekly": "yes"}`, "/weekly has the wrong type"},
		{400, "PATCH", "", `{"name": " "}`, "name"},
		{400, "PATCH", "", `{"exclude": ["["]}`, "not a valid glob"},
		{400, "PATCH", "", `{"refresh_hours": -1}`, "refresh_hours"},
		{400, "PATCH", "", `{"name": `, "not valid JSON"},
		{400, "PATCH", "", `null`, "JSON object"},
		{400, "PATCH", "", `{"sprint": "` + strings.Repeat("a", action.MaxTextBytes+1) + `"}`, "256 KiB"},
		{409, "POST", "/teams", `{"name": "OWLS", "repos": ["` + good + `"]}`, "already has"},
		{400, "POST", "/teams", `{"name": "B", "branch": "--output=x", "repos": ["` + good + `"]}`, "cannot name a branch"},
		{400, "POST", "/import", "team,repo,branch\nB," + good + ",--output=x", "line 2"},
		{400, "PATCH", "", `{"starter": ["--output=x"]}`, "cannot name a branch"},
		{400, "POST", "/teams", `{"name": "B", "repos": []}`, "at least one"},
		{400, "POST", "/teams", `{"name": "B", "repos": ["--upload-pack=x"]}`, "dash"},
		{400, "POST", "/teams", `{"name": "B", "repos": ["ext::x"]}`, "helpers"},
		{400, "POST", "/teams", `{"name": "B", "repos": ["https://other.test/a"]}`, "--allow-host other.test"},
		{400, "POST", "/teams", `{"name": "B", "repos": ["` + t.TempDir() + `"]}`, "--allow-folder"},
		{400, "POST", "/import", "team,repo\nA," + good + "\nB,file://" + t.TempDir(), "only https and ssh"},
		{413, "PUT", "/roster", strings.Repeat("a", maxUploadBytes+1), "the limit of 10 MiB"},
		{404, "GET", "/runs/latest/files/report.json", "", "nothing"},
		{405, "PUT", "/teams", "", "GET, POST"},
	} {
		expectText(t, s.api(c.status, c.method, path+c.path, c.body), c.words)
	}
	expect(t, "the course", s.api(200, "GET", path, "")+s.api(200, "GET", path+"/teams", ""), before)
}

func TestMergingIdentities(t *testing.T) {
	s := newSite(t)
	c := s.sampleCourse()
	coursetest.Work(c.owlsRepo, "nightowl", "fines", 3)
	coursetest.Work(c.owlsRepo, "laptop", "holds", 1)
	s.runCourse(c.path)
	merges := c.path + "/teams/" + c.owls.ID + "/merges"
	expectText(t, s.api(400, "POST", merges, `{"person": "Cy Novak", "into": "Bo Chen"}`), "two different people")

	s.api(201, "POST", merges, `{"person": "laptop", "into": "nightowl"}`)
	s.await(c.path, 3)
	second := decode[store.Merge](s.api(201, "POST", merges, `{"person": "nightowl", "into": "Bo Chen"}`))
	s.await(c.path, 4)
	expect(t, "after two merges", s.people(c.path, "4", "Owls"), "Ana Lima 32, Bo Chen 24")
	expect(t, "another team", s.people(c.path, "4", "Foxes"), "Cy Novak 32, Dee Sato 16")

	s.api(200, "PUT", c.path+"/roster", "name,id,team\nAna Lima,1,Owls\nBo Chen,2,Owls\n")
	s.runCourse(c.path)
	expect(t, "with a roster", s.people(c.path, "5", "Owls"), "Ana Lima 32, Bo Chen 24")
	expectText(t, s.api(400, "POST", merges, `{"person": "Ana Lima", "into": "Bo Chen"}`), "is on the roster")

	s.api(204, "DELETE", merges+"/"+second.ID, "")
	s.await(c.path, 6)
	expect(t, "after undoing one", s.people(c.path, "6", "Owls"), "Ana Lima 32, Bo Chen 16, nightowl 8")
	expectText(t, s.api(200, "GET", merges, ""), `"person": "laptop"`)
}
