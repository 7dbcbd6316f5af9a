package feature

import (
	"example.com/recount/internal/contrib/wordlist"
	"example.com/recount/internal/text"
)

// The words in paths and symbols that do not tell one piece of work from another. Frameworks and
// tools put most of them there, so they are English in any team. A word that is missing makes a
// name longer or plainer, and never untrue.
var (
	// noiseWords are left out of names.
	noiseWords = wordlist.New(`
		copy copia old backup bak tmp temp untitled final draft wip stuff misc other others foo asdf my impl
		src dist lib pkg inc include internal com org example java py js ts tsx jsx css html ino
		blade ipynb rmd qmd php scss whole javascript typescript www`)
	// vagueWords add to wordlist.GenericNames. They stay in a name that has another word.
	vagueWords = wordlist.New(`
		activity fragment screen widget adapter manager provider repository context hook store tb testbench tester
		testing teste unit data file code function class type new default program project assets resources res
		public values source notebook milestone assignment lab week sprint part readme doc documentation changelog
		contributing makefile utility archive demo sandbox scratch runner run top workspace sketch serializer
		decorator middleware shared support tool toolkit experiment example misc asm rtl license licence conduct
		intro references prototype prototyping web frontend backend working and the of to for with de da do
		enum struct datastruct typedef vec multi current item list`)
	// functionVerbs start the names of functions of every purpose.
	functionVerbs = wordlist.New(`
		get set on is has do handle init setup loop start update create make build render process callback use`)
	// actionWords say what a page does to something that its folder names, as in orders/show.html.
	actionWords = wordlist.New("show create edit add delete update detail details form layouts partials etc less")
	// commonHeadings stand in documents on any subject.
	commonHeadings = wordlist.New(`
		about appendix usage quick start getting started installation install dependencies requirements entries table
		contents overview summary description authors acknowledgements credits notes todo how setup step`)
	// documentWords say by themselves that a name is a document's.
	documentWords = wordlist.New("report notes plan proposal guide manual paper contract minutes relatorio informe")
)

// stamp matches a date or a serial number that a tool put in a name, as in sketch_nov29a.
var stamp = text.LazyRegexp(`^(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\d+[a-z]?$|\d{6}`)

// datedHeading matches that of an entry in a diary.
var datedHeading = text.LazyRegexp(`(?i)^\W*(\d{1,4}[/.-]\d{1,2}[/.-]\d{1,4}|\d{1,2}/\d{1,2}\b|week \d|` +
	`(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d)`)

// fixedFiles are named by a platform, so their names say nothing of the work. The globs are in lower case.
var fixedFiles = []struct{ name, glob string }{
	{Setup, "**/{androidmanifest.xml,cmakelists*,platformio.ini,package-info.java,makefile*,*.gradle,*.gradle.kts}"},
	{"app resources", "**/res/{values,drawable,color,anim,xml,font}*/*.xml"},
	{"navigation", "**/res/{menu,navigation}/*.xml"},
	{"interrupt handlers", "**/stm32*_it.[ch]"},
}

// endings gives the word that ends a name for one that says what kind of file it is.
var endings = map[string]string{
	"activity": "screen", "fragment": "screen", "screen": "screen", "page": "page",
	"test": "tests", "tests": "tests", "tester": "tests", "spec": "tests", "tb": "testbench",
}

// endingOfType does the same for a file's extension.
var endingOfType = map[string]string{
	".sh": "script", ".bat": "script", ".ps1": "script", ".ld": "script", ".tcl": "script",
	".ipynb": "notebook", ".css": "styles", ".scss": "styles", ".shader": "shader", ".glsl": "shader",
}

// plainNames describes a file by a vague word in its path, when nothing says more. The first row that fits wins.
var plainNames = []struct {
	name  string
	words wordlist.List
}{
	{"tests", wordlist.New("test tests tester testing teste spec conftest tb testbench")},
	{"helper functions", wordlist.New("util utils helper helpers common utility utilities lib support tools toolkit")},
	{"data models", wordlist.New("model models data repository store")},
	{"shared definitions", wordlist.New("types shared enums structs datastructs typedefs")},
	{"experiments", wordlist.New("experiment experiments prototype prototyping sandbox scratch demo example examples")},
	{"routes", wordlist.New("url urls route routes router routing api controller controllers")},
	{"event handlers", wordlist.New("handler handlers")},
	{"views", wordlist.New("view views component components widget layout page pages screen activity fragment")},
	{"serializers", wordlist.New("serializer serializers")},
	{"middleware", wordlist.New("middleware middlewares decorator decorators")},
	{"forms", wordlist.New("forms")},
	{"admin pages", wordlist.New("admin")},
	{"configuration", wordlist.New("config settings constants values global globals")},
	{"server", wordlist.New("server service services")},
	{"top-level module", wordlist.New("top")},
}
