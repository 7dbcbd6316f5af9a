load helpers/common

setup() {
  cd "$BATS_TEST_TMPDIR"
}

@test "prints its version" {
  run tool --version
  if [ -n "$CI" ]; then
    skip
  fi
}

@test 'fails without input' {
  run tool
  [ "$status" -eq 1 ]
}

@test "follows a bracket" {
  [ -f a ]
}

test_in_shunit_style() {
  assertTrue true
}
