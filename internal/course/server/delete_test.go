package server

import (
	"bytes"
	"database/sql"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/course/coursetest"
	"example.com/recount/internal/course/store"
	"example.com/recount/internal/course/store/storetest"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/llm/llmtest"
)

// files returns the names and the contents of all files that the server keeps.
func (s *site) files() map[string][]byte {
	files := map[string][]byte{}
	for _, root := range []string{s.config.DataDir, s.config.ClonesDir, s.config.Cache.Dir()} {
		must(0, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				files[path], err = os.ReadFile(path)
			}
			return err
		}))
	}
	if s.config.Database != "" {
		files[filepath.Join(s.config.DataDir, "rows")] = storetest.Dump(s.t, s.config.Database)
	}
	return files
}

// traces returns the files whose name or content holds the word.
func (s *site) traces(word string) (paths []string) {
	for path, content := range s.files() {
		if bytes.Contains(bytes.ToLower(append(content, path...)), []byte(word)) {
			paths = append(paths, path)
		}
	}
	return paths
}

func (s *site) expectNoTrace(words ...string) {
	s.t.Helper()
	for _, word := range words {
		if paths := s.traces(word); len(paths) > 0 {
			s.t.Errorf("%q is still in %q", word, paths)
		}
	}
}

func (s *site) expectEmptyCache() {
	s.t.Helper()
	for path := range s.files() {
		if !strings.HasPrefix(path, s.config.DataDir) {
			s.t.Fatalf("%s is left", path)
		}
	}
}

func withModel(t *testing.T, model *llmtest.Server) func(*Config) {
	return func(config *Config) {
		config.NewModel = func(store *cache.Store) *llm.Client { return model.Client(t, store) }
	}
}

func (s *site) newCourse(name string, repos ...string) (id string, teams []linkedTeam) {
	id = decode[store.Course](s.api(201, "POST", "/courses", fmt.Sprintf(`{"name": %q}`, name))).ID
	for i, repo := range repos {
		team := fmt.Sprintf(`{"name": "%s %d", "repos": [%q]}`, name, i, repo)
		teams = append(teams, decode[linkedTeam](s.api(201, "POST", "/courses/"+id+"/teams", team)))
	}
	return id, teams
}

// asReleased leaves the database and the cache as the first release kept them.
func (s *site) asReleased() {
	s.stop()
	driver, source := "sqlite", filepath.Join(s.config.DataDir, "recount.db")
	if s.config.Database != "" {
		driver, source = "pgx", s.config.Database
	}
	db := must(sql.Open(driver, source))
	must(db.Exec(`DELETE FROM course_clones; INSERT INTO untracked_courses SELECT id FROM courses`))
	must(0, db.Close())
	root := s.config.Cache.Dir()
	for _, entry := range must(filepath.Glob(filepath.Join(root, "courses/*/*/*/*"))) {
		parts := strings.Split(filepath.ToSlash(entry), "/")
		moved := filepath.Join(root, filepath.Join(parts[len(parts)-3:]...))
		must(0, os.MkdirAll(filepath.Dir(moved), 0o700))
		must(0, os.Rename(entry, moved))
	}
	must(0, os.RemoveAll(filepath.Join(root, "courses")))
	s.restart(s.config)
}

func TestDeletingACourseLeavesNoTrace(t *testing.T) {
	for _, released := range []bool{false, true} {
		t.Run(fmt.Sprint("released=", released), func(t *testing.T) {
			model := llmtest.New(t, func(request llmtest.Request) llmtest.Reply {
				if !strings.Contains(request.User, "library") {
					return llmtest.Reply{Text: `{"rows": [{"id": 1, "purpose": "canary answer", "difficulty": "low",
						"why": "short", "description": "canary answer"}], "summary": "It works.", "claims": []}`}
				}
				return llmtest.Reply{Text: `{"rows": [], "summary": "It works.", "claims": []}`}
			})
			s := newSite(t, withModel(t, model))
			add := func(name, person string) string {
				return s.forge.Add(t, "course/"+name, coursetest.Team(t, name, person))
			}
			shared := add("library", "Ana Lima")
			id, teams := s.newCourse("Canary", add("canary_a", "Bo Canary"), add("canary_b", "Cy Canary"), shared)
			keptID, kept := s.newCourse("Kept", shared)
			path := "/courses/" + id
			keptPath := "/courses/" + keptID
			s.api(200, "PUT", path+"/roster", "name,id\nDee Canary,canary-1\n")
			s.runCourse(path)
			s.runCourse(keptPath)
			answer := url.Values{"verdict": {"wrong"}, "note": {"canary note"}}
			own := s.student(path+"/teams/"+teams[0].ID, "Bo Canary").URL
			expect(t, "answering", s.post(http.DefaultClient, own, answer).status, 200)
			s.api(204, "DELETE", path+"/teams/"+teams[1].ID, "")
			s.api(200, "PATCH", path+"/teams/"+teams[0].ID, fmt.Sprintf(`{"repos": [%q]}`, add("canary_c", "Ed Canary")))
			s.runCourse(path)
			if released {
				s.asReleased()
				expectText(t, s.api(200, "GET", path+"/answers", ""), "canary note")
			}
			for _, word := range []string{"canary answer", "canary note", "cy canary", "canary-b-"} {
				expect(t, "finding "+word+" beforehand", len(s.traces(word)) > 0, true)
			}

			s.api(204, "DELETE", path, "")
			s.expectNoTrace("canary", id)
			expectText(t, s.get(http.DefaultClient, kept[0].URL).body, "Ana Lima")
			expect(t, "clones", len(must(os.ReadDir(s.config.ClonesDir))), 1)
			asked := len(model.Requests())
			s.runCourse(keptPath)
			if !released {
				expect(t, "the other course's new model calls", len(model.Requests())-asked, 0)
			}
			s.api(204, "DELETE", keptPath, "")
			s.expectEmptyCache()
		})
	}
}

func TestDeletingACourseStopsItsRun(t *testing.T) {
	model, asked := silentModel(t)
	s := newSite(t, withModel(t, model))
	id, _ := s.newCourse("Canary", s.forge.Add(t, "course/canary", coursetest.Team(t, "canary", "Bo Canary")))
	s.api(202, "POST", "/courses/"+id+"/runs", "")
	<-asked
	s.api(202, "POST", "/courses/"+id+"/runs", "")
	s.api(204, "DELETE", "/courses/"+id, "")
	s.expectNoTrace("canary", id)
	s.stop()
	s.expectNoTrace("canary", id)
	s.expectEmptyCache()
}

func TestACloneKeptForAnotherCourseGoesWithThatOne(t *testing.T) {
	s := newSite(t)
	repo := s.forge.Add(t, "course/library", coursetest.Team(t, "library", "Ana Lima"))
	first, _ := s.newCourse("First", repo)
	neverRun, teams := s.newCourse("Second", repo)
	s.runCourse("/courses/" + first)
	s.api(204, "DELETE", "/courses/"+first, "")
	expect(t, "clones", len(must(os.ReadDir(s.config.ClonesDir))), 1)
	s.api(204, "DELETE", "/courses/"+neverRun+"/teams/"+teams[0].ID, "")
	s.api(204, "DELETE", "/courses/"+neverRun, "")
	s.expectEmptyCache()
}
