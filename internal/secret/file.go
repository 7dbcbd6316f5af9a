package secret

import (
	"path"
	"slices"
	"strings"
)

// textKind says what an unquoted word after a name is likely to be.
type textKind int

const (
	// mixed text may hold code, settings and sentences.
	mixed textKind = iota
	// code has its values in quotes.
	code
	// settings and shell scripts need no quotes.
	settings
	// prose is the inside of a string.
	prose
)

// These lists are a policy on what may be withheld, so they do not come from
// source/lang: adding a language there must not loosen them.
const (
	codeExtensions = "go py pyi js jsx mjs cjs ts tsx mts cts java kt kts scala groovy gradle c h cc cpp hpp " +
		"cs fs vb rs rb php swift m mm dart lua pl pm r ex exs erl hs clj ml zig jl ino star"
	settingsExtensions = "yaml yml toml ini cfg conf config cnf properties sh bash zsh fish bat cmd ps1 mk service " +
		"example sample template dist xcconfig"
	// keyExtensions hold keys, credentials or a tool's state, whatever else the name says.
	keyExtensions = "pem key p8 p12 pfx pkcs12 jks keystore ppk kdbx keytab ovpn tfvars tfstate tfplan " +
		"netrc npmrc pypirc pgpass htpasswd htdigest kubeconfig dockercfg s3cfg boto publishsettings"
	// secretNames are those of secret files that the other rules miss.
	secretNames = "env.json env.yaml env.yml local.settings.json auth.json .my.cnf shadow token.json"
	// secretStems mark a data file as secret when its name has one.
	secretStems = "secret secrets credential credentials creds passwords passwd vault apikey apikeys"
)

func kindOf(file string) textKind {
	name := strings.ToLower(path.Base(file))
	extension := strings.TrimPrefix(path.Ext(name), ".")
	switch {
	case oneOf(extension, codeExtensions):
		return code
	case oneOf(extension, settingsExtensions), extension == "", name == "."+extension:
		return settings
	case strings.HasPrefix(name, "dockerfile"):
		return settings
	}
	return mixed
}

// IsFile reports whether a file holds secrets by its nature: an environment,
// state, key or credentials file. Callers give a model its name only.
func IsFile(file string) bool {
	name := strings.ToLower(path.Base(file))
	words := nameParts(path.Base(file))
	extension := strings.TrimPrefix(path.Ext(name), ".")
	has := func(list string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return oneOf(word, list) })
	}
	isPlainText := extension == "" || name == "."+extension || extension == "txt"
	isData := isPlainText ||
		oneOf(extension, "json yaml yml toml ini cfg conf properties xml csv enc bak backup old orig local")
	switch {
	case oneOf(extension, "example sample template pub md rst adoc html css"):
		return false
	case strings.HasPrefix(name, ".env") && !oneOf(extension, "go"):
		return true
	case oneOf(extension, codeExtensions):
		return oneOf(strings.TrimSuffix(name, "."+extension), "secrets arduino_secrets")
	case oneOf(extension, keyExtensions):
		return true
	case has("tfstate tfvars netrc pgpass htpasswd kubeconfig npmrc pypirc envrc flaskenv dotenv"):
		return true
	case oneOf(extension, "env secret secrets vars token password"):
		return true
	case has("env") && !oneOf(extension, "yaml yml json xml toml tf sql"):
		return true
	case len(words) > 1 && words[0] == "id" && oneOf(words[1], "rsa dsa ecdsa ed"):
		return true
	case oneOf(name, secretNames):
		return true
	case isPlainText && rateName(strings.TrimSuffix(path.Base(file), ".txt")) == strong:
		return true // the whole file is the value, as in db_password.txt
	}
	return isData && (has(secretStems) || inSecretFolder(file))
}

func inSecretFolder(file string) bool {
	for folder := range strings.SplitSeq(strings.ToLower(path.Dir(file)), "/") {
		if oneOf(folder, "secrets .secrets .env .envs env.d .ssh .aws .kube .gnupg") {
			return true
		}
	}
	return false
}

// allValues finds everything in a secret file except the names of its keys.
func allValues(content string) []span {
	var spans []span
	start := 0
	for line := range strings.Lines(content) {
		value := span{start, start + len(line)}
		separator := strings.IndexAny(line, "=:")
		// The padding of base64 is no assignment.
		if separator > 0 && strings.Trim(line[separator:], "=\"', \r\n") != "" {
			name := strings.Trim(strings.TrimPrefix(line[:separator], "export "), "\"'{ \t")
			if isName(name) && len(findRandomTokens(name, settings)) == 0 {
				value.start += separator + 1
			}
		}
		spans = append(spans, value)
		start += len(line)
	}
	return spans
}
