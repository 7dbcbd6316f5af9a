package git

import (
	"strconv"
	"strings"
)

// Blame returns, by line number, the commit that last wrote each line of a file at
// head. A line that is older than the range gets a commit outside it.
func (r *Repo) Blame(base, head, path string) (map[int]string, error) {
	out, err := r.run("blame", "--incremental", "--no-textconv", "--ignore-revs-file=", "-w", head, "^"+base, "--", path)
	if err != nil {
		return nil, err
	}
	writers := map[int]string{}
	for line := range strings.Lines(string(out)) {
		// A run of lines starts with: the commit, the line there, the line at head, and how many.
		fields := strings.Fields(line)
		if len(fields) != 4 || !r.isFullID(fields[0]) {
			continue
		}
		first, _ := strconv.Atoi(fields[2])
		count, _ := strconv.Atoi(fields[3])
		for i := range count {
			writers[first+i] = fields[0]
		}
	}
	return writers, nil
}
