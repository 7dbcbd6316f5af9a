//go:build linux

package main

import (
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/recount/internal/check"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/text"
)

func init() { register("check", "[KEEP_DIR]", benchCheck) }

//go:embed check.rego
var checkPolicy string

const checkConfig = `assets:
  attribute: {files: catalog.json, select: "$.attributes.*", name: "{@key}"}
  event: {files: catalog.json, select: "$.events.*", name: "{@key}"}
  screen: {files: catalog.json, select: "$.screens.*", name: "{@key}"}
reference:
  core_entities: {file: entities.json}
  employee_directory: {file: people.json, private: true}
`

// benchCheck measures a small change to one large JSON file, which must be read
// whole at both revisions, and compares with conftest if that is installed.
func benchCheck(b *bench, args []string) error {
	const runs = 5
	root := b.dir
	if len(args) > 0 {
		root = args[0]
	}
	pack, err := rule.LoadPack("taxonomy")
	if err != nil {
		return err
	}
	deterministic := slices.DeleteFunc(pack.IDs(), func(id string) bool {
		return pack.Find(id).Handler != rule.Deterministic
	})
	hundred := "checks:\n"
	for i := range 100 {
		hundred += fmt.Sprintf("  - {use: taxonomy/%s, id: %[1]s_%d}\n", deterministic[i%len(deterministic)], i)
	}
	printHeader("Run", "Assets", "Catalog", "Rules", "Findings", "Wall", "CPU", "Memory")
	for _, assets := range []int{20_000, 100_000} {
		dir := filepath.Join(root, fmt.Sprint("catalog-", assets))
		size, err := b.makeTaxonomyRepo(dir, assets, hundred)
		if err != nil {
			return err
		}
		for _, run := range []struct {
			label string
			times int
			args  []string
		}{
			{"A small change", runs, []string{"check", "--commit", "HEAD", "--format", "json"}},
			{"`--all`", 1, []string{"check", "--commit", "HEAD", "--format", "json", "--all"}},
		} {
			m, err := measureMedian(run.times, func() *exec.Cmd { return b.recount(dir, run.args...) }, 1)
			if err != nil {
				return err
			}
			findings, err := checkFindings(m.stdout)
			if err != nil {
				return err
			}
			megabytes := fmt.Sprintf("%.1f MB", float64(size)/1e6)
			printRow(run.label, text.Number(assets), megabytes, "100", text.Number(len(findings)),
				duration(m.wall), duration(m.cpu), fmt.Sprintf("%.0f MB", m.peakMB))
		}
	}
	return b.compareWithConftest(filepath.Join(root, "catalog-20000"))
}

func (b *bench) makeTaxonomyRepo(dir string, assets int, rules string) (size int, err error) {
	catalog, people, entities := newTaxonomy(assets)
	indented := json.JoinOptions(json.Deterministic(true), jsontext.WithIndent("  "))
	before, _ := json.Marshal(catalog, indented)
	catalog.breakTenRules(people, entities)
	after, _ := json.Marshal(catalog, indented)
	directory, _ := json.Marshal(people)
	subjects, _ := json.Marshal(entities)
	write := func(name, content string) {
		path := filepath.Join(dir, name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644))
	}
	git := func(args ...string) {
		identity := []string{"-c", "user.name=Bench", "-c", "user.email=bench@example.com"}
		err = errors.Join(err, b.command(dir, "git", append(identity, args...)...).Run())
	}
	write(".recount/config.yaml", checkConfig)
	write(".recount/rules.yaml", rules)
	write("people.json", string(directory))
	write("entities.json", string(subjects))
	write("catalog.json", string(before))
	git("init", "-q", "-b", "main")
	git("add", "--all")
	git("commit", "-qm", "Start the catalog")
	write("catalog.json", string(after))
	git("commit", "-qam", "Make a small change")
	// conftest cannot read git, so the earlier version is laid out for it.
	write("conftest/policy/check.rego", checkPolicy)
	write("conftest/data/before.json", fmt.Sprintf(`{"before": %s, "people": %s}`, before, directory))
	return len(after), err
}

// checkFindings lists a complete report's new findings as "rule asset".
func checkFindings(output []byte) ([]string, error) {
	var report check.Report
	if err := json.Unmarshal(output, &report); err != nil || !report.Complete {
		return nil, errors.Join(err, fmt.Errorf("the report is not complete: %v", report.NotEvaluated))
	}
	var findings []string
	for _, f := range report.Findings {
		if f.Status == check.StatusNew {
			findings = append(findings, f.Rule+" "+f.Asset)
		}
	}
	slices.Sort(findings)
	return findings, nil
}

func (b *bench) compareWithConftest(dir string) error {
	conftest, err := exec.LookPath("conftest")
	if err != nil {
		fmt.Println("\nconftest is not on the PATH, so it was not compared.")
		return nil
	}
	ten := "checks:\n"
	for id := range strings.FieldsSeq(`owner_directory_check missing_owner name_casing missing_description enum_overlap
		enum_narrowed type_changed broken_reference broken_inheritance removed_in_use`) {
		ten += "  - use: taxonomy/" + id + "\n"
	}
	if err := os.WriteFile(filepath.Join(dir, ".recount", "rules.yaml"), []byte(ten), 0o644); err != nil {
		return err
	}
	both, err := measureInTurn(21, []func() *exec.Cmd{
		func() *exec.Cmd {
			return b.recount(dir, "check", "--commit", "HEAD", "--rules-from", "worktree", "--format", "json")
		},
		func() *exec.Cmd {
			return b.command(dir, conftest, "test", "catalog.json",
				"--policy", "conftest/policy", "--data", "conftest/data", "--output", "json")
		},
	}, 1)
	if err != nil {
		return err
	}
	ours := both[0]
	theirs := both[1]
	found, err := checkFindings(ours.stdout)
	var results []struct {
		Failures []struct {
			Msg string `json:"msg"`
		} `json:"failures"`
	}
	if err := errors.Join(err, json.Unmarshal(theirs.stdout, &results)); err != nil {
		return err
	}
	var denied []string
	for _, result := range results {
		for _, failure := range result.Failures {
			denied = append(denied, failure.Msg)
		}
	}
	if slices.Sort(denied); !slices.Equal(found, denied) {
		return fmt.Errorf("the findings differ:\nrecount:  %q\nconftest: %q", found, denied)
	}
	printHeader("Ten rules, 20,000 assets", "Findings", "Wall", "CPU", "Memory")
	for i, m := range both {
		printRow([]string{"recount", "conftest"}[i], text.Number(len(found)),
			duration(m.wall), duration(m.cpu), fmt.Sprintf("%.0f MB", m.peakMB))
	}
	fmt.Printf("\nconftest takes %.1f times as long.\n", theirs.wall.Seconds()/ours.wall.Seconds())
	return nil
}
