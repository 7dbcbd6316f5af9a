package declared

import (
	"example.com/recount/internal/change/code"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/text"
)

// Input is what Read needs beside the change. Every field may be empty.
type Input struct {
	// Title and Description are the pull request's.
	Title, Description string
	// Withholds tells the files whose content must not be shown.
	Withholds func(*code.File) bool
}

// Read returns what the authors say about a change.
func Read(changes *code.Diff, in Input) *Account {
	account := &Account{Title: text.OneLine(secret.Mask(in.Title))}
	for _, commit := range changes.Commits {
		commit.Subject = secret.Mask(commit.Subject)
		commit.Body = secret.Mask(commit.Body)
		account.Messages = append(account.Messages, commit)
		account.Statements = append(account.Statements,
			Statement{Kind: Other, Text: commit.Subject, Source: FromCommit, Commits: []string{commit.ID}})
	}
	return account
}
