package catalog_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/recount/internal/change/catalog"
	"example.com/recount/internal/change/reflist"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/git/gittest"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/source/asset"
)

// tree maps paths to content; "" removes a file.
type tree map[string]string

func commitTree(repo *gittest.Repo, files tree) string {
	for path, content := range files {
		if content == "" {
			repo.Remove(path)
		} else {
			repo.Write(path, content)
		}
	}
	return repo.Commit("Edit")
}

func readerFor(t *testing.T, repo *gittest.Repo, yaml string) *catalog.Reader {
	t.Helper()
	cfg, err := config.Load(config.Folder{Files: map[string][]byte{config.ConfigFile: []byte(yaml)}})
	if err != nil {
		t.Fatal(err)
	}
	return catalog.NewReader(repo.Open(), cfg)
}

func TestCompareAssets(t *testing.T) {
	const (
		byKey  = `{files: "c/**", select: "$.*", name: "{@key}"}`
		byName = `{files: "c/**", select: "$[*]", name: "{name}"}`
		prose  = "description: The kind of account that acted"
	)
	for _, c := range []struct {
		name, source string
		history      []tree
		want         []string
	}{
		{"an enum gains a value", byKey,
			[]tree{{"c/a.json": `{"user_type": {"values": ["Visitor"]}}`},
				{"c/a.json": "{\n\"user_type\": {\"values\": [\"Visitor\", \"Inspector\"]}}"}},
			[]string{"user_type gains Inspector c/a.json:2"}},
		{"a move, also from JSON to a file with no extension", byKey,
			[]tree{{"c/a.json": `{"x": {"n": 1}, "y": {"n": 2}}`}, {"c/a.json": `{"y": {"n": 2}}`, "c/b": "x: {n: 1}"}},
			[]string{"x moves to c/b c/b:1"}},
		{"a rename, found by content", byName,
			[]tree{{"c/a.yaml": "[{name: x, " + prose + "}, {name: y, n: 2}]"},
				{"c/a.yaml": "[{name: z, " + prose + "}, {name: w, n: 3}]"}},
			[]string{"w is added c/a.yaml:1", "y is removed c/a.yaml:1", "z is the new name of x c/a.yaml:1"}},
		{"a rename with an edit", byKey,
			[]tree{{"c/a.yaml": "x: {" + prose + ", label: X}"}, {"c/a.yaml": "z: {" + prose + ", label: Z}"}},
			[]string{"z is the new name of x; changes label from X to Z c/a.yaml:1"}},
		{"trivial assets are no rename", byKey,
			[]tree{{"c/a.yaml": "user_id: {type: string, owners: [growth@example.com]}"},
				{"c/a.yaml": "order_id: {type: string, owners: [growth@example.com]}"}},
			[]string{"order_id is added c/a.yaml:1", "user_id is removed c/a.yaml:1"}},
		{"shared text that another asset has too is no rename", byKey,
			[]tree{{"c/a.yaml": "x: {" + prose + "}", "c/b.yaml": "y: {" + prose + "}"}, {"c/a.yaml": "z: {" + prose + "}"}},
			[]string{"x is removed c/a.yaml:1", "z is added c/a.yaml:1"}},
		{"the only children of two parents are no rename", `{files: "c/**", select: "$.*.*", name: "{@key} {@parent.@key}"}`,
			[]tree{{"c/a.yaml": "/ping: {get: {responses: {200: {description: OK}}}}"},
				{"c/a.yaml": "/cats: {get: {responses: {200: {description: OK}}}}"}},
			[]string{"get /cats is added c/a.yaml:1", "get /ping is removed c/a.yaml:1"}},
		{"a rename, by a set of values that no other asset has", byKey,
			[]tree{{"c/a.yaml": "paid_in: {values: [USD, CAD, GBP]}",
				"c/b.yaml": "currency: {values: [USD, CAD, GBP, EUR]}"}, {"c/a.yaml": "billing: {values: [USD, CAD, GBP]}"}},
			[]string{"billing is the new name of paid_in c/a.yaml:1"}},
		{"no rename if another asset has the same set of values", byKey,
			[]tree{{"c/a.yaml": "paid_in: {values: [USD, CAD, GBP]}", "c/b.yaml": "currency: {values: [USD, CAD, GBP]}"},
				{"c/a.yaml": "billing: {values: [USD, CAD, GBP]}"}},
			[]string{"billing is added c/a.yaml:1", "paid_in is removed c/a.yaml:1"}},
		{"one value is enough when the names start alike", byName,
			[]tree{{"c/a.yaml": "[{name: Lead Added, owners: [ann]}]"}, {"c/a.yaml": "[{name: Lead Created, owners: [ann]}]"}},
			[]string{"Lead Created is the new name of Lead Added c/a.yaml:1"}},
		{"a type alone is not enough when the names start alike", byKey,
			[]tree{{"c/a.yaml": "user_id: {type: string}"}, {"c/a.yaml": "user_email: {type: string}"}},
			[]string{"user_email is added c/a.yaml:1", "user_id is removed c/a.yaml:1"}},
		{"a rename that slightly edits a long note", byKey,
			[]tree{{"c/a.yaml": "x: {brief: Dropped packets, note: Read from the drop column of dev/net on Linux}"},
				{"c/a.yaml": "z: {brief: Dropped packets, note: Read from the drop column of net/dev on Linux}"}},
			[]string{"z is the new name of x; changes its note c/a.yaml:1"}},
		{"a similar phrase is no evidence by itself", byKey,
			[]tree{{"c/a.yaml": "x: {brief: The number of bytes that the host sent}"},
				{"c/a.yaml": "z: {brief: The number of bytes that the host read}"}},
			[]string{"x is removed c/a.yaml:1", "z is added c/a.yaml:1"}},
		{"a trivial asset is respelt", byKey,
			[]tree{{"c/a.yaml": "userId: {type: string}"}, {"c/a.yaml": "user_id: {type: string}"}},
			[]string{"user_id is the new name of userId c/a.yaml:1"}},
		{"a small schema is renamed and edited", byKey,
			[]tree{{"c/a.yaml": "Pet: {type: object, properties: {id: {type: integer}, name: {type: string}}}"},
				{"c/a.yaml": "Animal: {type: object, properties: {id: {type: string}, name: {type: string}, " +
					"tag: {type: string}}}"}},
			[]string{"Animal is the new name of Pet; changes properties.id.type from integer to string; " +
				"sets its properties.tag c/a.yaml:1"}},
		{"an operation that keeps its id is renamed and edited", byKey,
			[]tree{{"c/a.yaml": "/pets: {operationId: listPets, summary: List pets}"},
				{"c/a.yaml": "/animals: {operationId: listPets, summary: Animals}"}},
			[]string{"/animals is the new name of /pets; changes summary from List pets to Animals c/a.yaml:1"}},
		{"an ambiguous rename is none", byKey,
			[]tree{{"c/a.yaml": "x: {" + prose + "}"}, {"c/a.yaml": "y: {" + prose + "}\nz: {" + prose + "}"}},
			[]string{"x is removed c/a.yaml:1", "y is added c/a.yaml:1", "z is added c/a.yaml:2"}},
		{"children follow a renamed parent", `{files: "c/**", select: "$.*.parts[*]", name: "{@parent.@key}.{name}"}`,
			[]tree{{"c/a.yaml": "old: {parts: [{name: a, n: 1}, {name: b, n: 1}]}"},
				{"c/a.yaml": "new: {parts: [{name: a, n: 1}, {name: b, n: 1}]}"}},
			[]string{"new.a is the new name of old.a c/a.yaml:1", "new.b is the new name of old.b c/a.yaml:1"}},
		{"an anchor changes all that merge it", byKey,
			[]tree{{"c/a.yaml": "x: &d {n: 1}\ny: {<<: *d}\nz: {<<: *d, n: 5}"},
				{"c/a.yaml": "x: &d {n: 2}\ny: {<<: *d}\nz: {<<: *d, n: 5}"}},
			[]string{"x changes n from 1 to 2 c/a.yaml:1", "y changes n from 1 to 2 c/a.yaml:2"}},
		{"one type in two shapes",
			`[{files: "c/*", select: "$.v1[*]", name: "{id}", ignore: [kind]}, {files: "c/*", select: "$.v2[*]", ` +
				`name: "{key}", rename: {key: id}}]`,
			[]tree{{"c/a.yaml": "v1: [{id: x, kind: k, n: 1}]"}, {"c/a.yaml": "v2: [{key: x, n: 1}]"}}, nil},
		{"two catalogs share names", `{files: "c/**", select: "$.*", name: "{@key}", scope: "{@dir}"}`,
			[]tree{{"c/web/a.yaml": "x: {n: 1}"}, {"c/app/a.yaml": "x: {n: 1}"}},
			[]string{"x is added c/app/a.yaml:1"}},
		{"a catalog moves with its scope", `{files: "c/**", select: "$.*", name: "{@key}", scope: "{@dir}"}`,
			[]tree{{"c/web/a.yaml": "x: {n: 1}"}, {"c/web/a.yaml": "", "c/site/a.yaml": "x: {n: 1}"}},
			[]string{"x moves to c/site/a.yaml c/site/a.yaml:1"}},
		{"a name that an untouched file has", byKey,
			[]tree{{"c/z.yaml": "x: {n: 1}"}, {"c/a.yaml": "\nx: {n: 2}"}},
			[]string{"x is added c/a.yaml:2", "duplicate-name c/a.yaml:2"}},
		{"fixing a duplicate removes nothing", byKey,
			[]tree{{"c/a.yaml": "x: {n: 1}", "c/b.yaml": "x: {n: 2}"}, {"c/b.yaml": ""}}, nil},
		{"an old duplicate key stays old through a move", byKey,
			[]tree{{"c/a.yaml": "x: {n: 1, n: 1}"}, {"c/a.yaml": "", "c/b.yaml": "x: {n: 1, n: 1}\ny: {}\ny: {}"}},
			[]string{"x moves to c/b.yaml c/b.yaml:1", "y is added c/b.yaml:3", "old duplicate-key c/b.yaml:1",
				"duplicate-key c/b.yaml:3"}},
		{"an asset loses its name", byName,
			[]tree{{"c/a.yaml": "- {name: x}"}, {"c/a.yaml": "- {name: x}\n- {title: y}"}},
			[]string{"unnamed-asset c/a.yaml:2"}},
		{"a file that stops parsing removes nothing", byKey,
			[]tree{{"c/a.yaml": "x: {}", "c/b.yaml": "y: {}"}, {"c/a.yaml": "x: {}\ny: [", "c/b.yaml": ""}},
			[]string{"parse-error c/a.yaml:2"}},
		{"a repair is compared with the last valid version", byKey,
			[]tree{{"c/a.yaml": "x: {n: 1}\ny: {n: 1}"}, {"c/a.yaml": "x: ["}, {"c/a.yaml": "x: [["},
				{"c/a.yaml": "x: {n: 1}\ny: {n: 2}"}},
			[]string{"y changes n from 1 to 2 c/a.yaml:2"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			repo := gittest.New(t)
			var span git.Range
			for _, files := range c.history {
				span.Base = span.Head
				span.Head = commitTree(repo, files)
			}
			b, err := readerFor(t, repo, "assets: {thing: "+c.source+"}").Compare(t.Context(), span, []string{"thing"})
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, c := range b.Changes {
				got = append(got, fmt.Sprintf("%s %s:%d", c.Describe(), c.Path, c.Line))
			}
			for _, p := range b.Problems {
				line := fmt.Sprintf("%s %s:%d", p.Kind, p.Path, p.Line)
				if p.Existing {
					line = "old " + line
				}
				got = append(got, line)
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("got  %q\nwant %q", got, c.want)
			}
		})
	}
}

func TestOnlyChangedFilesAreParsedAndOnlyOnce(t *testing.T) {
	repo := gittest.New(t)
	files := tree{}
	for i := range 50 {
		files[fmt.Sprintf("c/%d.yaml", i)] = fmt.Sprintf("n: %d", i)
	}
	commits := []string{commitTree(repo, files), commitTree(repo, tree{"c/7.yaml": "n: 70"}),
		commitTree(repo, tree{"c/7.yaml": "n: 700"})}
	reader := readerFor(t, repo,
		`assets: {thing: {files: "c/*", name: "{@stem}"}, other: {files: "c/*", name: "{@file}"}}`)
	for i := range 2 {
		span := git.Range{Base: commits[i], Head: commits[i+1]}
		if _, err := reader.Compare(t.Context(), span, []string{"thing", "other"}); err != nil {
			t.Fatal(err)
		}
	}
	if reader.Parsed() != 3 {
		t.Errorf("parsed %d files, want the 3 versions of one", reader.Parsed())
	}
	all, err := reader.At(t.Context(), commits[2]).Assets("thing")
	if err != nil || len(all.Assets) != 50 || reader.Parsed() != 52 || all.Assets[49].Definition.Text() != `{"n":9}` {
		t.Errorf("reading the whole type gave %v after %d parses", err, reader.Parsed())
	}
}

func TestListsAsPeopleSaveThem(t *testing.T) {
	repo := gittest.New(t)
	head := commitTree(repo, tree{
		"people.csv": "\ufeffStaff list, March\r\n\r\nTeam; E-Mail \r\nGrowth; b@example.com\r\n" +
			"Sales;a@example.com\r\n;\r\n",
		"people.txt": "# staff\r\nb@example.com \r\n\r\na@example.com\r\nb@example.com",
		"people.json": `{"staff": [{"mail": "b@example.com"}, {"mail": "a@example.com"}], "all": ["b@example.com", ` +
			`"a@example.com"]}`,
		"people.yaml": "b@example.com: {team: Growth}\na@example.com: {team: Sales}\n",
	})
	repo.Write("untracked.txt", "a@example.com\nb@example.com\n")
	const names = `["a@example.com","b@example.com"]`
	const objects = `[{"name":"a@example.com","team":"Sales"},{"name":"b@example.com","team":"Growth"}]`
	for list, want := range map[string]string{
		`{file: people.csv, column: email}`:                 names,
		`{file: people.csv, column: email, fields: [team]}`: objects,
		`{file: people.txt}`:                                names,
		`{file: untracked.txt}`:                             names,
		`{file: people.json, select: "$.staff[*].mail"}`:    names,
		`{file: people.json, select: "$.all"}`:              names,
		`{file: people.yaml}`:                               names,
		`{assets: person, fields: [team]}`:                  objects,
		`{file: people.csv, column: address}`:               `no column is named "address"`,
		`{file: people.json, select: "$.staff[*].email"}`:   `matches nothing`,
	} {
		reader := readerFor(t, repo,
			`{assets: {person: {files: people.yaml, select: "$.*", name: "{@key}"}}, reference: {l: `+list+`}}`)
		if got, err := reader.At(t.Context(), head).List("l"); !strings.Contains(fmt.Sprint(got.Text(), err), want) {
			t.Errorf("%s: got %s, %v; want %s", list, got.Text(), err, want)
		}
	}
}

func TestTheModelsReferenceIsCappedAndPublic(t *testing.T) {
	var long strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&long, "Event Number %d\n", i)
	}
	repo := gittest.New(t)
	head := commitTree(repo, tree{"long": long.String(), "short": "Lead\nUser", "secret": "a@example.com"})
	const yaml = "reference: {long: {file: long}, short: {file: short}, secret: {file: secret, private: true}}"
	reference, err := readerFor(t, repo, yaml).At(t.Context(), head).Reference()
	if err != nil {
		t.Fatal(err)
	}
	var whole, capped asset.Value
	if err := errors.Join(whole.UnmarshalJSON(reference.Whole), capped.UnmarshalJSON(reference.ForModel)); err != nil {
		t.Fatal(err)
	}
	if whole.Get("long").Len() != 5000 || whole.Get("secret").Len() != 1 {
		t.Errorf("the whole reference lacks entries")
	}
	kept := capped.Get("long").Len()
	tokens := llm.Tokens(string(reference.ForModel))
	if tokens > reflist.ModelTokens || kept < 250 || capped.Get("short").Len() != 2 ||
		capped.Get("secret").Exists() || capped.Lookup("$omitted.long").Text() != fmt.Sprint(5000-kept) {
		t.Errorf("got %d tokens: %.200s", tokens, reference.ForModel)
	}
}
