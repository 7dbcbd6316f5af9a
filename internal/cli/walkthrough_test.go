package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

func init() { scriptCommands["walkthrough"] = scriptWalkthrough }

// scriptWalkthrough follows a page of the docs: walkthrough FILE
//
// A block under <!-- write PATH --> or <!-- append PATH --> goes to that file.
// In a console block, each "$ " line must exit 0, or as its "# exits N" says,
// and print the lines below it in that order.
func scriptWalkthrough(ts *testscript.TestScript, _ bool, args []string) {
	blocks := readCodeBlocks([]byte(ts.ReadFile(args[0])))
	if len(blocks) == 0 {
		ts.Fatalf("%s has nothing to follow", args[0])
	}
	for _, block := range blocks {
		content := block.content
		if block.action == "append" {
			content = ts.ReadFile(block.file) + content
		}
		if block.action != "" {
			ts.Check(os.MkdirAll(filepath.Dir(ts.MkAbs(block.file)), 0o755))
			ts.Check(os.WriteFile(ts.MkAbs(block.file), []byte(content), 0o644))
		} else if block.language == "console" {
			followConsole(ts, content)
		}
	}
}

type pageCodeBlock struct {
	language, content string
	// action and file come from the comment above the block, if it has one.
	action, file string
}

var fileDirective = regexp.MustCompile(`^<!-- (write|append) (\S+) -->`)

func readCodeBlocks(page []byte) []pageCodeBlock {
	var blocks []pageCodeBlock
	document := goldmark.DefaultParser().Parse(text.NewReader(page))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		code, isCode := node.(*ast.FencedCodeBlock)
		if !isCode || !entering {
			return ast.WalkContinue, nil
		}
		block := pageCodeBlock{language: string(code.Language(page)), content: string(code.Lines().Value(page))}
		if above, isHTML := node.PreviousSibling().(*ast.HTMLBlock); isHTML {
			if match := fileDirective.FindSubmatch(above.Lines().Value(page)); match != nil {
				block.action = string(match[1])
				block.file = string(match[2])
			}
		}
		blocks = append(blocks, block)
		return ast.WalkContinue, nil
	})
	return blocks
}

func followConsole(ts *testscript.TestScript, content string) {
	// unmatched is the last command's output after the last line that was found in it.
	unmatched := ""
	for line := range strings.Lines(content) {
		if command, isCommand := strings.CutPrefix(strings.TrimSpace(line), "$ "); isCommand {
			status := "0"
			if _, stated, found := strings.Cut(command, "# exits "); found {
				status = stated
			}
			ts.Logf("$ %s", command)
			scriptStatus(ts, false, []string{status, "sh", "-c", command})
			unmatched = ts.ReadFile("stdout")
			continue
		}
		if line == "...\n" {
			continue
		}
		_, rest, found := strings.Cut(unmatched, line)
		if !found {
			ts.Fatalf("the page shows a line that was not printed:\n%s", line)
		}
		unmatched = rest
	}
}
