// @ts-check
"use strict";

/**
 * Strings become text nodes, so that no name can be taken for markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties @param {(Node | string)[]} children
 */
function make(tag, properties = {}, children = []) {
  const element = Object.assign(document.createElement(tag), properties);
  for (const child of children) element.append(child);
  return element;
}

/**
 * @template Item
 * @typedef {{title: string, width: string, key?: (item: Item) => string | number, show: (item: Item) => Node | string, isNumber?: boolean}} Column
 */

/**
 * A table that can be sorted, and has elements only for the rows in sight.
 * @template Item
 */
class Table {
  /**
   * @param {HTMLElement} element @param {Column<Item>[]} columns @param {number} sorted the first column to sort by
   * @param {(item: Item) => void} [onChoice]
   */
  constructor(element, columns, sorted, onChoice) {
    this.element = element;
    this.columns = columns;
    this.sorted = columns[sorted];
    this.descends = true;
    this.onChoice = onChoice;
    /** @type {Item[]} */
    this.items = [];
    this.rows = make("div", { className: "rows" });
    this.titles = columns.map((column) =>
      make("button", { className: column.isNumber ? "number" : "", disabled: !column.key, onclick: () => this.sortBy(column) }, [column.title]));
    element.style.setProperty("--columns", columns.map((column) => column.width).join(" "));
    element.append(make("div", { className: "row head" }, this.titles), this.rows);
    element.onscroll = () => this.draw();
  }

  /** @param {Column<Item>} column */
  sortBy(column) {
    this.descends = column === this.sorted ? !this.descends : Boolean(column.isNumber);
    this.sorted = column;
    this.show(this.items);
  }

  /** @param {Item[]} items */
  show(items) {
    const key = this.sorted.key ?? (() => 0);
    const sign = this.descends ? -1 : 1;
    this.items = [...items].sort((a, b) => sign * (Number(key(a) > key(b)) - Number(key(a) < key(b))));
    this.titles.forEach((title, at) =>
      title.setAttribute("aria-sort", this.columns[at] !== this.sorted ? "none" : this.descends ? "descending" : "ascending"));
    this.element.scrollTop = 0;
    this.draw();
  }

  draw() {
    const [rowHeight, rowsInSight] = [36, 20];
    const first = Math.max(Math.floor(this.element.scrollTop / rowHeight) - 2, 0);
    this.rows.style.height = `${this.items.length * rowHeight}px`;
    this.rows.replaceChildren(...this.items.slice(first, first + rowsInSight).map((item, at) => {
      const cells = this.columns.map((column) => make("span", { className: column.isNumber ? "number" : "" }, [column.show(item)]));
      const row = make("div", { className: "row" }, cells);
      row.style.top = `${(first + at) * rowHeight}px`;
      const choose = this.onChoice;
      if (choose) {
        row.tabIndex = 0;
        row.onclick = () => choose(item);
        row.onkeydown = (event) => event.key === "Enter" ? choose(item) : undefined;
      }
      return row;
    }));
  }
}
