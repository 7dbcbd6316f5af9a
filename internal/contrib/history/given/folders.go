package given

import (
	"iter"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/text"
)

// libraryFolders are where people put other people's code, and sometimes their own.
var libraryFolders = []string{
	"lib", "libs", "library", "libraries", "plugins", "plugin", "addons", "external", "externals", "extern", "ext",
	"deps", "dependencies", "drivers", "middlewares", "sdk", "ip", "ip_repo", "packages", "thirdparties", "third party",
	"samples", "standard assets",
}

// vendorFolders are named by the makers of chips, engines and libraries.
var vendorFolders = []string{
	"cmsis", "cmsis_core", "freertos", "freertos-kernel", "fatfs", "lwip", "lvgl", "driverlib", "mbed-os", "pico-sdk",
	"esp-idf", "tivaware", "mcc_generated_files", "tutorialinfo", "standard assets", "photon", "steamvr", "oculus",
	"demigiant", "leantween", "starterassets", "googletest", "gtest", "imgui", "glm", "glad", "glfw", "eigen", "sdl2",
	"sfml", "nlohmann", "catch2", "phpmailer", "fpdf", "tcpdf", "ckeditor", "tinymce", "fontawesome", "font-awesome",
	"bootstrap", "jquery", "datatables", "adminlte",
}

// scriptLibraries are saved as one long file under their own name, often without a banner.
var scriptLibraries = []string{
	"htmx", "phaser", "p5", "three", "d3", "chart", "leaflet", "pixi", "vue", "angular", "react", "lodash", "moment",
	"axios", "alpine", "gsap", "swiper", "plotly", "babylon", "howler", "tone", "socket", "matter", "anime",
}

// isScriptLibrary asks for a length that people's own chart.js or socket.js does not have.
func (f *File) isScriptLibrary() bool {
	const minLines = 2000
	name, _, _ := strings.Cut(strings.ToLower(path.Base(f.Path)), ".")
	return f.Lines >= minLines && path.Ext(f.Path) == ".js" && slices.Contains(scriptLibraries, name)
}

var (
	chipLibrary = text.LazyRegexp(`^stm32.*_(driver|library)$|_bsp$|^adafruit[_-]`)
	// archiveName is that of an unpacked download.
	archiveName = text.LazyRegexp(`-master$|[-_ ]v?\d+\.\d+(\.\d+)?(-dist|-web)?$`)
)

// applicationFiles show that a folder is a project of its own, such as a team's back end.
var applicationFiles = []string{
	"package.json", "manage.py", "requirements.txt", "pyproject.toml", "pom.xml", "build.gradle", "build.gradle.kts",
	"pubspec.yaml", "cargo.toml", "go.mod", "gemfile", "dockerfile", "platformio.ini", "project.godot", "app.py",
}

var exampleFolders = []string{"demo", "demos", "example", "examples", "sample", "samples", "demo scenes", "demoscene"}

func isInLibraryFolder(file string) bool {
	return slices.ContainsFunc(strings.Split(strings.ToLower(path.Dir(file)), "/"), func(dir string) bool {
		return slices.Contains(libraryFolders, dir) || isVendorName(dir)
	})
}

func isVendorName(dir string) bool {
	return slices.Contains(vendorFolders, dir) || chipLibrary().MatchString(dir)
}

// isCopiedAsFiles is false for the languages whose projects keep their own code in "lib" or "packages".
func isCopiedAsFiles(extension string) bool {
	return !slices.Contains([]string{".dart", ".ts", ".tsx", ".jsx", ".svelte", ".vue", ".rb", ".ex", ".ml"}, extension)
}

// folder is what one arrival put into a folder that is new, and those below it.
type folder struct {
	path  string
	files []*File
	// lines is its code. workedOn and ownLayout are the parts of it in files that the
	// team went on with, and whose language keeps its own code in "lib".
	lines, workedOn, ownLayout int
	// loose is the code that no library further down accounts for, and foreign the part of that with a foreign notice.
	loose, foreign int
	// old is the part of foreign whose notices are years old and came with it alone. oldNotices holds their texts.
	old        int
	oldNotices map[string]bool
	// grown is the code of the files that were added to it later.
	grown int
	// art counts the files that an engine's editor or an artist made.
	art int

	licence, published, fromStore, application, examples, manual, namesMember bool
}

// foldersOf yields the folders above a file, outermost first, without the repository's own.
func foldersOf(file string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range len(file) {
			if file[i] == '/' && !yield(file[:i]) {
				return
			}
		}
	}
}

// judgeFolders finds the folders that came whole from elsewhere.
func judgeFolders(arrivals []Arrival, members members) {
	// A large upload is often split over several commits.
	const minUploadFiles = 20
	byPath := map[string]*folder{}
	var all []*folder
	seen := map[string]bool{}
	for _, arrival := range arrivals {
		isNew := map[*folder]bool{}
		for _, file := range arrival.Files {
			for dir := range foldersOf(file.Path) {
				f := byPath[dir]
				if f == nil {
					f = &folder{path: dir}
					byPath[dir], isNew[f] = f, true
					all = append(all, f)
				}
				isSignedByOthers := file.foreign || file.Notice != "" && !members.namedIn(file.Notice)
				switch {
				case isNew[f] || isSignedByOthers || len(arrival.Files) >= minUploadFiles:
					f.add(file, members)
				case !seen[file.Path]: // a file that a revert brings back is no growth
					f.grown += file.Lines
				}
			}
			seen[file.Path] = true
		}
	}
	// Inner folders go first: that "src" holds a large library says nothing of the rest of "src".
	for _, f := range slices.Backward(all) {
		f.countLoose()
		if !f.isHardlyEdited() || f.namesMember || f.points() < enough {
			continue
		}
		for _, file := range f.files {
			isOwn := members.namedIn(file.Notice) || file.isWorkedOn() && !file.foreign && !f.isProven()
			if !isOwn && file.Marks&Skeleton == 0 {
				file.Verdict = Vendored
			}
		}
	}
}

func (f *folder) add(file *File, members members) {
	f.files = append(f.files, file)
	f.lines += file.Lines
	below := strings.ToLower(file.Path[len(f.path)+1:])
	f.workedOn += points(file.Lines, file.isWorkedOn())
	f.ownLayout += points(file.Lines, !isCopiedAsFiles(path.Ext(below)))
	f.art += points(1, file.Art)
	child, _, nested := strings.Cut(below, "/")
	if file.Marks&FromStore != 0 {
		// The record vouches for its own folder, not for all that are above it.
		f.fromStore = f.fromStore || !nested
	}
	if nested {
		f.examples = f.examples || slices.Contains(exampleFolders, child)
		f.manual = f.manual || child == "documentation"
		return
	}
	isOwnersFile := isLicence(child) || file.Marks&Published != 0
	f.namesMember = f.namesMember || isOwnersFile && members.namedIn(file.Notice)
	f.licence = f.licence || isLicence(child)
	f.published = f.published || file.Marks&Published != 0
	f.application = f.application || slices.Contains(applicationFiles, child)
	f.manual = f.manual || containsAny(child, "readme", "read me", "documentation", "manual", "changelog")
}

// countLoose runs after the folders below f were judged. A folder that was itself downloaded answers for them too.
func (f *folder) countLoose() {
	f.oldNotices = map[string]bool{}
	isWhole := f.licence || f.isDownload()
	for _, file := range f.files {
		if isWhole || file.Verdict == Own {
			f.loose += file.Lines
			f.foreign += points(file.Lines, file.foreign)
			if file.foreign && file.confined && file.old {
				f.old += file.Lines
				f.oldNotices[file.Notice] = true
			}
		}
	}
}

func (f *folder) isDownload() bool {
	return archiveName().MatchString(strings.ToLower(path.Base(f.path))) && (strings.Contains(f.path, "/") || f.licence)
}

func (f *folder) isHardlyEdited() bool {
	return (f.workedOn+f.grown)*4 <= f.lines
}

// isProven reports whether the folder itself says that it is somebody else's package.
func (f *folder) isProven() bool {
	// A licence at the top of the repository, or beside an application's files, is often the team's own.
	isPart := strings.Contains(f.path, "/") || f.foreign*2 > f.loose
	return f.published || f.fromStore || f.licence && !f.application && isPart
}

func (f *folder) points() int {
	const packLines, minArt = 200, 5
	name := strings.ToLower(path.Base(f.path))
	isInEngine := strings.Contains("/"+path.Dir(f.path)+"/", "/Assets/")
	isPack := isInEngine && f.art >= minArt
	isLibrary := isInLibraryFolder(f.path) && f.ownLayout*2 <= f.lines
	isNamed := isVendorName(name) && (f.lines >= packLines || isPack)
	// A header that people copy is the same on each file. A maker's files each have their own.
	isCollected := len(f.oldNotices) > 1 && f.old*10 >= f.loose*9
	return points(enough, f.isProven() || isNamed) + points(sign, isCollected) +
		points(sign, f.foreign*2 > f.loose) + points(sign, f.licence && !f.application) +
		points(sign, isLibrary) + points(sign, f.isDownload()) + points(sign, isPack) + points(sign, f.examples) +
		points(sign, f.manual && isInEngine) + points(hint, f.manual) +
		points(sign, f.loose >= bulkLines && !f.application)
}
