// Package walkthrough puts a change's files in the order in which to review them.
package walkthrough

// Group is the files that serve one purpose.
type Group struct {
	Title string `json:"title"`
	Files []File `json:"files"`
}

// File says where to start reading a changed file.
type File struct {
	Path    string   `json:"path"`
	Line    int      `json:"line"`
	Symbols []string `json:"symbols"`
	Note    string   `json:"note"`
}
