//go:build linux

package main

import (
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/check"
	"example.com/recount/internal/text"
)

func init() { register("check", "[-against BINARY] [-keep DIR] [ROW...]", benchCheck) }

//go:embed check.rego
var checkPolicy string

// checkRow is one row of the table.
type checkRow struct {
	name, label string
	runs        int
	// files makes the repository's first commit, and what the second one changes.
	files func() (first, second fileSet)
	rules string
	all   bool
}

// comparedRules are those that check.rego has too.
var comparedRules = strings.Fields(`owner_directory_check missing_owner name_casing missing_description enum_overlap
	enum_narrowed type_changed broken_reference broken_inheritance removed_in_use`)

// cycledRules are named, so that an older build can run the same rules.
var cycledRules = append(slices.Clone(comparedRules), strings.Fields(`enum_values event_subject_action
	name_conflict near_duplicate_name undeclared_personal_data`)...)

func checkRows() []checkRow {
	ten := "checks:\n  - use: taxonomy/" + strings.Join(comparedRules, "\n  - use: taxonomy/") + "\n"
	hundred := "checks:\n"
	for i := range 100 {
		hundred += fmt.Sprintf("  - {use: taxonomy/%s, id: %[1]s_%d}\n", cycledRules[i%len(cycledRules)], i)
	}
	const overlap = "checks:\n  - use: taxonomy/enum_overlap\n"
	const values = "checks:\n  - use: taxonomy/enum_values\n"
	return []checkRow{
		{"ten", "A small change, 10 rules, 20,000 assets", 7, jsonCatalog(20_000), ten, false},
		{"change", "A small change, 100 rules, 20,000 assets", 5, jsonCatalog(20_000), hundred, false},
		{"all", "`--all`, 100 rules, 20,000 assets", 3, jsonCatalog(20_000), hundred, true},
		{"change-large", "A small change, 100 rules, 100,000 assets", 3, jsonCatalog(100_000), hundred, false},
		{"all-large", "`--all`, 100 rules, 100,000 assets", 1, jsonCatalog(100_000), hundred, true},
		{"enums", "`--all`, 2,000 enums that share values", 1, sharingEnums(2000), overlap, true},
		{"enums-large", "`--all`, 8,000 enums that share values", 1, sharingEnums(8000), overlap, true},
		{"yaml", "A small change, 10 rules, 30 MB of YAML", 1, yamlCatalog(77_000), ten, false},
		{"flow", "A small change beside a flow list of 30 MB", 1, flowList(30e6), values, false},
	}
}

// benchCheck measures check on catalogs in one large file, which must be read whole at both
// revisions. It compares with conftest if that is installed.
func benchCheck(b *bench, args []string) error {
	flags := flag.NewFlagSet("check", flag.ContinueOnError)
	against := flags.String("against", "", "another build of recount, which takes turns with this one")
	root := flags.String("keep", b.dir, "a folder to make the repositories in, and leave them")
	if err := flags.Parse(args); err != nil {
		return err
	}
	binaries := []string{b.binary}
	columns := []string{"Run", "Findings", "CPU", "Memory"}
	if *against != "" {
		other, err := filepath.Abs(*against)
		if err != nil {
			return err
		}
		binaries = append(binaries, other)
		columns = append(columns, "CPU of "+filepath.Base(other), "Its memory", "Its findings")
	}
	rows := checkRows()
	for _, name := range flags.Args() {
		if !slices.ContainsFunc(rows, func(row checkRow) bool { return row.name == name }) {
			return fmt.Errorf("there is no row %q", name)
		}
	}
	isWanted := func(name string) bool { return flags.NArg() == 0 || slices.Contains(flags.Args(), name) }
	printHeader(columns...)
	for _, row := range rows {
		if !isWanted(row.name) {
			continue
		}
		if err := b.measureCheck(row, filepath.Join(*root, row.name), binaries); err != nil {
			return err
		}
	}
	if !isWanted("ten") {
		return nil
	}
	return b.compareWithConftest(filepath.Join(*root, "ten"))
}

// measureCheck prints a row. Only the first of the binaries has to succeed.
func (b *bench) measureCheck(row checkRow, dir string, binaries []string) error {
	if err := b.makeCheckRepo(dir, row); err != nil {
		return err
	}
	args := []string{"check", "--commit", "HEAD", "--format", "json"}
	if row.all {
		args = append(args, "--all")
	}
	var rivals []func() *exec.Cmd
	for _, binary := range binaries {
		rivals = append(rivals, func() *exec.Cmd { return b.command(dir, binary, args...) })
	}
	const killed = -1
	measured, err := measureInTurn(row.runs, rivals, 1, 2, 3, killed)
	if err != nil {
		return err
	}
	ours := measured[0]
	findings, err := checkFindings(ours.stdout)
	if err != nil {
		return fmt.Errorf("%s: %w", row.name, err)
	}
	cells := []string{row.label, text.Number(len(findings)), duration(ours.cpu), fmt.Sprintf("%.0f MB", ours.peakMB)}
	for _, theirs := range measured[1:] {
		found, err := checkFindings(theirs.stdout)
		verdict := text.Number(len(found)) + ", not the same"
		if err != nil {
			verdict = "It fails"
		} else if slices.Equal(found, findings) {
			verdict = "The same"
		}
		cells = append(cells, fmt.Sprintf("%s (%.1fx)", duration(theirs.cpu), theirs.cpu.Seconds()/ours.cpu.Seconds()),
			fmt.Sprintf("%.0f MB", theirs.peakMB), verdict)
	}
	printRow(cells...)
	return nil
}

// makeCheckRepo leaves a repository that was kept from an earlier run as it is.
func (b *bench) makeCheckRepo(dir string, row checkRow) (err error) {
	if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
		return nil
	}
	git := func(args ...string) {
		identity := []string{"-c", "user.name=Bench", "-c", "user.email=bench@example.com"}
		err = errors.Join(err, b.command(dir, "git", append(identity, args...)...).Run())
	}
	first, second := row.files()
	first[".recount/rules.yaml"] = row.rules
	err = first.write(dir)
	git("init", "-q", "-b", "main")
	git("add", "--all")
	git("commit", "-qm", "Start the catalog")
	err = errors.Join(err, second.write(dir))
	git("commit", "-qam", "Make a small change", "--allow-empty")
	return err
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
	// conftest cannot read git, so the earlier version is laid out for it. That is done
	// outside the repository, where recount would have to read it as uncommitted work.
	aside := dir + "-conftest"
	before, beforeErr := b.command(dir, "git", "show", "HEAD~:catalog.json").Output()
	people, peopleErr := os.ReadFile(filepath.Join(dir, "people.json"))
	inputs := fileSet{
		"policy/check.rego": checkPolicy,
		"data/before.json":  fmt.Sprintf(`{"before": %s, "people": %s}`, before, people),
	}
	if err := errors.Join(beforeErr, peopleErr, inputs.write(aside)); err != nil {
		return err
	}
	both, err := measureInTurn(15, []func() *exec.Cmd{
		func() *exec.Cmd { return b.recount(dir, "check", "--commit", "HEAD", "--format", "json") },
		func() *exec.Cmd {
			return b.command(dir, conftest, "test", "catalog.json",
				"--policy", filepath.Join(aside, "policy"), "--data", filepath.Join(aside, "data"), "--output", "json")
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
	fmt.Printf("\nconftest takes %.1f times the CPU.\n", theirs.cpu.Seconds()/ours.cpu.Seconds())
	return nil
}
