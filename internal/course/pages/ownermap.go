package pages

import (
	"cmp"
	"fmt"
	"html/template"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/student"
	"example.com/recount/internal/text"
)

const (
	// mapAspect is the map's width over its height on a wide screen.
	mapAspect = 2.0
	// A folder with more than openFolderPart of the work is shown as its subfolders.
	openFolderPart = 0.4
	// Folders and files with less than these parts of the work are pooled.
	leastFolderPart = 0.02
	leastFilePart   = 0.003
)

// ownerMap is a treemap: folders that hold files, each as large as its
// surviving work and striped by who wrote it.
type ownerMap struct {
	Folders []mapFolder
	Legend  []*member
	// HasGrey is true when there are more people than colours.
	HasGrey bool
}

type mapFolder struct {
	Name  string
	Style template.CSS
	Tiles []mapTile

	files []mapFile
	lines float64
}

type mapTile struct {
	Name, Title string
	Style       template.CSS
}

type mapFile struct {
	path  string
	parts []part
	lines float64
}

func (t *Team) ownerMap(writers map[student.Path][]part) ownerMap {
	var files []mapFile
	for file, parts := range writers {
		files = append(files, mapFile{path: t.label(file.Repo, file.Path), parts: parts, lines: rank(parts)})
	}
	slices.SortFunc(files, func(a, b mapFile) int {
		return cmp.Or(cmp.Compare(b.lines, a.lines), cmp.Compare(a.path, b.path))
	})
	total := linesOf(files)
	folders := groupSmallFolders(splitFolder("", files, total), total)
	sizes := make([]float64, len(folders))
	for i, folder := range folders {
		sizes[i] = folder.lines
	}
	for i, place := range squarify(sizes, mapAspect) {
		folders[i].Style = template.CSS(place.style())
		folders[i].Tiles = tiles(folders[i].files, total, mapAspect*place.width/place.height)
	}
	return ownerMap{Folders: folders, Legend: t.Members[:min(len(t.Members), colours)], HasGrey: len(t.Members) > colours}
}

// splitFolder groups the files under prefix by their next folder, and opens
// any that would fill most of the map.
func splitFolder(prefix string, files []mapFile, total float64) []mapFolder {
	groups := map[string][]mapFile{}
	for _, file := range files {
		name := prefix
		if first, _, nested := strings.Cut(file.path[len(prefix):], "/"); nested {
			name += first + "/"
		}
		groups[name] = append(groups[name], file)
	}
	var folders []mapFolder
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		lines := linesOf(groups[name])
		if name != prefix && lines > openFolderPart*total {
			folders = append(folders, splitFolder(name, groups[name], total)...)
		} else {
			folders = append(folders, mapFolder{Name: cmp.Or(name, "Top level"), files: groups[name], lines: lines})
		}
	}
	return folders
}

func groupSmallFolders(folders []mapFolder, total float64) []mapFolder {
	bySize := func(a, b mapFolder) int { return cmp.Compare(b.lines, a.lines) }
	slices.SortStableFunc(folders, bySize)
	small := slices.IndexFunc(folders, func(folder mapFolder) bool { return folder.lines < leastFolderPart*total })
	if small < 0 || small == len(folders)-1 {
		return folders
	}
	pool := mapFolder{Name: "Other folders"}
	for _, folder := range folders[small:] {
		pool.files = append(pool.files, folder.files...)
		pool.lines += folder.lines
	}
	folders = append(folders[:small], pool)
	slices.SortStableFunc(folders, bySize)
	return folders
}

func tiles(files []mapFile, total, aspect float64) []mapTile {
	var shown, small []mapFile
	for _, file := range files {
		if file.lines < leastFilePart*total {
			small = append(small, file)
		} else {
			shown = append(shown, file)
		}
	}
	if len(small) > 1 {
		small = []mapFile{groupSmallFiles(small)}
	}
	shown = append(shown, small...)
	slices.SortStableFunc(shown, func(a, b mapFile) int { return cmp.Compare(b.lines, a.lines) })
	sizes := make([]float64, len(shown))
	for i, file := range shown {
		sizes[i] = file.lines
	}
	var tiles []mapTile
	for i, place := range squarify(sizes, aspect) {
		file := shown[i]
		var names []string
		for _, p := range file.parts {
			names = append(names, p.Name+" "+contrib.Percent(p.Part))
		}
		tiles = append(tiles, mapTile{
			Name: path.Base(file.path), Style: template.CSS(place.style() + ";background:" + stripes(file.parts)),
			Title: fmt.Sprintf("%s, %s lines: %s", file.path, course.Lines(file.lines), text.ListSome(names, 5)),
		})
	}
	return tiles
}

func groupSmallFiles(files []mapFile) mapFile {
	byMember := map[*member]float64{}
	for _, file := range files {
		for _, p := range file.parts {
			byMember[p.member] += p.Lines
		}
	}
	pool := mapFile{path: text.Count(len(files), "small file")}
	for m, lines := range byMember {
		pool.parts = append(pool.parts, part{member: m, Lines: lines})
	}
	pool.lines = rank(pool.parts)
	return pool
}

// stripes is a CSS background in the writers' colours. It holds no user's text.
func stripes(parts []part) string {
	var stops []string
	end := 0.0
	for _, p := range parts {
		if p.Colour != "c0" {
			end += p.Part
			stops = append(stops, fmt.Sprintf("var(--%s) 0 %s", p.Colour, width(end)))
		}
	}
	return "linear-gradient(90deg," + strings.Join(append(stops, "var(--c0) 0 100%"), ",") + ")"
}

func linesOf(files []mapFile) (lines float64) {
	for _, file := range files {
		lines += file.lines
	}
	return lines
}

// box is a rectangle, in parts of the one around it.
type box struct{ left, top, width, height float64 }

func (b box) style() string {
	return fmt.Sprintf("left:%s;top:%s;width:%s;height:%s", width(b.left), width(b.top), width(b.width), width(b.height))
}

// squarify fills a rectangle of the given aspect with boxes in proportion to
// sizes, which are positive and descending. It lays rows along the shorter side,
// and ends a row when one more box would make its boxes less square.
func squarify(sizes []float64, aspect float64) []box {
	remaining := 0.0
	for _, size := range sizes {
		remaining += size
	}
	var boxes []box
	free := box{0, 0, 1, 1}
	for len(sizes) > 0 {
		long := max(free.width*aspect, free.height)
		short := min(free.width*aspect, free.height)
		worstAspect := func(count int, sum float64) float64 {
			thickness := long * sum / remaining
			return max(short*sizes[0]/sum/thickness, thickness/(short*sizes[count-1]/sum))
		}
		count := 1
		sum := sizes[0]
		for count < len(sizes) && worstAspect(count+1, sum+sizes[count]) <= worstAspect(count, sum) {
			sum += sizes[count]
			count++
		}
		taken := min(1, sum/remaining)
		vertical := free.width*aspect >= free.height
		row := free
		if vertical {
			row.width *= taken
			free.left += row.width
			free.width -= row.width
		} else {
			row.height *= taken
			free.top += row.height
			free.height -= row.height
		}
		offset := 0.0
		for _, size := range sizes[:count] {
			next := row
			if vertical {
				next.top = row.top + offset*row.height
				next.height = size / sum * row.height
			} else {
				next.left = row.left + offset*row.width
				next.width = size / sum * row.width
			}
			boxes = append(boxes, next)
			offset += size / sum
		}
		sizes = sizes[count:]
		remaining -= sum
	}
	return boxes
}
