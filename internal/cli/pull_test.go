package cli

import (
	"fmt"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/recount/internal/publish/forge/forgetest"
)

func init() { scriptCommands["host"] = scriptHost }

// scriptHost makes the fake forge a git server too:
//
//	host public|private|asking   serves the current folder; "asking" is public, but its git wants a login
//	host head ID                 answers with that head
//	host credentials             prints those that it was sent, and forgets them
func scriptHost(ts *testscript.TestScript, _ bool, args []string) {
	stored, _ := scriptForges.Load(ts)
	s := stored.(*forgetest.Server)
	s.Locked(func() {
		switch args[0] {
		case "head":
			s.Head = args[1]
		case "credentials":
			fmt.Fprintln(ts.Stdout(), len(s.Credentials), s.Credentials)
			s.Credentials = nil
		default:
			s.GitDir = ts.MkAbs(".git")
			s.Public = args[0] != "private"
			s.GitAsksForLogin = args[0] == "asking"
		}
	})
}
