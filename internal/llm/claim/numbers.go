package claim

import (
	"slices"
	"strconv"
	"strings"

	"example.com/recount/internal/text"
)

var (
	// The groups are a number, with its separators, and any percent sign before or after it.
	numberPattern = text.LazyRegexp(`(%?)(\d{1,3}(?:[ ']\d{3})+\b(?:[.,]\d+)?|\d+(?:[.,_]\d+)*)( ?%)?`)
	// groupedPattern is a whole number with separators, as in 1,200 or 1.200 or 1,20,000.
	groupedPattern = text.LazyRegexp(`^[1-9]\d{0,2}(?:[., _']\d{2,3})*[., _']\d{3}$`)
	hashPattern    = text.LazyRegexp(`\b[0-9a-f]{7,}\b`)
	percentPattern = text.LazyRegexp(`percent|pct|[/*] ?100\b`)
)

// unitFactors turn a figure in a reader's unit into one in the code's: 30 minutes may be 1800 there.
var unitFactors = []float64{1, 60, 60 * 60, 24 * 60 * 60, 1e3, 60e3, 1e6, 1 << 10, 1 << 20}

// numberSet holds the numbers of some evidence, as valueKey spells them, and its versions.
type numberSet struct {
	values map[string]bool
	// percentages holds those that had a percent sign.
	percentages map[string]bool
	// computesPercent says that a bare number may be a percentage too.
	computesPercent bool
}

func numbersIn(folded string) numberSet {
	set := numberSet{
		values:          map[string]bool{},
		percentages:     map[string]bool{},
		computesPercent: percentPattern().MatchString(folded),
	}
	// The digits of a commit id are no figures.
	folded = hashPattern().ReplaceAllStringFunc(folded, func(word string) string {
		if strings.ContainsAny(word, "abcdef") {
			return " "
		}
		return word
	})
	for _, match := range numberPattern().FindAllStringSubmatch(folded, -1) {
		set.add(match[2], match[1]+match[3] != "")
	}
	return set
}

func (set numberSet) add(number string, isPercentage bool) {
	values := readings(number)
	// In code, a comma or a space more often separates two numbers.
	for _, item := range strings.FieldsFunc(number, func(r rune) bool { return strings.ContainsRune(", _'", r) }) {
		values = append(values, readings(item)...)
		// Version 3.12.1 is also 3.12 and 3.
		for version := item; strings.Contains(version, "."); {
			set.values[version] = true
			version = version[:strings.LastIndexByte(version, '.')]
			values = append(values, readings(version)...)
		}
	}
	for _, value := range values {
		set.values[valueKey(value)] = true
		if isPercentage {
			set.percentages[valueKey(value)] = true
		}
	}
}

// readings returns the values that a number may have: 1,200 is 1200 in English and 1.2 in German.
func readings(number string) []float64 {
	digitsOnly := strings.NewReplacer(",", "", ".", "", " ", "", "_", "", "'", "")
	var spellings []string
	if groupedPattern().MatchString(number) {
		spellings = append(spellings, digitsOnly.Replace(number))
	}
	point := strings.LastIndexAny(number, ".,")
	if point < 0 {
		spellings = append(spellings, number)
	} else if whole := number[:point]; !strings.Contains(whole, number[point:point+1]) {
		spellings = append(spellings, digitsOnly.Replace(whole)+"."+number[point+1:])
	}
	var values []float64
	for _, spelling := range spellings {
		if value, err := strconv.ParseFloat(spelling, 64); err == nil {
			values = append(values, value)
		}
	}
	return values
}

// valueKey rounds away the error of arithmetic on fractions.
func valueKey(value float64) string {
	return "=" + strconv.FormatFloat(value, 'g', 13, 64)
}

// missing returns the first number of a sentence that is not in the set, or "".
func (set numberSet) missing(sentence string) string {
	for _, match := range numberPattern().FindAllStringSubmatch(sentence, -1) {
		if !set.has(match[2], match[1]+match[3] != "") {
			return match[0]
		}
	}
	return ""
}

func (set numberSet) has(number string, isPercentage bool) bool {
	if isPercentage {
		return slices.ContainsFunc(readings(number), set.hasPercentage)
	}
	if set.values[number] || slices.ContainsFunc(readings(number), set.hasValue) {
		return true
	}
	// It may be a list, as in "80,443,8080".
	items := strings.FieldsFunc(number, func(r rune) bool { return r == ',' || r == ' ' })
	isList := len(items) > 2 || len(items) == 2 && strings.Contains(number, " ")
	return isList && !slices.ContainsFunc(items, func(item string) bool { return !set.has(item, false) })
}

func (set numberSet) hasValue(value float64) bool {
	isCents := value != float64(int64(value)) && set.values[valueKey(value*100)]
	inUnit := func(factor float64) bool { return set.values[valueKey(value*factor)] }
	return isCents || slices.ContainsFunc(unitFactors, inUnit)
}

// hasPercentage also finds 15% in 0.15, 0.85 and 1.15.
func (set numberSet) hasPercentage(value float64) bool {
	if set.percentages[valueKey(value)] || set.computesPercent && set.values[valueKey(value)] {
		return true
	}
	isFactor := func(factor float64) bool { return factor != float64(int64(factor)) && set.values[valueKey(factor)] }
	return slices.ContainsFunc([]float64{value / 100, 1 - value/100, 1 + value/100}, isFactor)
}
