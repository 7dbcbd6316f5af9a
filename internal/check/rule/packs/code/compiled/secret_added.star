EXEMPT_KINDS = ["test", "vendored", "generated", "lock", "media"]
EXEMPT_PATHS = r"(?i)(^|[/._-])(examples?|samples?|fixtures?|mocks?|demo|dist|template|tests?|testing|e2e|locales?|i18n)([/._-]|$)"

# Text with none of these needs no other pattern, which keeps large files quick.
HINTS = ["key", "secret", "token", "passw", "pwd", "://", "akia", "ghp_", "gho_", "ghs_", "ghu_", "github_pat_", "glpat-", "xox", "k_live_", "sk-", "npm_", "pypi-"]

PRIVATE_KEY = r"-----BEGIN [A-Z ]*PRIVATE KEY-----(\\n|\s)+[A-Za-z0-9+/]{40}"
TOKEN = r"\b(AKIA[A-Z0-9]{16}|gh[opsu]_\w{36}|github_pat_\w{60,}|glpat-[\w-]{20,}|xox[abp]-\d{6,}[\w-]{16,}|[rs]k_live_\w{20,}|sk-(ant|proj)-[\w-]{32,}|sk-[A-Za-z0-9]{40,}|npm_[A-Za-z0-9]{36}|pypi-[\w-]{60,})"
ADDRESS = r"\w://[^\s:/@]+:([^\s/@$<{]{8,})@([\w-]+(\.[\w-]+)+)"
LOCAL_HOST = r"(^127\.|^0\.|example|localhost|\.(local|test|invalid)$)"
SECRET_NAME = r"(?i)([\w.-]*(?:secret|passw(?:or)?d|pwd|token|(?:api|access|secret|private|signing|auth)[_-]?key))[\"']?\s*(?::\s*\w+\s*=|:=|=>|[:=])\s*"
QUOTED_VALUE = r"[\"'`]([^\s\"'`]{12,})[\"'`]"
BARE_VALUE = r"[\"']?([^\s\"'(),;]{12,})[\"']?\s*$"
PUBLIC_NAME = r"(?i)public|publishable|site_?key|algolia|docsearch"
PLACEHOLDER = r"(?i)example|sample|dummy|fake|change.?me|your|placeholder|insecure|xxxx|0000|abcdefgh|\$\{|\{\{|<.*>|^\$|^/|://|^(pk|phc)_|^AIza"

def character_class(character):
    if character.isdigit():
        return "digit"
    if character.isalpha():
        return "upper" if character.isupper() else "lower"
    return ""

def is_random(value):
    """Tells a generated value from words, by how often it goes between digits and cases."""
    classes = [kind for kind in [character_class(c) for c in value.codepoints()] if kind]
    if "digit" not in classes or len(set(value.codepoints())) < 8 or re.search(PLACEHOLDER, value):
        return False

    # A capital that starts a word is no switch.
    switches = [1 for a, b in zip(classes, classes[1:]) if a != b and (a, b) != ("upper", "lower")]
    return len(switches) * 10 >= len(classes) * 3

def secret_in(text, kind):
    """Returns what a line holds, and the value, or None."""
    token = re.search(TOKEN, text)
    if token and not re.search(r"(?i)example|xxxx|0000000", token.group(1)):
        return "an access token", token.group(1)
    if kind in ("docs", "data"):
        return None
    address = re.search(ADDRESS, text)
    if address and is_random(address.group(1)) and not re.search(LOCAL_HOST, address.group(2)):
        return "an address with a password", address.group(1)
    named = re.search(SECRET_NAME + (QUOTED_VALUE if kind == "source" else BARE_VALUE), text)
    if named and is_random(named.group(2)) and not re.search(PUBLIC_NAME, named.group(1)):
        return "a secret in " + named.group(1), named.group(2)
    return None

def check(change, ctx):
    kind = change.after.get("kind")
    if kind in EXEMPT_KINDS or re.search(EXEMPT_PATHS, change.path) or change.too_large:
        return []
    whole = change.source.lower()
    hints = [hint for hint in HINTS if hint in whole]
    if not hints:
        return []
    findings = []
    for line in change.added_lines:
        lower = line.text.lower()
        if len(lower) > 4000 or not any([hint in lower for hint in hints]):
            continue
        if "private key-----" in lower and "-----begin" in lower:
            if len(re.findall(PRIVATE_KEY, change.source)) > len(re.findall(PRIVATE_KEY, change.old_source)):
                findings.append({"what": "a private key", "line": line.number})
            continue
        found = secret_in(line.text, kind)
        if found and found[1] not in change.old_source:
            findings.append({"what": found[0], "line": line.number})
    return findings
