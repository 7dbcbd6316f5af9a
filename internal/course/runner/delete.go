package runner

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

// CourseCache holds the course's cached results apart from all others, so that
// they can be deleted with it.
func (r *Runner) CourseCache(courseID string) *cache.Store {
	return r.config.Cache.Section("courses", courseID)
}

// DeleteCourse deletes the course and all that was kept for it. The rows go
// last: after a failure or a crash, the course is still there to delete again.
func (r *Runner) DeleteCourse(ctx context.Context, id string) error {
	ctx = context.WithoutCancel(ctx)
	// Two courses that are deleted at once would each keep a clone for the other.
	r.deleting.Lock()
	defer r.deleting.Unlock()
	resume := r.work.stop(id)
	defer resume()

	untracked, err := r.store.Untracked(ctx, id)
	if err != nil {
		return err
	}
	if untracked {
		if err := r.claimUntracked(ctx, id); err != nil {
			return err
		}
	}
	unused, err := r.unusedClones(ctx, id)
	if err == nil {
		err = r.clones.Delete(unused)
	}
	if err != nil {
		return fmt.Errorf("deleting the course's clones: %w", err)
	}
	if err := r.CourseCache(id).Clear(); err != nil {
		return fmt.Errorf("deleting the course's cached results: %w", err)
	}
	return r.store.DeleteCourse(ctx, id, slices.Collect(maps.Keys(unused))...)
}

// followDeletions deletes this machine's clones and cached results of the courses that were deleted on another.
func (r *Runner) followDeletions(ctx context.Context) error {
	r.deleting.Lock()
	defer r.deleting.Unlock()
	deleted, err := r.store.Deletions(ctx)
	if err != nil {
		return err
	}
	for run := range r.work.runs() {
		if deleted(run.course) {
			resume := r.work.stop(run.course)
			resume()
		}
	}
	for id := range deletedIn(r.CourseCache("").Dir(), deleted) {
		err = errors.Join(err, r.CourseCache(id).Clear())
	}
	return errors.Join(err, r.clones.Delete(deletedIn(r.config.ClonesDir, deleted)))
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
func (r *Runner) unusedClones(ctx context.Context, id string) (map[string]bool, error) {
	names, err := r.store.Clones(ctx, id)
	if err != nil {
		return nil, err
	}
	unused := map[string]bool{}
	for _, name := range names {
		unused[name] = true
	}
	courses, err := r.store.Courses(ctx)
	if err != nil {
		return nil, err
	}
	for _, other := range courses {
		if other.ID == id {
			continue
		}
		// Record the clones under the other course, so that deleting it removes them even if it never ran.
		used, err := r.claimClones(ctx, other.ID)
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
func (r *Runner) claimClones(ctx context.Context, courseID string) ([]string, error) {
	teams, err := r.store.Teams(ctx, courseID)
	if err != nil {
		return nil, err
	}
	names := ClonesOf(teams)
	return names, r.store.AddClones(ctx, courseID, names)
}

// ClonesOf returns the names of the teams' clones.
func ClonesOf(teams []store.Team) []string {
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
func (r *Runner) claimUntracked(ctx context.Context, id string) error {
	if _, err := r.claimClones(ctx, id); err != nil {
		return err
	}
	pages, err := r.store.ReportedRepos(ctx, id)
	if err != nil {
		return err
	}
	var addresses []string
	for page := range pages {
		addresses = append(addresses, r.addressesOf(page)...)
	}
	if err := r.store.AddClones(ctx, id, cloneNames(addresses)); err != nil {
		return err
	}
	return r.config.Cache.ClearKinds(
		"team", "history", "edits", "replay", "site", "new-files", "measures", "answers", "rows")
}

// addressesOf returns the usual ways to write the address of the repository with that web page.
func (r *Runner) addressesOf(page string) []string {
	parsed, err := url.Parse(page)
	if err != nil || parsed.Host == "" {
		return nil
	}
	stems := []string{page, "git@" + parsed.Host + ":" + strings.TrimPrefix(parsed.Path, "/")}
	stems = append(stems, "ssh://git@"+parsed.Host+parsed.Path)
	for _, host := range r.config.Policy.Hosts {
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
