package roster_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/recount/internal/contrib/contribtest"
	"example.com/recount/internal/contrib/roster"
	"example.com/recount/internal/table/tabletest"
)

func describe(class *roster.Roster) string {
	var lines []string
	for _, p := range class.Persons() {
		line := fmt.Sprint(p.Name, "/", p.Team, "/", strings.Join(slices.Concat(p.Emails, slices.Compact(p.Logins)), " "))
		if p.Staff {
			line += "/staff"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

func TestExportsAndForms(t *testing.T) {
	const rows = "\nAna,Lima,ana@x.test,Owls\nBo,Chen,bo@x.test,Owls\nCy,Diaz,cy@x.test,Bats\n"
	const three = "Ana Lima/Owls/ana@x.test; Bo Chen/Owls/bo@x.test; Cy Diaz/Bats/cy@x.test"
	for _, c := range []struct{ content, want string }{
		{"First name,Last name,Email address,Groups" + rows, three},
		{"Vorname,Nachname,E-Mail-Adresse,Gruppen" + rows, three},
		{"Prénom,Nom,Adresse de courriel,Groupes" + rows, three},
		{"Nombre,Apellido(s),Dirección de correo,Grupos" + rows, three},
		{"Имя,Фамилия,Адрес электронной почты,Группы" + rows, three},
		{"Pavasaris\nVardas,Pavardė,El. paštas,Grupės" + rows, three},
		{"Pavardė;Vardas;Paštas;Rolė\nLima;Ana;ana@x.test;Student\n", "Ana Lima//ana@x.test"},
		{"姓,名,电子邮件,小组\n张,三,z@x.test,一\n", "张三/一/z@x.test"},
		{
			"name,Groups\nAna,\"Lab 1, Owls\"\nBo,\"Lab 1, Owls\"\nCy,\"Bats, Lab 1\"\nDi,\"Ready, Go\"\nEd,No groups\n",
			"Ana/Owls/; Bo/Owls/; Cy/Bats/; Di/Ready, Go/; Ed//",
		},
		{"Group Code,User Name,Student Id,First Name,Last Name\nOwls,al7,1,Ana,Lima\n", "Ana Lima/Owls/"},
		{
			"name,canvas_user_id,user_id,login_id,sections,group_name,group_id\n\"Lima, Ana\",1,2,a@x.test,S,Owls,\n",
			"Lima, Ana/Owls/a@x.test",
		},
		{"Name,GitHub ID,Roles\nAna,al7,Student\nTy,ty1,Non-editing teacher\n", "Ana//al7; Ty//ty1/staff"},
		{
			"Timestamp,Username,What is your full name?,Which team are you in?,Do you have a GitHub account?," +
				"Your GitHub username,Email that you use in git,Your partner's email,Your partner's GitHub,Notify\n" +
				"1/2/2026,a@x.test,Ana Lima,Owls,Yes,https://github.com/al7?tab=stars,a@h.test,b@x.test,bc7,p@x.test\n" +
				"1/2/2026,b@x.test,Bo Chen,Owls,No,@bc7,,a@x.test,al7,q@x.test\n" +
				"1/2/2026,c@x.test,Cy Diaz,Bats,No,not made yet,,,,\n",
			"Ana Lima/Owls/a@h.test a@x.test al7; Bo Chen/Owls/b@x.test bc7; Cy Diaz/Bats/c@x.test",
		},
		{
			"Email Address,Team name,Member 1,Member 1 GitHub,Member 2,Member 2 GitHub,Name of member #3\n" +
				"a@x.test,Owls,Ana Lima,al7,Bo Chen,bc7,Cy Diaz\nd@x.test,Bats,Di Eng,de7,,,\n",
			"Ana Lima/Owls/al7; Bo Chen/Owls/bc7; Cy Diaz/Owls/; Di Eng/Bats/de7",
		},
		{"name,email,Email 2,Quiz 1,Quiz 2\nAna,a@x.test,a@h.test,7,8\n", "Ana//a@x.test a@h.test"},
		{"name,Contact\nAna,t@x.test\nBo,t@x.test\n", "Ana//; Bo//"},
	} {
		contribtest.Expect(t, c.content, describe(contribtest.ReadRoster(t, c.content)), c.want)
	}
}

func TestEverySheetIsReadOrNamed(t *testing.T) {
	class, err := roster.Read("r.xlsx", tabletest.Workbook(t,
		"Team 1\nname,email,mark\nAna Lima,a@x.test,7\nBo Chen,b@x.test\nTotal,,7",
		"Team 2\nname,email\nCy Diaz,b@x.test",
		"Accounts\nemail,github\na@x.test,al7",
		"Staff\nname,email\nTy Ray,t@x.test",
		"Dropped\nname,email\nDi Eng,d@x.test",
		"Projects\nname,due\nGarden Planner,March",
		"Hidden\nname\nEd Fox"))
	if err != nil {
		t.Fatal(err)
	}
	contribtest.Expect(t, "people", describe(class),
		"Ana Lima/Team 1/a@x.test al7; Bo Chen/Team 1/b@x.test; Cy Diaz/Team 2/b@x.test; Ty Ray//t@x.test/staff")
	contribtest.Expect(t, "unused", strings.Join(class.Note.Unused, "\n"), `the sheet "Hidden", which is hidden
the column "mark" of the sheet "Team 1"
the sheet "Dropped", whose name says that its people are not in the course
the sheet "Projects", which has names but no address, account, id or team
rows that name nobody: line 4 of the sheet "Team 1"`)
	contribtest.Expect(t, "warnings", class.Note.Warnings, `[the address b@x.test stands on the rows of `+
		`Bo Chen (line 3 of the sheet "Team 1") and Cy Diaz (line 2 of the sheet "Team 2"), `+
		`so it does not tell whose a commit is; correct or remove one of them]`)
}
