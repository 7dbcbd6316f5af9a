import React, { useState } from "react";
export { a } from './a';
const db = require("../db");
const lazy = () => import("./page");
export const MAX_ITEMS = 20, label = "x";

/** @deprecated use Cart */
export function total(items, tax = 0.2, { round = true } = {}, ...rest) {
  return items.map((i) => (i.free ? 0 : i.price ?? 1));
}

const Cart = React.memo(({ items }) => {
  const onClick = async (e) => { if (e && items) return; };
  return <ul>{/* rows */}<Row /><li>text</li></ul>;
});
export default Cart;

class Store extends Base {
  static LIMIT = 5;
  #secret() {}
  handle = x => x;
  get size() { switch (a) { case 1: break; default: } }
}
function hidden() {}
function shared() {}
module.exports = { shared, inline() {}, arrow: () => 1 };
exports.load = function (id) {};
Store.prototype.save = function () {};
router.post("/login", auth, async (req, res) => { try {} catch (e) {} });

describe("cart", () => {
  it("adds items", () => { const helper = () => 1; });
  test.each([1])(`keeps %d`, async () => {});
});
