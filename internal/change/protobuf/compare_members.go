package protobuf

import (
	"slices"
	"strings"
)

// byNumber keeps the first of an enum's aliases.
func byNumber(members []member) map[int]member {
	found := map[int]member{}
	for _, m := range slices.Backward(members) {
		found[m.number] = m
	}
	return found
}

func byName(members []member) map[string]member {
	found := map[string]member{}
	for _, m := range members {
		found[m.name] = m
	}
	return found
}

// cardinality is "single" for a field with no label and for an optional one, which are encoded alike.
func cardinality(m member) string {
	if label := m.text("label"); label != "" && label != "optional" {
		return label
	}
	return "single"
}

// compareNumbered compares the fields of a message, or the values of an enum.
func (p pair) compareNumbered() {
	noun, removedID, changedID := "field", fieldRemoved, fieldChanged
	if kindOf(p.old) == enumKind {
		noun, removedID, changedID = "value", enumValueChanged, enumValueChanged
	}
	olds, currents := membersOf(p.old), membersOf(p.current)
	oldNames, oldNumbers := byName(olds), byNumber(olds)
	names, numbers := byName(currents), byNumber(currents)
	reserved := reservationsOf(p.current)
	for _, old := range olds {
		named, nameStays := names[old.name]
		numbered, numberStays := numbers[old.number]
		_, successorIsOld := oldNames[numbered.name]
		switch {
		case nameStays && named.number == old.number:
			p.compareField(old, named)
		case nameStays && numberStays && !successorIsOld && noun == "field" && p.isSameShape(old, numbered) &&
			!p.isSameShape(old, named):
			// The field stays under another name, and one of another type takes its name.
			p.report(renamed, numbered.Line(), "the %s %s is renamed to %s", noun, old.name, numbered.name)
		case nameStays:
			p.report(changedID, named.Line(), "the %s %s changes its number from %d to %d",
				noun, old.name, old.number, named.number)
		case numberStays && !successorIsOld && p.isSameShape(old, numbered):
			p.report(renamed, numbered.Line(), "the %s %s is renamed to %s", noun, old.name, numbered.name)
		case numberStays && oldNames[numbered.name].number == old.number && successorIsOld:
			p.report(renamed, numbered.Line(), "the alias %s of %s is gone", old.name, numbered.name)
		case numberStays:
			p.report(numberReused, numbered.Line(), "the %s %s takes the number %d, which was that of %s",
				noun, numbered.name, old.number, old.name)
		case cardinality(old) == "required":
			p.report(removedID, 0, "the required field %s is gone", old.name)
		case !reserved.hold(old.number):
			p.report(removedID, 0, "the %s %s is gone, and its number %d is not reserved", noun, old.name, old.number)
		}
	}
	wasReserved := reservationsOf(p.old)
	for _, current := range currents {
		_, isOld := oldNumbers[current.number]
		switch {
		case isOld:
		case wasReserved.hold(current.number) && !reserved.hold(current.number):
			p.report(numberReused, current.Line(), "the %s %s takes the number %d, which was reserved",
				noun, current.name, current.number)
		case cardinality(current) == "required":
			p.report(fieldChanged, current.Line(), "the new field %s is required, and old writers lack it", current.name)
		}
	}
	p.compareOneofs(olds, numbers)
}

func (p pair) isSameShape(old, current member) bool {
	from, to := p.typesOf("type", old, current)
	return cardinality(old) == cardinality(current) && p.encodesAlike(from, to, map[[2]string]bool{})
}

func (p pair) compareField(old, current member) {
	if from, to := cardinality(old), cardinality(current); from != to {
		p.report(fieldChanged, current.Line(), "the field %s changes from %s to %s", old.name, from, to)
		return
	}
	p.compareType(fieldChanged, "the field "+old.name, "type", old, current)
}

// compareOneofs reports old fields that come to exclude each other, or cease to. To rename a
// oneof, or to put one field in a new one, changes no encoding.
func (p pair) compareOneofs(olds []member, numbers map[int]member) {
	before, after := map[string][]string{}, map[string][]string{}
	for _, old := range olds {
		if current, stays := numbers[old.number]; stays {
			before[old.text("oneof")] = append(before[old.text("oneof")], old.name)
			after[current.text("oneof")] = append(after[current.text("oneof")], old.name)
		}
	}
	for _, old := range olds {
		current, stays := numbers[old.number]
		from, to := old.text("oneof"), current.text("oneof")
		switch {
		case !stays || from == to:
		case to != "" && len(after[to]) > 1 && (from == "" || !slices.Equal(before[from], after[to])):
			p.report(fieldChanged, current.Line(), "the field %s moves into the oneof %s, where only one of %s can be set",
				old.name, to, strings.Join(after[to], ", "))
		case from != "" && len(before[from]) > 1 && (to == "" || !slices.Equal(before[from], after[to])):
			p.report(fieldChanged, current.Line(), "the field %s moves out of the oneof %s", old.name, from)
		}
	}
}
