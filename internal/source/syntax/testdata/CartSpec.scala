package shop

import org.scalatest.funsuite.AnyFunSuite

class CartSuite extends AnyFunSuite {
  def fixture() = Cart()

  test("starts empty") {
    if (ready) assert(fixture().isEmpty)
  }

  describe("a full cart") {
    it("refuses more") {
      assert(true)
    }
  }

  @Test def addsUp(): Unit = ()
}

class CartSpec extends AnyWordSpec {
  "A cart" should {
    "hold items" in {
      size should be(1)
    }
  }

  it should "be cleared" in {
    clear()
  }
}

object CartTests extends TestSuite {
  val tests = Tests {
    test("totals") {
      test("none") - check(0)
      test("one") { check(1) }
    }
  }
}
