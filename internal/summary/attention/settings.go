package attention

import (
	"path"
	"strings"

	"example.com/recount/internal/change/surfaces"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/surface/setting"
	"example.com/recount/internal/summary/fact"
	"example.com/recount/internal/text"
)

var (
	// settingsFiles are words in the paths of files that hold what an operator can set.
	settingsFiles = wordsOf(`config configs configuration conf settings appsettings defaults default values
		application options preferences env`)
	// behaviourWords tell a constant that limits or switches behaviour from one that names or draws.
	behaviourWords = wordsOf(`default defaults timeout ttl expiry expire expires expiration lifetime retention
		max maximum limit quota retries enabled allowed`)
	appearanceWords = wordsOf(`width height padding margin color colour radius font icon animation opacity style
		theme label title description message text`)
	securityWords = wordsOf(`csrf cors csp hsts ssl tls secure insecure httponly samesite encrypt encrypted
		encryption publicly cidr acl`)
	// platformVariables belong to the system or the toolchain, and outlast any program that stops reading them.
	platformVariables = wordsOf("NODE_ENV CI PATH HOME USER SHELL TERM TMPDIR LANG TZ HTTP_PROXY HTTPS_PROXY NO_PROXY")
	// listingKeys describe a Helm chart to the people who search for one.
	listingKeys    = wordsOf("annotations description home icon keywords maintainers sources")
	isSubstitution = text.LazyRegexp(`^(?:<%=|\$\{|\{\{).*(?:%>|\})$`)
	emptyValues    = wordsOf(`"" null {} []`)
	minimumKey     = text.LazyRegexp(`(?i)^min(?:imum)?_(\w+)_version$`)
	// number is what two releases of one address or image differ by.
	number = text.LazyRegexp(`\d+(?:\.\d+)+|[0-9a-f]{7,}`)
)

type settingChange = surfaces.Change[setting.Setting]

func (f *finder) findSettings() {
	goneModules := map[string]bool{}
	f.newValues = map[string]*setting.Setting{}
	for _, c := range f.Settings {
		f.newValues[c.Latest().Name()] = c.After
		if c.After == nil && c.Before.Kind == setting.TerraformModule {
			goneModules[c.Before.Label] = true
		}
	}
	for _, c := range f.Settings {
		latest := c.Latest()
		switch {
		case isForDevelopment(latest.File), classify.IsCI(latest.File), goneModules[latest.Scope]:
		case strings.Contains(latest.Label, "Role/"): // findPolicy tells of these
		case latest.Kind == setting.TerraformVersion:
			f.addRequirement(c)
		case c.After == nil:
			f.addRemovedSetting(latest)
		default:
			f.addChangedSetting(c)
		}
	}
}

func describeSetting(s setting.Setting) string {
	phrase := "the " + fact.SettingNoun(s.Kind) + " " + fact.Code(s.Label)
	if s.Kind == setting.TerraformOutput {
		phrase = "the Terraform output " + fact.Code(strings.TrimPrefix(s.Label, "output."))
	}
	// Several modules may have one of the same name.
	if (s.Kind == setting.TerraformOutput || s.Kind == setting.TerraformVariable) && s.Scope != "." {
		phrase += " of " + fact.Code(s.Scope)
	}
	return phrase
}

// IsOffered reports whether a key of a config file is there for the product's users to set. An entry of
// a list is a value, and the keys of a deployment or of a library's own file are not the product's to offer.
func IsOffered(s setting.Setting) bool {
	name := path.Base(s.File)
	isListed := settingsFiles.inName(name) || placeholderWords.inName(name) || path.Base(path.Dir(s.File)) == "defaults"
	return isListed && !strings.ContainsAny(s.Label, "[/") && !isDevelopmentKey(s) && !isForDevelopment(s.File)
}

func (f *finder) addRemovedSetting(s setting.Setting) {
	isPlatforms := s.Kind == setting.Environment && platformVariables[s.Label]
	if isPlatforms || s.Kind == setting.Constant || s.Kind == setting.Config && !IsOffered(s) {
		return
	}
	f.add(Breaking, Settings, s.Place, "Removes "+describeSetting(s), s.Label)
}

func (f *finder) addChangedSetting(c settingChange) {
	s := *c.After
	if s.Required && (c.Before == nil || !c.Before.Required) {
		f.add(Action, RequiredSettings, s.Place, "Needs a value for "+describeSetting(s), s.Label)
		return
	}
	if c.Before == nil {
		return
	}
	isRenamed := c.Before.Label != s.Label && s.Kind != setting.Constant
	if isRenamed && (s.Kind != setting.Config || IsOffered(s)) {
		sentence := "Renames " + describeSetting(*c.Before) + " to " + fact.Code(s.Label)
		f.add(Breaking, Settings, s.Place, sentence, c.Before.Label)
	}
	if c.Before.Required || f.addChangedVersion(*c.Before, s) || !changesBehaviour(*c.Before, s) {
		return
	}
	if name := fact.RetypedVariable(c); name != "" {
		sentence := "Changes the type of the Terraform variable " + fact.Code(name)
		f.add(Action, "types", s.Place, sentence+fact.DescribeValue(*c.Before, s, f.WhyHidden), name)
		return
	}
	kind := Action
	if securityWords.inName(s.Label) && (!emptyValues[c.Before.Default] || !emptyValues[s.Default]) {
		kind = Security
	}
	subject := describeSetting(s)
	switch s.Kind {
	case setting.Constant:
		subject = fact.Code(s.Label)
	case setting.Environment, setting.TerraformVariable:
		subject = "the default of " + subject
	}
	value := fact.DescribeValue(*c.Before, s, f.WhyHidden)
	if strings.HasPrefix(value, " gains") || strings.HasPrefix(value, " loses") {
		value = ", which" + value
	}
	f.add(kind, Defaults, s.Place, "Changes "+subject+value+f.describeReferent(s), s.Label)
}

var reference = text.LazyRegexp(`^(?:\{\{\s*([\w.]+)\s*\}\}|\$\{([\w.]+)\}|var\.(\w+))$`)

// describeReferent gives the value of the setting that a value only refers to, if the change sets that too.
func (f *finder) describeReferent(s setting.Setting) string {
	match := reference().FindStringSubmatch(s.Default)
	if match == nil || f.WhyHidden(s) != "" {
		return ""
	}
	referent := f.newValues[s.Scope+"::"+match[1]+match[2]+match[3]]
	if referent == nil || referent.Default == "" || referent.Secret || f.WhyHidden(*referent) != "" {
		return ""
	}
	return ", which is " + fact.Code(text.Shorten(referent.Default, fact.MaxValueLength))
}

// addChangedVersion reports whether a setting is a raised minimum version, or a new major version of
// something that the product installs.
func (f *finder) addChangedVersion(before, after setting.Setting) bool {
	if after.Kind == setting.Constant || f.WhyHidden(before) != "" || f.WhyHidden(after) != "" {
		return false
	}
	key := after.Label[strings.LastIndex(after.Label, ".")+1:]
	if match := minimumKey().FindStringSubmatch(key); match != nil && !securityWords.inName(key) {
		f.addPlatform(fact.Code(match[1]), after.Place, before.Default, after.Default)
		return true
	}
	namesVersion := versionWords.inName(key) && key != "image" && !securityWords.inName(after.Label)
	if !namesVersion || isDevelopmentKey(after) || !isMajorUpgrade(before.Default, after.Default) {
		return false
	}
	f.addUpgrade(after.Label, after.Place, before.Default, after.Default)
	return true
}

// changesBehaviour reports whether a new value is one that users or operators would notice.
func changesBehaviour(before, after setting.Setting) bool {
	gained, lost := setting.ItemChanges(before, after)
	isReordered := len(after.Items) > 0 && len(before.Items) > 0 && len(gained)+len(lost) == 0
	if before.Default == after.Default || isReordered || isNewRelease(before.Default, after) {
		return false
	}
	// A value that becomes the fallback of a variable is the same until somebody sets that.
	isFallback := isSubstitution().MatchString(after.Default) && strings.Contains(after.Default, before.Default)
	isStillUnset := before.Default == `""` && after.Default == "null"
	// In a template, what a key comes to is not known.
	if isFallback && before.Default != "" || isStillUnset || strings.Contains(after.Label, "{{") {
		return false
	}
	const sentenceWords = 5
	if after.Kind == setting.Constant && len(after.Items) == 0 && len(strings.Fields(after.Default)) >= sentenceWords {
		return securityWords.inName(after.Label)
	}
	key := after.Label[strings.LastIndex(after.Label, ".")+1:]
	switch after.Kind {
	case setting.Config:
		isProduct := settingsFiles.inName(after.File) || classify.IsDeployment(after.File)
		isListing := path.Base(after.File) == "Chart.yaml" && listingKeys.inName(after.Label)
		return isProduct && !isListing && !isDevelopmentKey(after) && !appearanceWords.inName(key)
	case setting.Constant:
		isDeclared := settingsFiles.inName(path.Base(after.File)) || setting.IsTerraform(after.File) ||
			strings.Contains(after.File, "models") && key != after.Label
		isTelling := behaviourWords.inName(after.Label) || securityWords.inName(after.Label)
		// A list that only grows mostly offers one more choice, such as a language.
		if len(gained) > 0 && len(lost) == 0 {
			return strings.HasPrefix(strings.ToLower(key), "default") || securityWords.inName(key)
		}
		return (isDeclared || isTelling) && !appearanceWords.inName(key)
	case setting.Environment:
		// Where one side has no default, the code may well have had the same one in another form.
		return before.Default != "" && after.Default != ""
	}
	return true
}

var versionWords = wordsOf("version tag image digest")

// isNewRelease reports whether a value only names another release of the same thing.
func isNewRelease(before string, after setting.Setting) bool {
	// A Terraform variable's default is applied to what already runs.
	if versionWords.inName(after.Label) && !securityWords.inName(after.Label) {
		return after.Kind != setting.TerraformVariable
	}
	isAddress := strings.Contains(before, "://") && strings.Count(before, "/") > 2
	return isAddress && number().ReplaceAllString(before, "") == number().ReplaceAllString(after.Default, "")
}

func isDevelopmentKey(s setting.Setting) bool {
	section, _, _ := strings.Cut(s.Label, ".")
	return developmentWords[section] && section != s.Label
}

// addRequirement handles the version required of Terraform, a provider or a called module.
func (f *finder) addRequirement(c settingChange) {
	if c.Before == nil || c.After == nil {
		return
	}
	s := *c.After
	if f.WhyHidden(*c.Before) != "" || f.WhyHidden(s) != "" {
		return
	}
	switch kind, name, _ := strings.Cut(s.Label, "."); kind {
	case "module":
		f.addUpgrade(s.Label, s.Place, c.Before.Default, s.Default)
	case "provider":
		f.addPlatform("the Terraform provider "+fact.Code(name), s.Place, c.Before.Default, s.Default)
	default:
		f.addPlatform("Terraform", s.Place, c.Before.Default, s.Default)
	}
}
