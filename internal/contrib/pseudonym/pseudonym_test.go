package pseudonym_test

import (
	"strings"
	"testing"

	"example.com/recount/internal/contrib/contribtest"
	"example.com/recount/internal/contrib/pseudonym"
)

func TestFileTypesAreNoNames(t *testing.T) {
	p := pseudonym.ForTeam([][]string{{"Go Tanaka"}, {"Mark Dow", "markdow@example.com"}, {"Mark Dunn", "markdunn2"}}, nil)
	if got, want := p.MaskName("go_notes/main.go in Markdown"), "Person1_notes/main.go in Markdown"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPseudonyms(t *testing.T) {
	people := pseudonym.ForTeam(
		[][]string{
			{"José da Silva", "jsilva7@uni.test"},
			{"Li Silva", "root@localhost", "root"},
			{"mariapl2"},
			{"Ana Clara Lima"},
			{"王小明"},
			{"김 민수"},
			{"Bo Chen"},
		},
		nil,
	)
	for original, want := range map[string]string{
		"by JOSE <jsilva7@uni.test>":                            "by Person1 <Person1>",
		"Merge FixMaria":                                        "Merge FixPerson3",
		"joseBranch/jsilva7.py for Li":                          "Person1Branch/Person1.py for Person2",
		"docs/analima_cv.md 2024ana/XMLAna.py":                  "docs/Person4_cv.md 2024Person4/XMLPerson4.py",
		"relatoriojose.md minhaanalimapage lima2":               "relatorioPerson1.md minhaPerson4page Person4_2",
		"bo_notes.py li_wei.py ananotes":                        "Person7_notes.py Person2_wei.py Person4notes",
		"analysis of a declaration &eacute;":                    "analysis of a declaration &eacute;",
		"作者是王小明2号，小明写的，作者Ana":                                   "作者是Person5_2号，Person5写的，作者Person4",
		"김민수가 만든":                                               "Person6가 만든",
		"&lt;Jos&eacute;&nbsp;&#65;na &#x738b;&#23567;&#26126;": "&lt;Person1\u00a0Person4 Person5",
		`Jos%C3%A9%20Lima "Jos\u00e9" x&#64;mail.test`:          `Person1 Person4 "Person1" Person0`,
		"<li>Silva, other@mail.test</li>":                       "<li>Person0, Person0</li>",
		"root = joseph + da + silvan + @x":                      "root = joseph + da + silvan + @x",
	} {
		contribtest.Expect(t, original, people.Mask(original), want)
	}
	contribtest.Expect(t, "a file's name", people.MaskName("docs/bo-li.md"), "docs/Person7-Person2.md")
}

func FuzzMask(f *testing.F) {
	f.Add("Jos&eacute; wrote 85% of 王小明2 \\u{1F600} %FF\xff")
	f.Fuzz(func(t *testing.T, s string) {
		masked := pseudonym.ForTeam([][]string{{"José Lima"}, {s}}, nil).Mask(s + " José")
		if strings.Contains(masked, " José") {
			t.Errorf("got %q", masked)
		}
	})
}
