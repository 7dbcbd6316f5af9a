package config

import (
	"strings"
	"time"
)

// DefaultWaiverLabel is the label with which a maintainer approves a pull request's waivers.
const DefaultWaiverLabel = "recount-waive"

// Waiver accepts a finding of one rule on one asset.
type Waiver struct {
	Rule      string
	AssetType string
	Asset     string
	// Scope narrows the waiver to one catalog; "" is any.
	Scope string
	// Fingerprint names the finding. If it is "", history tells which is meant.
	Fingerprint string
	Reason      string
	// Expires is the last day on which it holds, as YYYY-MM-DD; "" is never.
	Expires string
	Line    int
}

// Expired reports whether the last day is before today, a YYYY-MM-DD date.
func (w Waiver) Expired(today string) bool {
	return w.Expires != "" && w.Expires < today
}

func isFingerprint(s string) bool {
	return len(s) == 32 && strings.Trim(s, "0123456789abcdef") == ""
}

// WaiverLabel returns the label that the folder's waivers.yaml names, or "" if it says that
// none may approve waivers.
func WaiverLabel(folder Folder) string {
	return readLabel(folder.Open(WaiversFile))
}

func readLabel(form *Form) string {
	label := strings.TrimSpace(form.Text(form.Root, "label"))
	switch {
	case !form.Root.Get("label").Exists():
		return DefaultWaiverLabel
	case label == "false":
		return ""
	case label == "true" || label == "" || !IsSet(form.Root.Get("label")):
		form.Fail(form.Root.Get("label"), "label must be a label's name, or false for none")
		return ""
	}
	return label
}

// LoadWaivers reads the folder's waivers, of which there may be none.
func LoadWaivers(folder Folder) ([]Waiver, error) {
	form := folder.Open(WaiversFile)
	form.Map(form.Root, "the file", "version", "label", "waivers")
	form.Version()
	readLabel(form)
	var waivers []Waiver
	for _, v := range form.List(form.Root, "waivers") {
		form.Map(v, "a waiver", "rule", "asset_type", "asset", "scope", "fingerprint", "reason", "expires")
		form.Require(v, "a waiver", "rule", "asset_type", "asset", "reason")
		waiver := Waiver{
			Rule:        form.Text(v, "rule"),
			AssetType:   form.Text(v, "asset_type"),
			Asset:       form.Text(v, "asset"),
			Scope:       form.Text(v, "scope"),
			Fingerprint: form.Text(v, "fingerprint"),
			Reason:      strings.TrimSpace(form.Text(v, "reason")),
			Expires:     form.Text(v, "expires"),
			Line:        v.Line(),
		}
		if _, err := time.Parse(time.DateOnly, waiver.Expires); err != nil && waiver.Expires != "" {
			form.Fail(v.Get("expires"), "expires must be a date written as YYYY-MM-DD, not %q", waiver.Expires)
		}
		if waiver.Fingerprint != "" && !isFingerprint(waiver.Fingerprint) {
			form.Fail(v.Get("fingerprint"),
				"fingerprint must be the 32 hexadecimal digits of a finding in the JSON report")
		}
		waivers = append(waivers, waiver)
	}
	if err := form.Err(); err != nil {
		return nil, err
	}
	return waivers, nil
}
