package attention

import (
	"path"
	"strings"

	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/setting"
	"example.com/recount/internal/summary/fact"
	"example.com/recount/internal/text"
)

var (
	resourceHeader = text.LazyRegexp(`^resource\s+"([\w-]+)"\s+"([\w-]+)"`)
	// movedFrom matches the old address in a moved or removed block.
	movedFrom = text.LazyRegexp(`^\s*from\s*=\s*([\w-]+\.[\w-]+)`)
	// accessType matches the types of resource that say who or what gets in.
	accessType = text.LazyRegexp(`_(?:iam|security_group|firewall|network_acl|role_assignment|role_binding|` +
		`bucket_policy|bucket_acl|public_access_block)(?:_|$)`)
	// storageType matches the end of the types of resource that hold data.
	storageType = text.LazyRegexp(`_(?:bucket|database|database_instance|db_instance|rds_cluster|dynamodb_table|` +
		`bigquery_table|dataset|volume|volume_claim|disk|file_system|storage_account|kms_key|log_group)$`)
)

// findResources finds the Terraform resources that lose their address, with no block that says
// where they went, and the new ones that control access.
func (f *finder) findResources() {
	type resource struct {
		at      surface.Place
		address string
	}
	var added, removed []resource
	existed := map[string]bool{}
	kept := map[string]bool{}
	for _, c := range f.Settings {
		if c.Latest().Kind == setting.TerraformModule && c.Before != nil {
			kept[c.Before.Label] = true // the module's own item covers its resources
		}
	}
	for _, file := range f.Changes.Files {
		if !setting.IsTerraform(file.Path) || file.Kind == classify.Test || f.IsWithheld(file.Path) {
			continue
		}
		for line := range file.ChangedLines() {
			if match := movedFrom().FindSubmatch(line.Text); match != nil && line.Mark == '+' {
				kept[path.Join(path.Dir(file.Path), string(match[1]))] = true
			}
			match := resourceHeader().FindSubmatch(line.Text)
			if match == nil {
				continue
			}
			address := string(match[1]) + "." + string(match[2])
			if line.Mark == '+' {
				kept[path.Join(path.Dir(file.Path), address)] = true
				added = append(added, resource{surface.Place{File: file.Path, Line: line.Number}, address})
			} else {
				existed[path.Join(path.Dir(file.Path), address)] = true
				removed = append(removed, resource{surface.Place{File: file.Path, Line: line.OldNumber}, address})
			}
		}
	}
	for _, r := range added {
		resourceType, _, _ := strings.Cut(r.address, ".")
		if accessType().MatchString(resourceType) && !existed[path.Join(path.Dir(r.at.File), r.address)] {
			sentence := "Adds the Terraform resource " + fact.Code(r.address) + ", of a type that controls access"
			f.add(Security, "access resources", r.at, sentence, r.address)
		}
	}
	for _, r := range removed {
		folder := path.Dir(r.at.File)
		if kept[folder] || kept[path.Join(folder, r.address)] {
			continue
		}
		kind := Action
		if resourceType, _, _ := strings.Cut(r.address, "."); storageType().MatchString(resourceType) {
			kind = DataLoss
		}
		sentence := "Removes the Terraform resource " + fact.Code(r.address) + ", which applying can destroy"
		f.add(kind, "resources", r.at, sentence, r.address)
	}
}
