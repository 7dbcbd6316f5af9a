package attention

import (
	"bytes"
	"path"
	"strings"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/setting"
	"example.com/recount/internal/text"
)

// largeFileBytes is the size above which a file is a burden on every clone.
const largeFileBytes = 4 << 20

var (
	keyStores = wordsOf(".p12 .pfx .p8 .jks .keystore .ppk .kdbx .keytab .key")
	// credentialFiles are names, and an extension, of files that hold passwords in the clear.
	credentialFiles = wordsOf(`.netrc .pgpass .htpasswd .pypirc .git-credentials kubeconfig credentials
		credentials.json .tfstate id_rsa id_dsa id_ecdsa id_ed25519`)
	placeholderWords = wordsOf("example sample template tpl dist default defaults test testing ci debug fake dummy")

	privateKeyHeader = text.LazyRegexp(`-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----(?:\s*$|\\n[\w+/]{20})`)
)

func (f *finder) findFiles() {
	for _, file := range f.Changes.Files {
		whole := surface.Place{File: file.Path}
		if f.Changes.Outgrows(file, largeFileBytes) {
			f.add(Action, "large files", whole, "Commits a file of over 4 MiB, which every clone will keep", file.Path)
		}
		if file.Kind != classify.Test || classify.IsTestCode(file.Path) {
			f.findConflict(file)
		}
		if file.Kind != classify.Test && file.Kind != classify.Vendored {
			f.findSecretFile(file)
		}
	}
}

func (f *finder) findSecretFile(file *code.File) {
	name := strings.ToLower(path.Base(file.Path))
	if placeholderWords.inName(name) {
		return
	}
	commit := func(what string, line int) {
		f.add(Security, "secret files", surface.Place{File: file.Path, Line: line}, "Commits "+what, file.Path)
	}
	if line := privateKeyLine(file); line > 0 && !strings.HasSuffix(name, ".md") {
		commit("a private key", line)
		return
	}
	switch {
	case file.Status != diff.Added:
	case keyStores[path.Ext(name)]:
		commit("a key file", 0)
	case credentialFiles[name], credentialFiles[path.Ext(name)]:
		commit("a file of a kind that holds credentials", 0)
	case setting.IsEnvironmentList(file.Path) && !IsAside(file.Path):
		commit("an environment file, which may hold secrets", 0)
	}
}

// privateKeyLine returns the line at which the change adds a private key, or 0.
func privateKeyLine(file *code.File) int {
	for line := range file.ChangedLines() {
		if line.Mark == '+' && bytes.Contains(line.Text, []byte("PRIVATE KEY")) && privateKeyHeader().Match(line.Text) {
			return line.Number
		}
	}
	return 0
}

func (f *finder) findConflict(file *code.File) {
	start := 0
	inExample := false
	for line := range file.ChangedLines() {
		switch {
		case line.Mark != '+':
		case file.Kind == classify.Docs && bytes.HasPrefix(line.Text, []byte("```")):
			inExample = !inExample
		case !inExample && bytes.HasPrefix(line.Text, []byte("<<<<<<< ")):
			start = line.Number
		case start > 0 && bytes.HasPrefix(line.Text, []byte(">>>>>>> ")):
			at := surface.Place{File: file.Path, Line: start}
			f.add(Action, "conflicts", at, "Leaves the markers of an unresolved merge conflict", file.Path)
			return
		}
	}
}
