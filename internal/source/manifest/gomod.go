package manifest

import (
	"errors"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

func readGoMod(r *reader) error {
	asWritten := func(_, version string) (string, error) { return version, nil }
	file, err := modfile.Parse(r.path, r.content, asWritten)
	if err != nil {
		// The lax reader accepts directives of later Go releases, but drops "replace".
		file, err = modfile.ParseLax(r.path, r.content, asWritten)
	}
	if list, ok := errors.AsType[modfile.ErrorList](err); ok && len(list) > 0 {
		return r.fail(list[0].Pos.Line, list[0].Err.Error())
	}
	if err != nil {
		return r.fail(1, err.Error())
	}
	if file.Module != nil {
		r.Name = file.Module.Mod.Path
	}
	if file.Go != nil {
		r.addRuntime("Go", file.Go.Version, file.Go.Syntax.Start.Line)
	}
	replacements := map[string]*modfile.Replace{}
	for _, replace := range file.Replace {
		replacements[replace.Old.Path] = replace
	}
	for _, require := range file.Require {
		version := require.Mod.Version
		replace := replacements[require.Mod.Path]
		if replace != nil && (replace.Old.Version == "" || replace.Old.Version == version) {
			version = strings.TrimSpace(version + " => " + replace.New.Path + " " + replace.New.Version)
		}
		// A tool's module is marked indirect, since no package imports it.
		isTool := require.Indirect && slices.ContainsFunc(file.Tool, func(tool *modfile.Tool) bool {
			return strings.HasPrefix(tool.Path+"/", require.Mod.Path+"/")
		})
		r.addDependency(Dependency{
			Name:     require.Mod.Path,
			Version:  version,
			Line:     require.Syntax.Start.Line,
			Indirect: require.Indirect && !isTool,
			Dev:      isTool,
		})
	}
	return nil
}
