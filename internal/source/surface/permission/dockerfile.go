package permission

import (
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/surface"
)

func isDockerfile(file string) bool {
	name := strings.ToLower(path.Base(file))
	isNamed := func(word string) bool {
		return name == word || strings.HasPrefix(name, word+".") || strings.HasPrefix(name, word+"-") ||
			strings.HasSuffix(name, "."+word)
	}
	return (isNamed("dockerfile") || isNamed("containerfile")) && !strings.HasSuffix(name, "ignore")
}

func compareDockerfiles(before, after *surface.File) (old, current []Permission, err error) {
	old, current, err = compareByRank(readDockerfile, before, after)
	// A new image that names no user takes no right from anyone, and most name none.
	if before == nil && len(current) > 0 && current[0].Value == "default" {
		current[0].Widens = false
	}
	return old, current, err
}

// readDockerfile tells whether the last stage runs as root. It does unless it, or a stage that
// it is built on, names another user, or its base image is called "nonroot" or the like.
func readDockerfile(file *surface.File) ([]Permission, error) {
	stageUsers := map[string]string{}
	var stage, user string
	var userLine int
	continues := false
	isOption := func(word string) bool { return strings.HasPrefix(word, "--") }
	for i, line := range strings.Split(string(file.Content), "\n") {
		words := slices.DeleteFunc(strings.Fields(line), isOption)
		if len(words) == 0 || strings.HasPrefix(words[0], "#") {
			continue
		}
		isInstruction := !continues && len(words) > 1
		continues = strings.HasSuffix(words[len(words)-1], `\`)
		// In lower case, "from x import y" is more likely a script within RUN.
		isFrom := words[0] == "FROM" || strings.EqualFold(words[0], "from") && !slices.Contains(words, "import")
		switch {
		case isInstruction && isFrom:
			stage, user, userLine = strings.ToLower(words[len(words)-1]), stageUsers[strings.ToLower(words[1])], i+1
			if containsAny(words[1], "nonroot", "rootless", "unprivileged") {
				user = "nonroot"
			}
		case isInstruction && strings.EqualFold(words[0], "user"):
			user, _, _ = strings.Cut(words[1], ":")
			userLine = i + 1
		}
		stageUsers[stage] = user
	}
	if userLine == 0 || user != "" && !slices.Contains(isRoot, user) {
		return nil, nil
	}
	if user == "" {
		const condition = " if its base image does, since it sets no `USER`"
		return []Permission{grant(Root, userLine, "", "USER", "default", condition)}, nil
	}
	p := grant(Root, userLine, "", "USER", "root", "")
	p.rank = 2
	return []Permission{p}, nil
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
