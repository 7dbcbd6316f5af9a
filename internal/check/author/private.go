package author

import (
	"context"
	"slices"
	"strings"

	"example.com/recount/internal/config"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/source/asset"
)

// privateFiles finds the files that are private in the config as it is being
// edited, in the working tree, at HEAD or at p.revisions.
func (p *Author) privateFiles() *config.PrivateFiles {
	private := config.FindPrivateFiles(p.Repo, p.revisions...)
	private.AddConfig(p.Folder.Files[config.ConfigFile])
	return private
}

// isWithheld reports whether a model must not see the assets of a file.
func isWithheld(private *config.PrivateFiles, file string) bool {
	return secret.IsFile(file) || private.Holds(file)
}

// hidePrivate removes the lines of a message that quote a private list, as a
// script's finding or error may. Entries that are in sent are known to the model already.
func (p *Author) hidePrivate(ctx context.Context, message, sent string) (string, error) {
	var quoted []string
	lowerMessage := strings.ToLower(message)
	private := p.privateFiles()
	for _, list := range p.Catalog.Config.Lists {
		if !private.HoldsList(list) {
			continue
		}
		snapshot, err := p.Snapshot(ctx)
		if err != nil {
			return "", err
		}
		entries, _ := snapshot.List(list.Name) // a script cannot quote an unreadable list
		entries.Leaves(func(_ string, leaf asset.Value) {
			entry := strings.ToLower(leaf.Text())
			if entry != "" && strings.Contains(lowerMessage, entry) && !strings.Contains(sent, leaf.Text()) {
				quoted = append(quoted, entry)
			}
		})
	}
	// The line may also hold an entry that was cut short, so all of it goes.
	lines := strings.Split(message, "\n")
	for i, line := range lines {
		line = strings.ToLower(line)
		if slices.ContainsFunc(quoted, func(entry string) bool { return strings.Contains(line, entry) }) {
			lines[i] = "  (a line that quotes a private list is left out)"
		}
	}
	return strings.Join(lines, "\n"), nil
}
