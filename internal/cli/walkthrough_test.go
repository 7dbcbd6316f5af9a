package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

func init() { scriptCommands["walkthrough"] = scriptWalkthrough }

// scriptWalkthrough follows a page of the docs: walkthrough FILE
//
// A block under <!-- write PATH --> or <!-- append PATH --> goes to that file.
// In a console block, each "$ " line must exit 0, or as its "# exits N" says,
// and print the lines below it in that order.
func scriptWalkthrough(ts *testscript.TestScript, _ bool, args []string) {
	blocks := regexp.MustCompile("(?s)(?:<!-- (write|append) (\\S+) -->\n)?```(\\w+)\n(.*?)```").FindAllStringSubmatch(ts.ReadFile(args[0]), -1)
	if len(blocks) == 0 {
		ts.Fatalf("%s has nothing to follow", args[0])
	}
	for _, block := range blocks {
		action, file, language, content := block[1], block[2], block[3], block[4]
		if action == "append" {
			content = ts.ReadFile(file) + content
		}
		if action != "" {
			ts.Check(os.MkdirAll(filepath.Dir(ts.MkAbs(file)), 0o755))
			ts.Check(os.WriteFile(ts.MkAbs(file), []byte(content), 0o644))
		} else if language == "console" {
			followConsole(ts, content)
		}
	}
}

func followConsole(ts *testscript.TestScript, content string) {
	printed := ""
	for line := range strings.Lines(content) {
		if command, isCommand := strings.CutPrefix(strings.TrimSpace(line), "$ "); isCommand {
			status := "0"
			if _, stated, found := strings.Cut(command, "# exits "); found {
				status = stated
			}
			ts.Logf("$ %s", command)
			scriptStatus(ts, false, []string{status, "sh", "-c", command})
			printed = ts.ReadFile("stdout")
		} else if line != "...\n" {
			var found bool
			if _, printed, found = strings.Cut(printed, line); !found {
				ts.Fatalf("the page shows a line that was not printed:\n%s", line)
			}
		}
	}
}
