package attention

import (
	"cmp"

	"example.com/recount/internal/change"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/summary/fact"
	"example.com/recount/internal/text"
)

// findAssets reports what the repository's catalogs and API descriptions lose.
func (f *finder) findAssets() {
	const topic, maxMessage = "catalog entries", 200
	for _, c := range f.Assets {
		if f.IsWithheld(c.Path) || f.IsWithheld(c.OldPath) {
			continue
		}
		c = c.Masked()
		at := surface.Place{File: c.Path, Line: c.Line}
		noun := "the " + text.OneLine(c.Type) + " "
		switch c.Kind {
		case change.Removed:
			f.add(Breaking, topic, at, "Removes "+noun+fact.Code(c.Name), c.Name)
			continue
		case change.Renamed:
			f.add(Breaking, topic, at, "Renames "+noun+fact.Code(c.OldName)+" to "+fact.Code(c.Name), c.OldName)
		}
		for _, d := range c.Differences {
			// A response that may hold more breaks only the strictest of clients.
			if d.Breaking && d.ID != "response-widened" {
				message := text.Shorten(text.OneLine(secret.Mask(d.Message)), maxMessage)
				place := surface.Place{File: cmp.Or(d.Path, c.Path), Line: d.Line}
				f.add(Breaking, topic, place, "Changes "+noun+fact.Code(c.Name)+": "+message, c.Name)
			}
		}
	}
}
