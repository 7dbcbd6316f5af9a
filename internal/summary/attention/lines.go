package attention

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/summary/fact"
	"example.com/recount/internal/text"
)

// riskyLine is a line that bears on security wherever it is added.
type riskyLine struct {
	// hint is in every line that matches, and spares the others the pattern.
	hint     string
	pattern  func() *regexp.Regexp
	sentence string
}

const skipsCertificates = "Adds a line that turns off the checking of TLS certificates"

var riskyLines = []riskyLine{
	{"verify", text.LazyRegexp(`[(,]\s*verify=False|^\s*verify=False`), "Adds a call with `verify=False`"},
	{"SkipVerify", text.LazyRegexp(`InsecureSkipVerify\s*[:=]\s*true`), skipsCertificates},
	{"rejectUnauthorized", text.LazyRegexp(`rejectUnauthorized\s*:\s*false`), skipsCertificates},
	{"VERIFY_NONE", text.LazyRegexp(`=>?\s*OpenSSL::SSL::VERIFY_NONE`), skipsCertificates},
	{"VERIFYPEER", text.LazyRegexp(`CURLOPT_SSL_VERIFYPEER\s*(?:,|=>)\s*(?:false|0)`), skipsCertificates},
	{"/0", text.LazyRegexp(`(?i)(?:ingress|source_ranges|cidr_?ip\w*|\bcidr_blocks)\W+0\.0\.0\.0/0`),
		"Adds a line that gives every address, `0.0.0.0/0`, in a network rule"},
	{"public-read", text.LazyRegexp(`(?i)acl\W+public-read`), "Adds the access list `public-read`, open to anybody"},
	{"cluster-admin", text.LazyRegexp(`name:\s*"?cluster-admin`), "Adds a reference to the role `cluster-admin`"},
}

var (
	roleRules    = text.LazyRegexp(`(?m)^.\s*(?:- )?(?:verbs|apiGroups):`)
	roleRuleLine = text.LazyRegexp(`^\s*(?:- ["']?[\w*./-]*["']?\s*$|(?:- )?(?:verbs|resources|apiGroups):)`)
	cloudAction  = text.LazyRegexp(`^\s*(?:"?[Aa]ctions?"?\s*[=:]\s*\[?\s*)?"(?:[a-z0-9-]+:[A-Z*][\w*]*|roles/[\w.]+)"|` +
		`(?:policy|policy_prefix\})/[A-Z]\w+"`)
	portRule = text.LazyRegexp(`^\s*(?:from_port|to_port|destination_port_range)\s*=\s*"?\d+`)
	// policyName matches what a line of a policy lists last.
	policyName    = text.LazyRegexp(`([\w*][\w*.:-]*)["'\],\s]*$`)
	commentStarts = [][]byte{[]byte("#"), []byte("//"), []byte("*"), []byte("/*"), []byte("--"), []byte("<!--")}
)

func isComment(line []byte) bool {
	line = bytes.TrimSpace(line)
	if bytes.HasPrefix(line, []byte("#[")) { // an attribute in Rust or PHP
		return false
	}
	return slices.ContainsFunc(commentStarts, func(start []byte) bool { return bytes.HasPrefix(line, start) })
}

// isProduct reports whether a file is code or settings that ship, and that a report may quote.
func (f *finder) isProduct(file *code.File) bool {
	isWritten := file.Kind == classify.Source || file.Kind == classify.Config
	return isWritten && !file.CommentsOnly && !IsAside(file.Path) && !f.IsWithheld(file.Path)
}

// findRiskyLines reports what the change as a whole has more of, so that a move is no news.
func (f *finder) findRiskyLines() {
	gained := make([]int, len(riskyLines))
	places := make([]surface.Place, len(riskyLines))
	for _, file := range f.Changes.Files {
		if !f.isProduct(file) {
			continue
		}
		f.findPolicy(file)
		f.findHeaders(file)
		for line := range file.ChangedLines() {
			for i, risky := range riskyLines {
				if !bytes.Contains(line.Text, []byte(risky.hint)) || isComment(line.Text) {
					continue
				}
				switch {
				case !risky.pattern().Match(line.Text):
				case line.Mark == '-':
					gained[i]--
				default:
					gained[i]++
					places[i] = surface.Place{File: file.Path, Line: line.Number}
				}
			}
		}
	}
	for i, risky := range riskyLines {
		if gained[i] > 0 {
			f.add(Security, "risky lines", places[i], risky.sentence)
		}
	}
}

// findPolicy reports a change to what a Kubernetes role or a cloud's access policy lists. It
// goes by lines, since these are often templates.
func (f *finder) findPolicy(file *code.File) {
	if file.Kind != classify.Config && !classify.IsDeployment(file.Path) {
		return
	}
	pattern, sentence := cloudAction(), "Changes the actions or roles in a cloud access policy"
	for _, hunk := range file.Hunks {
		if roleRules().Match(hunk.Body) {
			pattern, sentence = roleRuleLine(), "Changes the rules of a Kubernetes role"
		}
	}
	f.compareRules(file, pattern, sentence)
	f.compareRules(file, portRule(), "Changes the ports in a firewall's rules")
}

// compareRules reports the lines of one form that a file has more or fewer of, and what they list.
func (f *finder) compareRules(file *code.File, pattern *regexp.Regexp, sentence string) {
	gained := map[string]int{}
	var lines []code.Line
	key := func(line code.Line) string { return cmp.Or(listedIn(line), strings.Map(dropLayout, string(line.Text))) }
	for line := range file.ChangedLines() {
		if pattern.Match(line.Text) {
			gained[key(line)] += weight(line)
			lines = append(lines, line)
		}
	}
	lines = slices.DeleteFunc(lines, func(line code.Line) bool { return gained[key(line)]*weight(line) <= 0 })
	if len(lines) == 0 {
		return
	}
	listed := map[byte][]string{}
	for _, line := range lines {
		if name := listedIn(line); name != "" {
			listed[line.Mark] = append(listed[line.Mark], secret.Mask(name))
		}
	}
	var clauses []string
	if names := fact.Distinct(listed['+']); len(names) > 0 {
		clauses = append(clauses, "adds lines for "+fact.CodeList(names))
	}
	if names := fact.Distinct(listed['-']); len(names) > 0 {
		clauses = append(clauses, "removes lines for "+fact.CodeList(names))
	}
	if len(clauses) > 0 {
		sentence += ": " + strings.Join(clauses, "; ")
	}
	f.add(Security, "permissions", surface.Place{File: file.Path, Line: lines[0].Number}, sentence, file.Path)
}

// listedIn returns the one name or number that a line of a policy lists, or "".
func listedIn(line code.Line) string {
	match := policyName().FindSubmatch(line.Text)
	if match == nil || bytes.HasSuffix(match[1], []byte(":")) || bytes.Contains(line.Text, []byte(", ")) {
		return ""
	}
	return string(match[1])
}

// weight is 1 for an added line and -1 for a removed one.
func weight(line code.Line) int {
	if line.Mark == '-' {
		return -1
	}
	return 1
}
