#include <vector>
namespace shop {
constexpr int kLimit = 10;
template <typename T> class Cart : public Base {
  void hide() {}
 public:
  Cart(int size = 0) : size_(size) {}
  ~Cart();
  [[deprecated]] const T &at(size_t i, T &&moved) const;
  bool operator==(const Cart &o) const { return a && b; }
};
int Cart::total(double tax) { for (auto i : items) { try {} catch (...) {} } }
using Id = int;
}
namespace { void local() {} }
TEST(CartTest, AddsItems) { if (a) {} }
TEST_CASE("removes items", "[cart]") { if (a) {} }
