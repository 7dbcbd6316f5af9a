package server

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"slices"
	"strings"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/store"
)

// courseCache holds the course's cached results apart from all others, so that
// they can be deleted with it.
func (s *Server) courseCache(courseID string) *cache.Store {
	return s.config.Cache.Section("courses", courseID)
}

// deleteCourse deletes the course and all that was kept for it. The rows go
// last: after a failure or a crash, the course is still there to delete again.
func (s *Server) deleteCourse(ctx context.Context, id string) error {
	ctx = context.WithoutCancel(ctx)
	// Two courses that are deleted at once would each keep a clone for the other.
	s.deleting.Lock()
	defer s.deleting.Unlock()
	resume := s.work.stop(id)
	defer resume()

	untracked, err := s.store.Untracked(ctx, id)
	if err != nil {
		return err
	}
	if untracked {
		if err := s.claimUntracked(ctx, id); err != nil {
			return err
		}
	}
	unused, err := s.unusedClones(ctx, id)
	if err == nil {
		err = s.clones.Delete(unused)
	}
	if err != nil {
		return fmt.Errorf("deleting the course's clones: %w", err)
	}
	if err := s.courseCache(id).Clear(); err != nil {
		return fmt.Errorf("deleting the course's cached results: %w", err)
	}
	return s.store.DeleteCourse(ctx, id, slices.Collect(maps.Keys(unused))...)
}

// followDeletions deletes this machine's clones and cached results of the courses that were deleted on another.
func (s *Server) followDeletions(ctx context.Context) error {
	s.deleting.Lock()
	defer s.deleting.Unlock()
	deleted, err := s.store.Deletions(ctx)
	if err != nil {
		return err
	}
	for run := range s.work.runs() {
		if deleted(run.course) {
			resume := s.work.stop(run.course)
			resume()
		}
	}
	for id := range deletedIn(s.courseCache("").Dir(), deleted) {
		err = errors.Join(err, s.courseCache(id).Clear())
	}
	return errors.Join(err, s.clones.Delete(deletedIn(s.config.ClonesDir, deleted)))
}

// deletedIn returns the deleted names among those in a folder, whole or half made.
func deletedIn(dir string, deleted func(string) bool) map[string]bool {
	entries, _ := os.ReadDir(dir) // it need not exist
	names := map[string]bool{}
	for _, entry := range entries {
		if name, _, _ := strings.Cut(entry.Name(), ".tmp-"); deleted(name) {
			names[name] = true
		}
	}
	return names
}

// unusedClones returns every clone that the course has used, unless a team of another course has it.
func (s *Server) unusedClones(ctx context.Context, id string) (map[string]bool, error) {
	names, err := s.store.Clones(ctx, id)
	if err != nil {
		return nil, err
	}
	unused := map[string]bool{}
	for _, name := range names {
		unused[name] = true
	}
	courses, err := s.store.Courses(ctx)
	if err != nil {
		return nil, err
	}
	for _, other := range courses {
		if other.ID == id {
			continue
		}
		// Record the clones under the other course, so that deleting it removes them even if it never ran.
		used, err := s.claimClones(ctx, other.ID)
		if err != nil {
			return nil, err
		}
		for _, name := range used {
			delete(unused, name)
		}
	}
	return unused, nil
}

// claimClones records the clones of the course's present teams, and returns their names.
func (s *Server) claimClones(ctx context.Context, courseID string) ([]string, error) {
	teams, err := s.store.Teams(ctx, courseID)
	if err != nil {
		return nil, err
	}
	names := clonesOf(teams)
	return names, s.store.AddClones(ctx, courseID, names)
}

func clonesOf(teams []store.Team) []string {
	var addresses []string
	for _, team := range teams {
		addresses = append(addresses, team.Repos...)
	}
	return cloneNames(addresses)
}

func cloneNames(addresses []string) []string {
	var names []string
	for _, given := range addresses {
		if address, err := course.ParseAddress(given); err == nil && address.Remote() {
			names = append(names, course.CloneName(address))
		}
	}
	return names
}

// claimUntracked handles a course from the first release, which did not record its
// clones or cache entries. The clones are inferred from the course's teams and reports.
// The cache entries have no owner, so all of contrib's that are in no course are deleted.
func (s *Server) claimUntracked(ctx context.Context, id string) error {
	if _, err := s.claimClones(ctx, id); err != nil {
		return err
	}
	pages, err := s.store.ReportedRepos(ctx, id)
	if err != nil {
		return err
	}
	var addresses []string
	for page := range pages {
		addresses = append(addresses, s.addressesOf(page)...)
	}
	if err := s.store.AddClones(ctx, id, cloneNames(addresses)); err != nil {
		return err
	}
	return s.config.Cache.ClearKinds("team", "history", "new-files", "measures", "answers", "rows")
}

// addressesOf returns the usual ways to write the address of the repository with that web page.
func (s *Server) addressesOf(page string) []string {
	parsed, err := url.Parse(page)
	if err != nil || parsed.Host == "" {
		return nil
	}
	stems := []string{page, "git@" + parsed.Host + ":" + strings.TrimPrefix(parsed.Path, "/")}
	stems = append(stems, "ssh://git@"+parsed.Host+parsed.Path)
	for _, host := range s.config.Policy.Hosts {
		if strings.HasPrefix(host, parsed.Host+":") {
			stems = append(stems, "ssh://git@"+host+parsed.Path)
		}
	}
	var addresses []string
	for _, stem := range stems {
		addresses = append(addresses, stem, stem+".git", stem+"/", stem+".git/")
	}
	return addresses
}
