package permission

import (
	"bytes"
	"path"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/text"
)

// plistKey matches a key of a property list, and the tag that opens its value.
var plistKey = text.LazyRegexp(`<key>([\w.-]+)</key>\s*<(\w+)`)

var xmlComment = text.LazyRegexp(`(?s)<!--.*?-->`)

func isAppleList(file string) bool {
	return strings.HasSuffix(file, "Info.plist") || path.Ext(file) == ".entitlements"
}

func readAppleList(file *surface.File) ([]Permission, error) {
	content := xmlComment().ReplaceAllFunc(file.Content, func(comment []byte) []byte {
		return bytes.Repeat([]byte("\n"), bytes.Count(comment, []byte("\n")))
	})
	var found []Permission
	line, counted := 1, 0
	for _, at := range plistKey().FindAllSubmatchIndex(content, -1) {
		line += bytes.Count(content[counted:at[0]], []byte("\n"))
		counted = at[0]
		key, tag := string(content[at[2]:at[3]]), string(content[at[4]:at[5]])
		// The sandbox is a restriction, and no right.
		isEntitlement := path.Ext(file.Path) == ".entitlements" && key != "com.apple.security.app-sandbox"
		switch {
		case tag == "false":
		case strings.HasPrefix(key, "NSAllowsArbitraryLoads"), key == "NSExceptionAllowsInsecureHTTPLoads":
			found = append(found, grant(Cleartext, line, "", key, "true", " (`"+key+"`)"))
		case isEntitlement, strings.HasSuffix(key, "UsageDescription"):
			found = append(found, grant(ApplePermission, line, "", key, "requested", key))
		}
	}
	return found, nil
}
