"use strict";
// Sorting, searching and small comforts. Every page also works without them.
(() => {
  const root = document.documentElement;
  root.classList.add("script");
  try {
    root.dataset.theme = localStorage.getItem("recount-theme") ?? "";
  } catch {
    // Storage may be forbidden, as it can be for a file opened from disk.
  }

  /** @type {(text: string) => string} Folds case, accents, and what parts the words of a name. */
  const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replace(/[\s,_-]+/g, " ").toLowerCase();
  const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

  /** @type {() => Element} The page that is showing. While the document loads, :target is not set yet. */
  const shown = () => document.getElementById(location.hash.slice(1))?.closest(".view") ?? document.querySelector(".view.home") ?? document.body;

  /**
   * @param {HTMLTableCellElement} cell
   * @returns {number | string} What the cell is sorted by; "" if it has no value.
   */
  function sortValue(cell) {
    const text = (cell.dataset.value ?? cell.textContent ?? "").trim().replace(/^–$/, "");
    const figure = text.replace(/^<1/, "0.5").replace(/[,%]/g, "");
    return figure !== "" && !Number.isNaN(Number(figure)) ? Number(figure) : text;
  }

  /** @param {HTMLTableCellElement} heading */
  function sortBy(heading) {
    const body = /** @type {HTMLTableElement} */ (heading.closest("table")).tBodies[0];
    const before = heading.getAttribute("aria-sort");
    const descending = before ? before === "ascending" : heading.dataset.first === "down";
    for (const other of heading.parentElement?.children ?? []) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
    const rows = [...body.rows].map((row) => ({ row, value: sortValue(row.cells[heading.cellIndex]) }));
    rows.sort(({ value: a }, { value: b }) => {
      if (a === "" || b === "") return Number(a === "") - Number(b === "");
      const order = typeof a === "number" && typeof b === "number" ? a - b : collator.compare(String(a), String(b));
      return descending ? -order : order;
    });
    for (const { row } of rows) body.append(row);
  }

  /**
   * A name is found by any part of it, or by the beginnings of its words in any order.
   * @type {(text: string, wanted: string) => boolean}
   */
  function matches(text, wanted) {
    const words = text.split(" ");
    return text.includes(wanted) || wanted.split(" ").every((start) => words.some((word) => word.startsWith(start)));
  }

  /**
   * Keeps the rows that hold the query, and opens the lists that hide them.
   * @param {HTMLElement} scope
   * @param {string} query
   */
  function filter(scope, query) {
    const wanted = fold(query).trim();
    for (const row of /** @type {NodeListOf<HTMLElement>} */ (scope.querySelectorAll("[data-row]"))) {
      const cells = row.querySelectorAll("th, td:not(.n, .sprints td), .who, dt");
      const texts = [...[...cells].map((cell) => cell.textContent ?? ""), ...(row.dataset.words ?? "").split("|")];
      row.hidden = !texts.some((text) => matches(fold(text), wanted));
    }
    /** @type {(within: Element) => boolean} */
    const nothingIn = (within) => wanted !== "" && !within.querySelector("[data-row]:not([hidden])");
    for (const group of /** @type {NodeListOf<HTMLElement>} */ (scope.querySelectorAll("[data-group], details"))) {
      group.hidden = nothingIn(group);
      if (group instanceof HTMLDetailsElement) group.open = wanted !== "";
    }
    /** @type {HTMLElement} */ (scope.querySelector("[data-nothing]")).hidden = !nothingIn(scope);
  }

  /** @type {Record<string, (button: HTMLElement) => void>} */
  const actions = {
    sort: (button) => sortBy(/** @type {HTMLTableCellElement} */ (button.parentElement)),
    print: () => window.print(),
    theme() {
      const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
      root.dataset.theme = dark ? "light" : "dark";
      try {
        localStorage.setItem("recount-theme", root.dataset.theme);
      } catch {
        // The choice then lasts until the page is closed.
      }
    },
    copy(button) {
      const field = /** @type {HTMLInputElement} */ (button.previousElementSibling);
      field.select();
      navigator.clipboard?.writeText(field.value).then(() => (button.textContent = "Copied"));
    },
  };

  /** Readies the page that is showing. A static report holds too many to ready at once. */
  function enter() {
    const page = shown();
    const unbuilt = page.querySelector(":scope > noscript");
    if (unbuilt) page.innerHTML = unbuilt.textContent ?? "";
    const title = page.getAttribute("data-title");
    if (title) document.title = `${title} · recount`;
    for (const heading of page.querySelectorAll("[data-sort] thead th:not([data-fixed], :has(button))")) {
      const button = document.createElement("button");
      button.type = "button";
      button.dataset.action = "sort";
      button.append(...heading.childNodes);
      heading.append(button);
    }
  }

  /** @type {Set<HTMLFormElement>} The forms that have been typed in. */
  const edited = new Set();
  /** True once a form is on its way, whose response a reload would drop. */
  let sending = false;

  /** @param {SubmitEvent} event Asks before the sending of one form discards what was put into another. */
  function keepEdits(event) {
    const other = [...edited].find((form) => form !== event.target);
    const heading = (other?.closest(".card") ?? other)?.querySelector("h2, summary, b")?.textContent;
    sending = !other || confirm(`What you entered under “${heading}” is not saved. Go on without it?`);
    if (sending) edited.clear();
    else event.preventDefault();
  }

  /** Keeps a run's progress current, and shows the report once the run ends. */
  async function followRun() {
    const banner = document.querySelector("[data-follow]");
    if (!banner) return;
    try {
      const response = await fetch(banner.getAttribute("data-follow") ?? "");
      const next = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("[data-follow]");
      if (next) banner.replaceWith(next);
      else if (response.ok && !sending) {
        if (edited.size === 0) return location.reload();
        return banner.parentElement?.replaceChildren("The run has moved on. Load the page again once you have saved.");
      }
    } catch {
      // The server is restarting.
    }
    setTimeout(followRun, 1000);
  }

  /** @param {Event} event */
  function captionTile(event) {
    const tile = /** @type {Element} */ (event.target).closest?.(".map div[title]");
    const caption = tile?.closest(".card")?.querySelector("[data-caption]");
    if (tile && caption) caption.textContent = tile.getAttribute("title");
  }

  addEventListener("DOMContentLoaded", () => {
    enter();
    setTimeout(followRun, 500);
  });
  addEventListener("hashchange", () => {
    enter();
    shown().querySelector("h1")?.focus({ preventScroll: true });
  });
  addEventListener("pointerover", captionTile);
  addEventListener("click", (event) => {
    const button = /** @type {Element} */ (event.target).closest("button[data-action]");
    if (button instanceof HTMLElement) actions[button.dataset.action ?? ""](button);
  });
  addEventListener("submit", keepEdits);
  addEventListener("pageshow", () => (sending = false));
  addEventListener("input", ({ target }) => {
    const form = /** @type {HTMLInputElement} */ (target).form;
    if (form) edited.add(form);
    if (!(target instanceof HTMLInputElement) || target.type !== "search") return;
    filter(/** @type {HTMLElement} */ (target.closest("[data-filter]")), target.value);
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || /** @type {Element} */ (event.target).matches("input, textarea, select")) return;
    const field = shown().querySelector("input[type=search]");
    if (!(field instanceof HTMLElement)) return;
    event.preventDefault();
    field.closest("details")?.setAttribute("open", "");
    field.focus();
  });
  addEventListener("beforeprint", () => {
    const today = new Date().toLocaleDateString("en-GB", { dateStyle: "medium" });
    for (const place of shown().querySelectorAll("[data-printed]")) place.textContent = `Printed on ${today}`;
    for (const details of shown().querySelectorAll("details[data-print]")) details.setAttribute("open", "");
  });
})();
