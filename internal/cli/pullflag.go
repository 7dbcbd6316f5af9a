package cli

import (
	"os"

	"example.com/recount/internal/publish/cienv"
	"example.com/recount/internal/publish/forge"
)

// pullFlag is --pr. It is not checked in Set, whose error would quote a URL's password.
type pullFlag struct {
	value string
	// isSet tells an empty value, as from an unset shell variable, from no flag.
	isSet bool
}

func (f *pullFlag) String() string { return f.value }
func (f *pullFlag) Type() string   { return "string" }

func (f *pullFlag) Set(value string) error {
	f.value = value
	f.isSet = true
	return nil
}

// parse gives 0 without the flag, and an address only for a URL.
func (f *pullFlag) parse() (number int, address *forge.PullURL, err error) {
	if !f.isSet {
		return 0, nil, nil
	}
	return cienv.ParsePull(f.value, os.Getenv)
}

// forgeOf is the forge of the flag's URL, or else the one in use.
func (a *app) forgeOf(flag pullFlag) *forge.Forge {
	if _, address, _ := flag.parse(); address != nil {
		return address.Forge
	}
	return a.ciEnv().DetectForge()
}
