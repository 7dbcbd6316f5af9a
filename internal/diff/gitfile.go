package diff

import (
	"strings"
)

// gitHeader is what stands between "diff --git" and the first hunk.
type gitHeader struct {
	File
	similarity string
	// hasIndex is true once the header is known to be whole: it has a full "index"
	// line, or is a pure rename or copy, which has none.
	hasIndex bool
}

func (p *parser) gitFile() error {
	names := strings.TrimPrefix(p.next(), "diff --git ")
	h := &gitHeader{File: File{Status: Modified}}
	for h.read(p.peek()) {
		p.skip()
	}
	var oldName, newName string
	hasHunks := p.at("--- ")
	if hasHunks {
		oldName, _ = headerName(p.next())
		if !p.at("+++ ") {
			return p.cutOff("the header of " + oldName + " lacks its +++ line")
		}
		newName, _ = headerName(p.next())
	}
	if h.Path == "" {
		h.Path = p.gitPath(names, oldName, newName)
	}
	file := &h.File
	var err error
	switch {
	case hasHunks && (p.at("@@") || !h.isEmptyFile()):
		if oldName == devNull {
			file.Status = Added
		} else if newName == devNull {
			file.Status = Removed
		}
		err = p.hunks(file)
	case p.at("Binary files "):
		file.Binary = true
		if !strings.HasSuffix(p.next(), " differ") {
			err = p.cutOff("it ends inside the header of " + file.Path)
		}
	case p.at("GIT binary patch"):
		file.Binary = true
		err = p.binaryPatch(file)
	case h.Status == Removed && h.hasIndex && !h.isEmptyFile():
		err = p.fail("the lines of the removed %s are missing, so the diff is cut off or was made with -D; "+
			"make it again, whole", file.Path)
	case !h.needsNoHunk(p.atEnd()):
		err = p.cutOff("nothing follows the header of " + file.Path)
	}
	p.add(file)
	return err
}

// read takes one extended header line, and reports whether it was one.
func (h *gitHeader) read(line string) bool {
	var value string
	has := func(prefix string) (found bool) {
		value, found = strings.CutPrefix(line, prefix)
		return found
	}
	switch {
	case has("index "):
		ids, mode, _ := strings.Cut(strings.TrimSpace(value), " ")
		before, after, _ := strings.Cut(ids, "..")
		h.OldID = blobID(before)
		h.NewID = blobID(after)
		h.hasIndex = len(after) >= len(before)
		if mode != "" {
			h.OldMode = mode
			h.NewMode = mode
		}
	case has("old mode "):
		h.OldMode = strings.TrimSpace(value)
	case has("new mode "):
		h.NewMode = strings.TrimSpace(value)
	case has("new file mode "):
		h.Status = Added
		h.NewMode = strings.TrimSpace(value)
	case has("deleted file mode "):
		h.Status = Removed
		h.OldMode = strings.TrimSpace(value)
	case has("rename from "):
		h.Status = Renamed
		h.OldPath = unquoted(value)
	case has("copy from "):
		h.Status = Copied
		h.OldPath = unquoted(value)
	case has("rename to "), has("copy to "):
		h.Path = unquoted(value)
		h.hasIndex = h.similarity == "100%"
	case has("similarity index "):
		h.similarity = strings.TrimSpace(value)
	case has("dissimilarity index "):
	default:
		return false
	}
	return true
}

// blobID is id if it names a blob, and "" for git's zeros or for anything
// else, since ids are later handed to git.
func blobID(id string) string {
	if !isID(id) || strings.Trim(id, "0") == "" {
		return ""
	}
	return id
}

// The ids of the empty blob.
const (
	emptyBlobSHA1   = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391"
	emptyBlobSHA256 = "473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813"
)

// isEmptyFile reports whether the header adds or removes an empty file.
func (h *gitHeader) isEmptyFile() bool {
	id := h.OldID + h.NewID // one of them is ""
	if h.Status != Added && h.Status != Removed || !h.hasIndex || id == "" {
		return false
	}
	return strings.HasPrefix(emptyBlobSHA1, id) || strings.HasPrefix(emptyBlobSHA256, id)
}

// needsNoHunk reports whether the header is a whole change by itself. Under
// git diff -w a changed file may have none, so only in the diff's last file does a
// missing hunk show that the text was cut off.
func (h *gitHeader) needsNoHunk(last bool) bool {
	unchanged := h.OldID == h.NewID
	switch h.Status {
	case Added, Removed:
		return h.isEmptyFile() || !last && !h.hasIndex
	case Renamed, Copied:
		return !last || h.hasIndex && unchanged
	}
	return h.OldMode != h.NewMode && len(h.NewMode) == 6 && (unchanged || !last)
}

// binaryPatch skips the two blocks of --binary: the change and its reverse.
func (p *parser) binaryPatch(file *File) error {
	p.skip()
	blocks := 0
	last := ""
	for ; p.at("literal ") || p.at("delta "); blocks++ {
		p.skip()
		last = ""
		for p.peek() != "" {
			last = p.next()
		}
		p.skip()
	}
	// Each line is a length letter and groups of five characters.
	if blocks == 0 || p.atEnd() && (blocks < 2 || len(last)%5 != 1) {
		return p.cutOff("it ends inside the binary patch of " + file.Path)
	}
	return nil
}

// submoduleSummary reads the line that diff.submodule=log writes in place of a
// hunk, and counts it as numstat does.
func (p *parser) submoduleSummary(line string) {
	line, note, _ := strings.Cut(strings.TrimPrefix(line, "Submodule "), " (")
	space := strings.LastIndexByte(line, ' ')
	before, after, _ := strings.Cut(strings.TrimSuffix(line[space+1:], ":"), "..")
	if space < 1 || !isID(before) || !isID(strings.TrimPrefix(after, ".")) {
		return
	}
	file := &File{
		Path: line[:space], Status: Modified,
		OldMode: submoduleMode, NewMode: submoduleMode,
		Added: 1, Removed: 1,
	}
	switch {
	case strings.HasPrefix(note, "new submodule"):
		file.Status = Added
		file.OldMode = ""
		file.Removed = 0
	case strings.HasPrefix(note, "submodule deleted"):
		file.Status = Removed
		file.NewMode = ""
		file.Added = 0
	}
	p.add(file)
	p.submodule = file.Path + "/"
}
