package course

import (
	"io"

	"example.com/recount/internal/contrib/ledger"
	"example.com/recount/internal/contrib/render"
	"example.com/recount/internal/report"
	"example.com/recount/internal/report/document"
)

// Listings returns the files that --lines named, of all teams.
func (r *Report) Listings() []ledger.Listing {
	var all []ledger.Listing
	for i := range r.Teams {
		all = append(all, r.Teams[i].Listings...)
	}
	return all
}

func (r *Report) writeListingsText(w io.Writer) error {
	return r.writeListings(w, &document.Text{})
}

func (r *Report) writeListingsMarkdown(w io.Writer) error {
	return r.writeListings(w, &document.Markdown{})
}

func (r *Report) writeListings(w io.Writer, out document.Writer) error {
	render.Listings(out, r.Listings())
	for i := range r.Teams {
		if len(r.Teams[i].Listings) > 0 {
			render.Corrections(out, &r.Teams[i].Team)
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func (r *Report) writeListingsJSON(w io.Writer) error {
	return report.JSON(w, struct {
		report.Header
		Files []ledger.Listing `json:"files"`
	}{r.Header, r.Listings()})
}
