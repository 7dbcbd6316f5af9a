package course

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// FindTeams takes each folder in dir for a team: a clone, or a folder of that
// team's clones. A folder with neither is a team without a repository,
// unless it is or holds output, or holds an earlier report.
func FindTeams(dir, output string) ([]Team, error) {
	folders, err := subfolders(dir)
	if err != nil {
		return nil, err
	}
	teams := teamSet{index: map[string]int{}}
	found := false
	for _, folder := range folders {
		clones := []string{folder}
		if !isRepository(folder) {
			inner, _ := subfolders(folder)
			clones = slices.DeleteFunc(inner, func(path string) bool { return !isRepository(path) })
		}
		if len(clones) == 0 && isForReports(folder, output) {
			continue
		}
		if err := teams.addFolder(folder, clones); err != nil {
			return nil, fmt.Errorf("%s: %w", folder, err)
		}
		found = found || len(clones) > 0
	}
	switch {
	case !found && isRepository(dir):
		return nil, fmt.Errorf("%s is one repository, not a folder of clones; give it without --teams", dir)
	case !found:
		return nil, fmt.Errorf("%s holds no clones; give each team a folder in it that is, or holds, its clones", dir)
	}
	return sortTeams(teams.teams), nil
}

func (s *teamSet) addFolder(folder string, clones []string) error {
	team, err := s.team(strings.TrimSuffix(filepath.Base(folder), ".git"))
	if err != nil {
		return err
	}
	for _, clone := range clones {
		if err := team.Add(Address{path: clone, given: clone}); err != nil {
			return err
		}
	}
	return nil
}

func isForReports(folder, output string) bool {
	if exists(folder, "report.json") && exists(folder, "people.csv") {
		return true
	}
	info, err := os.Stat(folder)
	if err != nil || output == "" {
		return false
	}
	for path, _ := filepath.Abs(output); path != filepath.Dir(path); path = filepath.Dir(path) {
		if other, err := os.Stat(path); err == nil && os.SameFile(info, other) {
			return true
		}
	}
	return false
}

func exists(dir, name string) bool {
	_, err := os.Stat(filepath.Join(dir, name))
	return err == nil
}

func subfolders(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	var folders []string
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if info, err := os.Stat(path); err == nil && info.IsDir() && entry.Name()[0] != '.' && entry.Name() != "__MACOSX" {
			folders = append(folders, path)
		}
	}
	return folders, err
}

// isRepository reports whether dir is itself a clone, bare or not. git would
// also answer yes for any folder inside one.
func isRepository(dir string) bool {
	return exists(dir, ".git") || exists(dir, "HEAD") && exists(dir, "objects")
}
