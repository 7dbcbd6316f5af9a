package names

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestWords(t *testing.T) {
	for name, want := range map[string]string{
		"HTTPStatus_code": "http status code", "userIDs": "user ids", "Lead  Added-to.CRM": "lead added to crm",
		"sha256Sum": "sha256 sum", "ÉtatCivil": "état civil", "__": "", "bad\xffByte": "bad byte",
	} {
		if got := strings.Join(Words(name), " "); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}

func TestCasing(t *testing.T) {
	written := []string{
		"lead_added_to_list", "lead-added-to-list", "leadAddedToList", "LeadAddedToList",
		"LEAD_ADDED_TO_LIST", "lead.added.to.list", "Lead Added to List", "Lead added to list",
	}
	for i, style := range Styles() {
		for j, name := range written {
			// Namespaced names may join their words with underscores.
			want := i == j || style == "dot.case" && j == 0
			if IsCase(name, style) != want && (style != "Title Case" && style != "Sentence case" || j != 3) {
				t.Errorf("IsCase(%q, %s) is not %v", name, style, want)
			}
			if got := ToCase(name, style); got != written[i] {
				t.Errorf("ToCase(%q, %s) = %q", name, style, got)
			}
		}
	}
}

func TestLookalikes(t *testing.T) {
	index := NewLookalikes([]string{
		"Project Started", "project_started", "Projects Started", "Started Project", "Porject Started",
		"Project Startd", "Project Stopped", "line_1", "user_id",
	})
	want := "[{Porject Started typo} {Project Startd typo} {Projects Started plural} " +
		"{Started Project order} {project_started spelling}]"
	if got := fmt.Sprint(index.Of("Project Started")); got != want {
		t.Errorf("got %s", got)
	}
	for _, name := range []string{"line_2", "user_ip", "--"} {
		if got := index.Of(name); len(got) > 0 {
			t.Errorf("%s looks like %v", name, got)
		}
	}
}

func TestNearest(t *testing.T) {
	all := []string{"Invoice Paid", "Lead Added", "Lead Added to Timeline"}
	for i := range 5000 {
		all = append(all, fmt.Sprintf("Screen %d Added", i))
	}
	index := NewIndex(all)
	for range 2 {
		if got := index.Nearest("lead_add", 2); !slices.Equal(got, []string{"Lead Added", "Lead Added to Timeline"}) {
			t.Errorf("got %v", got)
		}
	}
}
