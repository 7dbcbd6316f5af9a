package secret

import (
	"slices"
	"strings"
	"sync"
	"unicode"
)

// rating says how surely a name holds a secret.
type rating int

const (
	ordinary rating = iota
	// weak names, such as key or token_name, hold a secret if the value could be one.
	weak
	// strong names, such as db_password, hold one whatever the value.
	strong
)

// Sizes in bytes.
const (
	longestName  = 80
	shortestStem = 6
)

type vocabulary struct {
	// stems count anywhere in a word, as in PGPASSWORD.
	stems []string
	// secret words count at the end of a name, and weak ones may mean something else.
	secret, weak map[string]bool
	// about words make a name one about a secret, as in password_length.
	about map[string]bool
	// plainKeys come before "key" where it is no secret.
	plainKeys map[string]bool
	// keywords are values that no one takes for a secret.
	keywords map[string]bool
}

var words = sync.OnceValue(func() vocabulary {
	return vocabulary{
		stems: strings.Fields(`password passwd passphrase passcode secret credential apikey apitoken authtoken accesskey
			accesstoken privatekey requirepass masterauth sshpass passwort kennwort wachtwoord contraseña contrasena
			motdepasse lösenord losenord salasana jelszo jelszó adgangskode passord
			пароль 密码 密碼 密钥 口令 パスワード 비밀번호`),
		secret: set(`pass pw pwd psw pswd pword psk pin token jwt salt pepper pat creds authorization identified
			mnemonic dbpass dbpw dbpwd rootpw bindpw userpass storepass keypass smtppass senha segredo clave chave passe mdp
			haslo hasło heslo parola parol sifre şifre sandi lozinka geheimnis`),
		weak: set(`key keys tokens auth cred cookie session sid signature sig dsn otp totp login`),
		about: set(`type kind name names url uri endpoint file filename path dir length len size count field label hint
			placeholder prompt message msg error err text title description help ttl timeout expiry expires expire
			expiration lifetime minutes seconds hours days age policy pattern regex format header prefix id ref
			enabled required reset recovery forgot invalid wrong incorrect missing enter min max form input button
			page route view provider encoder algorithm mode method schema strength mismatch show hide is has use
			validation validators rules template class`),
		plainKeys: set(`sort primary foreign cache partition row group order map object public unique index lookup hot
			short meta ctrl alt shift storage config translation message attribute attr context query routing
			idempotency surrogate bind on by for get has event e data item parent child prop parameter accessor`),
		keywords: set(`true false yes no on off none null nil undefined str string bytes int integer number bool boolean
			any text varchar required optional read write inherit include omit same-origin utf-8 utf8 ascii hex base64
			bearer basic`),
	}
})

// rateName rates an identifier, a key path, a flag or a header's name.
func rateName(name string) rating {
	if len(name) < 2 {
		return ordinary
	}
	parts := splitName(name[max(len(name)-longestName, 0):])
	parts = slices.DeleteFunc(parts, func(part string) bool { return isDigit(part[0]) })
	known := words()
	rated := ordinary
	for i, part := range parts {
		isLast := i == len(parts)-1
		isIn := func(stem string) bool { return len(stem) <= len(part) && strings.Contains(part, stem) }
		switch {
		case i > 0 && oneOf(parts[i-1]+part, "password securestring"):
			rated = strong
		case len(part) >= shortestStem && slices.ContainsFunc(known.stems, isIn):
			if !strings.HasPrefix(part, "secretar") && part != "passwordless" {
				rated = strong
			}
		case part == "pat" && i == 0: // a pattern, or a person
		case known.secret[part] && (isLast || isQualifier(parts[i+1])):
			rated = strong
		case part == "key" && i > 0 && !known.plainKeys[parts[i-1]] && (isLast || isQualifier(parts[i+1])):
			rated = strong
		case known.secret[part], known.weak[part]:
			rated = max(rated, weak)
		case rated == strong && known.about[part]:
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
	parts := splitName(name)
	return len(parts) > 0 && len(parts) <= 2 &&
		oneOf(parts[len(parts)-1], "value values val default content current plaintext valor wert valeur")
}

// isLabelName reports whether a key holds the name of its neighbour's value.
func isLabelName(name string) bool {
	parts := splitName(name)
	return len(parts) > 0 && len(parts) <= 2 && oneOf(parts[len(parts)-1], "name key id variable env header type")
}

// isCollectionName reports whether every value below a key is a secret.
func isCollectionName(name string) bool {
	parts := splitName(name)
	if len(parts) == 0 {
		return false
	}
	last := parts[len(parts)-1]
	return oneOf(last, "secrets passwords credentials creds tokens") ||
		last == "keys" && len(parts) > 1 && oneOf(parts[len(parts)-2], "api access secret private signing encryption")
}

// namesDigest reports whether the hexadecimal after these words is a commit or a checksum.
func namesDigest(before string) bool {
	return slices.ContainsFunc(splitName(before), func(word string) bool {
		return oneOf(word, "commit commits sha md rev revision ref checksum digest version blob tree index reverts")
	})
}

// isName reports whether s could be an identifier, a key path, a flag or a selector.
func isName(s string) bool {
	return s != "" && len(s) <= longestName && !strings.ContainsFunc(s, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-.:#$@[]=", r)
	})
}

// splitName cuts DB_PASSWORD2 or smtpAPIKey into lower-case words and numbers.
func splitName(name string) []string {
	var parts []string
	start := 0
	for i := 0; i <= len(name); i++ {
		isSeparator := i == len(name) || !isAlphanumeric(name[i]) && name[i] < 0x80
		if !isSeparator && (i == start || !startsPiece(name, i)) {
			continue
		}
		if i > start {
			parts = append(parts, strings.ToLower(name[start:i]))
		}
		start = i
		if isSeparator {
			start++
		}
	}
	return parts
}

// startsPiece reports whether a word or a number starts at s[i], within a run of both.
func startsPiece(s string, i int) bool {
	if isDigit(s[i]) != isDigit(s[i-1]) {
		return true
	}
	return isUpper(s[i]) && (isLower(s[i-1]) || i+1 < len(s) && isLower(s[i+1]))
}

func isDigit(c byte) bool        { return '0' <= c && c <= '9' }
func isUpper(c byte) bool        { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool        { return 'a' <= c && c <= 'z' }
func isLetter(c byte) bool       { return isUpper(c) || isLower(c) }
func isAlphanumeric(c byte) bool { return isDigit(c) || isLetter(c) }
