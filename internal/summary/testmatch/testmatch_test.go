package testmatch

import (
	"testing"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/classify"
)

func TestCovers(t *testing.T) {
	for _, c := range []struct {
		source, test, line string
		want               bool
	}{
		{"shop/bell/transport.py", "shop/bell/tests/test_notify.py", "ring()", true},
		{"web/cart/price.ts", "web/cart/checkout.test.ts", "pay()", true},
		{"web/cart/price.ts", "web/cart/__tests__/checkout.ts", "pay()", true},
		{"shop/bell/transport.py", "tests/test_notify.py", `@patch("shop.bell.transport.os.system")`, true},
		{"src/transport.py", "tests/test_notify.py", `mocker.patch('transport.send')`, true},
		{"web/cart/price.ts", "test/pay.test.ts", `jest.mock('../web/cart/price')`, true},
		{"shop/bell/transport.py", "tests/test_notify.py", `@patch("shop.mail.transport.send")`, false},
		{"shop/bell/transport.py", "shop/mail/tests/test_notify.py", "ring()", false},
		{"transport.py", "tests/test_notify.py", "ring()", false},
		{"web/cart/price.ts", "web/cart/sibling.test.ts", "pay()", false},
	} {
		source := &code.File{File: &diff.File{Path: c.source}, Kind: classify.Source}
		sibling := &code.File{File: &diff.File{Path: "web/cart/sibling.ts"}, Kind: classify.Source}
		evidence := NewEvidence([]*code.File{source, sibling}, nil)
		hunks := []diff.Hunk{{Body: []byte("+" + c.line + "\n")}}
		evidence.Add(&code.File{File: &diff.File{Path: c.test, Hunks: hunks}, Kind: classify.Test})
		if got := evidence.Covers(source, nil); got != c.want {
			t.Errorf("%s with %s covers %s: got %v", c.test, c.line, c.source, got)
		}
	}
}

func TestIsSetUp(t *testing.T) {
	for want, files := range map[bool][]string{
		true: {
			"conftest.py", "tests/conftest.py", "tests/__init__.py", "tests/settings.py", "tests/requirements.txt",
			"test/test_helper.rb", "spec/rails_helper.rb", "spec/support/login.rb", "src/setupTests.ts",
			"test/jest.config.js", "test/vitest.setup.ts", "e2e/tsconfig.json", "web/e2e/package.json",
			"tests/CMakeLists.txt", "tests/bootstrap.php", "tests/pytest.ini", "tests/.eslintrc", "src/__mocks__/api.ts",
		},
		false: {
			"tests/test_config.py", "tests/test_utils.py", "config_test.go", "src/setup.test.ts", "test/ConfigTests.cs",
			"test/login.js", "tests/cli.sh", "testdata/app/package.json", "tests/fixtures/config.yaml",
			"spec/helpers/date_helper_spec.rb", "tests/build_test.go", "features/login.feature",
		},
	} {
		for _, file := range files {
			if IsSetUp(file) != want {
				t.Errorf("%s: want %v", file, want)
			}
		}
	}
}
