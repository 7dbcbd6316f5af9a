<?php
namespace Example\Shop;
use Example\Db\{Pool, Row};
use Example\Models\User as U;
require_once __DIR__ . '/db.php';
const LIMIT = 10;

class Cart extends Base {
    public const TAX = 0.2;
    /** @deprecated */
    public function total(float $tax = 0.2, ...$rest): int {
        if ($tax and $rest) {} elseif ($a ?? $b) {}
        return match ($tax) { 1 => 1, default => 2 };
    }
    private function hide() {}
}
class CartTest extends TestCase {
    public function testAdds() {}
    #[Test]
    public function removes() {}
}
interface Store { function load(); }
function helper() {}
it('has no total', function () {});
?>
<p><b>Total</b></p>
