package claim_test

import (
	"strings"
	"testing"

	"example.com/recount/internal/llm/claim"
)

//nolint:misspell // not all of them are English
func TestSentences(t *testing.T) {
	for _, want := range []string{
		"It adds 1.5 MB. |It is v2.1.0! |Really? |Yes.",
		"Use e.g. Redis, or `a. B` instead. |reset_password is gone. |`x` stays.",
		"He said “stop.” |Then (see app.py.) |It ends at 5. |Done",
		"Es gilt z. B. Folgendes bzw. Anderes, ca. 5 Mal. |Über 1.200,50 Euro.",
		"添加了登录。|删除了３．５版！|「完了。」|次",
		"यह जोड़ता है। |वह हटाता है।",
		"هل تم؟ |نعم. |تم الحذف.",
		"로그인을 추가했다. |삭제했다.",
		"Добавлен вход, т. е. форма. |Удалён выход.",
		"An open ` tick. |Another.",
	} {
		if got := strings.Join(claim.Sentences(strings.ReplaceAll(want, "|", "")), "|"); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

var shop = claim.NewEvidence(
	claim.Passage{Kind: claim.Facts, Text: "Adds GET /api/jars/{jar}/weight. 1,200 lines added. commit 77a93fe"},
	claim.Passage{Kind: claim.Messages, Text: "Fix CVE-2024-1234, see https://shop.test/notes. Needs Python 3.12.1"},
	claim.Passage{Kind: claim.Code, Heading: "## shop/local_oven.py", Text: `+import kiln/classic, cache, web_socket
+OVEN_HOST = "oven.shop.test"; TIMEOUT = 1800; RATE = 2.5; DISCOUNT = 0.85; PORTS = [80,443]; LIMIT = 10_000
+class Buyer: def getUserName(self): return sha256(self.phone)  # width: 40
+flag("dry-run"); 名前 = 7`},
)

//nolint:misspell // not all of them are English
func TestMissing(t *testing.T) {
	for sentence, want := range map[string]string{
		"Set OVEN_HOST in local_oven.py, and import `kiln/classic`.":     "",
		"Stop calling /api/jars/{jarId}/weight or `GET /api/jars/:id`.":  "",
		"`Buyer.getUserName()` hashes buyer.phone with SHA-256.":         "",
		"It reads and/or writes over WebSockets, e.g. in CI/CD or iOS.":  "",
		"It fixes CVE-2024-1234 (https://shop.test/notes), in 77a93fe.":  "",
		"It needs Python 3.12, or v3, and Node.js.":                      "",
		"It waits 30 minutes, takes 15% off, and uses ports 80 and 443.": "",
		"Es sind 1.200 Zeilen, 2,5 Euro und die OVEN_HOST-Variable.":     "",
		"Il y a 1\u202f200 lignes, 10 000 au plus, et 15 % de remise.":   "",
		"添加了１２００行，设置OVEN_HOST和`名前`。":                                     "",
		"أضاف ١٬٢٠٠ سطر و٢٫٥.":                                           "",
		"Pass --dry-run, with `TIMEOUT=1800`.":                           "",
		"It is 40% faster.":                                              "40%",
		"Yüzde olarak %40 daha hızlı.":                                   "%40",
		"It has 12 new tests.":                                           "12",
		"It has 77 new tests.":                                           "77",
		"It is 9x faster.":                                               "9",
		"Es kostet 2,6 Euro.":                                            "2,6",
		"快了９９倍。":                                                         "99",
		"इसमें ९९ परीक्षण हैं।":                                          "99",
		"It needs Python 3.12.2.":                                        "3.12.2",
		"It fixes CVE-2099-0001.":                                        "CVE-2099-0001",
		"It fixes GHSA-abcd-efgh-jkmn.":                                  "GHSA-abcd-efgh-jkmn",
		"It adds TurboCache.":                                            "TurboCache",
		"添加了TurboCache类。":                                                "TurboCache",
		"It adds a `Turbo` class.":                                       "Turbo",
		"It adds `get_user_name`.":                                       "get_user_name",
		"Set OVEN_PORT.":                                                 "OVEN_PORT",
		"Set `TIMEOUT=99`.":                                              "99",
		"See cache.py.":                                                  "cache.py",
		"See kiln/local_oven.py.":                                        "kiln/local_oven.py",
		"Call /api/pots/{id}.":                                           "/api/pots/{id}",
		"Pass --force.":                                                  "--force",
		"See https://evil.test/login.":                                   "https://evil.test/login",
		"See evil.example or write.":                                     "evil.example",
		"Write to help@shop.test.":                                       "help@shop.test",
		"It uses MD5.":                                                   "MD5",
		"It reverts 1a2b3c4.":                                            "1a2b3c4",
	} {
		if got := shop.Missing(sentence); got != want {
			t.Errorf("%s: got %q, want %q", sentence, got, want)
		}
	}
}

func TestMarkIdentifiers(t *testing.T) {
	const want = "Set `OVEN_HOST` in `a/oven.py`, pass `--fast` and/or `a b_c`, and call `/jars/{id}/weight` from Node.js."
	plain := strings.ReplaceAll(strings.ReplaceAll(want, "`", ""), "a b_c", "`a b_c`")
	if got := claim.MarkIdentifiers(plain); got != want {
		t.Errorf("got %s", got)
	}
}

func FuzzProse(f *testing.F) {
	f.Add("Jos&eacute; wrote ٨٥% of `王小明2. z. B. /a/{b} \xff 1,2.3")
	f.Fuzz(func(t *testing.T, s string) {
		if joined := strings.Join(claim.Sentences(s), ""); strings.TrimSpace(joined) != strings.TrimSpace(s) {
			t.Errorf("splitting made %q", joined)
		}
		if !strings.Contains(s, "`") && shop.Missing(s+" ; It adds TurboCache.") == "" {
			t.Error("the text hid a name that follows it")
		}
		claim.MarkIdentifiers(s)
	})
}
