package surfaces

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/setting"
)

// compareTrees reads one type of surface across two sets of files. With hunksOnly, it does so
// as for a diff from another repository.
func compareTrees(t testing.TB, assetType string, before, after surface.Files, hunksOnly bool) Changes {
	comparison := NewComparison([]string{assetType})
	all := maps.Clone(before)
	maps.Copy(all, after)
	for path := range all {
		old, existed := before[path]
		current, exists := after[path]
		if old == current && existed == exists {
			continue
		}
		file := ChangedFile{Diff: diffOfTexts(path, old, current), Kind: classify.Path(path)}
		switch {
		case !existed:
			file.Diff.Status = diff.Added
		case !exists:
			file.Diff.Status = diff.Removed
		}
		if hunksOnly {
			file.Unavailable = errors.New("not at hand")
		}
		if existed && !hunksOnly {
			file.Before = surface.NewFile(t.Context(), path, []byte(old))
		}
		if exists && !hunksOnly {
			file.After = surface.NewFile(t.Context(), path, []byte(current))
		}
		comparison.ReadFile(file)
	}
	old := surface.NewRevision(t.Context(), before, nil)
	return comparison.Finish(old, surface.NewRevision(t.Context(), after, old))
}

// diffOfTexts makes one hunk, with the whole file as its context.
func diffOfTexts(path, before, after string) *diff.File {
	file := &diff.File{Path: path, Status: diff.Modified}
	old, current := diff.NewBlob([]byte(before), nil), diff.NewBlob([]byte(after), nil)
	var body strings.Builder
	write := func(mark string, blob *diff.Blob, start, end int) {
		for i := start; i < end; i++ {
			body.WriteString(mark + strings.TrimSuffix(string(blob.Line(i)), "\n") + "\n")
		}
	}
	next := 0
	for _, edit := range diff.Compare(old, current) {
		write(" ", old, next, int(edit.OldStart))
		next = int(edit.OldStart + edit.OldLines)
		write("-", old, int(edit.OldStart), next)
		write("+", current, int(edit.NewStart), int(edit.NewStart+edit.NewLines))
		file.Added += int(edit.NewLines)
		file.Removed += int(edit.OldLines)
	}
	write(" ", old, next, old.Len())
	file.Hunks = []diff.Hunk{{OldStart: 1, NewStart: 1, Body: []byte(body.String())}}
	return file
}

// markedEdit splits texts in which «old|new» marks what changes. An empty file does not exist.
func markedEdit(files surface.Files) (before, after surface.Files) {
	before, after = surface.Files{}, surface.Files{}
	for path, text := range files {
		for text != "" {
			same, rest, _ := strings.Cut(text, "«")
			change, rest, _ := strings.Cut(rest, "»")
			old, current, _ := strings.Cut(change, "|")
			before[path] += same + old
			after[path] += same + current
			text = rest
		}
	}
	isEmpty := func(_, text string) bool { return text == "" }
	maps.DeleteFunc(before, isEmpty)
	maps.DeleteFunc(after, isEmpty)
	return before, after
}

func describeSettings(changes Changes) []string {
	value := func(s *setting.Setting) string {
		if s.Required {
			return "required"
		}
		return s.Default
	}
	var lines []string
	for _, c := range changes.Settings {
		label := c.Latest().Label
		switch {
		case c.Before == nil:
			lines = append(lines, strings.TrimSpace("+"+label+" "+value(c.After)))
		case c.After == nil:
			lines = append(lines, "-"+label)
		case c.Before.Label != label:
			lines = append(lines, c.Before.Label+" renamed "+label)
		default:
			lines = append(lines, label+": "+value(c.Before)+" > "+value(c.After))
		}
	}
	for _, w := range changes.Wording {
		lines = append(lines, fmt.Sprintf("wording %s +%d ~%d -%d", w.Language, w.Added, w.Changed, w.Removed))
	}
	for _, gap := range changes.Gaps[SettingType] {
		lines = append(lines, "gap "+gap.File)
	}
	return lines
}

type settingCase struct {
	name  string
	files surface.Files
	want  []string
}

func checkSettings(t *testing.T, cases []settingCase, hunksOnly bool) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			before, after := markedEdit(c.files)
			got := describeSettings(compareTrees(t, SettingType, before, after, hunksOnly))
			slices.Sort(got)
			if want := slices.Sorted(slices.Values(c.want)); !slices.Equal(got, want) {
				t.Errorf("got  %q\nwant %q", got, want)
			}
		})
	}
}

func TestEnvironmentVariables(t *testing.T) {
	checkSettings(t, []settingCase{
		{"Python", surface.Files{"app.py": `«|a = os.environ["AA"]
b = os.getenv("BB", "3")
c = os.environ.get('CC') or 4
d = env.bool("DD", default=True)
e = envint("EE", "5")
f = env("FF")
os.environ["SET"] = "1"
os.environ.pop("GONE")
# os.getenv("COMMENT")
envelope("NO")
os.getenv("HOME")»`}, []string{"+AA required", "+BB 3", "+CC 4", "+DD True", "+EE 5", "+FF required"}},
		{"JavaScript", surface.Files{"app.ts": `«|const a = process.env.AA ?? 'x';
const b = Number(process.env["BB"]) ?? 8;
const { CC = 2, DD } = process.env;
process.env.SET = "1";
f(import.meta.env.VITE_EE, Deno.env.get("FF"));»`}, []string{"+AA x", "+BB 8", "+CC 2", "+DD", "+VITE_EE", "+FF"}},
		{"Go", surface.Files{"app.go": "«|package app\ntype C struct {\nA int `env:\"AA\" envDefault:\"3\"`\n" +
			"B int `env:\"BB,required\"`\n}\n" +
			`func f() { os.LookupEnv("CC"); getEnv("DD", "x"); os.Setenv("SET", "1"); os.Getenv("EE") }` + "\n»"},
			[]string{"+AA 3", "+BB required", "+CC", "+DD x", "+EE"}},
		{"Ruby", surface.Files{"app.rb": `«|ENV.fetch("AA")
ENV.fetch("BB") { 5 }
ENV.fetch("CC", nil)
ENV["DD"]
ENV["SET"] = "1"»`}, []string{"+AA required", "+BB 5", "+CC", "+DD"}},
		{"other languages", surface.Files{
			"a.php":   "«|<?php return ['a' => env('AA', 3), 'b' => $_ENV['BB'] ?? 'x'];»",
			"a.rs":    `«|fn f() { env::var("CC").unwrap_or(4); env::var("DD").expect("x"); c.env("SET", "1"); }»`,
			"A.java":  `«|class A { @Value("${EE:7}") int e; String f = System.getenv().getOrDefault("FF", "y"); }»`,
			"A.cs":    `«|class A { string g = Environment.GetEnvironmentVariable("GG") ?? "z"; }»`,
			"a.kt":    `«|val h = System.getenv("HH") ?: "w"»`,
			"a.c":     `«|void f() { getenv("II"); }»`,
			"a.swift": `«|let j = ProcessInfo.processInfo.environment["JJ"]»`,
			"run.sh":  "«|OWN=1\necho ${KK:-9} ${LL:?set it} ${OWN:-2} ${PLAIN}\n»",
		}, []string{
			"+AA 3", "+BB x", "+CC 4", "+DD required", "+EE 7", "+FF y", "+GG z", "+HH w", "+II", "+JJ", "+KK 9",
			"+LL required",
		}},
		{"pydantic", surface.Files{"config.py": `class S(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="app_")
    size: int = «3|4»
    host: str« = "x"|»
«|    port: int = Field(80, alias="PORT")
»`}, []string{"APP_SIZE: 3 > 4", "APP_HOST: x > required", "+PORT 80"}},
		{"a schema", surface.Files{"env.js": `const env = cleanEnv(process.env, {
  PORT: num({ default: «1|2» }),
«|  HOST: str(),
  SIZE: z.coerce.number().default(3),
  NOTE: z.string().optional(),
  MODE: Joi.string(),
»});`}, []string{"PORT: 1 > 2", "+HOST required", "+SIZE 3", "+NOTE", "+MODE"}},
		{"placeholders", surface.Files{
			"compose.yml":     "services:\n  db:\n    image: db:${TAG:-«1|2»}\n    user: ${WHO«|:?set it»}\n",
			"application.yml": "size: ${SIZE:«3|4»}\n",
		}, []string{"TAG: 1 > 2", "WHO:  > required", "SIZE: 3 > 4"}},
		{"an example file gives names only", surface.Files{
			".env.example": "«OLD=1|NEW=hunter2»\nKEPT=«1|2»\n«|# OPTIONAL=3\n»",
		}, []string{"-OLD", "+NEW", "+OPTIONAL"}},
		{"another file still reads it", surface.Files{
			"a.py": "x = 1\n«os.getenv('SHARED')|os.getenv('KNOWN')»\n" +
				"«os.getenv('MOVED')|»\n«os.getenv('TESTED')|»\n",
			"b.js":            "f(process.env.SHARED, process.env.KNOWN)\n«|f(process.env.MOVED)»\n",
			"tests/test_a.py": "os.getenv('TESTED')\n",
		}, []string{"-TESTED"}},
	}, false)
}

func TestConstants(t *testing.T) {
	checkSettings(t, []settingCase{
		{"a list gains an item", surface.Files{
			"kinds.go": "package a\n\nvar defaultKinds = []string{\n\t\"a\",\n«|\t\"b\",\n»}\n",
		}, []string{"defaultKinds: [a] > [a, b]"}},
		{"a call in a table of settings", surface.Files{
			"app/Config/cache.php": "<?php\nreturn [\n  'path' => storage_path('«a|b»'),\n];\n",
		}, []string{`path: storage_path("a") > storage_path("b")`}},
		{"a field's default", surface.Files{
			"models.py": "class Buyer(Model):\n    free_texts = models.IntegerField(default=«5|0»)\n",
		}, []string{"Buyer.free_texts: 5 > 0"}},
		{"a function of defaults", surface.Files{
			"a.go": "package a\nconst Wait = «5|9» * time.Second\nfunc DefaultOptions() *O {\n" +
				"return &O{\nSize: «1|2»,\n}\n}\nfunc f() {\nn := «1|2»\n}\n",
		}, []string{"Wait: 5 * time.Second > 9 * time.Second", "DefaultOptions.Size: 1 > 2"}},
		{"each language", surface.Files{
			"a.ts": "export const defaults = {\n  retry: { count: «1|2» },\n} as const;\n" +
				"class A {\n  size = «1|2»;\n}\n",
			"a.rb":           "class B\n  LIMIT = «1|2»\nend\n",
			"C.java":         "class C {\n  static final boolean ON = «true|false»;\n}\n",
			"D.cs":           "class D {\n  public int Size { get; set; } = «1|2»;\n  const int Max = «1|2»;\n}\n",
			"e.rs":           "const EE: u8 = «1|2»;\n",
			"f.kt":           "const val FF = «1|2»\n",
			"g.c":            "#define GG «1|2»\n",
			"h.php":          "<?php\nclass H {\n  const HH = «1|2»;\n}\n",
			"i.swift":        "let ii = «1|2»\n",
			"j.lua":          "MAX_JJ = «1|2»\n",
			"config/app.php": "<?php\nreturn [\n  'debug' => «false|true»,\n];\n",
		}, []string{
			"defaults.retry.count: 1 > 2", "A.size: 1 > 2", "B.LIMIT: 1 > 2", "C.ON: true > false", "D.Size: 1 > 2",
			"D.Max: 1 > 2", "EE: 1 > 2", "FF: 1 > 2", "GG: 1 > 2", "H.HH: 1 > 2", "ii: 1 > 2", "MAX_JJ: 1 > 2",
			"debug: false > true",
		}},
		{"quotes, versions, new constants and code", surface.Files{
			"a.py": "A = «'x'|\"x\"»\n__version__ = '«1|2»'\nB = «1000|1_000»\n«|NEW = 1\n»app = make(«1|2»)\n",
		}, nil},
		{"a secret", surface.Files{"a.py": "PASSWORD = '«hunter2|hunter3»'\n"},
			[]string{"PASSWORD: [secret] > [new secret]"}},
	}, false)
}

func TestConfigFiles(t *testing.T) {
	const (
		honey = "kind: Service\nmetadata:\n  name: honey\nspec:\n  type: ClusterIP\n"
		porch = "kind: Service\nmetadata:\n  name: porch\nspec:\n  type: LoadBalancer\n"
	)
	checkSettings(t, []settingCase{
		{"order and layout", surface.Files{
			"all.yaml": "«" + honey + "---\n" + porch + "|" + porch + "---\n" + honey + "»",
			"a.json":   `«{"a": 1, "b": [2]}|{ "b": [ 2 ], "a": 1 }»`,
			"a.ini":    "«a=1\nb=2|b = 2\r\na = 1\r\n»",
		}, nil},
		{"an object moves to another file", surface.Files{
			"a.yaml": honey + "«---\n" + porch + "|»", "b.yaml": "«|" + porch + "»",
		}, nil},
		{"two keys swap their values", surface.Files{"a.yaml": "a: «1|2»\nb: «2|1»\n"},
			[]string{"a: 1 > 2", "b: 2 > 1"}},
		{"key paths", surface.Files{
			"values.yaml": "honey:\n  memory: 900Mi\nporch:\n  memory: «900Mi|50Mi»\n",
			"all.yaml":    honey + "  pods:\n«|  - name: new\n»  - name: web\n    image: web:«1|2»\n---\n" + porch,
			"a.toml":      "[db]\nsize = «1|2»\n",
			"a.ini":       "[mail]\nport = «25|587»\n",
			"nginx.conf":  "server {\n  listen «80|81»;\n}\n",
			"web.config":  `<configuration><add key="Size" value="«1|2»"/></configuration>`,
			"compose.yml": "services:\n  db:\n    environment:\n      - MODE=«a|b»\n      - SAME=1\n",
		}, []string{
			"porch.memory: 900Mi > 50Mi", "Service/honey.spec.pods[web].image: web:1 > web:2",
			"+Service/honey.spec.pods[new].name new", "db.size: 1 > 2", "mail.port: 25 > 587", "server.listen: 80 > 81",
			"add[Size].value: 1 > 2", "services.db.environment.MODE: a > b",
		}},
		{"what is no setting", surface.Files{
			"package.json":             `{"private": «true|false»}`,
			"api.yaml":                 "openapi: 3.0.0\ninfo:\n  title: «a|b»\n",
			"public/towns.json":        `{"a": «1|2»}`,
			"tsconfig.json":            `{"a": «1|2»}`,
			"towns.json":               `[{"size": «1|2»}]`,
			".github/workflows/ci.yml": "name: «a|b»\n",
			"res/layout/a.xml":         `<a b="«1|2»"/>`,
			"tests/config.yaml":        "a: «1|2»\n",
		}, nil},
		{"secrets", surface.Files{
			"secrets.yaml": "plain: «aa|bb»\n",
			"app.yaml":     "db:\n  password: «hunter2|hunter3»\n  url: «x|postgres://me:hunter2@db/x»\n",
			"k8s.yaml":     "kind: Secret\nmetadata:\n  name: s\nstringData:\n  word: «aa|bb»\n",
		}, []string{
			"plain: [secret] > [new secret]", "db.password: [secret] > [new secret]", "db.url: [secret] > [new secret]",
			"Secret/s.stringData.word: [secret] > [new secret]",
		}},
		{"a file that does not parse", surface.Files{"a.yaml": "size: «1|2»\nb: [\n"},
			[]string{"size: 1 > 2", "gap a.yaml"}},
		{"templates", surface.Files{
			"a.yaml": "{{- if .Values.on }}\nimage: {{ .Values.image }}\nsize: «1|2»\n{{- end }}\n",
			"b.yaml": "a: \"\\${x}\"\nb: @version@\nc: «1|2»\n",
		}, []string{"size: 1 > 2", "c: 1 > 2"}},
		{"translations", surface.Files{
			"web/locales/de.json":       `{"a": "«Stock|Haus»", "«b|c»": "x"}`,
			"res/values-fr/strings.xml": `<resources><string name="a">«un|deux»</string></resources>`,
			"po/es/LC_MESSAGES/app.po":  "msgid \"\"\nmsgstr \"«1|2»\"\n\nmsgid \"a\"\nmsgstr \"«uno|dos»\"\n",
			"messages_pt_BR.properties": "a=«um|dois»\n",
		}, []string{"wording de +1 ~1 -1", "wording fr +0 ~1 -0", "wording es +0 ~1 -0", "wording pt-BR +0 ~1 -0"}},
	}, false)
}

func TestTerraform(t *testing.T) {
	checkSettings(t, []settingCase{
		{"a module's interface", surface.Files{
			"variables.tf": "variable \"«barn_name|name»\" {\n  description = \"Name of the barn\"\n}\n" +
				"variable \"public\" {\n  default = «false|true»\n}\n«|variable \"size\" {}\n»",
			"outputs.tf": "«output \"id\" {\n  value = 1\n}\n|»",
			"versions.tf": "terraform {\n  required_version = \">= «1.3|1.9»\"\n" +
				"  required_providers {\n    aws = { version = \"«4|5»\" }\n  }\n}\n",
			"main.tf":                    "resource \"a\" \"b\" {\n  size = «1|2»\n}\n",
			"modules/silo/main.tf":       "«resource \"a\" \"b\" {}\n|»",
			"examples/basic/versions.tf": "terraform {\n  required_version = \">= «1.3|1.9»\"\n}\n",
		}, []string{
			"barn_name renamed name", "public: false > true", "+size required", "-output.id", "a.b.size: 1 > 2",
			"required_version: >= 1.3 > >= 1.9", "provider.aws: 4 > 5", "-modules/silo",
		}},
		{"nothing shows that a folder has no other file", surface.Files{"m/a.tf": "«variable \"x\" {}\n|»"},
			[]string{"-x"}},
		{"a variable moves within its module", surface.Files{
			"a.tf": "«variable \"x\" {}\n|»", "b.tf": "«|variable \"x\" {}\n»",
		}, nil},
		{"a file that does not parse", surface.Files{"a.tf": "variable \"x\" {«}|»\n"}, []string{"gap a.tf"}},
	}, false)
}

func TestDeepNestingIsAGap(t *testing.T) {
	const depth = 300_000
	checkSettings(t, []settingCase{{"each format", surface.Files{
		"a.tf":       "«|locals {\n a = " + strings.Repeat("!", depth) + "true\n}\n»",
		"a.toml":     "«|a = " + strings.Repeat("[", depth) + strings.Repeat("]", depth) + "»",
		"a.conf":     "«|" + strings.Repeat("a {\n", 100) + "»",
		"web.config": "«|" + strings.Repeat("<a>", depth) + "»",
	}, []string{"gap a.tf", "gap a.toml", "gap a.conf", "gap web.config"}}}, false)
}

func TestSettingsFromHunks(t *testing.T) {
	checkSettings(t, []settingCase{
		{"config", surface.Files{"a.yaml": "size: «1|2»\npassword: «hunter2|hunter3»\n"},
			[]string{"size: 1 > 2", "password: [secret] > [new secret]", "gap a.yaml"}},
		{"code", surface.Files{"a.py": "LIMIT = «1|2»\nn = «1|2»\n"}, []string{"LIMIT: 1 > 2"}},
		{"translations", surface.Files{"locales/de.yml": "a: «x|y»\n"}, []string{"wording de +0 ~1 -0"}},
	}, true)
}

// FuzzSettings checks that no file makes a reader panic, and that masked values stay masked.
func FuzzSettings(f *testing.F) {
	paths := []string{
		"a.yaml", "a.toml", "a.ini", "web.config", "a.po", "a.tf", "a.py", "a.ts", "a.sh", ".env.example",
		"compose.yml",
	}
	seeds := []string{
		"a: [1]", "[a]\nb=1", "a {\nb 1;\n}", "<a b='1'/>", "msgid \"a\"", "variable \"a\" {}", "A = env('AA', 1)",
		"const A = {b: [process.env.AA || 1]}", "A=${AA:-1}", "AA=1", "a: ${AA:-1}",
	}
	for i, seed := range seeds {
		f.Add(uint8(i), seed, "")
	}
	f.Fuzz(func(t *testing.T, choice uint8, before, after string) {
		path := paths[int(choice)%len(paths)]
		changes := compareTrees(t, SettingType, surface.Files{path: before}, surface.Files{path: after}, choice > 200)
		for _, change := range changes.Settings {
			if s := change.Latest(); s.Secret && s.Default != "" && !strings.HasSuffix(s.Default, "secret]") {
				t.Errorf("%s shows %q", s.Label, s.Default)
			}
		}
	})
}
