package secret

import (
	"strings"
	"testing"
)

func TestMaskMasksSecrets(t *testing.T) {
	// Joined here, so that no scanner takes this file for a leak.
	filler := strings.Repeat("Ab3", 12)
	for secret, around := range map[string][]string{
		"gh" + "p_" + filler:             {"+url = fetch(%)"},
		"AK" + "IA" + "ABCDEFGH12345678": {"id is % here"},
		"hunter22": {
			"postgres://app:%@db/prod", `+PASSWORD = "%"`, `{"client_secret": "%"}`,
			"+DB_PASSWORD=%", "  api_key: %", "<password>%</password>",
			`config["SECRET_KEY"] = '%'`, `{\"token\": \"%\"}`, `password: str = "%"`,
			"DB_PASSWORD_PROD: %", `SECRET_KEY_PROD: "%"`, "STRIPE_KEY: %", "+ENV DB_PASSWORD %",
		},
		"swordfish": {"+DB_PASS=%\n", "password: %\n"},
		filler: {
			"Authorization: Bearer %",
			"+-----BEGIN RSA PRIVATE KEY-----\n+%\n+-----END RSA PRIVATE KEY-----\n",
			`"-----BEGIN PRIVATE KEY-----\n%\n-----END"`,
		},
		filler + filler: {" %\n"},
	} {
		for _, form := range around {
			if got := Mask(strings.Replace(form, "%", secret, 1)); strings.Contains(got, secret) {
				t.Errorf("not masked: %q", got)
			}
		}
	}
}

func TestMaskLeavesCodeAlone(t *testing.T) {
	for _, source := range []string{
		"token = next_token()", "password = form.password", "password: string;",
		"login(password=password, token=token)", `token_type: "enum"`,
		"api_key: ${{ secrets.KEY }}", "id-token: write", `sort_key = "name"`, "TOKEN_TTL = 3600",
		"if token == other:", "https://example.com:8080/a@b",
		"const header = \"-----BEGIN PRIVATE KEY-----\"\nx = 1\nreturn parseCertificate(header)\n",
	} {
		if got := Mask(source); got != source {
			t.Errorf("%q became %q", source, got)
		}
	}
}

func TestIsFile(t *testing.T) {
	for file, want := range map[string]bool{
		".env": true, "app/.env.local": true, "tls/server.key": true, "id_rsa": true,
		".env.example": false, "env.py": false,
	} {
		if IsFile(file) != want {
			t.Errorf("%s: want %v", file, want)
		}
	}
}

func FuzzMask(f *testing.F) {
	f.Add(`password="abc" x://a:bcd@e -----BEGIN PRIVATE KEY-----`)
	for _, file := range readCases(f, "forms.txtar") {
		f.Add(string(file.Data))
	}
	f.Fuzz(func(t *testing.T, s string) {
		for _, file := range []string{"a.go", "a.yaml", "a.csv", ".env"} {
			if got := MaskFile(file, s); strings.Count(got, "\n") != strings.Count(s, "\n") {
				t.Errorf("%s: %q became %q", file, s, got)
			}
		}
		if got := Mask(s); len(got) > len(s) || strings.Count(got, "\n") != strings.Count(s, "\n") {
			t.Errorf("%q became %q", s, got)
		}
	})
}

func TestOnlyPlainlyHarmlessValuesAreQuoted(t *testing.T) {
	for setting, want := range map[string]bool{
		"max_tokens=2000": true, "password_hasher=argon2id": true, "level=debug": true, "timeout=30s": true,
		"image=postgres:16.2": true, "URL='https://example.com/v2'": true, `SIZES=("small", "large")`: true,
		"sort_key=name": true, "auth=false": true, "colour=#ff00aa": true, "zone=eu-west-2": true,
		"key=cornflakes": false, `Key="a phrase for signing"`: false, `ADMIN=("admin", "dragonfly")`: false,
		`USERS={"ana": "mayfly"}`: false, "door=walrus-tango-9": false, "community=Harbour12": false,
	} {
		name, value, _ := strings.Cut(setting, "=")
		if MayQuote(name, value) != want {
			t.Errorf("%s: want %v", setting, want)
		}
	}
}
