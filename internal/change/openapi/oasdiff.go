package openapi

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3conv"
	"github.com/oasdiff/oasdiff/checker"
	"github.com/oasdiff/oasdiff/checker/rules"
	"github.com/oasdiff/oasdiff/diff"
	"github.com/oasdiff/oasdiff/flatten/allof"
	"github.com/oasdiff/oasdiff/flatten/headers"
	"github.com/oasdiff/oasdiff/load"
)

// The IDs of differences.
const (
	operationRemoved = "operation-removed"
	inputRequired    = "input-required"
	schemaChanged    = "schema-changed"
	operationChanged = "operation-changed"
	responseWidened  = "response-widened"
	referenceBroken  = "reference-broken"
)

// verdict is one of oasdiff's findings.
type verdict struct {
	// check is oasdiff's id, and id is ours.
	check, id string
	message   string
	breaking  bool
	// index is the operation's place in the documents, or -1.
	index int
	// old and current may be nil.
	old, current *position
	// subject tells apart the verdicts on one node, whichever operation leads to it.
	subject string
}

// removals are breaking here, though oasdiff only warns of them: a client that sends or reads
// the value loses it without an error. Most descriptions mark few properties as required.
var removals = []string{
	checker.ResponseOptionalPropertyRemovedId, checker.RequestPropertyRemovedId, checker.RequestParameterRemovedId,
}

var checks = sync.OnceValue(func() map[string]rules.Rule {
	byID := map[string]rules.Rule{}
	for _, rule := range checker.GetAllRules().Metadata() {
		byID[rule.Id] = rule
	}
	return byID
})

// judge runs oasdiff on two documents. A panic of its own becomes an error.
func judge(base, head *document) (verdicts []verdict, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			verdicts, err = nil, fmt.Errorf("it failed with %v", cause)
		}
	}()
	specs, err := loadBoth(base, head, true)
	if err != nil {
		// The parts of an allOf may contradict each other. They are then compared one by one.
		specs, err = loadBoth(base, head, false)
	}
	if err != nil {
		return nil, err
	}
	differences, sources, err := diff.GetWithOperationsSourcesMap(diff.NewConfig(), specs[0], specs[1])
	if err != nil {
		return nil, err
	}
	config := checker.NewConfig(checker.GetAllChecks())
	changes := checker.CheckBackwardCompatibilityUntilLevel(config, differences, sources, checker.INFO)
	gainsProperty := map[string]bool{}
	for _, c := range changes {
		if c.GetId() == checker.NewOptionalRequestPropertyId {
			gainsProperty[c.GetPath()] = true
		}
	}
	for _, c := range changes {
		v, matters := newVerdict(c, base, head)
		// A server may stop reading a property. One that is renamed was still wanted.
		if v.check == checker.RequestPropertyRemovedId && !gainsProperty[c.GetPath()] && isInOpenObject(v.old) {
			v.breaking = false
		}
		if matters {
			verdicts = append(verdicts, v)
		}
	}
	return verdicts, nil
}

// isInOpenObject reports whether a property is in an object that allows unknown ones.
func isInOpenObject(property *position) bool {
	if property == nil || property.parent == nil || property.parent.key != "properties" {
		return false
	}
	return property.parent.parent.get("additionalProperties").text() != "false"
}

// isSeldomBreaking picks the errors of oasdiff's that are routine, or that only correct the description.
func isSeldomBreaking(c checker.Change) bool {
	switch c.GetId() {
	case checker.ResponsePropertyEnumValueAddedId:
		// Nearly every API adds values, and tells its clients to expect them.
		return true
	case checker.ResponseMediaTypeRemovedId:
		status := fmt.Sprint(c.GetArgs()[len(c.GetArgs())-1])
		return status == "204" || strings.HasPrefix(status, "4") || strings.HasPrefix(status, "5")
	}
	return false
}

func loadBoth(base, head *document, mergeAllOf bool) ([]*load.SpecInfo, error) {
	var specs []*load.SpecInfo
	for _, d := range []*document{base, head} {
		loader := openapi3.NewLoader()
		loader.IncludeOrigin = true
		loader.ReadFromURIFunc = func(_ *openapi3.Loader, address *url.URL) ([]byte, error) {
			return nil, fmt.Errorf("%s is not read", address)
		}
		spec, err := loader.LoadFromData(d.text.Bytes())
		if err == nil && mergeAllOf {
			err = merge(spec)
		}
		if err != nil {
			return nil, err
		}
		if base.root.get("openapi").text() != head.root.get("openapi").text() {
			openapi3conv.Upgrade(spec)
		}
		headers.Lowercase(spec)
		specs = append(specs, &load.SpecInfo{Source: load.NewFileSource("description"), Spec: spec})
	}
	return specs, nil
}

// merge folds each allOf into one schema. oasdiff drops a schema's origin as it does so but
// keeps its description, which is free to carry the origin's number across.
func merge(spec *openapi3.T) error {
	var origins []*openapi3.Origin
	err := spec.WalkSchemas(func(_ string, s *openapi3.SchemaRef) error {
		s.Value.Description = strconv.Itoa(len(origins))
		origins = append(origins, s.Value.Origin)
		return nil
	})
	if err == nil {
		_, err = allof.MergeSpec(spec)
	}
	if err != nil {
		return err
	}
	return spec.WalkSchemas(func(_ string, s *openapi3.SchemaRef) error {
		if number, err := strconv.Atoi(s.Value.Description); err == nil {
			s.Value.Origin = origins[number]
		}
		s.Value.Description = ""
		return nil
	})
}

// newVerdict reports false for a change that harms no client.
func newVerdict(c checker.Change, base, head *document) (verdict, bool) {
	v := verdict{check: c.GetId(), index: indexOf(c.GetPath()), subject: subjectOf(c)}
	if source := c.GetBaseSource(); source != nil {
		v.old = base.at(source.Line)
	}
	if source := c.GetRevisionSource(); source != nil {
		v.current = head.at(source.Line)
	}
	rule := checks()[v.check]
	isUnderAllOf := len(c.GetDisclaimers()) > 0 && c.GetLevel() == checker.WARN
	v.breaking = c.GetLevel() == checker.ERR || isUnderAllOf && rule.Level == checker.ERR
	if slices.Contains(removals, v.check) && c.GetLevel() >= rule.Level {
		v.breaking = v.old == nil || v.old.get("deprecated").text() != "true"
	}
	v.id = idOf(rule)
	v.message = wording(c)
	// Operations are paired by their paths, so this only declares a placeholder that was always there.
	if v.check == checker.NewRequestPathParameterId {
		return v, false
	}
	matters := v.breaking || c.GetLevel() == checker.WARN
	v.breaking = v.breaking && !isSeldomBreaking(c)
	return v, matters
}

func idOf(rule rules.Rule) string {
	switch rule.Id {
	case checker.APIPathRemovedWithoutDeprecationId, checker.APIRemovedWithoutDeprecationId,
		checker.APIPathRemovedBeforeSunsetId, checker.APIRemovedBeforeSunsetId:
		return operationRemoved
	case checker.NewRequiredRequestParameterId, checker.RequestParameterBecomeRequiredId,
		checker.AddedRequiredRequestBodyId, checker.RequestBodyBecameRequiredId:
		return inputRequired
	}
	// These break only the clients that validate responses, so they are for each team to decide.
	isMoreValues := slices.Contains([]rules.Kind{rules.KindValues, rules.KindConstraints}, rule.Kind) ||
		strings.HasSuffix(rule.Id, "-of-added")
	switch {
	case rule.Direction == rules.DirectionResponse && rule.Effect == rules.EffectWidens && isMoreValues:
		return responseWidened
	case rule.Area == rules.AreaSchema:
		return schemaChanged
	case rule.Area == rules.AreaParameters && rule.Kind != rules.KindExistence && rule.Kind != rules.KindLifecycle:
		return schemaChanged
	}
	return operationChanged
}

func wording(c checker.Change) string {
	switch c.GetId() {
	case checker.NewRequiredRequestParameterId, checker.RequestParameterBecomeRequiredId:
		return fmt.Sprintf("now requires the %v parameter %v", c.GetArgs()...)
	case checker.AddedRequiredRequestBodyId, checker.RequestBodyBecameRequiredId:
		return "now requires a request body"
	case checker.APIPathRemovedWithoutDeprecationId, checker.APIRemovedWithoutDeprecationId:
		return "is gone, and was not deprecated"
	}
	if apiChange, isAPIChange := c.(checker.ApiChange); isAPIChange {
		// What oasdiff adds about other media types and properties would differ for each operation.
		c = apiChange.WithDetails("").WithSharedSchema(nil)
	}
	return strings.NewReplacer("`", "", "#/components/schemas/", "").Replace(c.GetUncolorizedText(english()))
}

var english = sync.OnceValue(checker.NewDefaultLocalizer)

// subjectOf is a change's arguments without what depends on the operation: the way to a
// property, and the status of the response.
func subjectOf(c checker.Change) string {
	var parts []string
	for _, argument := range c.GetArgs() {
		part := strings.TrimSuffix(fmt.Sprint(argument), "/")
		if !statusCode().MatchString(part) {
			parts = append(parts, part[strings.LastIndexByte(part, '/')+1:])
		}
	}
	return strings.Join(parts, "\x00")
}
