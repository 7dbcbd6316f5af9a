package fact

import (
	"example.com/recount/internal/change/code"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/text"
)

// Image is a container image whose tag changes.
type Image struct {
	surface.Place
	Name, Before, After string
}

var imageLine = text.LazyRegexp(`^\s*(?:FROM(?:\s+--\S+)*|(?:-\s+)?image:)\s+["']?([\w./-]+):(v?\d[\w.-]*)`)

// FindImages returns the images that Dockerfiles and deployment files take at another tag.
func FindImages(files []*code.File) []Image {
	var images []Image
	for _, file := range files {
		if file.Kind != classify.Config || classify.IsCI(file.Path) {
			continue
		}
		oldTags := map[string]string{}
		for line := range file.ChangedLines() {
			match := imageLine().FindSubmatch(line.Text)
			if match == nil {
				continue
			}
			name, tag := string(match[1]), string(match[2])
			if line.Mark == '-' {
				oldTags[name] = tag
			} else if oldTags[name] != "" && oldTags[name] != tag {
				images = append(images, Image{surface.Place{File: file.Path, Line: line.Number}, name, oldTags[name], tag})
			}
		}
	}
	return images
}

// AboutImages words the changes to images.
func AboutImages(images []Image) Fact {
	var items []string
	for _, image := range images {
		items = append(items, Code(image.Name)+FromTo(image.Before, image.After, ""))
	}
	return New("Changes the version of %s", "container image", items)
}
