package rule

import (
	"crypto/sha256"
	_ "embed"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/check/script"
	"example.com/recount/internal/config"
	"example.com/recount/internal/text"
)

// ScriptGuide describes the interface of scripts, in Markdown.
var ScriptGuide = script.Guide

//go:embed instructions.md
var instructionsPreamble string

// State says whether a compiled file matches its rule's prose.
type State string

// The states. Only a file that records the hash of its prose can be stale.
const (
	Missing     State = "missing"
	Stale       State = "stale"
	Fresh       State = "fresh"
	HandWritten State = "hand-written"
	// Packed is a script that comes from a pack, and has no file.
	Packed State = "packed"
)

// stamp precedes the hash on the first line of a compiled file. Committed files
// depend on it and on what the hashes cover, so neither may change.
const stamp = "recount: compiled from prose "

// ScriptPath is where a rule's script is, relative to config.Dir.
func ScriptPath(id string) string {
	return path.Join(config.CompiledDir, id+".star")
}

// InstructionsPath is where a type's instructions are, relative to config.Dir.
func InstructionsPath(assetType string) string {
	return path.Join(config.CompiledDir, assetType+".md")
}

// CheckSyntax fails for a script that cannot be compiled or has no check function.
func CheckSyntax(source string) error {
	return script.CheckSyntax("script", source)
}

func hashProse(parts ...string) string {
	for i, part := range parts {
		parts[i] = strings.Join(strings.Fields(part), " ")
	}
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join(parts, "\n"))))
}

// ProseHash covers what a script must do: the prose, and the tokens to fill.
// Rewrapping the prose or rewording the message leaves it as it is.
func (r *Rule) ProseHash() string {
	return hashProse(r.Prose(), strings.Join(r.Tokens(), " "))
}

// Stamp returns source under a first line that records the rule's prose.
func (r *Rule) Stamp(source string) string {
	if first, rest, _ := strings.Cut(source, "\n"); strings.Contains(first, stamp) {
		source = rest
	}
	return "# " + stamp + r.ProseHash() + "\n" + strings.TrimSpace(source) + "\n"
}

// State returns the state of a deterministic rule's script.
func (r *Rule) State() State {
	if r.Reworded {
		return Stale
	}
	if r.Script != "" && r.Script == r.packScript {
		return Packed
	}
	return stateOf(r.Script, r.ProseHash())
}

// WhyUnusable says why a deterministic rule's script cannot run, or is "".
func (r *Rule) WhyUnusable() string {
	switch r.State() {
	case Stale:
		return fmt.Sprintf("its script is older than its prose; run `recount rules compile %s`", r.ID)
	case Missing:
		return fmt.Sprintf("it has no script; run `recount rules compile %s`", r.ID)
	}
	return ""
}

func stateOf(content, hash string) State {
	if strings.TrimSpace(content) == "" {
		return Missing
	}
	// A licence header may have been put above the stamp.
	_, recorded, stamped := strings.Cut(content, stamp)
	switch {
	case !stamped:
		return HandWritten
	case strings.HasPrefix(recorded, hash):
		return Fresh
	}
	return Stale
}

func judgementRules(rules []*Rule, assetType string) []*Rule {
	rules = slices.DeleteFunc(slices.Clone(rules), func(r *Rule) bool {
		return r.Handler != AI || !slices.Contains(r.AssetTypes, assetType)
	})
	slices.SortFunc(rules, func(a, b *Rule) int { return strings.Compare(a.ID, b.ID) })
	return rules
}

func instructionsHash(rules []*Rule) string {
	var parts []string
	for _, r := range rules {
		parts = append(parts, r.ID, r.Field, r.Trigger, strings.Join(r.Reference, " "), r.Params.Canonical())
		if r.Code {
			parts = append(parts, "code")
		}
	}
	return hashProse(parts...)
}

// Instructions combines the judgement rules of one asset type, among those given,
// into what a model is told. It is "" if there are none.
func Instructions(rules []*Rule, assetType string) string {
	rules = judgementRules(rules, assetType)
	if len(rules) == 0 {
		return ""
	}
	var out strings.Builder
	fmt.Fprintf(&out, "<!-- %s%s -->\n", stamp, instructionsHash(rules))
	out.WriteString(strings.ReplaceAll(instructionsPreamble, "TYPE", assetType))
	for _, r := range rules {
		fmt.Fprintf(&out, "\n## %s\n%s\n", r.ID, r.Prose())
		if r.Field != "" {
			fmt.Fprintf(&out, "Field: %s\n", r.Field)
		}
		if r.Code {
			out.WriteString("Code: the asset's `diff` shows its source, and may be quoted. " +
				"Lines with + are new, and lines with - are gone. Report only what the change brings.\n")
		}
		if len(r.Reference) > 0 {
			fmt.Fprintf(&out, "Lists: %s\n", strings.Join(r.Reference, ", "))
		}
		if r.Params.Len() > 0 {
			fmt.Fprintf(&out, "Params: %s\n", r.Params.Canonical())
		}
	}
	return out.String()
}

// CompileInstructions returns the instruction file of each asset type that has
// judgement rules, by its path relative to config.Dir.
func (c *Catalog) CompileInstructions() map[string]string {
	files := map[string]string{}
	for _, assetType := range c.Config.TypeNames() {
		if content := Instructions(c.everyRule(), assetType); content != "" {
			files[InstructionsPath(assetType)] = content
		}
	}
	return files
}

// CompiledInstructions returns the content of a type's instruction file.
func (c *Catalog) CompiledInstructions(assetType string) string {
	return strings.ReplaceAll(string(text.Decode(c.folder.Files[InstructionsPath(assetType)])), "\r\n", "\n")
}

// InstructionState returns the state of a type's instruction file.
func (c *Catalog) InstructionState(assetType string) State {
	return stateOf(c.CompiledInstructions(assetType), instructionsHash(judgementRules(c.everyRule(), assetType)))
}
