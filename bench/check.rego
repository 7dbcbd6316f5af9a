# Ten rules of the taxonomy pack, for conftest. input is the catalog after the
# change, and data.before the catalog before it. Like recount's, these rules
# look only at what changed.
package main

changed(kind) := {name: asset |
	some name, asset in input[kind]
	asset != object.get(data.before[kind], name, null)
}

attributes := changed("attributes")

events := changed("events")

screens := changed("screens")

directory := {lower(email) | some email in data.people}

set_of(list) := {item | some item in list}

finding(rule, name) := sprintf("%s %s", [rule, name])

deny contains finding("owner_directory_check", name) if {
	some assets in [events, screens]
	some name, asset in assets
	some owner in asset.owners
	not lower(owner) in directory
}

deny contains finding("missing_owner", name) if {
	some name, event in events
	count(object.get(event, "owners", [])) == 0
}

deny contains finding("name_casing", name) if {
	some name, _ in attributes
	not regex.match(`^[a-z][a-z0-9]*(_[a-z0-9]+)*$`, name)
}

deny contains finding("name_casing", name) if {
	some assets in [events, screens]
	some name, _ in assets
	not regex.match(`^[A-Z][^ _]*( ([A-Z0-9][^ _]*|to|with|from|by|in|on))*$`, name)
}

deny contains finding("missing_description", name) if {
	some assets in [attributes, events, screens]
	some name, asset in assets
	regex.match(`^(TODO|TBD|\W*$)`, object.get(asset, "description", ""))
}

deny contains finding("enum_overlap", name) if {
	some name, attribute in attributes
	values := set_of(attribute.values)
	count(values) > 0
	values != set_of(object.get(data.before.attributes, [name, "values"], []))
	some other_name, other in input.attributes
	count(other.values) > count(values)
	other_name != name
	shared := count(values & set_of(other.values))
	shared >= 3
	shared >= 0.6 * count(values)
}

deny contains finding("enum_narrowed", name) if {
	some name, attribute in attributes
	some value in data.before.attributes[name].values
	not value in attribute.values
}

deny contains finding("type_changed", name) if {
	some name, attribute in attributes
	data.before.attributes[name].type != attribute.type
}

deny contains finding("broken_reference", name) if {
	some assets in [events, screens]
	some name, asset in assets
	some kind in ["attributes", "screens"]
	some target in asset[kind]
	not input[kind][target]
}

deny contains finding("broken_inheritance", name) if {
	some name, attribute in attributes
	attribute.type == "inherited"
	not input.attributes[object.get(attribute, "reference_attribute_id", "")]
}

deny contains finding("removed_in_use", name) if {
	some kind in ["attributes", "screens"]
	some name, _ in data.before[kind]
	not input[kind][name]
	some users in [input.events, input.screens]
	some user in users
	name in user[kind]
}
