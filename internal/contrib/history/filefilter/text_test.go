package filefilter

import "testing"

func TestCommentsBesideCodeAreTakenOut(t *testing.T) {
	for file, c := range map[string][2]string{
		"a.s":   {"add $t0, $t1, #4 #note", "add $t0, $t1, #4"},
		"a.m":   {"disp(a', '%d')% it's a note", "disp(a', '%d')"},
		"a.vhd": {"a <= '1';-- note", "a <= '1';"},
		"a.rkt": {`(f ";");note`, `(f ";")`},
		"a.f90": {"print *, 'hi!' ! note", "print *, 'hi!'"},
		"a.pl":  {"a :- b. % note", "a :- b."},
		"a.sql": {"SELECT '#' FROM #t; #note", "SELECT '#' FROM #t;"},
		"a.ejs": {"<p><% /* note */ %></p>", "<p></p>"},
	} {
		if got := WithoutComments(file, []byte(c[0])); got[0] != c[1] {
			t.Errorf("%s: got %q, want %q", file, got[0], c[1])
		}
	}
}
