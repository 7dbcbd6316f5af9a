package secret

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"example.com/recount/internal/text/names"
)

// rating says how surely a name holds a secret.
type rating int

const (
	// ordinary names say nothing about their values.
	ordinary rating = iota
	// weak names, such as key or token_name, hold a secret if the value could be one.
	weak
	// strong names, such as db_password, hold one whatever the value.
	strong
)

// Sizes in bytes.
const (
	maxNameBytes = 80
	minStemBytes = 6
)

type wordLists struct {
	// stems count anywhere in a word, as in PGPASSWORD.
	stems []string
	// secret words make a name strong when they end it, and weak elsewhere.
	secret map[string]bool
	// weak words often mean something else.
	weak map[string]bool
	// metadata words show that a name only describes a secret, as in password_length.
	metadata map[string]bool
	// nonSecretKeyPrefixes come before "key" where it is no secret.
	nonSecretKeyPrefixes map[string]bool
	// keywords are values that no one takes for a secret.
	keywords map[string]bool
}

var vocabulary = sync.OnceValue(func() wordLists {
	return wordLists{
		stems: strings.Fields(`password passwd passphrase passcode secret credential apikey apitoken authtoken accesskey
			accesstoken privatekey requirepass masterauth sshpass passwort kennwort wachtwoord contraseña contrasena
			motdepasse lösenord losenord salasana jelszo jelszó adgangskode passord
			пароль 密码 密碼 密钥 口令 パスワード 비밀번호`),
		secret: wordSet(`pass pw pwd psw pswd pword psk pin token jwt salt pepper pat creds authorization identified
			mnemonic dbpass dbpw dbpwd rootpw bindpw userpass storepass keypass smtppass senha segredo clave chave passe mdp
			haslo hasło heslo parola parol sifre şifre sandi lozinka geheimnis`),
		weak: wordSet(`key keys tokens auth cred cookie session sid signature sig dsn otp totp login`),
		metadata: wordSet(`type kind name names url uri endpoint file filename path dir length len size count field label hint
			placeholder prompt message msg error err text title description help ttl timeout expiry expires expire
			expiration lifetime minutes seconds hours days age policy pattern regex format header prefix id ref
			enabled required reset recovery forgot invalid wrong incorrect missing enter min max form input button
			page route view provider encoder algorithm mode method schema strength mismatch show hide is has use
			validation validators rules template class backend hasher hashers store storage engine manager driver
			strategy source scheme rounds iterations cost limit attempts retries interval duration rotation
			location region version issuer audience scope column table service handler`),
		nonSecretKeyPrefixes: wordSet(`sort primary foreign cache partition row group order map object
			public unique index lookup hot
			short meta ctrl alt shift storage config translation message attribute attr context query routing
			idempotency surrogate bind on by for get has event e data item parent child prop parameter accessor
			ref with selector properties props args params options`),
		keywords: wordSet(`true false yes no on off none null nil undefined str string bytes int integer number bool boolean
			any text varchar required optional read write inherit include omit same-origin utf-8 utf8 ascii hex base64
			bearer basic md5 sha1 sha256 sha512`),
	}
})

// rateName rates an identifier, a key path, a flag or a header's name.
func rateName(name string) rating {
	if len(name) < 2 {
		return ordinary
	}
	parts := nameParts(name[max(len(name)-maxNameBytes, 0):])
	parts = slices.DeleteFunc(parts, func(part string) bool { return isDigit(part[0]) })
	known := vocabulary()
	rated := ordinary
	for i, part := range parts {
		endsName := func() bool { return i == len(parts)-1 || isQualifier(parts[i+1]) }
		isIn := func(stem string) bool { return len(stem) <= len(part) && strings.Contains(part, stem) }
		switch {
		case i > 0 && oneOf(parts[i-1]+part, "password securestring"):
			rated = strong
		case len(part) >= minStemBytes && slices.ContainsFunc(known.stems, isIn):
			if !strings.HasPrefix(part, "secretar") && part != "passwordless" {
				rated = strong
			}
		case part == "pat" && i == 0: // a pattern, or a person
		case known.secret[part] && endsName():
			rated = strong
		case part == "key" && i > 0 && !known.nonSecretKeyPrefixes[parts[i-1]] && endsName():
			rated = strong
		case known.secret[part], known.weak[part]:
			rated = max(rated, weak)
		case rated == strong && known.metadata[part]:
			rated = weak
		}
	}
	if rated == strong && oneOf(parts[0], "forgot invalid wrong incorrect missing enter min max show hide is has use") {
		return weak
	}
	return rated
}

// isQualifier reports whether a word only says which secret is meant, as in TOKEN_PROD.
func isQualifier(word string) bool {
	return oneOf(word, "prod production dev development test staging stage live local old new value default "+
		"base hex b hash db bd admin root user usuario banco equals")
}

// isValueName reports whether a key holds the value of what its neighbour names.
func isValueName(name string) bool {
	parts := nameParts(name)
	return len(parts) > 0 && len(parts) <= 2 &&
		oneOf(parts[len(parts)-1], "value values val default content current plaintext valor wert valeur")
}

// isLabelName reports whether a key holds the name of its neighbour's value.
func isLabelName(name string) bool {
	parts := nameParts(name)
	return len(parts) > 0 && len(parts) <= 2 && oneOf(parts[len(parts)-1], "name key id variable env header type")
}

// isMetadataKey reports whether a key describes a value, as label and help_text do.
func isMetadataKey(key string) bool {
	parts := nameParts(key)
	return len(parts) > 0 && vocabulary().metadata[parts[len(parts)-1]]
}

// isCollectionName reports whether every value below a key is a secret.
func isCollectionName(name string) bool {
	parts := nameParts(name)
	if len(parts) == 0 {
		return false
	}
	last := parts[len(parts)-1]
	if last == "tokens" && slices.ContainsFunc(parts, countsTokens) {
		return false
	}
	return oneOf(last, "secrets passwords credentials creds tokens") ||
		last == "keys" && len(parts) > 1 && oneOf(parts[len(parts)-2], "api access secret private signing encryption")
}

// countsTokens reports whether a word shows that tokens are those of a text, as in max_tokens.
func countsTokens(word string) bool {
	return oneOf(word, "max min num n total input output prompt completion context budget reserved cached special stop")
}

// mentionsDigest reports whether the hexadecimal after these words is a commit or a checksum.
func mentionsDigest(before string) bool {
	return slices.ContainsFunc(nameParts(before), func(word string) bool {
		return oneOf(word, "commit commits sha md rev revision ref checksum digest version blob tree index reverts")
	})
}

// isName reports whether s could be an identifier, a key path, a flag or a selector.
func isName(s string) bool {
	return s != "" && len(s) <= maxNameBytes && !strings.ContainsFunc(s, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-.:#$@[]=", r)
	})
}

// nameParts is names.Words with numbers as parts of their own, so that
// DB_PASSWORD2 still ends in "password".
func nameParts(name string) []string {
	words := names.Words(name)
	if !strings.ContainsAny(name, digits) {
		return words
	}
	parts := make([]string, 0, 2*len(words))
	for _, word := range words {
		start := 0
		for i := 1; i < len(word); i++ {
			if isDigit(word[i]) != isDigit(word[i-1]) {
				parts = append(parts, word[start:i])
				start = i
			}
		}
		parts = append(parts, word[start:])
	}
	return parts
}

func isDigit(c byte) bool        { return '0' <= c && c <= '9' }
func isUpper(c byte) bool        { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool        { return 'a' <= c && c <= 'z' }
func isLetter(c byte) bool       { return isUpper(c) || isLower(c) }
func isAlphanumeric(c byte) bool { return isDigit(c) || isLetter(c) }
