package contrib_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/contribtest"
	"example.com/recount/internal/contrib/correction"
	"example.com/recount/internal/git/gittest"
)

// distinctLines returns count statements that no other topic has.
func distinctLines(topic string, count int) string {
	var code strings.Builder
	for i := range count {
		fmt.Fprintf(&code, "int %s_%d(void) { return read_%[1]s(%[2]d); }\n", topic, i)
	}
	return code.String()
}

func inputOf(r *gittest.Repo) contrib.Input {
	return contrib.Input{Repos: []contrib.Source{{Dir: r.Dir}}}
}

const vendorHeader = "/* Copyright (c) 2016 Acme Microelectronics. All rights reserved. */\n"

// In each case Ana commits the files, and Bo then adds two lines to the first.
func TestOnlyWhatPeopleWroteIsCredited(t *testing.T) {
	t.Parallel()
	code := distinctLines
	for name, c := range map[string]struct {
		files []string
		want  string
	}{
		"a driver with its own licence": {want: "0 2", files: []string{
			"hw/acme/tim.c", vendorHeader + code("tim", 300), "hw/acme/LICENSE.txt", "Acme licence\n",
		}},
		"an Arduino library": {want: "0 2", files: []string{
			"Servo/src/servo.cpp", code("servo", 100), "Servo/library.properties", "author=Acme\nsentence=Servos\n",
		}},
		"a pack from an asset store": {want: "0 2", files: []string{
			"Assets/Fog/Fog.cs", code("fog", 100), "Assets/Fog/Fog.cs.meta", "fileFormatVersion: 2\nlicenseType: Store\n",
		}},
		"a script with a banner": {want: "0 2", files: []string{
			"js/slider.js", "/* Slider v1.2.0 https://slider.test */\n" + code("slide", 100),
		}},
		"a batch with one notice": {want: "20 2", files: []string{
			"a.v", vendorHeader + code("a", 20), "b.v", vendorHeader + code("b", 20), "c.v", vendorHeader + code("c", 20),
			"d.v", vendorHeader + code("d", 20), "e.v", vendorHeader + code("e", 20), "own.v", code("own", 20),
		}},
		"a copied header": {want: "400 2", files: []string{"src/game.c", vendorHeader + code("game", 400)}},
		"a member's library": {want: "300 2", files: []string{
			"lib/motor/motor.c", code("motor", 300), "lib/motor/LICENSE", "Copyright (c) 2026 Ana Lima\n",
		}},
		"a back end with a licence": {want: "300 2", files: []string{
			"apps/api/main.go", code("api", 299), "apps/api/LICENSE", "Apache License\n", "apps/api/go.mod", "module api\n",
		}},
		"a configurator's skeleton": {want: "5 2", files: []string{
			"main.c", code("setup", 50) + "/* USER CODE BEGIN 1 */\n" + code("loop", 5) + "/* USER CODE END 1 */\n",
		}},
		"output beside its source": {want: "20 2", files: []string{
			"app.ts", code("app", 20), "app.js", code("app", 20) + code("helper", 50),
		}},
		"a rendered report": {want: "5 2", files: []string{
			"report.qmd", "Some words.\n```{r}\nplot(x)\n```\nMore words.\n",
			"out.html", "<meta name=\"generator\" content=\"quarto-1.5\">\n" + code("page", 50),
			"report_files/libs/tabs.js", code("tabs", 50),
		}},
		"a report without code": {want: "0 0", files: []string{"notes.Rmd", "Some words.\n"}},
		"a font in C": {want: "0 2", files: []string{
			"font.h", "const char font[] = {\n" + strings.Repeat("0x1F, 0x20,\n", 40) + "};\n",
		}},
		"an engine's cache": {want: "10 2", files: []string{
			"Assets/Ship.cs", code("ship", 10), "ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 6\n",
			"Library/Text.cs", code("text", 50),
		}},
		"files of no language": {want: "11 2", files: []string{
			"tool", "#!/bin/sh\n" + code("tool", 11), "pcb/fp-info-cache", code("part", 50), "a.c.orig", code("old", 50),
			"big.json", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := gittest.New(t).As("Ana Lima", "ana@uni.test")
			for i := 0; i < len(c.files); i += 2 {
				r.Write(c.files[i], c.files[i+1])
			}
			r.Commit("Start")
			r.As("Bo Chen", "bo@uni.test").Write(c.files[0], c.files[1]+code("fix", 2)).Commit("Fix")
			people := contribtest.Count(t, inputOf(r)).Team.People
			contribtest.Expect(t, "credit", fmt.Sprint(people[0].CreditedLines, people[1].CreditedLines), c.want)
		})
	}
}

func TestDeletingGivenFilesIsNoRewrite(t *testing.T) {
	t.Parallel()
	r := gittest.New(t).As("Ana Lima", "ana@uni.test")
	r.Write("hw/acme/tim.c", distinctLines("tim", 300)).Write("hw/acme/LICENSE", "Acme\n").Commit("Start")
	r.As("Bo Chen", "bo@uni.test").Remove("hw/acme/tim.c").Write("a.c", distinctLines("own", 9)).Commit("Tidy")
	team := contribtest.Count(t, inputOf(r)).Team
	contribtest.Expect(t, "rewrites and replaced lines", fmt.Sprint(len(team.Rewrites), team.People[0].ReplacedLines), "0 0")
}

func TestOtherWorkAndProse(t *testing.T) {
	t.Parallel()
	r := gittest.New(t).As("Ana Lima", "ana@uni.test")
	for i := range 3 {
		scene := fmt.Sprintf("Level%d.unity", i%2)
		r.Write(scene, fmt.Sprint("%YAML ", i)).Write(scene+".meta", scene).Commit("Design")
	}
	r.Write("a.md", strings.Repeat("word ", 120)+"\n").Commit("Report")
	r.As("Bo Chen", "bo@uni.test").Remove("Level1.unity").Write("old/Level1.unity", "%YAML 1")
	var wrapped string
	for i := range 10 {
		wrapped += fmt.Sprint(strings.Repeat("text ", 12), i, "\n")
	}
	r.Write("b.md", wrapped).Commit("Move a level")
	people := contribtest.Count(t, inputOf(r)).Team.People
	ana, bo := people[0], people[1]
	contribtest.Expect(t, "Ana", contrib.DescribeOtherWork(ana.OtherWork), "2 scenes")
	contribtest.Expect(t, "Ana's commits to scenes", ana.OtherWork[0].Commits, "3")
	contribtest.Expect(t, "Bo", bo.OtherWork, "[]")
	contribtest.Expect(t, "documentation", fmt.Sprint(ana.DocsLines, bo.DocsLines), "10 10")
}

func TestHandoutsAndDoubts(t *testing.T) {
	t.Parallel()
	var inputs []contrib.Input
	var holdings []contrib.Holdings
	var handedOut string
	for i, team := range []string{"red", "green", "blue", "other"} {
		r := gittest.New(t)
		r.As("Ana Lima", "ana@uni.test").Write("alu.c", distinctLines(team, 100)).Commit("Add the adder")
		harness := distinctLines("harness", 900)
		if i == 1 {
			harness = strings.ReplaceAll(harness, "\n", "\r\n")
		} else if i == 3 {
			harness = distinctLines("bench", 900)
		}
		handedOut = r.As("Bo Chen", "bo@uni.test").Write(team+"/harness.c", harness).Commit("Add " + team)
		held, err := contrib.ReadHoldings(t.Context(), inputOf(r))
		if err != nil {
			t.Fatal(err)
		}
		inputs, holdings = append(inputs, inputOf(r)), append(holdings, held)
	}
	for _, among := range [][]contrib.Holdings{{holdings[0], holdings[0]}, {holdings[0], holdings[1], holdings[3]}} {
		contribtest.Expect(t, "handouts on too little evidence", contrib.FindHandouts(among)[0], "[]")
	}
	inputs[1].Handouts = contrib.FindHandouts(holdings)[1]
	team := contribtest.Count(t, inputs[1]).Team
	contribtest.Expect(t, "with a handout", fmt.Sprint(team.People[1].CreditedLines, team.SharesInDoubt()), "0 false")

	team = contribtest.Count(t, inputs[3]).Team
	if !team.SharesInDoubt() || team.Doubts[0].Commit != handedOut || team.Doubts[0].Path != "other/harness.c" {
		t.Fatalf("got the doubts %v", team.Doubts)
	}
	inputs[3].Corrections = []correction.Correction{{Commit: handedOut, Confirm: true, Reason: "Seen at the demo"}}
	team = contribtest.Count(t, inputs[3]).Team
	contribtest.Expect(t, "confirmed", fmt.Sprint(team.People[1].CreditedLines, team.SharesInDoubt()), "900 false")
}
